"""Each page's values, worked out without content/linear/. To quote a new value, add it to the page's module."""

from quoted.oracles import beyond, loss, score, sigmoid, site

ORACLES = {"": site, "score": score, "sigmoid": sigmoid, "loss": loss, "beyond": beyond}
# The article's fits stop, and its searches step, long before the last digit. Some values are as small as 1e-16, so
# there is no absolute tolerance but where an oracle says `with_round_off`.
TOLERANCE = {"rel": 1e-6, "abs": 0}
