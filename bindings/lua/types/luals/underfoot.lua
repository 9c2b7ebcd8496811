---@meta underfoot
-- Written from the calls' declarations: see tests/scripts/definitions.rs.

---@class underfoot.AgentOptions
--- Its top speed, in world units a second.
---@field speed number
---@field body? underfoot.BodyLike
--- How far it keeps from others: its body's radius.
---@field personalRadius? number
--- The part of that radius that it may draw in to while others hold it up: 1.
---@field squeezing? number
--- It waits at each link until `finishLink`.
---@field stopsAtLinks? boolean

--- What an agent is doing.
---@alias underfoot.AgentState "idle"|"planning"|"moving"|"at_link"|"arrived"|"blocked"

---@class underfoot.AreaCost
---@field area integer
---@field cost number

--- Every copy of one model.
---@class underfoot.Batch
---@field model string
---@field count integer
--- Sixteen f32 for each, column by column.
---@field transforms string

--- A kind of block, as it is in effect.
---@class underfoot.BlockInfo
---@field name string
---@field color number[]
---@field material? string
---@field solid boolean
---@field opaque boolean
---@field transparent boolean
---@field height number
---@field climbable boolean
---@field liquid boolean
---@field layers integer
---@field area integer

--- What a block does to bodies and sight. What is left out stays as it is.
---@class underfoot.BlockTraits
--- Whether it stops bodies: unless it is climbable or liquid.
---@field solid? boolean
--- Whether it stops sight: unless it is transparent.
---@field opaque? boolean
--- Whether the faces behind it are drawn.
---@field transparent? boolean
--- The part of its cell that it fills, from the bottom: 1.
---@field height? number
---@field climbable? boolean
---@field liquid? boolean
--- Bits that rays and sight can choose by: 1.
---@field layers? integer
--- The area of floors on or in it, from 0 to 255, which gives them a cost.
---@field area? integer

--- A body, or a table for one.
---@alias underfoot.BodyLike underfoot.Body|underfoot.BodyOptions

--- An upright cylinder, and how it looks for paths.
---@class underfoot.BodyOptions
--- 0.3.
---@field radius? number
--- 1.8.
---@field height? number
--- 0.5, and on voxels at least one block.
---@field step? number
--- In degrees: 45.
---@field slope? number
--- How far it may drop off a ledge: 0.
---@field drop? number
--- How wide a gap it may jump: 0.
---@field jump? number
--- Whether it climbs climbable blocks: false.
---@field climb? boolean
--- Bits that links may ask for.
---@field flags? integer
--- With no way to the goal, a path leads as close as it can.
---@field partial? boolean
--- `near_exact` is within 5% of the shortest path.
---@field search? "fast"|"near_exact"|"exact"
--- The most steps of a search. `beginPath` takes no notice of it.
---@field budget? integer
--- Its own costs for areas.
---@field costs? underfoot.AreaCost[]
--- Areas that it keeps off.
---@field forbid? integer[]
--- How far points may move to find ground: sideways, up and down.
---@field settle? number[]

--- A box in world units.
---@class underfoot.Box
---@field min underfoot.Vec3
---@field max underfoot.Vec3

--- Give either `fov` or `height`.
---@class underfoot.CameraOptions
---@field eye underfoot.Vec3Like
---@field target underfoot.Vec3Like
---@field up? underfoot.Vec3Like
--- The angle from the top of a perspective view to its bottom, in degrees.
---@field fov? number
--- The height of an orthographic view, in world units.
---@field height? number

--- The cheapest way over cells.
---@class underfoot.CellPath
--- From the start to the goal, both included.
---@field cells underfoot.Vec3[]
---@field cost number
--- Which of the goals it leads to, counting from 1.
---@field goalIndex? integer

--- A chunk's place in chunks, and its first and last cells.
---@class underfoot.Chunk
---@field cx integer
---@field cy integer
---@field cz integer
---@field min underfoot.Vec3
---@field max underfoot.Vec3

---@class underfoot.ChunkEntry
---@field key string
---@field chunk underfoot.Chunk

--- Red, green, blue and perhaps alpha, each from 0 to 1.
---@alias underfoot.ColorLike number[]|underfoot.Rgba

--- What a file holds.
---@class underfoot.Contents
---@field props underfoot.Prop[]
---@field voxels? underfoot.Grid
---@field cells? underfoot.CellGrid
---@field map? underfoot.Map
---@field warnings string[]

--- The settings of a new grid.
---@class underfoot.CreateOpts
--- Its cells run from 0 up to this. A chunked grid without it has no edge.
---@field size? underfoot.Vec3Like
--- The side of a cell in world units: 1.
---@field blockSize? number
--- Where the lowest corner of cell 0 is, in world units.
---@field origin? underfoot.Vec3Like
--- Blocks 1, 2 and so on.
---@field palette? underfoot.PaletteEntry[]
--- The index of every cell, as u16, x changing fastest and z slowest. A list may leave out empty cells.
---@field grid? underfoot.Numbers
--- Whether it is drawn in chunks, and may have more than `MAX_DENSE_VOXELS` cells.
---@field chunked? boolean
--- 8, 16, 32 or 64: 32.
---@field chunkSize? integer
--- Whether meshes have it: false.
---@field ambientOcclusion? boolean

--- An agent arrived, was blocked or came to a link.
---@class underfoot.CrowdEvent
---@field id integer
---@field state underfoot.AgentState
---@field status underfoot.Status

--- One cell.
---@class underfoot.CubeGrid3D
---@field box underfoot.Box
---@field posX integer
---@field posY integer
---@field posZ integer
--- Whether it is empty.
---@field passed boolean

---@class underfoot.DearCells
---@field cells underfoot.Vec3Like[]
---@field cost number

--- A part that documents can place by name.
---@class underfoot.ElementOptions
--- Its columns and rows.
---@field extent? integer[]
--- Its statements, in KDL.
---@field body string

--- A box of cells, both corners included.
---@class underfoot.Extent
---@field min underfoot.Vec3
---@field max underfoot.Vec3
---@field blockSize number

--- What counts for a ray, a sight line or a height.
---@class underfoot.Filter
--- Only what is on one of these layers.
---@field layers? integer
--- The ids of props to pass through.
---@field ignore? integer[]
---@field ignoreKinematic? boolean
--- Sectors that are not loaded count as empty, and raise no error.
---@field throughUnloaded? boolean
--- Only what stops this.
---@field stopping? "sight"|"bodies"|"either"|"anything"

--- The closest approach of two places with no way between them.
---@class underfoot.Gap
--- On the side of the start.
---@field near underfoot.Vec3
---@field far underfoot.Vec3
---@field distance number

--- Where a path ends.
---@alias underfoot.Goal underfoot.Vec3Like|underfoot.GoalNear|underfoot.GoalAmong

--- Whichever of some points is cheapest to get to.
---@class underfoot.GoalAmong
---@field nearestOf underfoot.Vec3Like[]

--- Anywhere within reach of a point, which need not be one to stand on.
---@class underfoot.GoalNear
---@field near underfoot.Vec3Like
---@field within number

--- Which way a flow field leads from a point.
---@class underfoot.Heading
---@field direction underfoot.Vec3
--- The next corner.
---@field next underfoot.Vec3
--- How that corner is reached, as for a segment.
---@field kind string
--- What is left to pay.
---@field cost number

--- Where a ray meets something.
---@class underfoot.Hit
---@field point underfoot.Vec3
---@field normal underfoot.Vec3
---@field distance number
---@field fromBehind boolean
--- The id of the prop, in a world.
---@field prop? integer
--- The voxel.
---@field cell? underfoot.Vec3
--- The triangle, counting from 0.
---@field triangle? integer

--- One piece in a map.
---@class underfoot.Instance
--- `layer/x,y`, by which it is removed.
---@field id string
--- The piece's name.
---@field name string
---@field model string
---@field number integer
---@field rect underfoot.Region
--- In world units.
---@field bounds underfoot.Box
--- Sixteen numbers, column by column.
---@field transform number[]

--- Ground that a body can walk all over.
---@class underfoot.Island
--- In square world units.
---@field planArea number
---@field bounds underfoot.Box
--- Somewhere on it.
---@field point underfoot.Vec3

---@class underfoot.LayerOptions
---@field name string
--- It is given the whole map.
---@field stamp underfoot.Stamp

---@class underfoot.LineOptions
---@field gap? integer
--- Across the line.
---@field align? "start"|"center"|"end"|"stretch"
--- Along the line.
---@field justify? "start"|"center"|"end"|"stretch"
---@field wrap? boolean

---@class underfoot.LinkOptions
--- Whether it can also be taken from its end to its start: false.
---@field twoWay? boolean
--- The whole cost of crossing: the distance between its ends.
---@field cost? number
--- Bits that a body must all have in its `flags`.
---@field flags? integer
--- Paths hand it back.
---@field tag? "plain"|"ladder"|"lift"|"teleport"|"door"
--- The game's own number for it, which paths hand back.
---@field number? integer
---@field enabled? boolean

---@class underfoot.MapOptions
---@field width integer
---@field height integer
---@field tiling? underfoot.Tiling
--- From the bottom up.
---@field layers underfoot.LayerOptions[]

--- A body's measures, with the defaults filled in.
---@class underfoot.Measures
---@field radius number
---@field height number
---@field step number
---@field slope number

--- Buffers ready for a GPU, in world units.
---@class underfoot.MeshDescriptor
---@field vertexCount integer
---@field indexCount integer
--- Three f32 for each vertex.
---@field positions string
--- Three f32 for each vertex.
---@field normals string
--- Four f32 for each vertex.
---@field colors string
--- Two f32 for each vertex.
---@field uvs string
--- One f32 for each vertex, if the grid has ambient occlusion.
---@field occlusion string
--- Three u32 for each triangle, counting from 0, counter-clockwise from outside.
---@field indices string
---@field submeshes underfoot.Submesh[]

--- How a unit moves. Listed cells count for this query alone.
---@class underfoot.Moves
--- `eight`, or on hexes `hex`.
---@field neighbors? "four"|"eight"|"hex"|"fly"
---@field cutCorners? boolean
--- The unit covers a box whose lowest corner is its cell.
---@field size? underfoot.Vec3Like
--- The unit covers the cells around its own.
---@field radius? integer
--- Other units.
---@field blocked? underfoot.Vec3Like[]
--- Danger.
---@field dear? underfoot.DearCells[]
--- It may pass through these but not stop.
---@field passOnly? underfoot.Vec3Like[]
--- It may stop on these but not pass through.
---@field endsMove? underfoot.Vec3Like[]
--- A path has just its ends and its turns.
---@field cornersOnly? boolean
--- With no way to a goal, a path leads as close as it can.
---@field partial? boolean
--- The most steps of a search. `beginPath` takes no notice of it.
---@field budget? integer

