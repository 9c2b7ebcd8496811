--!strict
-- Written from the calls' declarations: see tests/scripts/definitions.rs.

export type AgentOptions = {
	--- Its top speed, in world units a second.
	speed: number,
	body: BodyLike?,
	--- How far it keeps from others: its body's radius.
	personalRadius: number?,
	--- The part of that radius that it may draw in to while others hold it up: 1.
	squeezing: number?,
	--- It waits at each link until `finishLink`.
	stopsAtLinks: boolean?,
}

--- What an agent is doing.
export type AgentState = "idle" | "planning" | "moving" | "at_link" | "arrived" | "blocked"

export type AreaCost = {
	area: number,
	cost: number,
}

--- Every copy of one model.
export type Batch = {
	model: string,
	count: number,
	--- Sixteen f32 for each, column by column.
	transforms: buffer,
}

--- A kind of block, as it is in effect.
export type BlockInfo = {
	name: string,
	color: { number },
	material: string?,
	solid: boolean,
	opaque: boolean,
	transparent: boolean,
	height: number,
	climbable: boolean,
	liquid: boolean,
	layers: number,
	area: number,
}

--- What a block does to bodies and sight. What is left out stays as it is.
export type BlockTraits = {
	--- Whether it stops bodies: unless it is climbable or liquid.
	solid: boolean?,
	--- Whether it stops sight: unless it is transparent.
	opaque: boolean?,
	--- Whether the faces behind it are drawn.
	transparent: boolean?,
	--- The part of its cell that it fills, from the bottom: 1.
	height: number?,
	climbable: boolean?,
	liquid: boolean?,
	--- Bits that rays and sight can choose by: 1.
	layers: number?,
	--- The area of floors on or in it, from 0 to 255, which gives them a cost.
	area: number?,
}

--- A body, or a table for one.
export type BodyLike = Body | BodyOptions

--- An upright cylinder, and how it looks for paths.
export type BodyOptions = {
	--- 0.3.
	radius: number?,
	--- 1.8.
	height: number?,
	--- 0.5, and on voxels at least one block.
	step: number?,
	--- In degrees: 45.
	slope: number?,
	--- How far it may drop off a ledge: 0.
	drop: number?,
	--- How wide a gap it may jump: 0.
	jump: number?,
	--- Whether it climbs climbable blocks: false.
	climb: boolean?,
	--- Bits that links may ask for.
	flags: number?,
	--- With no way to the goal, a path leads as close as it can.
	partial: boolean?,
	--- `near_exact` is within 5% of the shortest path.
	search: ("fast" | "near_exact" | "exact")?,
	--- The most steps of a search. `beginPath` takes no notice of it.
	budget: number?,
	--- Its own costs for areas.
	costs: { AreaCost }?,
	--- Areas that it keeps off.
	forbid: { number }?,
	--- How far points may move to find ground: sideways, up and down.
	settle: { number }?,
}

--- A box in world units.
export type Box = {
	min: Vec3,
	max: Vec3,
}

--- Give either `fov` or `height`.
export type CameraOptions = {
	eye: Vec3Like,
	target: Vec3Like,
	up: Vec3Like?,
	--- The angle from the top of a perspective view to its bottom, in degrees.
	fov: number?,
	--- The height of an orthographic view, in world units.
	height: number?,
}

--- The cheapest way over cells.
export type CellPath = {
	--- From the start to the goal, both included.
	cells: { Vec3 },
	cost: number,
	--- Which of the goals it leads to, counting from 1.
	goalIndex: number?,
}

--- A chunk's place in chunks, and its first and last cells.
export type Chunk = {
	cx: number,
	cy: number,
	cz: number,
	min: Vec3,
	max: Vec3,
}

export type ChunkEntry = {
	key: string,
	chunk: Chunk,
}

--- Red, green, blue and perhaps alpha, each from 0 to 1.
export type ColorLike = { number } | Rgba

--- What a file holds.
export type Contents = {
	props: { Prop },
	voxels: Grid?,
	cells: CellGrid?,
	map: Map?,
	warnings: { string },
}

--- The settings of a new grid.
export type CreateOpts = {
	--- Its cells run from 0 up to this. A chunked grid without it has no edge.
	size: Vec3Like?,
	--- The side of a cell in world units: 1.
	blockSize: number?,
	--- Where the lowest corner of cell 0 is, in world units.
	origin: Vec3Like?,
	--- Blocks 1, 2 and so on.
	palette: { PaletteEntry }?,
	--- The index of every cell, as u16, x changing fastest and z slowest. A list may leave out empty cells.
	grid: Numbers?,
	--- Whether it is drawn in chunks, and may have more than `MAX_DENSE_VOXELS` cells.
	chunked: boolean?,
	--- 8, 16, 32 or 64: 32.
	chunkSize: number?,
	--- Whether meshes have it: false.
	ambientOcclusion: boolean?,
}

--- An agent arrived, was blocked or came to a link.
export type CrowdEvent = {
	id: number,
	state: AgentState,
	status: Status,
}

--- One cell.
export type CubeGrid3D = {
	box: Box,
	posX: number,
	posY: number,
	posZ: number,
	--- Whether it is empty.
	passed: boolean,
}

export type DearCells = {
	cells: { Vec3Like },
	cost: number,
}

--- A part that documents can place by name.
export type ElementOptions = {
	--- Its columns and rows.
	extent: { number }?,
	--- Its statements, in KDL.
	body: string,
}

--- A box of cells, both corners included.
export type Extent = {
	min: Vec3,
	max: Vec3,
	blockSize: number,
}

--- What counts for a ray, a sight line or a height.
export type Filter = {
	--- Only what is on one of these layers.
	layers: number?,
	--- The ids of props to pass through.
	ignore: { number }?,
	ignoreKinematic: boolean?,
	--- Sectors that are not loaded count as empty, and raise no error.
	throughUnloaded: boolean?,
	--- Only what stops this.
	stopping: ("sight" | "bodies" | "either" | "anything")?,
}

--- The closest approach of two places with no way between them.
export type Gap = {
	--- On the side of the start.
	near: Vec3,
	far: Vec3,
	distance: number,
}

--- Where a path ends.
export type Goal = Vec3Like | GoalNear | GoalAmong

--- Whichever of some points is cheapest to get to.
export type GoalAmong = {
	nearestOf: { Vec3Like },
}

--- Anywhere within reach of a point, which need not be one to stand on.
export type GoalNear = {
	near: Vec3Like,
	within: number,
}

--- Which way a flow field leads from a point.
export type Heading = {
	direction: Vec3,
	--- The next corner.
	next: Vec3,
	--- How that corner is reached, as for a segment.
	kind: string,
	--- What is left to pay.
	cost: number,
}

--- Where a ray meets something.
export type Hit = {
	point: Vec3,
	normal: Vec3,
	distance: number,
	fromBehind: boolean,
	--- The id of the prop, in a world.
	prop: number?,
	--- The voxel.
	cell: Vec3?,
	--- The triangle, counting from 0.
	triangle: number?,
}

--- One piece in a map.
export type Instance = {
	--- `layer/x,y`, by which it is removed.
	id: string,
	--- The piece's name.
	name: string,
	model: string,
	number: number,
	rect: Region,
	--- In world units.
	bounds: Box,
	--- Sixteen numbers, column by column.
	transform: { number },
}

--- Ground that a body can walk all over.
export type Island = {
	--- In square world units.
	planArea: number,
	bounds: Box,
	--- Somewhere on it.
	point: Vec3,
}

export type LayerOptions = {
	name: string,
	--- It is given the whole map.
	stamp: Stamp,
}

export type LineOptions = {
	gap: number?,
	--- Across the line.
	align: ("start" | "center" | "end" | "stretch")?,
	--- Along the line.
	justify: ("start" | "center" | "end" | "stretch")?,
	wrap: boolean?,
}

export type LinkOptions = {
	--- Whether it can also be taken from its end to its start: false.
	twoWay: boolean?,
	--- The whole cost of crossing: the distance between its ends.
	cost: number?,
	--- Bits that a body must all have in its `flags`.
	flags: number?,
	--- Paths hand it back.
	tag: ("plain" | "ladder" | "lift" | "teleport" | "door")?,
	--- The game's own number for it, which paths hand back.
	number: number?,
	enabled: boolean?,
}

export type MapOptions = {
	width: number,
	height: number,
	tiling: Tiling?,
	--- From the bottom up.
	layers: { LayerOptions },
}

--- A body's measures, with the defaults filled in.
export type Measures = {
	radius: number,
	height: number,
	step: number,
	slope: number,
}

