from itertools import count
from typing import Any

import numpy as np

import values
from linear.arrays import Floats
from linear.controls import axis, slider
from linear.decisions import confusion
from linear.sigmoid import logit
from recounted.translator import Translator


def rounded_cut(cut: float, lengths: Floats) -> float:
    """Round to one place, or to as many more as it takes to leave every bird on its own side."""
    candidates = (round(cut, places) for places in count(1))
    return next(shown for shown in candidates if np.array_equal(lengths >= shown, lengths >= cut))


def data(t: Translator) -> dict[str, Any]:
    birds, curve, stops = values.penguins, values.gentoo_curve, values.threshold_slider.stops
    outcomes = [confusion(curve.outputs, birds.gentoo, threshold) for threshold in stops]
    return {
        "start": {"threshold": values.even.threshold},
        "curve": {"w": curve.w, "b": curve.b},
        # For each class, its flipper lengths and how many birds have each.
        "birds": [np.unique(birds.flipper[birds.gentoo == label], return_counts=True) for label in (0, 1)],
        "totals": np.bincount(birds.gentoo),
        "costs": [values.miss_cost, values.alarm_cost],
        # One entry for each stop of the slider.
        "misses": [outcome.misses for outcome in outcomes],
        "alarms": [outcome.false_alarms for outcome in outcomes],
        "cuts": [rounded_cut(cut, birds.flipper) for cut in (logit(stops) - curve.b) / curve.w],
        "slider": slider(values.threshold_slider, t(en="Threshold", vi="Ngưỡng")),
        "axes": {
            "x": axis(t(en="Flipper length (mm)", vi="Chiều dài cánh (mm)"), 184.5, 225.5, range(190, 221, 10)),
            "y": axis(t(en="Probability of Gentoo", vi="Xác suất là Gentoo"), 0, 1, [0, 0.5, 1]),
        },
        "words": {
            "plot": t(
                en="The probability of Gentoo against flipper length, cut by the threshold. "
                "Each bird is one mark: Gentoos pile from the top, and other penguins from the bottom.",
                vi="Xác suất là Gentoo theo chiều dài cánh, bị ngưỡng cắt ngang. "
                "Mỗi con chim là một dấu: Gentoo xếp từ trên xuống, loài khác xếp từ dưới lên.",
            ),
            "key": t(
                en="One mark for each bird. Mistakes are ringed.",
                vi="Mỗi dấu là một con chim. Khoanh tròn là đoán sai.",
            ),
            "classes": [t(en="Other", vi="Loài khác"), "Gentoo"],
            "said": [t(en="Called other", vi="Đoán loài khác"), t(en="Called Gentoo", vi="Đoán Gentoo")],
            "misses": t(en="Misses", vi="Bỏ sót"),
            "alarms": t(en="False alarms", vi="Báo nhầm"),
            "cut": t(en="Gentoo from", vi="Đoán Gentoo từ"),
            "handle": t(en="Threshold on the curve", vi="Ngưỡng trên đường cong"),
            "more": t(en="more", vi="con nữa"),
            "cost": t(en="Cost", vi="Thiệt hại"),
        },
    }
