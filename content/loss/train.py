import numpy as np

rows = np.loadtxt("penguins.csv", str, delimiter=",", skiprows=1)
rows = rows[rows[:, 4] != "NA"]
x = rows[:, 4].astype(float)
y = rows[:, 0] == "Gentoo"


def train(x: np.ndarray) -> float:
    w, b, eta = 0.0, 0.0, 10
    for _ in range(1000):
        z = w * x + b
        p = 1 / (1 + np.exp(-z))
        w -= eta * np.mean((p - y) * x)
        b -= eta * np.mean(p - y)
    return -b / w


print(train(x))
m, s = x.mean(), x.std()
print(m + s * train((x - m) / s))
