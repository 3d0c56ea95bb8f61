% 24 literals, learned from 12859 positions.
% Held back: F1 0.967 on 3214 puzzles, 359 of which have the theme.

% Play a move if, for some square X, the move lets the moved piece attack a more valuable one other
% than the king, after the move, some piece attacks an enemy piece on square X, no piece threatens
% the piece on X, and some side is in check from the piece on X; or if, for some squares Y and X,
% the move is not made by a king, the piece on X does not aim through the moving piece at any piece,
% after the move, the moved piece threatens the piece on Y, the piece on Y does not attack an enemy
% piece on the move's destination, square Y does not hold a pawn, the piece on Y can be won in an
% exchange, some side is in check from the piece on X, and no piece threatens the piece on X; or if,
% for some squares X and Y, after the move, the moved piece threatens the piece on X, square X does
% not hold a queen, the piece on X is worth more than the moved piece, the moved piece attacks an
% enemy piece on square Y, square Y holds a queen, no piece threatens the moved piece, and no side
% is in check from the moved piece.
fork(Position, Move) :-
    make_move(Position, Move, Next),
    attacks_more_valuable(Position, Move),
    can_capture(Next, _, Target),
    \+ threatens(Next, _, Target),
    in_check(Next, _, Target).
fork(Position, Move) :-
    move(Move, From, To, _),
    make_move(Position, Move, Next),
    threatens(Next, To, Target),
    \+ can_capture(Next, Target, To),
    \+ kind_at(Next, Target, pawn),
    en_prise(Next, Target),
    \+ moves_piece(Position, Move, king),
    in_check(Next, _, Checker),
    \+ threatens(Next, _, Checker),
    \+ lined_up(Position, Checker, From, _).
fork(Position, Move) :-
    move(Move, _, To, _),
    make_move(Position, Move, Next),
    threatens(Next, To, Target),
    \+ kind_at(Next, Target, queen),
    worth_more(Next, Target, To),
    can_capture(Next, To, Target2),
    kind_at(Next, Target2, queen),
    \+ threatens(Next, _, To),
    \+ in_check(Next, _, To).
