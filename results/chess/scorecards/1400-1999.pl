% 100 literals, learned from 36012 positions.
% The move with most points is played. Each 4 points double a move's odds.
% Held back: move match 40.1% ± 0.5 (a random move: 6.6% ± 0.2) on 8982 positions from 936 games.
% Log-loss in nats: 2.002 ± 0.017 (a random move: 3.256 ± 0.012).
% ± is a standard error, in which only the games count as independent. An estimate from fewer than
% 10 games is withheld.

% A move gains 15 points if it is a capture.
rule_1(Position, Move) :- is_capture(Position, Move).
points(rule_1, 15).

% A move gains 13 points if it castles; or if it gives mate.
rule_2(Position, Move) :- castling_move(Position, Move).
rule_2(Position, Move) :- gives_mate(Position, Move).
points(rule_2, 13).

% A move gains 8 points if it ends on a square that the opponent does not attack, it pushes a passed
% pawn, at most six knights, bishops, rooks and queens are left, and the move does not make a new
% threat.
rule_3(Position, Move) :-
    lands_unattacked(Position, Move),
    pushes_passed_pawn(Position, Move),
    endgame(Position),
    \+ makes_new_threat(Position, Move).
points(rule_3, 8).

% A move gains 7 points if it loses no material in the exchange on its square.
rule_4(Position, Move) :- safe_move(Position, Move).
points(rule_4, 7).

% A move gains 7 points if it brings a knight or bishop off the back rank, it does not leave the
% opponent an exchange that wins at least 2 pawns, and it is not made by the piece that the player
% moved last.
rule_5(Position, Move) :-
    develops(Position, Move),
    \+ leaves_at_least(Position, Move, 2),
    \+ moves_again(Position, Move).
points(rule_5, 7).

% A move gains 7 points if it gives check, it leaves nothing for the opponent to win, and it does
% not leave the opponent an exchange that wins at least 2 pawns.
rule_6(Position, Move) :-
    gives_check(Position, Move),
    leaves_nothing(Position, Move),
    \+ leaves_at_least(Position, Move, 2).
points(rule_6, 7).

% A move gains 7 points if it castles; or if it promotes to a queen; or if it captures a piece that
% has just captured.
rule_7(Position, Move) :- castling_move(Position, Move).
rule_7(Position, Move) :- promotes(Position, Move, queen).
rule_7(Position, Move) :- recaptures(Position, Move).
points(rule_7, 7).

% A move gains 6 points if it is made by a piece that a cheaper one attacks; or if it brings a rook
% to an open file.
rule_8(Position, Move) :- flees_cheaper(Position, Move).
rule_8(Position, Move) :- takes_open_file(Position, Move).
points(rule_8, 6).

% A move gains 6 points if it opens a diagonal for an undeveloped bishop and it ends on the d-file
% or e-file.
rule_9(Position, Move) :- frees_bishop(Position, Move), to_centre_file(Position, Move).
points(rule_9, 6).

% A move gains 6 points if it gives check, it is not a capture, and it does not keep the most
% material.
rule_10(Position, Move) :-
    gives_check(Position, Move),
    \+ is_capture(Position, Move),
    \+ best_net_gain(Position, Move).
points(rule_10, 6).

% A move gains 5 points if it is a capture that trades evenly; or if it keeps the most material.
rule_11(Position, Move) :- even_trade(Position, Move).
rule_11(Position, Move) :- best_net_gain(Position, Move).
points(rule_11, 5).

% A move gains 5 points if it ends on a defended square, it loses material in the exchange on its
% square, and it does not let the moved piece attack a more valuable one other than the king.
rule_12(Position, Move) :-
    lands_defended(Position, Move),
    \+ safe_move(Position, Move),
    \+ attacks_more_valuable(Position, Move).
points(rule_12, 5).

% A move gains 4 points if it pins a piece to its king or queen; or if it threatens mate.
rule_13(Position, Move) :- makes_pin(Position, Move).
rule_13(Position, Move) :- threatens_mate(Position, Move).
points(rule_13, 4).

