threat(Side1, Kind1, Square1, Side2, Kind2, Square2) :-
    contents(Side1, Kind1, Square1),
    contents(Side2, Kind2, Square2),
    legal_move(Side1, Kind1, Square1, Square2),
    can_capture(Square1, Square2),
    all_but_K(Kind1).

make_threat(Position, Move) :-
    to_square(Move, To),
    make_move(Position, Move, Next),
    threat(Next, _, _, To, _, _, _).
