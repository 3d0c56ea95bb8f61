% What the linear model weighs, and what a user's constraints may mention.
%
% Facts:
%   literal(C,P,A)     condition C has the predicate P and the tuple of arguments A
%   negated(C)         it stands under \+
%   context(K,P,A)     likewise for the context literal K
% In a tuple, a variable is a string ("Move", "_") and a constant is itself (queen, 3).
#defined literal/3. #defined negated/1. #defined context/3.

% body(P,A): the rule has this literal. body_not(P,A): it has its negation.
body(P,A) :- choice(C), literal(C,P,A), not negated(C).
body(P,A) :- context(K), context(K,P,A).
body_not(P,A) :- choice(C), literal(C,P,A), negated(C).

% uses(P): the predicate P occurs, negated or not.
uses(P) :- body(P,_).
uses(P) :- body_not(P,_).

% literals(N): the body has N literals.
literals(N + K) :- choice(size(N)), K = #count { J : context(J) }.

feature(C) :- choice(C), condition(C).