---@class underfoot.Neighbor
---@field id integer
---@field distance number

--- The names of the blocks around a cell.
---@class underfoot.Neighbors
---@field posX? string
---@field negX? string
---@field posY? string
---@field negY? string
---@field posZ? string
---@field negZ? string

--- Little-endian numbers of the type that the call names, or a list.
---@alias underfoot.Numbers string|number[]

--- One of the smallest boxes of an octree.
---@class underfoot.OctreeLeaf
--- Its place among the leaves.
---@field cell underfoot.Vec3
---@field box underfoot.Box
--- Those that touch it.
---@field triangles integer[]

--- A kind of block. Other keys are the game's own.
---@class underfoot.PaletteEntry
---@field name string
--- White if it is left out.
---@field color? underfoot.ColorLike
--- A mesh has one submesh for each material.
---@field material? string
--- Whether it stops bodies: unless it is climbable or liquid.
---@field solid? boolean
--- Whether it stops sight: unless it is transparent.
---@field opaque? boolean
--- Whether the faces behind it are drawn.
---@field transparent? boolean
--- The part of its cell that it fills, from the bottom: 1.
---@field height? number
---@field climbable? boolean
---@field liquid? boolean
--- Bits that rays and sight can choose by: 1.
---@field layers? integer
--- The area of floors on or in it, from 0 to 255, which gives them a cost.
---@field area? integer

--- How a paste treats what is there.
---@class underfoot.PasteOpts
--- Whether the region's empty cells erase: false.
---@field includeEmpty? boolean
--- Whether only empty cells are written: false.
---@field keepExisting? boolean

--- A name alone is a solid block one level high.
---@alias underfoot.Piece string|underfoot.PieceOptions

--- What stands in a cell.
---@class underfoot.PieceOptions
---@field name? string
--- What draws it: its name.
---@field model? string
--- In levels: 1.
---@field height? number
--- The open space at the bottom of its height, as under a bridge: 0.
---@field clearance? number
--- Whether it stops bodies: true.
---@field solid? boolean
--- Whether it stops sight: as `solid`.
---@field opaque? boolean
---@field layers? integer
---@field area? integer
--- Of walking on it: 1.
---@field cost? number
--- The columns and rows of squares that it covers.
---@field span? integer[]
--- The rings of hexes that it covers.
---@field radius? integer
--- In degrees.
---@field turn? number
--- The game's own number for it.
---@field number? integer

--- A thing is scaled, rotated, turned and then moved.
---@class underfoot.Placement
---@field position? underfoot.Vec3Like
--- Degrees about Y, counter-clockwise from above.
---@field turn? number
--- A quaternion: x, y, z and w.
---@field rotation? number[]
---@field scale? number|underfoot.Vec3Like

--- What is left out stays as it is.
---@class underfoot.PropOptions
---@field name? string
---@field place? underfoot.Placement
--- Whether it stops bodies: true.
---@field solid? boolean
--- Whether it stops sight: true.
---@field opaque? boolean
--- Bits that rays and sight can choose by: 1.
---@field layers? integer
--- The area of floors on it, from 0 to 255.
---@field area? integer
--- It moves with no bake, and paths take no notice of it.
---@field kinematic? boolean

--- Which cells of a region to list.
---@class underfoot.QueryOpts
--- Only those for which this is true.
---@field predicate? fun(name: string?, pos: underfoot.Vec3, index: integer): boolean
---@field includeEmpty? boolean
--- At most this many.
---@field limit? integer

--- How a file is read.
---@class underfoot.ReadOptions
---@field scale? number
--- The file's upward axis.
---@field up? "y"|"z"
---@field mirror? "x"|"z"
--- The side of a voxel: 1.
---@field blockSize? number
--- The heights of black and white, which make a PNG a heightmap and not a mask.
---@field heights? number[]
--- A mask's pixel blocks when its red, green and blue are all under this: 128.
---@field threshold? integer
--- What the names of a map document stand for.
---@field surface? underfoot.Surface

--- Some columns and rows, counted from 0.
---@class underfoot.Region
---@field x integer
---@field y integer
---@field w integer
---@field h integer

--- Each from 0 to 1.
---@class underfoot.Rgba
---@field r number
---@field g number
---@field b number
---@field a? number

--- A named box of a world.
---@class underfoot.SectorInfo
---@field name string
---@field bounds underfoot.Box
---@field loaded boolean

--- One stretch of a path.
---@class underfoot.SegmentInfo
--- `walk`, `drop`, `jump`, `climb` or `link`.
---@field kind string
---@field from underfoot.Vec3
---@field to underfoot.Vec3
--- The id of a placed link.
---@field link? integer
--- Its tag, such as `ladder` or `door`.
---@field tag? string
--- The game's own number for it.
---@field number? integer

--- How a query ended. Only `complete` is success.
---@alias underfoot.Status "complete"|"partial"|"unreachable"|"blocked"|"bad_start"|"bad_goal"|"budget_spent"|"not_loaded"

--- One layer of ground.
---@class underfoot.Stratum
---@field name? string
--- In cells. Without it, the layer reaches the bottom of the box.
---@field thickness? integer

--- The triangles of one material. Places in buffers count from 0.
---@class underfoot.Submesh
--- Nil for the default material.
---@field material? string
--- These come after the opaque ones.
---@field transparent boolean
---@field firstIndex integer
---@field indexCount integer
---@field firstVertex integer
---@field vertexCount integer

--- The path of a surface file, or a table.
---@alias underfoot.Surface string|underfoot.SurfaceOptions

--- What a document's names stand for.
---@class underfoot.SurfaceOptions
--- A piece with no name has its word for one.
---@field words table<string, underfoot.PieceOptions>
---@field elements? table<string, underfoot.ElementOptions>
---@field tiling? underfoot.Tiling

--- Where a moving box meets a block.
---@class underfoot.SweepHit
--- The block's cell.
---@field pos underfoot.Vec3
--- How much of the motion is free, from 0 to 1.
---@field fraction number
---@field normal underfoot.Vec3

--- The shape and place of a map's cells.
---@class underfoot.Tiling
--- Without it, they are squares.
---@field hexes? "odd_rows"|"even_rows"|"odd_columns"|"even_columns"
--- From one centre to the next: 1.
---@field size? number
--- The height of one level: the size.
---@field level? number
---@field origin? underfoot.Vec3Like

--- So many cells, `auto`, a share such as `2fr`, or a part such as `25%`.
---@alias underfoot.Track integer|string

---@class underfoot.TrackOptions
---@field columns? underfoot.Track[]
---@field rows? underfoot.Track[]
---@field gap? integer
--- For each row, the name of the area in each column.
---@field areas? string[][]

--- A point, a direction or a cell.
---@class underfoot.Vec3
---@field x number
---@field y number
---@field z number

--- A `Vec3`, or its three numbers in another form.
---@alias underfoot.Vec3Like underfoot.Vec3|number[]|userdata

--- A cell and its block. An empty one has no name, and index 0.
---@class underfoot.Voxel
---@field pos underfoot.Vec3
---@field name? string
---@field index integer

--- Where a ray meets a block.
---@class underfoot.VoxelHit
--- The block's cell.
---@field pos underfoot.Vec3
---@field name? string
---@field index integer
--- In world units.
---@field distance number
--- In world units.
---@field point underfoot.Vec3
---@field normal underfoot.Vec3
--- `posX`, `negY` and so on. A ray that starts in the block has none.
---@field face? string
--- The cell that the ray came from.
---@field before? underfoot.Vec3

--- One who looks.
---@class underfoot.WatcherOptions
---@field eye underfoot.Vec3Like
--- Without it, it sees all round.
---@field facing? underfoot.Vec3Like
--- In degrees each way: 90.
---@field halfAngle? number
---@field range number
--- It looks only for these.
---@field layers? integer
--- Its own box, which it does not see.
---@field own? integer
--- How far up each box it looks, from 0 to 1: 0.5.
---@field aim? number

--- Some columns and rows, counted from 0.
---@class underfoot.Window
---@field x integer
---@field y integer
---@field w integer
---@field h integer

--- What a new world holds, and how it is baked.
---@class underfoot.WorldOptions
--- The world holds this very grid, and writes to it are staged.
---@field voxels? underfoot.Grid
--- The same, for ground that is a grid of cells.
---@field cells? underfoot.CellGrid
--- Its instances become props, and can be removed and placed.
---@field map? underfoot.Map
---@field props? underfoot.Prop[]
--- The width of a baked column: 1/12, or the block size for voxels alone.
---@field cell? number
---@field cellHeight? number
---@field tileCells? integer
--- In bytes.
---@field memoryLimit? integer
--- Whether to bake on all threads: false.
---@field parallel? boolean

--- Blocks in a lattice of cubes, with a named palette.
---@class underfoot.Grid
local Grid = {}

--- Replaces the palette, and makes every chunk dirty. Cells keep their indices.
---@param palette underfoot.PaletteEntry[]
function Grid:setPalette(palette) end

--- Every kind of block, by index.
---@return underfoot.BlockInfo[]
function Grid:getPalette() end

--- Adds a kind of block, or changes the one of that name. Returns its index.
---@param name string
---@param color? underfoot.ColorLike
---@param material? string
---@return integer
function Grid:addPaletteEntry(name, color, material) end

--- The index of a name, or 0 for nil. An unknown name is an error.
---@param name? string
---@return integer
function Grid:paletteIndex(name) end

--- Sets what a kind of block does to bodies and sight.
---@param name string
---@param traits underfoot.BlockTraits
function Grid:setBlockTraits(name, traits) end

--- Writes one cell, which must be in bounds.
---@param x integer
---@param y integer
---@param z integer
---@param name? string
function Grid:setBlock(x, y, z, name) end

--- Writes one cell by palette index. 0 erases.
---@param x integer
---@param y integer
---@param z integer
---@param idx integer
function Grid:setBlockIndex(x, y, z, idx) end

--- Fills a box, both corners included. Every fill stops at the grid's edge.
---@param min underfoot.Vec3Like
---@param max underfoot.Vec3Like
---@param name? string
function Grid:fillBox(min, max, name) end

--- Fills the cells whose indices are within `radius` of `center`.
---@param center underfoot.Vec3Like
---@param radius number
---@param name? string
function Grid:fillSphere(center, radius, name) end

--- Fills the cells whose indices are in a cylinder with flat ends.
---@param p1 underfoot.Vec3Like
---@param p2 underfoot.Vec3Like
---@param radius number
---@param name? string
function Grid:fillCylinder(p1, p2, radius, name) end