% A move gains 4 points if it is made by a king, it goes nearer to an enemy pawn, and it is made by
% the cheapest piece that can go to its square.
rule_14(Position, Move) :-
    moves_piece(Position, Move, king),
    approaches_pawns(Position, Move),
    cheapest_mover(Position, Move).
points(rule_14, 4).

% A move gains 4 points if it is made by a piece that the last move attacked, it does not go nearer
% to the centre, it does not end near the piece that has just moved, and it does not end in the
% enemy half.
rule_15(Position, Move) :-
    answers_attack(Position, Move),
    \+ centralises(Position, Move),
    \+ near_last_move(Position, Move),
    \+ invades(Position, Move).
points(rule_15, 4).

% A move gains 4 points if it is made by a knight, it goes nearer to the centre, and it does not
% save another piece that could be won.
rule_16(Position, Move) :-
    moves_piece(Position, Move, knight),
    centralises(Position, Move),
    \+ protects(Position, Move).
points(rule_16, 4).

% A move gains 4 points if it wins at least 4 pawns in the exchange on its square; or if it lets the
% moved piece attack a more valuable one other than the king.
rule_17(Position, Move) :- gains_at_least(Position, Move, 4).
rule_17(Position, Move) :- attacks_more_valuable(Position, Move).
points(rule_17, 4).

% A move gains 4 points if it goes nearer to the centre; or if it lets the moved piece attack a more
% valuable one other than the king; or if it ends near the piece that has just moved; or if it ends
% in the enemy half.
rule_18(Position, Move) :- centralises(Position, Move).
rule_18(Position, Move) :- attacks_more_valuable(Position, Move).
rule_18(Position, Move) :- near_last_move(Position, Move).
rule_18(Position, Move) :- invades(Position, Move).
points(rule_18, 4).

% A move gains 4 points if it is made by the piece with the most at stake; or if it saves another
% piece that could be won.
rule_19(Position, Move) :- rescues_most_valuable(Position, Move).
rule_19(Position, Move) :- protects(Position, Move).
points(rule_19, 4).

% A move gains 3 points if it ends on a square that the opponent does not attack and it aims at more
% squares beside the enemy king.
rule_20(Position, Move) :- lands_unattacked(Position, Move), eyes_king(Position, Move).
points(rule_20, 3).

% A move gains 3 points if it is a capture; or if it threatens an exchange that wins at least 1
% pawn; or if it brings a rook to an open file.
rule_21(Position, Move) :- is_capture(Position, Move).
rule_21(Position, Move) :- threatens_at_least(Position, Move, 1).
rule_21(Position, Move) :- takes_open_file(Position, Move).
points(rule_21, 3).

% A move gains 3 points if it is made by a piece that the last move attacked, it is not a capture,
% it does not go nearer to an enemy pawn, and it does not go at least 2 squares.
rule_22(Position, Move) :-
    answers_attack(Position, Move),
    \+ is_capture(Position, Move),
    \+ approaches_pawns(Position, Move),
    \+ travels_at_least(Position, Move, 2).
points(rule_22, 3).

% A move gains 3 points if it makes the best exchange on offer; or if it lets the moved piece attack
% a more valuable one other than the king.
rule_23(Position, Move) :- best_exchange(Position, Move).
rule_23(Position, Move) :- attacks_more_valuable(Position, Move).
points(rule_23, 3).

% A move gains 3 points if it is made by a pawn, it ends on a defended square, and it ends in the
% enemy half.
rule_24(Position, Move) :-
    moves_piece(Position, Move, pawn),
    lands_defended(Position, Move),
    invades(Position, Move).
points(rule_24, 3).

% A move gains 2 points if it ends near the piece that the player moved last and it does not go
% backward.
rule_25(Position, Move) :- near_own_last_move(Position, Move), \+ retreats(Position, Move).
points(rule_25, 2).

% A move gains 2 points if it was made possible by one of the last two moves; or if it opens a
% diagonal for an undeveloped bishop.
rule_26(Position, Move) :- newly_possible(Position, Move).
rule_26(Position, Move) :- frees_bishop(Position, Move).
points(rule_26, 2).

