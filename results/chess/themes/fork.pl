% 32 literals, learned from 14589 positions.
% Held back: F1 0.982 on 3647 puzzles, 427 of which have the theme.

% Play a move if it lets the moved piece attack a more valuable one other than the king, after the
% move, some side is in check from the moved piece, and no piece threatens the moved piece; or if,
% for some square X, after the move, the moved piece threatens the piece on X, the piece on X does
% not attack an enemy piece on the move's destination, square X does not hold a pawn, the piece on X
% can be won in an exchange, some side is in check from the moved piece, and no piece threatens the
% moved piece; or if, for some squares X and Y, the move has a follow-up from the move's destination
% to square X against a good reply, after the move, square X does not hold a queen, the piece on X
% is worth more than the moved piece, the piece on X can be won in an exchange, the moved piece
% attacks an enemy piece on square Y, square Y holds a queen, and no piece threatens the moved
% piece; or if, for some squares X, Y, and Z, after the move, the moved piece threatens the piece on
% X, the piece on X attacks an enemy piece on square Y, the piece on X is worth more than the piece
% on Y, the moved piece threatens the piece on Z, the piece on Z does not attack an enemy piece on
% any square, square Z does not hold a pawn, no piece threatens the moved piece, and no side is in
% check from the moved piece.
fork(Position, Move) :-
    move(Move, _, To, _),
    make_move(Position, Move, Next),
    attacks_more_valuable(Position, Move),
    in_check(Next, _, To),
    \+ threatens(Next, _, To).
fork(Position, Move) :-
    move(Move, _, To, _),
    make_move(Position, Move, Next),
    threatens(Next, To, Target),
    \+ can_capture(Next, Target, To),
    \+ kind_at(Next, Target, pawn),
    en_prise(Next, Target),
    in_check(Next, _, To),
    \+ threatens(Next, _, To).
fork(Position, Move) :-
    move(Move, _, To, _),
    make_move(Position, Move, Next),
    follows_up(Position, Move, To, To2),
    \+ kind_at(Next, To2, queen),
    worth_more(Next, To2, To),
    en_prise(Next, To2),
    can_capture(Next, To, Target),
    kind_at(Next, Target, queen),
    \+ threatens(Next, _, To).
fork(Position, Move) :-
    move(Move, _, To, _),
    make_move(Position, Move, Next),
    threatens(Next, To, Target),
    can_capture(Next, Target, Target2),
    worth_more(Next, Target, Target2),
    threatens(Next, To, Target3),
    \+ can_capture(Next, Target3, _),
    \+ kind_at(Next, Target3, pawn),
    \+ threatens(Next, _, To),
    \+ in_check(Next, _, To).
