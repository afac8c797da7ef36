import values


def draw(fig, t):
    ax = fig.subplots()
    ax.plot(values.growth.first)
    ax.set_ylim(bottom=0)