--- Fills a line, both ends included.
---@param p1 underfoot.Vec3Like
---@param p2 underfoot.Vec3Like
---@param name? string
function Grid:fillLine(p1, p2, name) end

--- Fills a box with ground, in layers from the surface down. `heights` has, as i32 with x changing fastest, the y of the first cell above the ground in each of its columns.
---@param min underfoot.Vec3Like
---@param max underfoot.Vec3Like
---@param layers underfoot.Stratum[]
---@param heights underfoot.Numbers
function Grid:fillFromHeights(min, max, layers, heights) end

--- Fills the cells of a prop as placed: by default, all that it touches or holds.
---@param prop underfoot.Prop
---@param name? string
---@param fill? "surface"|"solid"|"centers"
function Grid:fillProp(prop, name, fill) end

--- Writes a box from palette indices, as u16, x changing fastest and z slowest.
---@param min underfoot.Vec3Like
---@param max underfoot.Vec3Like
---@param indices underfoot.Numbers
function Grid:writeRegion(min, max, indices) end

--- Empties every cell.
function Grid:clear() end

--- Makes sure that every cell has a value, as each always has: 0 if it was never written.
function Grid:densify() end

--- A box as a grid of its own, whose cell 0 is `min`.
---@param min underfoot.Vec3Like
---@param max underfoot.Vec3Like
---@return underfoot.Grid
function Grid:copyRegion(min, max) end

--- A copy of the whole grid, in constant time.
---@return underfoot.Grid
function Grid:clone() end

--- Writes another grid with its cell 0 at `offset`. Blocks match by name, or are added.
---@param offset underfoot.Vec3Like
---@param regionData underfoot.Grid
---@param opts? underfoot.PasteOpts
function Grid:pasteRegion(offset, regionData, opts) end

--- Reverses the cells along an axis.
---@param axis "x"|"y"|"z"
function Grid:mirror(axis) end

--- Turns the grid about an axis, counter-clockwise as seen from its positive end.
---@param axis "x"|"y"|"z"
---@param quarterTurns integer
function Grid:rotate(axis, quarterTurns) end

--- Moves every block. Those that leave the grid are lost.
---@param dx integer
---@param dy integer
---@param dz integer
function Grid:translate(dx, dy, dz) end

--- Whether a place, counted in cells, is within the grid's size. It need not be whole.
---@param x number
---@param y number
---@param z number
---@return boolean
function Grid:inBounds(x, y, z) end

--- The name of a cell's block, or nil if it is empty or out of bounds.
---@param x integer
---@param y integer
---@param z integer
---@return string?
function Grid:getBlock(x, y, z) end

--- The palette index of a cell's block, or 0.
---@param x integer
---@param y integer
---@param z integer
---@return integer
function Grid:getBlockIndex(x, y, z) end

--- The first and last cells of the grid or, if it has no edge, of its blocks.
---@return underfoot.Extent
function Grid:bounds() end

--- The tight box of its blocks, or nil if it has none.
---@return underfoot.Extent?
function Grid:occupied() end

--- How many cells are not empty.
---@return integer
function Grid:count() end

--- The cell that holds a point in world units, or nil if that is out of bounds.
---@param point underfoot.Vec3Like
---@return underfoot.Vec3?
function Grid:cellAt(point) end

--- The middle of a cell, in world units.
---@param cell underfoot.Vec3Like
---@return underfoot.Vec3
function Grid:cellCenter(cell) end

--- The names of the six blocks around a cell.
---@param x integer
---@param y integer
---@param z integer
---@return underfoot.Neighbors
function Grid:getNeighbors(x, y, z) end

--- The blocks in a box, as they were when the call began.
---@param min underfoot.Vec3Like
---@param max underfoot.Vec3Like
---@param opts? underfoot.QueryOpts
---@return underfoot.Voxel[]
function Grid:queryRegion(min, max, opts) end

--- The blocks in the cells that `fillSphere` would fill.
---@param center underfoot.Vec3Like
---@param radius number
---@return underfoot.Voxel[]
function Grid:sphereQuery(center, radius) end

--- The blocks in the cells that `fillLine` would fill, from `p1` on.
---@param p1 underfoot.Vec3Like
---@param p2 underfoot.Vec3Like
---@return underfoot.Voxel[]
function Grid:lineQuery(p1, p2) end

--- How many cells of a box hold each kind of block.
---@param min underfoot.Vec3Like
---@param max underfoot.Vec3Like
---@return table<string, integer>
function Grid:countByName(min, max) end

--- The palette indices of a box, as u16, x changing fastest and z slowest.
---@param min underfoot.Vec3Like
---@param max underfoot.Vec3Like
---@return string
function Grid:readRegion(min, max) end

--- The first block that a ray meets, in world units.
---@param originPos underfoot.Vec3Like
---@param dirVec underfoot.Vec3Like
---@param maxDist? number
---@return underfoot.VoxelHit?
function Grid:raycast(originPos, dirVec, maxDist) end

--- Casts many rays, each six f32: its origin and its direction. Returns the distance to each hit as f32, or infinity.
---@param rays underfoot.Numbers
---@param maxDist? number
---@return string
function Grid:raycastMany(rays, maxDist) end

--- Moves a box, in world units, until it meets a block that stops bodies.
---@param min underfoot.Vec3Like
---@param max underfoot.Vec3Like
---@param motion underfoot.Vec3Like
---@return underfoot.SweepHit?
function Grid:sweepBox(min, max, motion) end

--- Whether any of its mesh has changed since the flags were cleared.
---@return boolean
function Grid:isDirty() end

--- The set of the keys of the chunks whose mesh has changed. A dense grid has none.
---@return table<string, boolean>
function Grid:dirtyChunks() end

--- Clears one chunk's dirty flag, or all of them.
---@param key? string
function Grid:clearDirty(key) end

--- The chunks that hold a block, sorted by cx, cy and cz.
---@return underfoot.ChunkEntry[]
function Grid:chunks_sorted() end

--- The key of the chunk that holds a cell.
---@param x integer
---@param y integer
---@param z integer
---@return string
function Grid:chunkKey(x, y, z) end

--- The whole grid's mesh. `greedy` merges faces, and `cutAbove` leaves out the cells above that y and caps the cut.
---@param greedy? boolean
---@param cutAbove? integer
---@return underfoot.MeshDescriptor
function Grid:buildMesh(greedy, cutAbove) end

--- One chunk's mesh, right at its seams, or nil if it has nothing to draw.
---@param key string
---@param greedy? boolean
---@param cutAbove? integer
---@return underfoot.MeshDescriptor?
function Grid:buildChunkMesh(key, greedy, cutAbove) end

--- A shape with a place, traits and a name. It never changes.
---@class underfoot.Prop
local Prop = {}

--- The same shape with another name, place or traits.
---@param options underfoot.PropOptions
---@return underfoot.Prop
function Prop:with(options) end

--- Its name, if it has one.
---@return string?
function Prop:name() end

--- Its box as placed, or nil if it is empty.
---@return underfoot.Box?
function Prop:bounds() end

--- Casts a ray at this prop alone.
---@param origin underfoot.Vec3Like
---@param direction underfoot.Vec3Like
---@param maxDistance? number
---@return underfoot.Hit?
function Prop:raycast(origin, direction, maxDistance) end

--- A level. Writes are staged, and queries see them after `commit`.
---@class underfoot.World
local World = {}

--- The grid that it holds. Writes to it are staged.
---@return underfoot.Grid
function World:voxels() end

--- The grid of cells that it holds, if that is its ground. Writes to it are staged.
---@return underfoot.CellGrid?
function World:cells() end

--- Stages a new prop, and returns its id.
---@param prop underfoot.Prop
---@return integer
function World:add(prop) end

--- Stages taking a prop out, and returns it.
---@param id integer
---@return underfoot.Prop
function World:remove(id) end

--- Stages a new place for a prop, instead of its old one.
---@param id integer
---@param place underfoot.Placement
function World:place(id, place) end

--- Stages another prop under an id.
---@param id integer
---@param prop underfoot.Prop
function World:replace(id, prop) end

--- Stages a ladder, a lift or a teleport from one point to another, and returns its id.
---@param from underfoot.Vec3Like
---@param to underfoot.Vec3Like
---@param options? underfoot.LinkOptions
---@return integer
function World:addLink(from, to, options) end

--- Stages taking a link out.
---@param id integer
function World:removeLink(id) end

--- Stages switching a link on or off.
---@param id integer
---@param enabled boolean
function World:setLinkEnabled(id, enabled) end

--- Stages a name and a cost for an area, from 0 to 255. Costs multiply length.
---@param area integer
---@param name string
---@param cost number
function World:defineArea(area, name, cost) end

--- Stages an area for the floors in a box.
---@param min underfoot.Vec3Like
---@param max underfoot.Vec3Like
---@param area integer
function World:paintArea(min, max, area) end

--- Stages a cost for the floors in a box. 1 wipes it off.
---@param min underfoot.Vec3Like
---@param max underfoot.Vec3Like
---@param cost number
function World:paintCost(min, max, cost) end

--- Applies all that is staged, whole or not at all, and bakes only what it touched.
---@return underfoot.Changes
function World:commit() end

--- What `commit` would do. The world stays as it is, and so does what is staged.
---@return underfoot.Changes
function World:preview() end

--- Drops all that is staged.
function World:revert() end

--- Goes back to a snapshot at once, and drops all that is staged.
---@param snapshot underfoot.Snapshot
function World:restore(snapshot) end

--- Keeps all that a body needs up to date, so that "unreachable" is a look-up.
---@param body? underfoot.BodyLike
---@param parallel? boolean
function World:prepare(body, parallel) end

--- Stages taking an instance out of its map. What stood on it settles.
---@param id string
function World:removeInstance(id) end

--- Stages putting a piece in a cell of a layer of its map.
---@param layer string
---@param x integer
---@param y integer
---@param piece underfoot.Piece
function World:placeInstance(layer, x, y, piece) end

--- Reads a sector's file, and stages loading it.
---@param sectors underfoot.Sectors
---@param name string
function World:loadSector(sectors, name) end

--- Stages unloading a sector. What depends on it is then "not_loaded".
---@param name string
function World:unloadSector(name) end

--- The world as of its last commit.
---@return underfoot.Snapshot
function World:snapshot() end

--- A world of its own that starts from the last commit, and shares memory with it.
---@return underfoot.World
function World:fork() end

--- How many commits led to it.
---@return integer
function World:version() end

--- How its last commit differs from a snapshot of it or of a fork, as if by one commit.
---@param earlier underfoot.Snapshot
---@return underfoot.Changes
function World:changesSince(earlier) end

