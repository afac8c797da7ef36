"""The numbers that this page may quote. Change the rate, and the text and the figure follow."""

import numpy as np

from recounted import live, slider

deposit = 1000
rate = 0.07

years = np.arange(31)
balance = deposit * (1 + rate) ** years
doubling_time = np.log(2) / np.log(1 + rate)


# The build calls this at every stop of the slider, and the reader moves between the results.
@live(interest=slider(0.01, 0.12, step=0.01, start=0.03))
def offer(interest: float) -> dict[str, float]:
    return {"last": deposit * (1 + interest) ** years[-1]}
