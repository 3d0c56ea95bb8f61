% The features that only the Microlanguage has; asp/microrts/features.lp has the others.
%
%   inner_loop           a loop stands inside another
%   inner(F)             the command F stands in such a loop
%   where(K,B,F)         the command F runs where a test of the kind K is B (true or false)

feature(inner_loop) :- role(S,for), looped(S).
in_inner_loop(S) :- slot(S), 2 { within(S,D,for) }.
feature(inner(F)) :- call(S,F), function(F,command), in_inner_loop(S).

measures_distance(hasUnitWithinDistanceFromOpponent).

% rivals(F,T,G,U): two commands want the same units, or the same resources.
rivals(F,any,harvest,worker) :- function(F,command), not makes(F,_), F != harvest.
rivals(F,any,attack,any) :- function(F,command), not makes(F,_), F != harvest.
rivals(harvest,worker,build,barracks; build,barracks,train,worker; attack,any,build,barracks).
rivals(train,T,train,worker) :- soldier(T).

% Conditions of one kind share their weights.
kind((hasUnitWithinDistanceFromOpponent; hasUnitInOpponentRange; opponentHasUnitInPlayerRange),nearness).
kind((hasNumberOfUnits; opponentHasNumberOfUnits; haveQtdUnitsAttacking),numbers).

% tested(S,D,K): the statement of depth D that encloses slot S is a test of the kind K.
asks(S,K) :- call(S,C), kind(C,K), pair_features = 1.
tested(S+1,D,K) :- asks(S,K), depth(S,D), slot(S+1).
tested(S+1,D,K) :- tested(S,D,K), under(S+1,D).
truth(main,true; else,false).
runs_where(S,K,B) :- tested(S,D,K), depth(S,D+1), side(S,X), truth(X,B).
feature(where(K,B,F)) :- runs_where(S,K,B), call(S,F), function(F,command).
