% 100 literals, learned from 42298 positions.
% The move with most points is played. Each 4 points double a move's odds.
% Held back: move match 42.0% ± 0.5 (a random move: 6.0% ± 0.2) on 10641 positions from 382 games.
% Log-loss in nats: 1.923 ± 0.017 (a random move: 3.289 ± 0.014).
% ± is a standard error, in which only the games count as independent. An estimate from fewer than
% 10 games is withheld.

% A move gains 20 points if it castles.
rule_1(Position, Move) :- castling_move(Position, Move).
points(rule_1, 20).

% A move gains 10 points if it runs with a passed pawn, it does not go nearer to the enemy king, and
% it does not go nearer to an enemy pawn.
rule_2(Position, Move) :-
    runs_pawn(Position, Move),
    \+ approaches_king(Position, Move),
    \+ approaches_pawns(Position, Move).
points(rule_2, 10).

% A move gains 6 points if it is a new, safe capture and the opponent has just captured a piece
% worth at least 1 pawn; or if it goes nearer to the centre and it opens a diagonal for an
% undeveloped bishop.
rule_3(Position, Move) :- new_capture(Position, Move), just_lost_at_least(Position, 1).
rule_3(Position, Move) :- centralises(Position, Move), frees_bishop(Position, Move).
points(rule_3, 6).

% A move gains 5 points if it forces mate with check; or if it fianchettoes a bishop; or if it
% threatens mate; or if it captures 3 pawns or more, it is not made by a pawn, and it does not line
% up with the enemy king or queen.
rule_4(Position, Move) :- forces_mate(Position, Move).
rule_4(Position, Move) :- fianchettoes(Position, Move).
rule_4(Position, Move) :- threatens_mate(Position, Move).
rule_4(Position, Move) :-
    captures_at_least(Position, Move, 3),
    \+ moves_piece(Position, Move, pawn),
    \+ lines_up(Position, Move).
points(rule_4, 5).

% A move gains 4 points if it does not fall 2 pawns or more short of the best and more than six
% knights, bishops, rooks and queens are left.
rule_5(Position, Move) :- \+ falls_short_by(Position, Move, 2), \+ endgame(Position).
points(rule_5, 4).

% A move gains 4 points if it lets the opponent win at least 2 pawns and the player leads by at
% least 3 pawns; or if it clears the way for castling and it does not go at least 2 squares.
rule_6(Position, Move) :- leaves_at_least(Position, Move, 2), ahead_by(Position, 3).
rule_6(Position, Move) :- prepares_castling(Position, Move), \+ travels_at_least(Position, Move, 2).
points(rule_6, 4).

% A move gains 4 points if it brings a rook out of its corner; or if it is made by a pawn, it ends
% attacked but defended as often, it is not made by a piece under attack, and more than six knights,
% bishops, rooks and queens are left.
rule_7(Position, Move) :- wakes_rook(Position, Move).
rule_7(Position, Move) :-
    moves_piece(Position, Move, pawn),
    holds_square(Position, Move),
    \+ moves_attacked(Position, Move),
    \+ endgame(Position).
points(rule_7, 4).

% A move gains 4 points if it leaves at most 2 replies; or if it helps development; or if it adds a
% defender to a piece under attack and it builds a pawn chain.
rule_8(Position, Move) :- replies_at_most(Position, Move, 2).
rule_8(Position, Move) :- helps_development(Position, Move).
rule_8(Position, Move) :- adds_defender(Position, Move), builds_chain(Position, Move).
points(rule_8, 4).

% A move gains 3 points if it is a capture.
rule_9(Position, Move) :- is_capture(Position, Move).
points(rule_9, 3).

% A move gains 3 points if it is a safe check, capture or threat and it does not offer a trade of
% like pieces.
rule_10(Position, Move) :- forcing(Position, Move), \+ offers_trade(Position, Move).
points(rule_10, 3).

% A move gains 3 points if it meets the new threats; or if it gives check.
rule_11(Position, Move) :- meets_threat(Position, Move).
rule_11(Position, Move) :- gives_check(Position, Move).
points(rule_11, 3).

