% 12 literals, learned from 12859 positions.
% Held back: F1 0.964 ± 0.012 on 3214 puzzles, 122 of which have the theme.

% Play a move if it wins at least 3 pawns in the exchange on its square, it captures an undefended
% piece, it does not capture the piece that has just moved, and it does not give back at least 3
% pawns over a best reply and its follow-up; or if it wins at least 3 pawns in the exchange on its
% square, it captures an undefended piece, it does not give back at least 1 pawn over a best reply
% and its follow-up, and the opponent has not just captured a piece worth at least 3 pawns; or if it
% wins at least 5 pawns in the exchange on its square, it captures an undefended piece, it does not
% leave the opponent an exchange that wins at least 2 pawns, and the opponent has not just captured
% a piece worth at least 5 pawns.
hangingPiece(Position, Move) :-
    gains_at_least(Position, Move, 3),
    captures_undefended(Position, Move),
    \+ captures_last_moved(Position, Move),
    \+ concedes_at_least(Position, Move, 3).
hangingPiece(Position, Move) :-
    gains_at_least(Position, Move, 3),
    captures_undefended(Position, Move),
    \+ concedes_at_least(Position, Move, 1),
    \+ just_lost_at_least(Position, 3).
hangingPiece(Position, Move) :-
    gains_at_least(Position, Move, 5),
    captures_undefended(Position, Move),
    \+ leaves_at_least(Position, Move, 2),
    \+ just_lost_at_least(Position, 5).
