% ---- settings ----
#const max_instructions = 4. [override]
#const pair_features = 1. [override]
starts_with(base).
starts_with(worker).

% ---- grammar ----
form(0,attack). function(attack,command). takes_u(attack).
  allows(0,type,(heavy;light;ranged;worker)).
  allows(0,behaviour,(closest;farthest;lessHealthy;mostHealthy;strongest;weakest)).
form(1,build). function(build,command). takes_u(build).
  allows(1,type,(barrack;base)).
  allows(1,number,(1;2)).
  allows(1,direction,(down;left;right;up)).
form(2,harvest). function(harvest,command). takes_u(harvest).
  allows(2,number,(1;2;3;4)).
form(3,moveToUnit). function(moveToUnit,command). takes_u(moveToUnit).
  allows(3,type,(heavy;light;ranged;worker)).
  allows(3,team,(ally;enemy)).
  allows(3,behaviour,(closest;farthest;lessHealthy;mostHealthy;strongest;weakest)).
form(4,train). function(train,command).
  allows(4,type,(heavy;light;ranged;worker)).
  allows(4,number,(1;2;3;4;5;6;7;8;9;10)).
  allows(4,direction,(down;enemyDir;left;right;up)).
form(5,moveaway). function(moveaway,command). takes_u(moveaway).
  allows(5,type,(heavy;light;ranged;worker)).
form(6,haveEnemiesinUnitsRange). function(haveEnemiesinUnitsRange,condition). takes_u(haveEnemiesinUnitsRange).
  allows(6,type,(heavy;light;ranged;worker)).
form(7,haveUnitsinEnemyRange). function(haveUnitsinEnemyRange,condition). takes_u(haveUnitsinEnemyRange).
  allows(7,type,(heavy;light;ranged;worker)).
form(8,haveUnitsStrongest). function(haveUnitsStrongest,condition). takes_u(haveUnitsStrongest).
  allows(8,type,(heavy;light;ranged;worker)).
form(9,haveEnemiesStrongest). function(haveEnemiesStrongest,condition). takes_u(haveEnemiesStrongest).
  allows(9,type,(heavy;light;ranged;worker)).
form(10,haveUnitsToDistantToEnemy). function(haveUnitsToDistantToEnemy,condition). takes_u(haveUnitsToDistantToEnemy).
  allows(10,type,(heavy;light;ranged;worker)).
  allows(10,number,(1;2;3;4;5;6;7;8;9;10)).
form(11,haveQtdUnitsbyType). function(haveQtdUnitsbyType,condition).
  allows(11,type,(heavy;light;ranged;worker)).
  allows(11,number,(1;2;3;4;5;6;7;8;9;10)).
form(12,haveQtdEnemiesbyType). function(haveQtdEnemiesbyType,condition).
  allows(12,type,(heavy;light;ranged;worker)).
  allows(12,number,(1;2;3;4;5;6;7;8;9;10)).
form(13,haveQtdUnitsAttacking). function(haveQtdUnitsAttacking,condition).
  allows(13,type,(heavy;light;ranged;worker)).
  allows(13,number,(1;2;3;4;5;6;7;8;9;10)).
form(14,haveQtdUnitsHarversting). function(haveQtdUnitsHarversting,condition).
  allows(14,number,(1;2;3;4;5;6;7;8;9;10)).
