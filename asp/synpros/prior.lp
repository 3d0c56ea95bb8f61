% A prior for the linear model, fitted on 113432 comparisons from 60 generated maps by
%   stratagem microrts prior --language synpros --maps 60 --games 18000 --seed 0
% part(F,T,W): where the trait T holds, the feature F weighs W/10000 more. The traits:
%   any                  always
%   near, middle, far    the enemy is at most 12 steps from the first base, between, or 30 and more
%   barracks             a player starts with one
%   distant_resources    they are at least 6 steps from the first base
%   close_combat         the grammar has the close-combat commands

model_format(1).
residual(7690).

#defined feature/1.
#defined part/3.
#defined trait/1.
weight(F,W) :- part(F,_,_), W = #sum { P,T : part(F,T,P), trait(T) }.
:~ feature(F), weight(F,W). [-W,F]

part(aims(attack,closest),any,1630; aims(attack,closest),near,950; aims(attack,closest),far,390; aims(attack,closest),middle,290; aims(attack,closest),barracks,-200).
part(aims(attack,farthest),any,-3900; aims(attack,farthest),near,-1690; aims(attack,farthest),far,-1570; aims(attack,farthest),middle,-640; aims(attack,farthest),barracks,-410).
part(aims(attack,lessHealthy),any,-1860; aims(attack,lessHealthy),far,-1320; aims(attack,lessHealthy),middle,-790; aims(attack,lessHealthy),near,250; aims(attack,lessHealthy),distant_resources,-170).
part(aims(attack,mostHealthy),any,-3430; aims(attack,mostHealthy),near,-1310; aims(attack,mostHealthy),middle,-1250; aims(attack,mostHealthy),far,-880; aims(attack,mostHealthy),barracks,-340).
part(aims(attack,strongest),any,-2750; aims(attack,strongest),near,-1340; aims(attack,strongest),middle,-1160; aims(attack,strongest),distant_resources,-680; aims(attack,strongest),far,-250; aims(attack,strongest),barracks,160).
part(aims(attack,weakest),any,-3380; aims(attack,weakest),near,-1200; aims(attack,weakest),middle,-1180; aims(attack,weakest),far,-1000; aims(attack,weakest),distant_resources,290).
part(aims(moveToUnit,closest),any,-720; aims(moveToUnit,closest),near,-560; aims(moveToUnit,closest),far,-270; aims(moveToUnit,closest),distant_resources,170).
part(aims(moveToUnit,farthest),any,-1420; aims(moveToUnit,farthest),near,-580; aims(moveToUnit,farthest),barracks,580; aims(moveToUnit,farthest),middle,-430; aims(moveToUnit,farthest),far,-400; aims(moveToUnit,farthest),distant_resources,-170).
part(aims(moveToUnit,lessHealthy),barracks,-760; aims(moveToUnit,lessHealthy),far,-750; aims(moveToUnit,lessHealthy),near,710; aims(moveToUnit,lessHealthy),any,-520; aims(moveToUnit,lessHealthy),middle,-480).
part(aims(moveToUnit,mostHealthy),any,-1190; aims(moveToUnit,mostHealthy),near,-590; aims(moveToUnit,mostHealthy),barracks,480; aims(moveToUnit,mostHealthy),middle,-360; aims(moveToUnit,mostHealthy),far,-240).
part(aims(moveToUnit,strongest),any,-1610; aims(moveToUnit,strongest),near,-740; aims(moveToUnit,strongest),middle,-490; aims(moveToUnit,strongest),far,-390).
part(aims(moveToUnit,weakest),any,-1450; aims(moveToUnit,weakest),near,-1040; aims(moveToUnit,weakest),far,-230; aims(moveToUnit,weakest),middle,-170).
part(amount(build,barrack,1),any,-670; amount(build,barrack,1),far,-660; amount(build,barrack,1),barracks,-450; amount(build,barrack,1),distant_resources,-300; amount(build,barrack,1),near,-170; amount(build,barrack,1),middle,160).
part(amount(build,barrack,2),any,-1340; amount(build,barrack,2),far,-940; amount(build,barrack,2),middle,-620; amount(build,barrack,2),barracks,320; amount(build,barrack,2),near,230).
part(amount(build,base,1),any,-1170; amount(build,base,1),middle,-640; amount(build,base,1),near,-490; amount(build,base,1),barracks,480).
part(amount(build,base,2),any,-650; amount(build,base,2),near,-630; amount(build,base,2),distant_resources,-430; amount(build,base,2),barracks,-390; amount(build,base,2),far,-280; amount(build,base,2),middle,260).
part(amount(harvest,worker,1),far,-1600; amount(harvest,worker,1),distant_resources,-1220; amount(harvest,worker,1),middle,760; amount(harvest,worker,1),near,470; amount(harvest,worker,1),any,-370).
part(amount(harvest,worker,2),any,-850; amount(harvest,worker,2),far,-830; amount(harvest,worker,2),distant_resources,-830; amount(harvest,worker,2),near,-600; amount(harvest,worker,2),middle,590).
part(amount(harvest,worker,3),near,-2160; amount(harvest,worker,3),any,-2010; amount(harvest,worker,3),distant_resources,1780; amount(harvest,worker,3),far,1190; amount(harvest,worker,3),barracks,1080; amount(harvest,worker,3),middle,-1040).
part(amount(train,heavy,1),any,-1780; amount(train,heavy,1),far,-870; amount(train,heavy,1),middle,-670; amount(train,heavy,1),distant_resources,-530; amount(train,heavy,1),near,-240).
part(amount(train,heavy,2),any,-1220; amount(train,heavy,2),far,-700; amount(train,heavy,2),distant_resources,-580; amount(train,heavy,2),near,-380; amount(train,heavy,2),barracks,-270).
part(amount(train,heavy,3),far,-510; amount(train,heavy,3),any,-360; amount(train,heavy,3),distant_resources,310).
part(amount(train,heavy,5),middle,-1020; amount(train,heavy,5),any,-640; amount(train,heavy,5),distant_resources,-590; amount(train,heavy,5),far,370).
part(amount(train,heavy,8),far,410; amount(train,heavy,8),middle,-400).
part(amount(train,light,1),any,-1240; amount(train,light,1),near,-690; amount(train,light,1),far,-350; amount(train,light,1),barracks,-220; amount(train,light,1),middle,-210).
part(amount(train,light,2),any,-950; amount(train,light,2),far,-730; amount(train,light,2),distant_resources,-320; amount(train,light,2),middle,-280).
part(amount(train,light,3),any,-450; amount(train,light,3),middle,-260; amount(train,light,3),far,-240).
part(amount(train,light,5),near,-720; amount(train,light,5),barracks,-560; amount(train,light,5),middle,400; amount(train,light,5),any,-370).
part(amount(train,light,8),middle,-1000; amount(train,light,8),barracks,980; amount(train,light,8),far,850; amount(train,light,8),distant_resources,-370; amount(train,light,8),any,-230).
part(amount(train,ranged,1),any,-1080; amount(train,ranged,1),near,-460; amount(train,ranged,1),far,-430; amount(train,ranged,1),middle,-190; amount(train,ranged,1),barracks,-150).
part(amount(train,ranged,2),any,-790; amount(train,ranged,2),far,-470; amount(train,ranged,2),near,-170).
part(amount(train,ranged,3),middle,490; amount(train,ranged,3),far,-370; amount(train,ranged,3),near,-360; amount(train,ranged,3),distant_resources,-350; amount(train,ranged,3),any,-250).
part(amount(train,ranged,5),distant_resources,470; amount(train,ranged,5),any,-240).
part(amount(train,ranged,8),middle,-1000; amount(train,ranged,8),far,580; amount(train,ranged,8),any,-540; amount(train,ranged,8),distant_resources,-240; amount(train,ranged,8),barracks,-240).
part(amount(train,worker,1),any,-2480; amount(train,worker,1),near,-1130; amount(train,worker,1),middle,-870; amount(train,worker,1),distant_resources,-630; amount(train,worker,1),far,-480; amount(train,worker,1),barracks,-150).
part(amount(train,worker,2),middle,-1060; amount(train,worker,2),any,-860; amount(train,worker,2),far,650; amount(train,worker,2),barracks,-480; amount(train,worker,2),near,-460).
part(amount(train,worker,3),near,-930; amount(train,worker,3),distant_resources,-920; amount(train,worker,3),far,780; amount(train,worker,3),barracks,-450; amount(train,worker,3),any,-360; amount(train,worker,3),middle,-210).
part(amount(train,worker,5),barracks,-710; amount(train,worker,5),any,-210).
part(amount(train,worker,8),middle,820; amount(train,worker,8),far,-770; amount(train,worker,8),barracks,750; amount(train,worker,8),near,-340; amount(train,worker,8),any,-290).
part(before(build,barrack,attack,worker),any,1830; before(build,barrack,attack,worker),middle,910; before(build,barrack,attack,worker),far,840; before(build,barrack,attack,worker),barracks,-660).
part(before(build,barrack,train,worker),distant_resources,700; before(build,barrack,train,worker),near,-350; before(build,barrack,train,worker),far,310; before(build,barrack,train,worker),middle,230; before(build,barrack,train,worker),barracks,-200; before(build,barrack,train,worker),any,190).
part(before(harvest,worker,attack,worker),any,1450; before(harvest,worker,attack,worker),middle,940; before(harvest,worker,attack,worker),barracks,600; before(harvest,worker,attack,worker),distant_resources,510; before(harvest,worker,attack,worker),near,330; before(harvest,worker,attack,worker),far,170).
part(before(harvest,worker,build,barrack),far,1750; before(harvest,worker,build,barrack),near,-1330; before(harvest,worker,build,barrack),any,530; before(harvest,worker,build,barrack),distant_resources,-230; before(harvest,worker,build,barrack),barracks,-200).
part(before(harvest,worker,harvest,worker),near,-1260; before(harvest,worker,harvest,worker),far,560; before(harvest,worker,harvest,worker),any,-420; before(harvest,worker,harvest,worker),middle,270; before(harvest,worker,harvest,worker),distant_resources,-180; before(harvest,worker,harvest,worker),barracks,-180).
part(before(harvest,worker,moveToUnit,worker),barracks,650; before(harvest,worker,moveToUnit,worker),far,560; before(harvest,worker,moveToUnit,worker),near,-310; before(harvest,worker,moveToUnit,worker),any,310).
part(before(moveToUnit,heavy,attack,heavy),distant_resources,-220; before(moveToUnit,heavy,attack,heavy),any,-180).
part(before(moveToUnit,light,attack,light),any,-1030; before(moveToUnit,light,attack,light),far,-450; before(moveToUnit,light,attack,light),middle,-390; before(moveToUnit,light,attack,light),barracks,-270; before(moveToUnit,light,attack,light),distant_resources,-210; before(moveToUnit,light,attack,light),near,-180).
part(before(moveToUnit,ranged,attack,ranged),any,-600; before(moveToUnit,ranged,attack,ranged),near,-250; before(moveToUnit,ranged,attack,ranged),far,-220).
part(before(moveToUnit,worker,attack,worker),any,-1250; before(moveToUnit,worker,attack,worker),middle,-1160; before(moveToUnit,worker,attack,worker),far,-410; before(moveToUnit,worker,attack,worker),near,320; before(moveToUnit,worker,attack,worker),distant_resources,-310).
part(before(moveaway,heavy,attack,heavy),any,-610; before(moveaway,heavy,attack,heavy),far,-470).
part(before(moveaway,light,attack,light),any,-830; before(moveaway,light,attack,light),middle,-430; before(moveaway,light,attack,light),near,-260; before(moveaway,light,attack,light),barracks,-180).
part(before(moveaway,ranged,attack,ranged),any,-250).
part(before(train,heavy,train,worker),barracks,-560; before(train,heavy,train,worker),middle,-420; before(train,heavy,train,worker),distant_resources,-290; before(train,heavy,train,worker),far,220; before(train,heavy,train,worker),any,-170).
part(before(train,light,train,worker),barracks,320; before(train,light,train,worker),distant_resources,-240; before(train,light,train,worker),far,-230; before(train,light,train,worker),middle,190; before(train,light,train,worker),near,190; before(train,light,train,worker),any,150).
part(before(train,ranged,train,worker),near,-280; before(train,ranged,train,worker),middle,240).
part(before(train,worker,train,worker),any,-1360; before(train,worker,train,worker),far,-890; before(train,worker,train,worker),near,-540; before(train,worker,train,worker),distant_resources,-400).
part(guards(haveEnemiesStrongest,false,attack),any,-340; guards(haveEnemiesStrongest,false,attack),near,-180).
part(guards(haveEnemiesStrongest,false,harvest),far,-360; guards(haveEnemiesStrongest,false,harvest),any,-280).
part(guards(haveEnemiesStrongest,true,attack),any,-330; guards(haveEnemiesStrongest,true,attack),near,-260).
part(guards(haveEnemiesStrongest,true,harvest),far,210; guards(haveEnemiesStrongest,true,harvest),middle,-200).
part(guards(haveEnemiesinUnitsRange,false,attack),any,-320; guards(haveEnemiesinUnitsRange,false,attack),near,-180).
part(guards(haveEnemiesinUnitsRange,false,harvest),barracks,440; guards(haveEnemiesinUnitsRange,false,harvest),any,410; guards(haveEnemiesinUnitsRange,false,harvest),near,370).
part(guards(haveEnemiesinUnitsRange,true,attack),any,-480; guards(haveEnemiesinUnitsRange,true,attack),near,-390; guards(haveEnemiesinUnitsRange,true,attack),far,-180).
part(guards(haveEnemiesinUnitsRange,true,harvest),any,-630; guards(haveEnemiesinUnitsRange,true,harvest),far,-260; guards(haveEnemiesinUnitsRange,true,harvest),middle,-210; guards(haveEnemiesinUnitsRange,true,harvest),near,-160).
part(guards(haveQtdEnemiesbyType,false,attack),barracks,870; guards(haveQtdEnemiesbyType,false,attack),far,350; guards(haveQtdEnemiesbyType,false,attack),distant_resources,290; guards(haveQtdEnemiesbyType,false,attack),middle,-230; guards(haveQtdEnemiesbyType,false,attack),any,210).
part(guards(haveQtdEnemiesbyType,false,harvest),any,660; guards(haveQtdEnemiesbyType,false,harvest),distant_resources,-350; guards(haveQtdEnemiesbyType,false,harvest),middle,310; guards(haveQtdEnemiesbyType,false,harvest),far,280; guards(haveQtdEnemiesbyType,false,harvest),barracks,-170).
part(guards(haveQtdEnemiesbyType,true,attack),any,-1160; guards(haveQtdEnemiesbyType,true,attack),near,-1050; guards(haveQtdEnemiesbyType,true,attack),barracks,-230; guards(haveQtdEnemiesbyType,true,attack),distant_resources,-160).
part(guards(haveQtdEnemiesbyType,true,harvest),any,-760; guards(haveQtdEnemiesbyType,true,harvest),near,-500; guards(haveQtdEnemiesbyType,true,harvest),far,-420; guards(haveQtdEnemiesbyType,true,harvest),distant_resources,390; guards(haveQtdEnemiesbyType,true,harvest),barracks,-190; guards(haveQtdEnemiesbyType,true,harvest),middle,160).
part(guards(haveQtdUnitsAttacking,false,attack),near,440; guards(haveQtdUnitsAttacking,false,attack),middle,-290).
part(guards(haveQtdUnitsAttacking,false,harvest),far,1100; guards(haveQtdUnitsAttacking,false,harvest),any,800; guards(haveQtdUnitsAttacking,false,harvest),middle,-160).
part(guards(haveQtdUnitsAttacking,true,attack),any,-960; guards(haveQtdUnitsAttacking,true,attack),near,-490; guards(haveQtdUnitsAttacking,true,attack),far,-280; guards(haveQtdUnitsAttacking,true,attack),middle,-180).
part(guards(haveQtdUnitsAttacking,true,harvest),far,-370; guards(haveQtdUnitsAttacking,true,harvest),any,-310).
part(guards(haveQtdUnitsHarversting,false,attack),barracks,170; guards(haveQtdUnitsHarversting,false,attack),any,170).
part(guards(haveQtdUnitsHarversting,false,harvest),any,-170; guards(haveQtdUnitsHarversting,false,harvest),far,-160).
part(guards(haveQtdUnitsHarversting,true,attack),any,-600; guards(haveQtdUnitsHarversting,true,attack),middle,-480; guards(haveQtdUnitsHarversting,true,attack),distant_resources,-190).
part(guards(haveQtdUnitsHarversting,true,harvest),any,-530; guards(haveQtdUnitsHarversting,true,harvest),far,-260; guards(haveQtdUnitsHarversting,true,harvest),distant_resources,-230; guards(haveQtdUnitsHarversting,true,harvest),middle,-220; guards(haveQtdUnitsHarversting,true,harvest),barracks,150).
part(guards(haveQtdUnitsbyType,false,attack),any,-280; guards(haveQtdUnitsbyType,false,attack),middle,-270; guards(haveQtdUnitsbyType,false,attack),distant_resources,-250; guards(haveQtdUnitsbyType,false,attack),barracks,240).
part(guards(haveQtdUnitsbyType,false,harvest),any,-650; guards(haveQtdUnitsbyType,false,harvest),near,-360; guards(haveQtdUnitsbyType,false,harvest),far,-180; guards(haveQtdUnitsbyType,false,harvest),distant_resources,-170).
part(guards(haveQtdUnitsbyType,true,attack),any,820; guards(haveQtdUnitsbyType,true,attack),far,580; guards(haveQtdUnitsbyType,true,attack),barracks,330; guards(haveQtdUnitsbyType,true,attack),near,230).
part(guards(haveQtdUnitsbyType,true,harvest),any,-770; guards(haveQtdUnitsbyType,true,harvest),far,-340; guards(haveQtdUnitsbyType,true,harvest),distant_resources,-270; guards(haveQtdUnitsbyType,true,harvest),near,-220; guards(haveQtdUnitsbyType,true,harvest),middle,-220).
part(guards(haveUnitsStrongest,false,attack),any,-590; guards(haveUnitsStrongest,false,attack),near,-270; guards(haveUnitsStrongest,false,attack),far,-170; guards(haveUnitsStrongest,false,attack),middle,-160).
part(guards(haveUnitsStrongest,false,harvest),any,-240).
part(guards(haveUnitsStrongest,true,attack),any,-410; guards(haveUnitsStrongest,true,attack),far,-320).
part(guards(haveUnitsToDistantToEnemy,false,attack),distant_resources,970; guards(haveUnitsToDistantToEnemy,false,attack),middle,750; guards(haveUnitsToDistantToEnemy,false,attack),any,370; guards(haveUnitsToDistantToEnemy,false,attack),far,-250).
part(guards(haveUnitsToDistantToEnemy,false,harvest),barracks,320; guards(haveUnitsToDistantToEnemy,false,harvest),distant_resources,270; guards(haveUnitsToDistantToEnemy,false,harvest),far,260; guards(haveUnitsToDistantToEnemy,false,harvest),any,200).
part(guards(haveUnitsToDistantToEnemy,true,attack),near,210; guards(haveUnitsToDistantToEnemy,true,attack),barracks,-160).
part(guards(haveUnitsToDistantToEnemy,true,harvest),near,-670; guards(haveUnitsToDistantToEnemy,true,harvest),middle,660; guards(haveUnitsToDistantToEnemy,true,harvest),any,-270; guards(haveUnitsToDistantToEnemy,true,harvest),far,-270; guards(haveUnitsToDistantToEnemy,true,harvest),distant_resources,200).
part(guards(haveUnitsinEnemyRange,false,attack),distant_resources,840; guards(haveUnitsinEnemyRange,false,attack),middle,800; guards(haveUnitsinEnemyRange,false,attack),any,420; guards(haveUnitsinEnemyRange,false,attack),near,-200; guards(haveUnitsinEnemyRange,false,attack),far,-180).
part(guards(haveUnitsinEnemyRange,false,harvest),any,730; guards(haveUnitsinEnemyRange,false,harvest),near,470; guards(haveUnitsinEnemyRange,false,harvest),far,360).
part(guards(haveUnitsinEnemyRange,true,attack),barracks,320; guards(haveUnitsinEnemyRange,true,attack),near,320; guards(haveUnitsinEnemyRange,true,attack),distant_resources,190; guards(haveUnitsinEnemyRange,true,attack),far,-160; guards(haveUnitsinEnemyRange,true,attack),middle,-160).
part(guards(haveUnitsinEnemyRange,true,harvest),any,-910; guards(haveUnitsinEnemyRange,true,harvest),near,-410; guards(haveUnitsinEnemyRange,true,harvest),far,-370; guards(haveUnitsinEnemyRange,true,harvest),distant_resources,-190).
part(looped(attack),any,-1990; looped(attack),barracks,1310; looped(attack),middle,-970; looped(attack),far,-730; looped(attack),near,-290).
part(looped(build),far,-1010; looped(build),any,-850; looped(build),middle,160).
part(looped(harvest),any,-1690; looped(harvest),middle,-1150; looped(harvest),near,-520; looped(harvest),distant_resources,-260).
part(looped(haveEnemiesStrongest),any,-380; looped(haveEnemiesStrongest),near,-260; looped(haveEnemiesStrongest),middle,-200; looped(haveEnemiesStrongest),barracks,200; looped(haveEnemiesStrongest),distant_resources,-190).
part(looped(haveEnemiesinUnitsRange),any,-750; looped(haveEnemiesinUnitsRange),middle,-380; looped(haveEnemiesinUnitsRange),far,-260).
part(looped(haveUnitsStrongest),any,-1050; looped(haveUnitsStrongest),near,-540; looped(haveUnitsStrongest),far,-360; looped(haveUnitsStrongest),barracks,-270; looped(haveUnitsStrongest),middle,-150).
part(looped(haveUnitsToDistantToEnemy),near,-610; looped(haveUnitsToDistantToEnemy),any,-440; looped(haveUnitsToDistantToEnemy),distant_resources,440; looped(haveUnitsToDistantToEnemy),barracks,-300; looped(haveUnitsToDistantToEnemy),middle,280).
part(looped(haveUnitsinEnemyRange),near,-600; looped(haveUnitsinEnemyRange),middle,400; looped(haveUnitsinEnemyRange),any,-340; looped(haveUnitsinEnemyRange),distant_resources,240; looped(haveUnitsinEnemyRange),barracks,240).
part(looped(moveToUnit),any,-490; looped(moveToUnit),distant_resources,490; looped(moveToUnit),near,-250; looped(moveToUnit),barracks,200).
part(looped(moveaway),any,-870; looped(moveaway),barracks,-320; looped(moveaway),middle,-310; looped(moveaway),near,-310; looped(moveaway),far,-250).
part(reach(1),middle,-760; reach(1),near,600; reach(1),distant_resources,350).
part(reach(2),far,-580; reach(2),any,-540; reach(2),distant_resources,-230).
part(reach(3),middle,-1060; reach(3),any,-810; reach(3),barracks,-430; reach(3),distant_resources,-320; reach(3),near,300).
part(reach(5),any,-1200; reach(5),distant_resources,-880; reach(5),middle,-670; reach(5),near,-410).
part(reach(8),near,-1780; reach(8),any,-1660; reach(8),distant_resources,580; reach(8),middle,500; reach(8),far,-390).
part(sets(build,barrack,down),any,-840; sets(build,barrack,down),middle,-750; sets(build,barrack,down),far,-360; sets(build,barrack,down),near,270).
part(sets(build,barrack,left),near,-760; sets(build,barrack,left),any,-500; sets(build,barrack,left),distant_resources,-490; sets(build,barrack,left),middle,190).
part(sets(build,barrack,right),middle,-720; sets(build,barrack,right),far,570; sets(build,barrack,right),any,-430; sets(build,barrack,right),near,-280; sets(build,barrack,right),distant_resources,-240).
part(sets(build,barrack,up),middle,-560; sets(build,barrack,up),near,470; sets(build,barrack,up),any,-330; sets(build,barrack,up),distant_resources,250; sets(build,barrack,up),far,-250; sets(build,barrack,up),barracks,-160).
part(sets(moveToUnit,heavy,ally),far,-570; sets(moveToUnit,heavy,ally),any,-370; sets(moveToUnit,heavy,ally),distant_resources,-180).
part(sets(moveToUnit,heavy,enemy),middle,-790; sets(moveToUnit,heavy,enemy),any,-700; sets(moveToUnit,heavy,enemy),near,220; sets(moveToUnit,heavy,enemy),distant_resources,-200).
part(sets(moveToUnit,light,ally),any,-540; sets(moveToUnit,light,ally),far,-390; sets(moveToUnit,light,ally),near,-250; sets(moveToUnit,light,ally),distant_resources,-250).
part(sets(moveToUnit,light,enemy),near,300; sets(moveToUnit,light,enemy),middle,-220; sets(moveToUnit,light,enemy),barracks,-170).
part(sets(moveToUnit,ranged,ally),any,-360; sets(moveToUnit,ranged,ally),middle,-180; sets(moveToUnit,ranged,ally),near,-170).
part(sets(moveToUnit,ranged,enemy),any,-920; sets(moveToUnit,ranged,enemy),far,-510; sets(moveToUnit,ranged,enemy),near,-420; sets(moveToUnit,ranged,enemy),distant_resources,220).
part(sets(moveToUnit,worker,ally),near,-1080; sets(moveToUnit,worker,ally),any,-1030; sets(moveToUnit,worker,ally),barracks,540; sets(moveToUnit,worker,ally),far,320; sets(moveToUnit,worker,ally),middle,-270).
part(sets(moveToUnit,worker,enemy),any,-1050; sets(moveToUnit,worker,enemy),far,-870; sets(moveToUnit,worker,enemy),distant_resources,380; sets(moveToUnit,worker,enemy),barracks,370; sets(moveToUnit,worker,enemy),middle,-170).
part(sets(train,heavy,down),any,-1190; sets(train,heavy,down),middle,-700; sets(train,heavy,down),distant_resources,-520; sets(train,heavy,down),near,-300; sets(train,heavy,down),far,-190).
part(sets(train,heavy,enemyDir),middle,-410; sets(train,heavy,enemyDir),any,-370; sets(train,heavy,enemyDir),distant_resources,-290).
part(sets(train,heavy,left),any,-1210; sets(train,heavy,left),far,-880; sets(train,heavy,left),middle,-450).
part(sets(train,heavy,right),any,-1030; sets(train,heavy,right),far,-890; sets(train,heavy,right),middle,-280; sets(train,heavy,right),barracks,-240).
part(sets(train,heavy,up),any,-1810; sets(train,heavy,up),far,-710; sets(train,heavy,up),middle,-570; sets(train,heavy,up),near,-530).
part(sets(train,light,down),any,-960; sets(train,light,down),far,-760; sets(train,light,down),barracks,-600; sets(train,light,down),near,-370; sets(train,light,down),middle,180; sets(train,light,down),distant_resources,-160).
part(sets(train,light,enemyDir),barracks,980; sets(train,light,enemyDir),near,-530; sets(train,light,enemyDir),distant_resources,-290; sets(train,light,enemyDir),any,-220; sets(train,light,enemyDir),middle,180).
part(sets(train,light,left),any,-1430; sets(train,light,left),far,-750; sets(train,light,left),barracks,-430; sets(train,light,left),middle,-380; sets(train,light,left),near,-300; sets(train,light,left),distant_resources,-220).
part(sets(train,light,right),any,-1620; sets(train,light,right),middle,-670; sets(train,light,right),far,-500; sets(train,light,right),near,-450; sets(train,light,right),distant_resources,180).
part(sets(train,light,up),any,-1560; sets(train,light,up),middle,-1080; sets(train,light,up),near,-740; sets(train,light,up),barracks,-410; sets(train,light,up),far,260).
part(sets(train,ranged,down),any,-1020; sets(train,ranged,down),middle,-540; sets(train,ranged,down),near,-540; sets(train,ranged,down),distant_resources,-240).
part(sets(train,ranged,enemyDir),any,-750; sets(train,ranged,enemyDir),middle,-470; sets(train,ranged,enemyDir),near,-230).
part(sets(train,ranged,left),any,-920; sets(train,ranged,left),middle,-630; sets(train,ranged,left),far,-210).
part(sets(train,ranged,right),any,-880; sets(train,ranged,right),near,-560; sets(train,ranged,right),far,-320).
part(sets(train,ranged,up),any,-1070; sets(train,ranged,up),far,-770; sets(train,ranged,up),barracks,-240; sets(train,ranged,up),near,-180).
part(sets(train,worker,down),any,-970; sets(train,worker,down),far,-550; sets(train,worker,down),barracks,440; sets(train,worker,down),distant_resources,-340; sets(train,worker,down),middle,-290).
part(sets(train,worker,enemyDir),barracks,-950; sets(train,worker,enemyDir),any,650; sets(train,worker,enemyDir),distant_resources,570; sets(train,worker,enemyDir),near,430; sets(train,worker,enemyDir),middle,240).
part(sets(train,worker,left),any,-880; sets(train,worker,left),middle,-530; sets(train,worker,left),barracks,430; sets(train,worker,left),distant_resources,-390; sets(train,worker,left),far,-310).
part(sets(train,worker,right),far,-750; sets(train,worker,right),any,-520; sets(train,worker,right),distant_resources,490; sets(train,worker,right),near,390; sets(train,worker,right),middle,-160).
part(sets(train,worker,up),barracks,-590; sets(train,worker,up),middle,-480; sets(train,worker,up),distant_resources,400; sets(train,worker,up),any,-260; sets(train,worker,up),near,160).
part(tests(haveEnemiesStrongest),any,-3060; tests(haveEnemiesStrongest),near,-1400; tests(haveEnemiesStrongest),middle,-930; tests(haveEnemiesStrongest),far,-730; tests(haveEnemiesStrongest),distant_resources,-340).
part(tests(haveEnemiesinUnitsRange),any,-3100; tests(haveEnemiesinUnitsRange),far,-1280; tests(haveEnemiesinUnitsRange),near,-1000; tests(haveEnemiesinUnitsRange),middle,-820; tests(haveEnemiesinUnitsRange),barracks,160).
part(tests(haveQtdEnemiesbyType),any,-3590; tests(haveQtdEnemiesbyType),middle,-1390; tests(haveQtdEnemiesbyType),far,-1170; tests(haveQtdEnemiesbyType),near,-1040; tests(haveQtdEnemiesbyType),distant_resources,680).
part(tests(haveQtdUnitsAttacking),any,-3180; tests(haveQtdUnitsAttacking),far,-1420; tests(haveQtdUnitsAttacking),middle,-1080; tests(haveQtdUnitsAttacking),near,-690; tests(haveQtdUnitsAttacking),barracks,-400; tests(haveQtdUnitsAttacking),distant_resources,-260).
part(tests(haveQtdUnitsHarversting),any,-3400; tests(haveQtdUnitsHarversting),near,-1590; tests(haveQtdUnitsHarversting),far,-1050; tests(haveQtdUnitsHarversting),middle,-750; tests(haveQtdUnitsHarversting),barracks,600; tests(haveQtdUnitsHarversting),distant_resources,-170).
part(tests(haveQtdUnitsbyType),any,-3150; tests(haveQtdUnitsbyType),far,-1300; tests(haveQtdUnitsbyType),near,-1000; tests(haveQtdUnitsbyType),middle,-860; tests(haveQtdUnitsbyType),distant_resources,-500).
part(tests(haveUnitsStrongest),any,-1680; tests(haveUnitsStrongest),far,-990; tests(haveUnitsStrongest),middle,-720; tests(haveUnitsStrongest),barracks,290; tests(haveUnitsStrongest),distant_resources,-240).
part(tests(haveUnitsToDistantToEnemy),any,-1570; tests(haveUnitsToDistantToEnemy),middle,-1020; tests(haveUnitsToDistantToEnemy),far,-950; tests(haveUnitsToDistantToEnemy),barracks,-480; tests(haveUnitsToDistantToEnemy),near,400; tests(haveUnitsToDistantToEnemy),distant_resources,230).
part(tests(haveUnitsinEnemyRange),any,-2300; tests(haveUnitsinEnemyRange),middle,-1010; tests(haveUnitsinEnemyRange),far,-760; tests(haveUnitsinEnemyRange),near,-530; tests(haveUnitsinEnemyRange),distant_resources,150).
part(uses(attack,heavy),any,810; uses(attack,heavy),middle,630; uses(attack,heavy),far,390; uses(attack,heavy),distant_resources,250; uses(attack,heavy),barracks,230; uses(attack,heavy),near,-210).
part(uses(attack,light),any,1550; uses(attack,light),near,1150; uses(attack,light),barracks,1110; uses(attack,light),middle,520; uses(attack,light),distant_resources,-210).
part(uses(attack,ranged),near,520; uses(attack,ranged),any,450; uses(attack,ranged),distant_resources,-240; uses(attack,ranged),middle,-150).
part(uses(attack,worker),barracks,1030; uses(attack,worker),near,790; uses(attack,worker),distant_resources,-650; uses(attack,worker),far,-370; uses(attack,worker),middle,-230; uses(attack,worker),any,180).
part(uses(build,barrack),middle,800; uses(build,barrack),any,650; uses(build,barrack),near,-200).
part(uses(build,base),any,-1390; uses(build,base),near,-980; uses(build,base),distant_resources,-520; uses(build,base),far,-280).
part(uses(harvest,worker),barracks,1000; uses(harvest,worker),any,720; uses(harvest,worker),distant_resources,570; uses(harvest,worker),far,410; uses(harvest,worker),near,390).
part(uses(moveToUnit,heavy),any,-1000; uses(moveToUnit,heavy),far,-640; uses(moveToUnit,heavy),middle,-620; uses(moveToUnit,heavy),distant_resources,-400; uses(moveToUnit,heavy),near,250).
part(uses(moveToUnit,light),any,-710; uses(moveToUnit,light),middle,-530; uses(moveToUnit,light),far,-450; uses(moveToUnit,light),near,260).
part(uses(moveToUnit,ranged),any,-1250; uses(moveToUnit,ranged),near,-600; uses(moveToUnit,ranged),far,-520; uses(moveToUnit,ranged),distant_resources,280).
part(uses(moveToUnit,worker),any,-770; uses(moveToUnit,worker),barracks,660; uses(moveToUnit,worker),far,-440; uses(moveToUnit,worker),near,-210).
part(uses(moveaway,heavy),any,-1170; uses(moveaway,heavy),far,-680; uses(moveaway,heavy),near,-280; uses(moveaway,heavy),middle,-220).
part(uses(moveaway,light),any,-1030; uses(moveaway,light),near,-560; uses(moveaway,light),barracks,-380; uses(moveaway,light),far,-250; uses(moveaway,light),middle,-220).
part(uses(moveaway,ranged),any,-700; uses(moveaway,ranged),near,-330; uses(moveaway,ranged),far,-190; uses(moveaway,ranged),middle,-170).
part(uses(moveaway,worker),any,-2200; uses(moveaway,worker),near,-1200; uses(moveaway,worker),middle,-650; uses(moveaway,worker),far,-350; uses(moveaway,worker),distant_resources,290).
part(uses(train,heavy),middle,400; uses(train,heavy),distant_resources,250; uses(train,heavy),near,-220; uses(train,heavy),far,-200; uses(train,heavy),barracks,160).
part(uses(train,light),barracks,870; uses(train,light),far,-620; uses(train,light),any,-550; uses(train,light),distant_resources,-410; uses(train,light),near,170).
part(uses(train,ranged),far,-310; uses(train,ranged),near,290; uses(train,ranged),any,-190; uses(train,ranged),middle,-170).
part(uses(train,worker),any,2390; uses(train,worker),near,1700; uses(train,worker),barracks,-820; uses(train,worker),distant_resources,450; uses(train,worker),far,430; uses(train,worker),middle,270).
