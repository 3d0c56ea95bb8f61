% What the linear model weighs. Training and solving both read these atoms.
%
%   uses(F,T)            some slot is the command F for type T
%   sets(F,T,V)          such a command has the direction or team V
%   amount(F,T,B)        such a command's number is in the band that starts at B
%   aims(F,V)            a command F has the behaviour V
%   tests(C)             some slot is the condition C
%   looped(F)            F takes u in a loop
%   before(F,T,G,U)      a command comes before one that competes for its units or resources
%   guards(C,B,F)        a branch taken where C is B (true or false) starts with the command F
%
% The last two are the pair features. Most features cost one rule for each slot, and every solve
% propagates them all, so each has to earn its place.

#const pair_features = 1.

band_start(1; 2; 3; 5; 8; 11; 20; 50).
band(N,B) :- value(_,number,N), B = #max { A : band_start(A), A <= N ; 0 }.
in_band(S,B) :- argument(S,number,N), band(N,B).

feature(uses(F,T)) :- uses(F,T).
feature(sets(F,T,V)) :- subject(S,F,T), argument(S,P,V), value(F,P,V), P = (direction;team), T != base.
feature(amount(F,T,B)) :- subject(S,F,T), in_band(S,B), value(F,number,N), band(N,B).
feature(aims(F,V)) :- call(S,F), argument(S,behaviour,V), value(F,behaviour,V).
feature(tests(C)) :- call(S,C), function(C,condition).
feature(looped(F)) :- call(S,F), looped(S), takes_u(F).

% rivals(F,T,G,U): two commands want the same workers, or the same resources.
rivals(harvest,worker,attack,worker; harvest,worker,build,barrack; harvest,worker,moveToUnit,worker).
rivals(build,barrack,attack,worker; build,barrack,train,worker).
rivals(train,T,train,worker; moveaway,T,attack,T) :- soldier(T).
rivals(moveToUnit,T,attack,T) :- mobile(T).

earlier(S+1,F,T) :- subject(S,F,T), rivals(F,T,_,_), slot(S+1), pair_features = 1.
earlier(S+1,F,T) :- earlier(S,F,T), slot(S+1).
feature(before(F,T,G,U)) :- rivals(F,T,G,U), earlier(S,F,T), subject(S,G,U).

truth(if,true; unless,false).
feature(guards(C,B,F)) :- call(S,C), function(C,condition), role(S,R), truth(R,B), call(S+1,F),
                          F = (attack;harvest), pair_features = 1.

% The search keeps its best scripts for each mix of soldiers, with and without a test of each unit's
% own surroundings. Either takes several edits to pay off.
niche(T) :- trains(T), soldier(T).
niche(local_test) :- looped(S), call(S,(haveEnemiesinUnitsRange; haveUnitsinEnemyRange; haveUnitsToDistantToEnemy)).
