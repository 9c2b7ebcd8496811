local folder = ...
local underfoot, Grid, check = require("@underfoot"), require("@underfoot/grid"), require("./check")
local same, refused, xyz = check.same, check.refused, check.xyz

local grid = Grid.create({ chunked = true, chunkSize = 8, palette = { { name = "stone" } } })
grid:fillBox({ 0, -1, 0 }, { 15, -1, 3 }, "stone")
local world = underfoot.world({ voxels = grid })
local west, east, eye, far = { 1, 0, 2 }, { 14, 0, 2 }, { 1, 1.5, 2 }, { 14, 1.5, 2 }
local path, start = assert(world:path(west, east)), world:snapshot()
assert(world:voxels() == grid and start:voxels() ~= grid)
same({ world:bounds(), world:cells(), world:map() }, { { min = xyz(0, -1, 0), max = xyz(16, 0, 4) } })
same(underfoot.body({ radius = 0.25 }):measures(world), { radius = 0.25, height = 1.8, step = 1, slope = 45 }, 1e-6)

-- Writes to the grid are staged.
grid:clearDirty()
grid:fillBox({ 10, 0, 0 }, { 10, 2, 3 }, "stone")
same({ grid:getBlock(10, 0, 0), world:lineOfSight(eye, far), (world:reachable(west, east)) }, { "stone", true, true })
local preview = world:preview()
same({ preview:snapshot():reachable(west, east) }, { false, "unreachable" })
assert(preview:affects(path) and world:isValid(path) and world:version() == 0)
world:revert()
same({ grid:getBlock(10, 0, 0), grid:isDirty() }, { nil, false })

grid:fillBox({ 10, 0, 0 }, { 10, 2, 3 }, "stone")
world:prepare()
local changes = world:commit()
same(changes:chunks(), { "1,-1,0", "1,0,0" })
same({ changes:affects(path), world:isValid(path), start:isValid(path), world:version() }, { true, false, true, 1 })
same({ world:path(west, east) }, { nil, "unreachable" })
same({ world:straightWalk(west, east) }, { false, "blocked" })
same(world:reachableMany(west, { 5, 0, 1, 14, 0, 1, 5, 50, 1 }), { true, false, false })
same(world:closestGap(west, east).distance, 1.6, 0.05)
same(#world:islands(), 3)
same(world:moveAlongGround(west, east).x, 9.7, 0.01)
same(world:linesOfSight({ 1, 1, 1, 14, 1, 1, 1, 1, 1, 9, 1, 1 }), { false, true })
same(underfoot.unpack("f32", world:raycastMany({ 1, 1, 1, 1, 0, 0, 1, 1, 1, 0, 1, 0 })), { 9, math.huge })
same(world:raycast(eye, { 1, 0, 0 }).cell, xyz(10, 1, 2))
same(
	{ world:groundBelow({ 10.5, 9, 1 }).point, world:nearestFloor({ 10.5, 2.9, 1 }).point },
	{ xyz(10.5, 3, 1), xyz(10.5, 3, 1) }
)
same({ world:walkable(west), (world:whyNot({ 10.5, 1, 1 })), (world:whyNot(west)) }, { true, "inside_solid" })
same(world:settle({ 3, 1, 2 }), xyz(3, 0, 2))
same(world:nearestStandable({ 10.1, 0, 2 }, 1), xyz(9.7, 0, 2), 0.01)
assert(world:randomPoint(west, 30, 5).x < 10)

-- Undo flags the chunks to draw again, and a fork has a grid of its own.
local walled = world:fork()
grid:clearDirty()
world:restore(start)
same({ grid:getBlock(10, 0, 0), world:isValid(path), walled:isValid(path) }, { nil, true, false })
same(grid:dirtyChunks(), { ["1,-1,0"] = true, ["1,0,0"] = true })
walled:save(folder .. "walled.ufw")
for _, loaded in ipairs({ underfoot.open(folder .. "walled.ufw"), underfoot.fromBytes(walled:toBytes()) }) do
	same({ loaded:voxels():getBlock(10, 0, 0), (loaded:reachable(west, east)) }, { "stone", false })
end

-- So are props, and each has its id at once.
local pane = underfoot.boxProp(
	{ 0, 0, 0 },
	{ 1, 3, 4 },
	{ name = "pane", opaque = false, layers = 2, place = { position = { 5, 0, 0 } } }
)
local id = world:add(pane)
refused("id", "", world.prop, world, id)
refused(nil, "commit or revert first", world.prepare, world)
world:commit()
same(
	{ world:propNamed("pane"), world:props(), world:prop(id):name(), world:prop(id):bounds().min },
	{ id, { id }, "pane", xyz(5, 0, 0) }
)
same({ world:lineOfSight(eye, far), world:lineOfSight(eye, far, { stopping = "bodies" }) }, { true, false })
same(world:raycast(eye, { 1, 0, 0 }).prop, id)
same(
	{ world:raycast(eye, { 1, 0, 0 }, nil, { ignore = { id } }), (world:raycast(eye, { 1, 0, 0 }, 9, { layers = 1 })) },
	{}
)
world:replace(id, pane:with({ opaque = true }))
world:place(id, { position = { 7, 0, 4 }, turn = 180, scale = 2 })
world:commit()
same({ world:lineOfSight(eye, far), world:prop(id):bounds() }, { false, { min = xyz(5, 0, -4), max = xyz(7, 6, 4) } })
same(world:remove(id):name(), "pane")
refused("id", "", world.remove, world, id)
world:commit()
assert(world:isValid(path))

world:defineArea(1, "mud", 3)
world:paintArea({ 4, -1, 0 }, { 6, 1, 4 }, 1)
world:paintCost({ 8, -1, 0 }, { 9, 1, 4 }, 2)
world:commit()
same(world:path(west, east):cost(), 13 + 4 + 1, 0.05)
same(world:path(west, east, { costs = { { area = 1, cost = 1 } } }):cost(), 14, 0.05)
same({ world:path(west, east, { forbid = { 1 } }) }, { nil, "unreachable" })

local ramp = underfoot.meshProp({ 0, 0, 0, 0, 0, 4, 4, 1, 4, 4, 1, 0 }, { 0, 1, 2, 0, 2, 3 })
same(ramp:raycast({ 2, 9, 1 }, { 0, -1, 0 }).point, xyz(2, 0.5, 1))
same(underfoot.voxelProp(grid):bounds().max, xyz(16, 0, 4))
local origin, direction =
	underfoot.cameraRay({ eye = { 2, 9, 1 }, target = { 2, 0, 1 }, up = { 0, 0, 1 }, fov = 60 }, 50, 50, 100, 100)
same(ramp:raycast(origin, direction).distance, 8.5, 1e-4)

-- A grid of cells is staged too.
local cells = underfoot.cellGrid({ 8, 1, 1 })
local corridor = underfoot.world({ cells = cells })
cells:setBlocked({ 4, 0, 0 }, true)
assert(corridor:cells() == cells and corridor:cellReachable({ 0, 0, 0 }, { 7, 0, 0 }))
corridor:commit()
assert(not corridor:cellReachable({ 0, 0, 0 }, { 7, 0, 0 }))
cells:setBlocked({ 4, 0, 0 }, false)
corridor:revert()
assert(not cells:isWalkable({ 4, 0, 0 }))

local cart = underfoot.boxProp({ 0, 0, 0 }, { 1, 1, 1 }, { kinematic = true })
refused(nil, "stays kinematic", cart.with, cart, { kinematic = false })
