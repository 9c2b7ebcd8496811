# The signatures are written here. tools/stub_docs.py copies the docstrings from the module.

from collections.abc import Iterable
from types import TracebackType
from typing import Any, Self, TypeAlias, Unpack, final

import numpy as np
from numpy.typing import ArrayLike, NDArray
from typing_extensions import disjoint_base

from ._answers import (
    AgentState,
    Baked,
    CellPath,
    CellRange,
    Event,
    Hit,
    Hits,
    Island,
    Movement,
    Movements,
    Paths,
    Refusal,
    Sector,
    Segment,
    Status,
)
from ._options import BakeOptions, CutOptions, FilePath, LimitOptions, OpenOptions, ReadOptions
from ._values import (
    Aabb,
    Agent,
    Body,
    Cell,
    Filter,
    Goal,
    Link,
    Moves,
    Point,
    Prop,
    Traits,
    Vec3,
    Walk,
)

__all__ = [
    "CellGrid",
    "Changes",
    "Crowd",
    "Cut",
    "Edit",
    "Geodata",
    "Mesh",
    "Nearby",
    "Path",
    "Scene",
    "SectorBake",
    "Sectors",
    "Snapshot",
    "Space",
    "Transform",
    "VoxelGrid",
    "World",
    "__version__",
    "bake_input",
    "cut",
    "open",
    "read",
]
__version__: str
_Block: TypeAlias = str | int | None
_Box: TypeAlias = Aabb | tuple[Point, Point]
_Cell: TypeAlias = tuple[int, int, int]
_Floats: TypeAlias = NDArray[np.float32]
_Id: TypeAlias = int | np.integer[Any]
_Ids: TypeAlias = NDArray[np.int64]
_Walk: TypeAlias = Body | Walk | None

def open(path: FilePath, **options: Unpack[OpenOptions]) -> World:
    """Reads a level and bakes it on every core, or loads a saved `.ufw`, or all of a `.geomap`."""

def read(path: FilePath, **options: Unpack[ReadOptions]) -> Scene:
    """Reads a file, whose format is known by its content or else its name, and bakes nothing.

    What the reader left out or changed is told as a `ReadWarning`.
    """

def cut(*levels: FilePath | Scene, sector_size: float, **options: Unpack[CutOptions]) -> Cut:
    """Plans to bake files and `Scene`s as one level, in sectors about `sector_size` wide.

    It bakes nothing, so the level never has to fit in memory baked. A lone `.ufw` keeps its paint
    and links.
    """

