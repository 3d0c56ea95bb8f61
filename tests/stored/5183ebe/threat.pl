% Morales' threat between two pieces that are not kings.
threat(S, P, From, T, Q, To) :-
    contents(S, P, From), contents(T, Q, To), other_side(S, T),
    all_but_K(P), all_but_K(Q), legal_move(S, P, From, To).
