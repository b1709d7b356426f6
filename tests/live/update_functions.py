"""Update functions as people write them. Each case is a cell that defines `update(k)`, k in 1…5.

The cell starts with `figure, ax = plt.subplots()`, and may make another figure. In STAY the first
picture's limits stay. In FOLLOW each call chooses its own, or its data leave the first view.
"""

STAY = {
    "fixed title, set_ydata": """
ax.set_title("Response")
(line,) = ax.plot(x, np.tanh(x))
update = lambda k: line.set_ydata(np.tanh(k * x) * k)""",
    "title in the function": """
(line,) = ax.plot(x, x)
def update(k):
    line.set_ydata(np.sin(k * x))
    ax.set_title(f"k = {k}")""",
    "mathtext, only sometimes": r"""
(line,) = ax.plot(x, x)
def update(k):
    line.set_ydata(x / k)
    if k > 3:
        ax.set(title=rf"$\frac{{x}}{{{k}}}$", ylabel=r"$\sigma$", facecolor="wheat")
        figure.suptitle("Large")
        ax.grid()""",
    "fixed and redrawn series": """
ax.scatter(x, np.sin(x), label="healthy")
ax.plot(x, x / 3, "k")
ax.plot(x, x / 4)
def update(k):
    ax.scatter(x, np.sin(x) + k / 4, label="ill")
    ax.plot(x, x / k)
    ax.fill_between(x, 0, x / k, alpha=0.3)
    ax.legend()""",
    "legend finds a free corner": """
(line,) = ax.plot(x, x, label="line")
ax.legend()
update = lambda k: line.set_ydata(x * (-1) ** k)""",
    "legend beside the panel": """
(line,) = ax.plot(x, x, label="line")
ax.legend(bbox_to_anchor=(1, 1))
update = lambda k: line.set_ydata(x * (-1) ** k)""",
    "hidden line, figure legend": """
(line,) = ax.plot(x, x, label="line")
figure.legend()
update = lambda k: line.set_visible(k % 2)""",
    "clim with a colour bar": """
image = ax.imshow(z)
figure.colorbar(image)
update = lambda k: image.set_clim(0, k)""",
    "autoscale with a colour bar": """
image = ax.imshow(z)
figure.colorbar(image, label="z")
def update(k):
    image.set_data(z**k)
    image.autoscale()""",
    "image under a grid and an inset": """
image = ax.imshow(z, vmin=0, vmax=9)
ax.grid()
ax.tick_params(direction="in", length=9)
ax.inset_axes([0.5, 0.5, 0.4, 0.4]).plot(x)
update = lambda k: image.set_data(z / k)""",
    "labelled contours": """
update = lambda k: ax.clabel(ax.contour(x, x, z + k * x, 4))""",
    "colour bar in the function": """
update = lambda k: figure.colorbar(ax.contourf(x, x, z * k), ax=ax)""",
    "removes the set-up's artist, then its own": """
band = ax.fill_between(x, -3, 3)
def update(k):
    global band
    band.remove()
    band = ax.fill_between(x, -k / 2, k / 2, color="red")""",
    "keeps a list of what it drew": """
drawn = []
def update(k):
    while drawn:
        drawn.pop().remove()
    drawn.extend(ax.plot(x, np.sin(k * x)))""",
    "makes its line on the first call": """
def make():
    line = None
    def update(k):
        nonlocal line
        if line is None:
            (line,) = ax.plot(x, np.sin(k * x))
        line.set_ydata(np.sin(k * x))
    return update
update = make()""",
    "a method": """
class Demo:
    def __init__(self):
        self.parts = {"note": None}
    def draw(self, k):
        if self.parts["note"]:
            self.parts["note"].remove()
        self.parts["note"] = ax.annotate(k, (k / 6, 0.2), (0.5, 0.8), arrowprops={})
update = Demo().draw""",
    "removes every line": """
ax.plot(x, x)
def update(k):
    for line in ax.lines[: k % 2]:
        line.remove()
    ax.axvline(k - 3)""",
    "scatter, changed in place": """
dots = ax.scatter(x, np.sin(x), c=x)
ax.spines[["left", "bottom"]].set_position("zero")
def update(k):
    dots.get_offsets()[5 * k] = 0, 0.5
    dots.set_sizes([30 * k])""",
    "bar heights": """
bars = ax.bar(["a", "b", "c"], [5, 5, 5])
def update(k):
    bars[k % 3].set_height(k)
    ax.bar_label(bars)""",
    "a further category": """
ax.bar(["a", "b"], [5, 4])
update = lambda k: ax.bar([f"c{k}"], [k])""",
    "hist": """
update = lambda k: ax.hist(table.a, bins=3 * k)""",
    "errorbar and boxplot": """
def update(k):
    ax.errorbar([0, 2], [0, 1], k / 5, capsize=3, label="mean")
    ax.legend()
    return ax.boxplot(table.a * k)""",
    "twin axes": """
(line,) = ax.plot(x, x, linewidth=6)
twin = ax.twinx()
twin.plot(x, x**2, "r")
twin.grid()
(dot,) = twin.plot([0], [1], "go")
def update(k):
    line.set_ydata(x / k)
    dot.set_data([k - 3], [k])""",
    "constrained, shared, with a suptitle": """
figure, (a, b) = plt.subplots(1, 2, sharey=True, layout="constrained")
figure.suptitle("Both")
lines = a.plot(x, x) + b.plot(x, -x)
def update(k):
    lines[k % 2].set_ydata(np.cos(k * x))""",
    "subfigures": """
figure = plt.figure(layout="constrained")
left, right = figure.subfigures(1, 2, facecolor="wheat")
(line,) = left.subplots().plot(x, x)
right.subplots().set_title("Empty")
update = lambda k: line.set_ydata(x / k)""",
    "log scales": """
(line,) = ax.loglog(x + 4, x + 4)
update = lambda k: line.set_ydata((x + 4) ** (k / 3))""",
    "patch, order and clipping": """
circle = ax.add_patch(plt.Circle((0, 0), 1, color="red"))
ax.plot(x, x, linewidth=8)
def update(k):
    circle.set(radius=k, zorder=3 if k == 2 else 1, clip_on=k != 5)""",
    "a note tied to a line": """
ax.plot(x, x)
(dot,) = ax.plot([0], [0], "o")
ax.annotate("here", (1, 1), xycoords=dot)
update = lambda k: dot.set_data([k - 3], [0])""",
    "a formatter that reads a variable": """
unit = [1]
(line,) = ax.plot(x, x)
ax.xaxis.set_major_formatter(lambda value, _: f"{value * unit[0]:g}")
def update(k):
    unit[0] = k
    line.set_ydata(x / k)""",
    "blitting style": """
(line,) = ax.plot(x, x, animated=True)
def update(k):
    line.set_ydata(x / k)
    figure.canvas.draw_idle()
    return (line,)""",
    "quiver": """
arrows = ax.quiver(x[::8], x[::8], 1, 1, scale=20)
update = lambda k: arrows.set_UVC(k, 3 - k)""",
    "polar": """
figure, ax = plt.subplots(subplot_kw={"projection": "polar"})
(line,) = ax.plot(x + 3, x + 3)
update = lambda k: line.set_ydata(3 + 3 * np.sin(k * x))""",
    "3-D": """
figure, ax = plt.subplots(subplot_kw={"projection": "3d"})
def update(k):
    ax.plot_surface(*np.meshgrid(x[::6], x[::6]), z[::6, ::6] / k, cmap="viridis")
    ax.view_init(30, 20 * k)""",
    "pandas legend": """
table.b.plot(ax=ax, legend=True)
update = lambda k: table.a.rolling(k).mean().plot(ax=ax, label=f"window {k}", legend=True)""",
    "pandas scatter with colours": """
update = lambda k: (table[["a", "b"]] / k).plot.scatter("a", "b", c="a", ax=ax)""",
    "pandas bars with a second axis": """
update = lambda k: table[["a", "b"]][:k].plot.bar(ax=ax, secondary_y="b")""",
    "a column's hist": """
update = lambda k: table.a.hist(ax=ax, bins=2 + k)""",
    "seaborn histplot": """
update = lambda k: sns.histplot(table, x="a", hue="group", bins=2 + k, ax=ax)""",
    "seaborn scatterplot and regplot": """
def update(k):
    sns.scatterplot(table[: 8 * k], x="a", y="b", hue="group", ax=ax)
    sns.regplot(table, x="a", y="b", order=k, ci=None, scatter=False, ax=ax)""",
}