@disjoint_base
class Space:
    """What a `World` or a `Snapshot` can be asked. Any number of threads may ask at once.

    Calls that move a body first settle their points, and never through a wall. Without a `walk`
    they are for the `default_body`.
    """

    @property
    def version(self) -> int:
        """How many edits the world has had since it was built or loaded."""

    @property
    def cell(self) -> float:
        """The width of the bake's columns."""

    @property
    def bounds(self) -> Aabb | None:
        """The box round all that is in it, unless it is empty."""

    @property
    def baked_bytes(self) -> int:
        """Roughly the memory that its baked tiles take."""

    @property
    def default_body(self) -> Body:
        """The body that is asked with when none is given. It suits the world's blocks or ground."""

    @property
    def voxels(self) -> VoxelGrid:
        """Its voxels as they are now, to read. An edit changes them."""

    @property
    def cells(self) -> CellGrid | None:
        """Its grid of cells as it is now, if that is its ground, to read. An edit changes it."""

    def prop(self, id: _Id) -> Prop:
        """The prop with an id."""

    def prop_named(self, name: str) -> int | None:
        """The id of the oldest prop with a name."""

    def props(self) -> dict[int, Prop]:
        """Every prop by its id, oldest first."""

    def sectors(self) -> list[Sector]:
        """Every sector, loaded or not."""

    def fork(self) -> World:
        """A world of its own that starts from here, and costs only what comes to differ."""

    def cut(self, sector_size: float) -> Cut:
        """Plans to bake it again as sectors about `sector_size` wide, with its paint and links."""

    def to_bytes(self) -> bytes:
        """Its saved form. The same world always gives the same bytes."""

    def save(self, path: FilePath) -> None:
        """Saves it as a `.ufw` file. Whatever happens, the file is the old one or the new one."""

    def walkable(self, at: Point, walk: _Walk = None) -> bool:
        """Whether the body can stand at a point, give or take an eighth of its height."""

    def why_not(self, at: Point, walk: _Walk = None) -> Refusal | None:
        """Why the body cannot stand at a point, or None if it can."""

    def settle(self, at: Point, walk: _Walk = None) -> Vec3 | None:
        """Where a path would start from a point: nearby, and never through a wall or a ceiling."""

    def nearest_standable(self, at: Point, within: float, walk: _Walk = None) -> Vec3 | None:
        """The nearest place to stand within a distance, whatever is between."""

    def random_point(
        self, center: Point, radius: float, seed: int, walk: _Walk = None
    ) -> Vec3 | None:
        """Somewhere within a radius that the body can reach. A seed always gives the same point."""

    def straight_walk(self, start: Point, end: Point, walk: _Walk = None) -> Status:
        """Whether the body gets there without turning."""

    def move_along_ground(self, start: Point, end: Point, walk: _Walk = None) -> Movement:
        """Moves the body toward `end`, whose height is ignored, sliding along walls and ledges."""

    def reachable(self, start: Point, goal: Point, walk: _Walk = None) -> Status:
        """Whether any route leads from one point to another."""

    def path(self, start: Point, goal: Goal, walk: _Walk = None) -> Path:
        """The way to a point or another goal, or why there is none."""

    def follow_ground(self, path: Path) -> Path:
        """The path with the points added that keep each segment within a step of the ground."""

    def is_valid(self, path: Path) -> bool:
        """Whether a path that was found in any version of this world can be walked in this one."""

    def line_of_sight(self, start: Point, end: Point, filter: Filter | None = None) -> bool:
        """Whether nothing that stops sight lies between two exact points."""

    def raycast(
        self,
        origin: Point,
        direction: Point,
        max_distance: float | None = None,
        filter: Filter | None = None,
    ) -> Hit | None:
        """The first thing along a ray. The direction may have any length."""

    def ground_below(self, at: Point, filter: Filter | None = None) -> Hit | None:
        """The first upward-facing surface at or under a point."""

    def nearest_floor(self, at: Point, filter: Filter | None = None) -> Hit | None:
        """The floor over or under a point that is nearest in height."""

    def islands(self, body: Body | None = None) -> list[Island]:
        """Everywhere that a body can stand, largest first."""

    def lines_of_sight(
        self,
        starts: ArrayLike,
        ends: ArrayLike,
        filter: Filter | None = None,
        *,
        parallel: bool = False,
    ) -> NDArray[np.bool_]:
        """`line_of_sight` for each row of two arrays of shape (n, 3).

        In this and every batch, a lone point stands for every row, other threads run meanwhile,
        and `parallel` spreads the work over all cores.
        """

    def raycast_many(
        self,
        origins: ArrayLike,
        directions: ArrayLike,
        max_distance: float | None = None,
        filter: Filter | None = None,
        *,
        parallel: bool = False,
    ) -> Hits:
        """`raycast` for each row of two arrays of shape (n, 3)."""

    def ground_below_many(
        self, points: ArrayLike, filter: Filter | None = None, *, parallel: bool = False
    ) -> Hits:
        """`ground_below` for each row of an array of shape (n, 3)."""

    def walkable_many(
        self, points: ArrayLike, walk: _Walk = None, *, parallel: bool = False
    ) -> NDArray[np.bool_]:
        """`walkable` for each row of an array of shape (n, 3)."""

    def settle_many(
        self, points: ArrayLike, walk: _Walk = None, *, parallel: bool = False
    ) -> _Floats:
        """`settle` for each row of an array of shape (n, 3), with NaN for those that do not."""

    def reachable_many(
        self, starts: ArrayLike, goals: ArrayLike, walk: _Walk = None, *, parallel: bool = False
    ) -> NDArray[np.object_]:
        """`reachable` for each row of two arrays of shape (n, 3), as an array of `Status`."""

    def moves_along_ground(
        self, starts: ArrayLike, ends: ArrayLike, walk: _Walk = None, *, parallel: bool = False
    ) -> Movements:
        """`move_along_ground` for each row of two arrays of shape (n, 3)."""

    def paths(
        self, starts: ArrayLike, goals: ArrayLike, walk: _Walk = None, *, parallel: bool = False
    ) -> Paths:
        """`path` for each row of two arrays of shape (n, 3)."""

