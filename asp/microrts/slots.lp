% What the encodings of both script languages share. A script is a list of slots in reading order.
%
% Facts, made from a .cfg file:
%   function(F,K)         F is a function of kind K: command or condition
%   form(I,F)             the grammar has a call of F, numbered I
%   allows(I,P,V)         in that call, parameter P may have value V
%   group(G,I)            call I is in the set G
% From the maps:
%   starts_with(T)        a player has a unit or building of type T at the start
%
% A script:
%   length(L)             slots 1..L are used
%   call(S,F)             slot S calls F; the language's encoding chooses it
%   argument(S,P,V)       its parameter P has the value V
%
% Grounding grows with max_instructions times the number of values.

#const max_instructions = 10.
#defined allows/3.
#defined group/2.
#defined starts_with/1.

slot(1..max_instructions).
value(F,P,V) :- form(I,F), allows(I,P,V).
parameter(F,P) :- value(F,P,_).
soldier(light; ranged; heavy).
mobile(worker; T) :- soldier(T).

% Choices

1 { length(S) : slot(S) } 1.
1 { argument(S,P,V) : value(_,P,V) } 1 :- needs(S,P).

% Definitions

used(S) :- length(S).
used(S) :- used(S+1), slot(S).
needs(S,P) :- call(S,F), parameter(F,P).
misfit(S,I) :- argument(S,P,V), form(I,F), value(F,P,V), not allows(I,P,V).
in_group(S,G) :- call(S,F), form(I,F), group(G,I), not misfit(S,I).

% Constraints

:- call(S,F), argument(S,P,V), parameter(F,P), not value(F,P,V).

% Output

choice(length(L)) :- length(L).
choice(call(S,F)) :- call(S,F).
choice(argument(S,P,V)) :- argument(S,P,V).

#show choice/1.
