% 14 literals, learned from 12859 positions.
% Held back: F1 0.999 ± 0.001 on 3214 puzzles, 359 of which have the theme.

% Play a move if, for some square X, after the move, the moved piece menaces some piece, the moved
% piece attacks an enemy piece on square X, square X holds a king, and no piece threatens the moved
% piece; or if, for some squares X and Y, the move is not made by a king, after the move, the moved
% piece threatens the piece on X, the moved piece menaces the piece on Y, some piece menaces the
% piece on X, square X is not the same as square Y, and no piece threatens the moved piece.
fork(Position, Move) :-
    move(Move, _, To, _),
    make_move(Position, Move, Next),
    menaces(Next, To, _),
    can_capture(Next, To, Target2),
    kind_at(Next, Target2, king),
    \+ threatens(Next, _, To).
fork(Position, Move) :-
    move(Move, _, To, _),
    make_move(Position, Move, Next),
    threatens(Next, To, Target),
    menaces(Next, To, Target2),
    menaces(Next, _, Target),
    different(Target, Target2),
    \+ moves_piece(Position, Move, king),
    \+ threatens(Next, _, To).
