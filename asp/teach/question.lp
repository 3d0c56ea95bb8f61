% Which literals of a clause a position of position.lp falsifies. Piece I plays role I.
%
% Facts:
%   feature(F,T)   literal F says T, one of the terms of holds/1, or no(T), or is `unknown` here
%   mentions(F,I)  literal F is about role I
%   need(N,F)      a "no" has shown that the concept needs one of the literals of set N

#defined feature/2.
#defined mentions/2.
#defined need/2.

% ---- Choices ----

{ lost(F) } :- feature(F,unknown).
{ falls_short }.

% ---- Definitions ----

asked(T) :- feature(_,(T; no(T))).
tries(I,J) :- asked(takes(now,I,J)).

worth(pawn,1; knight,3; bishop,3; rook,5; queen,9; king,20).
slider(I) :- has(I,kind,bishop..queen).
defends(W,I,J) :- W = (now; next), hits(W,I,Q), at(W,J,Q), I != J, not enemies(I,J).

% A defender counts even from behind an enemy slider that attacks the piece.
screened(W,P,J) :- asked(defended(W,J)), at(W,J,Q), between(P,M,Q), at(W,K,M), not attacks(W,K,J).
screened(W,P,J) :- asked(defended(W,J)), at(W,J,Q), between(P,M,Q), at(W,K,M), not slider(K).

holds(present(I)) :- on(I).
holds(has(I,A,V)) :- asked(has(I,A,V)), has(I,A,V).
holds(among(I,Bits)) :- asked(among(I,Bits)), has(I,kind,K), Bits & 2**K != 0.
holds(to_move(I)) :- has(I,side,S), turn(S).
holds(same(I,J,A)) :- asked(same(I,J,A)), has(I,A,V), has(J,A,V).
holds(captured(I)) :- captured(I).
holds(attacks(W,I,J)) :- asked(attacks(W,I,J)), attacks(W,I,J).
holds(attacked(W,J)) :- asked(attacked(W,J)), attacks(W,_,J).
holds(in_check(W,J,I)) :- asked(in_check(W,J,I)), attacks(W,I,J), has(J,kind,king).
holds(takes(now,I,J)) :-
    tries(I,J), attacks(now,I,J), not has(J,kind,king), has(I,side,S), not exposed(try(I,J),S).
holds(defends(W,I,J)) :- asked(defends(W,I,J)), defends(W,I,J).
holds(guarded(W,J)) :- asked(guarded(W,J)), defends(W,_,J).
holds(defended(W,J)) :-
    asked(defended(W,J)), at(W,J,Q), at(W,I,P), aims(I,P,Q), I != J, not enemies(I,J),
    not screened(W,P,J).
holds(worth_more(W,I,J)) :-
    asked(worth_more(W,I,J)), has(I,kind,K), has(J,kind,L), worth(K,A), worth(L,B), A > B.
holds(lined_up(W,I,J,K)) :-
    asked(lined_up(W,I,J,K)), at(W,I,P), at(W,J,M), at(W,K,Q),
    slider(I), hits(W,I,M), between(P,M,Q), not blocked(W,M,Q).

denied(F) :- feature(F,no(_)).
lost(F) :- mentions(F,I), not on(I).
lost(F) :- feature(F,no(T)), holds(T).
lost(F) :- feature(F,T), T != unknown, not denied(F), not holds(T).

% ---- Constraints ----

% The caller says whether the position is to falsify any literal.
:- falls_short, not lost(_).
:- not falls_short, lost(_).

% A position that fails as a "no" did is known to be a "no" too.
:- need(N,_), lost(F) : need(N,F).
