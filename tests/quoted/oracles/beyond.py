"""Oracles for chapter 4."""

from fractions import Fraction
from itertools import combinations, pairwise, product
from types import SimpleNamespace as Record

import numpy as np
import pytest
import statsmodels.api as sm
from scipy import optimize, special

from quoted.oracles.site import SPECIES
from quoted.oracles.tools import dot, fractions, logit, mp, sigmoid, slider


def oracles(birds):
    tanh = {"tanh_one": mp.tanh(1), "sigmoid_two": sigmoid(2)}
    return tanh | gates() | approximations() | shares() | species(birds) | exercises()


def corners(inputs):
    return list(product([-1, 1], repeat=inputs))


def gate(w, b):
    scores = [dot(w, corner) + b for corner in corners(len(w))]
    return Record(w=w, b=b, scores=scores, outputs=[int(z >= 0) for z in scores])


def is_linear(table):
    """Ask a linear program whether any weights at all put each corner on its side."""
    sides = [[-sign * x for x in (1, *corner)] for sign, corner in zip(table, corners(2), strict=True)]
    return optimize.linprog([0, 0, 0], A_ub=sides, b_ub=[-1] * len(sides), bounds=(None, None)).success


def gates():
    and_gate, or_gate, nand_gate = gate([1, 1], -1), gate([1, 1], 1), gate([-1, -1], 1)
    stray = [3, -1]
    bit_w, bit_b = [10, 10], -15
    tables = corners(len(corners(2)))
    linear = list(filter(is_linear, tables))
    xor = [-x1 * x2 for x1, x2 in corners(2)]
    return {
        "gate_inputs": corners(2),
        "truth_tables": {"AND": [0, 0, 0, 1], "OR": [0, 1, 1, 1], "NAND": [1, 1, 1, 0], "XOR": [0, 1, 1, 0]},
        "gate_slider": slider("-2 2 0.1"),
        "and_gate": and_gate,
        "or_gate": or_gate,
        "nand_gate": nand_gate,
        "nand_flips_and": nand_gate.scores == [-z for z in and_gate.scores],
        "two_layers": [one and other for one, other in zip(or_gate.outputs, nand_gate.outputs, strict=True)],
        "wide_and": gate([1, 1, 1], -2),
        "stray_input": stray,
        "stray_score": dot(and_gate.w, stray) + and_gate.b,
        "bit_w": bit_w,
        "bit_b": bit_b,
        "bit_cut": optimize.brentq(lambda total: dot(bit_w, [total / 2] * 2) + bit_b, 0, 2),
        "bit_and": [sigmoid(dot(bit_w, bits) + bit_b) for bits in product([0, 1], repeat=2)],
        "xor_best": max(np.equal(table, xor).sum() for table in linear),
        "linear_gates": len(linear),
        "all_gates": len(tables),
    }


def largest_gap(pieces, joints):
    """Return how far a curve strays from the sigmoid for z ≥ 0: at an end of a piece, or at a peak inside one."""
    gaps = []
    for piece, (low, high) in zip(pieces, pairwise([0, *map(float, joints), 50]), strict=True):

        def gap(z, piece=piece):
            return abs(piece(z) - special.expit(z))

        z, step = np.linspace(low, high, 200, retstep=True)
        near = max(z, key=gap)
        bounds = max(low, near - step), min(high, near + step)
        gaps += [(gap(at), at) for at in (near, optimize.minimize_scalar(lambda z: -gap(z), bounds=bounds).x)]
    size, at = max(gaps)
    return Record(size=size, at=pytest.approx(at, abs=0.001))  # the article searches in thousandths


def ramp_gap(slope):
    return largest_gap([lambda z: float(slope) * z + 0.5, lambda z: 1], [1 / (2 * slope)])


def approximations():
    old_slope, new_slope = fractions("0.2 1/6")
    # Theano's three pieces, with its constants, written in terms of z.
    joint, flat = fractions("3.4 6")
    ultra = [
        lambda z: 0.5 + 0.75 * z / (2 + z),
        lambda z: 0.5 + 0.935409070603099 / 2 + 0.0458812946797165 * (z - joint) / 4,
        lambda z: 0.5 + 0.99505475368673 / 2,
    ]
    return {
        "old_slope": old_slope,
        "new_slope": new_slope,
        "new_run": 1 / new_slope,
        "old_cut": Fraction(1, 2) / old_slope,
        "new_cut": Fraction(1, 2) / new_slope,
        "old_gap": ramp_gap(old_slope),
        "new_gap": ramp_gap(new_slope),
        "ultra_gap": largest_gap(ultra, [joint, flat]),
        "ultra_joint": joint,
        "ultra_flat": flat,
        "ultra_around_joint": [piece(joint) for piece in ultra[:2]],
    }


def shares():
    scores, sharpen, digits = [1.5, 0.5, -0.5], 5, 10
    return {
        "scores": scores,
        "score_slider": slider("-5 5 0.1"),
        "exponentials": [mp.exp(z) for z in scores],
        "shares": list(special.softmax(scores)),
        "sharpen": sharpen,
        "sharp_shares": list(special.softmax([sharpen * z for z in scores])),
        "lift": 1000,
        "lifted_shares": [mp.exp(z + 1000) / sum(mp.exp(each + 1000) for each in scores) for z in scores],
        "share_losses": -special.log_softmax(scores),
        "pair_shares": special.softmax(scores[:2]),
        "pair_sigmoid": sigmoid(scores[0] - scores[1]),
        "digits": digits,
        "digit_pairs": len(list(combinations(range(digits), 2))),
    }


def species(birds):
    y, names = birds.species.map(SPECIES.index).to_numpy(), SPECIES
    X = birds[["bill_length", "flipper"]].to_numpy()
    fits = [logit(y == k, X) for k in range(len(names))]
    rest = np.column_stack([fit.predict() for fit in fits])
    joint = sm.MNLogit(y, sm.add_constant(X)).fit(disp=False, tol=1e-12)
    against_first = np.insert(joint.params, 0, 0, axis=1)
    return {
        "species": names,
        "rest_weights": np.column_stack([fit.params for fit in fits]),
        "rest_claims": (rest >= 0.5).sum(axis=1),
        "softmax_weights": against_first - against_first.mean(axis=1, keepdims=True),
        "species_pairs": len(list(combinations(names, 2))),
        "rest_sums": rest.sum(axis=1),
        "rest_errors": np.sum(rest.argmax(axis=1) != y),
        "softmax_errors": np.sum(joint.predict().argmax(axis=1) != y),
        "species_loss": -joint.llf / len(y),
    }


def exercises():
    exponentials, gentoo = [1, 2, 5], 1
    scores = [mp.log(e) for e in exponentials]

    def loss(*z):
        return mp.log(sum(map(mp.exp, z))) - z[gentoo]

    return {
        "first_only": gate([1, -1], -1),
        "task_exponentials": exponentials,
        "task_shares": [Fraction(e, sum(exponentials)) for e in exponentials],
        "task_loss": loss(*scores),
        "task_errors": [mp.diff(loss, scores, orders) for orders in [(1, 0, 0), (0, 1, 0), (0, 0, 1)]],
    }