--- Buffers ready for a GPU, in world units.
export type MeshDescriptor = {
	vertexCount: number,
	indexCount: number,
	--- Three f32 for each vertex.
	positions: buffer,
	--- Three f32 for each vertex.
	normals: buffer,
	--- Four f32 for each vertex.
	colors: buffer,
	--- Two f32 for each vertex.
	uvs: buffer,
	--- One f32 for each vertex, if the grid has ambient occlusion.
	occlusion: buffer,
	--- Three u32 for each triangle, counting from 0, counter-clockwise from outside.
	indices: buffer,
	submeshes: { Submesh },
}

--- How a unit moves. Listed cells count for this query alone.
export type Moves = {
	--- `eight`, or on hexes `hex`.
	neighbors: ("four" | "eight" | "hex" | "fly")?,
	cutCorners: boolean?,
	--- The unit covers a box whose lowest corner is its cell.
	size: Vec3Like?,
	--- The unit covers the cells around its own.
	radius: number?,
	--- Other units.
	blocked: { Vec3Like }?,
	--- Danger.
	dear: { DearCells }?,
	--- It may pass through these but not stop.
	passOnly: { Vec3Like }?,
	--- It may stop on these but not pass through.
	endsMove: { Vec3Like }?,
	--- A path has just its ends and its turns.
	cornersOnly: boolean?,
	--- With no way to a goal, a path leads as close as it can.
	partial: boolean?,
	--- The most steps of a search. `beginPath` takes no notice of it.
	budget: number?,
}

export type Neighbor = {
	id: number,
	distance: number,
}

--- The names of the blocks around a cell.
export type Neighbors = {
	posX: string?,
	negX: string?,
	posY: string?,
	negY: string?,
	posZ: string?,
	negZ: string?,
}

--- Little-endian numbers of the type that the call names, or a list.
export type Numbers = buffer | string | { number }

--- One of the smallest boxes of an octree.
export type OctreeLeaf = {
	--- Its place among the leaves.
	cell: Vec3,
	box: Box,
	--- Those that touch it.
	triangles: { number },
}

--- A kind of block. Other keys are the game's own.
export type PaletteEntry = {
	name: string,
	--- White if it is left out.
	color: ColorLike?,
	--- A mesh has one submesh for each material.
	material: string?,
	--- Whether it stops bodies: unless it is climbable or liquid.
	solid: boolean?,
	--- Whether it stops sight: unless it is transparent.
	opaque: boolean?,
	--- Whether the faces behind it are drawn.
	transparent: boolean?,
	--- The part of its cell that it fills, from the bottom: 1.
	height: number?,
	climbable: boolean?,
	liquid: boolean?,
	--- Bits that rays and sight can choose by: 1.
	layers: number?,
	--- The area of floors on or in it, from 0 to 255, which gives them a cost.
	area: number?,
}

--- How a paste treats what is there.
export type PasteOpts = {
	--- Whether the region's empty cells erase: false.
	includeEmpty: boolean?,
	--- Whether only empty cells are written: false.
	keepExisting: boolean?,
}

--- A name alone is a solid block one level high.
export type Piece = string | PieceOptions

--- What stands in a cell.
export type PieceOptions = {
	name: string?,
	--- What draws it: its name.
	model: string?,
	--- In levels: 1.
	height: number?,
	--- The open space at the bottom of its height, as under a bridge: 0.
	clearance: number?,
	--- Whether it stops bodies: true.
	solid: boolean?,
	--- Whether it stops sight: as `solid`.
	opaque: boolean?,
	layers: number?,
	area: number?,
	--- Of walking on it: 1.
	cost: number?,
	--- The columns and rows of squares that it covers.
	span: { number }?,
	--- The rings of hexes that it covers.
	radius: number?,
	--- In degrees.
	turn: number?,
	--- The game's own number for it.
	number: number?,
}

--- A thing is scaled, rotated, turned and then moved.
export type Placement = {
	position: Vec3Like?,
	--- Degrees about Y, counter-clockwise from above.
	turn: number?,
	--- A quaternion: x, y, z and w.
	rotation: { number }?,
	scale: (number | Vec3Like)?,
}

--- What is left out stays as it is.
export type PropOptions = {
	name: string?,
	place: Placement?,
	--- Whether it stops bodies: true.
	solid: boolean?,
	--- Whether it stops sight: true.
	opaque: boolean?,
	--- Bits that rays and sight can choose by: 1.
	layers: number?,
	--- The area of floors on it, from 0 to 255.
	area: number?,
	--- It moves with no bake, and paths take no notice of it.
	kinematic: boolean?,
}

--- Which cells of a region to list.
export type QueryOpts = {
	--- Only those for which this is true.
	predicate: ((name: string?, pos: Vec3, index: number) -> boolean)?,
	includeEmpty: boolean?,
	--- At most this many.
	limit: number?,
}

--- How a file is read.
export type ReadOptions = {
	scale: number?,
	--- The file's upward axis.
	up: ("y" | "z")?,
	mirror: ("x" | "z")?,
	--- The side of a voxel: 1.
	blockSize: number?,
	--- The heights of black and white, which make a PNG a heightmap and not a mask.
	heights: { number }?,
	--- A mask's pixel blocks when its red, green and blue are all under this: 128.
	threshold: number?,
	--- What the names of a map document stand for.
	surface: Surface?,
}

--- Some columns and rows, counted from 0.
export type Region = {
	x: number,
	y: number,
	w: number,
	h: number,
}

--- Each from 0 to 1.
export type Rgba = {
	r: number,
	g: number,
	b: number,
	a: number?,
}

--- A named box of a world.
export type SectorInfo = {
	name: string,
	bounds: Box,
	loaded: boolean,
}

--- One stretch of a path.
export type SegmentInfo = {
	--- `walk`, `drop`, `jump`, `climb` or `link`.
	kind: string,
	from: Vec3,
	to: Vec3,
	--- The id of a placed link.
	link: number?,
	--- Its tag, such as `ladder` or `door`.
	tag: string?,
	--- The game's own number for it.
	number: number?,
}

--- How a query ended. Only `complete` is success.
export type Status = "complete" | "partial" | "unreachable" | "blocked" | "bad_start" | "bad_goal" | "budget_spent" | "not_loaded"

--- One layer of ground.
export type Stratum = {
	name: string?,
	--- In cells. Without it, the layer reaches the bottom of the box.
	thickness: number?,
}

--- The triangles of one material. Places in buffers count from 0.
export type Submesh = {
	--- Nil for the default material.
	material: string?,
	--- These come after the opaque ones.
	transparent: boolean,
	firstIndex: number,
	indexCount: number,
	firstVertex: number,
	vertexCount: number,
}

--- The path of a surface file, or a table.
export type Surface = string | SurfaceOptions

--- What a document's names stand for.
export type SurfaceOptions = {
	--- A piece with no name has its word for one.
	words: { [string]: PieceOptions },
	elements: { [string]: ElementOptions }?,
	tiling: Tiling?,
}

--- Where a moving box meets a block.
export type SweepHit = {
	--- The block's cell.
	pos: Vec3,
	--- How much of the motion is free, from 0 to 1.
	fraction: number,
	normal: Vec3,
}

--- The shape and place of a map's cells.
export type Tiling = {
	--- Without it, they are squares.
	hexes: ("odd_rows" | "even_rows" | "odd_columns" | "even_columns")?,
	--- From one centre to the next: 1.
	size: number?,
	--- The height of one level: the size.
	level: number?,
	origin: Vec3Like?,
}

--- So many cells, `auto`, a share such as `2fr`, or a part such as `25%`.
export type Track = number | string

export type TrackOptions = {
	columns: { Track }?,
	rows: { Track }?,
	gap: number?,
	--- For each row, the name of the area in each column.
	areas: { { string } }?,
}

--- A point, a direction or a cell.
export type Vec3 = {
	x: number,
	y: number,
	z: number,
}

--- A `Vec3`, or its three numbers in another form.
export type Vec3Like = Vec3 | { number } | vector

--- A cell and its block. An empty one has no name, and index 0.
export type Voxel = {
	pos: Vec3,
	name: string?,
	index: number,
}

--- Where a ray meets a block.
export type VoxelHit = {
	--- The block's cell.
	pos: Vec3,
	name: string?,
	index: number,
	--- In world units.
	distance: number,
	--- In world units.
	point: Vec3,
	normal: Vec3,
	--- `posX`, `negY` and so on. A ray that starts in the block has none.
	face: string?,
	--- The cell that the ray came from.
	before: Vec3?,
}

--- One who looks.
export type WatcherOptions = {
	eye: Vec3Like,
	--- Without it, it sees all round.
	facing: Vec3Like?,
	--- In degrees each way: 90.
	halfAngle: number?,
	range: number,
	--- It looks only for these.
	layers: number?,
	--- Its own box, which it does not see.
	own: number?,
	--- How far up each box it looks, from 0 to 1: 0.5.
	aim: number?,
}

--- Some columns and rows, counted from 0.
export type Window = {
	x: number,
	y: number,
	w: number,
	h: number,
}

