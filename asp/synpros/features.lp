% The features that only SynProS has; asp/microrts/features.lp has the others.
%
%   looped(F)            F takes u in a loop
%   guards(C,B,F)        a branch taken where C is B (true or false) starts with the command F

feature(looped(F)) :- call(S,F), looped(S), takes_u(F).

measures_distance(haveUnitsToDistantToEnemy).

% rivals(F,T,G,U): two commands want the same workers, or the same resources.
rivals(harvest,worker,attack,worker; harvest,worker,build,barrack; harvest,worker,moveToUnit,worker).
rivals(build,barrack,attack,worker; build,barrack,train,worker).
rivals(train,T,train,worker; moveaway,T,attack,T) :- soldier(T).
rivals(moveToUnit,T,attack,T) :- mobile(T).

truth(if,true; unless,false).
feature(guards(C,B,F)) :- call(S,C), function(C,condition), role(S,R), truth(R,B), call(S+1,F),
                          F = (attack;harvest), pair_features = 1.
