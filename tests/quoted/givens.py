"""The numbers that a page may hold without computing them. None is a result: each is chosen, or part of a name."""

# Constants inside {{ … }} and {% … %}, other than subscripts and the digits to show.
CONSTANTS = {
    "": set(),
    "score": {0.5},  # the threshold
    "sigmoid": {0.5, 1},  # the threshold; the whole number before `first_one`
    "loss": {0.5, "L1", "L2"},  # the threshold; rows of a table
    "beyond": {0.5},  # the threshold, and the middle of a ramp
}

# Numerals typed in prose, captions and alt text. The classes and the ends of a probability are 0 and 1.
IN_PROSE = {
    "": "3 4 6 2006 2020",  # the references' chapters and years
    "score": "0 1 3 5 8",  # chapter 3; handwritten digits
    "sigmoid": "0 1 3",  # chapter 3
    "loss": "0 1",
    "beyond": "0 1 2 3",  # versions of Keras
}

# Numerals typed in formulas, subscripts and exponents included.
IN_MATH = {
    "": "2",
    "score": "0 1 2",
    "sigmoid": "0 1 2 99",  # the odds at the edge of the band
    "loss": "0 1 2 4",  # the slope w/4
    "beyond": "0 1 2",
}
