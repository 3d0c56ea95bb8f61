captures(P, M) :- is_capture(P, M).
