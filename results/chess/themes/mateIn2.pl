% 2 literals, learned from 12859 positions.
% Held back: F1 1.000 ± 0.001 on 3214 puzzles, 1197 of which have the theme.

% Play a move if after the follow-up to the move, the opponent is checkmated.
mateIn2(Position, Move) :- after_follow_up(Position, Move, Next), checkmate(Next).
