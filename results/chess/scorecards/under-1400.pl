% 98 literals, learned from 47817 positions.
% The move with most points is played. Each 4 points double a move's odds.
% Held back: move match 42.4% ± 0.5 (a random move: 7.7% ± 0.2) on 12012 positions from 496 games.
% Log-loss in nats: 1.920 ± 0.017 (a random move: 3.166 ± 0.015).
% ± is a standard error, in which only the games count as independent. An estimate from fewer than
% 10 games is withheld.

% A move gains 19 points if it castles.
rule_1(Position, Move) :- castling_move(Position, Move).
points(rule_1, 19).

% A move gains 10 points if it runs with a passed pawn and it is not a safe check, capture or
% threat.
rule_2(Position, Move) :- runs_pawn(Position, Move), \+ forcing(Position, Move).
points(rule_2, 10).

% A move gains 6 points if it is a capture.
rule_3(Position, Move) :- is_capture(Position, Move).
points(rule_3, 6).

% A move gains 4 points if it attacks a piece anew and it is not a capture.
rule_4(Position, Move) :- attacks_piece(Position, Move), \+ is_capture(Position, Move).
points(rule_4, 4).

% A move gains 4 points if it gives check.
rule_5(Position, Move) :- gives_check(Position, Move).
points(rule_5, 4).

% A move gains 4 points if it brings a knight or bishop off the back rank; or if it is made by a
% piece that a cheaper one attacks; or if it is a capture, the opponent has just captured a piece
% worth at least 1 pawn, and the move does not bring a knight or bishop off the back rank.
rule_6(Position, Move) :- develops(Position, Move).
rule_6(Position, Move) :- flees_cheaper(Position, Move).
rule_6(Position, Move) :-
    is_capture(Position, Move),
    just_lost_at_least(Position, 1),
    \+ develops(Position, Move).
points(rule_6, 4).

% A move gains 4 points if it wins at least 2 pawns on its square; or if it leaves at most 2 replies
% and it is not a capture.
rule_7(Position, Move) :- gains_at_least(Position, Move, 2).
rule_7(Position, Move) :- replies_at_most(Position, Move, 2), \+ is_capture(Position, Move).
points(rule_7, 4).

% A move gains 4 points if it helps development; or if it is a safe check, capture or threat, it
% does not offer a trade of like pieces, and it does not help development.
rule_8(Position, Move) :- helps_development(Position, Move).
rule_8(Position, Move) :-
    forcing(Position, Move),
    \+ offers_trade(Position, Move),
    \+ helps_development(Position, Move).
points(rule_8, 4).

% A move gains 4 points if it gains space with a pawn; or if it adds a defender to a piece under
% attack and it builds a pawn chain; or if it captures a piece that has just captured; or if it
% threatens mate; or if it forces mate with check.
rule_9(Position, Move) :- gains_space(Position, Move).
rule_9(Position, Move) :- adds_defender(Position, Move), builds_chain(Position, Move).
rule_9(Position, Move) :- recaptures(Position, Move).
rule_9(Position, Move) :- threatens_mate(Position, Move).
rule_9(Position, Move) :- forces_mate(Position, Move).
points(rule_9, 4).

% A move gains 3 points if it does not expose the king and the player does not trail by at least 9
% pawns.
rule_10(Position, Move) :- \+ exposes_king(Position, Move), \+ behind_by(Position, 9).
points(rule_10, 3).

% A move gains 3 points if it brings a rook to an open file; or if it fianchettoes a bishop.
rule_11(Position, Move) :- takes_open_file(Position, Move).
rule_11(Position, Move) :- fianchettoes(Position, Move).
points(rule_11, 3).

% A move gains 2 points if it aims at more squares beside the enemy king; or if it meets the new
% threats; or if it frees a piece on the back rank.
rule_12(Position, Move) :- eyes_king(Position, Move).
rule_12(Position, Move) :- meets_threat(Position, Move).
rule_12(Position, Move) :- frees_piece(Position, Move).
points(rule_12, 2).