--- What a new world holds, and how it is baked.
export type WorldOptions = {
	--- The world holds this very grid, and writes to it are staged.
	voxels: Grid?,
	--- The same, for ground that is a grid of cells.
	cells: CellGrid?,
	--- Its instances become props, and can be removed and placed.
	map: Map?,
	props: { Prop }?,
	--- The width of a baked column: 1/12, or the block size for voxels alone.
	cell: number?,
	cellHeight: number?,
	tileCells: number?,
	--- In bytes.
	memoryLimit: number?,
	--- Whether to bake on all threads: false.
	parallel: boolean?,
}

--- Blocks in a lattice of cubes, with a named palette.
export type Grid = {
	--- Replaces the palette, and makes every chunk dirty. Cells keep their indices.
	setPalette: (self: Grid, palette: { PaletteEntry }) -> (),
	--- Every kind of block, by index.
	getPalette: (self: Grid) -> { BlockInfo },
	--- Adds a kind of block, or changes the one of that name. Returns its index.
	addPaletteEntry: (self: Grid, name: string, color: ColorLike?, material: string?) -> number,
	--- The index of a name, or 0 for nil. An unknown name is an error.
	paletteIndex: (self: Grid, name: string?) -> number,
	--- Sets what a kind of block does to bodies and sight.
	setBlockTraits: (self: Grid, name: string, traits: BlockTraits) -> (),
	--- Writes one cell, which must be in bounds.
	setBlock: (self: Grid, x: number, y: number, z: number, name: string?) -> (),
	--- Writes one cell by palette index. 0 erases.
	setBlockIndex: (self: Grid, x: number, y: number, z: number, idx: number) -> (),
	--- Fills a box, both corners included. Every fill stops at the grid's edge.
	fillBox: (self: Grid, min: Vec3Like, max: Vec3Like, name: string?) -> (),
	--- Fills the cells whose indices are within `radius` of `center`.
	fillSphere: (self: Grid, center: Vec3Like, radius: number, name: string?) -> (),
	--- Fills the cells whose indices are in a cylinder with flat ends.
	fillCylinder: (self: Grid, p1: Vec3Like, p2: Vec3Like, radius: number, name: string?) -> (),
	--- Fills a line, both ends included.
	fillLine: (self: Grid, p1: Vec3Like, p2: Vec3Like, name: string?) -> (),
	--- Fills a box with ground, in layers from the surface down. `heights` has, as i32 with x changing fastest, the y of the first cell above the ground in each of its columns.
	fillFromHeights: (self: Grid, min: Vec3Like, max: Vec3Like, layers: { Stratum }, heights: Numbers) -> (),
	--- Fills the cells of a prop as placed: by default, all that it touches or holds.
	fillProp: (self: Grid, prop: Prop, name: string?, fill: ("surface" | "solid" | "centers")?) -> (),
	--- Writes a box from palette indices, as u16, x changing fastest and z slowest.
	writeRegion: (self: Grid, min: Vec3Like, max: Vec3Like, indices: Numbers) -> (),
	--- Empties every cell.
	clear: (self: Grid) -> (),
	--- Makes sure that every cell has a value, as each always has: 0 if it was never written.
	densify: (self: Grid) -> (),
	--- A box as a grid of its own, whose cell 0 is `min`.
	copyRegion: (self: Grid, min: Vec3Like, max: Vec3Like) -> Grid,
	--- A copy of the whole grid, in constant time.
	clone: (self: Grid) -> Grid,
	--- Writes another grid with its cell 0 at `offset`. Blocks match by name, or are added.
	pasteRegion: (self: Grid, offset: Vec3Like, regionData: Grid, opts: PasteOpts?) -> (),
	--- Reverses the cells along an axis.
	mirror: (self: Grid, axis: "x" | "y" | "z") -> (),
	--- Turns the grid about an axis, counter-clockwise as seen from its positive end.
	rotate: (self: Grid, axis: "x" | "y" | "z", quarterTurns: number) -> (),
	--- Moves every block. Those that leave the grid are lost.
	translate: (self: Grid, dx: number, dy: number, dz: number) -> (),
	--- Whether a place, counted in cells, is within the grid's size. It need not be whole.
	inBounds: (self: Grid, x: number, y: number, z: number) -> boolean,
	--- The name of a cell's block, or nil if it is empty or out of bounds.
	getBlock: (self: Grid, x: number, y: number, z: number) -> string?,
	--- The palette index of a cell's block, or 0.
	getBlockIndex: (self: Grid, x: number, y: number, z: number) -> number,
	--- The first and last cells of the grid or, if it has no edge, of its blocks.
	bounds: (self: Grid) -> Extent,
	--- The tight box of its blocks, or nil if it has none.
	occupied: (self: Grid) -> Extent?,
	--- How many cells are not empty.
	count: (self: Grid) -> number,
	--- The cell that holds a point in world units, or nil if that is out of bounds.
	cellAt: (self: Grid, point: Vec3Like) -> Vec3?,
	--- The middle of a cell, in world units.
	cellCenter: (self: Grid, cell: Vec3Like) -> Vec3,
	--- The names of the six blocks around a cell.
	getNeighbors: (self: Grid, x: number, y: number, z: number) -> Neighbors,
	--- The blocks in a box, as they were when the call began.
	queryRegion: (self: Grid, min: Vec3Like, max: Vec3Like, opts: QueryOpts?) -> { Voxel },
	--- The blocks in the cells that `fillSphere` would fill.
	sphereQuery: (self: Grid, center: Vec3Like, radius: number) -> { Voxel },
	--- The blocks in the cells that `fillLine` would fill, from `p1` on.
	lineQuery: (self: Grid, p1: Vec3Like, p2: Vec3Like) -> { Voxel },
	--- How many cells of a box hold each kind of block.
	countByName: (self: Grid, min: Vec3Like, max: Vec3Like) -> { [string]: number },
	--- The palette indices of a box, as u16, x changing fastest and z slowest.
	readRegion: (self: Grid, min: Vec3Like, max: Vec3Like) -> buffer,
	--- The first block that a ray meets, in world units.
	raycast: (self: Grid, originPos: Vec3Like, dirVec: Vec3Like, maxDist: number?) -> VoxelHit?,
	--- Casts many rays, each six f32: its origin and its direction. Returns the distance to each hit as f32, or infinity.
	raycastMany: (self: Grid, rays: Numbers, maxDist: number?) -> buffer,
	--- Moves a box, in world units, until it meets a block that stops bodies.
	sweepBox: (self: Grid, min: Vec3Like, max: Vec3Like, motion: Vec3Like) -> SweepHit?,
	--- Whether any of its mesh has changed since the flags were cleared.
	isDirty: (self: Grid) -> boolean,
	--- The set of the keys of the chunks whose mesh has changed. A dense grid has none.
	dirtyChunks: (self: Grid) -> { [string]: boolean },
	--- Clears one chunk's dirty flag, or all of them.
	clearDirty: (self: Grid, key: string?) -> (),
	--- The chunks that hold a block, sorted by cx, cy and cz.
	chunks_sorted: (self: Grid) -> { ChunkEntry },
	--- The key of the chunk that holds a cell.
	chunkKey: (self: Grid, x: number, y: number, z: number) -> string,
	--- The whole grid's mesh. `greedy` merges faces, and `cutAbove` leaves out the cells above that y and caps the cut.
	buildMesh: (self: Grid, greedy: boolean?, cutAbove: number?) -> MeshDescriptor,
	--- One chunk's mesh, right at its seams, or nil if it has nothing to draw.
	buildChunkMesh: (self: Grid, key: string, greedy: boolean?, cutAbove: number?) -> MeshDescriptor?,
}

--- A shape with a place, traits and a name. It never changes.
export type Prop = {
	--- The same shape with another name, place or traits.
	with: (self: Prop, options: PropOptions) -> Prop,
	--- Its name, if it has one.
	name: (self: Prop) -> string?,
	--- Its box as placed, or nil if it is empty.
	bounds: (self: Prop) -> Box?,
	--- Casts a ray at this prop alone.
	raycast: (self: Prop, origin: Vec3Like, direction: Vec3Like, maxDistance: number?) -> Hit?,
}

