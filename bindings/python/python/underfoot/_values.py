"""The plain values that calls take. They are checked by the call that uses them."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Literal, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._native import Mesh, Transform, VoxelGrid

Point: TypeAlias = Sequence[float] | NDArray[np.floating[Any] | np.integer[Any]]
"""Three numbers: a point or a direction in world units, with Y up."""

Cell: TypeAlias = Sequence[int] | NDArray[np.integer[Any]]
"""Three whole numbers."""

Vec3: TypeAlias = tuple[float, float, float]
"""A point as answers give it."""

LinkTag: TypeAlias = Literal["plain", "ladder", "lift", "teleport", "door"]


class Aabb(NamedTuple):
    """A box along the axes, faces included."""

    min: Point
    max: Point


@dataclass(frozen=True, slots=True)
class Body:
    """An upright cylinder that walks, placed by the centre of its feet. Radius 0 is a point."""

    radius: float
    height: float
    _: KW_ONLY
    step: float = 0.5
    """The highest rise or fall that it takes in its stride."""
    slope: float = 45.0
    """The steepest ground that it stands on, in degrees."""
    drop: float = 0.0
    """The furthest that it drops off a ledge."""
    jump: float = 0.0
    """The widest gap that it jumps."""
    climb: bool = False
    """Whether it goes up and down climbable blocks."""
    flags: int = 0
    """The bits that links may ask for."""


@dataclass(frozen=True, slots=True)
class Settle:
    """How far a query may move a point to put it where the body can stand."""

    sideways: float
    up: float
    down: float


@dataclass(frozen=True, slots=True)
class Walk:
    """A body, and all else that a walking query can be told. A bare `Body` serves too."""

    body: Body
    _: KW_ONLY
    partial: bool = False
    """With no way to the goal, go as near as possible."""
    search: Literal["fast", "near_exact", "exact"] = "fast"
    """`fast` is within 1% of the shortest on average, and `near_exact` always within 5%."""
    budget: int | None = None
    """The most steps of the search."""
    costs: Mapping[int, float] = field(default_factory=dict, hash=False)
    """Other costs for some areas, by their numbers."""
    forbid: Collection[int] = ()
    """Areas to keep out of."""
    settle: Settle | None = None
    """By default the radius plus 0.25 sideways, a step up and the body's height down."""


@dataclass(frozen=True, slots=True)
class Within:
    """A goal: anywhere within a distance of a point, which need not be standable."""

    point: Point
    distance: float


@dataclass(frozen=True, slots=True)
class NearestOf:
    """A goal: whichever of several points is cheapest to reach."""

    points: ArrayLike


Goal: TypeAlias = Point | Within | NearestOf


@dataclass(frozen=True, slots=True, kw_only=True)
class Filter:
    """Which blocks and props count for a ray, a sight line or a height."""

    layers: int | None = None
    """A mask of 32 bits. By default every layer counts."""
    stopping: Literal["sight", "bodies", "either", "anything"] | None = None
    """By default sight heeds what stops sight, heights what stops bodies, and rays either."""
    ignore: Collection[int] = ()
    """The ids of props to pass through."""
    ignore_kinematic: bool = False
    through_unloaded: bool = False
    """Takes a sector that is not loaded for empty space, where otherwise it is an error."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Traits:
    """What a block or a prop stops, which layers it is on and what kind of ground it makes."""

    stops_bodies: bool = True
    stops_sight: bool = True
    layers: int = 1
    """A mask of 32 bits."""
    area: int = 0
    """From 0 to 255."""


@dataclass(frozen=True, slots=True)
class Prop:
    """A box, a mesh or a small voxel grid, placed in a world."""

    shape: Aabb | Mesh | VoxelGrid
    _: KW_ONLY
    transform: Transform = field(default_factory=Transform)
    traits: Traits = Traits()
    name: str | None = None
    kinematic: bool = False
    """It moves with no bake. Rays and sight meet it, but paths do not."""


@dataclass(frozen=True, slots=True)
class Link:
    """A way between two points that is not a walk: a ladder, a lift, a teleport."""

    start: Point
    end: Point
    _: KW_ONLY
    two_way: bool = False
    enabled: bool = True
    cost: float | None = None
    """The length of a walk that costs as much. By default, the distance between its ends."""
    flags: int = 0
    """Bits that a body must all have."""
    tag: LinkTag = "plain"
    number: int = 0
    """The game's own number for it."""


@dataclass(frozen=True, slots=True)
class Moves:
    """How a unit moves over a grid of cells."""

    neighbors: Literal["four", "eight", "fly"]
    _: KW_ONLY
    cut_corners: bool = False
    """Lets a diagonal move brush blocked cells."""
    size: Cell | None = None
    """The box that the unit covers, of which its own cell is the lowest corner."""
    blocked: ArrayLike = ()
    """More cells to treat as blocked."""
    corners_only: bool = False
    """Gives just a path's ends and the cells where it turns."""
    partial: bool = False
    """With no way to the goal, go as near as possible."""
    budget: int | None = None
    """The most steps of the search."""


@dataclass(frozen=True, slots=True)
class Agent:
    """How a member of a crowd moves."""

    walk: Body | Walk
    speed: float
    """In world units a second."""
    _: KW_ONLY
    personal_radius: float | None = None
    """Keeps other agents off by this radius, and only walls by the body's."""
    squeezing: float | None = None
    """The part of its radius, from 0 to 1, to which it may draw in while others hold it up."""
