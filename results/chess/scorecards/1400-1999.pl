% 98 literals, learned from 60183 positions.
% The move with most points is played. Each 4 points double a move's odds.
% Held back: move match 43.3% ± 0.4 (a random move: 6.5% ± 0.1) on 14809 positions from 939 games.
% Log-loss in nats: 1.875 ± 0.013 (a random move: 3.242 ± 0.011).
% ± is a standard error, in which only the games count as independent. An estimate from fewer than
% 10 games is withheld.

% A move gains 20 points if it castles.
rule_1(Position, Move) :- castling_move(Position, Move).
points(rule_1, 20).

% A move gains 6 points if it does not fall 2 pawns or more short of the best and the player is not
% in check.
rule_2(Position, Move) :- \+ falls_short_by(Position, Move, 2), \+ checked(Position).
points(rule_2, 6).

% A move gains 6 points if it runs with a passed pawn; or if it clears the way for castling, it does
% not go at least 2 squares, and it does not free a piece on the back rank.
rule_3(Position, Move) :- runs_pawn(Position, Move).
rule_3(Position, Move) :-
    prepares_castling(Position, Move),
    \+ travels_at_least(Position, Move, 2),
    \+ frees_piece(Position, Move).
points(rule_3, 6).

% A move gains 5 points if it captures a piece that has just captured; or if it goes nearer to the
% centre and it opens a diagonal for an undeveloped bishop.
rule_4(Position, Move) :- recaptures(Position, Move).
rule_4(Position, Move) :- centralises(Position, Move), frees_bishop(Position, Move).
points(rule_4, 5).

% A move gains 4 points if it ends on a defended square and it brings a rook to a file without
% pawns.
rule_5(Position, Move) :- lands_defended(Position, Move), takes_pawnless_file(Position, Move).
points(rule_5, 4).

% A move gains 4 points if it is a safe check, capture or threat.
rule_6(Position, Move) :- forcing(Position, Move).
points(rule_6, 4).

% A move gains 4 points if it threatens mate; or if it is a capture; or if it attacks the most that
% its piece safely can.
rule_7(Position, Move) :- threatens_mate(Position, Move).
rule_7(Position, Move) :- is_capture(Position, Move).
rule_7(Position, Move) :- attacks_most(Position, Move).
points(rule_7, 4).

% A move gains 3 points if it brings a knight or bishop off the back rank.
rule_8(Position, Move) :- develops(Position, Move).
points(rule_8, 3).

% A move gains 3 points if it is best once all captures are made.
rule_9(Position, Move) :- best_after_captures(Position, Move).
points(rule_9, 3).

% A move gains 3 points if it answers the last move and it is not a safe check, capture or threat.
rule_10(Position, Move) :- answers_last_move(Position, Move), \+ forcing(Position, Move).
points(rule_10, 3).

% A move gains 3 points if it ends on a defended square and it attacks a more valuable piece; or if
% it gives check; or if it pushes a passed pawn.
rule_11(Position, Move) :- lands_defended(Position, Move), attacks_more_valuable(Position, Move).
rule_11(Position, Move) :- gives_check(Position, Move).
rule_11(Position, Move) :- pushes_passed_pawn(Position, Move).
points(rule_11, 3).

% A move gains 3 points if it ends on a defended square and it loses material on its square; or if
% it carries out the last move's threat; or if it is made by a piece that a cheaper one attacks; or
% if it pins a piece to its king or queen; or if it joins an attack on the king.
rule_12(Position, Move) :- lands_defended(Position, Move), \+ safe_move(Position, Move).
rule_12(Position, Move) :- carries_out_threat(Position, Move).
rule_12(Position, Move) :- flees_cheaper(Position, Move).
rule_12(Position, Move) :- makes_pin(Position, Move).
rule_12(Position, Move) :- joins_king_attack(Position, Move).
points(rule_12, 3).