--- A level. Writes are staged, and queries see them after `commit`.
export type World = {
	--- The grid that it holds. Writes to it are staged.
	voxels: (self: World) -> Grid,
	--- The grid of cells that it holds, if that is its ground. Writes to it are staged.
	cells: (self: World) -> CellGrid?,
	--- Stages a new prop, and returns its id.
	add: (self: World, prop: Prop) -> number,
	--- Stages taking a prop out, and returns it.
	remove: (self: World, id: number) -> Prop,
	--- Stages a new place for a prop, instead of its old one.
	place: (self: World, id: number, place: Placement) -> (),
	--- Stages another prop under an id.
	replace: (self: World, id: number, prop: Prop) -> (),
	--- Stages a ladder, a lift or a teleport from one point to another, and returns its id.
	addLink: (self: World, from: Vec3Like, to: Vec3Like, options: LinkOptions?) -> number,
	--- Stages taking a link out.
	removeLink: (self: World, id: number) -> (),
	--- Stages switching a link on or off.
	setLinkEnabled: (self: World, id: number, enabled: boolean) -> (),
	--- Stages a name and a cost for an area, from 0 to 255. Costs multiply length.
	defineArea: (self: World, area: number, name: string, cost: number) -> (),
	--- Stages an area for the floors in a box.
	paintArea: (self: World, min: Vec3Like, max: Vec3Like, area: number) -> (),
	--- Stages a cost for the floors in a box. 1 wipes it off.
	paintCost: (self: World, min: Vec3Like, max: Vec3Like, cost: number) -> (),
	--- Applies all that is staged, whole or not at all, and bakes only what it touched.
	commit: (self: World) -> Changes,
	--- What `commit` would do. The world stays as it is, and so does what is staged.
	preview: (self: World) -> Changes,
	--- Drops all that is staged.
	revert: (self: World) -> (),
	--- Goes back to a snapshot at once, and drops all that is staged.
	restore: (self: World, snapshot: Snapshot) -> (),
	--- Keeps all that a body needs up to date, so that "unreachable" is a look-up.
	prepare: (self: World, body: BodyLike?, parallel: boolean?) -> (),
	--- Stages taking an instance out of its map. What stood on it settles.
	removeInstance: (self: World, id: string) -> (),
	--- Stages putting a piece in a cell of a layer of its map.
	placeInstance: (self: World, layer: string, x: number, y: number, piece: Piece) -> (),
	--- Reads a sector's file, and stages loading it.
	loadSector: (self: World, sectors: Sectors, name: string) -> (),
	--- Stages unloading a sector. What depends on it is then "not_loaded".
	unloadSector: (self: World, name: string) -> (),
	--- The world as of its last commit.
	snapshot: (self: World) -> Snapshot,
	--- A world of its own that starts from the last commit, and shares memory with it.
	fork: (self: World) -> World,
	--- How many commits led to it.
	version: (self: World) -> number,
	--- How its last commit differs from a snapshot of it or of a fork, as if by one commit.
	changesSince: (self: World, earlier: Snapshot) -> Changes,
	--- The box of all that is in it, or nil if it is empty.
	bounds: (self: World) -> Box?,
	--- The prop with an id.
	prop: (self: World, id: number) -> Prop,
	--- The id of the prop with a name.
	propNamed: (self: World, name: string) -> number?,
	--- The ids of all props.
	props: (self: World) -> { number },
	--- Writes a `.ufw` file, whole or not at all.
	save: (self: World, path: string) -> (),
	--- What `save` would write.
	toBytes: (self: World) -> buffer,
	--- Whether a body can stand at a point.
	walkable: (self: World, at: Vec3Like, body: BodyLike?) -> boolean,
	--- Why it cannot: a name such as `low_ceiling`, and a sentence. Nil if it can.
	whyNot: (self: World, at: Vec3Like, body: BodyLike?) -> (string?, string?),
	--- The nearest ground under a point.
	groundBelow: (self: World, at: Vec3Like, filter: Filter?) -> Hit?,
	--- The floor nearest in height, above or below.
	nearestFloor: (self: World, at: Vec3Like, filter: Filter?) -> Hit?,
	--- The nearest place to stand, even through a wall.
	nearestStandable: (self: World, at: Vec3Like, within: number, body: BodyLike?) -> Vec3?,
	--- Where a point comes to rest, as the ends of a path do.
	settle: (self: World, at: Vec3Like, body: BodyLike?) -> Vec3?,
	--- Whether a body can walk straight there.
	straightWalk: (self: World, from: Vec3Like, to: Vec3Like, body: BodyLike?) -> (boolean, Status),
	--- Where a move ends, sliding along walls. Nil if its start does not settle.
	moveAlongGround: (self: World, from: Vec3Like, to: Vec3Like, body: BodyLike?) -> (Vec3?, Status),
	--- Whether there is any way there.
	reachable: (self: World, from: Vec3Like, to: Vec3Like, body: BodyLike?) -> (boolean, Status),
	--- `reachable` from one point to many, each three f32.
	reachableMany: (self: World, from: Vec3Like, points: Numbers, body: BodyLike?) -> { boolean },
	--- Where two places that are cut off from each other come closest. Nil if they are not.
	closestGap: (self: World, from: Vec3Like, to: Vec3Like, body: BodyLike?) -> Gap?,
	--- A point near `center` that can be reached from it. The same seed gives the same point.
	randomPoint: (self: World, center: Vec3Like, radius: number, seed: number, body: BodyLike?) -> Vec3?,
	--- All the ground that a body can stand on, by island.
	islands: (self: World, body: BodyLike?) -> { Island },
	--- Whether nothing hides one point from the other.
	lineOfSight: (self: World, from: Vec3Like, to: Vec3Like, filter: Filter?) -> boolean,
	--- `lineOfSight` for many lines, each six f32: its two ends.
	linesOfSight: (self: World, lines: Numbers, filter: Filter?, parallel: boolean?) -> { boolean },
	--- The first thing that a ray meets.
	raycast: (self: World, origin: Vec3Like, direction: Vec3Like, maxDistance: number?, filter: Filter?) -> Hit?,
	--- Casts many rays, each six f32: its origin and its direction. Returns the distance to each hit as f32, or infinity.
	raycastMany: (self: World, rays: Numbers, maxDistance: number?, filter: Filter?) -> buffer,
	--- The way there, or nil and the reason.
	path: (self: World, from: Vec3Like, goal: Goal, body: BodyLike?) -> (Path?, Status),
	--- Begins a search for the same path, to be spread over frames.
	beginPath: (self: World, from: Vec3Like, goal: Goal, body: BodyLike?) -> PathSearch,
	--- The ways to a goal from all points whose way costs at most `radius`.
	flowField: (self: World, goal: Goal, radius: number, body: BodyLike?) -> FlowField,
	--- Whether a path can still be walked.
	isValid: (self: World, path: Path) -> boolean,
	--- The path with the points that keep it within a step of the ground.
	followGround: (self: World, path: Path) -> Path,
	--- The cheapest path over its cells, or nil and the reason. On voxels, a body's cell is the empty one that its feet are in. Links are not taken.
	cellPath: (self: World, from: Vec3Like, to: Vec3Like, moves: Moves?, body: BodyLike?) -> (CellPath?, Status),
	--- The same, to whichever goal is cheapest.
	cellPathToNearest: (self: World, from: Vec3Like, goals: { Vec3Like }, moves: Moves?, body: BodyLike?) -> (CellPath?, Status),
	--- Whether there is any way there over its cells.
	cellReachable: (self: World, from: Vec3Like, to: Vec3Like, moves: Moves?, body: BodyLike?) -> (boolean, Status),
	--- The cells that a unit can get to for at most a cost.
	cellRange: (self: World, from: Vec3Like, maxCost: number, moves: Moves?, body: BodyLike?) -> CellRange,
	--- The ways to the nearest of some cells, for any number of units.
	cellField: (self: World, sources: { Vec3Like }, maxCost: number, moves: Moves?, body: BodyLike?) -> CellField,
	--- The cell that a body at a point stands in.
	cellUnder: (self: World, at: Vec3Like, body: BodyLike?) -> Vec3?,
	--- The ground in the middle of a cell.
	cellPoint: (self: World, cell: Vec3Like, body: BodyLike?) -> Vec3?,
	--- A cell's box.
	cellBounds: (self: World, cell: Vec3Like) -> Box,
	--- Its map as of the last commit, if it was made from one.
	map: (self: World) -> Map?,
	--- That map's `cellGrid` for the default body, which commits keep up to date.
	mapCells: (self: World) -> CellGrid?,
	--- The instance of its map that a ray meets first, and the hit, which may be on no instance.
	pickInstance: (self: World, origin: Vec3Like, direction: Vec3Like, maxDistance: number?, filter: Filter?) -> (Instance?, Hit?),
	--- Its sectors, loaded or not.
	sectors: (self: World) -> { SectorInfo },
	--- The name of the sector that a point is in.
	sectorAt: (self: World, at: Vec3Like) -> string?,
}

