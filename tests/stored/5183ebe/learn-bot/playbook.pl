% 3 literals, learned from 146 positions.
% Held back: move match 39.4% (a random move: 2.7%) on 40 positions.

% Play a move if it gives check and it leaves nothing for the opponent to win.
% Applies in 25.0% and decides 25.0%; move match 65.0%.
rule_1(Position, Move) :- gives_check(Position, Move), leaves_nothing(Position, Move).

% Play a move if it keeps as much material as any move once the opponent has made the best exchange.
% Applies in 100.0% and decides 75.0%; move match 34.6%.
rule_2(Position, Move) :- best_net_gain(Position, Move).