--- The box of all that is in it, or nil if it is empty.
---@return underfoot.Box?
function World:bounds() end

--- The prop with an id.
---@param id integer
---@return underfoot.Prop
function World:prop(id) end

--- The id of the prop with a name.
---@param name string
---@return integer?
function World:propNamed(name) end

--- The ids of all props.
---@return integer[]
function World:props() end

--- Writes a `.ufw` file, whole or not at all.
---@param path string
function World:save(path) end

--- What `save` would write.
---@return string
function World:toBytes() end

--- Whether a body can stand at a point.
---@param at underfoot.Vec3Like
---@param body? underfoot.BodyLike
---@return boolean
function World:walkable(at, body) end

--- Why it cannot: a name such as `low_ceiling`, and a sentence. Nil if it can.
---@param at underfoot.Vec3Like
---@param body? underfoot.BodyLike
---@return string?, string?
function World:whyNot(at, body) end

--- The nearest ground under a point.
---@param at underfoot.Vec3Like
---@param filter? underfoot.Filter
---@return underfoot.Hit?
function World:groundBelow(at, filter) end

--- The floor nearest in height, above or below.
---@param at underfoot.Vec3Like
---@param filter? underfoot.Filter
---@return underfoot.Hit?
function World:nearestFloor(at, filter) end

--- The nearest place to stand, even through a wall.
---@param at underfoot.Vec3Like
---@param within number
---@param body? underfoot.BodyLike
---@return underfoot.Vec3?
function World:nearestStandable(at, within, body) end

--- Where a point comes to rest, as the ends of a path do.
---@param at underfoot.Vec3Like
---@param body? underfoot.BodyLike
---@return underfoot.Vec3?
function World:settle(at, body) end

--- Whether a body can walk straight there.
---@param from underfoot.Vec3Like
---@param to underfoot.Vec3Like
---@param body? underfoot.BodyLike
---@return boolean, underfoot.Status
function World:straightWalk(from, to, body) end

--- Where a move ends, sliding along walls. Nil if its start does not settle.
---@param from underfoot.Vec3Like
---@param to underfoot.Vec3Like
---@param body? underfoot.BodyLike
---@return underfoot.Vec3?, underfoot.Status
function World:moveAlongGround(from, to, body) end

--- Whether there is any way there.
---@param from underfoot.Vec3Like
---@param to underfoot.Vec3Like
---@param body? underfoot.BodyLike
---@return boolean, underfoot.Status
function World:reachable(from, to, body) end

--- `reachable` from one point to many, each three f32.
---@param from underfoot.Vec3Like
---@param points underfoot.Numbers
---@param body? underfoot.BodyLike
---@return boolean[]
function World:reachableMany(from, points, body) end

--- Where two places that are cut off from each other come closest. Nil if they are not.
---@param from underfoot.Vec3Like
---@param to underfoot.Vec3Like
---@param body? underfoot.BodyLike
---@return underfoot.Gap?
function World:closestGap(from, to, body) end

--- A point near `center` that can be reached from it. The same seed gives the same point.
---@param center underfoot.Vec3Like
---@param radius number
---@param seed integer
---@param body? underfoot.BodyLike
---@return underfoot.Vec3?
function World:randomPoint(center, radius, seed, body) end

--- All the ground that a body can stand on, by island.
---@param body? underfoot.BodyLike
---@return underfoot.Island[]
function World:islands(body) end

--- Whether nothing hides one point from the other.
---@param from underfoot.Vec3Like
---@param to underfoot.Vec3Like
---@param filter? underfoot.Filter
---@return boolean
function World:lineOfSight(from, to, filter) end

--- `lineOfSight` for many lines, each six f32: its two ends.
---@param lines underfoot.Numbers
---@param filter? underfoot.Filter
---@param parallel? boolean
---@return boolean[]
function World:linesOfSight(lines, filter, parallel) end

--- The first thing that a ray meets.
---@param origin underfoot.Vec3Like
---@param direction underfoot.Vec3Like
---@param maxDistance? number
---@param filter? underfoot.Filter
---@return underfoot.Hit?
function World:raycast(origin, direction, maxDistance, filter) end

--- Casts many rays, each six f32: its origin and its direction. Returns the distance to each hit as f32, or infinity.
---@param rays underfoot.Numbers
---@param maxDistance? number
---@param filter? underfoot.Filter
---@return string
function World:raycastMany(rays, maxDistance, filter) end

--- The way there, or nil and the reason.
---@param from underfoot.Vec3Like
---@param goal underfoot.Goal
---@param body? underfoot.BodyLike
---@return underfoot.Path?, underfoot.Status
function World:path(from, goal, body) end

--- Begins a search for the same path, to be spread over frames.
---@param from underfoot.Vec3Like
---@param goal underfoot.Goal
---@param body? underfoot.BodyLike
---@return underfoot.PathSearch
function World:beginPath(from, goal, body) end

--- The ways to a goal from all points whose way costs at most `radius`.
---@param goal underfoot.Goal
---@param radius number
---@param body? underfoot.BodyLike
---@return underfoot.FlowField
function World:flowField(goal, radius, body) end

--- Whether a path can still be walked.
---@param path underfoot.Path
---@return boolean
function World:isValid(path) end

--- The path with the points that keep it within a step of the ground.
---@param path underfoot.Path
---@return underfoot.Path
function World:followGround(path) end

--- The cheapest path over its cells, or nil and the reason. On voxels, a body's cell is the empty one that its feet are in. Links are not taken.
---@param from underfoot.Vec3Like
---@param to underfoot.Vec3Like
---@param moves? underfoot.Moves
---@param body? underfoot.BodyLike
---@return underfoot.CellPath?, underfoot.Status
function World:cellPath(from, to, moves, body) end

--- The same, to whichever goal is cheapest.
---@param from underfoot.Vec3Like
---@param goals underfoot.Vec3Like[]
---@param moves? underfoot.Moves
---@param body? underfoot.BodyLike
---@return underfoot.CellPath?, underfoot.Status
function World:cellPathToNearest(from, goals, moves, body) end

--- Whether there is any way there over its cells.
---@param from underfoot.Vec3Like
---@param to underfoot.Vec3Like
---@param moves? underfoot.Moves
---@param body? underfoot.BodyLike
---@return boolean, underfoot.Status
function World:cellReachable(from, to, moves, body) end

--- The cells that a unit can get to for at most a cost.
---@param from underfoot.Vec3Like
---@param maxCost number
---@param moves? underfoot.Moves
---@param body? underfoot.BodyLike
---@return underfoot.CellRange
function World:cellRange(from, maxCost, moves, body) end

--- The ways to the nearest of some cells, for any number of units.
---@param sources underfoot.Vec3Like[]
---@param maxCost number
---@param moves? underfoot.Moves
---@param body? underfoot.BodyLike
---@return underfoot.CellField
function World:cellField(sources, maxCost, moves, body) end

--- The cell that a body at a point stands in.
---@param at underfoot.Vec3Like
---@param body? underfoot.BodyLike
---@return underfoot.Vec3?
function World:cellUnder(at, body) end

--- The ground in the middle of a cell.
---@param cell underfoot.Vec3Like
---@param body? underfoot.BodyLike
---@return underfoot.Vec3?
function World:cellPoint(cell, body) end

--- A cell's box.
---@param cell underfoot.Vec3Like
---@return underfoot.Box
function World:cellBounds(cell) end

--- Its map as of the last commit, if it was made from one.
---@return underfoot.Map?
function World:map() end

--- That map's `cellGrid` for the default body, which commits keep up to date.
---@return underfoot.CellGrid?
function World:mapCells() end

--- The instance of its map that a ray meets first, and the hit, which may be on no instance.
---@param origin underfoot.Vec3Like
---@param direction underfoot.Vec3Like
---@param maxDistance? number
---@param filter? underfoot.Filter
---@return underfoot.Instance?, underfoot.Hit?
function World:pickInstance(origin, direction, maxDistance, filter) end

--- Its sectors, loaded or not.
---@return underfoot.SectorInfo[]
function World:sectors() end

--- The name of the sector that a point is in.
---@param at underfoot.Vec3Like
---@return string?
function World:sectorAt(at) end

--- A world as it was at one commit. It never changes.
---@class underfoot.Snapshot
local Snapshot = {}

--- A copy of its voxels.
---@return underfoot.Grid
function Snapshot:voxels() end

--- A copy of its grid of cells, if that is its ground.
---@return underfoot.CellGrid?
function Snapshot:cells() end

--- The world as of its last commit.
---@return underfoot.Snapshot
function Snapshot:snapshot() end

--- A world of its own that starts from the last commit, and shares memory with it.
---@return underfoot.World
function Snapshot:fork() end

--- How many commits led to it.
---@return integer
function Snapshot:version() end

--- How its last commit differs from a snapshot of it or of a fork, as if by one commit.
---@param earlier underfoot.Snapshot
---@return underfoot.Changes
function Snapshot:changesSince(earlier) end

--- The box of all that is in it, or nil if it is empty.
---@return underfoot.Box?
function Snapshot:bounds() end

--- The prop with an id.
---@param id integer
---@return underfoot.Prop
function Snapshot:prop(id) end

--- The id of the prop with a name.
---@param name string
---@return integer?
function Snapshot:propNamed(name) end

--- The ids of all props.
---@return integer[]
function Snapshot:props() end

--- Writes a `.ufw` file, whole or not at all.
---@param path string
function Snapshot:save(path) end

--- What `save` would write.
---@return string
function Snapshot:toBytes() end

--- Whether a body can stand at a point.
---@param at underfoot.Vec3Like
---@param body? underfoot.BodyLike
---@return boolean
function Snapshot:walkable(at, body) end

--- Why it cannot: a name such as `low_ceiling`, and a sentence. Nil if it can.
---@param at underfoot.Vec3Like
---@param body? underfoot.BodyLike
---@return string?, string?
function Snapshot:whyNot(at, body) end

--- The nearest ground under a point.
---@param at underfoot.Vec3Like
---@param filter? underfoot.Filter
---@return underfoot.Hit?
function Snapshot:groundBelow(at, filter) end

--- The floor nearest in height, above or below.
---@param at underfoot.Vec3Like
---@param filter? underfoot.Filter
---@return underfoot.Hit?
function Snapshot:nearestFloor(at, filter) end

--- The nearest place to stand, even through a wall.
---@param at underfoot.Vec3Like
---@param within number
---@param body? underfoot.BodyLike
---@return underfoot.Vec3?
function Snapshot:nearestStandable(at, within, body) end

