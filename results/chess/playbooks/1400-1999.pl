% 36 literals, learned from 20072 positions.
% Held back: move match 37.4% (a random move: 6.7%) on 4925 positions.

% Play a move if it gives mate.
% Applies in 0.8% and decides 0.8%; move match 67.5%.
rule_1(Position, Move) :- gives_mate(Position, Move).

% Play a move if it keeps as much material as any move once the opponent has made the best exchange,
% the piece on the move's destination attacks an enemy piece on the move's starting square, the move
% is not made by a king, and the move does not allow mate in one.
% Applies in 21.0% and decides 20.9%; move match 45.9%.
rule_2(Position, Move) :-
    move(Move, From, To, _),
    best_net_gain(Position, Move),
    can_capture(Position, To, From),
    \+ moves_piece(Position, Move, king),
    \+ allows_mate(Position, Move).

% Play a move if it keeps as much material as any move once the opponent has made the best exchange
% and it captures the piece that has just moved.
% Applies in 19.8% and decides 6.7%; move match 58.3%.
rule_3(Position, Move) :- best_net_gain(Position, Move), captures_last_moved(Position, Move).

% Play a move if it castles and it keeps as much material as any move once the opponent has made the
% best exchange.
% Applies in 5.6% and decides 4.4%; move match 32.4%.
rule_4(Position, Move) :- castling_move(Position, Move), best_net_gain(Position, Move).

% Play a move if it gives check and it keeps as much material as any move once the opponent has made
% the best exchange.
% Applies in 16.6% and decides 11.3%; move match 35.5%.
rule_5(Position, Move) :- gives_check(Position, Move), best_net_gain(Position, Move).

% Play a move if it keeps as much material as any move once the opponent has made the best exchange,
% it lets the moved piece attack a more valuable one other than the king, and it does not allow mate
% in one.
% Applies in 25.8% and decides 13.1%; move match 27.9%.
rule_6(Position, Move) :-
    best_net_gain(Position, Move),
    attacks_more_valuable(Position, Move),
    \+ allows_mate(Position, Move).

% Play a move if it keeps as much material as any move once the opponent has made the best exchange
% and the move's starting square holds a passed pawn.
% Applies in 5.9% and decides 2.2%; move match 27.5%.
rule_7(Position, Move) :-
    move(Move, From, _, _),
    best_net_gain(Position, Move),
    passed_pawn(Position, From).

% Play a move if it keeps as much material as any move once the opponent has made the best exchange,
% it threatens an exchange that wins at least 1 pawn, it is not made by a pawn, it does not allow
% mate in one, it does not save another piece that could be won, and the move's destination is not
% on rank 1 as the player sees it.
% Applies in 44.6% and decides 14.4%; move match 26.5%.
rule_8(Position, Move) :-
    move(Move, _, To, _),
    best_net_gain(Position, Move),
    threatens_at_least(Position, Move, 1),
    \+ moves_piece(Position, Move, pawn),
    \+ allows_mate(Position, Move),
    \+ protects(Position, Move),
    \+ relative_rank(Position, To, 1).

% Play a move if it brings a knight or bishop off the back rank, it takes at least as much as it
% leaves for the opponent to win, and it does not threaten an exchange that wins at least 2 pawns.
% Applies in 18.4% and decides 3.6%; move match 14.7%.
rule_9(Position, Move) :-
    develops(Position, Move),
    loses_nothing(Position, Move),
    \+ threatens_at_least(Position, Move, 2).

% Play a move if it goes nearer to the centre, it keeps as much material as any move once the
% opponent has made the best exchange, it is not made by a rook, and it does not allow mate in one.
% Applies in 68.9% and decides 11.3%; move match 21.6%.
rule_10(Position, Move) :-
    centralises(Position, Move),
    best_net_gain(Position, Move),
    \+ moves_piece(Position, Move, rook),
    \+ allows_mate(Position, Move).

% Play a move if it keeps as much material as any move once the opponent has made the best exchange
% and it does not allow mate in one.
% Applies in 99.3% and decides 10.8%; move match 25.8%.
rule_11(Position, Move) :- best_net_gain(Position, Move), \+ allows_mate(Position, Move).

% Play a move if it loses no material in the exchange on its square and it does not allow mate in
% one.
% Applies in 99.6% and decides 0.3%; move match 8.1%.
rule_12(Position, Move) :- safe_move(Position, Move), \+ allows_mate(Position, Move).
