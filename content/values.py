"""Results that more than one page quotes."""

from pathlib import Path

import numpy as np

from linear.models import fit_line, logistic_regression
from linear.penguins import load_penguins
from linear.simulator import Slider

_data = Path(__file__).parent / "data" / "penguins.csv"
penguins = load_penguins(_data)
sexed = load_penguins(_data, known_sex=True)
shortest_flipper = penguins.flipper.min()

mass_line = fit_line(penguins.flipper, penguins.mass)
gentoo_curve = logistic_regression(penguins.flipper, y=penguins.gentoo)

points = np.array([-4.5, -3.2, -2.1, -1.3, -0.5, 0.5, 1.3, 2.1, 3.2, 4.5])
labels = np.array([0, 0, 0, 0, 0, 1, 1, 1, 1, 1])
w_slider = Slider(low=-3, high=3, step=0.1)
b_slider = Slider(low=-6, high=6, step=0.1)
weight_penalty = 0.01
