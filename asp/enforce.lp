% Forbids every named violation in one place, so that a clash can be explained by leaving this out.
%
%   violation(N)  the hard constraint N is broken
%   lifted(N)     a user's file has switched N off

#defined violation/1.
#defined lifted/1.

:- violation(N), not lifted(N).
