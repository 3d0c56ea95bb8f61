model_format(1).
residual(5000).
#defined trait/1.
weight(uses(train,worker),1).