% A move gains 2 points if it is made by a pawn; or if it is made by a piece that the last move
% attacked.
rule_27(Position, Move) :- moves_piece(Position, Move, pawn).
rule_27(Position, Move) :- answers_attack(Position, Move).
points(rule_27, 2).

% A move gains 2 points if it adds a defender to a piece under attack; or if it adds an attacker to
% a piece under attack; or if it threatens an exchange that wins at least 3 pawns.
rule_28(Position, Move) :- adds_defender(Position, Move).
rule_28(Position, Move) :- adds_attacker(Position, Move).
rule_28(Position, Move) :- threatens_at_least(Position, Move, 3).
points(rule_28, 2).

% A move gains 2 points if it gives a piece more squares, it is not made by a king, and it does not
% go forward.
rule_29(Position, Move) :-
    gains_mobility(Position, Move),
    \+ moves_piece(Position, Move, king),
    \+ advances(Position, Move).
points(rule_29, 2).

% A move loses 2 points if it ends on a square that the opponent does not attack, it does not make a
% new threat, and it does not let the moved piece attack the one that has just moved.
rule_30(Position, Move) :-
    lands_unattacked(Position, Move),
    \+ makes_new_threat(Position, Move),
    \+ attacks_last_moved(Position, Move).
points(rule_30, -2).

% A move loses 2 points if it is made by a queen, it does not give mate, and it does not leave the
% back rank.
rule_31(Position, Move) :-
    moves_piece(Position, Move, queen),
    \+ gives_mate(Position, Move),
    \+ leaves_back_rank(Position, Move).
points(rule_31, -2).

% A move loses 3 points if it leaves the opponent an exchange that wins at least 5 pawns; or if it
% loosens the pawns before the castled king.
rule_32(Position, Move) :- leaves_at_least(Position, Move, 5).
rule_32(Position, Move) :- weakens_king(Position, Move).
points(rule_32, -3).

% A move loses 3 points if it is made by a rook, it is not a capture, and it does not threaten an
% exchange that wins at least 1 pawn.
rule_33(Position, Move) :-
    moves_piece(Position, Move, rook),
    \+ is_capture(Position, Move),
    \+ threatens_at_least(Position, Move, 1).
points(rule_33, -3).

% A move loses 4 points if it is made by a piece that a cheaper one attacks and it does not end on a
% square that the opponent does not attack.
rule_34(Position, Move) :- flees_cheaper(Position, Move), \+ lands_unattacked(Position, Move).
points(rule_34, -4).

% A move loses 5 points if it lets the moved piece attack a more valuable one other than the king
% and it does not end on a defended square.
rule_35(Position, Move) :- attacks_more_valuable(Position, Move), \+ lands_defended(Position, Move).
points(rule_35, -5).

% A move loses 5 points if it is a capture that trades evenly, it was not made possible by one of
% the last two moves, and the player does not lead by at least 3 pawns.
rule_36(Position, Move) :-
    even_trade(Position, Move),
    \+ newly_possible(Position, Move),
    \+ ahead_by(Position, 3).
points(rule_36, -5).

% A move loses 6 points if it allows mate in one; or if it leaves the opponent an exchange that wins
% at least 2 pawns.
rule_37(Position, Move) :- allows_mate(Position, Move).
rule_37(Position, Move) :- leaves_at_least(Position, Move, 2).
points(rule_37, -6).

% A move loses 6 points if it gives up a right to castle and it does not let the moved piece
% threaten a piece other than the king.
rule_38(Position, Move) :- forfeits_castling(Position, Move), \+ makes_threat(Position, Move).
points(rule_38, -6).

% A move loses 6 points if it ends where a cheaper piece attacks and it takes less than it leaves
% for the opponent to win.
rule_39(Position, Move) :- lands_under_cheaper(Position, Move), \+ loses_nothing(Position, Move).
points(rule_39, -6).

% A move loses 8 points if it captures a pawn.
rule_40(Position, Move) :- captures(Position, Move, pawn).
points(rule_40, -8).