--- A world as it was at one commit. It never changes.
export type Snapshot = {
	--- A copy of its voxels.
	voxels: (self: Snapshot) -> Grid,
	--- A copy of its grid of cells, if that is its ground.
	cells: (self: Snapshot) -> CellGrid?,
	--- The world as of its last commit.
	snapshot: (self: Snapshot) -> Snapshot,
	--- A world of its own that starts from the last commit, and shares memory with it.
	fork: (self: Snapshot) -> World,
	--- How many commits led to it.
	version: (self: Snapshot) -> number,
	--- How its last commit differs from a snapshot of it or of a fork, as if by one commit.
	changesSince: (self: Snapshot, earlier: Snapshot) -> Changes,
	--- The box of all that is in it, or nil if it is empty.
	bounds: (self: Snapshot) -> Box?,
	--- The prop with an id.
	prop: (self: Snapshot, id: number) -> Prop,
	--- The id of the prop with a name.
	propNamed: (self: Snapshot, name: string) -> number?,
	--- The ids of all props.
	props: (self: Snapshot) -> { number },
	--- Writes a `.ufw` file, whole or not at all.
	save: (self: Snapshot, path: string) -> (),
	--- What `save` would write.
	toBytes: (self: Snapshot) -> buffer,
	--- Whether a body can stand at a point.
	walkable: (self: Snapshot, at: Vec3Like, body: BodyLike?) -> boolean,
	--- Why it cannot: a name such as `low_ceiling`, and a sentence. Nil if it can.
	whyNot: (self: Snapshot, at: Vec3Like, body: BodyLike?) -> (string?, string?),
	--- The nearest ground under a point.
	groundBelow: (self: Snapshot, at: Vec3Like, filter: Filter?) -> Hit?,
	--- The floor nearest in height, above or below.
	nearestFloor: (self: Snapshot, at: Vec3Like, filter: Filter?) -> Hit?,
	--- The nearest place to stand, even through a wall.
	nearestStandable: (self: Snapshot, at: Vec3Like, within: number, body: BodyLike?) -> Vec3?,
	--- Where a point comes to rest, as the ends of a path do.
	settle: (self: Snapshot, at: Vec3Like, body: BodyLike?) -> Vec3?,
	--- Whether a body can walk straight there.
	straightWalk: (self: Snapshot, from: Vec3Like, to: Vec3Like, body: BodyLike?) -> (boolean, Status),
	--- Where a move ends, sliding along walls. Nil if its start does not settle.
	moveAlongGround: (self: Snapshot, from: Vec3Like, to: Vec3Like, body: BodyLike?) -> (Vec3?, Status),
	--- Whether there is any way there.
	reachable: (self: Snapshot, from: Vec3Like, to: Vec3Like, body: BodyLike?) -> (boolean, Status),
	--- `reachable` from one point to many, each three f32.
	reachableMany: (self: Snapshot, from: Vec3Like, points: Numbers, body: BodyLike?) -> { boolean },
	--- Where two places that are cut off from each other come closest. Nil if they are not.
	closestGap: (self: Snapshot, from: Vec3Like, to: Vec3Like, body: BodyLike?) -> Gap?,
	--- A point near `center` that can be reached from it. The same seed gives the same point.
	randomPoint: (self: Snapshot, center: Vec3Like, radius: number, seed: number, body: BodyLike?) -> Vec3?,
	--- All the ground that a body can stand on, by island.
	islands: (self: Snapshot, body: BodyLike?) -> { Island },
	--- Whether nothing hides one point from the other.
	lineOfSight: (self: Snapshot, from: Vec3Like, to: Vec3Like, filter: Filter?) -> boolean,
	--- `lineOfSight` for many lines, each six f32: its two ends.
	linesOfSight: (self: Snapshot, lines: Numbers, filter: Filter?, parallel: boolean?) -> { boolean },
	--- The first thing that a ray meets.
	raycast: (self: Snapshot, origin: Vec3Like, direction: Vec3Like, maxDistance: number?, filter: Filter?) -> Hit?,
	--- Casts many rays, each six f32: its origin and its direction. Returns the distance to each hit as f32, or infinity.
	raycastMany: (self: Snapshot, rays: Numbers, maxDistance: number?, filter: Filter?) -> buffer,
	--- The way there, or nil and the reason.
	path: (self: Snapshot, from: Vec3Like, goal: Goal, body: BodyLike?) -> (Path?, Status),
	--- Begins a search for the same path, to be spread over frames.
	beginPath: (self: Snapshot, from: Vec3Like, goal: Goal, body: BodyLike?) -> PathSearch,
	--- The ways to a goal from all points whose way costs at most `radius`.
	flowField: (self: Snapshot, goal: Goal, radius: number, body: BodyLike?) -> FlowField,
	--- Whether a path can still be walked.
	isValid: (self: Snapshot, path: Path) -> boolean,
	--- The path with the points that keep it within a step of the ground.
	followGround: (self: Snapshot, path: Path) -> Path,
	--- The cheapest path over its cells, or nil and the reason. On voxels, a body's cell is the empty one that its feet are in. Links are not taken.
	cellPath: (self: Snapshot, from: Vec3Like, to: Vec3Like, moves: Moves?, body: BodyLike?) -> (CellPath?, Status),
	--- The same, to whichever goal is cheapest.
	cellPathToNearest: (self: Snapshot, from: Vec3Like, goals: { Vec3Like }, moves: Moves?, body: BodyLike?) -> (CellPath?, Status),
	--- Whether there is any way there over its cells.
	cellReachable: (self: Snapshot, from: Vec3Like, to: Vec3Like, moves: Moves?, body: BodyLike?) -> (boolean, Status),
	--- The cells that a unit can get to for at most a cost.
	cellRange: (self: Snapshot, from: Vec3Like, maxCost: number, moves: Moves?, body: BodyLike?) -> CellRange,
	--- The ways to the nearest of some cells, for any number of units.
	cellField: (self: Snapshot, sources: { Vec3Like }, maxCost: number, moves: Moves?, body: BodyLike?) -> CellField,
	--- The cell that a body at a point stands in.
	cellUnder: (self: Snapshot, at: Vec3Like, body: BodyLike?) -> Vec3?,
	--- The ground in the middle of a cell.
	cellPoint: (self: Snapshot, cell: Vec3Like, body: BodyLike?) -> Vec3?,
	--- A cell's box.
	cellBounds: (self: Snapshot, cell: Vec3Like) -> Box,
	--- Its map as of the last commit, if it was made from one.
	map: (self: Snapshot) -> Map?,
	--- That map's `cellGrid` for the default body, which commits keep up to date.
	mapCells: (self: Snapshot) -> CellGrid?,
	--- The instance of its map that a ray meets first, and the hit, which may be on no instance.
	pickInstance: (self: Snapshot, origin: Vec3Like, direction: Vec3Like, maxDistance: number?, filter: Filter?) -> (Instance?, Hit?),
	--- Its sectors, loaded or not.
	sectors: (self: Snapshot) -> { SectorInfo },
	--- The name of the sector that a point is in.
	sectorAt: (self: Snapshot, at: Vec3Like) -> string?,
}

--- What one commit changed.
export type Changes = {
	--- The sorted keys of the chunks whose mesh is now different.
	chunks: (self: Changes) -> { string },
	--- Whether to ask again for a path that held before.
	affects: (self: Changes, path: Path) -> boolean,
	--- The world as the commit left it.
	snapshot: (self: Changes) -> Snapshot,
}

--- A body and its way of walking, checked once.
export type Body = {
	--- Its measures in a world, whose ground decides those that were left out.
	measures: (self: Body, world: World | Snapshot) -> Measures,
}

--- The files of a `.geomap`, from which a world is loaded whole or streamed.
export type Sectors = {
	--- A world with every sector loaded.
	world: (self: Sectors) -> World,
	--- The same world with no sector loaded.
	unloadedWorld: (self: Sectors) -> World,
	--- Loads the sectors near any of the points and unloads those far from all, at once and without `commit`. It gives nil if there was nothing to do.
	keepNear: (self: Sectors, world: World, points: { Vec3Like }, loadWithin: number, unloadBeyond: number) -> Changes?,
}

--- A way through a world: its corners, on the true ground.
export type Path = {
	--- `complete` or `partial`.
	status: (self: Path) -> Status,
	--- Its corners.
	points: (self: Path) -> { Vec3 },
	--- The stretches between them, each with how it is covered.
	segments: (self: Path) -> { SegmentInfo },
	--- In world units.
	length: (self: Path) -> number,
	--- Its length, weighted by the costs of the ground and of links.
	cost: (self: Path) -> number,
	--- Which of the points of `nearestOf` it leads to, counting from 1.
	goalIndex: (self: Path) -> number?,
	--- Something to move a point along it, which may wait at each link.
	follower: (self: Path, stopsAtLinks: boolean?) -> Follower,
}

--- A search for a path, on the version of the world that it began in.
export type PathSearch = {
	--- Takes up to `steps` more steps. Until the search ends, it gives nil and `budget_spent`.
	resume: (self: PathSearch, steps: number) -> (Path?, Status),
	--- Resumes to the end. In a coroutine, it yields after each `steps` steps.
	wait: (self: PathSearch, steps: number) -> (Path?, Status),
}

