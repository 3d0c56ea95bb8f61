% 14 literals, learned from 12859 positions.
% Held back: F1 0.883 on 3214 puzzles, 117 of which have the theme.

% Play a move if, for some squares X and Y, the move does not threaten an exchange that wins at
% least 5 pawns, after the move, the moved piece aims through an enemy piece on square X at another
% on square Y, square X holds a king, square Y does not hold a pawn, the piece on Y is not defended,
% and no piece threatens the moved piece; or if, for some squares X and Y, after the move, the moved
% piece aims through an enemy piece on square X at another on square Y, square X holds a king, the
% piece on Y is worth more than the moved piece, and no piece threatens the moved piece.
skewer(Position, Move) :-
    move(Move, _, To, _),
    make_move(Position, Move, Next),
    xrays(Next, To, Front, Back),
    kind_at(Next, Front, king),
    \+ kind_at(Next, Back, pawn),
    \+ defended(Next, Back),
    \+ threatens_at_least(Position, Move, 5),
    \+ threatens(Next, _, To).
skewer(Position, Move) :-
    move(Move, _, To, _),
    make_move(Position, Move, Next),
    xrays(Next, To, Front, Back),
    kind_at(Next, Front, king),
    worth_more(Next, Back, To),
    \+ threatens(Next, _, To).