group(0,0). group(0,1). group(0,2). group(0,3). group(0,4). group(0,5). 
group(1,6). group(1,7). group(1,8). group(1,9). group(1,10). group(1,11). group(1,12). group(1,13). group(1,14). 
edge(0,top,plain,0,0).
edge(0,top,if,1,1).
edge(0,top,unless,1,1).
edge(0,opens,plain,0,2).
edge(0,opens,if,1,3).
edge(0,opens,unless,1,3).
edge(1,top,then,0,4).
edge(2,top,plain,0,0).
edge(2,top,if,1,1).
edge(2,top,unless,1,1).
edge(2,opens,plain,0,2).
edge(2,opens,if,1,3).
edge(2,opens,unless,1,3).
edge(2,inside,plain,0,2).
edge(2,inside,if,1,3).
edge(2,inside,unless,1,3).
edge(3,inside,then,0,5).
edge(4,top,plain,0,0).
edge(4,top,if,1,1).
edge(4,top,unless,1,1).
edge(4,top,then,0,4).
edge(4,top,else,0,6).
edge(4,opens,plain,0,2).
edge(4,opens,if,1,3).
edge(4,opens,unless,1,3).
edge(5,top,plain,0,0).
edge(5,top,if,1,1).
edge(5,top,unless,1,1).
edge(5,opens,plain,0,2).
edge(5,opens,if,1,3).
edge(5,opens,unless,1,3).
edge(5,inside,plain,0,2).
edge(5,inside,if,1,3).
edge(5,inside,unless,1,3).
edge(5,inside,then,0,5).
edge(5,inside,else,0,7).
edge(6,top,plain,0,0).
edge(6,top,if,1,1).
edge(6,top,unless,1,1).
edge(6,top,else,0,6).
edge(6,opens,plain,0,2).
edge(6,opens,if,1,3).
edge(6,opens,unless,1,3).
edge(7,top,plain,0,0).
edge(7,top,if,1,1).
edge(7,top,unless,1,1).
edge(7,opens,plain,0,2).
edge(7,opens,if,1,3).
edge(7,opens,unless,1,3).
edge(7,inside,plain,0,2).
edge(7,inside,if,1,3).
edge(7,inside,unless,1,3).
edge(7,inside,else,0,7).
accepting(0).
accepting(2).
accepting(4).
accepting(5).
accepting(6).
accepting(7).

% ---- asp/microrts/script.lp ----
% The scripts of a grammar. A script is a list of slots, each holding one command or condition.
%
% Facts, made from a .cfg file:
%   function(F,K)         F is a function of kind K: command or condition
%   takes_u(F)            F has the argument u inside a loop
%   form(I,F)             the grammar has a call of F, numbered I
%   allows(I,P,V)         in that call, parameter P may have value V
%   group(G,I)            call I is in the set G
%   edge(Q,C,R,G,Q2)      in state Q, a call in G with scope C and role R leads to state Q2
%   accepting(Q)          a script may end in state Q; it starts in state 0
%
% A script:
%   length(L)             slots 1..L are used
%   call(S,F)             slot S calls F
%   argument(S,P,V)       P is type, number, direction, behaviour, team, x or y
%   scope(S,C)            top: outside loops; opens: first in a loop; inside: later in a loop
%   role(S,R)             plain, if, unless (a negated condition), then or else
%
% Grounding grows with max_instructions times the number of values and edges.

#const max_instructions = 10.
#defined takes_u/1.

slot(1..max_instructions).
value(F,P,V) :- form(I,F), allows(I,P,V).
parameter(F,P) :- value(F,P,_).

% Choices

1 { length(S) : slot(S) } 1.
1 { call(S,F) : function(F,_) } 1 :- used(S).
1 { argument(S,P,V) : value(_,P,V) } 1 :- needs(S,P).
1 { scope(S,C) : edge(_,C,_,_,_) } 1 :- used(S).
1 { role(S,R) : edge(_,_,R,_,_) } 1 :- used(S).

% Definitions

used(S) :- length(S).
used(S) :- used(S+1), slot(S).
needs(S,P) :- call(S,F), parameter(F,P).
tests(S) :- role(S,(if;unless)).
looped(S) :- scope(S,(opens;inside)).

misfit(S,I) :- argument(S,P,V), form(I,F), value(F,P,V), not allows(I,P,V).
in_group(S,G) :- call(S,F), form(I,F), group(G,I), not misfit(S,I).
reached(0,0).
reached(S,Q2) :- reached(S-1,Q), edge(Q,C,R,G,Q2), scope(S,C), role(S,R), in_group(S,G).

% Constraints

:- call(S,F), argument(S,P,V), parameter(F,P), not value(F,P,V).
:- tests(S), call(S,F), function(F,command).
:- used(S), not tests(S), call(S,F), function(F,condition).
:- length(S), not reached(S,Q) : accepting(Q).
:- #sum { 1,S,call : used(S); 1,S,if : tests(S); 1,S,for : scope(S,opens) } > max_instructions.

% Output

