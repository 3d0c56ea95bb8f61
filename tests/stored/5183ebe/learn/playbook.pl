% 1 literals, learned from 360 positions.
% Held back: move match 11.8% (a random move: 7.8%) on 80 positions.

% Play a move if it keeps as much material as any move once the opponent has made the best exchange.
% Applies in 100.0% and decides 100.0%; move match 11.8%.
rule_1(Position, Move) :- best_net_gain(Position, Move).
