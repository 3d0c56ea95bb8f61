% 100 literals, learned from 29474 positions.
% The move with most points is played. Each 4 points double a move's odds.
% Held back: move match 38.5% ± 0.6 (a random move: 6.0% ± 0.2) on 7384 positions from 382 games.
% Log-loss in nats: 2.072 ± 0.019 (a random move: 3.295 ± 0.015).
% ± is a standard error, in which only the games count as independent. An estimate from fewer than
% 10 games is withheld.

% A move gains 15 points if it is a capture; or if it opens a diagonal for an undeveloped bishop.
rule_1(Position, Move) :- is_capture(Position, Move).
rule_1(Position, Move) :- frees_bishop(Position, Move).
points(rule_1, 15).

% A move gains 10 points if it castles and it does not give a piece more squares.
rule_2(Position, Move) :- castling_move(Position, Move), \+ gains_mobility(Position, Move).
points(rule_2, 10).

% A move gains 9 points if it captures a queen; or if it gives mate.
rule_3(Position, Move) :- captures(Position, Move, queen).
rule_3(Position, Move) :- gives_mate(Position, Move).
points(rule_3, 9).

% A move gains 9 points if it promotes to a queen; or if it gives mate.
rule_4(Position, Move) :- promotes(Position, Move, queen).
rule_4(Position, Move) :- gives_mate(Position, Move).
points(rule_4, 9).

% A move gains 8 points if it castles; or if it brings a knight or bishop off the back rank.
rule_5(Position, Move) :- castling_move(Position, Move).
rule_5(Position, Move) :- develops(Position, Move).
points(rule_5, 8).

% A move gains 7 points if it captures a piece that has just captured; or if it brings a rook to an
% open file.
rule_6(Position, Move) :- recaptures(Position, Move).
rule_6(Position, Move) :- takes_open_file(Position, Move).
points(rule_6, 7).

% A move gains 6 points if it gives check and it does not leave the opponent an exchange that wins
% at least 3 pawns.
rule_7(Position, Move) :- gives_check(Position, Move), \+ leaves_at_least(Position, Move, 3).
points(rule_7, 6).

% A move gains 6 points if it is made by a pawn, it ends near the piece that the player moved last,
% it ends on the a-file or h-file, and it ends in the enemy half.
rule_8(Position, Move) :-
    moves_piece(Position, Move, pawn),
    near_own_last_move(Position, Move),
    to_edge(Position, Move),
    invades(Position, Move).
points(rule_8, 6).

% A move gains 5 points if it loses no material in the exchange on its square and it leaves the
% opponent an exchange that wins at least 3 pawns.
rule_9(Position, Move) :- safe_move(Position, Move), leaves_at_least(Position, Move, 3).
points(rule_9, 5).

% A move gains 5 points if it gives check; or if it gives mate; or if it makes the best exchange on
% offer; or if it threatens mate.
rule_10(Position, Move) :- gives_check(Position, Move).
rule_10(Position, Move) :- gives_mate(Position, Move).
rule_10(Position, Move) :- best_exchange(Position, Move).
rule_10(Position, Move) :- threatens_mate(Position, Move).
points(rule_10, 5).

% A move gains 4 points if it castles; or if it pushes a passed pawn.
rule_11(Position, Move) :- castling_move(Position, Move).
rule_11(Position, Move) :- pushes_passed_pawn(Position, Move).
points(rule_11, 4).

% A move gains 4 points if it is made by a piece that could be won where it stood; or if it
% threatens mate.
rule_12(Position, Move) :- rescues(Position, Move).
rule_12(Position, Move) :- threatens_mate(Position, Move).
points(rule_12, 4).

% A move gains 4 points if it loses no material in the exchange on its square, it threatens an
% exchange that wins at least 1 pawn, and it does not offer a trade of like pieces.
rule_13(Position, Move) :-
    safe_move(Position, Move),
    threatens_at_least(Position, Move, 1),
    \+ offers_trade(Position, Move).
points(rule_13, 4).