--- Where a point comes to rest, as the ends of a path do.
---@param at underfoot.Vec3Like
---@param body? underfoot.BodyLike
---@return underfoot.Vec3?
function Snapshot:settle(at, body) end

--- Whether a body can walk straight there.
---@param from underfoot.Vec3Like
---@param to underfoot.Vec3Like
---@param body? underfoot.BodyLike
---@return boolean, underfoot.Status
function Snapshot:straightWalk(from, to, body) end

--- Where a move ends, sliding along walls. Nil if its start does not settle.
---@param from underfoot.Vec3Like
---@param to underfoot.Vec3Like
---@param body? underfoot.BodyLike
---@return underfoot.Vec3?, underfoot.Status
function Snapshot:moveAlongGround(from, to, body) end

--- Whether there is any way there.
---@param from underfoot.Vec3Like
---@param to underfoot.Vec3Like
---@param body? underfoot.BodyLike
---@return boolean, underfoot.Status
function Snapshot:reachable(from, to, body) end

--- `reachable` from one point to many, each three f32.
---@param from underfoot.Vec3Like
---@param points underfoot.Numbers
---@param body? underfoot.BodyLike
---@return boolean[]
function Snapshot:reachableMany(from, points, body) end

--- Where two places that are cut off from each other come closest. Nil if they are not.
---@param from underfoot.Vec3Like
---@param to underfoot.Vec3Like
---@param body? underfoot.BodyLike
---@return underfoot.Gap?
function Snapshot:closestGap(from, to, body) end

--- A point near `center` that can be reached from it. The same seed gives the same point.
---@param center underfoot.Vec3Like
---@param radius number
---@param seed integer
---@param body? underfoot.BodyLike
---@return underfoot.Vec3?
function Snapshot:randomPoint(center, radius, seed, body) end

--- All the ground that a body can stand on, by island.
---@param body? underfoot.BodyLike
---@return underfoot.Island[]
function Snapshot:islands(body) end

--- Whether nothing hides one point from the other.
---@param from underfoot.Vec3Like
---@param to underfoot.Vec3Like
---@param filter? underfoot.Filter
---@return boolean
function Snapshot:lineOfSight(from, to, filter) end

--- `lineOfSight` for many lines, each six f32: its two ends.
---@param lines underfoot.Numbers
---@param filter? underfoot.Filter
---@param parallel? boolean
---@return boolean[]
function Snapshot:linesOfSight(lines, filter, parallel) end

--- The first thing that a ray meets.
---@param origin underfoot.Vec3Like
---@param direction underfoot.Vec3Like
---@param maxDistance? number
---@param filter? underfoot.Filter
---@return underfoot.Hit?
function Snapshot:raycast(origin, direction, maxDistance, filter) end

--- Casts many rays, each six f32: its origin and its direction. Returns the distance to each hit as f32, or infinity.
---@param rays underfoot.Numbers
---@param maxDistance? number
---@param filter? underfoot.Filter
---@return string
function Snapshot:raycastMany(rays, maxDistance, filter) end

--- The way there, or nil and the reason.
---@param from underfoot.Vec3Like
---@param goal underfoot.Goal
---@param body? underfoot.BodyLike
---@return underfoot.Path?, underfoot.Status
function Snapshot:path(from, goal, body) end

--- Begins a search for the same path, to be spread over frames.
---@param from underfoot.Vec3Like
---@param goal underfoot.Goal
---@param body? underfoot.BodyLike
---@return underfoot.PathSearch
function Snapshot:beginPath(from, goal, body) end

--- The ways to a goal from all points whose way costs at most `radius`.
---@param goal underfoot.Goal
---@param radius number
---@param body? underfoot.BodyLike
---@return underfoot.FlowField
function Snapshot:flowField(goal, radius, body) end

--- Whether a path can still be walked.
---@param path underfoot.Path
---@return boolean
function Snapshot:isValid(path) end

--- The path with the points that keep it within a step of the ground.
---@param path underfoot.Path
---@return underfoot.Path
function Snapshot:followGround(path) end

--- The cheapest path over its cells, or nil and the reason. On voxels, a body's cell is the empty one that its feet are in. Links are not taken.
---@param from underfoot.Vec3Like
---@param to underfoot.Vec3Like
---@param moves? underfoot.Moves
---@param body? underfoot.BodyLike
---@return underfoot.CellPath?, underfoot.Status
function Snapshot:cellPath(from, to, moves, body) end

--- The same, to whichever goal is cheapest.
---@param from underfoot.Vec3Like
---@param goals underfoot.Vec3Like[]
---@param moves? underfoot.Moves
---@param body? underfoot.BodyLike
---@return underfoot.CellPath?, underfoot.Status
function Snapshot:cellPathToNearest(from, goals, moves, body) end

--- Whether there is any way there over its cells.
---@param from underfoot.Vec3Like
---@param to underfoot.Vec3Like
---@param moves? underfoot.Moves
---@param body? underfoot.BodyLike
---@return boolean, underfoot.Status
function Snapshot:cellReachable(from, to, moves, body) end

--- The cells that a unit can get to for at most a cost.
---@param from underfoot.Vec3Like
---@param maxCost number
---@param moves? underfoot.Moves
---@param body? underfoot.BodyLike
---@return underfoot.CellRange
function Snapshot:cellRange(from, maxCost, moves, body) end

--- The ways to the nearest of some cells, for any number of units.
---@param sources underfoot.Vec3Like[]
---@param maxCost number
---@param moves? underfoot.Moves
---@param body? underfoot.BodyLike
---@return underfoot.CellField
function Snapshot:cellField(sources, maxCost, moves, body) end

--- The cell that a body at a point stands in.
---@param at underfoot.Vec3Like
---@param body? underfoot.BodyLike
---@return underfoot.Vec3?
function Snapshot:cellUnder(at, body) end

--- The ground in the middle of a cell.
---@param cell underfoot.Vec3Like
---@param body? underfoot.BodyLike
---@return underfoot.Vec3?
function Snapshot:cellPoint(cell, body) end

--- A cell's box.
---@param cell underfoot.Vec3Like
---@return underfoot.Box
function Snapshot:cellBounds(cell) end

--- Its map as of the last commit, if it was made from one.
---@return underfoot.Map?
function Snapshot:map() end

--- That map's `cellGrid` for the default body, which commits keep up to date.
---@return underfoot.CellGrid?
function Snapshot:mapCells() end

--- The instance of its map that a ray meets first, and the hit, which may be on no instance.
---@param origin underfoot.Vec3Like
---@param direction underfoot.Vec3Like
---@param maxDistance? number
---@param filter? underfoot.Filter
---@return underfoot.Instance?, underfoot.Hit?
function Snapshot:pickInstance(origin, direction, maxDistance, filter) end

--- Its sectors, loaded or not.
---@return underfoot.SectorInfo[]
function Snapshot:sectors() end

--- The name of the sector that a point is in.
---@param at underfoot.Vec3Like
---@return string?
function Snapshot:sectorAt(at) end

--- What one commit changed.
---@class underfoot.Changes
local Changes = {}

--- The sorted keys of the chunks whose mesh is now different.
---@return string[]
function Changes:chunks() end

--- Whether to ask again for a path that held before.
---@param path underfoot.Path
---@return boolean
function Changes:affects(path) end

--- The world as the commit left it.
---@return underfoot.Snapshot
function Changes:snapshot() end

--- A body and its way of walking, checked once.
---@class underfoot.Body
local Body = {}

--- Its measures in a world, whose ground decides those that were left out.
---@param world underfoot.World|underfoot.Snapshot
---@return underfoot.Measures
function Body:measures(world) end

--- The files of a `.geomap`, from which a world is loaded whole or streamed.
---@class underfoot.Sectors
local Sectors = {}

--- A world with every sector loaded.
---@return underfoot.World
function Sectors:world() end

--- The same world with no sector loaded.
---@return underfoot.World
function Sectors:unloadedWorld() end

--- Loads the sectors near any of the points and unloads those far from all, at once and without `commit`. It gives nil if there was nothing to do.
---@param world underfoot.World
---@param points underfoot.Vec3Like[]
---@param loadWithin number
---@param unloadBeyond number
---@return underfoot.Changes?
function Sectors:keepNear(world, points, loadWithin, unloadBeyond) end

--- A way through a world: its corners, on the true ground.
---@class underfoot.Path
local Path = {}

--- `complete` or `partial`.
---@return underfoot.Status
function Path:status() end

--- Its corners.
---@return underfoot.Vec3[]
function Path:points() end

--- The stretches between them, each with how it is covered.
---@return underfoot.SegmentInfo[]
function Path:segments() end

--- In world units.
---@return number
function Path:length() end

--- Its length, weighted by the costs of the ground and of links.
---@return number
function Path:cost() end

--- Which of the points of `nearestOf` it leads to, counting from 1.
---@return integer?
function Path:goalIndex() end

--- Something to move a point along it, which may wait at each link.
---@param stopsAtLinks? boolean
---@return underfoot.Follower
function Path:follower(stopsAtLinks) end

--- A search for a path, on the version of the world that it began in.
---@class underfoot.PathSearch
local PathSearch = {}

--- Takes up to `steps` more steps. Until the search ends, it gives nil and `budget_spent`.
---@param steps integer
---@return underfoot.Path?, underfoot.Status
function PathSearch:resume(steps) end

--- Resumes to the end. In a coroutine, it yields after each `steps` steps.
---@param steps integer
---@return underfoot.Path?, underfoot.Status
function PathSearch:wait(steps) end

--- The ways to one goal from everywhere near it, in the version that it was made in.
---@class underfoot.FlowField
local FlowField = {}

--- `complete`, or why the field is empty.
---@return underfoot.Status
function FlowField:status() end

--- The way on from a point, or nil if it is outside the field.
---@param at underfoot.Vec3Like
---@return underfoot.Heading?
function FlowField:heading(at) end

--- The whole way from a point, or nil and the reason.
---@param from underfoot.Vec3Like
---@return underfoot.Path?, underfoot.Status
function FlowField:path(from) end

--- Moves a point along a path.
---@class underfoot.Follower
local Follower = {}

--- Where something at `position` is after going `distance` further.
---@param position underfoot.Vec3Like
---@param distance number
---@return underfoot.Vec3
function Follower:step(position, distance) end

--- Whether it is at the end.
---@return boolean
function Follower:hasArrived() end

--- Whether it is waiting at a link.
---@return boolean
function Follower:isWaiting() end

--- The stretch that it is on.
---@return underfoot.SegmentInfo?
function Follower:segment() end

--- Skips to the end of that stretch, and returns it.
---@return underfoot.Vec3?
function Follower:finishSegment() end

--- How far it has still to go.
---@param position underfoot.Vec3Like
---@return number
function Follower:remaining(position) end

