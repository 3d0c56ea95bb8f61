% 21 literals, learned from 12859 positions.
% Held back: F1 0.915 ± 0.015 on 3214 puzzles, 189 of which have the theme.

% Play a move if, for some squares X, Y, and Z, after the move, the king of the opponent is on
% square X, the piece on Y threatens the piece on Z, the piece on Z does not threaten any piece, the
% piece on Y aims through an enemy piece on some square at another on square X, and the piece on Z
% attacks some square off a line on which it shields its king; or if, for some squares X, Y, Z, and
% W, the follow-up to the move goes from some square to square X, after the follow-up to the move,
% the king of the opponent is on square Y, the piece on Z threatens the piece on W, the piece on W
% does not threaten the piece on X, and the piece on Z aims through an enemy piece on square W at
% another on square Y; or if, for some squares X, Y, and Z, after the move, the king of the opponent
% is on square X, some piece threatens the piece on Y, some piece aims through an enemy piece on
% square Z at another on square X, and the piece on Z attacks square Y off a line on which it
% shields its king; or if, for some squares X and Y, the follow-up to the move goes from some square
% to square X, after the follow-up to the move, the piece on Y threatens some piece, and the piece
% on Y attacks square X off a line on which it shields its king.
pin(Position, Move) :-
    make_move(Position, Move, Next),
    king_square(Next, King),
    threatens(Next, Attacker, Target),
    \+ threatens(Next, Target, _),
    xrays(Next, Attacker, _, King),
    barred_from(Next, Target, _).
pin(Position, Move) :-
    follow_up(Position, Move, _, FollowTo),
    after_follow_up(Position, Move, Next),
    king_square(Next, King),
    threatens(Next, Attacker, Target),
    \+ threatens(Next, Target, FollowTo),
    xrays(Next, Attacker, Target, King).
pin(Position, Move) :-
    make_move(Position, Move, Next),
    king_square(Next, King),
    threatens(Next, _, Target),
    xrays(Next, _, Front, King),
    barred_from(Next, Front, Target).
pin(Position, Move) :-
    follow_up(Position, Move, _, FollowTo),
    after_follow_up(Position, Move, Next),
    threatens(Next, Attacker, _),
    barred_from(Next, Attacker, FollowTo).