@final
class Snapshot(Space):
    """A world as it was at one moment. It never changes."""

@final
class World(Space):
    """A level that can be asked and edited. One bake serves bodies of every size.

    It is baked, on every core, from any `Scene`s, props and voxels, or a flat grid of cells. It
    takes copies. With nothing given it is empty, and has voxels of size 1.
    """

    def __new__(
        cls,
        *scenes: Scene,
        props: Iterable[Prop] | None = None,
        voxels: VoxelGrid | None = None,
        cells: CellGrid | None = None,
        **options: Unpack[BakeOptions],
    ) -> Self: ...
    @staticmethod
    def from_bytes(data: bytes | bytearray, **options: Unpack[LimitOptions]) -> World:
        """A world from `to_bytes`, of this release or any earlier one."""

    def snapshot(self) -> Snapshot:
        """The world as it is now. It is cheap, and later edits do not change it."""

    def edit(self) -> Edit:
        """For a `with` block, at whose end all of the edit is applied, or none if the block raises.

        Until then the world answers as before. Only what the edit touched is baked again. It is
        refused if the world was edited or prepared meanwhile.
        """

    def restore(self, snapshot: Space) -> None:
        """Goes back to an earlier snapshot, or on to a fork. It counts as an edit."""

    def prepare(self, body: Body) -> None:
        """Derives a body's regions everywhere and keeps them through edits, so that no query pays
        for that and `UNREACHABLE` is a look-up.
        """

    def unprepare(self, body: Body) -> None:
        """Stops keeping a body prepared."""

@final
class Edit:
    """The changes that `with world.edit() as edit` gathers. It works until the block ends."""

    def __enter__(self) -> Self: ...
    def __exit__(
        self,
        kind: type[BaseException] | None,
        error: BaseException | None,
        traceback: TracebackType | None,
        /,
    ) -> None: ...
    @property
    def changes(self) -> Changes:
        """What it changed, once its block has ended."""

    @property
    def voxels(self) -> VoxelGrid:
        """The world's voxels, to change by any of their methods."""

    @property
    def cells(self) -> CellGrid:
        """The world's grid of cells, to change by any of its methods. It must have one."""

    def add(self, prop: Prop) -> int:
        """Adds a prop, and gives its id. That is good only if the edit is applied."""

    def remove(self, id: _Id) -> None:
        """Takes a prop out."""

    def place(self, id: _Id, transform: Transform) -> None:
        """Gives a prop a new transform in place of its old one."""

    def replace(self, id: _Id, prop: Prop) -> None:
        """Puts another prop under an id."""

    def add_link(self, link: Link) -> int:
        """Adds a link, and gives its id."""

    def remove_link(self, id: _Id) -> None:
        """Takes a link out."""

    def set_link_enabled(self, id: _Id, enabled: bool) -> None:
        """Switches a link on or off. Nothing is baked."""

    def define_area(self, area: int, name: str, cost: float) -> None:
        """Names an area from 0 to 255, and sets its cost. Costs under 1 count as 1."""

    def paint_area(self, volume: _Box, area: int) -> None:
        """Gives an area to the floors in a volume, and leaves those above and below alone."""

    def paint_cost(self, volume: _Box, cost: float) -> None:
        """Multiplies the cost of the floors in a volume, in place of any cost painted before."""

    def load_sector(self, name: str, ground: Geodata) -> None:
        """Gives a sector its ground, from `Sectors.load`."""

    def unload_sector(self, name: str) -> None:
        """Lets go of a sector's ground. Queries under way keep it until they end."""

@final
class Changes:
    """What one edit changed. It keeps the versions before and after alive."""

    @property
    def added(self) -> list[int]:
        """The ids of the props that it added, in order."""

    @property
    def chunks(self) -> list[_Cell]:
        """The chunks of voxels to draw again."""

    def affects(self, path: Path) -> bool:
        """Whether to ask again for a path that held before the edit."""