% A move gains 3 points if it goes nearer to the centre; or if it aims at more squares beside the
% enemy king.
rule_14(Position, Move) :- centralises(Position, Move).
rule_14(Position, Move) :- eyes_king(Position, Move).
points(rule_14, 3).

% A move gains 3 points if it saves another piece that could be won; or if it pins a piece to its
% king or queen.
rule_15(Position, Move) :- protects(Position, Move).
rule_15(Position, Move) :- makes_pin(Position, Move).
points(rule_15, 3).

% A move gains 3 points if it ends on a defended square and it lets the moved piece attack a more
% valuable one other than the king.
rule_16(Position, Move) :- lands_defended(Position, Move), attacks_more_valuable(Position, Move).
points(rule_16, 3).

% A move gains 3 points if it is made by a piece under attack, it does not threaten an exchange that
% wins at least 1 pawn, and more than six knights, bishops, rooks and queens are left.
rule_17(Position, Move) :-
    moves_attacked(Position, Move),
    \+ threatens_at_least(Position, Move, 1),
    \+ endgame(Position).
points(rule_17, 3).

% A move gains 3 points if it leaves nothing for the opponent to win, the player does not lead by at
% least 3 pawns, and the player does not trail by at least 3 pawns.
rule_18(Position, Move) :-
    leaves_nothing(Position, Move),
    \+ ahead_by(Position, 3),
    \+ behind_by(Position, 3).
points(rule_18, 3).

% A move gains 3 points if it keeps the most material; or if it lets the moved piece attack a more
% valuable one other than the king; or if it ends in the enemy half.
rule_19(Position, Move) :- best_net_gain(Position, Move).
rule_19(Position, Move) :- attacks_more_valuable(Position, Move).
rule_19(Position, Move) :- invades(Position, Move).
points(rule_19, 3).

% A move gains 3 points if it keeps the most material and it does not give up a right to castle.
rule_20(Position, Move) :- best_net_gain(Position, Move), \+ forfeits_castling(Position, Move).
points(rule_20, 3).

% A move gains 3 points if it is made by a piece that the last move attacked, it does not go nearer
% to an enemy pawn, and it does not capture the piece that has just moved.
rule_21(Position, Move) :-
    answers_attack(Position, Move),
    \+ approaches_pawns(Position, Move),
    \+ captures_last_moved(Position, Move).
points(rule_21, 3).

% A move gains 3 points if it is made by a knight, it goes nearer to the centre, it goes nearer to
% an enemy pawn, and it does not bring the queen out early.
rule_22(Position, Move) :-
    moves_piece(Position, Move, knight),
    centralises(Position, Move),
    approaches_pawns(Position, Move),
    \+ early_queen(Position, Move).
points(rule_22, 3).

% A move gains 2 points if it is made by a pawn and it ends in the enemy half.
rule_23(Position, Move) :- moves_piece(Position, Move, pawn), invades(Position, Move).
points(rule_23, 2).

% A move gains 2 points if it wins material in the exchange on its square; or if it makes a new
% threat; or if it adds an attacker to a piece under attack; or if it ends near the piece that has
% just moved.
rule_24(Position, Move) :- wins_exchange(Position, Move).
rule_24(Position, Move) :- makes_new_threat(Position, Move).
rule_24(Position, Move) :- adds_attacker(Position, Move).
rule_24(Position, Move) :- near_last_move(Position, Move).
points(rule_24, 2).

% A move gains 2 points if it ends on a defended square, it is not made by a queen, and it does not
% leave the back rank.
rule_25(Position, Move) :-
    lands_defended(Position, Move),
    \+ moves_piece(Position, Move, queen),
    \+ leaves_back_rank(Position, Move).
points(rule_25, 2).

% A move gains 2 points if it was made possible by one of the last two moves and it does not save
% another piece that could be won.
rule_26(Position, Move) :- newly_possible(Position, Move), \+ protects(Position, Move).
points(rule_26, 2).