% A move gains 2 points if it leaves a safe check for the next move.
rule_12(Position, Move) :- prepares_check(Position, Move).
points(rule_12, 2).

% A move gains 2 points if it goes nearer to the centre and it ends on a square that the opponent
% does not attack.
rule_13(Position, Move) :- centralises(Position, Move), lands_unattacked(Position, Move).
points(rule_13, 2).

% A move gains 2 points if it is a capture; or if it attacks the most that its piece safely can; or
% if it takes its piece's nearest square to the king.
rule_14(Position, Move) :- is_capture(Position, Move).
rule_14(Position, Move) :- attacks_most(Position, Move).
rule_14(Position, Move) :- nearest_to_king(Position, Move).
points(rule_14, 2).

% A move gains 2 points if it is best once all captures are made and it is not made by a queen.
rule_15(Position, Move) :-
    best_after_captures(Position, Move),
    \+ moves_piece(Position, Move, queen).
points(rule_15, 2).

% A move gains 2 points if it is made by a queen; or if it was made possible by one of the last two
% moves; or if it contests a square that the last move attacks; or if it attacks a piece that has
% crossed the middle.
rule_16(Position, Move) :- moves_piece(Position, Move, queen).
rule_16(Position, Move) :- newly_possible(Position, Move).
rule_16(Position, Move) :- contests_last_move(Position, Move).
rule_16(Position, Move) :- attacks_intruder(Position, Move).
points(rule_16, 2).

% A move gains 2 points if it carries out the last move's threat; or if it improves a piece.
rule_17(Position, Move) :- carries_out_threat(Position, Move).
rule_17(Position, Move) :- improves_piece(Position, Move).
points(rule_17, 2).

% A move gains 2 points if it is a safe check, capture or threat; or if it ends within 3 squares of
% the move before last; or if it takes its piece's most active square.
rule_18(Position, Move) :- forcing(Position, Move).
rule_18(Position, Move) :- follows_within(Position, Move, 3).
rule_18(Position, Move) :- most_active_square(Position, Move).
points(rule_18, 2).

% A move gains 2 points if it is made by a queen; or if it is a capture that trades evenly; or if it
% attacks a piece anew.
rule_19(Position, Move) :- moves_piece(Position, Move, queen).
rule_19(Position, Move) :- even_trade(Position, Move).
rule_19(Position, Move) :- attacks_piece(Position, Move).
points(rule_19, 2).

% A move gains 2 points if it ends within 1 squares of the move before last; or if it lines up with
% the enemy king or queen.
rule_20(Position, Move) :- follows_within(Position, Move, 1).
rule_20(Position, Move) :- lines_up(Position, Move).
points(rule_20, 2).

% A move gains 2 points if it brings a knight or bishop off the back rank; or if it brings a rook to
% an open file; or if it is made by the piece with the most at stake.
rule_21(Position, Move) :- develops(Position, Move).
rule_21(Position, Move) :- takes_open_file(Position, Move).
rule_21(Position, Move) :- rescues_most_valuable(Position, Move).
points(rule_21, 2).

% A move gains 2 points if it saves another piece that could be won and it is not a safe check,
% capture or threat; or if it is made by a pawn and it ends in the enemy half.
rule_22(Position, Move) :- protects(Position, Move), \+ forcing(Position, Move).
rule_22(Position, Move) :- moves_piece(Position, Move, pawn), invades(Position, Move).
points(rule_22, 2).

% A move gains 2 points if it frees a piece on the back rank; or if it joins an attack on the king;
% or if it develops a knight to its natural square; or if it gains space with a pawn.
rule_23(Position, Move) :- frees_piece(Position, Move).
rule_23(Position, Move) :- joins_king_attack(Position, Move).
rule_23(Position, Move) :- natural_knight(Position, Move).
rule_23(Position, Move) :- gains_space(Position, Move).
points(rule_23, 2).

% A move gains 1 point if it ends near the piece that the player moved last.
rule_24(Position, Move) :- near_own_last_move(Position, Move).
points(rule_24, 1).

