% The fork of Krishnan's thesis (2023), and the seven tactics of Morales (1992) that Krishnan and
% Martens (2022) measured. The ideas are theirs; the definitions are written for this vocabulary.

% The moved piece then attacks two enemy pieces.
fork(Position, Move) :-
    move(Move, _, To, _), make_move(Position, Move, Next),
    can_capture(Next, To, A), can_capture(Next, To, B), different(A, B).

% The moved piece then attacks an enemy piece other than the king.
can_threat(Position, Move) :-
    to_square(Move, To), make_move(Position, Move, Next),
    can_capture(Next, To, Target), \+ kind_at(Next, Target, king).

% The moved piece then gives check.
can_check(Position, Move) :-
    to_square(Move, To), make_move(Position, Move, Next),
    can_capture(Next, To, King), kind_at(Next, King, king).

% The moved piece then gives check and attacks another piece.
can_fork(Position, Move) :-
    to_square(Move, To), make_move(Position, Move, Next),
    can_capture(Next, To, King), kind_at(Next, King, king),
    can_capture(Next, To, Target), different(King, Target).

% The move uncovers a check by another piece.
discovered_check(Position, Move) :-
    own_piece(Position, Slider), make_move(Position, Move, Next),
    can_capture(Next, Slider, King), kind_at(Next, King, king).

% The move uncovers an attack by another piece on an enemy piece other than the king.
discovered_threat(Position, Move) :-
    from_square(Move, From), lined_up(Position, Slider, From, Target),
    own_piece(Position, Slider), \+ kind_at(Position, Target, king),
    make_move(Position, Move, Next), can_capture(Next, Slider, Target).

% The moved piece then checks a king that has another piece behind it.
skewer(Position, Move) :-
    to_square(Move, To), make_move(Position, Move, Next),
    xrays(Next, To, King, _), kind_at(Next, King, king).

% The moved piece then pins an enemy piece to its king.
pin(Position, Move) :-
    to_square(Move, To), make_move(Position, Move, Next),
    xrays(Next, To, _, King), kind_at(Next, King, king).