choice(length(L)) :- length(L).
choice(call(S,F)) :- call(S,F).
choice(argument(S,P,V)) :- argument(S,P,V).
choice(scope(S,C)) :- scope(S,C).
choice(role(S,R)) :- role(S,R).

#show choice/1.

% ---- asp/microrts/hard.lp ----
% Hard constraints: scripts that are symmetric to another, or have a part that cannot help.
%
% Facts:
%   starts_with(T)    a player has a unit or building of type T at the start
%
% Defined here, for users' constraints and the features too:
%   subject(S,F,T)    slot S is the command F for type T; harvesting is for workers
%   uses(F,T)         some slot does

#defined starts_with/1.

soldier(light; ranged; heavy).
mobile(worker; T) :- soldier(T).
movement(attack; moveToUnit; moveaway; cluster; moveToCoord; moveOnceToCoord).

subject(S,F,T) :- call(S,F), argument(S,type,T), value(F,type,T), function(F,command).
subject(S,harvest,worker) :- call(S,harvest).
uses(F,T) :- subject(_,F,T).

covers(T,T; all,T) :- mobile(T).
trains(T) :- uses(train,A), covers(A,T).
can_have(T) :- starts_with(T).
can_have(T) :- uses(build,T).
can_have(T) :- trains(T).

% @hard(no_attack) No unit is ever told to attack, so no game can be won.
violation(no_attack) :- not uses(attack,_).

% @hard(absent_units) A call is about own units of a type that the script can never have.
about_own(T) :- argument(S,type,T), mobile(T), not call(S,haveQtdEnemiesbyType).
violation(absent_units) :- about_own(T), not can_have(T).

% @hard(no_barracks) Soldiers are trained, but there can be no barracks.
violation(no_barracks) :- uses(train,T), soldier(T), not can_have(barrack).

% @hard(idle_barracks) A barracks is built, but no soldier is trained.
violation(idle_barracks) :- uses(build,barrack), not trains(T) : soldier(T).

% @hard(idle_soldiers) A type of soldier is trained and never told to move or attack.
commanded(T) :- uses(F,A), movement(F), covers(A,T).
violation(idle_soldiers) :- uses(train,T), soldier(T), not commanded(T).

% @hard(moves_to_itself) A unit is sent to its closest ally, which is always itself.
violation(moves_to_itself) :- argument(S,team,ally), argument(S,behaviour,closest).

% @hard(never_stronger) Workers and Ranged do 1 damage, which is above no unit's hit points.
violation(never_stronger) :- call(S,haveUnitsStrongest), argument(S,type,(worker;ranged)).

% @hard(negated_else) `if not B then X else Y` is `if B then Y else X`.
under_negation(S) :- role(S,unless).
under_negation(S) :- under_negation(S-1), role(S,then).
violation(negated_else) :- under_negation(S-1), role(S,else).

% @hard(loop_without_u) Nothing in a loop takes `u`, so the loop only repeats itself.
loop_uses_u(S) :- looped(S), call(S,F), takes_u(F).
loop_uses_u(S) :- loop_uses_u(S-1), scope(S,inside).
violation(loop_without_u) :- looped(S), not scope(S+1,inside), not loop_uses_u(S).

% Two harvests keep two sets of workers, and two builds take two workers: those repeats count.
differs(S) :- call(S,F), function(F,command), not call(S-1,F), S > 1.
differs(S) :- argument(S,P,V), not argument(S-1,P,V), S > 1.
differs(S) :- call(S,(harvest;build)).

% @hard(repeated_command) A command directly follows itself, and finds no unit left to order.
same_loop(S) :- scope(S,inside).
same_loop(S) :- scope(S,top), scope(S-1,top).
violation(repeated_command) :- role(S,R), role(S-1,R), same_loop(S), not differs(S).

% @hard(same_branches) Both branches of an `if` are the same single command.
violation(same_branches) :- role(S,else), tests(S-2), not role(S+1,else), not differs(S).

% ---- asp/microrts/features.lp ----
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

% ---- asp/enforce.lp ----
% Forbids every named violation in one place, so that a clash can be explained by leaving this out.
%
%   violation(N)  the hard constraint N is broken
%   lifted(N)     a user's file has switched N off

#defined violation/1.
#defined lifted/1.

:- violation(N), not lifted(N).