% A move gains 1 point if it ends where a pawn defends it.
rule_25(Position, Move) :- supported_by_pawn(Position, Move).
points(rule_25, 1).

% A move gains 1 point if it ends on a defended square.
rule_26(Position, Move) :- lands_defended(Position, Move).
points(rule_26, 1).

% A move gains 1 point if it gives a piece more squares; or if it ends within 3 squares of the last
% move.
rule_27(Position, Move) :- gains_mobility(Position, Move).
rule_27(Position, Move) :- ends_within(Position, Move, 3).
points(rule_27, 1).

% A move gains 1 point if it goes nearer to the enemy king and it uses the cheapest piece for its
% square.
rule_28(Position, Move) :- approaches_king(Position, Move), cheapest_mover(Position, Move).
points(rule_28, 1).

% A move loses 1 point if it is by a piece with at least 4 safe moves.
rule_29(Position, Move) :- safe_squares_at_least(Position, Move, 4).
points(rule_29, -1).

% A move loses 1 point if it stops defending something under attack.
rule_30(Position, Move) :- abandons_piece(Position, Move).
points(rule_30, -1).

% A move loses 2 points if it is not made by a piece under attack and more than six knights,
% bishops, rooks and queens are left.
rule_31(Position, Move) :- \+ moves_attacked(Position, Move), \+ endgame(Position).
points(rule_31, -2).

% A move loses 2 points if it falls 5 pawns or more short of the best; or if it is aimless.
rule_32(Position, Move) :- falls_short_by(Position, Move, 5).
rule_32(Position, Move) :- aimless(Position, Move).
points(rule_32, -2).

% A move loses 3 points if it is a plain blunder.
rule_33(Position, Move) :- plain_blunder(Position, Move).
points(rule_33, -3).

% A move loses 3 points if it does not answer the last move, it does not bring a knight safely
% forward, it does not bring a rook to a file without pawns, and more than six knights, bishops,
% rooks and queens are left.
rule_34(Position, Move) :-
    \+ answers_last_move(Position, Move),
    \+ knight_forward(Position, Move),
    \+ takes_pawnless_file(Position, Move),
    \+ endgame(Position).
points(rule_34, -3).

% A move loses 3 points if it returns to the back rank; or if it lets the opponent win at least 2
% pawns; or if it exposes the king.
rule_35(Position, Move) :- returns_to_back_rank(Position, Move).
rule_35(Position, Move) :- leaves_at_least(Position, Move, 2).
rule_35(Position, Move) :- exposes_king(Position, Move).
points(rule_35, -3).

% A move loses 4 points if it shuffles a rook or queen and it does not aim at more squares beside
% the enemy king.
rule_36(Position, Move) :- shuffles(Position, Move), \+ eyes_king(Position, Move).
points(rule_36, -4).

% A move loses 4 points if it falls 2 pawns or more short of the best; or if it is a capture that
% trades evenly.
rule_37(Position, Move) :- falls_short_by(Position, Move, 2).
rule_37(Position, Move) :- even_trade(Position, Move).
points(rule_37, -4).

% A move loses 4 points if it allows a safe check; or if it brings a knight or bishop off the back
% rank and it does not go at least 2 squares.
rule_38(Position, Move) :- allows_check(Position, Move).
rule_38(Position, Move) :- develops(Position, Move), \+ travels_at_least(Position, Move, 2).
points(rule_38, -4).

% A move loses 6 points if it falls 1 pawn or more short of the best; or if the player trails by at
% least 3 pawns, the move does not net at least 3 pawns in all, and the move does not fall 1 pawn or
% more short of the best.
rule_39(Position, Move) :- falls_short_by(Position, Move, 1).
rule_39(Position, Move) :-
    behind_by(Position, 3),
    \+ nets_at_least(Position, Move, 3),
    \+ falls_short_by(Position, Move, 1).
points(rule_39, -6).

% A move loses 7 points if it leaves the queen to be won.
rule_40(Position, Move) :- hangs_queen(Position, Move).
points(rule_40, -7).