% A move gains 2 points if it lines up with the enemy king or queen, it is not a capture, and it is
% not made by the piece that the player moved last.
rule_13(Position, Move) :-
    lines_up(Position, Move),
    \+ is_capture(Position, Move),
    \+ moves_again(Position, Move).
points(rule_13, 2).

% A move gains 2 points if it is a new, safe capture; or if it takes its piece's nearest square to
% the king.
rule_14(Position, Move) :- new_capture(Position, Move).
rule_14(Position, Move) :- nearest_to_king(Position, Move).
points(rule_14, 2).

% A move gains 2 points if it is made by a piece that the last move attacked; or if it joins an
% attack on the king and it is not a capture; or if it is made by a pawn and it ends within 1
% squares of the move before last; or if it carries out the last move's threat.
rule_15(Position, Move) :- answers_attack(Position, Move).
rule_15(Position, Move) :- joins_king_attack(Position, Move), \+ is_capture(Position, Move).
rule_15(Position, Move) :- moves_piece(Position, Move, pawn), follows_within(Position, Move, 1).
rule_15(Position, Move) :- carries_out_threat(Position, Move).
points(rule_15, 2).

% A move gains 2 points if it takes its piece's most active square and it is not a safe check,
% capture or threat; or if it was made possible by one of the last two moves.
rule_16(Position, Move) :- most_active_square(Position, Move), \+ forcing(Position, Move).
rule_16(Position, Move) :- newly_possible(Position, Move).
points(rule_16, 2).

% A move gains 2 points if it is a safe check, capture or threat and it does not end within 3
% squares of the last move; or if it meets the new threats and it is not a safe check, capture or
% threat; or if it ends on a square that the opponent does not attack and it brings a knight safely
% forward.
rule_17(Position, Move) :- forcing(Position, Move), \+ ends_within(Position, Move, 3).
rule_17(Position, Move) :- meets_threat(Position, Move), \+ forcing(Position, Move).
rule_17(Position, Move) :- lands_unattacked(Position, Move), knight_forward(Position, Move).
points(rule_17, 2).

% A move gains 2 points if it brings a rook out of its corner; or if it builds a pawn chain and it
% does not end on a square that the opponent does not attack.
rule_18(Position, Move) :- wakes_rook(Position, Move).
rule_18(Position, Move) :- builds_chain(Position, Move), \+ lands_unattacked(Position, Move).
points(rule_18, 2).

% A move gains 1 point if it ends near the piece that the player moved last.
rule_19(Position, Move) :- near_own_last_move(Position, Move).
points(rule_19, 1).

% A move gains 1 point if it contests a square that the last move attacks.
rule_20(Position, Move) :- contests_last_move(Position, Move).
points(rule_20, 1).

% A move gains 1 point if it ends within 3 squares of the move before last.
rule_21(Position, Move) :- follows_within(Position, Move, 3).
points(rule_21, 1).

% A move gains 1 point if it ends within 3 squares of the last move; or if it brings a rook to a
% file without pawns.
rule_22(Position, Move) :- ends_within(Position, Move, 3).
rule_22(Position, Move) :- takes_pawnless_file(Position, Move).
points(rule_22, 1).

% A move gains 1 point if it ends near the piece that has just moved.
rule_23(Position, Move) :- near_last_move(Position, Move).
points(rule_23, 1).

% A move gains 1 point if it starts within 2 squares of the last move and more than six knights,
% bishops, rooks and queens are left.
rule_24(Position, Move) :- starts_within(Position, Move, 2), \+ endgame(Position).
points(rule_24, 1).

% A move gains 1 point if it goes nearer to a weak enemy pawn.
rule_25(Position, Move) :- approaches_weak_pawn(Position, Move).
points(rule_25, 1).

