% The scripts of one cell of the study's design. It extends asp/microrts/script.lp.
%
% Facts:
%   wanted_size(N)          the script has N instructions
%   wanted_loops(N)         and N loops
%   wanted_branching(B)     B is none, plain, negated or two_way; each but none is a single `if`

#defined wanted_size/1.
#defined wanted_loops/1.
#defined wanted_branching/1.

branching(negated) :- role(_,unless).
branching(two_way) :- role(_,else).
branching(plain) :- role(_,if), not branching(two_way).
branching(none) :- not tests(_).

% @hard(study_size) The script does not have the cell's size.
violation(study_size) :- wanted_size(N),
    #sum { 1,S,call : used(S); 1,S,if : tests(S); 1,S,for : scope(S,opens) } != N.

% @hard(study_loops) The script does not have the cell's number of loops.
violation(study_loops) :- wanted_loops(N), not N { scope(S,opens) : slot(S) } N.

% @hard(study_branching) The script does not branch in the cell's way.
violation(study_branching) :- wanted_branching(B), not branching(B).
violation(study_branching) :- 2 { tests(S) : slot(S) }.

% @hard(study_repeats) Two commands give one order to one type, so the later hardly ever matters.
violation(study_repeats) :- uses(F,T), function(F,command), 2 { subject(S,F,T) : slot(S), role(S,plain) }.
