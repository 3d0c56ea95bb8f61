% A linear model of a strategy's score, in units of 1/10000.
% predicted score = intercept + the weights of the strategy's features

model_format(1).
intercept(1856).

#defined feature/1.
#defined weight/2.
:~ feature(F), weight(F,W). [-W,F]

weight(sets(train,worker,up), 868).
weight(uses(moveaway,worker), -761).
weight(uses(train,worker), 754).
weight(aims(attack,farthest), -729).
weight(aims(attack,lessHealthy), 579).
weight(amount(train,worker,3), 467).
weight(uses(attack,worker), 421).
weight(uses(build,barrack), -421).
weight(aims(attack,closest), 379).
weight(amount(build,barrack,1), -333).
weight(uses(harvest,worker), -325).
weight(before(harvest,worker,attack,worker), -325).
weight(before(moveToUnit,worker,attack,worker), -304).
weight(sets(train,worker,left), 268).
weight(uses(attack,light), -230).
weight(uses(train,light), -230).
weight(sets(train,worker,right), 227).
weight(tests(haveEnemiesinUnitsRange), 221).
weight(amount(train,worker,8), 209).
weight(amount(build,base,1), -193).
weight(amount(harvest,worker,3), -184).
weight(sets(build,barrack,right), -183).
weight(aims(moveToUnit,lessHealthy), 150).
weight(aims(attack,mostHealthy), -148).
weight(sets(train,light,down), -143).
weight(amount(harvest,worker,1), -142).
weight(before(harvest,worker,moveToUnit,worker), -142).
weight(looped(build), -128).
weight(aims(moveToUnit,mostHealthy), -119).
weight(amount(train,worker,5), 117).
weight(sets(train,worker,enemyDir), -106).
weight(amount(train,light,8), -105).
weight(uses(build,base), -105).
weight(sets(moveToUnit,worker,ally), 102).
weight(sets(build,barrack,left), -99).
weight(uses(attack,ranged), -98).
weight(uses(train,ranged), -98).
weight(sets(train,ranged,down), -98).
weight(amount(train,worker,1), 94).
weight(uses(attack,heavy), -93).
weight(uses(train,heavy), -93).
weight(looped(moveToUnit), -91).
weight(amount(build,barrack,2), -88).
weight(amount(build,base,2), 88).
weight(sets(train,light,enemyDir), -87).
weight(sets(build,barrack,down), -87).
weight(looped(attack), 80).
weight(amount(train,light,3), -79).
weight(sets(moveToUnit,worker,enemy), -71).
weight(aims(attack,weakest), -68).
weight(amount(train,ranged,8), -54).
weight(sets(build,barrack,up), -53).
weight(amount(train,heavy,1), -53).
weight(sets(train,heavy,up), -53).
weight(amount(train,light,2), -46).
weight(amount(train,ranged,5), -44).
weight(amount(train,heavy,3), -40).
weight(amount(train,heavy,8), -40).
weight(sets(train,heavy,down), -40).
weight(sets(train,worker,down), -36).
weight(uses(moveToUnit,worker), 31).
weight(aims(attack,strongest), -13).