--- The ways to one goal from everywhere near it, in the version that it was made in.
export type FlowField = {
	--- `complete`, or why the field is empty.
	status: (self: FlowField) -> Status,
	--- The way on from a point, or nil if it is outside the field.
	heading: (self: FlowField, at: Vec3Like) -> Heading?,
	--- The whole way from a point, or nil and the reason.
	path: (self: FlowField, from: Vec3Like) -> (Path?, Status),
}

--- Moves a point along a path.
export type Follower = {
	--- Where something at `position` is after going `distance` further.
	step: (self: Follower, position: Vec3Like, distance: number) -> Vec3,
	--- Whether it is at the end.
	hasArrived: (self: Follower) -> boolean,
	--- Whether it is waiting at a link.
	isWaiting: (self: Follower) -> boolean,
	--- The stretch that it is on.
	segment: (self: Follower) -> SegmentInfo?,
	--- Skips to the end of that stretch, and returns it.
	finishSegment: (self: Follower) -> Vec3?,
	--- How far it has still to go.
	remaining: (self: Follower, position: Vec3Like) -> number,
}

--- Cells that are open or blocked. Column x of row z is the cell {x, 0, z}, and hex (q, r) is {q, 0, r}.
export type CellGrid = {
	--- A copy, in constant time.
	clone: (self: CellGrid) -> CellGrid,
	--- A copy whose cells lie elsewhere in the world.
	placed: (self: CellGrid, origin: Vec3Like, cellSize: Vec3Like) -> CellGrid,
	--- Its first and last cells.
	extent: (self: CellGrid) -> (Vec3, Vec3),
	--- Whether a cell is open. None outside the grid is.
	isWalkable: (self: CellGrid, cell: Vec3Like) -> boolean,
	--- The nearest open cell within a radius in cells.
	nearestWalkable: (self: CellGrid, cell: Vec3Like, radius: number) -> Vec3?,
	--- Blocks or opens a cell.
	setBlocked: (self: CellGrid, cell: Vec3Like, blocked: boolean) -> (),
	--- Sets whether a cell stops sight, after it is blocked or opened.
	setOpaque: (self: CellGrid, cell: Vec3Like, opaque: boolean) -> (),
	--- Blocks or opens a box, both corners included.
	fillBox: (self: CellGrid, min: Vec3Like, max: Vec3Like, blocked: boolean) -> (),
	--- Writes a box from u8, where 0 is open, x changing fastest and z slowest.
	writeRegion: (self: CellGrid, min: Vec3Like, max: Vec3Like, blocked: Numbers) -> (),
	--- Stretches a PNG over the grid, and blocks the columns under its dark pixels.
	fillFromImage: (self: CellGrid, path: string, threshold: number?, flipZ: boolean?, flipX: boolean?) -> (),
	--- The cost of a column.
	cost: (self: CellGrid, x: number, z: number) -> number,
	--- Sets the cost of a column. Under 1 counts as 1.
	setCost: (self: CellGrid, x: number, z: number, cost: number) -> (),
	--- Sets the cost of the columns of a box.
	fillCost: (self: CellGrid, min: Vec3Like, max: Vec3Like, cost: number) -> (),
	--- Puts up or takes down a thin wall between two cells.
	setWall: (self: CellGrid, cell: Vec3Like, neighbor: Vec3Like, wall: boolean) -> (),
	--- Opens or closes the way from a cell to its neighbour, but not the way back.
	setExit: (self: CellGrid, cell: Vec3Like, neighbor: Vec3Like, open: boolean) -> (),
	--- Whether no wall or closed exit lies between a cell and its neighbour.
	canLeave: (self: CellGrid, cell: Vec3Like, neighbor: Vec3Like) -> boolean,
	--- The cell that holds a point, or nil outside the grid.
	cellAt: (self: CellGrid, point: Vec3Like) -> Vec3?,
	--- The middle of a cell, in world units.
	cellCenter: (self: CellGrid, cell: Vec3Like) -> Vec3,
	--- A cell's box, in world units.
	cellBounds: (self: CellGrid, cell: Vec3Like) -> Box,
	--- The cheapest path, or nil and the reason.
	path: (self: CellGrid, from: Vec3Like, to: Vec3Like, moves: Moves?) -> (CellPath?, Status),
	--- The same, to whichever goal is cheapest.
	pathToNearest: (self: CellGrid, from: Vec3Like, goals: { Vec3Like }, moves: Moves?) -> (CellPath?, Status),
	--- Begins a search for that path, to be spread over frames.
	beginPath: (self: CellGrid, from: Vec3Like, goals: { Vec3Like }, moves: Moves?) -> CellSearch,
	--- Whether there is any way there.
	reachable: (self: CellGrid, from: Vec3Like, to: Vec3Like, moves: Moves?) -> (boolean, Status),
	--- The cells that a unit can get to for at most a cost.
	range: (self: CellGrid, from: Vec3Like, maxCost: number, moves: Moves?) -> CellRange,
	--- The ways to the nearest of some cells, for any number of units.
	field: (self: CellGrid, sources: { Vec3Like }, maxCost: number, moves: Moves?) -> CellField,
	--- Whether one cell's centre is seen from another's and, if not, the cell that is in the way or that lies behind the wall that is.
	lineOfSight: (self: CellGrid, from: Vec3Like, to: Vec3Like) -> (boolean, Vec3?),
	--- The cells within a radius that have a line of sight.
	fieldOfView: (self: CellGrid, viewer: Vec3Like, radius: number) -> FieldOfView,
}

--- A search for a path over cells, on the grid as it was when it began.
export type CellSearch = {
	--- Takes up to `steps` more steps. Until the search ends, it gives nil and `budget_spent`.
	resume: (self: CellSearch, steps: number) -> (CellPath?, Status),
	--- Resumes to the end. In a coroutine, it yields after each `steps` steps.
	wait: (self: CellSearch, steps: number) -> (CellPath?, Status),
}

--- The cells that a unit can stop on.
export type CellRange = {
	--- `complete`, or why it is not.
	status: (self: CellRange) -> Status,
	--- All of its cells.
	cells: (self: CellRange) -> { Vec3 },
	--- What it costs to get to a cell, or nil if that is out of range.
	costTo: (self: CellRange, cell: Vec3Like) -> number?,
	--- The way to a cell, with no new search.
	pathTo: (self: CellRange, cell: Vec3Like) -> (CellPath?, Status),
}

--- For each cell, the cost to the nearest source and the next move.
export type CellField = {
	--- `complete`, or why it is not.
	status: (self: CellField) -> Status,
	--- The cost from a cell to its nearest source, or nil outside the field.
	cost: (self: CellField, cell: Vec3Like) -> number?,
	--- The cell to move to next, or nil on a source and outside the field.
	next: (self: CellField, cell: Vec3Like) -> Vec3?,
	--- Which source is nearest, counting from 1.
	sourceIndex: (self: CellField, cell: Vec3Like) -> number?,
	--- The whole way from a cell.
	pathFrom: (self: CellField, cell: Vec3Like) -> (CellPath?, Status),
}

--- A set of cells that are seen.
export type FieldOfView = {
	--- Whether a cell is seen.
	contains: (self: FieldOfView, cell: Vec3Like) -> boolean,
	--- All of them.
	cells: (self: FieldOfView) -> { Vec3 },
	--- How many there are.
	count: (self: FieldOfView) -> number,
	--- The cells of either.
	union: (self: FieldOfView, other: FieldOfView) -> FieldOfView,
	--- The cells of this one that the other lacks.
	difference: (self: FieldOfView, other: FieldOfView) -> FieldOfView,
	--- The cells of both.
	intersection: (self: FieldOfView, other: FieldOfView) -> FieldOfView,
}

