% 14 literals, learned from 12859 positions.
% Held back: F1 0.785 on 3214 puzzles, 200 of which have the theme.

% Play a move if, for some square X, after the move, the moved piece defends the piece on X and some
% side is in check from the piece on X; or if, for some squares X, Y, Z, and W, the piece on X aims
% through the moving piece at the piece on Y, some piece aims through the moving piece at the piece
% on Z, some piece aims through the moving piece at the piece on W, after the move, the piece on X
% threatens the piece on Y, the moved piece does not threaten the piece on Z, square Z does not hold
% a pawn, the piece on W does not attack an enemy piece on the move's destination, and square W
% holds a piece of the opponent.
discoveredAttack(Position, Move) :-
    move(Move, _, To, _),
    make_move(Position, Move, Next),
    defends(Next, To, Square),
    in_check(Next, _, Square).
discoveredAttack(Position, Move) :-
    move(Move, From, To, _),
    make_move(Position, Move, Next),
    threatens(Next, Attacker, Target),
    lined_up(Position, Attacker, From, Target),
    lined_up(Position, _, From, Back),
    \+ threatens(Next, To, Back),
    \+ kind_at(Next, Back, pawn),
    lined_up(Position, _, From, Back2),
    \+ can_capture(Next, Back2, To),
    own_piece(Next, Back2).
