% The part of the vocabulary that is written in the rule language itself.
% docs/chess-vocabulary.md says what each predicate means. A definition may use those above it.

% Pieces

valid_piece_at(P, Kind, Side, Square) :- kind_at(P, Square, Kind), side_at(P, Square, Side).
value_at(P, Square, Value) :- kind_at(P, Square, Kind), piece_value(Kind, Value).
worth_at_least(P, Square, Least) :- value_at(P, Square, Value), Value >= Least.
attacks(P, From, To) :- can_capture(P, From, To).
hanging(P, Square) :- attacked(P, Square), \+ defended(P, Square), \+ kind_at(P, Square, king).
xrays(P, From, Front, Back) :-
    lined_up(P, From, Front, Back), can_capture(P, From, Front),
    side_at(P, Front, Side), side_at(P, Back, Side).
pinned(P, Square) :- xrays(P, _, Square, King), kind_at(P, King, king).
central(Square) :- centre_distance(Square, Steps), Steps =< 1.
piece(Kind, Side) :- piece_type(Kind), color(Side).

% The position

in_check(P, Side, Checker) :- valid_piece_at(P, king, Side, King), can_capture(P, Checker, King).
in_check(P, Side) :- in_check(P, Side, _).
ahead_by(P, Least) :- material(P, Lead), Lead >= Least.
opening(P) :- move_number(P, Number), Number =< 12.
endgame(P) :- officers(P, Number), Number =< 6.
last_move(P, From, To) :- just_left(P, From), just_moved(P, To).
just_lost_at_least(P, Least) :- just_captured(P, Kind), piece_value(Kind, Value), Value >= Least.

% What a move does

move(M, From, To, Promotion) :- from_square(M, From), to_square(M, To), promotion(M, Promotion).
moves_from(P, M, From) :- legal_move(P, M), from_square(M, From).
moves_to(P, M, To) :- legal_move(P, M), to_square(M, To).
pawn_capture(P, M) :- is_capture(P, M), moves_piece(P, M, pawn).
allows_mate(P, M) :- make_move(P, M, Next), gives_mate(Next, _).
advances(P, M) :-
    move(M, From, To, _), relative_rank(P, From, Old), relative_rank(P, To, New), New > Old,
    legal_move(P, M).
retreats(P, M) :-
    move(M, From, To, _), relative_rank(P, From, Old), relative_rank(P, To, New), New < Old,
    legal_move(P, M).
develops(P, M) :-
    moves_piece(P, M, Kind), piece_value(Kind, 3), from_square(M, From), relative_rank(P, From, 1).
centralises(P, M) :-
    move(M, From, To, _), centre_distance(From, Old), centre_distance(To, New), New < Old,
    legal_move(P, M).
approaches_king(P, M) :-
    move(M, From, To, _), kind_at(P, King, king), enemy_piece(P, King),
    distance(From, King, Old), distance(To, King, New), New < Old, legal_move(P, M).
moves_again(P, M) :- moves_from(P, M, From), moved_before(P, From).
cheapest_mover(P, M) :-
    moves_to(P, M, To), from_square(M, From),
    \+ (worth_more(P, From, Other), own_piece(P, Other), can_move(P, Other, To)).

% What a move wins and risks

gains_at_least(P, M, Least) :- exchange(P, M, Gain), Gain >= Least.
wins_exchange(P, M) :- gains_at_least(P, M, 1).
safe_move(P, M) :- gains_at_least(P, M, 0).
even_trade(P, M) :- is_capture(P, M), exchange(P, M, 0).
best_exchange(P, M) :- top_exchange(P, Gain), exchange(P, M, Gain).
leaves_at_least(P, M, Least) :- risk(P, M, Loss), Loss >= Least.
leaves_nothing(P, M) :- risk(P, M, 0).
nets_at_least(P, M, Least) :- net_gain(P, M, Gain), Gain >= Least.
loses_nothing(P, M) :- nets_at_least(P, M, 0).
best_net_gain(P, M) :- top_net_gain(P, Gain), net_gain(P, M, Gain).
threatens_at_least(P, M, Least) :- threat_size(P, M, Gain), Gain >= Least.
concedes_at_least(P, M, Least) :- concedes(P, M, Loss), Loss >= Least.

