import numpy as np

import values
from linear.models import logistic_regression
from linear.score import classify
from linear.sigmoid import sigmoid
from linear.simulator import Slider

pet_probabilities = [0.8, 0.2]

# A made-up price, in thousands, from a floor area in square metres.
price_w, price_b = 2, -30
areas = np.array([50, 10])
prices = price_w * areas + price_b

# One line, two readings.
w = np.array([3, 2])
b = 0
b_range = Slider(low=-8, high=8, step=0.5)
slope = -w[0] / w[1]
inputs = np.array([2, -2, 10])
predictions = slope * inputs
probes = np.array([[2, 2], [3, -2], [-2, 1], [0.5, -1]])
scores = probes @ w + b
classes = classify(scores)
probabilities = sigmoid(scores)
at_zero = sigmoid(0)
euler = np.e

# The penguins.
flipper = 210
mass_at_flipper = values.mass_line.w * flipper + values.mass_line.b
gentoo_score = values.gentoo_curve.w * flipper + values.gentoo_curve.b
gentoo_probability = sigmoid(gentoo_score)
sex_model = logistic_regression(values.sexed.bill_depth, values.sexed.mass, y=values.sexed.male)
contour_levels = [0.1, 0.9]

# Exercises.
task_w, task_b = np.array([1, -2]), 3
task_point = np.array([3, 4])
task_score = task_point @ task_w + task_b
task_probability = sigmoid(task_score)
task_crossing = -(task_w[0] * task_point[0] + task_b) / task_w[1]
chick_flipper = 100
chick_mass = values.mass_line.w * chick_flipper + values.mass_line.b