% A move gains 1 point if it falls 1 pawn or more short of the best and it attacks the most that its
% piece safely can; or if it improves a piece.
rule_26(Position, Move) :- falls_short_by(Position, Move, 1), attacks_most(Position, Move).
rule_26(Position, Move) :- improves_piece(Position, Move).
points(rule_26, 1).

% A move gains 1 point if it ends where a pawn defends it; or if it leaves a safe check for the next
% move.
rule_27(Position, Move) :- supported_by_pawn(Position, Move).
rule_27(Position, Move) :- prepares_check(Position, Move).
points(rule_27, 1).

% A move loses 1 point if it is made by a bishop.
rule_28(Position, Move) :- moves_piece(Position, Move, bishop).
points(rule_28, -1).

% A move loses 1 point if it goes at least 2 squares.
rule_29(Position, Move) :- travels_at_least(Position, Move, 2).
points(rule_29, -1).

% A move loses 2 points if it does not save another piece that could be won, it does not look best
% at a glance, and the player does not trail by at least 3 pawns.
rule_30(Position, Move) :-
    \+ protects(Position, Move),
    \+ best_at_a_glance(Position, Move),
    \+ behind_by(Position, 3).
points(rule_30, -2).

% A move loses 2 points if it lets the opponent win at least 2 pawns; or if it allows a safe check.
rule_31(Position, Move) :- leaves_at_least(Position, Move, 2).
rule_31(Position, Move) :- allows_check(Position, Move).
points(rule_31, -2).

% A move loses 2 points if it is by a piece with at least 2 safe moves, it is not a new, safe
% capture, it does not answer the last move, and it does not bring a knight safely forward.
rule_32(Position, Move) :-
    safe_squares_at_least(Position, Move, 2),
    \+ new_capture(Position, Move),
    \+ answers_last_move(Position, Move),
    \+ knight_forward(Position, Move).
points(rule_32, -2).

% A move loses 3 points if it falls 2 pawns or more short of the best, it does not overlook an
% attacker far away, and the player is not in check.
rule_33(Position, Move) :-
    falls_short_by(Position, Move, 2),
    \+ overlooks_distant_piece(Position, Move),
    \+ checked(Position).
points(rule_33, -3).

% A move loses 3 points if it shuffles a rook or queen; or if it returns to the back rank.
rule_34(Position, Move) :- shuffles(Position, Move).
rule_34(Position, Move) :- returns_to_back_rank(Position, Move).
points(rule_34, -3).

% A move loses 3 points if it is aimless; or if it is made by a queen, it attacks a piece anew, and
% it does not capture an undefended piece.
rule_35(Position, Move) :- aimless(Position, Move).
rule_35(Position, Move) :-
    moves_piece(Position, Move, queen),
    attacks_piece(Position, Move),
    \+ captures_undefended(Position, Move).
points(rule_35, -3).

% A move loses 4 points if it falls 1 pawn or more short of the best and the player does not trail
% by at least 9 pawns.
rule_36(Position, Move) :- falls_short_by(Position, Move, 1), \+ behind_by(Position, 9).
points(rule_36, -4).

% A move loses 4 points if it loses no material on its square; or if it ends attacked and
% undefended.
rule_37(Position, Move) :- safe_move(Position, Move).
rule_37(Position, Move) :- lands_hanging(Position, Move).
points(rule_37, -4).

% A move loses 5 points if it is a plain blunder.
rule_38(Position, Move) :- plain_blunder(Position, Move).
points(rule_38, -5).

% A move loses 6 points if it leaves the queen to be won.
rule_39(Position, Move) :- hangs_queen(Position, Move).
points(rule_39, -6).

% A move loses 6 points if it captures the piece that gives check; or if it puts a piece where a
% pawn attacks it and it does not capture 3 pawns or more.
rule_40(Position, Move) :- captures_checker(Position, Move).
rule_40(Position, Move) :-
    lands_under_pawn(Position, Move),
    \+ captures_at_least(Position, Move, 3).
points(rule_40, -6).