% En passant always takes the pawn that has just moved, on a square other than the move's own.
captures_last_moved(P, M) :- is_capture(P, M), to_square(M, To), just_moved(P, To).
captures_last_moved(P, M) :- is_capture(P, M), to_square(M, To), \+ enemy_piece(P, To).
recaptures(P, M) :- just_captured(P, _), is_capture(P, M), to_square(M, To), just_moved(P, To).
captures_most_valuable(P, M) :-
    captures(P, M, Kind), piece_value(Kind, Value),
    \+ (captures(P, _, Other), piece_value(Other, Greater), Greater > Value).
captures_undefended(P, M) :-
    is_capture(P, M), to_square(M, To), make_move(P, M, Next), \+ attacked(Next, To).

moves_attacked(P, M) :- moves_from(P, M, From), attacked(P, From).
rescues(P, M) :- moves_from(P, M, From), en_prise(P, From).
rescues_most_valuable(P, M) :-
    moves_from(P, M, From), at_stake(P, From, Loss), Loss > 0,
    \+ (own_piece(P, Other), at_stake(P, Other, Greater), Greater > Loss).
protects(P, M) :-
    own_piece(P, Square), en_prise(P, Square), make_move(P, M, Next), enemy_piece(Next, Square),
    \+ en_prise(Next, Square).
lands_defended(P, M) :- make_move(P, M, Next), to_square(M, To), defended(Next, To).
lands_unattacked(P, M) :- make_move(P, M, Next), to_square(M, To), \+ attacked(Next, To).

makes_threat(P, M) :-
    make_move(P, M, Next), to_square(M, To), threatens(Next, To, Target),
    \+ kind_at(Next, Target, king).
attacks_more_valuable(P, M) :-
    make_move(P, M, Next), to_square(M, To), can_capture(Next, To, Target),
    worth_more(Next, Target, To), \+ kind_at(Next, Target, king).
attacks_last_moved(P, M) :-
    just_moved(P, Target), make_move(P, M, Next), to_square(M, To), can_capture(Next, To, Target).

% What a coach notices

answers_attack(P, M) :- moves_from(P, M, From), just_moved(P, Attacker), can_capture(P, Attacker, From).
early_queen(P, M) :-
    opening(P), moves_piece(P, M, queen), to_square(M, To), \+ relative_rank(P, To, 1),
    own_piece(P, Home), relative_rank(P, Home, 1), value_at(P, Home, 3).
leaves_back_rank(P, M) :- from_square(M, From), relative_rank(P, From, 1), advances(P, M).
takes_open_file(P, M) :-
    moves_piece(P, M, rook), move(M, From, To, _), open_file(P, To), \+ open_file(P, From).
to_centre_file(P, M) :- moves_to(P, M, To), file(To, File), File >= 4, File =< 5.
to_edge(P, M) :- moves_to(P, M, To), file(To, File), \+ (File > 1, File < 8).
invades(P, M) :- moves_to(P, M, To), relative_rank(P, To, Rank), Rank >= 5.
pushes_passed_pawn(P, M) :- moves_from(P, M, From), passed_pawn(P, From).
travels_at_least(P, M, Least) :-
    move(M, From, To, _), distance(From, To, Steps), Steps >= Least, legal_move(P, M).

% The main line, room and geometry

reply(P, M, From, To) :- reply_from(P, M, From), reply_to(P, M, To).
follow_up(P, M, From, To) :- follow_up_from(P, M, From), follow_up_to(P, M, To).
menaces(P, From, Target) :-
    can_capture(P, From, Target), worth_more(P, Target, From), \+ kind_at(P, Target, king).
menaces(P, From, Target) :-
    threatens(P, From, Target), \+ kind_at(P, Target, pawn), \+ kind_at(P, Target, king),
    \+ can_capture(P, Target, From).