--- Cells that are open or blocked. Column x of row z is the cell {x, 0, z}, and hex (q, r) is {q, 0, r}.
---@class underfoot.CellGrid
local CellGrid = {}

--- A copy, in constant time.
---@return underfoot.CellGrid
function CellGrid:clone() end

--- A copy whose cells lie elsewhere in the world.
---@param origin underfoot.Vec3Like
---@param cellSize underfoot.Vec3Like
---@return underfoot.CellGrid
function CellGrid:placed(origin, cellSize) end

--- Its first and last cells.
---@return underfoot.Vec3, underfoot.Vec3
function CellGrid:extent() end

--- Whether a cell is open. None outside the grid is.
---@param cell underfoot.Vec3Like
---@return boolean
function CellGrid:isWalkable(cell) end

--- The nearest open cell within a radius in cells.
---@param cell underfoot.Vec3Like
---@param radius integer
---@return underfoot.Vec3?
function CellGrid:nearestWalkable(cell, radius) end

--- Blocks or opens a cell.
---@param cell underfoot.Vec3Like
---@param blocked boolean
function CellGrid:setBlocked(cell, blocked) end

--- Sets whether a cell stops sight, after it is blocked or opened.
---@param cell underfoot.Vec3Like
---@param opaque boolean
function CellGrid:setOpaque(cell, opaque) end

--- Blocks or opens a box, both corners included.
---@param min underfoot.Vec3Like
---@param max underfoot.Vec3Like
---@param blocked boolean
function CellGrid:fillBox(min, max, blocked) end

--- Writes a box from u8, where 0 is open, x changing fastest and z slowest.
---@param min underfoot.Vec3Like
---@param max underfoot.Vec3Like
---@param blocked underfoot.Numbers
function CellGrid:writeRegion(min, max, blocked) end

--- Stretches a PNG over the grid, and blocks the columns under its dark pixels.
---@param path string
---@param threshold? integer
---@param flipZ? boolean
---@param flipX? boolean
function CellGrid:fillFromImage(path, threshold, flipZ, flipX) end

--- The cost of a column.
---@param x integer
---@param z integer
---@return number
function CellGrid:cost(x, z) end

--- Sets the cost of a column. Under 1 counts as 1.
---@param x integer
---@param z integer
---@param cost number
function CellGrid:setCost(x, z, cost) end

--- Sets the cost of the columns of a box.
---@param min underfoot.Vec3Like
---@param max underfoot.Vec3Like
---@param cost number
function CellGrid:fillCost(min, max, cost) end

--- Puts up or takes down a thin wall between two cells.
---@param cell underfoot.Vec3Like
---@param neighbor underfoot.Vec3Like
---@param wall boolean
function CellGrid:setWall(cell, neighbor, wall) end

--- Opens or closes the way from a cell to its neighbour, but not the way back.
---@param cell underfoot.Vec3Like
---@param neighbor underfoot.Vec3Like
---@param open boolean
function CellGrid:setExit(cell, neighbor, open) end

--- Whether no wall or closed exit lies between a cell and its neighbour.
---@param cell underfoot.Vec3Like
---@param neighbor underfoot.Vec3Like
---@return boolean
function CellGrid:canLeave(cell, neighbor) end

--- The cell that holds a point, or nil outside the grid.
---@param point underfoot.Vec3Like
---@return underfoot.Vec3?
function CellGrid:cellAt(point) end

--- The middle of a cell, in world units.
---@param cell underfoot.Vec3Like
---@return underfoot.Vec3
function CellGrid:cellCenter(cell) end

--- A cell's box, in world units.
---@param cell underfoot.Vec3Like
---@return underfoot.Box
function CellGrid:cellBounds(cell) end

--- The cheapest path, or nil and the reason.
---@param from underfoot.Vec3Like
---@param to underfoot.Vec3Like
---@param moves? underfoot.Moves
---@return underfoot.CellPath?, underfoot.Status
function CellGrid:path(from, to, moves) end

--- The same, to whichever goal is cheapest.
---@param from underfoot.Vec3Like
---@param goals underfoot.Vec3Like[]
---@param moves? underfoot.Moves
---@return underfoot.CellPath?, underfoot.Status
function CellGrid:pathToNearest(from, goals, moves) end

--- Begins a search for that path, to be spread over frames.
---@param from underfoot.Vec3Like
---@param goals underfoot.Vec3Like[]
---@param moves? underfoot.Moves
---@return underfoot.CellSearch
function CellGrid:beginPath(from, goals, moves) end

--- Whether there is any way there.
---@param from underfoot.Vec3Like
---@param to underfoot.Vec3Like
---@param moves? underfoot.Moves
---@return boolean, underfoot.Status
function CellGrid:reachable(from, to, moves) end

--- The cells that a unit can get to for at most a cost.
---@param from underfoot.Vec3Like
---@param maxCost number
---@param moves? underfoot.Moves
---@return underfoot.CellRange
function CellGrid:range(from, maxCost, moves) end

--- The ways to the nearest of some cells, for any number of units.
---@param sources underfoot.Vec3Like[]
---@param maxCost number
---@param moves? underfoot.Moves
---@return underfoot.CellField
function CellGrid:field(sources, maxCost, moves) end

--- Whether one cell's centre is seen from another's and, if not, the cell that is in the way or that lies behind the wall that is.
---@param from underfoot.Vec3Like
---@param to underfoot.Vec3Like
---@return boolean, underfoot.Vec3?
function CellGrid:lineOfSight(from, to) end

--- The cells within a radius that have a line of sight.
---@param viewer underfoot.Vec3Like
---@param radius number
---@return underfoot.FieldOfView
function CellGrid:fieldOfView(viewer, radius) end

--- A search for a path over cells, on the grid as it was when it began.
---@class underfoot.CellSearch
local CellSearch = {}

--- Takes up to `steps` more steps. Until the search ends, it gives nil and `budget_spent`.
---@param steps integer
---@return underfoot.CellPath?, underfoot.Status
function CellSearch:resume(steps) end

--- Resumes to the end. In a coroutine, it yields after each `steps` steps.
---@param steps integer
---@return underfoot.CellPath?, underfoot.Status
function CellSearch:wait(steps) end

--- The cells that a unit can stop on.
---@class underfoot.CellRange
local CellRange = {}

--- `complete`, or why it is not.
---@return underfoot.Status
function CellRange:status() end

--- All of its cells.
---@return underfoot.Vec3[]
function CellRange:cells() end

--- What it costs to get to a cell, or nil if that is out of range.
---@param cell underfoot.Vec3Like
---@return number?
function CellRange:costTo(cell) end

--- The way to a cell, with no new search.
---@param cell underfoot.Vec3Like
---@return underfoot.CellPath?, underfoot.Status
function CellRange:pathTo(cell) end

--- For each cell, the cost to the nearest source and the next move.
---@class underfoot.CellField
local CellField = {}

--- `complete`, or why it is not.
---@return underfoot.Status
function CellField:status() end

--- The cost from a cell to its nearest source, or nil outside the field.
---@param cell underfoot.Vec3Like
---@return number?
function CellField:cost(cell) end

--- The cell to move to next, or nil on a source and outside the field.
---@param cell underfoot.Vec3Like
---@return underfoot.Vec3?
function CellField:next(cell) end

--- Which source is nearest, counting from 1.
---@param cell underfoot.Vec3Like
---@return integer?
function CellField:sourceIndex(cell) end

--- The whole way from a cell.
---@param cell underfoot.Vec3Like
---@return underfoot.CellPath?, underfoot.Status
function CellField:pathFrom(cell) end

--- A set of cells that are seen.
---@class underfoot.FieldOfView
local FieldOfView = {}

--- Whether a cell is seen.
---@param cell underfoot.Vec3Like
---@return boolean
function FieldOfView:contains(cell) end

--- All of them.
---@return underfoot.Vec3[]
function FieldOfView:cells() end

--- How many there are.
---@return integer
function FieldOfView:count() end

--- The cells of either.
---@param other underfoot.FieldOfView
---@return underfoot.FieldOfView
function FieldOfView:union(other) end

--- The cells of this one that the other lacks.
---@param other underfoot.FieldOfView
---@return underfoot.FieldOfView
function FieldOfView:difference(other) end

--- The cells of both.
---@param other underfoot.FieldOfView
---@return underfoot.FieldOfView
function FieldOfView:intersection(other) end

--- Boxes that move every frame. Lists of ids are sorted, and touching counts.
---@class underfoot.Nearby
local Nearby = {}

--- Adds a box on some layers, 1 by default, and returns its id. Ids are never reused.
---@param min underfoot.Vec3Like
---@param max underfoot.Vec3Like
---@param layers? integer
---@return integer
function Nearby:insert(min, max, layers) end

--- Moves or resizes a box.
---@param id integer
---@param min underfoot.Vec3Like
---@param max underfoot.Vec3Like
function Nearby:update(id, min, max) end

--- Takes a box out.
---@param id integer
function Nearby:remove(id) end

--- Puts a box on other layers.
---@param id integer
---@param layers integer
function Nearby:setLayers(id, layers) end

--- Adds many boxes, each six f32: its min and its max. All are added, or none.
---@param boxes underfoot.Numbers
---@param layers? integer
---@return integer[]
function Nearby:insertAll(boxes, layers) end

--- Moves many boxes, or none. Ids are f64.
---@param ids underfoot.Numbers
---@param boxes underfoot.Numbers
function Nearby:updateAll(ids, boxes) end

--- Takes out many boxes, or none. Ids are f64.
---@param ids underfoot.Numbers
function Nearby:removeAll(ids) end

--- Takes out every box.
function Nearby:clear() end

--- How many boxes it has.
---@return integer
function Nearby:count() end

--- Whether an id is that of a box in it.
---@param id integer
---@return boolean
function Nearby:contains(id) end

--- A box, and its layers.
---@param id integer
---@return underfoot.Box, integer
function Nearby:bounds(id) end

--- The boxes with a point within a radius.
---@param at underfoot.Vec3Like
---@param radius number
---@param layers? integer
---@return integer[]
function Nearby:within(at, radius, layers) end

--- The boxes that touch a box.
---@param min underfoot.Vec3Like
---@param max underfoot.Vec3Like
---@param layers? integer
---@return integer[]
function Nearby:inBox(min, max, layers) end

--- The boxes that touch the cube reaching 1.5 bins each way.
---@param at underfoot.Vec3Like
---@param layers? integer
---@return integer[]
function Nearby:around(at, layers) end

