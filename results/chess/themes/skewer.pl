% 8 literals, learned from 12859 positions.
% Held back: F1 0.928 ± 0.017 on 3214 puzzles, 117 of which have the theme.

% Play a move if, for some squares X, Y, Z, and W, the reply to the move goes from square X to
% square Y, the follow-up to the move goes from square Z to square W, after the move, the piece on X
% is worth more than the piece on W, square Y is not the same as square W, the piece on Z does not
% attack square W, and after the follow-up to the move, no side is in check from the piece on W.
skewer(Position, Move) :-
    make_move(Position, Move, Next),
    reply(Position, Move, ReplyFrom, ReplyTo),
    follow_up(Position, Move, FollowFrom, FollowTo),
    after_follow_up(Position, Move, Next2),
    worth_more(Next, ReplyFrom, FollowTo),
    \+ same_square(ReplyTo, FollowTo),
    \+ can_attack(Next, FollowFrom, FollowTo),
    \+ in_check(Next2, _, FollowTo).
