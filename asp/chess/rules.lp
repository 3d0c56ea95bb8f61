% The space of chess rules. A rule's body is a set of conditions, with the context literals (such as
% make_move) that give their variables a value.
%
% Facts, from a bias file (`stratagem chess generate --program` prints them):
%   condition(C)         C numbers a literal, with its variables and constants filled in
%   uses(C,V)            it, or a context literal that it rests on, has the variable V
%   needs(C,V)           another condition must bind its free variable V
%   rests_on(C,K)        it needs the context literal K
%   free(V)              V is bound by conditions, not by the head or the context
%   follows(V,W)         W is the next free variable of V's type
%   place(C,V,R)         R ranks the predicate and argument in which C has the free variable V
%   implies(C,D)         wherever C holds, D does
%   opposite(C,D)        D is the negation of C
%   size(N)              a body may have N conditions
%   max_literals(N), max_variables(N)
%   connected_only       optional: leave out rules that are conjunctions of smaller ones
%   any_naming           optional: keep the rules that differ only in the names of their variables
% Grounding grows with the number of conditions.
#defined needs/2. #defined rests_on/2. #defined free/1. #defined follows/2. #defined place/3.
#defined implies/2. #defined opposite/2. #defined connected_only/0. #defined condition/1.
#defined uses/2. #defined any_naming/0.

1 { choice(size(N)) : size(N) } 1.
{ choice(C) } :- condition(C).
:- #sum { 1,C : choice(C), condition(C); -N,size : choice(size(N)) } > 0.
:- #sum { 1,C : choice(C), condition(C); -N,size : choice(size(N)) } < 0.

context(K) :- choice(C), rests_on(C,K).
variable(V) :- choice(C), uses(C,V).
bound(V) :- choice(C), uses(C,V), free(V), not needs(C,V), bound(W) : needs(C,W).

% What a rule entails. A nogood on holds/1 rules out a body and all its specialisations.
holds(C) :- choice(C), condition(C).
holds(D) :- choice(C), implies(C,D).

% @hard(too_long) The body has more literals than max_literals.
violation(too_long) :- choice(size(N)), max_literals(M), #count { K : context(K) } > M - N.

% @hard(too_many_variables) The rule has more variables than max_variables.
violation(too_many_variables) :- max_variables(M), #count { V : variable(V) } > M - 2.

% @hard(unbound) A variable is used where no literal has given it a value.
violation(unbound) :- variable(V), free(V), not bound(V).

% @hard(singleton) A variable occurs once, where `_` says the same.
violation(singleton) :- variable(V), free(V), not 2 { choice(C) : uses(C,V) }.

% @hard(redundant) One literal follows from another.
violation(redundant) :- choice(C), implies(C,D), choice(D).

% @hard(contradiction) The body has a literal and its negation.
violation(contradiction) :- opposite(C,D), holds(C), holds(D).

% @hard(renaming) Variables of one type are not numbered by the first place in which each occurs.
met(V,R) :- choice(C), place(C,V,R), not any_naming.
violation(renaming) :- follows(V,W), met(W,R), not met(V,S) : place(_,V,S), S <= R.

% @hard(split) The body falls into parts that share no free variable.
joined(V,W) :- connected_only, choice(C), uses(C,V), uses(C,W), free(V), free(W), V != W.
joined(U,W) :- joined(U,V), joined(V,W), U != W.
violation(split) :- connected_only, variable(V), variable(W), free(V), free(W), V < W, not joined(V,W).
violation(split) :- connected_only, choice(C), condition(C), not place(C,_,_), not choice(size(1)).

#show choice/1.
