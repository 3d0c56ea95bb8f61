% 12 literals, learned from 14589 positions.
% Held back: F1 0.976 on 3647 puzzles, 144 of which have the theme.

% Play a move if it wins at least 3 pawns in the exchange on its square, it captures an undefended
% piece, it does not give back at least 1 pawn over a best reply and its follow-up, and the opponent
% has not just captured a piece worth at least 3 pawns; or if it wins at least 5 pawns in the
% exchange on its square, it captures an undefended piece, it does not give back at least 1 pawn
% over a best reply and its follow-up, and the opponent has not just captured a piece worth at least
% 5 pawns; or if it wins at least 3 pawns in the exchange on its square, it captures an undefended
% piece, it does not capture a piece that has just captured, and it does not give back at least 3
% pawns over a best reply and its follow-up.
hangingPiece(Position, Move) :-
    gains_at_least(Position, Move, 3),
    captures_undefended(Position, Move),
    \+ concedes_at_least(Position, Move, 1),
    \+ just_lost_at_least(Position, 3).
hangingPiece(Position, Move) :-
    gains_at_least(Position, Move, 5),
    captures_undefended(Position, Move),
    \+ concedes_at_least(Position, Move, 1),
    \+ just_lost_at_least(Position, 5).
hangingPiece(Position, Move) :-
    gains_at_least(Position, Move, 3),
    captures_undefended(Position, Move),
    \+ recaptures(Position, Move),
    \+ concedes_at_least(Position, Move, 3).
