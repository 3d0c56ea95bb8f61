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
