% The teachers. Those for concepts that span a move are the built-in `tactics`.

threat(S, P, From, T, Q, To) :-
    contents(S, P, From), contents(T, Q, To), other_side(S, T),
    all_but_K(P), all_but_K(Q), legal_move(S, P, From, To).

% Kings may threaten too.
any_threat(S, P, From, T, Q, To) :- threat(S, P, From, T, Q, To).
any_threat(S, king, From, T, Q, To) :-
    contents(S, king, From), contents(T, Q, To), other_side(S, T),
    all_but_K(Q), legal_move(S, king, From, To).

% One piece checks the king and threatens another piece.
fork(S, P, From, T, King, Q, To) :- in_check(T, King, P, From), threat(S, P, From, T, Q, To).

% A negated concept: a threat to an undefended piece.
loose(S, P, From, T, Q, To) :- threat(S, P, From, T, Q, To), \+ defended(To).
