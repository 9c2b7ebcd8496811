"""The plain values that calls give."""

from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ._values import Aabb, Vec3

AgentState: TypeAlias = Literal["idle", "planning", "moving", "at_link", "arrived", "blocked"]


class Status(StrEnum):
    """How a question about moving came out. None is an error, and only `COMPLETE` is true."""

    COMPLETE = "complete"
    PARTIAL = "partial"
    UNREACHABLE = "unreachable"
    BLOCKED = "blocked"
    BAD_START = "bad_start"
    BAD_GOAL = "bad_goal"
    BUDGET_SPENT = "budget_spent"
    NOT_LOADED = "not_loaded"

    def __bool__(self) -> bool:
        return self is Status.COMPLETE


@dataclass(frozen=True, slots=True)
class Refusal:
    """Why a body cannot stand somewhere."""

    name: str
    """Such as `low_ceiling`."""
    message: str
    """The same with its measures, such as "headroom 1.2, needs 1.8"."""

    def __str__(self) -> str:
        return self.message


@dataclass(frozen=True, slots=True)
class Hit:
    """A point on a block or a prop."""

    point: Vec3
    normal: Vec3
    distance: float
    is_from_behind: bool
    prop: int | None
    cell: tuple[int, int, int] | None
    triangle: int | None


@dataclass(frozen=True, slots=True)
class Movement:
    """Where a move along the ground ended."""

    status: Status
    """`COMPLETE` if nothing was in the way, `BLOCKED` if it met a wall or ledge, or `BAD_START`."""
    position: Vec3 | None


@dataclass(frozen=True, slots=True)
class Segment:
    """The stretch between two points of a path."""

    kind: Literal["walk", "drop", "jump", "climb", "link"]
    start: Vec3
    end: Vec3
    link: int | None
    """The id of the link, if it is one that was placed."""


@dataclass(frozen=True, slots=True)
class Island:
    """Ground that a body can cross freely, and cannot leave on foot."""

    plan_area: float
    """As seen from above, in square world units."""
    bounds: Aabb
    point: Vec3
    """A standable point on it."""


@dataclass(frozen=True, slots=True)
class Sector:
    """A named box of a world."""

    name: str
    bounds: Aabb
    is_loaded: bool


@dataclass(frozen=True, slots=True)
class Event:
    """An agent has arrived, is blocked or has come to a link."""

    agent: int
    state: AgentState
    status: Status


@dataclass(frozen=True, slots=True)
class Baked:
    """What a bake of sectors did."""

    baked: list[str]
    """The names of the sectors that were baked."""
    skipped: list[str]
    """The names of those whose files were whole and up to date."""
    removed: list[Path]
    """The files of sectors that have become empty."""
    stale: list[Path]
    """Files that are named like this level's sectors but are not, and were left."""


@dataclass(frozen=True, slots=True, eq=False)
class CellPath:
    """The cheapest way over cells, or why there is none. It is true only if it is complete."""

    status: Status
    cells: NDArray[np.int32]
    """Of shape (n, 3), with both ends."""
    cost: float

    def __bool__(self) -> bool:
        return bool(self.status)


@dataclass(frozen=True, slots=True, eq=False)
class CellRange:
    """The cells that a unit can stop on, cheapest first."""

    status: Status
    cells: NDArray[np.int32]
    """Of shape (n, 3)."""
    costs: NDArray[np.float32]


@dataclass(frozen=True, slots=True, eq=False)
class Hits:
    """What each item of a batch hit."""

    points: NDArray[np.float32]
    """Of shape (n, 3), and NaN for a miss."""
    normals: NDArray[np.float32]
    """Of shape (n, 3), and NaN for a miss."""
    distances: NDArray[np.float32]
    """Infinite for a miss."""
    props: NDArray[np.int64]
    """The id of the prop, or 0 if it is none."""

    @property
    def found(self) -> NDArray[np.bool_]:
        """Whether each hit anything."""
        return np.isfinite(self.distances)


@dataclass(frozen=True, slots=True, eq=False)
class Movements:
    """Where each move of a batch ended."""

    statuses: NDArray[np.object_]
    """A `Status` for each."""
    positions: NDArray[np.float32]
    """Of shape (n, 3), and NaN for a bad start."""


@dataclass(frozen=True, slots=True, eq=False)
class Paths:
    """The paths of a batch. Lengths and costs are NaN for those that have no points."""

    statuses: NDArray[np.object_]
    """A `Status` for each."""
    lengths: NDArray[np.float32]
    costs: NDArray[np.float32]
    points: NDArray[np.float32]
    """The corners of them all, of shape (m, 3)."""
    offsets: NDArray[np.int64]
    """Path `i` has the points from `offsets[i]` up to `offsets[i + 1]`."""

    def points_of(self, index: int) -> NDArray[np.float32]:
        """The corners of one path."""
        return self.points[self.offsets[:-1][index] : self.offsets[1:][index]]
