% A prior for the linear model, fitted on 115520 comparisons from 60 generated maps by
%   stratagem microrts prior --language microlanguage --maps 60 --games 18000 --seed 0
% part(F,T,W): where the trait T holds, the feature F weighs W/10000 more. The traits:
%   any                  always
%   near, middle, far    the enemy is at most 12 steps from the first base, between, or 30 and more
%   barracks             a player starts with one
%   distant_resources    they are at least 6 steps from the first base
%   close_combat         the grammar has the close-combat commands

model_format(1).
residual(7370).

#defined feature/1.
#defined part/3.
#defined trait/1.
weight(F,W) :- part(F,_,_), W = #sum { P,T : part(F,T,P), trait(T) }.
:~ feature(F), weight(F,W). [-W,F]

part(aims(attack,closest),any,2650; aims(attack,closest),far,2060; aims(attack,closest),close_combat,-1290; aims(attack,closest),barracks,1250; aims(attack,closest),middle,800; aims(attack,closest),distant_resources,610; aims(attack,closest),near,-210).
part(aims(attack,farthest),any,-3270; aims(attack,farthest),near,-1330; aims(attack,farthest),far,-1140; aims(attack,farthest),middle,-800; aims(attack,farthest),barracks,-450).
part(aims(attack,lessHealthy),near,2170; aims(attack,lessHealthy),any,1290; aims(attack,lessHealthy),close_combat,-830; aims(attack,lessHealthy),far,-580; aims(attack,lessHealthy),barracks,-480; aims(attack,lessHealthy),middle,-310; aims(attack,lessHealthy),distant_resources,-220).
part(aims(attack,mostHealthy),any,-2330; aims(attack,mostHealthy),middle,-900; aims(attack,mostHealthy),near,-750; aims(attack,mostHealthy),far,-680; aims(attack,mostHealthy),close_combat,650; aims(attack,mostHealthy),distant_resources,430; aims(attack,mostHealthy),barracks,-250).
part(aims(attack,strongest),close_combat,820; aims(attack,strongest),distant_resources,-280; aims(attack,strongest),middle,-160).
part(aims(attack,weakest),close_combat,1530; aims(attack,weakest),near,-1020; aims(attack,weakest),middle,890; aims(attack,weakest),barracks,-780; aims(attack,weakest),far,360; aims(attack,weakest),distant_resources,-350; aims(attack,weakest),any,230).
part(aims(moveToUnit,closest),far,570; aims(moveToUnit,closest),barracks,480; aims(moveToUnit,closest),close_combat,440; aims(moveToUnit,closest),near,-350; aims(moveToUnit,closest),middle,-220).
part(aims(moveToUnit,farthest),near,-940; aims(moveToUnit,farthest),any,-410; aims(moveToUnit,farthest),middle,400; aims(moveToUnit,farthest),distant_resources,220; aims(moveToUnit,farthest),barracks,-220).
part(aims(moveToUnit,lessHealthy),near,560; aims(moveToUnit,lessHealthy),barracks,-500; aims(moveToUnit,lessHealthy),any,490; aims(moveToUnit,lessHealthy),far,-320; aims(moveToUnit,lessHealthy),middle,260; aims(moveToUnit,lessHealthy),distant_resources,200).
part(aims(moveToUnit,mostHealthy),any,-580; aims(moveToUnit,mostHealthy),near,-470; aims(moveToUnit,mostHealthy),barracks,-300; aims(moveToUnit,mostHealthy),middle,-240).
part(aims(moveToUnit,strongest),barracks,-460; aims(moveToUnit,strongest),close_combat,450; aims(moveToUnit,strongest),any,-240; aims(moveToUnit,strongest),middle,-170; aims(moveToUnit,strongest),far,-150).
part(aims(moveToUnit,weakest),any,-340; aims(moveToUnit,weakest),middle,-200).
part(amount(build,barracks,1),distant_resources,160; amount(build,barracks,1),middle,160).
part(amount(build,barracks,11),any,-1280; amount(build,barracks,11),middle,-810; amount(build,barracks,11),distant_resources,590; amount(build,barracks,11),near,-270; amount(build,barracks,11),far,-200).
part(amount(build,barracks,2),close_combat,490; amount(build,barracks,2),middle,290; amount(build,barracks,2),distant_resources,-190; amount(build,barracks,2),near,-170).
part(amount(build,barracks,3),distant_resources,-560; amount(build,barracks,3),middle,-510; amount(build,barracks,3),any,-490; amount(build,barracks,3),close_combat,-260).
part(amount(build,barracks,5),far,-590; amount(build,barracks,5),close_combat,-420; amount(build,barracks,5),any,-380; amount(build,barracks,5),middle,270; amount(build,barracks,5),barracks,-230; amount(build,barracks,5),distant_resources,-180).
part(amount(build,barracks,8),middle,-560; amount(build,barracks,8),close_combat,-440; amount(build,barracks,8),distant_resources,-420; amount(build,barracks,8),near,410; amount(build,barracks,8),barracks,-360; amount(build,barracks,8),any,-300; amount(build,barracks,8),far,-150).
part(amount(build,base,1),close_combat,430; amount(build,base,1),middle,280; amount(build,base,1),far,-210; amount(build,base,1),any,180).
part(amount(build,base,11),near,400; amount(build,base,11),middle,-310; amount(build,base,11),close_combat,-180; amount(build,base,11),far,-160).
part(amount(build,base,2),close_combat,370).
part(amount(build,base,3),barracks,370; amount(build,base,3),distant_resources,-290).
part(amount(build,base,5),near,-310; amount(build,base,5),close_combat,-230; amount(build,base,5),far,230; amount(build,base,5),distant_resources,220).
part(amount(build,base,8),any,-560; amount(build,base,8),far,-370; amount(build,base,8),distant_resources,290; amount(build,base,8),near,-260; amount(build,base,8),barracks,240; amount(build,base,8),close_combat,170).
part(amount(harvest,worker,1),near,2110; amount(harvest,worker,1),far,-1490; amount(harvest,worker,1),any,1420; amount(harvest,worker,1),middle,800; amount(harvest,worker,1),distant_resources,-780; amount(harvest,worker,1),barracks,620; amount(harvest,worker,1),close_combat,-370).
part(amount(harvest,worker,11),any,-2040; amount(harvest,worker,11),middle,-970; amount(harvest,worker,11),near,-900; amount(harvest,worker,11),close_combat,-800; amount(harvest,worker,11),distant_resources,-690; amount(harvest,worker,11),barracks,600; amount(harvest,worker,11),far,-170).
part(amount(harvest,worker,2),any,2570; amount(harvest,worker,2),far,910; amount(harvest,worker,2),middle,850; amount(harvest,worker,2),near,810; amount(harvest,worker,2),close_combat,-480; amount(harvest,worker,2),barracks,-240).
part(amount(harvest,worker,3),distant_resources,1300; amount(harvest,worker,3),near,-1000; amount(harvest,worker,3),middle,810; amount(harvest,worker,3),barracks,-750; amount(harvest,worker,3),far,680; amount(harvest,worker,3),any,500).
part(amount(harvest,worker,5),near,-1800; amount(harvest,worker,5),far,1150; amount(harvest,worker,5),close_combat,980; amount(harvest,worker,5),any,-880; amount(harvest,worker,5),distant_resources,300; amount(harvest,worker,5),middle,-220).
part(amount(harvest,worker,8),any,-1860; amount(harvest,worker,8),middle,-1200; amount(harvest,worker,8),near,-860; amount(harvest,worker,8),barracks,810; amount(harvest,worker,8),far,210; amount(harvest,worker,8),distant_resources,-160).
part(amount(keepDistance,any,1),any,680; amount(keepDistance,any,1),close_combat,680; amount(keepDistance,any,1),middle,540; amount(keepDistance,any,1),barracks,450; amount(keepDistance,any,1),distant_resources,350; amount(keepDistance,any,1),far,210).
part(amount(keepDistance,any,2),distant_resources,-460; amount(keepDistance,any,2),middle,-270; amount(keepDistance,any,2),any,-200; amount(keepDistance,any,2),close_combat,-200; amount(keepDistance,any,2),far,160).
part(amount(keepDistance,any,3),any,-1290; amount(keepDistance,any,3),close_combat,-1290; amount(keepDistance,any,3),far,-810; amount(keepDistance,any,3),barracks,-340; amount(keepDistance,any,3),middle,-300; amount(keepDistance,any,3),distant_resources,-220; amount(keepDistance,any,3),near,-180).
part(amount(train,heavy,1),far,-620; amount(train,heavy,1),any,-480; amount(train,heavy,1),near,370; amount(train,heavy,1),distant_resources,310; amount(train,heavy,1),middle,-220).
part(amount(train,heavy,11),middle,-520; amount(train,heavy,11),barracks,480; amount(train,heavy,11),far,360; amount(train,heavy,11),any,-220).
part(amount(train,heavy,2),any,-530; amount(train,heavy,2),far,-480; amount(train,heavy,2),barracks,-280).
part(amount(train,heavy,3),far,-1040; amount(train,heavy,3),close_combat,840; amount(train,heavy,3),any,-790; amount(train,heavy,3),middle,610; amount(train,heavy,3),near,-350).
part(amount(train,heavy,5),barracks,-790; amount(train,heavy,5),close_combat,-400; amount(train,heavy,5),any,-360; amount(train,heavy,5),near,-300; amount(train,heavy,5),distant_resources,-170).
part(amount(train,heavy,8),any,-510; amount(train,heavy,8),barracks,-370; amount(train,heavy,8),near,-280; amount(train,heavy,8),distant_resources,-250).
part(amount(train,light,1),any,-1090; amount(train,light,1),close_combat,-690; amount(train,light,1),near,-450; amount(train,light,1),distant_resources,-400; amount(train,light,1),middle,-340; amount(train,light,1),far,-300).
part(amount(train,light,11),barracks,1860; amount(train,light,11),close_combat,-1060; amount(train,light,11),distant_resources,-680; amount(train,light,11),any,-350; amount(train,light,11),near,-320).
part(amount(train,light,2),any,-790; amount(train,light,2),middle,-370; amount(train,light,2),near,-300; amount(train,light,2),barracks,-260).
part(amount(train,light,3),near,660; amount(train,light,3),middle,-500; amount(train,light,3),close_combat,-450; amount(train,light,3),distant_resources,250; amount(train,light,3),far,-190).
part(amount(train,light,5),distant_resources,-650; amount(train,light,5),far,420; amount(train,light,5),middle,-320; amount(train,light,5),barracks,-300; amount(train,light,5),near,-270; amount(train,light,5),any,-180).
part(amount(train,light,8),any,-1380; amount(train,light,8),far,-590; amount(train,light,8),barracks,-550; amount(train,light,8),near,-520; amount(train,light,8),middle,-280; amount(train,light,8),close_combat,210).
part(amount(train,ranged,1),any,-840; amount(train,ranged,1),far,-430; amount(train,ranged,1),near,-430).
part(amount(train,ranged,11),middle,-860; amount(train,ranged,11),any,-780; amount(train,ranged,11),close_combat,430).
part(amount(train,ranged,2),near,-470; amount(train,ranged,2),barracks,-290; amount(train,ranged,2),any,-260; amount(train,ranged,2),close_combat,-230; amount(train,ranged,2),far,170).
part(amount(train,ranged,3),far,-700; amount(train,ranged,3),near,510; amount(train,ranged,3),close_combat,-460; amount(train,ranged,3),any,-310; amount(train,ranged,3),distant_resources,200).
part(amount(train,ranged,5),barracks,390; amount(train,ranged,5),middle,-310; amount(train,ranged,5),close_combat,290; amount(train,ranged,5),any,-230; amount(train,ranged,5),near,180).
part(amount(train,ranged,8),any,-560; amount(train,ranged,8),barracks,450; amount(train,ranged,8),near,-390; amount(train,ranged,8),close_combat,-250; amount(train,ranged,8),distant_resources,-180).
part(amount(train,worker,1),any,-1950; amount(train,worker,1),near,-920; amount(train,worker,1),far,-700; amount(train,worker,1),distant_resources,-450; amount(train,worker,1),middle,-330; amount(train,worker,1),barracks,320; amount(train,worker,1),close_combat,-170).
part(amount(train,worker,11),distant_resources,1240; amount(train,worker,11),barracks,-790; amount(train,worker,11),near,750; amount(train,worker,11),middle,-690; amount(train,worker,11),far,-570; amount(train,worker,11),any,-510).
part(amount(train,worker,2),close_combat,-660; amount(train,worker,2),distant_resources,-540; amount(train,worker,2),middle,390; amount(train,worker,2),any,290; amount(train,worker,2),near,-200).
part(amount(train,worker,3),distant_resources,-650; amount(train,worker,3),barracks,600; amount(train,worker,3),far,-310; amount(train,worker,3),near,210; amount(train,worker,3),close_combat,-160).
part(amount(train,worker,5),close_combat,650; amount(train,worker,5),far,620; amount(train,worker,5),near,-590; amount(train,worker,5),middle,-560; amount(train,worker,5),any,-530).
part(amount(train,worker,8),close_combat,-1040; amount(train,worker,8),distant_resources,-860; amount(train,worker,8),any,-410; amount(train,worker,8),near,-410; amount(train,worker,8),barracks,200).
part(before(ambush,any,attack,any),any,-460; before(ambush,any,attack,any),close_combat,-460; before(ambush,any,attack,any),far,-250; before(ambush,any,attack,any),barracks,-230; before(ambush,any,attack,any),middle,-170).
part(before(ambush,any,harvest,worker),near,390; before(ambush,any,harvest,worker),far,-340; before(ambush,any,harvest,worker),barracks,-170).
part(before(attack,any,attack,any),any,-330; before(attack,any,attack,any),distant_resources,280).
part(before(attack,any,build,barracks),distant_resources,640; before(attack,any,build,barracks),middle,600; before(attack,any,build,barracks),close_combat,590; before(attack,any,build,barracks),far,-480; before(attack,any,build,barracks),any,270).
part(before(attack,any,harvest,worker),any,-580; before(attack,any,harvest,worker),middle,-480; before(attack,any,harvest,worker),barracks,-390; before(attack,any,harvest,worker),distant_resources,310).
part(before(build,barracks,train,worker),close_combat,-370; before(build,barracks,train,worker),far,-290).
part(before(harvest,worker,build,barracks),any,-1080; before(harvest,worker,build,barracks),middle,-740; before(harvest,worker,build,barracks),near,-370; before(harvest,worker,build,barracks),barracks,320).
part(before(harvest,worker,harvest,worker),any,-1700; before(harvest,worker,harvest,worker),far,-1170; before(harvest,worker,harvest,worker),middle,-650; before(harvest,worker,harvest,worker),barracks,330).
part(before(hold,any,attack,any),middle,320; before(hold,any,attack,any),any,310; before(hold,any,attack,any),close_combat,310; before(hold,any,attack,any),far,-230; before(hold,any,attack,any),near,220; before(hold,any,attack,any),distant_resources,180).
part(before(hold,any,harvest,worker),middle,640; before(hold,any,harvest,worker),distant_resources,350; before(hold,any,harvest,worker),far,-320; before(hold,any,harvest,worker),barracks,-240; before(hold,any,harvest,worker),any,230; before(hold,any,harvest,worker),close_combat,230).
part(before(idle,any,attack,any),barracks,-780; before(idle,any,attack,any),distant_resources,-570; before(idle,any,attack,any),any,560; before(idle,any,attack,any),close_combat,380; before(idle,any,attack,any),middle,310; before(idle,any,attack,any),near,240).
part(before(idle,any,harvest,worker),any,1210; before(idle,any,harvest,worker),near,1030; before(idle,any,harvest,worker),middle,350; before(idle,any,harvest,worker),distant_resources,-310; before(idle,any,harvest,worker),far,-160).
part(before(keepDistance,any,attack,any),middle,330; before(keepDistance,any,attack,any),barracks,320; before(keepDistance,any,attack,any),near,-320).
part(before(keepDistance,any,harvest,worker),middle,540; before(keepDistance,any,harvest,worker),any,490; before(keepDistance,any,harvest,worker),close_combat,490; before(keepDistance,any,harvest,worker),distant_resources,-320).
part(before(moveAway,any,attack,any),any,-1060; before(moveAway,any,attack,any),middle,-490; before(moveAway,any,attack,any),far,-360; before(moveAway,any,attack,any),close_combat,-240; before(moveAway,any,attack,any),near,-210).
part(before(moveAway,any,harvest,worker),any,-650; before(moveAway,any,harvest,worker),middle,-490).
part(before(moveToUnit,any,attack,any),any,-2090; before(moveToUnit,any,attack,any),middle,-940; before(moveToUnit,any,attack,any),near,-660; before(moveToUnit,any,attack,any),barracks,-560; before(moveToUnit,any,attack,any),far,-480; before(moveToUnit,any,attack,any),distant_resources,-380).
part(before(moveToUnit,any,harvest,worker),any,-760; before(moveToUnit,any,harvest,worker),middle,-650; before(moveToUnit,any,harvest,worker),far,-640; before(moveToUnit,any,harvest,worker),close_combat,-580; before(moveToUnit,any,harvest,worker),near,530; before(moveToUnit,any,harvest,worker),barracks,500; before(moveToUnit,any,harvest,worker),distant_resources,160).
part(before(stalk,any,attack,any),distant_resources,660; before(stalk,any,attack,any),middle,390; before(stalk,any,attack,any),far,-290; before(stalk,any,attack,any),barracks,280).
part(before(stalk,any,harvest,worker),distant_resources,380; before(stalk,any,harvest,worker),barracks,200).
part(before(strike,any,attack,any),any,730; before(strike,any,attack,any),close_combat,730; before(strike,any,attack,any),near,450; before(strike,any,attack,any),middle,320; before(strike,any,attack,any),barracks,240; before(strike,any,attack,any),distant_resources,170).
part(before(strike,any,harvest,worker),middle,620; before(strike,any,harvest,worker),any,480; before(strike,any,harvest,worker),close_combat,480; before(strike,any,harvest,worker),distant_resources,200).
part(before(train,heavy,train,worker),far,1560; before(train,heavy,train,worker),close_combat,-1280; before(train,heavy,train,worker),barracks,-840; before(train,heavy,train,worker),near,-670; before(train,heavy,train,worker),distant_resources,-600; before(train,heavy,train,worker),any,480; before(train,heavy,train,worker),middle,-400).
part(before(train,light,train,worker),middle,1080; before(train,light,train,worker),near,-720; before(train,light,train,worker),any,500; before(train,light,train,worker),close_combat,280; before(train,light,train,worker),distant_resources,260).
part(before(train,ranged,train,worker),any,-430; before(train,ranged,train,worker),close_combat,380; before(train,ranged,train,worker),near,-350; before(train,ranged,train,worker),far,-340; before(train,ranged,train,worker),distant_resources,310; before(train,ranged,train,worker),middle,250; before(train,ranged,train,worker),barracks,220).
part(before(train,worker,train,worker),any,-2130; before(train,worker,train,worker),near,-1190; before(train,worker,train,worker),barracks,1110; before(train,worker,train,worker),far,-840; before(train,worker,train,worker),distant_resources,-650).
part(inner(ambush),far,-300; inner(ambush),any,-290; inner(ambush),close_combat,-290).
part(inner(attack),any,-1650; inner(attack),far,-1410; inner(attack),middle,-600; inner(attack),near,360; inner(attack),close_combat,260; inner(attack),distant_resources,-250).
part(inner(build),far,-1110; inner(build),any,-750; inner(build),distant_resources,460; inner(build),near,320; inner(build),barracks,-250).
part(inner(harvest),distant_resources,-220; inner(harvest),close_combat,200; inner(harvest),barracks,-200).
part(inner(hold),near,-560; inner(hold),far,320; inner(hold),any,-310; inner(hold),close_combat,-310; inner(hold),barracks,290; inner(hold),distant_resources,190).
part(inner(idle),close_combat,630; inner(idle),near,-360; inner(idle),barracks,-300; inner(idle),far,250).
part(inner(keepDistance),middle,440; inner(keepDistance),far,-270).
part(inner(moveAway),any,-340; inner(moveAway),far,-200).
part(inner(moveToUnit),any,-820; inner(moveToUnit),close_combat,-520; inner(moveToUnit),far,-360; inner(moveToUnit),middle,-280; inner(moveToUnit),near,-180).
part(inner(stalk),any,-810; inner(stalk),close_combat,-810; inner(stalk),distant_resources,-480; inner(stalk),middle,-460; inner(stalk),far,-220).
part(inner(strike),distant_resources,560; inner(strike),far,400; inner(strike),any,340; inner(strike),close_combat,340; inner(strike),barracks,270).
part(inner(train),far,1210; inner(train),near,-1100; inner(train),barracks,-840; inner(train),distant_resources,630; inner(train),middle,-200).
part(inner_loop,any,-2520; inner_loop,middle,-990; inner_loop,far,-780; inner_loop,near,-750; inner_loop,barracks,-410; inner_loop,close_combat,-300; inner_loop,distant_resources,-260).
part(large(hasLessNumberOfUnits),any,-430; large(hasLessNumberOfUnits),far,-370; large(hasLessNumberOfUnits),middle,-280; large(hasLessNumberOfUnits),near,220; large(hasLessNumberOfUnits),barracks,-160).
part(large(hasNumberOfUnits),any,-870; large(hasNumberOfUnits),far,-580; large(hasNumberOfUnits),close_combat,510; large(hasNumberOfUnits),middle,-470; large(hasNumberOfUnits),distant_resources,-200; large(hasNumberOfUnits),near,180).
part(large(hasNumberOfWorkersHarvesting),any,-770; large(hasNumberOfWorkersHarvesting),middle,-520; large(hasNumberOfWorkersHarvesting),close_combat,350; large(hasNumberOfWorkersHarvesting),near,-220).
part(large(hasUnitWithinDistanceFromOpponent),any,-860; large(hasUnitWithinDistanceFromOpponent),middle,-450; large(hasUnitWithinDistanceFromOpponent),near,-320; large(hasUnitWithinDistanceFromOpponent),barracks,200).
part(large(haveQtdUnitsAttacking),any,-430; large(haveQtdUnitsAttacking),near,-250; large(haveQtdUnitsAttacking),close_combat,-170; large(haveQtdUnitsAttacking),distant_resources,170).
part(large(opponentHasNumberOfUnits),close_combat,-340; large(opponentHasNumberOfUnits),any,-340; large(opponentHasNumberOfUnits),distant_resources,-270; large(opponentHasNumberOfUnits),middle,-260; large(opponentHasNumberOfUnits),far,-210; large(opponentHasNumberOfUnits),barracks,-200).
part(reach(1),any,-400; reach(1),middle,-370; reach(1),distant_resources,-230).
part(reach(11),any,-860; reach(11),middle,-450; reach(11),near,-320; reach(11),barracks,200).
part(reach(2),any,-200; reach(2),middle,-180; reach(2),close_combat,-160).
part(reach(3),close_combat,-300; reach(3),middle,280; reach(3),far,-250).
part(reach(5),any,-330; reach(5),far,-300; reach(5),barracks,-190; reach(5),close_combat,150).
part(reach(8),close_combat,-460; reach(8),near,-220; reach(8),any,-170).
part(sets(build,barracks,down),any,-570; sets(build,barracks,down),middle,-410; sets(build,barracks,down),near,-400; sets(build,barracks,down),far,250; sets(build,barracks,down),barracks,-230).
part(sets(build,barracks,enemyDir),any,950; sets(build,barracks,enemyDir),close_combat,-660; sets(build,barracks,enemyDir),middle,650; sets(build,barracks,enemyDir),near,630; sets(build,barracks,enemyDir),distant_resources,-580; sets(build,barracks,enemyDir),far,-330; sets(build,barracks,enemyDir),barracks,-210).
part(sets(build,barracks,left),any,-790; sets(build,barracks,left),middle,-500; sets(build,barracks,left),near,-350; sets(build,barracks,left),close_combat,230).
part(sets(build,barracks,right),any,-1020; sets(build,barracks,right),middle,-450; sets(build,barracks,right),near,-330; sets(build,barracks,right),distant_resources,-290; sets(build,barracks,right),far,-240).
part(sets(build,barracks,up),far,-820; sets(build,barracks,up),any,-810; sets(build,barracks,up),distant_resources,580; sets(build,barracks,up),barracks,-220).
part(sets(moveToUnit,any,ally),any,-1070; sets(moveToUnit,any,ally),near,-720; sets(moveToUnit,any,ally),barracks,-410; sets(moveToUnit,any,ally),close_combat,350; sets(moveToUnit,any,ally),distant_resources,350; sets(moveToUnit,any,ally),far,-300).
part(sets(moveToUnit,any,enemy),near,610; sets(moveToUnit,any,enemy),far,-230; sets(moveToUnit,any,enemy),middle,-220; sets(moveToUnit,any,enemy),barracks,220; sets(moveToUnit,any,enemy),any,150).
part(sets(train,heavy,down),any,-1070; sets(train,heavy,down),middle,-800; sets(train,heavy,down),close_combat,-630; sets(train,heavy,down),far,-340).
part(sets(train,heavy,enemyDir),any,-970; sets(train,heavy,enemyDir),middle,-870; sets(train,heavy,enemyDir),close_combat,500; sets(train,heavy,enemyDir),distant_resources,-430; sets(train,heavy,enemyDir),barracks,-400; sets(train,heavy,enemyDir),near,-270; sets(train,heavy,enemyDir),far,170).
part(sets(train,heavy,left),far,-800; sets(train,heavy,left),middle,750; sets(train,heavy,left),barracks,-270; sets(train,heavy,left),near,150).
part(sets(train,heavy,right),far,-410; sets(train,heavy,right),close_combat,310; sets(train,heavy,right),distant_resources,300; sets(train,heavy,right),any,-300; sets(train,heavy,right),barracks,210; sets(train,heavy,right),middle,200).
part(sets(train,heavy,up),any,-850; sets(train,heavy,up),middle,-410; sets(train,heavy,up),near,-390; sets(train,heavy,up),distant_resources,-350; sets(train,heavy,up),barracks,-310; sets(train,heavy,up),close_combat,270).
part(sets(train,light,down),distant_resources,-980; sets(train,light,down),far,-520; sets(train,light,down),barracks,510; sets(train,light,down),any,-510; sets(train,light,down),close_combat,-390; sets(train,light,down),middle,210; sets(train,light,down),near,-200).
part(sets(train,light,enemyDir),near,-760; sets(train,light,enemyDir),close_combat,-690; sets(train,light,enemyDir),far,460; sets(train,light,enemyDir),distant_resources,-390; sets(train,light,enemyDir),barracks,240; sets(train,light,enemyDir),middle,210).
part(sets(train,light,left),near,500; sets(train,light,left),middle,-450; sets(train,light,left),close_combat,-440; sets(train,light,left),far,-240; sets(train,light,left),any,-190).
part(sets(train,light,right),any,-580; sets(train,light,right),middle,-560).
part(sets(train,light,up),any,-1050; sets(train,light,up),distant_resources,600; sets(train,light,up),near,-560; sets(train,light,up),middle,-460; sets(train,light,up),close_combat,210).
part(sets(train,ranged,down),close_combat,-1260; sets(train,ranged,down),middle,-890; sets(train,ranged,down),far,630; sets(train,ranged,down),any,-400; sets(train,ranged,down),distant_resources,-200).
part(sets(train,ranged,enemyDir),barracks,-640; sets(train,ranged,enemyDir),close_combat,520; sets(train,ranged,enemyDir),far,-510; sets(train,ranged,enemyDir),any,-430; sets(train,ranged,enemyDir),distant_resources,-330; sets(train,ranged,enemyDir),near,330; sets(train,ranged,enemyDir),middle,-250).
part(sets(train,ranged,left),barracks,-220; sets(train,ranged,left),distant_resources,220; sets(train,ranged,left),close_combat,-180; sets(train,ranged,left),far,150).
part(sets(train,ranged,right),near,-600; sets(train,ranged,right),barracks,600; sets(train,ranged,right),far,290; sets(train,ranged,right),middle,280; sets(train,ranged,right),close_combat,230).
part(sets(train,ranged,up),any,-800; sets(train,ranged,up),close_combat,800; sets(train,ranged,up),far,-380; sets(train,ranged,up),barracks,350; sets(train,ranged,up),near,-310; sets(train,ranged,up),distant_resources,210).
part(sets(train,worker,down),near,770; sets(train,worker,down),middle,-700; sets(train,worker,down),close_combat,640; sets(train,worker,down),far,-520; sets(train,worker,down),any,-450; sets(train,worker,down),distant_resources,-200; sets(train,worker,down),barracks,170).
part(sets(train,worker,enemyDir),any,1390; sets(train,worker,enemyDir),near,1180; sets(train,worker,enemyDir),barracks,-420; sets(train,worker,enemyDir),distant_resources,-380; sets(train,worker,enemyDir),middle,250).
part(sets(train,worker,left),close_combat,-1070; sets(train,worker,left),barracks,590; sets(train,worker,left),far,460; sets(train,worker,left),any,190; sets(train,worker,left),middle,-170).
part(sets(train,worker,right),barracks,480; sets(train,worker,right),any,-410; sets(train,worker,right),near,-220; sets(train,worker,right),far,-170).
part(sets(train,worker,up),near,-940; sets(train,worker,up),barracks,590; sets(train,worker,up),distant_resources,390; sets(train,worker,up),any,-380; sets(train,worker,up),far,280; sets(train,worker,up),middle,280; sets(train,worker,up),close_combat,-200).
part(tests(canAttack),any,-2780; tests(canAttack),far,-1230; tests(canAttack),close_combat,-990; tests(canAttack),middle,-990; tests(canAttack),near,-560; tests(canAttack),distant_resources,-500).
part(tests(hasLessNumberOfUnits),any,-3210; tests(hasLessNumberOfUnits),far,-1210; tests(hasLessNumberOfUnits),middle,-1060; tests(hasLessNumberOfUnits),near,-950; tests(hasLessNumberOfUnits),distant_resources,-580; tests(hasLessNumberOfUnits),close_combat,-400).
part(tests(hasNumberOfUnits),any,-2420; tests(hasNumberOfUnits),near,-990; tests(hasNumberOfUnits),middle,-940; tests(hasNumberOfUnits),far,-500; tests(hasNumberOfUnits),distant_resources,370; tests(hasNumberOfUnits),barracks,-230; tests(hasNumberOfUnits),close_combat,-180).
part(tests(hasNumberOfWorkersHarvesting),any,-3280; tests(hasNumberOfWorkersHarvesting),near,-1340; tests(hasNumberOfWorkersHarvesting),middle,-1280; tests(hasNumberOfWorkersHarvesting),far,-660; tests(hasNumberOfWorkersHarvesting),close_combat,-470; tests(hasNumberOfWorkersHarvesting),distant_resources,-290; tests(hasNumberOfWorkersHarvesting),barracks,250).
part(tests(hasUnitInOpponentRange),any,-1760; tests(hasUnitInOpponentRange),close_combat,-840; tests(hasUnitInOpponentRange),far,-810; tests(hasUnitInOpponentRange),near,-610; tests(hasUnitInOpponentRange),distant_resources,-540; tests(hasUnitInOpponentRange),middle,-340; tests(hasUnitInOpponentRange),barracks,260).
part(tests(hasUnitThatKillsInOneAttack),any,-2790; tests(hasUnitThatKillsInOneAttack),middle,-1290; tests(hasUnitThatKillsInOneAttack),close_combat,-1030; tests(hasUnitThatKillsInOneAttack),near,-1020; tests(hasUnitThatKillsInOneAttack),far,-470; tests(hasUnitThatKillsInOneAttack),distant_resources,-350; tests(hasUnitThatKillsInOneAttack),barracks,-170).
part(tests(hasUnitWithinDistanceFromOpponent),any,-1760; tests(hasUnitWithinDistanceFromOpponent),far,-810; tests(hasUnitWithinDistanceFromOpponent),near,-520; tests(hasUnitWithinDistanceFromOpponent),close_combat,-500; tests(hasUnitWithinDistanceFromOpponent),middle,-430; tests(hasUnitWithinDistanceFromOpponent),barracks,-210; tests(hasUnitWithinDistanceFromOpponent),distant_resources,-170).
part(tests(haveQtdUnitsAttacking),any,-2430; tests(haveQtdUnitsAttacking),near,-900; tests(haveQtdUnitsAttacking),far,-780; tests(haveQtdUnitsAttacking),middle,-760; tests(haveQtdUnitsAttacking),close_combat,-470; tests(haveQtdUnitsAttacking),barracks,-250).
part(tests(is),any,-2760; tests(is),near,-1370; tests(is),far,-960; tests(is),close_combat,-500; tests(is),barracks,-470; tests(is),middle,-430; tests(is),distant_resources,-350).
part(tests(isBuilder),any,-2830; tests(isBuilder),middle,-1240; tests(isBuilder),near,-1100; tests(isBuilder),close_combat,-850; tests(isBuilder),far,-480; tests(isBuilder),distant_resources,-360; tests(isBuilder),barracks,160).
part(tests(opponentHasNumberOfUnits),any,-2930; tests(opponentHasNumberOfUnits),near,-1410; tests(opponentHasNumberOfUnits),far,-890; tests(opponentHasNumberOfUnits),middle,-630; tests(opponentHasNumberOfUnits),barracks,-360).
part(tests(opponentHasUnitInPlayerRange),any,-2120; tests(opponentHasUnitInPlayerRange),close_combat,-860; tests(opponentHasUnitInPlayerRange),middle,-840; tests(opponentHasUnitInPlayerRange),near,-840; tests(opponentHasUnitInPlayerRange),far,-440; tests(opponentHasUnitInPlayerRange),barracks,-370; tests(opponentHasUnitInPlayerRange),distant_resources,-230).
part(tests(opponentHasUnitThatKillsUnitInOneAttack),any,-2840; tests(opponentHasUnitThatKillsUnitInOneAttack),middle,-1060; tests(opponentHasUnitThatKillsUnitInOneAttack),far,-990; tests(opponentHasUnitThatKillsUnitInOneAttack),near,-800; tests(opponentHasUnitThatKillsUnitInOneAttack),close_combat,-410; tests(opponentHasUnitThatKillsUnitInOneAttack),distant_resources,-310).
part(uses(ambush,any),barracks,-240; uses(ambush,any),far,-190).
part(uses(attack,any),any,1350; uses(attack,any),close_combat,1130; uses(attack,any),far,710; uses(attack,any),middle,510; uses(attack,any),barracks,-260).
part(uses(build,barracks),far,1270; uses(build,barracks),any,1190; uses(build,barracks),near,-830; uses(build,barracks),close_combat,790; uses(build,barracks),middle,750; uses(build,barracks),barracks,-560; uses(build,barracks),distant_resources,280).
part(uses(build,base),any,-2210; uses(build,base),middle,-850; uses(build,base),far,-720; uses(build,base),near,-640; uses(build,base),barracks,470).
part(uses(harvest,worker),far,2030; uses(harvest,worker),near,-1420; uses(harvest,worker),any,1200; uses(harvest,worker),middle,600; uses(harvest,worker),barracks,480; uses(harvest,worker),distant_resources,350; uses(harvest,worker),close_combat,-200).
part(uses(hold,any),far,-270).
part(uses(idle,any),distant_resources,-460; uses(idle,any),barracks,-440; uses(idle,any),any,-410; uses(idle,any),close_combat,380; uses(idle,any),middle,-290).
part(uses(keepDistance,any),any,-470; uses(keepDistance,any),close_combat,-470; uses(keepDistance,any),near,-400; uses(keepDistance,any),barracks,220; uses(keepDistance,any),distant_resources,-160).
part(uses(moveAway,any),any,-1280; uses(moveAway,any),near,-570; uses(moveAway,any),middle,-510; uses(moveAway,any),far,-190).
part(uses(moveToUnit,any),any,-620; uses(moveToUnit,any),far,-590; uses(moveToUnit,any),middle,-350; uses(moveToUnit,any),near,320; uses(moveToUnit,any),close_combat,160; uses(moveToUnit,any),distant_resources,150).
part(uses(stalk,any),distant_resources,390; uses(stalk,any),barracks,360; uses(stalk,any),far,-260; uses(stalk,any),any,-230; uses(stalk,any),close_combat,-230; uses(stalk,any),middle,150).
part(uses(strike,any),near,230; uses(strike,any),any,210; uses(strike,any),close_combat,210).
part(uses(train,heavy),barracks,-820; uses(train,heavy),far,770; uses(train,heavy),near,-740; uses(train,heavy),close_combat,730; uses(train,heavy),distant_resources,-490; uses(train,heavy),middle,-460; uses(train,heavy),any,-430).
part(uses(train,light),barracks,1860; uses(train,light),middle,1020; uses(train,light),far,-1010; uses(train,light),any,810; uses(train,light),near,800; uses(train,light),close_combat,-670).
part(uses(train,ranged),near,-1040; uses(train,ranged),any,-890; uses(train,ranged),far,520; uses(train,ranged),barracks,-460; uses(train,ranged),close_combat,370; uses(train,ranged),middle,-370).
part(uses(train,worker),any,3390; uses(train,worker),near,1800; uses(train,worker),middle,850; uses(train,worker),far,740; uses(train,worker),close_combat,560; uses(train,worker),barracks,-300).
part(where(nearness,false,attack),any,-1470; where(nearness,false,attack),middle,-790; where(nearness,false,attack),near,-440; where(nearness,false,attack),far,-240; where(nearness,false,attack),barracks,-150).
part(where(nearness,false,build),any,510; where(nearness,false,build),middle,410; where(nearness,false,build),close_combat,340; where(nearness,false,build),distant_resources,250; where(nearness,false,build),near,200).
part(where(nearness,false,harvest),middle,1010; where(nearness,false,harvest),any,780; where(nearness,false,harvest),far,-340; where(nearness,false,harvest),close_combat,-240; where(nearness,false,harvest),distant_resources,-150).
part(where(nearness,false,idle),any,-530; where(nearness,false,idle),close_combat,-190; where(nearness,false,idle),middle,-190; where(nearness,false,idle),near,-180; where(nearness,false,idle),far,-160).
part(where(nearness,false,keepDistance),far,180).
part(where(nearness,false,moveToUnit),near,340; where(nearness,false,moveToUnit),close_combat,250; where(nearness,false,moveToUnit),any,220; where(nearness,false,moveToUnit),distant_resources,160; where(nearness,false,moveToUnit),far,-160).
part(where(nearness,false,strike),any,-190; where(nearness,false,strike),close_combat,-190; where(nearness,false,strike),distant_resources,-190; where(nearness,false,strike),near,-170; where(nearness,false,strike),middle,-160).
part(where(nearness,false,train),any,-740; where(nearness,false,train),middle,-500; where(nearness,false,train),near,-210; where(nearness,false,train),barracks,210).
part(where(nearness,true,attack),any,-1150; where(nearness,true,attack),near,-740; where(nearness,true,attack),close_combat,-390; where(nearness,true,attack),far,-370; where(nearness,true,attack),distant_resources,-350).
part(where(nearness,true,build),any,-600; where(nearness,true,build),near,-460; where(nearness,true,build),close_combat,-230).
part(where(nearness,true,harvest),any,-1020; where(nearness,true,harvest),far,-430; where(nearness,true,harvest),middle,-420; where(nearness,true,harvest),close_combat,-230; where(nearness,true,harvest),near,-160).
part(where(nearness,true,idle),close_combat,280; where(nearness,true,idle),far,170).
part(where(nearness,true,moveToUnit),close_combat,-290; where(nearness,true,moveToUnit),near,-210; where(nearness,true,moveToUnit),distant_resources,-180; where(nearness,true,moveToUnit),any,-160).
part(where(nearness,true,train),any,-930; where(nearness,true,train),near,-470; where(nearness,true,train),far,-250; where(nearness,true,train),middle,-200; where(nearness,true,train),barracks,-200).
part(where(numbers,false,ambush),distant_resources,180).
part(where(numbers,false,attack),near,-880; where(numbers,false,attack),any,-810; where(numbers,false,attack),distant_resources,460).
part(where(numbers,false,build),close_combat,550; where(numbers,false,build),middle,380; where(numbers,false,build),far,-300; where(numbers,false,build),near,-210).
part(where(numbers,false,harvest),any,-600; where(numbers,false,harvest),far,-340; where(numbers,false,harvest),close_combat,230; where(numbers,false,harvest),near,-150).
part(where(numbers,false,idle),any,-390; where(numbers,false,idle),close_combat,-270; where(numbers,false,idle),near,-260; where(numbers,false,idle),far,-200; where(numbers,false,idle),barracks,-160).
part(where(numbers,false,keepDistance),any,-290; where(numbers,false,keepDistance),close_combat,-290; where(numbers,false,keepDistance),far,-170).
part(where(numbers,false,moveToUnit),far,590; where(numbers,false,moveToUnit),close_combat,550; where(numbers,false,moveToUnit),any,390; where(numbers,false,moveToUnit),near,-330; where(numbers,false,moveToUnit),distant_resources,260).
part(where(numbers,false,stalk),any,-160; where(numbers,false,stalk),close_combat,-160).
part(where(numbers,false,strike),any,-300; where(numbers,false,strike),close_combat,-300; where(numbers,false,strike),far,-180).
part(where(numbers,false,train),near,750; where(numbers,false,train),far,-680; where(numbers,false,train),middle,-270; where(numbers,false,train),any,-200).
part(where(numbers,true,ambush),far,-170).
part(where(numbers,true,attack),any,-2250; where(numbers,true,attack),far,-860; where(numbers,true,attack),near,-790; where(numbers,true,attack),middle,-600; where(numbers,true,attack),close_combat,-330; where(numbers,true,attack),barracks,210).
part(where(numbers,true,build),middle,-790; where(numbers,true,build),any,-500; where(numbers,true,build),near,490; where(numbers,true,build),distant_resources,-350; where(numbers,true,build),far,-200).
part(where(numbers,true,harvest),any,-1020; where(numbers,true,harvest),middle,-650; where(numbers,true,harvest),far,-560; where(numbers,true,harvest),close_combat,-350; where(numbers,true,harvest),near,180).
part(where(numbers,true,hold),any,-560; where(numbers,true,hold),close_combat,-560; where(numbers,true,hold),middle,-280; where(numbers,true,hold),distant_resources,-170; where(numbers,true,hold),near,-150).
part(where(numbers,true,idle),any,-1200; where(numbers,true,idle),near,-570; where(numbers,true,idle),middle,-340; where(numbers,true,idle),far,-290; where(numbers,true,idle),barracks,-230).
part(where(numbers,true,keepDistance),any,-390; where(numbers,true,keepDistance),close_combat,-390; where(numbers,true,keepDistance),far,-310; where(numbers,true,keepDistance),barracks,-180).
part(where(numbers,true,moveAway),close_combat,490; where(numbers,true,moveAway),far,400; where(numbers,true,moveAway),any,290; where(numbers,true,moveAway),barracks,210).
part(where(numbers,true,moveToUnit),any,530; where(numbers,true,moveToUnit),close_combat,380; where(numbers,true,moveToUnit),far,340; where(numbers,true,moveToUnit),middle,340).
part(where(numbers,true,stalk),any,-430; where(numbers,true,stalk),close_combat,-430; where(numbers,true,stalk),middle,-320; where(numbers,true,stalk),distant_resources,-150).
part(where(numbers,true,strike),any,-490; where(numbers,true,strike),close_combat,-490; where(numbers,true,strike),distant_resources,-360; where(numbers,true,strike),middle,-270; where(numbers,true,strike),near,-170).
part(where(numbers,true,train),any,-1240; where(numbers,true,train),middle,-990; where(numbers,true,train),close_combat,-550; where(numbers,true,train),distant_resources,480; where(numbers,true,train),barracks,-330; where(numbers,true,train),far,-260).
