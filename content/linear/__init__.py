"""The article's mathematics, in NumPy alone.

`X` has one row for each example, and its first column is all ones (see `score.with_bias`), so the first
weight is the bias. `y` is the truth, `z` a score and `p` a probability.

A function that a page lists holds no comment or docstring: every language shows the same code, and its prose explains.
"""
