% What the linear model weighs in both languages. Training and solving both read these atoms.
%
%   uses(F,T)            some slot is the command F for type T
%   sets(F,T,V)          such a command has the direction or team V
%   amount(F,T,B)        such a command's number is in the band that starts at B
%   aims(F,V)            a command F has the behaviour or policy V
%   tests(C)             some slot is the condition C
%   large(C)             such a condition has a number in the last band
%   reach(B)             a test of the distance to the enemy has a number in the band B
%   before(F,T,G,U)      a command comes before one that competes for its units or resources
%
% The language's own file says which commands are `rivals(F,T,G,U)`. `before`, and the guards there,
% are the pair features. Most features cost one rule for each slot, and every solve propagates them
% all, so each has to earn its place.

#const pair_features = 1.

band_start(1; 2; 3; 5; 8; 11).
band(N,B) :- value(_,number,N), B = #max { A : band_start(A), A <= N ; 1 }.
in_band(S,B) :- argument(S,number,N), band(N,B).

feature(uses(F,T)) :- uses(F,T).
feature(sets(F,T,V)) :- subject(S,F,T), argument(S,P,V), value(F,P,V), P = (direction;team), T != base.
feature(amount(F,T,B)) :- subject(S,F,T), in_band(S,B), value(F,number,N), band(N,B).
feature(aims(F,V)) :- call(S,F), argument(S,P,V), value(F,P,V), P = (behaviour;policy).
feature(large(C)) :- call(S,C), function(C,condition), in_band(S,11), value(C,number,N), band(N,11).
feature(tests(C)) :- call(S,C), function(C,condition).
feature(reach(B)) :- call(S,C), measures_distance(C), in_band(S,B), value(C,number,N), band(N,B).

% A command competes with its own repetition.
rivals(F,T,F,T) :- F = (train;harvest), T = worker.

earlier(S+1,F,T) :- subject(S,F,T), rivals(F,T,_,_), slot(S+1), pair_features = 1.
earlier(S+1,F,T) :- earlier(S,F,T), slot(S+1).
feature(before(F,T,G,U)) :- rivals(F,T,G,U), earlier(S,F,T), subject(S,G,U).
