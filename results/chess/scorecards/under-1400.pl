% 100 literals, learned from 35253 positions.
% The move with most points is played. Each 4 points double a move's odds.
% Held back: move match 40.6% ± 0.6 (a random move: 7.7% ± 0.2) on 8801 positions from 496 games.
% Log-loss in nats: 2.010 ± 0.019 (a random move: 3.171 ± 0.015).
% ± is a standard error, in which only the games count as independent. An estimate from fewer than
% 10 games is withheld.

% A move gains 19 points if it castles and it does not end near the piece that has just moved.
rule_1(Position, Move) :- castling_move(Position, Move), \+ near_last_move(Position, Move).
points(rule_1, 19).

% A move gains 7 points if it brings a knight or bishop off the back rank; or if it brings a rook to
% an open file.
rule_2(Position, Move) :- develops(Position, Move).
rule_2(Position, Move) :- takes_open_file(Position, Move).
points(rule_2, 7).

% A move gains 7 points if it loses no material in the exchange on its square.
rule_3(Position, Move) :- safe_move(Position, Move).
points(rule_3, 7).

% A move gains 7 points if it captures a piece that has just captured; or if it pushes a passed
% pawn.
rule_4(Position, Move) :- recaptures(Position, Move).
rule_4(Position, Move) :- pushes_passed_pawn(Position, Move).
points(rule_4, 7).

% A move gains 7 points if it gives mate; or if it is made by a piece that a cheaper one attacks.
rule_5(Position, Move) :- gives_mate(Position, Move).
rule_5(Position, Move) :- flees_cheaper(Position, Move).
points(rule_5, 7).

% A move gains 5 points if it promotes to a queen; or if it pins a piece to its king or queen.
rule_6(Position, Move) :- promotes(Position, Move, queen).
rule_6(Position, Move) :- makes_pin(Position, Move).
points(rule_6, 5).

% A move gains 5 points if it is a capture, it does not capture a pawn, and it does not pin a piece
% to its king or queen.
rule_7(Position, Move) :-
    is_capture(Position, Move),
    \+ captures(Position, Move, pawn),
    \+ makes_pin(Position, Move).
points(rule_7, 5).

% A move gains 5 points if it ends on a defended square and it loses material in the exchange on its
% square.
rule_8(Position, Move) :- lands_defended(Position, Move), \+ safe_move(Position, Move).
points(rule_8, 5).

% A move gains 4 points if it gives check; or if it captures the most valuable piece on offer.
rule_9(Position, Move) :- gives_check(Position, Move).
rule_9(Position, Move) :- captures_most_valuable(Position, Move).
points(rule_9, 4).

% A move gains 4 points if it lets the moved piece attack a more valuable one other than the king
% and it does not capture the most valuable piece on offer.
rule_10(Position, Move) :-
    attacks_more_valuable(Position, Move),
    \+ captures_most_valuable(Position, Move).
points(rule_10, 4).

% A move gains 4 points if it is made by a king, it is made by the cheapest piece that can go to its
% square, and the game is not in its first 12 moves.
rule_11(Position, Move) :-
    moves_piece(Position, Move, king),
    cheapest_mover(Position, Move),
    \+ opening(Position).
points(rule_11, 4).

% A move gains 4 points if it is a capture; or if it gives check; or if it makes a new threat; or if
% it ends near the piece that has just moved.
rule_12(Position, Move) :- is_capture(Position, Move).
rule_12(Position, Move) :- gives_check(Position, Move).
rule_12(Position, Move) :- makes_new_threat(Position, Move).
rule_12(Position, Move) :- near_last_move(Position, Move).
points(rule_12, 4).

% A move gains 4 points if it promotes to a queen; or if it gives check; or if the game is in its
% first 12 moves.
rule_13(Position, Move) :- promotes(Position, Move, queen).
rule_13(Position, Move) :- gives_check(Position, Move).
rule_13(Position, Move) :- opening(Position).
points(rule_13, 4).

