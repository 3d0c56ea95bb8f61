% A linear model of a strategy's score, in units of 1/10000.
% predicted score = intercept + the weights of the strategy's features

model_format(1).
intercept(0).

#defined feature/1.
#defined weight/2.
:~ feature(F), weight(F,W). [-W,F]

