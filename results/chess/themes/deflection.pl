% 11 literals, learned from 12859 positions.
% Held back: F1 0.858 ± 0.023 on 3214 puzzles, 146 of which have the theme.

% Play a move if, for some squares X, Y, Z, and W, the reply to the move goes from square X to
% square Y, the follow-up to the move goes from square Z to square W, the move gives check, the
% piece on X attacks square W, the move is not a capture that trades evenly, square Y is not the
% same as square W, after the follow-up to the move, the player has just captured a piece worth at
% least 1 pawn, after the move and the reply, the piece on Y does not attack square W, and the piece
% on W is not worth more than the piece on Z.
deflection(Position, Move) :-
    reply(Position, Move, ReplyFrom, ReplyTo),
    after_reply(Position, Move, Next),
    follow_up(Position, Move, FollowFrom, FollowTo),
    after_follow_up(Position, Move, Next2),
    gives_check(Position, Move),
    just_lost_at_least(Next2, 1),
    can_attack(Position, ReplyFrom, FollowTo),
    \+ even_trade(Position, Move),
    \+ same_square(ReplyTo, FollowTo),
    \+ can_attack(Next, ReplyTo, FollowTo),
    \+ worth_more(Next, FollowTo, FollowFrom).