FOLLOW = {
    "a menu brings more categories": """
def update(k):
    sns.boxplot(x=list("abcdefgh"[: 2 if k == 3 else 3 + k] * 20)[:40], y=table.a, ax=ax)""",
    "more boxes": """
update = lambda k: ax.boxplot([table.a] * (2 if k == 3 else 3 + k))""",
    "every bar's end leaves the view": """
update = lambda k: ax.bar(["a", "b"], [2, 1] if k == 3 else [70 * k, 30])""",
    "relim and autoscale_view": """
(line,) = ax.plot(x, x)
def update(k):
    line.set_ydata(x * 10**k)
    ax.relim()
    ax.autoscale_view()""",
    "set_xlim and set_ylim": """
ax.plot(x, x)
update = lambda k: ax.axis([-k, k, -1, k])""",
    "clear": """
def update(k):
    ax.clear()
    ax.plot(x, x**k, label="power")
    ax.set_title(k)
    ax.legend()
    figure.tight_layout()""",
    "clears the figure": """
def update(k):
    figure.clear()
    for panel in figure.subplots(1, 1 + k % 2, squeeze=False)[0]:
        panel.plot(x, k * x)""",
    "data leave the view": """
update = lambda k: ax.hist(table.a + 100**k)""",
    "an empty first picture": """
update = lambda k: k != 3 and ax.plot(x, k * x) or None""",
    "imshow of another size": """
update = lambda k: ax.imshow(z[: 5 * k, : 7 * k])""",
    "pie": """
update = lambda k: ax.pie([k, 2, 3], labels=["a", "b", "c"])""",
    "pandas dates": """
daily = table.a.set_axis(pd.date_range("2020-01-01", periods=40))
def update(k):
    daily.resample(f"{k}D").mean().plot(ax=ax, ylim=(-3, 3))""",
    "seaborn heatmap": """
update = lambda k: sns.heatmap(z[:k, :3], annot=True, ax=ax)""",
    "seaborn boxplot": """
def update(k):
    ax.cla()
    sns.boxplot(table[: 8 * k], x="group", y="a", ax=ax)""",
}