% A move gains 2 points if it threatens an exchange that wins at least 3 pawns, it is not a capture,
% and it does not capture a queen.
rule_27(Position, Move) :-
    threatens_at_least(Position, Move, 3),
    \+ is_capture(Position, Move),
    \+ captures(Position, Move, queen).
points(rule_27, 2).

% A move gains 2 points if it adds a defender to a piece under attack; or if it offers a trade of
% like pieces.
rule_28(Position, Move) :- adds_defender(Position, Move).
rule_28(Position, Move) :- offers_trade(Position, Move).
points(rule_28, 2).

% A move gains 2 points if it goes forward, it is made by the cheapest piece that can go to its
% square, it is not made by a bishop, and it is not made by a piece that could be won where it
% stood.
rule_29(Position, Move) :-
    advances(Position, Move),
    cheapest_mover(Position, Move),
    \+ moves_piece(Position, Move, bishop),
    \+ rescues(Position, Move).
points(rule_29, 2).

% A move gains 2 points if it adds an attacker to a piece under attack; or if it is made by a piece
% that the last move attacked; or if it ends near the piece that the player moved last.
rule_30(Position, Move) :- adds_attacker(Position, Move).
rule_30(Position, Move) :- answers_attack(Position, Move).
rule_30(Position, Move) :- near_own_last_move(Position, Move).
points(rule_30, 2).

% A move gains 1 point if it gives a piece more squares, it does not bring the queen out early, and
% it does not end in the enemy half.
rule_31(Position, Move) :-
    gains_mobility(Position, Move),
    \+ early_queen(Position, Move),
    \+ invades(Position, Move).
points(rule_31, 1).

% A move loses 2 points if it goes at least 2 squares, it does not go nearer to the enemy king, and
% it does not give a piece more squares.
rule_32(Position, Move) :-
    travels_at_least(Position, Move, 2),
    \+ approaches_king(Position, Move),
    \+ gains_mobility(Position, Move).
points(rule_32, -2).

% A move loses 2 points if it ends on a square that the opponent does not attack, it ends on the
% a-file or h-file, and it does not end near the piece that the player moved last.
rule_33(Position, Move) :-
    lands_unattacked(Position, Move),
    to_edge(Position, Move),
    \+ near_own_last_move(Position, Move).
points(rule_33, -2).

% A move loses 3 points if it is made by a rook, it goes nearer to the centre, and it does not aim
% at more squares beside the enemy king.
rule_34(Position, Move) :-
    moves_piece(Position, Move, rook),
    centralises(Position, Move),
    \+ eyes_king(Position, Move).
points(rule_34, -3).

% A move loses 4 points if it loosens the pawns before the castled king and it does not end on the
% a-file or h-file.
rule_35(Position, Move) :- weakens_king(Position, Move), \+ to_edge(Position, Move).
points(rule_35, -4).

% A move loses 5 points if it leaves the opponent an exchange that wins at least 3 pawns and it is
% not made by a rook.
rule_36(Position, Move) :- leaves_at_least(Position, Move, 3), \+ moves_piece(Position, Move, rook).
points(rule_36, -5).

% A move loses 6 points if it allows mate in one; or if it leaves the opponent an exchange that wins
% at least 5 pawns.
rule_37(Position, Move) :- allows_mate(Position, Move).
rule_37(Position, Move) :- leaves_at_least(Position, Move, 5).
points(rule_37, -6).

% A move loses 7 points if it leaves the opponent an exchange that wins at least 2 pawns.
rule_38(Position, Move) :- leaves_at_least(Position, Move, 2).
points(rule_38, -7).

% A move loses 8 points if it captures a pawn.
rule_39(Position, Move) :- captures(Position, Move, pawn).
points(rule_39, -8).

% A move loses 10 points if it allows mate in one; or if it opens a diagonal for an undeveloped
% bishop.
rule_40(Position, Move) :- allows_mate(Position, Move).
rule_40(Position, Move) :- frees_bishop(Position, Move).
points(rule_40, -10).