% A move gains 3 points if it brings a rook to an open file; or if it leaves at most 2 replies; or
% if it fianchettoes a bishop.
rule_13(Position, Move) :- takes_open_file(Position, Move).
rule_13(Position, Move) :- replies_at_most(Position, Move, 2).
rule_13(Position, Move) :- fianchettoes(Position, Move).
points(rule_13, 3).

% A move gains 3 points if it helps development; or if it wins at least 2 pawns on its square; or if
% it gains space with a pawn.
rule_14(Position, Move) :- helps_development(Position, Move).
rule_14(Position, Move) :- gains_at_least(Position, Move, 2).
rule_14(Position, Move) :- gains_space(Position, Move).
points(rule_14, 3).

% A move gains 2 points if it improves a piece.
rule_15(Position, Move) :- improves_piece(Position, Move).
points(rule_15, 2).

% A move gains 2 points if it ends near the piece that has just moved; or if it ends in the enemy
% half; or if it contests a square that the last move attacks; or if it brings a knight safely
% forward.
rule_16(Position, Move) :- near_last_move(Position, Move).
rule_16(Position, Move) :- invades(Position, Move).
rule_16(Position, Move) :- contests_last_move(Position, Move).
rule_16(Position, Move) :- knight_forward(Position, Move).
points(rule_16, 2).

% A move gains 2 points if it attacks a piece that has crossed the middle; or if it ends within 1
% squares of the move before last and it is by a piece with fewer than 4 safe moves.
rule_17(Position, Move) :- attacks_intruder(Position, Move).
rule_17(Position, Move) :-
    follows_within(Position, Move, 1),
    \+ safe_squares_at_least(Position, Move, 4).
points(rule_17, 2).

% A move gains 2 points if it meets the new threats; or if it was made possible by one of the last
% two moves.
rule_18(Position, Move) :- meets_threat(Position, Move).
rule_18(Position, Move) :- newly_possible(Position, Move).
points(rule_18, 2).

% A move gains 2 points if it goes backward and it moves a piece that could be won; or if it leaves
% a safe check for the next move; or if it is a new, safe capture.
rule_19(Position, Move) :- retreats(Position, Move), rescues(Position, Move).
rule_19(Position, Move) :- prepares_check(Position, Move).
rule_19(Position, Move) :- new_capture(Position, Move).
points(rule_19, 2).

% A move gains 2 points if it is made by a piece under attack and more than six knights, bishops,
% rooks and queens are left; or if it frees a piece on the back rank and it is not made by a piece
% under attack.
rule_20(Position, Move) :- moves_attacked(Position, Move), \+ endgame(Position).
rule_20(Position, Move) :- frees_piece(Position, Move), \+ moves_attacked(Position, Move).
points(rule_20, 2).

% A move gains 2 points if it brings a rook out of its corner; or if it brings a knight safely
% forward; or if it builds a pawn chain.
rule_21(Position, Move) :- wakes_rook(Position, Move).
rule_21(Position, Move) :- knight_forward(Position, Move).
rule_21(Position, Move) :- builds_chain(Position, Move).
points(rule_21, 2).

% A move gains 1 point if it ends within 3 squares of the last move.
rule_22(Position, Move) :- ends_within(Position, Move, 3).
points(rule_22, 1).

% A move gains 1 point if it ends where a pawn defends it.
rule_23(Position, Move) :- supported_by_pawn(Position, Move).
points(rule_23, 1).

% A move gains 1 point if it saves another piece that could be won; or if it takes its piece's
% nearest square to the king.
rule_24(Position, Move) :- protects(Position, Move).
rule_24(Position, Move) :- nearest_to_king(Position, Move).
points(rule_24, 1).

% A move gains 1 point if it goes nearer to the enemy king.
rule_25(Position, Move) :- approaches_king(Position, Move).
points(rule_25, 1).

% A move gains 1 point if it goes backward; or if it ends near the piece that the player moved last.
rule_26(Position, Move) :- retreats(Position, Move).
rule_26(Position, Move) :- near_own_last_move(Position, Move).
points(rule_26, 1).

