local folder = ...
local underfoot, Grid, check = require("@underfoot"), require("@underfoot/grid"), require("./check")
local same, xyz = check.same, check.xyz

local grid = underfoot.cellGrid({ 8, 1, 8 })
grid:fillFromImage(folder .. "mask.png")
local from, to, four = { 0, 0, 0 }, { 7, 0, 0 }, { neighbors = "four" }
same(
	{ grid:isWalkable({ 2, 0, 5 }), grid:isWalkable({ 2, 0, 6 }), grid:extent() },
	{ false, true, xyz(0, 0, 0), xyz(7, 0, 7) }
)
same(grid:nearestWalkable({ 3, 0, 1 }, 2), xyz(4, 0, 1))
local path, status = grid:path(from, to, four)
same({ status, path.cost, #path.cells, path.cells[20] }, { "complete", 19, 20, xyz(7, 0, 0) })
assert(grid:path(from, to, { cutCorners = true }).cost < grid:path(from, to).cost)
same(grid:pathToNearest(from, { to, { 1, 0, 7 } }).goalIndex, 2)
same({ grid:path(from, { 2, 0, 0 }) }, { nil, "bad_goal" })
same({ grid:reachable(from, to, { blocked = { { 2, 0, 6 }, { 2, 0, 7 } } }) }, { false, "unreachable" })
same(grid:path(from, { 0, 0, 1 }, { neighbors = "four", dear = { { cells = { { 0, 0, 1 } }, cost = 5 } } }).cost, 5)
same(#grid:path(from, { 0, 0, 7 }, { cornersOnly = true }).cells, 2)

local search, yields = grid:beginPath(from, { to }, four), -1
local waiting = coroutine.wrap(function()
	return search:wait(3)
end)
local found
repeat
	found, yields = waiting(), yields + 1
until found
assert(yields > 1)
same(found.cells, path.cells)

local range = grid:range(from, 2, { neighbors = "four", passOnly = { { 0, 0, 1 } } })
same(
	{ range:status(), #range:cells(), range:costTo({ 0, 0, 2 }), range:pathTo({ 1, 0, 1 }).cost },
	{ "complete", 4, 2, 2 }
)
local field = grid:field({ { 7, 0, 7 }, from }, math.huge, four)
same(
	{ field:status(), field:cost(to), field:next(to), field:sourceIndex({ 0, 0, 1 }) },
	{ "complete", 7, xyz(7, 0, 1), 2 }
)
same(#field:pathFrom(to).cells, 8)

same({ grid:lineOfSight(from, to) }, { false, xyz(2, 0, 0) })
local west, east = grid:fieldOfView(from, 3), grid:fieldOfView(to, 3)
same({ west:contains({ 2, 0, 0 }), west:contains({ 3, 0, 0 }), #west:cells() }, { true, false, west:count() })
same(
	{ west:union(east):count(), west:difference(west):count(), west:intersection(east):count() },
	{ west:count() + east:count(), 0, 0 }
)

local row = grid:clone()
row:fillBox({ 0, 0, 0 }, { 7, 0, 7 }, true)
row:writeRegion(from, { 3, 0, 0 }, { 0, 0, 0, 1 })
row:fillCost(from, { 1, 0, 0 }, 2)
row:setCost(2, 0, 4)
same({ row:cost(1, 0), row:path(from, { 2, 0, 0 }).cost, grid:cost(1, 0) }, { 2, 6, 1 })
row:setExit({ 1, 0, 0 }, from, false)
row:setWall({ 1, 0, 0 }, { 2, 0, 0 }, true)
same(
	{ row:canLeave(from, { 1, 0, 0 }), row:canLeave({ 1, 0, 0 }, from), row:canLeave({ 2, 0, 0 }, { 1, 0, 0 }) },
	{ true, false, false }
)
grid:setOpaque({ 0, 0, 1 }, true)
assert(not grid:lineOfSight(from, { 0, 0, 2 }))
local placed = row:placed({ 10, 0, 0 }, { 2, 2, 2 })
same(
	{ placed:cellCenter(from), placed:cellAt({ 13, 1, 1 }), placed:cellBounds(from).max },
	{ xyz(11, 1, 1), xyz(1, 0, 0), xyz(12, 2, 2) }
)

local a, b = { -2, 0, 0 }, { 2, 0, -1 }
same({ underfoot.hexagonGrid(3):path(a, b).cost, underfoot.hexDistance(a, b), #underfoot.hexLine(a, b) }, { 4, 4, 5 })
same({ #underfoot.hexRing(a, 2), #underfoot.hexRange(a, 2) }, { 12, 19 })
local corner = underfoot.hexFromOffset(4, 5, "odd_rows")
same(
	{ underfoot.hexGrid(5, 6, "odd_rows"):isWalkable(corner), underfoot.hexToOffset(corner, "odd_rows") },
	{ true, 4, 5 }
)

local voxels = Grid.create({ chunked = true, palette = { { name = "stone" } } })
voxels:fillBox({ 0, -1, 0 }, { 7, -1, 0 }, "stone")
voxels:fillBox({ 4, 0, 0 }, { 7, 1, 0 }, "stone")
same(
	underfoot.cellsOfVoxels(voxels, from, { 7, 2, 0 }):path(from, { 7, 2, 0 }, { neighbors = "fly" }).cost,
	5 + 2 * math.sqrt(2),
	1e-3
)
local world, top, goat = underfoot.world({ voxels = voxels }), { 7, 2, 0 }, { step = 2 }
same({ world:cellReachable(from, top) }, { false, "unreachable" })
same(
	{ #world:cellPath(from, top, nil, goat).cells, world:cellPathToNearest(from, { top, { 3, 0, 0 } }).goalIndex },
	{ 8, 2 }
)
same(
	{ #world:cellRange(from, 99):cells(), world:cellField({ top }, 99, nil, goat):next({ 3, 0, 0 }) },
	{ 4, xyz(4, 2, 0) }
)
same(
	{ world:cellUnder({ 7.2, 2, 0.7 }), world:cellPoint(top), world:cellBounds(top).min },
	{ xyz(7, 2, 0), xyz(7.5, 2, 0.5), xyz(7, 2, 0) }
)