@final
class Path:
    """The way to a goal, or why there is none. It is true only if it is complete."""

    @property
    def status(self) -> Status:
        """How the search ended."""

    @property
    def points(self) -> _Floats:
        """Its corners, of shape (n, 3). There are none unless it is complete or partial."""

    @property
    def length(self) -> float:
        """The length along its points."""

    @property
    def cost(self) -> float:
        """The length with each stretch multiplied by its ground's cost."""

    @property
    def steps(self) -> int:
        """How many steps the search took, as a budget counts them."""

    @property
    def goal_index(self) -> int | None:
        """Which of the points of `NearestOf` it leads to."""

    @property
    def refusal(self) -> Refusal | None:
        """For a bad start or goal, why the body cannot stand there."""

    def segments(self) -> list[Segment]:
        """How each stretch between two points is covered."""

    def __bool__(self) -> bool: ...

@final
class Scene:
    """A level that is not baked, from `read` or made of props and voxels. Y is up."""

    def __new__(
        cls, *, props: Iterable[Prop] | None = None, voxels: VoxelGrid | None = None
    ) -> Self: ...
    def props(self) -> list[Prop]:
        """A named prop for each node, group or instance, in the file's order."""

    @property
    def voxels(self) -> VoxelGrid | None:
        """Its voxels, if it has any, to read."""

    @property
    def cells(self) -> CellGrid | None:
        """Its flat grid of cells, if it is a Moving AI map or a mask, to read."""

    @property
    def bounds(self) -> Aabb | None:
        """The box round all that is in it, unless it is empty."""

    @property
    def triangle_count(self) -> int:
        """The number of its triangles, counting each instance."""

    def write(self, path: FilePath) -> None:
        """Writes it as the `.obj` or the `.glb` that the path names."""

@final
class Mesh:
    """Triangles that any number of props can share. Ground is counter-clockwise from above.

    `vertices` and `triangles` are of shape (n, 3), and the triangles index the vertices.
    """

    def __new__(cls, vertices: ArrayLike, triangles: ArrayLike) -> Self: ...
    def vertices(self) -> _Floats:
        """A copy of its vertices."""

    def triangles(self) -> NDArray[np.uint32]:
        """A copy of its triangles."""

@final
class Transform:
    """Moves, turns, scales or mirrors.

    `matrix` is 4 x 4, with the translation in its last column. Without it, nothing moves.
    """

    def __new__(cls, matrix: ArrayLike | None = None) -> Self: ...
    @staticmethod
    def translation(offset: Point) -> Transform:
        """Moves by an offset."""

    @staticmethod
    def scale(factors: Point) -> Transform:
        """Scales each axis about the origin. A negative factor mirrors."""

    @staticmethod
    def turn(degrees: float) -> Transform:
        """Turns about the Y axis, counter-clockwise as seen from above."""

    @staticmethod
    def rotation(quaternion: ArrayLike) -> Transform:
        """Turns by the quaternion (x, y, z, w)."""

    def then(self, next: Transform) -> Transform:
        """This transform followed by another."""

    def apply(self, point: Point) -> Vec3:
        """Where a point ends up."""

    def matrix(self) -> NDArray[np.float64]:
        """A copy of its matrix."""

