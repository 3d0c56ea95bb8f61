% Hard constraints: programs that fail, are symmetric to another, or have a part that cannot help.
%
% Defined here, for users' constraints and the features too:
%   subject(S,F,T)    slot S is the command F for type T: what it makes, worker for harvest, or else any
%   uses(F,T)         some slot does

building(base; barracks).
makes(train,T) :- mobile(T).
makes(build,T) :- building(T).

subject(S,F,T) :- call(S,F), argument(S,type,T), makes(F,T).
subject(S,harvest,worker) :- call(S,harvest).
subject(S,F,any) :- call(S,F), function(F,command), not makes(F,_), F != harvest.
uses(F,T) :- subject(_,F,T).

can_have(T) :- starts_with(T).
can_have(T) :- uses(F,T), makes(F,T).

% @hard(outside_loop) A call is about u outside every loop, where the interpreter fails.
violation(outside_loop) :- call(S,F), about_unit(F), not looped(S).

% @hard(no_attack) No unit is ever told to attack, so no game can be won.
violation(no_attack) :- not uses(attack,any), not uses(idle,any), not uses(strike,any).

% @hard(wrong_producer) A building is trained or a unit is built, which never applies.
violation(wrong_producer) :- call(S,(train;build)), not subject(S,_,_).

% @hard(zero) A limit or a count is 0, so the command never applies or the answer is always the same.
violation(zero) :- argument(_,number,0).

% @hard(absent_units) A condition is about own units of a type that the program can never have.
about_own(T) :- argument(S,type,T), call(S,(is; hasNumberOfUnits; hasLessNumberOfUnits)).
violation(absent_units) :- about_own(T), not can_have(T).

% @hard(no_barracks) Soldiers are trained, but there can be no barracks.
violation(no_barracks) :- uses(train,T), soldier(T), not can_have(barracks).

% @hard(idle_barracks) A barracks is built, but no soldier is trained.
violation(idle_barracks) :- uses(build,barracks), not uses(train,T) : soldier(T).

% @hard(synonym) `canHarvest` and `is(Worker)` are `isBuilder`.
violation(synonym) :- call(_,canHarvest), function(isBuilder,condition).
violation(synonym) :- call(S,is), argument(S,type,worker), function(isBuilder,condition).

% @hard(lone_loop) A loop holds nothing but a loop, and only repeats it.
repeats(S+1,D) :- role(S,for), role(S+1,for), depth(S,D).
repeats(S+1,D) :- repeats(S,D), under(S+1,D+1).
violation(lone_loop) :- repeats(S,D), not under(S+1,D).

% @hard(triple_loop) Three loops are nested, which costs the cube of the units in every cycle.
violation(triple_loop) :- role(S,for), 2 { within(S,D,for) }.

% @hard(after_attack) A command for a mobile unit follows an attack in its block, which takes them all.
attacked(S+1,D) :- call(S,attack), depth(S,D), under(S+1,D-1), not opens_else(S+1,D).
attacked(S+1,D) :- attacked(S,D), under(S+1,D-1), not opens_else(S+1,D).
opens_else(S,D) :- depth(S,D), side(S,else), not after_else(S,D).
violation(after_attack) :- attacked(S,D), depth(S,D), role(S,command), not call(S,train).

differs(S) :- call(S,F), function(F,command), not call(S-1,F), S > 1.
differs(S) :- argument(S,P,V), not argument(S-1,P,V), S > 1.
same(S) :- role(S,command), depth(S,D), depth(S-1,D), not differs(S).

% @hard(repeated_command) A command directly follows itself, and finds the unit taken or unfit.
violation(repeated_command) :- same(S), side(S,X), side(S-1,X).

% @hard(same_branches) Both branches of an `if` are the same single command.
violation(same_branches) :- same(S), side(S-1,main), side(S,else), depth(S,D), depth(S-2,D-1),
                            not depth(S+1,D).
