% 41 literals, learned from 35253 positions.
% Held back: move match 38.2% (a random move: 7.7%) on 8801 positions.

% Play a move if it gives mate.
% Applies in 1.2% and decides 1.2%; move match 62.0%.
rule_1(Position, Move) :- gives_mate(Position, Move).

% Play a move if it is made by the cheapest piece that can go to its square, it keeps as much
% material as any move once the opponent has made the best exchange, the piece on the move's
% destination attacks an enemy piece on the move's starting square, and the move does not capture an
% undefended piece.
% Applies in 14.5% and decides 14.4%; move match 42.1%.
rule_2(Position, Move) :-
    move(Move, From, To, _),
    cheapest_mover(Position, Move),
    best_net_gain(Position, Move),
    can_capture(Position, To, From),
    \+ captures_undefended(Position, Move).

% Play a move if it keeps as much material as any move once the opponent has made the best exchange,
% the move's starting square holds a passed pawn, the move does not allow mate in one, and the
% move's starting square is not on rank 2 as the player sees it.
% Applies in 3.3% and decides 3.0%; move match 29.4%.
rule_3(Position, Move) :-
    move(Move, From, _, _),
    best_net_gain(Position, Move),
    passed_pawn(Position, From),
    \+ allows_mate(Position, Move),
    \+ relative_rank(Position, From, 2).

% Play a move if it castles, it keeps as much material as any move once the opponent has made the
% best exchange, and the move's destination is not on a file without a pawn of the player.
% Applies in 5.8% and decides 4.7%; move match 30.0%.
rule_4(Position, Move) :-
    move(Move, _, To, _),
    castling_move(Position, Move),
    best_net_gain(Position, Move),
    \+ open_file(Position, To).

% Play a move if it gives check, it keeps as much material as any move once the opponent has made
% the best exchange, and the game is not in its first 12 moves.
% Applies in 12.6% and decides 8.7%; move match 37.8%.
rule_5(Position, Move) :-
    gives_check(Position, Move),
    best_net_gain(Position, Move),
    \+ opening(Position).

% Play a move if it keeps as much material as any move once the opponent has made the best exchange
% and it lets the moved piece attack a more valuable one other than the king.
% Applies in 24.8% and decides 14.5%; move match 27.4%.
rule_6(Position, Move) :- best_net_gain(Position, Move), attacks_more_valuable(Position, Move).

% Play a move if it keeps as much material as any move once the opponent has made the best exchange,
% it captures the most valuable piece on offer, it is not made by a pawn, and it does not allow mate
% in one.
% Applies in 33.4% and decides 17.2%; move match 46.1%.
rule_7(Position, Move) :-
    best_net_gain(Position, Move),
    captures_most_valuable(Position, Move),
    \+ moves_piece(Position, Move, pawn),
    \+ allows_mate(Position, Move).

% Play a move if it is made by a king, it keeps as much material as any move once the opponent has
% made the best exchange, and after the move, the moved piece attacks an enemy piece on some square.
% Applies in 5.0% and decides 3.2%; move match 40.5%.
rule_8(Position, Move) :-
    move(Move, _, To, _),
    make_move(Position, Move, Next),
    moves_piece(Position, Move, king),
    best_net_gain(Position, Move),
    can_capture(Next, To, _).

% Play a move if it brings a knight or bishop off the back rank, it goes nearer to the centre, and
% it keeps as much material as any move once the opponent has made the best exchange.
% Applies in 18.7% and decides 6.3%; move match 17.6%.
rule_9(Position, Move) :-
    develops(Position, Move),
    centralises(Position, Move),
    best_net_gain(Position, Move).

% Play a move if it wins as much as any move in the exchange on its square, it threatens an exchange
% that wins at least 1 pawn, it does not allow mate in one, it does not go backward, and it does not
% leave the opponent an exchange that wins at least 2 pawns.
% Applies in 54.1% and decides 10.3%; move match 27.0%.
rule_10(Position, Move) :-
    best_exchange(Position, Move),
    threatens_at_least(Position, Move, 1),
    \+ allows_mate(Position, Move),
    \+ retreats(Position, Move),
    \+ leaves_at_least(Position, Move, 2).

% Play a move if it goes nearer to the centre, it keeps as much material as any move once the
% opponent has made the best exchange, and it is not made by a rook.
% Applies in 67.8% and decides 8.4%; move match 22.8%.
rule_11(Position, Move) :-
    centralises(Position, Move),
    best_net_gain(Position, Move),
    \+ moves_piece(Position, Move, rook).

% Play a move if it keeps as much material as any move once the opponent has made the best exchange.
% Applies in 100.0% and decides 8.2%; move match 27.4%.
rule_12(Position, Move) :- best_net_gain(Position, Move).
