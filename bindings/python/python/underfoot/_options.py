"""The keyword arguments that several calls share. None stands for the default."""

import os
from collections.abc import Sequence
from typing import Literal, TypeAlias, TypedDict

FilePath: TypeAlias = str | os.PathLike[str]


class ReadOptions(TypedDict, total=False):
    """How to read a file. Its axes are turned to Y up first, then mirrored, then scaled."""

    scale: float | None
    """Multiplies every length: 0.01 for a file in centimetres."""
    up: Literal["y", "z"] | None
    mirror: Literal["x", "z"] | None
    block_size: float | None
    """The size of a voxel, a map's cell or an image's pixel."""
    heights: Sequence[float] | None
    """Reads a PNG as a heightmap, with black and white at these two heights."""
    threshold: int | None
    """A pixel of a mask blocks if its red, green and blue are all below this."""
    flip_x: bool | None
    flip_z: bool | None
    opaque: bool | None
    """Makes every voxel an opaque, solid cube."""
    terrain_hiding: bool | None
    """Whether the hills of a `.geo` grid hide what is behind them. By default they do not."""
    edges_hiding: bool | None
    """Whether the border edges of a navmesh hide what is behind them. By default they do."""
    surface: FilePath | None
    """The JSON file that says what the words of a map document stand for."""
    skip: Sequence[str] | None
    """Leaves out the parts with these names, and all under them. `*` and `?` are wild."""


class LatticeOptions(TypedDict, total=False):
    """How finely to bake."""

    cell: float | None
    """The width of a column: by default 1/12, a voxel, or half a heightmap's pixel."""
    cell_height: float | None
    """Gaps between solids that are thinner than this are closed."""
    tile_cells: int | None
    """The columns along a tile's side: 8, 16, 32 or 64."""


class LimitOptions(TypedDict, total=False):
    """How much memory a world may take."""

    memory_limit: int | None
    """A bake or an edit that would take more bytes is refused. The default is 4 GiB."""
    cache_budget: int | None
    """The bytes kept for bodies that were not prepared. The default is 256 MiB."""


class BakeOptions(LatticeOptions, LimitOptions, total=False):
    """The settings of a world."""


class CutOptions(ReadOptions, LatticeOptions, total=False):
    """How to read a level and bake its sectors."""


class OpenOptions(ReadOptions, BakeOptions, total=False):
    """How to read a file and bake it."""