--- The boxes with a point that is in range and within `halfAngle` degrees of `facing`.
---@param eye underfoot.Vec3Like
---@param facing underfoot.Vec3Like
---@param halfAngle number
---@param range number
---@param layers? integer
---@return integer[]
function Nearby:inCone(eye, facing, halfAngle, range, layers) end

--- The nearest boxes, nearest first.
---@param at underfoot.Vec3Like
---@param count integer
---@param within? number
---@param layers? integer
---@return underfoot.Neighbor[]
function Nearby:nearest(at, count, within, layers) end

--- The boxes that a ray touches, nearest first.
---@param origin underfoot.Vec3Like
---@param direction underfoot.Vec3Like
---@param maxDistance? number
---@param layers? integer
---@return underfoot.Neighbor[]
function Nearby:alongRay(origin, direction, maxDistance, layers) end

--- The boxes that touch each other, as a flat list of two ids for each pair.
---@param layers? integer
---@return integer[]
function Nearby:pairs(layers) end

--- For each watcher, the boxes that are in its range, in its cone and in its sight.
---@param world underfoot.World|underfoot.Snapshot
---@param watchers underfoot.WatcherOptions[]
---@param filter? underfoot.Filter
---@return integer[][]
function Nearby:perceive(world, watchers, filter) end

--- What one observer knows of.
---@class underfoot.Interest
local Interest = {}

--- Looks again, and returns who entered and who left. Boxes enter within `enter`, and leave beyond `leave`.
---@param index underfoot.Nearby
---@param at underfoot.Vec3Like
---@param enter number
---@param leave number
---@param layers? integer
---@return integer[], integer[]
function Interest:update(index, at, enter, leave, layers) end

--- All that it knows of.
---@return integer[]
function Interest:members() end

--- Bodies that walk to their goals, keep clear of each other, and notice commits by themselves.
---@class underfoot.Crowd
local Crowd = {}

--- Puts an agent where a point settles, and returns its id. Ids are never reused.
---@param at underfoot.Vec3Like
---@param options underfoot.AgentOptions
---@return integer
function Crowd:add(at, options) end

--- Takes an agent out.
---@param id integer
function Crowd:remove(id) end

--- Teleports an agent.
---@param id integer
---@param at underfoot.Vec3Like
function Crowd:place(id, at) end

--- Sends an agent somewhere. The same goal again costs nothing.
---@param id integer
---@param goal underfoot.Goal
function Crowd:setGoal(id, goal) end

--- Sends an agent to the goal of a flow field.
---@param id integer
---@param field underfoot.FlowField
function Crowd:followField(id, field) end

--- Takes away an agent's goal.
---@param id integer
function Crowd:stop(id) end

--- Sets an agent's top speed. With none, it is an obstacle.
---@param id integer
---@param speed number
function Crowd:setSpeed(id, speed) end

--- Puts an agent at the far end of the link that it waits at.
---@param id integer
function Crowd:finishLink(id) end

--- Limits the search steps in one step of the crowd: 10,000.
---@param steps integer
function Crowd:setBudget(steps) end

--- Moves everyone.
---@param seconds number
function Crowd:step(seconds) end

--- What happened in the last step.
---@return underfoot.CrowdEvent[]
function Crowd:events() end

--- Three f32 for each slot. Pass the last result back to save making a new buffer.
---@param buffer? string
---@return string
function Crowd:positions(buffer) end

--- The same, for velocities.
---@param buffer? string
---@return string
function Crowd:velocities(buffer) end

--- An agent's slot in those buffers, counting from 0. It keeps it until it is removed.
---@param id integer
---@return integer
function Crowd:slot(id) end

--- Where an agent's feet are.
---@param id integer
---@return underfoot.Vec3
function Crowd:position(id) end

--- In world units a second.
---@param id integer
---@return underfoot.Vec3
function Crowd:velocity(id) end

--- What an agent is doing, and how its last search or walk ended.
---@param id integer
---@return underfoot.AgentState, underfoot.Status
function Crowd:state(id) end

--- The path that an agent is on.
---@param id integer
---@return underfoot.Path?
function Crowd:path(id) end

--- The link that an agent is at.
---@param id integer
---@return underfoot.SegmentInfo?
function Crowd:link(id) end

--- Whether an id is that of an agent in it.
---@param id integer
---@return boolean
function Crowd:contains(id) end

--- The ids of all its agents.
---@return integer[]
function Crowd:ids() end

--- Layers of pieces, each standing on those before. Column x of row y lies along world X and Z. It never changes; a world that is made from it can.
---@class underfoot.Map
local Map = {}

--- Its columns and rows.
---@return integer, integer
function Map:size() end

--- The names of its layers, from the bottom up.
---@return string[]
function Map:layers() end

--- What was probably not meant.
---@return string[]
function Map:warnings() end

--- The instance with an id, if it is there.
---@param id string
---@return underfoot.Instance?
function Map:instance(id) end

--- The instance that covers a cell: the highest, or that of one layer.
---@param x integer
---@param y integer
---@param layer? string
---@return underfoot.Instance?
function Map:instanceAt(x, y, layer) end

--- The instances of one layer or of all, everywhere or in a window.
---@param layer? string
---@param window? underfoot.Window
---@return underfoot.Instance[]
function Map:instances(layer, window) end

--- The same instances to draw, in one batch for each model.
---@param layer? string
---@param window? underfoot.Window
---@return underfoot.Batch[]
function Map:drawList(layer, window) end

--- The boxes of the stamps with a tag, in one layer or in all.
---@param tag string
---@param layer? string
---@return underfoot.Region[]
function Map:landmarks(tag, layer) end

--- The middle of the top of a cell, in world units, or nil if nothing is there.
---@param x integer
---@param y integer
---@return underfoot.Vec3?
function Map:surface(x, y) end

--- The column and row under a point, or nil off the map.
---@param point underfoot.Vec3Like
---@return integer?, integer?
function Map:cellAt(point) end

--- It as a grid of cells for a body, with its costs and what stops sight.
---@param body? underfoot.BodyLike
---@return underfoot.CellGrid
function Map:cellGrid(body) end

--- The cell of that grid for a column and row.
---@param x integer
---@param y integer
---@return underfoot.Vec3
function Map:cell(x, y) end

--- A box of cells that paints itself, then its children. Each call gives a new stamp.
---@class underfoot.Stamp
local Stamp = {}

--- Paints the whole box, or a part.
---@param piece underfoot.Piece
---@param window? underfoot.Window
---@return underfoot.Stamp
function Stamp:fill(piece, window) end

--- Paints the outline of the box, or of a part.
---@param piece underfoot.Piece
---@param window? underfoot.Window
---@return underfoot.Stamp
function Stamp:border(piece, window) end

--- Paints one cell.
---@param x integer
---@param y integer
---@param piece underfoot.Piece
---@return underfoot.Stamp
function Stamp:set(x, y, piece) end

--- Paints a line, both ends included.
---@param x1 integer
---@param y1 integer
---@param x2 integer
---@param y2 integer
---@param piece underfoot.Piece
---@return underfoot.Stamp
function Stamp:line(x1, y1, x2, y2, piece) end

--- Paints a circle, or just its outline.
---@param x integer
---@param y integer
---@param radius integer
---@param piece underfoot.Piece
---@param hollow? boolean
---@return underfoot.Stamp
function Stamp:circle(x, y, radius, piece, hollow) end

--- Paints two pieces by turns.
---@param even underfoot.Piece
---@param odd underfoot.Piece
---@return underfoot.Stamp
function Stamp:checker(even, odd) end

--- Paints so many cells at random.
---@param count integer
---@param seed integer
---@param piece underfoot.Piece
---@return underfoot.Stamp
function Stamp:noise(count, seed, piece) end

--- Paints `new` over each `old`, with a chance from 0 to 1.
---@param old underfoot.Piece
---@param new underfoot.Piece
---@param chance number
---@param seed integer
---@return underfoot.Stamp
function Stamp:weather(old, new, chance, seed) end

--- Empties the box.
---@return underfoot.Stamp
function Stamp:clear() end

--- The same with another size.
---@param width integer
---@param height integer
---@return underfoot.Stamp
function Stamp:sized(width, height) end

--- The same with its children so many cells from its edges.
---@param cells integer
---@return underfoot.Stamp
function Stamp:padded(cells) end

--- The same at a cell of whatever box it is given.
---@param x integer
---@param y integer
---@return underfoot.Stamp
function Stamp:at(x, y) end

--- Where it goes in a stack, or within its tracks.
---@param across "start"|"center"|"end"|"stretch"
---@param down "start"|"center"|"end"|"stretch"
---@return underfoot.Stamp
function Stamp:aligned(across, down) end

--- The named area of its parent's tracks that it goes in.
---@param name string
---@return underfoot.Stamp
function Stamp:inArea(name) end

--- Its share of the room that is left in a row or a column.
---@param weight integer
---@return underfoot.Stamp
function Stamp:expand(weight) end

--- So many of it side by side.
---@param count integer
---@return underfoot.Stamp
function Stamp:repeated(count) end

--- Makes its box a landmark.
---@param tag string
---@return underfoot.Stamp
function Stamp:tagged(tag) end

--- A model in the scene. It stays there, and hides what is behind it, until it is removed.
---@class underfoot.Mesh3D
local Mesh3D = {}

--- Cuts the mesh's box, where it is now, into open cells. Any earlier grid is forgotten.
---@param sizeX integer
---@param sizeY integer
---@param sizeZ integer
function Mesh3D:BuildGrid3D(sizeX, sizeY, sizeZ) end

--- Blocks the cells that a triangle touches, and opens the rest.
function Mesh3D:FillGrid3DFromGeometry() end

--- Its grid, or nil if none was built.
---@return underfoot.Grid3D?
function Mesh3D:getGrid3D() end

--- Halves the mesh's box, where it is now, this many times.
---@param maxDepth integer
function Mesh3D:BuildOctree(maxDepth) end

--- Its octree, or nil if none was built.
---@return underfoot.Octree?
function Mesh3D:getOctree() end

--- Its name.
---@return string
function Mesh3D:getName() end

--- Names it, for `getObjectByName`.
---@param name string
function Mesh3D:setName(name) end

--- Where the model's origin is.
---@return underfoot.Vec3
function Mesh3D:getPosition() end

--- Moves it. Its grid and octree stay where they were built.
---@param position underfoot.Vec3Like
function Mesh3D:setPosition(position) end

--- Scales, turns and moves it, instead of how it was placed before.
---@param place underfoot.Placement
function Mesh3D:place(place) end

--- Its box as placed.
---@return underfoot.Box?
function Mesh3D:getBounds() end

--- It as a prop, to add to a world.
---@return underfoot.Prop
function Mesh3D:toProp() end

