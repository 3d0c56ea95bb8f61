% 18 literals, learned from 12859 positions.
% Held back: F1 0.928 ± 0.013 on 3214 puzzles, 200 of which have the theme.

% Play a move if, for some square X, after the move, some side is in check from the piece on X, the
% moved piece does not aim through an enemy piece on square X at another on any square, and no side
% is in check from the moved piece; or if, for some square X, the follow-up to the move goes from
% some square to square X, after the follow-up to the move, the opponent is in check, and no side is
% in check from the piece on X; or if, for some squares X, Y, Z, and W, the follow-up to the move
% goes from square X to square Y, the piece on Z aims through the moving piece at the piece on W,
% the move's destination is not the same as square Y, after the follow-up to the move, the player
% has just captured a piece worth at least 1 pawn, the move's starting square lies on the line
% between square X and square Y, and after the move, the piece on Z attacks an enemy piece on square
% W.
discoveredAttack(Position, Move) :-
    move(Move, _, To, _),
    make_move(Position, Move, Next),
    in_check(Next, _, Checker),
    \+ xrays(Next, To, Checker, _),
    \+ in_check(Next, _, To).
discoveredAttack(Position, Move) :-
    follow_up(Position, Move, _, FollowTo),
    after_follow_up(Position, Move, Next),
    checked(Next),
    \+ in_check(Next, _, FollowTo).
discoveredAttack(Position, Move) :-
    move(Move, From, To, _),
    make_move(Position, Move, Next),
    follow_up(Position, Move, FollowFrom, FollowTo),
    after_follow_up(Position, Move, Next2),
    just_lost_at_least(Next2, 1),
    between(FollowFrom, From, FollowTo),
    can_capture(Next, Attacker, Target),
    lined_up(Position, Attacker, From, Target),
    \+ same_square(To, FollowTo).
