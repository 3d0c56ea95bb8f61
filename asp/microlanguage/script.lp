% The Microlanguage programs of a grammar. Each slot of asp/microrts/slots.lp holds one statement:
% a command, a `for`, or an `if` with its condition. The slots inside a statement follow it.
%
% Facts, made from a .cfg file:
%   about_unit(F)         F needs the unit u
%   edge(Q,X,Q2)          in state Q, the statement X leads to state Q2. X is command(G), a call in G;
%                         for(B), whose body starts in state B; or if(G,T,E), whose blocks start in T and E
%   accepting(Q)          a block may end in state Q; the program starts in state 0
%   unrestricted          in place of those two: every statement may stand anywhere
%
% A program:
%   argument(S,P,V)       P is type, direction, number, team or policy
%   role(S,R)             command, for or if
%   depth(S,D)            D statements enclose slot S
%   side(S,X)             else: directly in an else block; main: anywhere else
%
% Grounding grows with max_instructions times max_depth times the number of edges.

#const max_depth = 4.
#defined about_unit/1.
#defined accepting/1.
#defined edge/3.
#defined unrestricted/0.

level(0..max_depth).

% Choices

1 { role(S,(command;for;if)) } 1 :- used(S).
1 { call(S,F) : function(F,command) } 1 :- role(S,command).
1 { call(S,F) : function(F,condition) } 1 :- role(S,if).
1 { depth(S,D) : level(D), D < S } 1 :- used(S).
1 { side(S,(main;else)) } 1 :- used(S).

% Definitions

% under(S,D): slot S lies inside the last statement of depth D before it.
under(S,D) :- depth(S,D+1), level(D).
under(S,D) :- under(S,D+1), level(D).

% The automaton may have several edges for one statement, so blocks are read from their ends.
% rest(S,D,X,Q): from slot S on, what is left of the side X of the open block of depth D is read from Q.
rest(S,D,X,Q) :- fits(S,Q), depth(S,D), side(S,X).
rest(S,D,X,Q) :- rest(S+1,D,X,Q), under(S,D).
rest(S,D,else,Q) :- rest(S+1,D,else,Q), depth(S,D), side(S,main).
rest(S,D,main,Q) :- accepting(Q), depth(S,D), side(S,else).
rest(S+1,D+1,(main;else),Q) :- accepting(Q), slot(S), level(D), not under(S+1,D).
rest(S+1,0,main,Q) :- accepting(Q), length(S).

% fits(S,Q): slot S and the later statements of its block are read from state Q.
then_on(S,Q) :- depth(S,D), side(S,X), rest(S+1,D,X,Q).
inside(S,X,Q) :- depth(S,D), rest(S+1,D+1,X,Q).
fits(S,Q) :- edge(Q,command(G),Q2), in_group(S,G), then_on(S,Q2).
fits(S,Q) :- edge(Q,for(B),Q2), role(S,for), inside(S,main,B), then_on(S,Q2).
fits(S,Q) :- edge(Q,if(G,T,E),Q2), in_group(S,G), inside(S,main,T), inside(S,else,E), then_on(S,Q2).

% within(S,D,R): the statement of depth D that encloses slot S has the role R.
within(S+1,D,R) :- depth(S,D), role(S,R), R != command, under(S+1,D).
within(S+1,D,R) :- within(S,D,R), under(S+1,D).
looped(S) :- within(S,_,for).

% after_else(S,D): slot S follows the start of an else block of depth D, in the same statement.
after_else(S+1,D) :- depth(S,D), side(S,else), under(S+1,D-1).
after_else(S+1,D) :- after_else(S,D), under(S+1,D-1).

% Constraints

:- not fits(1,0), not unrestricted.
:- depth(S,D), under(S+1,D+1).
% A loop or a branch has a statement in it, and a command has none.
:- depth(S,D), role(S,(for;if)), not depth(S+1,D+1).
:- depth(S,D), role(S,command), under(S+1,D).
:- side(S,else), depth(S,D), not within(S,D-1,if).
:- side(S,main), depth(S,D), after_else(S,D).
:- #sum { 1,S,call : used(S); 1,S,if : role(S,if) } > max_instructions.

% Output

choice(role(S,R)) :- role(S,R).
choice(depth(S,D)) :- depth(S,D).
choice(side(S,X)) :- side(S,X).