open_beside_at_most(P, Square, Most) :- open_beside(P, Square, Number), Number =< Most.
same_file(A, B) :- file(A, File), file(B, File).
same_rank(A, B) :- rank(A, Rank), rank(B, Rank).
adjacent(A, B) :- distance(A, B, 1).
edge_file(Square) :- file(Square, File), \+ (File > 1, File < 8).

% What a player sees and overlooks

falls_short_by(P, M, Least) :- shortfall(P, M, Loss), Loss >= Least.
replies_at_most(P, M, Most) :- replies(P, M, Number), Number =< Most.
captures_at_least(P, M, Least) :- captures(P, M, Kind), piece_value(Kind, Value), Value >= Least.
captures_checker(P, M) :- checked(P), moves_to(P, M, To), turn(P, Side), in_check(P, Side, To).
lands_hanging(P, M) :- make_move(P, M, Next), to_square(M, To), hanging(Next, To).
new_check(P, M) :- gives_check(P, M), safe_move(P, M), newly_possible(P, M).
escapes_cheaper(P, M) :- safe_move(P, M), flees_cheaper(P, M).
ends_within(P, M, Most) :-
    just_moved(P, Last), moves_to(P, M, To), distance(To, Last, Steps), Steps =< Most.
starts_within(P, M, Most) :-
    just_moved(P, Last), moves_from(P, M, From), distance(From, Last, Steps), Steps =< Most.
follows_within(P, M, Most) :-
    moved_before(P, Last), moves_to(P, M, To), distance(To, Last, Steps), Steps =< Most.

% Where pieces belong

safe_squares_at_least(P, M, Least) :- safe_squares(P, M, Number), Number >= Least.
returns_to_back_rank(P, M) :- moves_to(P, M, To), relative_rank(P, To, 1), retreats(P, M).
knight_forward(P, M) :- moves_piece(P, M, knight), advances(P, M), \+ to_edge(P, M), safe_move(P, M).
natural_knight(P, M) :-
    moves_piece(P, M, knight), develops(P, M), to_square(M, To), centre_distance(To, 1).
fianchettoes(P, M) :-
    moves_piece(P, M, bishop), develops(P, M), to_square(M, To), relative_rank(P, To, 2),
    file(To, File), \+ (File > 2, File < 7).
wakes_rook(P, M) :-
    moves_piece(P, M, rook), from_square(M, From), relative_rank(P, From, 1), file(From, File),
    \+ (File > 1, File < 8).
moves_sideways(P, M) :- moves_from(P, M, From), to_square(M, To), rank(From, Rank), rank(To, Rank).
moves_diagonally(P, M) :-
    moves_from(P, M, From), to_square(M, To), file(From, File), \+ file(To, File),
    \+ moves_sideways(P, M), \+ moves_piece(P, M, knight).
to_kingside(P, M) :- moves_to(P, M, To), file(To, File), File >= 6.
to_queenside(P, M) :- moves_to(P, M, To), file(To, File), File =< 3.
to_file(P, M, File) :- moves_to(P, M, To), file(To, File).
to_rank(P, M, Rank) :- moves_to(P, M, To), relative_rank(P, To, Rank).

% Krishnan's 2022 names

piece_at(P, Square, Side, Kind) :- valid_piece_at(P, Kind, Side, Square).
behind(P, From, Front, Back) :- xrays(P, From, Front, Back).
different_pos(A, B) :- different(A, B).

% Morales' names

contents(P, Side, Kind, Square) :- valid_piece_at(P, Kind, Side, Square).
legal_move(P, Side, Kind, From, To) :- contents(P, Side, Kind, From), can_move(P, From, To).
in_check(P, Side, King, Kind, Checker) :-
    contents(P, Side, king, King), can_capture(P, Checker, King), kind_at(P, Checker, Kind).
check_mate(P, Side) :- checkmate(P), turn(P, Side).
make_move(P, Side, Kind, From, To, Next) :-
    legal_move(P, Side, Kind, From, To), play(P, From, To, Next).
other_side(A, B) :- other_color(A, B).
sliding_piece(Kind) :- sliding(Kind).