% A move gains 4 points if it captures an undefended piece and it does not bring a knight or bishop
% off the back rank.
rule_14(Position, Move) :- captures_undefended(Position, Move), \+ develops(Position, Move).
points(rule_14, 4).

% A move gains 3 points if it loses no material in the exchange on its square and it ends in the
% enemy half.
rule_15(Position, Move) :- safe_move(Position, Move), invades(Position, Move).
points(rule_15, 3).

% A move gains 3 points if it is made by a pawn; or if it is made by a knight.
rule_16(Position, Move) :- moves_piece(Position, Move, pawn).
rule_16(Position, Move) :- moves_piece(Position, Move, knight).
points(rule_16, 3).

% A move gains 3 points if it aims at more squares beside the enemy king and it does not capture the
% most valuable piece on offer.
rule_17(Position, Move) :- eyes_king(Position, Move), \+ captures_most_valuable(Position, Move).
points(rule_17, 3).

% A move gains 3 points if it wins at least 2 pawns in the exchange on its square; or if it captures
% a piece that makes a threat; or if it is made by a piece that the last move attacked.
rule_18(Position, Move) :- gains_at_least(Position, Move, 2).
rule_18(Position, Move) :- captures_attacker(Position, Move).
rule_18(Position, Move) :- answers_attack(Position, Move).
points(rule_18, 3).

% A move gains 3 points if it captures a queen; or if it gives mate; or if it threatens mate; or if
% it opens a diagonal for an undeveloped bishop.
rule_19(Position, Move) :- captures(Position, Move, queen).
rule_19(Position, Move) :- gives_mate(Position, Move).
rule_19(Position, Move) :- threatens_mate(Position, Move).
rule_19(Position, Move) :- frees_bishop(Position, Move).
points(rule_19, 3).

% A move gains 2 points if it saves another piece that could be won and it does not end in the enemy
% half.
rule_20(Position, Move) :- protects(Position, Move), \+ invades(Position, Move).
points(rule_20, 2).

% A move gains 2 points if it threatens an exchange that wins at least 3 pawns, it does not end
% where a cheaper piece attacks, and it does not push a passed pawn.
rule_21(Position, Move) :-
    threatens_at_least(Position, Move, 3),
    \+ lands_under_cheaper(Position, Move),
    \+ pushes_passed_pawn(Position, Move).
points(rule_21, 2).

% A move gains 2 points if it gives a piece more squares, it is not made by a king, and it does not
% end in the enemy half.
rule_22(Position, Move) :-
    gains_mobility(Position, Move),
    \+ moves_piece(Position, Move, king),
    \+ invades(Position, Move).
points(rule_22, 2).

% A move gains 2 points if it ends near the piece that the player moved last; or if it opens a
% diagonal for an undeveloped bishop.
rule_23(Position, Move) :- near_own_last_move(Position, Move).
rule_23(Position, Move) :- frees_bishop(Position, Move).
points(rule_23, 2).

% A move gains 2 points if it makes the best exchange on offer and it does not give up a right to
% castle.
rule_24(Position, Move) :- best_exchange(Position, Move), \+ forfeits_castling(Position, Move).
points(rule_24, 2).

% A move gains 2 points if it is a capture; or if it is made by the piece with the most at stake; or
% if it threatens an exchange that wins at least 1 pawn.
rule_25(Position, Move) :- is_capture(Position, Move).
rule_25(Position, Move) :- rescues_most_valuable(Position, Move).
rule_25(Position, Move) :- threatens_at_least(Position, Move, 1).
points(rule_25, 2).

% A move gains 2 points if it gives mate; or if it offers a trade of like pieces; or if it was made
% possible by one of the last two moves.
rule_26(Position, Move) :- gives_mate(Position, Move).
rule_26(Position, Move) :- offers_trade(Position, Move).
rule_26(Position, Move) :- newly_possible(Position, Move).
points(rule_26, 2).

% A move gains 2 points if it nets at least 1 pawn once the opponent has made the best exchange; or
% if it adds a defender to a piece under attack; or if it adds an attacker to a piece under attack.
rule_27(Position, Move) :- nets_at_least(Position, Move, 1).
rule_27(Position, Move) :- adds_defender(Position, Move).
rule_27(Position, Move) :- adds_attacker(Position, Move).
points(rule_27, 2).

