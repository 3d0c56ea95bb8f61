% Small legal chess positions, and what their pieces do to each other.
%
% Facts:
%   piece(I)   I is a piece that may be put on the board
%   mover(I)   I makes a legal move, to the point `to`; castling, double steps and promotion are left out
%   tries(I,J) whether I may legally capture J is of interest
%
% A point is a piece's square, named after the piece, or `to`. Geometry is worked out between
% points, from their files and ranks, and never square by square. So grounding grows with the
% cube of the number of pieces, and again with each tries/2.

#defined mover/1.
#defined tries/2.

#const pawn = 1.  #const knight = 2.  #const bishop = 3.
#const rook = 4.  #const queen = 5.   #const king = 6.

% ---- Choices ----
% on(I): I is on the board. has(P,Attribute,Value): Black is side 0 and White 1.

point(I) :- piece(I).
point(to) :- mover(_).

{ on(I) } :- piece(I).
{ has(I,side,0..1) } = 1 :- piece(I).
{ has(I,kind,pawn..king) } = 1 :- piece(I).
{ has(P,Axis,1..8) } = 1 :- point(P), Axis = (file; rank).
{ turn(0..1) } = 1.

% ---- Geometry ----

offset(P,Q,Axis,B-A) :- has(P,Axis,A), has(Q,Axis,B), P < Q, Axis = (file; rank).
gap(P,Q,Axis,|D|) :- offset(P,Q,Axis,D).
heading(P,Q,Axis,0) :- offset(P,Q,Axis,0).
heading(P,Q,Axis,D/|D|) :- offset(P,Q,Axis,D), D != 0.

% shape(P,Q,S): S is same, straight, diagonal, jump (a knight's) or near (a king's step).
shape(P,Q,same) :- gap(P,Q,file,0), gap(P,Q,rank,0).
shape(P,Q,straight) :- gap(P,Q,_,0), not shape(P,Q,same).
shape(P,Q,diagonal) :- gap(P,Q,file,D), gap(P,Q,rank,D), D > 0.
shape(P,Q,jump) :- gap(P,Q,file,D), gap(P,Q,rank,3-D), D = 1..2.
shape(P,Q,near) :- gap(P,Q,file,X), gap(P,Q,rank,Y), X < 2, Y < 2, X+Y > 0.
shape(Q,P,S) :- shape(P,Q,S), P < Q.

% ray(P,Q,X,Y): Q is reached from P by repeating the step (X,Y).
ray(P,Q,X,Y) :- shape(P,Q,straight), heading(P,Q,file,X), heading(P,Q,rank,Y), |X|+|Y| = 1.
ray(P,Q,X,Y) :- shape(P,Q,diagonal), heading(P,Q,file,X), heading(P,Q,rank,Y), |X|+|Y| = 2.
ray(Q,P,-X,-Y) :- ray(P,Q,X,Y), P < Q.
between(P,M,Q) :- ray(P,M,X,Y), ray(M,Q,X,Y), P != Q.

% aims(I,P,Q): on an empty board, I would attack Q from P.
reach(knight,jump; bishop,diagonal; rook,straight; queen,(diagonal; straight); king,near).
post(I,I) :- piece(I).
post(I,to) :- mover(I).
forward(I,2*S-1) :- has(I,side,S).
aims(I,P,Q) :- post(I,P), has(I,kind,K), reach(K,S), shape(P,Q,S).
aims(I,P,Q) :- post(I,P), has(I,kind,pawn), forward(I,Y), ray(P,Q,(-1; 1),Y), shape(P,Q,near).

% ---- Worlds ----
% A world is the position `now`, the one `next` after the move, or one after a tried capture.

step(next,I,to) :- mover(I).
step(try(I,J),I,J) :- tries(I,J).

% at(W,I,P): in world W, the piece I stands on the point P.
at(now,I,I) :- on(I).
at(W,I,P) :- step(W,I,P), on(I).
at(W,J,J) :- step(W,I,P), on(J), J != I, J != P, not shape(J,P,same).

occupied(W,P) :- at(W,_,P).
blocked(W,P,Q) :- between(P,M,Q), occupied(W,M).
hits(W,I,Q) :- at(W,I,P), aims(I,P,Q), not blocked(W,P,Q).

enemies(I,J) :- has(I,side,S), has(J,side,1-S), I != J.
attacks(W,I,J) :- hits(W,I,Q), at(W,J,Q), enemies(I,J).
exposed(W,S) :- attacks(W,_,J), has(J,kind,king), has(J,side,S).

captured(J) :- on(J), shape(J,to,same).
pushes(I) :- mover(I), forward(I,Y), ray(I,to,0,Y), shape(I,to,near).

% ---- Constraints ----

:- S = 0..1, #count { I : on(I), has(I,kind,king), has(I,side,S) } != 1.
:- on(I), on(J), shape(I,J,same).
:- post(I,P), has(I,kind,pawn), has(P,rank,(1; 8)).
:- exposed(now,S), not turn(S).

:- mover(I), not on(I).
:- mover(I), has(I,side,S), not turn(S).
:- exposed(next,S), turn(S).
:- mover(I), captured(J), not enemies(I,J).
:- mover(I), not hits(now,I,to), not has(I,kind,pawn).
:- mover(I), not hits(now,I,to), captured(_).
:- mover(I), has(I,kind,pawn), not pushes(I), not captured(_).

#show turn/1.
#show man(S,K,X,Y) : on(I), has(I,side,S), has(I,kind,K), has(I,file,X), has(I,rank,Y).