@final
class VoxelGrid:
    """Blocks in a lattice of cubes, with a named palette. Without a `size` it has no edge.

    A block is given as its name or its index, and None or 0 is nothing.
    """

    def __new__(
        cls, size: Cell | None = None, *, block_size: float = 1.0, origin: Point | None = None
    ) -> Self: ...
    @property
    def block_size(self) -> float:
        """The side of a cell."""

    @property
    def origin(self) -> Vec3:
        """Where the lowest corner of cell zero is."""

    @property
    def solid_count(self) -> int:
        """The number of cells that are not empty."""

    @property
    def bounds(self) -> Aabb | None:
        """The box round its blocks in world units, if there are any."""

    def occupied(self) -> tuple[_Cell, _Cell] | None:
        """The lowest and the highest cell of the box round its blocks, if there are any."""

    def copy(self) -> VoxelGrid:
        """A grid of its own with the same blocks. It costs the same whatever the size."""

    def add_block(
        self,
        name: str,
        *,
        color: ArrayLike | None = None,
        traits: Traits | None = None,
        height: float = 1.0,
        transparent: bool = False,
        climbable: bool = False,
        liquid: bool = False,
    ) -> int:
        """Adds a kind of block, or replaces the one of the same name, and gives its index.

        `height` is the part of its cell that it fills, and `color` is linear RGBA. Without
        `traits` it stops bodies unless it is climbable or liquid, and sight unless it is
        transparent.
        """

    def palette(self) -> dict[int, str]:
        """The name of each kind of block, by its index."""

    def get(self, cell: Cell) -> int:
        """The index of the block in a cell. It is 0 if the cell is empty or out of bounds."""

    def set(self, cell: Cell, block: _Block) -> None:
        """Puts a block in a cell."""

    def set_many(self, cells: ArrayLike, block: _Block) -> None:
        """Puts a block in each cell of an array of shape (n, 3): in all of them, or none."""

    def fill_box(self, min: Cell, max: Cell, block: _Block) -> None:
        """Puts a block in every cell from `min` to `max`, both included."""

    def fill_sphere(self, center: Point, radius: float, block: _Block) -> None:
        """Puts a block in every cell whose centre is in a sphere, which is in world units."""

    def read_region(self, min: Cell, max: Cell) -> NDArray[np.uint16]:
        """The blocks from `min` to `max`, both included, as an array indexed by `[x, y, z]`."""

    def write_region(self, min: Cell, blocks: ArrayLike) -> None:
        """Replaces the cells from `min` on with an array of blocks, indexed by `[x, y, z]`."""

@final
class CellGrid:
    """A box of square cells, each open or blocked, with a cost for each column.

    They start open, and count from (0, 0, 0). A flat grid is one cell high: (width, 1, depth).
    """

    def __new__(cls, size: Cell) -> Self: ...
    @property
    def size(self) -> _Cell:
        """The number of cells along each axis."""

    def copy(self) -> CellGrid:
        """A grid of its own with the same cells. It costs the same whatever the size."""

    def is_walkable(self, cell: Cell) -> bool:
        """Whether a cell is inside the grid and not blocked."""

    def set_blocked(self, cell: Cell, blocked: bool) -> None:
        """Blocks or opens a cell."""

    def fill_box(self, min: Cell, max: Cell, blocked: bool) -> None:
        """Blocks or opens the cells from `min` to `max`, both included."""

    def write_region(self, min: Cell, blocked: ArrayLike) -> None:
        """Replaces the cells from `min` on with an array of booleans, indexed by `[x, y, z]`."""

    def fill_cost(self, min: ArrayLike, max: ArrayLike, cost: float) -> None:
        """Sets the cost of entering the columns from `min` to `max`, both (x, z) and included."""

    def path(self, start: Cell, goal: Cell, moves: Moves) -> CellPath:
        """The cheapest path between two cells."""

    def reachable(self, start: Cell, goal: Cell, moves: Moves) -> Status:
        """Whether any path joins two cells."""

    def range(self, start: Cell, max_cost: float, moves: Moves) -> CellRange:
        """The cells that a unit can get to for at most `max_cost`, and what each costs."""

    def line_of_sight(self, start: Cell, end: Cell) -> bool:
        """Whether no blocked cell lies between the centres of two cells."""

    def field_of_view(self, viewer: Cell, radius: float) -> NDArray[np.int32]:
        """The cells of the viewer's layer that it sees within a radius, of shape (n, 3)."""

