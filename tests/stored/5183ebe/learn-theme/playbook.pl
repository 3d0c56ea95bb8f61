% 1 literals, learned from 48 positions.
% Held back: F1 1.000 on 12 puzzles, 3 of which have the theme.

% Play a move if it is a capture.
capture(Position, Move) :- is_capture(Position, Move).
