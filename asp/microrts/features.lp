% What the linear model weighs. Training and solving both read these atoms.
%
%   uses(F,T)                 some slot calls F about type T
%   sets(F,T,V)               such a command has the direction, behaviour or team V
%   amount(F,T,B)             such a command's number is in the band that starts at B
%   threshold(F,B)            a condition F's number is
%   looped(F)                 F is called in a loop
%   size(N)                   the script has N instructions
%   before(F,T,G,U)           a command comes before one that competes for its units or resources
%   guards(C,B,F)             command F runs where condition C is B: true or false
%   both(F,T,G,U)             two things are produced in one script
%
% The last three are the pair features. Grounding grows with the slots times the features.

#const pair_features = 1.

command(F) :- function(F,command).
band_start(1; 2; 3; 4; 6; 8; 11; 20; 50).
band(N,B) :- value(_,number,N), B = #max { A : band_start(A), A <= N ; 0 }.
in_band(S,B) :- argument(S,number,N), band(N,B).

feature(uses(F,T)) :- uses(F,T).
feature(sets(F,T,V)) :- subject(S,F,T), command(F), argument(S,P,V), value(F,P,V), P = (direction;behaviour;team), (F,P) != (moveToUnit,behaviour).
feature(amount(F,T,B)) :- subject(S,F,T), command(F), in_band(S,B), value(F,number,N), band(N,B).
feature(threshold(F,B)) :- call(S,F), function(F,condition), in_band(S,B), value(F,number,N), band(N,B).
feature(looped(F)) :- call(S,F), looped(S).
feature(size(N)) :- instructions(N).

% claims(F,T,R): a command needs R, which is a type of unit or the resources in stock.
claims(F,T,T) :- F = (attack;moveToUnit;moveaway), mobile(T).
claims(harvest,worker,worker; build,barrack,worker).
claims(train,T,stock) :- mobile(T).
claims(build,barrack,stock).
rivals(F,T,G,U) :- claims(F,T,R), claims(G,U,R), (F,T) != (G,U), pair_features = 1.

earlier(S+1,F,T) :- subject(S,F,T), rivals(F,T,_,_), slot(S+1).
earlier(S+1,F,T) :- earlier(S,F,T), slot(S+1).
feature(before(F,T,G,U)) :- rivals(F,T,G,U), earlier(S,F,T), subject(S,G,U), F != moveaway, G != moveaway.
feature(both(F,T,G,U)) :- rivals(F,T,G,U), claims(F,T,stock), claims(G,U,stock), (F,T) < (G,U), uses(F,T), uses(G,U).

% tested(S,C): the last condition at or before slot S is C.
tested(S,C) :- call(S,C), function(C,condition), pair_features = 1.
tested(S,C) :- tested(S-1,C), role(S,(then;else)).
runs_where(S,true) :- role(S,then), not under_negation(S).
runs_where(S,false) :- role(S,then), under_negation(S).
runs_where(S,false) :- role(S,else).
feature(guards(C,B,F)) :- tested(S,C), runs_where(S,B), call(S,F), F = (attack;harvest;train;build).

% The search keeps its best scripts for each mix of soldiers, since one edit seldom changes a mix
% for the better.
niche(T) :- trains(T), soldier(T).