% A move gains 1 point if it goes nearer to the centre; or if it threatens to win at least 1 pawn.
rule_27(Position, Move) :- centralises(Position, Move).
rule_27(Position, Move) :- threatens_at_least(Position, Move, 1).
points(rule_27, 1).

% A move gains 1 point if it lines up with the enemy king or queen; or if it is made by a piece that
% the last move attacked.
rule_28(Position, Move) :- lines_up(Position, Move).
rule_28(Position, Move) :- answers_attack(Position, Move).
points(rule_28, 1).

% A move loses 1 point if it goes at least 2 squares.
rule_29(Position, Move) :- travels_at_least(Position, Move, 2).
points(rule_29, -1).

% A move loses 2 points if it allows a safe check and it does not fall 2 pawns or more short of the
% best.
rule_30(Position, Move) :- allows_check(Position, Move), \+ falls_short_by(Position, Move, 2).
points(rule_30, -2).

% A move loses 2 points if it does not keep the most material and the player does not trail by at
% least 3 pawns.
rule_31(Position, Move) :- \+ best_net_gain(Position, Move), \+ behind_by(Position, 3).
points(rule_31, -2).

% A move loses 3 points if it shuffles a rook or queen.
rule_32(Position, Move) :- shuffles(Position, Move).
points(rule_32, -3).

% A move loses 3 points if the opponent has just captured a piece worth at least 1 pawn and the move
% is not a capture.
rule_33(Position, Move) :- just_lost_at_least(Position, 1), \+ is_capture(Position, Move).
points(rule_33, -3).

% A move loses 3 points if it falls 1 pawn or more short of the best, it does not give check, and
% the player does not trail by at least 9 pawns.
rule_34(Position, Move) :-
    falls_short_by(Position, Move, 1),
    \+ gives_check(Position, Move),
    \+ behind_by(Position, 9).
points(rule_34, -3).

% A move loses 3 points if it attacks the most that its piece safely can and it does not capture an
% undefended piece; or if it exposes the king and it does not save another piece that could be won.
rule_35(Position, Move) :- attacks_most(Position, Move), \+ captures_undefended(Position, Move).
rule_35(Position, Move) :- exposes_king(Position, Move), \+ protects(Position, Move).
points(rule_35, -3).

% A move loses 3 points if it offers a trade of like pieces and it is a safe check, capture or
% threat; or if it is aimless, it is not made by a knight, and it is not made by a queen.
rule_36(Position, Move) :- offers_trade(Position, Move), forcing(Position, Move).
rule_36(Position, Move) :-
    aimless(Position, Move),
    \+ moves_piece(Position, Move, knight),
    \+ moves_piece(Position, Move, queen).
points(rule_36, -3).

% A move loses 5 points if it leaves the queen to be won.
rule_37(Position, Move) :- hangs_queen(Position, Move).
points(rule_37, -5).

% A move loses 5 points if it falls 5 pawns or more short of the best.
rule_38(Position, Move) :- falls_short_by(Position, Move, 5).
points(rule_38, -5).

% A move loses 6 points if it is a plain blunder; or if it returns to the back rank and it is not
% made by a rook.
rule_39(Position, Move) :- plain_blunder(Position, Move).
rule_39(Position, Move) :-
    returns_to_back_rank(Position, Move),
    \+ moves_piece(Position, Move, rook).
points(rule_39, -6).

% A move loses 8 points if it is made by the piece that the player moved last and it brings a rook
% to an open file; or if it falls 2 pawns or more short of the best, it puts a piece where a pawn
% attacks it, and it does not capture 3 pawns or more.
rule_40(Position, Move) :- moves_again(Position, Move), takes_open_file(Position, Move).
rule_40(Position, Move) :-
    falls_short_by(Position, Move, 2),
    lands_under_pawn(Position, Move),
    \+ captures_at_least(Position, Move, 3).
points(rule_40, -8).
