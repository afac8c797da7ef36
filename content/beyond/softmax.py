from typing import Any

import values
from linear.controls import axis, slider
from recounted.translator import Translator


def data(t: Translator) -> dict[str, Any]:
    return {
        "species": values.species,
        "scores": values.scores,
        "sliders": [
            slider(values.score_slider, name, symbol)
            for name, symbol in zip(values.species, ("z₁", "z₂", "z₃"), strict=True)
        ],
        "axis": axis(t(en="Probability", vi="Xác suất"), 0, 1.14, [0, 0.5, 1]),
        "words": {
            "plot": t(
                en="A bar for the probability of each species, and the three stacked, which reach exactly 1.",
                vi="Mỗi loài một cột xác suất; ba cột chồng lên nhau vừa đúng bằng 1.",
            ),
            "columns": [
                t(en="Score z", vi="Điểm số z"),
                "exp(z)",
                t(en="Probability", vi="Xác suất"),
            ],
            "sum": t(en="Sum", vi="Tổng"),
            "lift": t(en="Add 1 to all", vi="Cùng cộng 1"),
            "double": t(en="Double all", vi="Cùng nhân 2"),
            "passes": t(
                en="“{button}” would push a score past the end of its slider.",
                vi="“{button}” sẽ đẩy một điểm số ra ngoài thanh trượt.",
            ),
            "bothPass": t(
                en="Either button would push a score past the end of its slider.",
                vi="Cả hai nút đều sẽ đẩy một điểm số ra ngoài thanh trượt.",
            ),
            "rounded": t(
                en="Before rounding, the probabilities add up to exactly 1.",
                vi="Trước khi làm tròn, các xác suất có tổng đúng bằng 1.",
            ),
        },
    }
