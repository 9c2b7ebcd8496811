"""Square levels of any side, in metres, that are alike all over."""

from collections.abc import Callable

import numpy as np
import underfoot as uf
from numpy.typing import ArrayLike, NDArray


def height(x: ArrayLike, z: ArrayLike) -> NDArray[np.float64]:
    x, z = np.asarray(x, np.float64), np.asarray(z, np.float64)
    bumps = np.sin(x / 11 + 1) * np.sin(z / 13)
    return np.asarray(9 * np.sin(x / 70) * np.cos(z / 90) + bumps)


def buildings(side: int, plot: int, ground: Callable[[float, float], float]) -> list[uf.Prop]:
    """A box of 5 to 12 m on each plot, turned any way."""
    rng, props = np.random.default_rng(1), []
    for row, column in np.ndindex(side // plot, side // plot):
        x, z = (column + 0.5) * plot, (row + 0.5) * plot
        width, depth = rng.uniform(2.5, 6, 2)
        placed = uf.Transform.translation((x, ground(x, z), z))
        box = uf.Aabb((-width, -3, -depth), (width, 5, depth))
        props.append(uf.Prop(box, transform=uf.Transform.turn(rng.uniform(0, 90)).then(placed)))
    return props


def hills(side: int) -> uf.Scene:
    """A vertex every 2 m, none of it level, and a building every 32 m."""
    row = side // 2 + 1
    x, z = np.mgrid[0:row, 0:row]
    vertices = np.stack([2 * x, height(2 * x, 2 * z), 2 * z], axis=-1).reshape(-1, 3)
    corners = (x[:-1, :-1] * row + z[:-1, :-1]).reshape(-1, 1, 1)
    triangles = (corners + np.array([(0, 1, row + 1), (0, row + 1, row)])).reshape(-1, 3)
    houses = buildings(side, 32, lambda x, z: float(height(x, z)))
    return uf.Scene(props=[uf.Prop(uf.Mesh(vertices, triangles)), *houses])


def town(side: int) -> uf.Scene:
    """Level ground, and a building every 20 m."""
    floor = uf.Prop(uf.Aabb((0, -1, 0), (side, 0, side)))
    return uf.Scene(props=[floor, *buildings(side, 20, lambda x, z: 0)])


def voxels(side: int) -> uf.Scene:
    """The hills in blocks of 1 m, 32 deep on average."""
    grid = uf.VoxelGrid()
    grid.add_block("stone")
    for first in range(0, side, 64):
        x, y, z = np.ogrid[first : first + 64, -32:16, 0:side]
        grid.write_region((first, -32, 0), (y < height(x, z)).astype(np.uint16))
    return uf.Scene(voxels=grid)


LEVELS = {"hills": hills, "town": town, "voxels": voxels}
