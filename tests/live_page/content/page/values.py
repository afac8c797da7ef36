import numpy as np
import pandas as pd

from recounted import choice, live, slider

deposit, secret = 1000, 987654321


@live(rate=slider(0, 0.2, step=0.05, start=0.05), years=choice(10, 30))
def growth(rate, years):
    balance = deposit * (1 + rate) ** np.arange(years + 1)
    rows = pd.DataFrame({"year": np.arange(0, years + 1, 10), "gain": balance[::10] / deposit})
    return {"first": balance[:11], "last": balance[-1], "rows": rows, "unshown": secret + years}


@live(drug=choice("a", "b</script>"), kg=slider(10, 40, step=10, start=20))
def dose(drug, kg):
    return {"mg": (2.5 if drug == "a" else 10) * kg - 50, "p": 0.5**kg * 100}
