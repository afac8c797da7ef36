import math

import numpy as np

import values
from linear.approximations import FLAT_FROM, RATIONAL_UNTIL, hard_sigmoid, largest_gap, ultra_fast_sigmoid
from linear.gates import corners, gate, linear_truth_tables, most_right
from linear.penguins import SPECIES
from linear.score import count_errors, with_bias
from linear.sigmoid import sigmoid
from linear.simulator import Slider
from linear.softmax import fit_one_vs_rest, fit_softmax, one_hot, softmax, softmax_loss

_birds = values.penguins

tanh_one = np.tanh(1)
sigmoid_two = sigmoid(2)

# Gates. A truth table lists the outputs in the order of `gate_inputs`.
gate_inputs = corners(2)
_true = gate_inputs > 0
truth_tables = {
    "AND": _true.all(axis=1).astype(int),
    "OR": _true.any(axis=1).astype(int),
    "NAND": 1 - _true.all(axis=1),
    "XOR": _true.sum(axis=1) % 2,
}
gate_slider = Slider(low=-2, high=2, step=0.1)
and_gate = gate(w=[1, 1], b=-1)
or_gate = gate(w=[1, 1], b=1)
nand_gate = gate(w=[-1, -1], b=1)
nand_flips_and = np.array_equal([*nand_gate.w, nand_gate.b], np.negative([*and_gate.w, and_gate.b]))
stray_input = np.array([3, -1])
stray_score = stray_input @ and_gate.w + and_gate.b
wide_and = gate(w=[1, 1, 1], b=-2)
bit_w, bit_b = np.array([10, 10]), -15
bit_cut = -bit_b / bit_w[0]
bit_and = sigmoid(_true @ bit_w + bit_b)
xor_best = most_right(truth_tables["XOR"])
linear_gates = len(linear_truth_tables())
all_gates = 2 ** len(gate_inputs)
_hidden = 2 * np.column_stack([or_gate.outputs, nand_gate.outputs]) - 1
two_layers = (_hidden @ and_gate.w + and_gate.b >= 0).astype(int)

# Cheaper curves.
new_run = 6
old_slope, new_slope = 0.2, 1 / new_run
old_cut = 0.5 / old_slope
new_cut = 0.5 / new_slope
old_gap = largest_gap(lambda z: hard_sigmoid(z, old_slope))
new_gap = largest_gap(lambda z: hard_sigmoid(z, new_slope))
ultra_gap = largest_gap(ultra_fast_sigmoid)
ultra_joint = 2 * RATIONAL_UNTIL
ultra_flat = 2 * FLAT_FROM
ultra_around_joint = ultra_fast_sigmoid(np.array([math.nextafter(ultra_joint, 0), ultra_joint]))

# Three scores, in the order of `species`.
species = list(SPECIES)
scores = np.array([1.5, 0.5, -0.5])
score_slider = Slider(low=-5, high=5, step=0.1)
exponentials = np.exp(scores)
shares = softmax(scores)
sharpen = 5
sharp_shares = softmax(sharpen * scores)
lift = 1000
lifted_shares = softmax(scores + lift)
share_losses = -np.log(shares)
pair_shares = softmax(scores[:2])
pair_sigmoid = sigmoid(scores[0] - scores[1])
digits = 10
digit_pairs = math.comb(digits, 2)
species_pairs = math.comb(len(species), 2)

# Species from bill length and flipper length.
_X = with_bias(_birds.bill_length, _birds.flipper)
rest_weights = fit_one_vs_rest(_X, _birds.species)
rest_sums = sigmoid(_X @ rest_weights).sum(axis=1)
rest_claims = np.sum(_X @ rest_weights >= 0, axis=1)
rest_errors = count_errors(np.argmax(_X @ rest_weights, axis=1), _birds.species)
softmax_weights = fit_softmax(_X, _birds.species)
softmax_predicted = np.argmax(_X @ softmax_weights, axis=1)
softmax_errors = count_errors(softmax_predicted, _birds.species)
species_loss = softmax_loss(_X @ softmax_weights, _birds.species)

# Exercises.
first_only = gate(w=[1, -1], b=-1)
task_exponentials = np.array([1, 2, 5])
task_shares = softmax(np.log(task_exponentials))
task_loss = -np.log(task_shares[species.index("Gentoo")])
task_errors = task_shares - one_hot(np.array(species.index("Gentoo")), len(species))
