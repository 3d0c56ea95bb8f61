% Hard constraints: scripts that are symmetric to another, or have a part that cannot help.
%
% Defined here, for users' constraints and the features too:
%   subject(S,F,T)    slot S is the command F for type T; harvesting is for workers
%   uses(F,T)         some slot does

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
