% The SynProS scripts of a grammar. Each slot of asp/microrts/slots.lp holds one command or condition.
%
% Facts, made from a .cfg file:
%   takes_u(F)            F has the argument u inside a loop
%   edge(Q,C,R,G,Q2)      in state Q, a call in G with scope C and role R leads to state Q2
%   accepting(Q)          a script may end in state Q; it starts in state 0
%
% A script:
%   argument(S,P,V)       P is type, number, direction, behaviour, team, x or y
%   scope(S,C)            top: outside loops; opens: first in a loop; inside: later in a loop
%   role(S,R)             plain, if, unless (a negated condition), then or else
%
% Grounding grows with max_instructions times the number of edges.

#defined takes_u/1.

% Choices

1 { call(S,F) : function(F,_) } 1 :- used(S).
1 { scope(S,C) : edge(_,C,_,_,_) } 1 :- used(S).
1 { role(S,R) : edge(_,_,R,_,_) } 1 :- used(S).

% Definitions

tests(S) :- role(S,(if;unless)).
looped(S) :- scope(S,(opens;inside)).
reached(0,0).
reached(S,Q2) :- reached(S-1,Q), edge(Q,C,R,G,Q2), scope(S,C), role(S,R), in_group(S,G).

% Constraints

:- tests(S), call(S,F), function(F,command).
:- used(S), not tests(S), call(S,F), function(F,condition).
:- length(S), not reached(S,Q) : accepting(Q).
:- #sum { 1,S,call : used(S); 1,S,if : tests(S); 1,S,for : scope(S,opens) } > max_instructions.

% Output

choice(scope(S,C)) :- scope(S,C).
choice(role(S,R)) :- role(S,R).