--- Takes it out of the scene.
function Mesh3D:remove() end

--- Cuts the mesh's box, where it is now, into open cells. Any earlier grid is forgotten.
---@param sizeX integer
---@param sizeY integer
---@param sizeZ integer
function Mesh3D:buildGrid3D(sizeX, sizeY, sizeZ) end

--- Halves the mesh's box, where it is now, this many times.
---@param maxDepth integer
function Mesh3D:buildOctree(maxDepth) end

--- Blocks the cells that a triangle touches, and opens the rest.
function Mesh3D:fillGrid3DFromGeometry() end

--- Equal cells over a mesh's box, counted from 0. Paths fly, and cut no corners.
---@class underfoot.Grid3D
local Grid3D = {}

--- Sets the ends of the next path. Each is clamped into the grid.
---@param x1 integer
---@param y1 integer
---@param z1 integer
---@param x2 integer
---@param y2 integer
---@param z2 integer
function Grid3D:setTravel(x1, y1, z1, x2, y2, z2) end

--- The cheapest path, both ends included. It is empty if there is none.
---@return underfoot.CubeGrid3D[]
function Grid3D:MakeTravelCubesGrid() end

--- One cell, or nil outside the grid.
---@param x integer
---@param y integer
---@param z integer
---@return underfoot.CubeGrid3D?
function Grid3D:getCube(x, y, z) end

--- Stretches a PNG over the grid. Columns whose pixel has red, green and blue all under the threshold, 128 by default, are blocked, and the rest are opened.
---@param path string
---@param threshold? integer
---@param flipZ? boolean
---@param flipX? boolean
function Grid3D:fillGrid3DFromImage(path, threshold, flipZ, flipX) end

--- Gives a cost to the columns whose pixel is not dark, and leaves the rest.
---@param path string
---@param threshold? integer
---@param cost number
---@param flipZ? boolean
---@param flipX? boolean
function Grid3D:fillCostFromImage(path, threshold, cost, flipZ, flipX) end

--- Gives a cost to some columns, listed as x, z, x, z as i32. Under 1 counts as 1.
---@param cells underfoot.Numbers
---@param cost number
function Grid3D:setCellsCost(cells, cost) end

--- The cost of a column, or 1 outside the grid.
---@param x integer
---@param z integer
---@return number
function Grid3D:getCellCost(x, z) end

--- Whether the lowest cell of a column is open.
---@param gx integer
---@param gz integer
---@return boolean
function Grid3D:isCellWalkable(gx, gz) end

--- The nearest walkable column within a radius, or the same one; then whether any was.
---@param gx integer
---@param gz integer
---@param maxRadius integer
---@return integer, integer, boolean
function Grid3D:snapToWalkable(gx, gz, maxRadius) end

--- A copy as a `CellGrid`, which has ranges, fields and sight.
---@return underfoot.CellGrid
function Grid3D:toCellGrid() end

--- A mesh's box, halved to a depth. Triangles count from 0.
---@class underfoot.Octree
local Octree = {}

--- How many times the box was halved.
---@return integer
function Octree:getDepth() end

--- The whole box.
---@return underfoot.Box
function Octree:getBounds() end

--- The leaf that holds a point, or nil outside the box.
---@param point underfoot.Vec3Like
---@return underfoot.OctreeLeaf?
function Octree:leafAt(point) end

--- The leaves that a triangle touches.
---@return underfoot.OctreeLeaf[]
function Octree:leaves() end

--- The triangles that touch a box.
---@param min underfoot.Vec3Like
---@param max underfoot.Vec3Like
---@return integer[]
function Octree:trianglesIn(min, max) end

--- The first triangle that a ray meets.
---@param origin underfoot.Vec3Like
---@param direction underfoot.Vec3Like
---@param maxDistance? number
---@return underfoot.Hit?
function Octree:raycast(origin, direction, maxDistance) end

--- All the meshes in the scene.
---@class underfoot.Collisions
local Collisions = {}

--- Whether the first mesh on the segment between two points is this one.
---@param from underfoot.Vec3Like
---@param to underfoot.Vec3Like
---@param object underfoot.Mesh3D
---@return boolean
function Collisions:isRayCollisionWith(from, to, object) end

local underfoot = {}

--- Bakes a new world.
---@param options? underfoot.WorldOptions
---@return underfoot.World
function underfoot.world(options) end

--- Checks a body once, so that queries need not read its table each time.
---@param options underfoot.BodyOptions
---@return underfoot.Body
function underfoot.body(options) end

--- Reads any file that Underfoot knows and bakes it, or loads a saved world.
---@param path string
---@param options? underfoot.ReadOptions
---@return underfoot.World
function underfoot.open(path, options) end

--- Loads a world from what `toBytes` gave.
---@param bytes underfoot.Numbers
---@return underfoot.World
function underfoot.fromBytes(bytes) end

--- Reads a file without baking it, such as a MagicaVoxel model.
---@param path string
---@param options? underfoot.ReadOptions
---@return underfoot.Contents
function underfoot.read(path, options) end

--- Reads a `.geomap`, and none of its sectors yet.
---@param path string
---@param options? underfoot.ReadOptions
---@return underfoot.Sectors
function underfoot.sectors(path, options) end

--- A solid box.
---@param min underfoot.Vec3Like
---@param max underfoot.Vec3Like
---@param options? underfoot.PropOptions
---@return underfoot.Prop
function underfoot.boxProp(min, max, options) end

--- A mesh: three f32 for each vertex, and three u32 that count from 0 for each triangle, counter-clockwise from outside.
---@param vertices underfoot.Numbers
---@param indices underfoot.Numbers
---@param options? underfoot.PropOptions
---@return underfoot.Prop
function underfoot.meshProp(vertices, indices, options) end

--- A copy of a small grid, such as a vehicle.
---@param grid underfoot.Grid
---@param options? underfoot.PropOptions
---@return underfoot.Prop
function underfoot.voxelProp(grid, options) end

--- The origin and direction of the ray through a pixel, counted from the top left.
---@param camera underfoot.CameraOptions
---@param x number
---@param y number
---@param width integer
---@param height integer
---@return underfoot.Vec3, underfoot.Vec3
function underfoot.cameraRay(camera, x, y, width, height) end

--- Open squares or boxes, counted from 0.
---@param size underfoot.Vec3Like
---@return underfoot.CellGrid
function underfoot.cellGrid(size) end

--- The open hexes at most `radius` steps from (0, 0).
---@param radius integer
---@param style? "pointy"|"flat"
---@return underfoot.CellGrid
function underfoot.hexagonGrid(radius, style) end

--- A rectangle of open hexes.
---@param columns integer
---@param rows integer
---@param offset "odd_rows"|"even_rows"|"odd_columns"|"even_columns"
---@return underfoot.CellGrid
function underfoot.hexGrid(columns, rows, offset) end

--- A box of voxels as cells, blocked where they stop bodies.
---@param grid underfoot.Grid
---@param min underfoot.Vec3Like
---@param max underfoot.Vec3Like
---@return underfoot.CellGrid
function underfoot.cellsOfVoxels(grid, min, max) end

--- The fewest steps between two hexes.
---@param from underfoot.Vec3Like
---@param to underfoot.Vec3Like
---@return integer
function underfoot.hexDistance(from, to) end

--- The hexes along a straight line, both ends included.
---@param from underfoot.Vec3Like
---@param to underfoot.Vec3Like
---@return underfoot.Vec3[]
function underfoot.hexLine(from, to) end

--- The hexes exactly `radius` steps away, in order round.
---@param center underfoot.Vec3Like
---@param radius integer
---@return underfoot.Vec3[]
function underfoot.hexRing(center, radius) end

--- The hexes at most `radius` steps away.
---@param center underfoot.Vec3Like
---@param radius integer
---@return underfoot.Vec3[]
function underfoot.hexRange(center, radius) end

--- The hex at a column and row of a rectangular map.
---@param column integer
---@param row integer
---@param offset "odd_rows"|"even_rows"|"odd_columns"|"even_columns"
---@return underfoot.Vec3
function underfoot.hexFromOffset(column, row, offset) end

--- The column and row of a hex.
---@param hex underfoot.Vec3Like
---@param offset "odd_rows"|"even_rows"|"odd_columns"|"even_columns"
---@return integer, integer
function underfoot.hexToOffset(hex, offset) end

--- An empty index. `binSize` only sets the reach of `around`.
---@param binSize? number
---@return underfoot.Nearby
function underfoot.nearby(binSize) end

--- An observer who knows of nothing yet.
---@return underfoot.Interest
function underfoot.interest() end

--- An empty crowd in a world.
---@param world underfoot.World|underfoot.Snapshot
---@return underfoot.Crowd
function underfoot.crowd(world) end

--- Lays out a map.
---@param options underfoot.MapOptions
---@return underfoot.Map
function underfoot.map(options) end

--- Builds a map from KDL or XML. A fault in the text gives nil, and its place and cause.
---@param text string
---@param surface underfoot.Surface
---@return underfoot.Map?, string?
function underfoot.parseMap(text, surface) end

--- A box that paints nothing yet. With no size, it takes the room that it is given.
---@param width? integer
---@param height? integer
---@return underfoot.Stamp
function underfoot.stamp(width, height) end

--- Children that are each aligned in the whole box, and may overlap.
---@param children underfoot.Stamp[]
---@return underfoot.Stamp
function underfoot.stack(children) end

--- Children that are each given the whole box.
---@param children underfoot.Stamp[]
---@return underfoot.Stamp
function underfoot.overlay(children) end

--- Children from left to right.
---@param children underfoot.Stamp[]
---@param options? underfoot.LineOptions
---@return underfoot.Stamp
function underfoot.row(children, options) end

--- Children from top to bottom.
---@param children underfoot.Stamp[]
---@param options? underfoot.LineOptions
---@return underfoot.Stamp
function underfoot.column(children, options) end

--- Children in columns and rows.
---@param children underfoot.Stamp[]
---@param options underfoot.TrackOptions
---@return underfoot.Stamp
function underfoot.tracks(children, options) end

--- Children at random places, none on another.
---@param children underfoot.Stamp[]
---@param seed integer
---@return underfoot.Stamp
function underfoot.scatter(children, seed) end

--- Puts a list of numbers in a buffer.
---@param format "u8"|"u16"|"u32"|"i32"|"f32"|"f64"
---@param numbers underfoot.Numbers
---@return string
function underfoot.pack(format, numbers) end

--- Lists the numbers in a buffer.
---@param format "u8"|"u16"|"u32"|"i32"|"f32"|"f64"
---@param bytes underfoot.Numbers
---@return number[]
function underfoot.unpack(format, bytes) end

return underfoot