--- Boxes that move every frame. Lists of ids are sorted, and touching counts.
export type Nearby = {
	--- Adds a box on some layers, 1 by default, and returns its id. Ids are never reused.
	insert: (self: Nearby, min: Vec3Like, max: Vec3Like, layers: number?) -> number,
	--- Moves or resizes a box.
	update: (self: Nearby, id: number, min: Vec3Like, max: Vec3Like) -> (),
	--- Takes a box out.
	remove: (self: Nearby, id: number) -> (),
	--- Puts a box on other layers.
	setLayers: (self: Nearby, id: number, layers: number) -> (),
	--- Adds many boxes, each six f32: its min and its max. All are added, or none.
	insertAll: (self: Nearby, boxes: Numbers, layers: number?) -> { number },
	--- Moves many boxes, or none. Ids are f64.
	updateAll: (self: Nearby, ids: Numbers, boxes: Numbers) -> (),
	--- Takes out many boxes, or none. Ids are f64.
	removeAll: (self: Nearby, ids: Numbers) -> (),
	--- Takes out every box.
	clear: (self: Nearby) -> (),
	--- How many boxes it has.
	count: (self: Nearby) -> number,
	--- Whether an id is that of a box in it.
	contains: (self: Nearby, id: number) -> boolean,
	--- A box, and its layers.
	bounds: (self: Nearby, id: number) -> (Box, number),
	--- The boxes with a point within a radius.
	within: (self: Nearby, at: Vec3Like, radius: number, layers: number?) -> { number },
	--- The boxes that touch a box.
	inBox: (self: Nearby, min: Vec3Like, max: Vec3Like, layers: number?) -> { number },
	--- The boxes that touch the cube reaching 1.5 bins each way.
	around: (self: Nearby, at: Vec3Like, layers: number?) -> { number },
	--- The boxes with a point that is in range and within `halfAngle` degrees of `facing`.
	inCone: (self: Nearby, eye: Vec3Like, facing: Vec3Like, halfAngle: number, range: number, layers: number?) -> { number },
	--- The nearest boxes, nearest first.
	nearest: (self: Nearby, at: Vec3Like, count: number, within: number?, layers: number?) -> { Neighbor },
	--- The boxes that a ray touches, nearest first.
	alongRay: (self: Nearby, origin: Vec3Like, direction: Vec3Like, maxDistance: number?, layers: number?) -> { Neighbor },
	--- The boxes that touch each other, as a flat list of two ids for each pair.
	pairs: (self: Nearby, layers: number?) -> { number },
	--- For each watcher, the boxes that are in its range, in its cone and in its sight.
	perceive: (self: Nearby, world: World | Snapshot, watchers: { WatcherOptions }, filter: Filter?) -> { { number } },
}

--- What one observer knows of.
export type Interest = {
	--- Looks again, and returns who entered and who left. Boxes enter within `enter`, and leave beyond `leave`.
	update: (self: Interest, index: Nearby, at: Vec3Like, enter: number, leave: number, layers: number?) -> ({ number }, { number }),
	--- All that it knows of.
	members: (self: Interest) -> { number },
}

--- Bodies that walk to their goals, keep clear of each other, and notice commits by themselves.
export type Crowd = {
	--- Puts an agent where a point settles, and returns its id. Ids are never reused.
	add: (self: Crowd, at: Vec3Like, options: AgentOptions) -> number,
	--- Takes an agent out.
	remove: (self: Crowd, id: number) -> (),
	--- Teleports an agent.
	place: (self: Crowd, id: number, at: Vec3Like) -> (),
	--- Sends an agent somewhere. The same goal again costs nothing.
	setGoal: (self: Crowd, id: number, goal: Goal) -> (),
	--- Sends an agent to the goal of a flow field.
	followField: (self: Crowd, id: number, field: FlowField) -> (),
	--- Takes away an agent's goal.
	stop: (self: Crowd, id: number) -> (),
	--- Sets an agent's top speed. With none, it is an obstacle.
	setSpeed: (self: Crowd, id: number, speed: number) -> (),
	--- Puts an agent at the far end of the link that it waits at.
	finishLink: (self: Crowd, id: number) -> (),
	--- Limits the search steps in one step of the crowd: 10,000.
	setBudget: (self: Crowd, steps: number) -> (),
	--- Moves everyone.
	step: (self: Crowd, seconds: number) -> (),
	--- What happened in the last step.
	events: (self: Crowd) -> { CrowdEvent },
	--- Three f32 for each slot. Pass the last result back to save making a new buffer.
	positions: (self: Crowd, buffer: buffer?) -> buffer,
	--- The same, for velocities.
	velocities: (self: Crowd, buffer: buffer?) -> buffer,
	--- An agent's slot in those buffers, counting from 0. It keeps it until it is removed.
	slot: (self: Crowd, id: number) -> number,
	--- Where an agent's feet are.
	position: (self: Crowd, id: number) -> Vec3,
	--- In world units a second.
	velocity: (self: Crowd, id: number) -> Vec3,
	--- What an agent is doing, and how its last search or walk ended.
	state: (self: Crowd, id: number) -> (AgentState, Status),
	--- The path that an agent is on.
	path: (self: Crowd, id: number) -> Path?,
	--- The link that an agent is at.
	link: (self: Crowd, id: number) -> SegmentInfo?,
	--- Whether an id is that of an agent in it.
	contains: (self: Crowd, id: number) -> boolean,
	--- The ids of all its agents.
	ids: (self: Crowd) -> { number },
}

--- Layers of pieces, each standing on those before. Column x of row y lies along world X and Z. It never changes; a world that is made from it can.
export type Map = {
	--- Its columns and rows.
	size: (self: Map) -> (number, number),
	--- The names of its layers, from the bottom up.
	layers: (self: Map) -> { string },
	--- What was probably not meant.
	warnings: (self: Map) -> { string },
	--- The instance with an id, if it is there.
	instance: (self: Map, id: string) -> Instance?,
	--- The instance that covers a cell: the highest, or that of one layer.
	instanceAt: (self: Map, x: number, y: number, layer: string?) -> Instance?,
	--- The instances of one layer or of all, everywhere or in a window.
	instances: (self: Map, layer: string?, window: Window?) -> { Instance },
	--- The same instances to draw, in one batch for each model.
	drawList: (self: Map, layer: string?, window: Window?) -> { Batch },
	--- The boxes of the stamps with a tag, in one layer or in all.
	landmarks: (self: Map, tag: string, layer: string?) -> { Region },
	--- The middle of the top of a cell, in world units, or nil if nothing is there.
	surface: (self: Map, x: number, y: number) -> Vec3?,
	--- The column and row under a point, or nil off the map.
	cellAt: (self: Map, point: Vec3Like) -> (number?, number?),
	--- It as a grid of cells for a body, with its costs and what stops sight.
	cellGrid: (self: Map, body: BodyLike?) -> CellGrid,
	--- The cell of that grid for a column and row.
	cell: (self: Map, x: number, y: number) -> Vec3,
}

--- A box of cells that paints itself, then its children. Each call gives a new stamp.
export type Stamp = {
	--- Paints the whole box, or a part.
	fill: (self: Stamp, piece: Piece, window: Window?) -> Stamp,
	--- Paints the outline of the box, or of a part.
	border: (self: Stamp, piece: Piece, window: Window?) -> Stamp,
	--- Paints one cell.
	set: (self: Stamp, x: number, y: number, piece: Piece) -> Stamp,
	--- Paints a line, both ends included.
	line: (self: Stamp, x1: number, y1: number, x2: number, y2: number, piece: Piece) -> Stamp,
	--- Paints a circle, or just its outline.
	circle: (self: Stamp, x: number, y: number, radius: number, piece: Piece, hollow: boolean?) -> Stamp,
	--- Paints two pieces by turns.
	checker: (self: Stamp, even: Piece, odd: Piece) -> Stamp,
	--- Paints so many cells at random.
	noise: (self: Stamp, count: number, seed: number, piece: Piece) -> Stamp,
	--- Paints `new` over each `old`, with a chance from 0 to 1.
	weather: (self: Stamp, old: Piece, new: Piece, chance: number, seed: number) -> Stamp,
	--- Empties the box.
	clear: (self: Stamp) -> Stamp,
	--- The same with another size.
	sized: (self: Stamp, width: number, height: number) -> Stamp,
	--- The same with its children so many cells from its edges.
	padded: (self: Stamp, cells: number) -> Stamp,
	--- The same at a cell of whatever box it is given.
	at: (self: Stamp, x: number, y: number) -> Stamp,
	--- Where it goes in a stack, or within its tracks.
	aligned: (self: Stamp, across: "start" | "center" | "end" | "stretch", down: "start" | "center" | "end" | "stretch") -> Stamp,
	--- The named area of its parent's tracks that it goes in.
	inArea: (self: Stamp, name: string) -> Stamp,
	--- Its share of the room that is left in a row or a column.
	expand: (self: Stamp, weight: number) -> Stamp,
	--- So many of it side by side.
	repeated: (self: Stamp, count: number) -> Stamp,
	--- Makes its box a landmark.
	tagged: (self: Stamp, tag: string) -> Stamp,
}

