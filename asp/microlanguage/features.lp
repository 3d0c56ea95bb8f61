% The features that only the Microlanguage has; asp/microrts/features.lp has the others.
%
%   inner_loop           a loop stands inside another
%   guards(C,B,F)        a branch taken where C is B (true or false) starts with the command F

feature(inner_loop) :- role(S,for), looped(S).

% rivals(F,T,G,U): two commands want the same units, or the same resources.
rivals(F,any,harvest,worker) :- function(F,command), not makes(F,_), F != harvest.
rivals(F,any,attack,any) :- function(F,command), not makes(F,_), F != harvest, F != attack.
rivals(harvest,worker,build,barracks; build,barracks,train,worker).
rivals(train,T,train,worker) :- soldier(T).

truth(main,true; else,false).
feature(guards(C,B,F)) :- call(S,C), about_unit(C), function(C,condition), side(S+1,X), truth(X,B),
                          call(S+1,F), F = (attack;moveToUnit), pair_features = 1.