@final
class Nearby:
    """An index of moving boxes, of any sizes and anywhere. Threads take turns at it.

    `layers` is a mask of 32 bits. A box is on layer 0 unless told, and a query looks at them all.
    """

    def __new__(cls) -> Self: ...
    def __len__(self) -> int: ...
    def insert(self, bounds: _Box, layers: int | None = None) -> int:
        """Adds a box, and gives its id."""

    def update(self, id: _Id, bounds: _Box) -> None:
        """Moves or resizes a box."""

    def remove(self, id: _Id) -> None:
        """Takes a box out. Its id is an error from then on."""

    def insert_all(self, boxes: ArrayLike, layers: int | None = None) -> _Ids:
        """Adds all the boxes of an array of shape (n, 2, 3), or none, and gives their ids."""

    def update_all(self, ids: ArrayLike, boxes: ArrayLike) -> None:
        """Gives each id its box from an array of shape (n, 2, 3): all of them, or none."""

    def remove_all(self, ids: ArrayLike) -> None:
        """Takes out all the boxes, or none."""

    def within(self, at: Point, radius: float, layers: int | None = None) -> _Ids:
        """The ids of the boxes that have a point within a radius, in order."""

    def in_box(self, bounds: _Box, layers: int | None = None) -> _Ids:
        """The ids of the boxes that share a point with a box, in order."""

    def nearest(
        self, at: Point, count: int, within: float | None = None, layers: int | None = None
    ) -> tuple[_Ids, _Floats]:
        """The ids and the distances of the `count` nearest boxes, nearest first."""

    def pairs(self, layers: int | None = None) -> _Ids:
        """The ids of each two boxes that share a point, of shape (n, 2)."""

@final
class Crowd:
    """Agents that walk to their goals, and keep clear of walls and of each other.

    The same calls give the same positions, bit for bit. Threads take turns at it.
    """

    def __new__(cls) -> Self: ...
    def __len__(self) -> int: ...
    def add(self, space: Space, at: Point, agent: Agent) -> int:
        """Adds an idle agent where a point settles, and gives its id."""

    def remove(self, id: _Id) -> None:
        """Takes an agent out. Its id is an error from then on."""

    def set_goal(self, id: _Id, goal: Goal) -> None:
        """Sends an agent to a point or another goal."""

    def stop(self, id: _Id) -> None:
        """Takes an agent's goal away."""

    def step(self, space: Space, seconds: float, *, parallel: bool = False) -> list[Event]:
        """Moves every agent by so many seconds, and tells what happened. It follows edits."""

    def ids(self) -> _Ids:
        """Every agent's id."""

    def positions(self) -> _Floats:
        """Where every agent's feet are, in the order of `ids`."""

    def velocities(self) -> _Floats:
        """How every agent last moved, in world units a second, in the order of `ids`."""

    def position(self, id: _Id) -> Vec3:
        """Where one agent's feet are."""

    def state(self, id: _Id) -> AgentState:
        """What an agent is doing."""

    def status(self, id: _Id) -> Status:
        """More on its state: for a blocked agent, how its search ended."""

@final
class Cut:
    """The plan for baking a level as square sectors, from `cut` or `Space.cut`."""

    @property
    def sector_size(self) -> float:
        """The width of a sector, which was rounded to whole tiles."""

    def sectors(self) -> list[Sector]:
        """The sectors that have something in them, row by row."""

@final
class Geodata:
    """One sector's ground, from `Sectors.load`."""

@final
class Sectors:
    """The files of a `.geomap`, to load a few at a time. It checks that they are there."""

    def __new__(cls, path: FilePath, **options: Unpack[ReadOptions]) -> Self: ...
    def unloaded_world(self, **options: Unpack[LimitOptions]) -> World:
        """Its world, with no sector loaded."""

    def load(self, name: str) -> Geodata:
        """Reads one sector, for `Edit.load_sector`. Any thread may call it."""

    def keep_near(
        self, world: World, points: ArrayLike, load_within: float, unload_beyond: float
    ) -> Changes | None:
        """In one edit, loads the sectors within a distance of any point in plan, and unloads those
        beyond another from all. It gives None if there was nothing to do.
        """

@final
class SectorBake:
    """The steps that `bake_sectors` and its twin on Dask share."""

    def __new__(cls, path: FilePath, cut: Cut) -> Self: ...
    def wanted(self, name: str) -> bytes | None:
        """The input of a sector, unless it has not changed."""

    def store(self, name: str, file: bytes) -> None:
        """Keeps what `bake_input` gave."""

    def bake_here(self, name: str) -> None:
        """Bakes a sector on every core and keeps it, unless it has not changed."""

    def finish(self) -> Baked:
        """Puts the files in place, and writes the manifest."""

def bake_input(input: bytes) -> bytes:
    """A sector's file from its input, on the caller's thread."""
