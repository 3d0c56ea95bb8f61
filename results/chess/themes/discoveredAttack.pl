% 13 literals, learned from 14589 positions.
% Held back: F1 0.882 on 3647 puzzles, 229 of which have the theme.

% Play a move if, for some squares X and Y, the move has a follow-up from square X to square Y
% against a good reply, the move does not have a follow-up from any square to square X against a
% good reply, the piece on X aims through the moving piece at the piece on Y, the move does not win
% at least 3 pawns in the exchange on its square, the move does not have a follow-up from any square
% to the move's destination against a good reply, after the move, square Y does not hold a king, and
% square Y holds a piece of the opponent; or if it gives check and after the move, no side is in
% check from the moved piece.
discoveredAttack(Position, Move) :-
    move(Move, From, To, _),
    make_move(Position, Move, Next),
    follows_up(Position, Move, From2, To2),
    \+ follows_up(Position, Move, _, From2),
    lined_up(Position, From2, From, To2),
    \+ kind_at(Next, To2, king),
    own_piece(Next, To2),
    \+ gains_at_least(Position, Move, 3),
    \+ follows_up(Position, Move, _, To).
discoveredAttack(Position, Move) :-
    move(Move, _, To, _),
    make_move(Position, Move, Next),
    gives_check(Position, Move),
    \+ in_check(Next, _, To).
