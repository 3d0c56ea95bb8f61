% A chess scorecard. Each rule is a weak constraint that costs minus its points, so an optimal
% answer set plays a move with the most points.
%
% Facts, which `stratagem chess match scorecard.pl POSITIONS --facts` prints:
%   legal(M)       M is a legal move, in UCI notation
%   fits(R,M)      the rule R holds for M; given only for rules that are not written out below
%   the vocabulary's predicates, without their position
#defined legal/1. #defined fits/2.

1 { play(M) : legal(M) } 1.

#show play/1.
