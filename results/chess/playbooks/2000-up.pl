% 29 literals, learned from 19991 positions.
% Held back: move match 35.6% (a random move: 6.1%) on 5008 positions.

% Play a move if it gives mate.
% Applies in 0.7% and decides 0.7%; move match 68.6%.
rule_1(Position, Move) :- gives_mate(Position, Move).

% Play a move if it castles, it wins as much as any move in the exchange on its square, and it takes
% at least as much as it leaves for the opponent to win.
% Applies in 4.9% and decides 4.9%; move match 37.9%.
rule_2(Position, Move) :-
    castling_move(Position, Move),
    best_exchange(Position, Move),
    loses_nothing(Position, Move).

% Play a move if it captures a bishop, it keeps as much material as any move once the opponent has
% made the best exchange, and it is not made by a pawn.
% Applies in 6.1% and decides 5.8%; move match 51.3%.
rule_3(Position, Move) :-
    captures(Position, Move, bishop),
    best_net_gain(Position, Move),
    \+ moves_piece(Position, Move, pawn).

% Play a move if it is "best net gain and not allows mate" and the piece on the move's destination
% attacks an enemy piece on the move's starting square. A move is "best net gain and not allows
% mate" if it keeps as much material as any move once the opponent has made the best exchange and it
% does not allow mate in one.
% Applies in 24.2% and decides 19.3%; move match 44.0%.
rule_4(Position, Move) :-
    best_net_gain_and_not_allows_mate(Position, Move),
    move(Move, From, To, _),
    can_capture(Position, To, From).

% Play a move if it nets at least 1 pawn once the opponent has made the best exchange, it keeps as
% much material as any move once the opponent has made the best exchange, and the move's destination
% is not on rank 7 as the player sees it.
% Applies in 19.8% and decides 10.8%; move match 58.0%.
rule_5(Position, Move) :-
    move(Move, _, To, _),
    nets_at_least(Position, Move, 1),
    best_net_gain(Position, Move),
    \+ relative_rank(Position, To, 7).

% Play a move if it gives check and it leaves nothing for the opponent to win.
% Applies in 16.0% and decides 9.5%; move match 29.1%.
rule_6(Position, Move) :- gives_check(Position, Move), leaves_nothing(Position, Move).

% Play a move if it keeps as much material as any move once the opponent has made the best exchange
% and the move's starting square holds a passed pawn.
% Applies in 7.3% and decides 3.8%; move match 27.8%.
rule_7(Position, Move) :-
    move(Move, From, _, _),
    best_net_gain(Position, Move),
    passed_pawn(Position, From).

% Play a move if it is "best net gain and not allows mate", it is made by a knight, and it goes
% nearer to the centre. A move is "best net gain and not allows mate" if it keeps as much material
% as any move once the opponent has made the best exchange and it does not allow mate in one.
% Applies in 24.7% and decides 11.5%; move match 21.9%.
rule_8(Position, Move) :-
    best_net_gain_and_not_allows_mate(Position, Move),
    moves_piece(Position, Move, knight),
    centralises(Position, Move).

% Play a move if it is "best net gain and not allows mate" and it threatens an exchange that wins at
% least 1 pawn. A move is "best net gain and not allows mate" if it keeps as much material as any
% move once the opponent has made the best exchange and it does not allow mate in one.
% Applies in 64.7% and decides 20.0%; move match 27.2%.
rule_9(Position, Move) :-
    best_net_gain_and_not_allows_mate(Position, Move),
    threatens_at_least(Position, Move, 1).

% Play a move if it is "best net gain and not allows mate" and it goes nearer to the centre. A move
% is "best net gain and not allows mate" if it keeps as much material as any move once the opponent
% has made the best exchange and it does not allow mate in one.
% Applies in 75.8% and decides 8.2%; move match 22.1%.
rule_10(Position, Move) :-
    best_net_gain_and_not_allows_mate(Position, Move),
    centralises(Position, Move).

% Play a move if it is "best net gain and not allows mate". A move is "best net gain and not allows
% mate" if it keeps as much material as any move once the opponent has made the best exchange and it
% does not allow mate in one.
% Applies in 99.5% and decides 5.1%; move match 24.4%.
rule_11(Position, Move) :- best_net_gain_and_not_allows_mate(Position, Move).

% Play a move if it keeps as much material as any move once the opponent has made the best exchange
% and it does not allow mate in one.
best_net_gain_and_not_allows_mate(Position, Move) :-
    best_net_gain(Position, Move),
    \+ allows_mate(Position, Move).
