"""Makes the README's animation and thumbnails: python -m notes.tools.pictures."""

import re
from pathlib import Path

from PIL import Image

from helpers import figures
from tests.figures.driver import Driver

ROOT = Path(__file__).parents[2]
PICTURES = ROOT / "notes/manual/pictures"


def main() -> None:
    PICTURES.mkdir(exist_ok=True)
    network = Driver(figures.hidden_space(scene="random_start"))
    network.set("shape", "circles")
    network.set("width", 3)
    network.figure.save(PICTURES / "hidden_space.gif")
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    for name in re.findall(r"pictures/(\w+)\.png", readme):
        picture = getattr(figures, name)()._session.paint(880).reduce(2)
        small = picture.quantize(128, Image.Quantize.MAXCOVERAGE, kmeans=50)
        small.save(PICTURES / f"{name}.png", optimize=True)


if __name__ == "__main__":
    main()
