% 8 literals, learned from 14589 positions.
% Held back: F1 0.869 on 3647 puzzles, 123 of which have the theme.

% Play a move if, for some squares X and Y, the move has a follow-up from the move's destination to
% square X against a good reply, the move does not give back at least 0 pawns over a best reply and
% its follow-up, after the move, the moved piece aims through an enemy piece on square Y at another
% on square X, square X does not hold a pawn, the piece on Y is worth more than the piece on X, and
% the piece on X cannot be won in an exchange.
skewer(Position, Move) :-
    move(Move, _, To, _),
    make_move(Position, Move, Next),
    follows_up(Position, Move, To, To2),
    xrays(Next, To, Front, To2),
    \+ kind_at(Next, To2, pawn),
    worth_more(Next, Front, To2),
    \+ en_prise(Next, To2),
    \+ concedes_at_least(Position, Move, 0).
