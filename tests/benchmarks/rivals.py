"""The cells that live figures are measured against. They are added to each lesson's notebook."""

_SHARED = """
import ipywidgets
import matplotlib.pyplot as plt
import numpy as np

def rival_slider(name):
    return ipywidgets.FloatSlider(1, min=-4, max=4, step=0.1).add_class(f"rival-{name}")

rival_points = np.random.default_rng(0).normal(size=(100, 2))
rival_grid = np.stack(np.meshgrid(np.linspace(-3, 3, 100), np.linspace(-3, 3, 100)), axis=-1)

def rival_curve(z):
    return np.column_stack([z, 1 / (1 + np.exp(-z))])

def rival_map(w):
    return 1 / (1 + np.exp(-rival_grid @ [w, 1]))

def rival_draw(figure, w):
    left, right = figure.subplots(1, 2)
    image = left.imshow(rival_map(w), extent=(-3, 3, -3, 3), vmin=0, vmax=1, aspect="auto")
    left.scatter(*rival_points.T)
    right.plot(*rival_curve(np.linspace(-8, 8, 200)).T)
    return image, right.scatter(*rival_curve(rival_points @ [w, 1]).T)
"""

RIVALS = {
    "floor": _SHARED
    + """
slider, answer = rival_slider("floor"), ipywidgets.Label("1").add_class("rival-answer")
slider.observe(lambda change: setattr(answer, "value", str(change.new)), "value")
ipywidgets.VBox([slider, answer])
""",
    # Not through `%matplotlib widget`, which would take pyplot away from `interact`.
    "ipympl": """
from ipympl.backend_nbagg import Canvas, FigureManager
from matplotlib.figure import Figure

canvas = Canvas(Figure(figsize=(8.8, 3.7), dpi=100))
FigureManager(canvas, 1)
image, riders = rival_draw(canvas.figure, 1)

def update(change):
    image.set_data(rival_map(change.new))
    riders.set_offsets(rival_curve(rival_points @ [change.new, 1]))
    canvas.draw_idle()

slider = rival_slider("ipympl")
slider.observe(update, "value")
ipywidgets.VBox([slider, canvas])
""",
    "interact": """
@ipywidgets.interact(w=rival_slider("interact"))
def redraw(w):
    rival_draw(plt.figure(figsize=(8.8, 3.7), dpi=100), w)
    plt.show()
""",
}

PYPLOT_LINE = ("import matplotlib.pyplot as plt", "plt.plot([0, 1], [0, 1]);")