--- A model in the scene. It stays there, and hides what is behind it, until it is removed.
export type Mesh3D = {
	--- Cuts the mesh's box, where it is now, into open cells. Any earlier grid is forgotten.
	BuildGrid3D: (self: Mesh3D, sizeX: number, sizeY: number, sizeZ: number) -> (),
	--- Blocks the cells that a triangle touches, and opens the rest.
	FillGrid3DFromGeometry: (self: Mesh3D) -> (),
	--- Its grid, or nil if none was built.
	getGrid3D: (self: Mesh3D) -> Grid3D?,
	--- Halves the mesh's box, where it is now, this many times.
	BuildOctree: (self: Mesh3D, maxDepth: number) -> (),
	--- Its octree, or nil if none was built.
	getOctree: (self: Mesh3D) -> Octree?,
	--- Its name.
	getName: (self: Mesh3D) -> string,
	--- Names it, for `getObjectByName`.
	setName: (self: Mesh3D, name: string) -> (),
	--- Where the model's origin is.
	getPosition: (self: Mesh3D) -> Vec3,
	--- Moves it. Its grid and octree stay where they were built.
	setPosition: (self: Mesh3D, position: Vec3Like) -> (),
	--- Scales, turns and moves it, instead of how it was placed before.
	place: (self: Mesh3D, place: Placement) -> (),
	--- Its box as placed.
	getBounds: (self: Mesh3D) -> Box?,
	--- It as a prop, to add to a world.
	toProp: (self: Mesh3D) -> Prop,
	--- Takes it out of the scene.
	remove: (self: Mesh3D) -> (),
	--- Cuts the mesh's box, where it is now, into open cells. Any earlier grid is forgotten.
	buildGrid3D: (self: Mesh3D, sizeX: number, sizeY: number, sizeZ: number) -> (),
	--- Halves the mesh's box, where it is now, this many times.
	buildOctree: (self: Mesh3D, maxDepth: number) -> (),
	--- Blocks the cells that a triangle touches, and opens the rest.
	fillGrid3DFromGeometry: (self: Mesh3D) -> (),
}

--- Equal cells over a mesh's box, counted from 0. Paths fly, and cut no corners.
export type Grid3D = {
	--- Sets the ends of the next path. Each is clamped into the grid.
	setTravel: (self: Grid3D, x1: number, y1: number, z1: number, x2: number, y2: number, z2: number) -> (),
	--- The cheapest path, both ends included. It is empty if there is none.
	MakeTravelCubesGrid: (self: Grid3D) -> { CubeGrid3D },
	--- One cell, or nil outside the grid.
	getCube: (self: Grid3D, x: number, y: number, z: number) -> CubeGrid3D?,
	--- Stretches a PNG over the grid. Columns whose pixel has red, green and blue all under the threshold, 128 by default, are blocked, and the rest are opened.
	fillGrid3DFromImage: (self: Grid3D, path: string, threshold: number?, flipZ: boolean?, flipX: boolean?) -> (),
	--- Gives a cost to the columns whose pixel is not dark, and leaves the rest.
	fillCostFromImage: (self: Grid3D, path: string, threshold: number?, cost: number, flipZ: boolean?, flipX: boolean?) -> (),
	--- Gives a cost to some columns, listed as x, z, x, z as i32. Under 1 counts as 1.
	setCellsCost: (self: Grid3D, cells: Numbers, cost: number) -> (),
	--- The cost of a column, or 1 outside the grid.
	getCellCost: (self: Grid3D, x: number, z: number) -> number,
	--- Whether the lowest cell of a column is open.
	isCellWalkable: (self: Grid3D, gx: number, gz: number) -> boolean,
	--- The nearest walkable column within a radius, or the same one; then whether any was.
	snapToWalkable: (self: Grid3D, gx: number, gz: number, maxRadius: number) -> (number, number, boolean),
	--- A copy as a `CellGrid`, which has ranges, fields and sight.
	toCellGrid: (self: Grid3D) -> CellGrid,
}

--- A mesh's box, halved to a depth. Triangles count from 0.
export type Octree = {
	--- How many times the box was halved.
	getDepth: (self: Octree) -> number,
	--- The whole box.
	getBounds: (self: Octree) -> Box,
	--- The leaf that holds a point, or nil outside the box.
	leafAt: (self: Octree, point: Vec3Like) -> OctreeLeaf?,
	--- The leaves that a triangle touches.
	leaves: (self: Octree) -> { OctreeLeaf },
	--- The triangles that touch a box.
	trianglesIn: (self: Octree, min: Vec3Like, max: Vec3Like) -> { number },
	--- The first triangle that a ray meets.
	raycast: (self: Octree, origin: Vec3Like, direction: Vec3Like, maxDistance: number?) -> Hit?,
}

--- All the meshes in the scene.
export type Collisions = {
	--- Whether the first mesh on the segment between two points is this one.
	isRayCollisionWith: (self: Collisions, from: Vec3Like, to: Vec3Like, object: Mesh3D) -> boolean,
}

export type Module = {
	--- Bakes a new world.
	world: (options: WorldOptions?) -> World,
	--- Checks a body once, so that queries need not read its table each time.
	body: (options: BodyOptions) -> Body,
	--- Reads any file that Underfoot knows and bakes it, or loads a saved world.
	open: (path: string, options: ReadOptions?) -> World,
	--- Loads a world from what `toBytes` gave.
	fromBytes: (bytes: Numbers) -> World,
	--- Reads a file without baking it, such as a MagicaVoxel model.
	read: (path: string, options: ReadOptions?) -> Contents,
	--- Reads a `.geomap`, and none of its sectors yet.
	sectors: (path: string, options: ReadOptions?) -> Sectors,
	--- A solid box.
	boxProp: (min: Vec3Like, max: Vec3Like, options: PropOptions?) -> Prop,
	--- A mesh: three f32 for each vertex, and three u32 that count from 0 for each triangle, counter-clockwise from outside.
	meshProp: (vertices: Numbers, indices: Numbers, options: PropOptions?) -> Prop,
	--- A copy of a small grid, such as a vehicle.
	voxelProp: (grid: Grid, options: PropOptions?) -> Prop,
	--- The origin and direction of the ray through a pixel, counted from the top left.
	cameraRay: (camera: CameraOptions, x: number, y: number, width: number, height: number) -> (Vec3, Vec3),
	--- Open squares or boxes, counted from 0.
	cellGrid: (size: Vec3Like) -> CellGrid,
	--- The open hexes at most `radius` steps from (0, 0).
	hexagonGrid: (radius: number, style: ("pointy" | "flat")?) -> CellGrid,
	--- A rectangle of open hexes.
	hexGrid: (columns: number, rows: number, offset: "odd_rows" | "even_rows" | "odd_columns" | "even_columns") -> CellGrid,
	--- A box of voxels as cells, blocked where they stop bodies.
	cellsOfVoxels: (grid: Grid, min: Vec3Like, max: Vec3Like) -> CellGrid,
	--- The fewest steps between two hexes.
	hexDistance: (from: Vec3Like, to: Vec3Like) -> number,
	--- The hexes along a straight line, both ends included.
	hexLine: (from: Vec3Like, to: Vec3Like) -> { Vec3 },
	--- The hexes exactly `radius` steps away, in order round.
	hexRing: (center: Vec3Like, radius: number) -> { Vec3 },
	--- The hexes at most `radius` steps away.
	hexRange: (center: Vec3Like, radius: number) -> { Vec3 },
	--- The hex at a column and row of a rectangular map.
	hexFromOffset: (column: number, row: number, offset: "odd_rows" | "even_rows" | "odd_columns" | "even_columns") -> Vec3,
	--- The column and row of a hex.
	hexToOffset: (hex: Vec3Like, offset: "odd_rows" | "even_rows" | "odd_columns" | "even_columns") -> (number, number),
	--- An empty index. `binSize` only sets the reach of `around`.
	nearby: (binSize: number?) -> Nearby,
	--- An observer who knows of nothing yet.
	interest: () -> Interest,
	--- An empty crowd in a world.
	crowd: (world: World | Snapshot) -> Crowd,
	--- Lays out a map.
	map: (options: MapOptions) -> Map,
	--- Builds a map from KDL or XML. A fault in the text gives nil, and its place and cause.
	parseMap: (text: string, surface: Surface) -> (Map?, string?),
	--- A box that paints nothing yet. With no size, it takes the room that it is given.
	stamp: (width: number?, height: number?) -> Stamp,
	--- Children that are each aligned in the whole box, and may overlap.
	stack: (children: { Stamp }) -> Stamp,
	--- Children that are each given the whole box.
	overlay: (children: { Stamp }) -> Stamp,
	--- Children from left to right.
	row: (children: { Stamp }, options: LineOptions?) -> Stamp,
	--- Children from top to bottom.
	column: (children: { Stamp }, options: LineOptions?) -> Stamp,
	--- Children in columns and rows.
	tracks: (children: { Stamp }, options: TrackOptions) -> Stamp,
	--- Children at random places, none on another.
	scatter: (children: { Stamp }, seed: number) -> Stamp,
	--- Puts a list of numbers in a buffer.
	pack: (format: "u8" | "u16" | "u32" | "i32" | "f32" | "f64", numbers: Numbers) -> buffer,
	--- Lists the numbers in a buffer.
	unpack: (format: "u8" | "u16" | "u32" | "i32" | "f32" | "f64", bytes: Numbers) -> { number },
}

return (nil :: any) :: Module
