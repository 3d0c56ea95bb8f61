% 7 literals, learned from 12859 positions.
% Held back: F1 0.997 ± 0.003 on 3214 puzzles, 157 of which have the theme.

% Play a move if, for some squares X and Y, the follow-up to the move goes from some square to
% square X, square X is on rank 8 as the player sees it, after the follow-up to the move, the king
% of the opponent is on square Y, the opponent is checkmated, square Y is on rank 1 as the opponent
% sees it, and the piece on Y does not have a square in front of it that the enemy attacks.
backRankMate(Position, Move) :-
    follow_up(Position, Move, _, FollowTo),
    after_follow_up(Position, Move, Next),
    king_square(Next, King),
    relative_rank(Position, FollowTo, 8),
    checkmate(Next),
    relative_rank(Next, King, 1),
    \+ attacked_in_front(Next, King).
