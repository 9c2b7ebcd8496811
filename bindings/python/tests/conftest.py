import numpy as np
import pytest
import underfoot as uf


@pytest.fixture
def yard():
    """A floor of 20 x 10 with a wall most of the way across it, and an islet beyond its end."""
    boxes = {
        "floor": uf.Aabb((0, -1, 0), (20, 0, 10)),
        "wall": uf.Aabb((9, 0, 0), (10, 3, 7)),
        "islet": uf.Aabb((23, -1, 0), (27, 0, 10)),
    }
    return uf.World(props=[uf.Prop(box, name=name) for name, box in boxes.items()], cell=0.25)


@pytest.fixture
def points():
    """Two sets of points on, over and off the yard."""
    corners = (-1, 0, -1), (28, 1, 11)
    return np.random.default_rng(1).uniform(*corners, size=(2, 300, 3)).astype(np.float32)


@pytest.fixture
def hall():
    """Makes a level of 8-unit sectors in a row, with a post at each x that is given."""

    def make(*posts, length=64):
        boxes = [((0, -1, 0), (length, 0, 8)), *(((x, 0, 3), (x + 1, 3, 5)) for x in posts)]
        return uf.Scene(props=[uf.Prop(uf.Aabb(*box)) for box in boxes])

    return make


@pytest.fixture
def files():
    """Reads a folder's files, by name."""
    return lambda folder: {file.name: file.read_bytes() for file in folder.iterdir()}
