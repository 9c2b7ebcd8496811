local underfoot, Grid, check = require("@underfoot"), require("@underfoot/grid"), require("./check")
local same, refused, xyz = check.same, check.refused, check.xyz

local g = Grid.create({ size = xyz(8, 8, 8), palette = { { name = "stone" } } })
g:fillBox({ 0, 0, 0 }, { 7, 0, 7 }, "stone")
local world, nan, here = underfoot.world({ voxels = g }), 0 / 0, { 1, 1, 1 }

-- An error has the line of the call.
local _, message = pcall(function()
	g:setBlock(1, 1.5, 1, "stone")
end)
same(message:match("errors%.lua:%d+: (.*)"), "bad argument 'y' to 'Grid:setBlock' (expected a whole number, got 1.5)")

refused("self", "call it with ':'", g.setBlock, 1, 1, 1, "stone")
refused("self", "got World", g.clear, world)
refused("x", 'got "1"', g.getBlock, g, "1", 1, 1)
refused("z", "got nil", g.getBlock, g, 1, 1)
refused("x", "to 2147483647", g.getBlock, g, 2 ^ 31, 1, 1)
refused("x", "whole number", g.getBlock, g, nan, 1, 1)
refused("name", "granite", g.setBlock, g, 1, 1, 1, "granite")
refused("name", "granite", g.paletteIndex, g, "granite")
refused("name", "UTF-8", g.paletteIndex, g, "\255")
refused("x, y, z", "", g.setBlock, g, 8, 1, 1, "stone")
refused("idx", "", g.setBlockIndex, g, 1, 1, 1, 2)
refused("min, max", "", g.fillBox, g, { 3, 3, 3 }, here, "stone")
refused("max.z", "got nil", g.fillBox, g, here, { x = 1, y = 1 }, "stone")
refused("max", "a list of 3", g.fillBox, g, here, { 1, 1 }, "stone")
refused("radius", "0 or more", g.fillSphere, g, here, -1, "stone")
refused("center[2]", "finite", g.fillSphere, g, { 1, nan, 1 }, 1, "stone")
refused("dirVec", "", g.raycast, g, here, { 0, 0, 0 })
refused("axis", '"x", "y", "z"', g.mirror, g, "w")
refused("key", "0,-1,2", g.buildChunkMesh, g, "0,0")
refused("greedy", "boolean", g.buildMesh, g, 1)
refused("palette", "cells hold", g.setPalette, g, {})
refused("palette", "nothing at 1", g.setPalette, g, { name = "stone" })
refused("palette[1].color", "a list of 3", g.setPalette, g, { { name = "stone", color = { 1 } } })
refused("indices", "whole number of u16", g.writeRegion, g, here, here, "abc")
refused("heights", "1 x 1", g.fillFromHeights, g, here, here, {}, { 1, 2 })
refused("min, max", "limit", g.readRegion, g, { -2e9, -2e9, -2e9 }, { 2e9, 2e9, 2e9 })
refused("opts.predicate", "no luck", g.queryRegion, g, { 0, 0, 0 }, here, {
	predicate = function()
		error("no luck")
	end,
})
refused("opts", 'got "chunksize"', Grid.create, { size = here, chunksize = 8 })
refused("opts.chunkSize", "", Grid.create, { size = here, chunkSize = 7 })
refused("opts.blockSize", "", Grid.create, { size = here, blockSize = 0 })
refused("opts.size", "", Grid.create, { size = { 1, -1, 1 } })
refused("opts.grid", "", Grid.create, { size = here, grid = { 0, 0 } })
refused("opts.palette", "stone", Grid.create, { size = here, palette = { { name = "stone" }, { name = "stone" } } })

refused("from.x", "finite", world.path, world, xyz(math.huge, 0, 0), here)
refused("goal.nearestOf[2]", "", world.path, world, here, { nearestOf = { here, 5 } })
refused("body", 'got "raduis"', world.path, world, here, here, { raduis = 1 })
refused("body", "got Grid", world.path, world, here, here, g)
refused("options", "slope", underfoot.body, { slope = 120 })
refused("options", "height", underfoot.body, { height = 0 })
refused("options.props[1]", "expected Prop", underfoot.world, { props = { g } })
refused("steps", "from 1", world:beginPath(here, { 5, 1, 5 }).wait, world:beginPath(here, here), 0)
refused("vertices, indices", "", underfoot.meshProp, { 0, 0, 0 }, { 0, 0, 1 })
refused("path", "nowhere.glb", underfoot.open, "nowhere.glb")
refused("bytes", "", underfoot.fromBytes, "not a world")
refused("numbers[2]", "to 255", underfoot.pack, "u8", { 1, 256 })
refused("numbers", "count from 1", underfoot.pack, "u8", { [0] = 1, 2 })
refused("numbers", "gap before 9", underfoot.pack, "u8", { 1, [9] = 2 })
refused("opts.grid", "something at 0", Grid.create, { size = here, grid = { [0] = 0 } })
refused("opts.grid[1]", "whole number", Grid.create, { size = here, grid = { "stone" } })
refused("palette[1].solid", "liquid", g.setPalette, g, { { name = "stone", liquid = true, solid = true } })
refused("options", "flattens", underfoot.boxProp, { 0, 0, 0 }, here, { place = { scale = 0 } })
refused("options", "NaN", underfoot.voxelProp, g, { place = { rotation = { 0, 0, 0, 0 } } })
refused(
	"snapshot",
	"block size",
	world.restore,
	world,
	underfoot.world({ voxels = Grid.create({ size = here, blockSize = 2 }) }):snapshot()
)

-- None of that changed anything.
same({ g:count(), #g:getPalette(), world:commit():chunks(), (world:reachable(here, { 6, 1, 6 })) }, { 64, 1, {}, true })

-- Points may inherit their fields, and in Luau may be vectors.
assert(world:walkable(setmetatable({ x = 2 }, { __index = xyz(9, 1, 2) })))
local vector = _G["vector"]
assert(not vector or world:walkable(vector.create(2, 1, 2)))