% A move gains 2 points if it is a capture; or if it is made by a piece that could be won where it
% stood; or if it lets the moved piece attack the one that has just moved.
rule_28(Position, Move) :- is_capture(Position, Move).
rule_28(Position, Move) :- rescues(Position, Move).
rule_28(Position, Move) :- attacks_last_moved(Position, Move).
points(rule_28, 2).

% A move gains 2 points if it takes at least as much as it leaves for the opponent to win; or if the
% player trails by at least 3 pawns.
rule_29(Position, Move) :- loses_nothing(Position, Move).
rule_29(Position, Move) :- behind_by(Position, 3).
points(rule_29, 2).

% A move gains 2 points if it keeps the most material, it is not a capture that trades evenly, and
% it does not attack the queen anew.
rule_30(Position, Move) :-
    best_net_gain(Position, Move),
    \+ even_trade(Position, Move),
    \+ attacks_queen(Position, Move).
points(rule_30, 2).

% A move gains 1 point if it goes nearer to the centre; or if it saves another piece that could be
% won.
rule_31(Position, Move) :- centralises(Position, Move).
rule_31(Position, Move) :- protects(Position, Move).
points(rule_31, 1).

% A move loses 2 points if it goes backward and it is not made by a piece that could be won where it
% stood.
rule_32(Position, Move) :- retreats(Position, Move), \+ rescues(Position, Move).
points(rule_32, -2).

% A move loses 2 points if it gives mate; or if it is made by a piece that a cheaper one attacks; or
% if it ends on a square that the opponent does not attack; or if it brings a knight or bishop off
% the back rank.
rule_33(Position, Move) :- gives_mate(Position, Move).
rule_33(Position, Move) :- flees_cheaper(Position, Move).
rule_33(Position, Move) :- lands_unattacked(Position, Move).
rule_33(Position, Move) :- develops(Position, Move).
points(rule_33, -2).

% A move loses 2 points if it goes at least 2 squares, it ends near the piece that has just moved,
% it does not capture a pawn, and it is not a capture that trades evenly.
rule_34(Position, Move) :-
    travels_at_least(Position, Move, 2),
    near_last_move(Position, Move),
    \+ captures(Position, Move, pawn),
    \+ even_trade(Position, Move).
points(rule_34, -2).

% A move loses 3 points if it allows mate in one; or if it loosens the pawns before the castled
% king.
rule_35(Position, Move) :- allows_mate(Position, Move).
rule_35(Position, Move) :- weakens_king(Position, Move).
points(rule_35, -3).

% A move loses 4 points if it leaves the opponent an exchange that wins at least 2 pawns; or if the
% player is in check.
rule_36(Position, Move) :- leaves_at_least(Position, Move, 2).
rule_36(Position, Move) :- checked(Position).
points(rule_36, -4).

% A move loses 4 points if it leaves the opponent an exchange that wins at least 5 pawns, it does
% not capture a queen, and it takes less than it leaves for the opponent to win.
rule_37(Position, Move) :-
    leaves_at_least(Position, Move, 5),
    \+ captures(Position, Move, queen),
    \+ loses_nothing(Position, Move).
points(rule_37, -4).

% A move loses 4 points if it offers a trade of like pieces and it lets the moved piece threaten a
% piece other than the king.
rule_38(Position, Move) :- offers_trade(Position, Move), makes_threat(Position, Move).
points(rule_38, -4).

% A move loses 5 points if it ends where a cheaper piece attacks, it is not made by a rook, and it
% does not keep the most material.
rule_39(Position, Move) :-
    lands_under_cheaper(Position, Move),
    \+ moves_piece(Position, Move, rook),
    \+ best_net_gain(Position, Move).
points(rule_39, -5).

% A move loses 10 points if it captures the piece that has just moved and the player is in check.
rule_40(Position, Move) :- captures_last_moved(Position, Move), checked(Position).
points(rule_40, -10).
