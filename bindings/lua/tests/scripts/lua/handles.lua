local underfoot, Grid, mesh3d = require("@underfoot"), require("@underfoot/grid"), require("@underfoot/mesh3d")
local check = require("./check")
local same, refused = check.same, check.refused

local grid = Grid.create({ size = { 8, 8, 8 }, palette = { { name = "stone" } } })
grid:fillBox({ 0, 0, 0 }, { 7, 0, 7 }, "stone")
local world, crate = underfoot.world({ voxels = grid }), underfoot.boxProp({ 1, 1, 1 }, { 2, 2, 2 }, { name = "crate" })

-- An object has one handle, which can be a key.
local mesh = mesh3d.ObjectFactory.fromProp(crate)
mesh:BuildGrid3D(1, 1, 1)
local names = { [grid] = "land", [mesh] = "mesh", [mesh:getGrid3D()] = "cells" }
collectgarbage()
same({ names[world:voxels()], names[mesh3d.Brakeza:getObjectByName("crate")] }, { "land", "mesh" })
same({ names[mesh:getGrid3D()], names[grid:clone()], names[world:snapshot():voxels()] }, { "cells" })
local cells = underfoot.cellGrid({ 2, 1, 2 })
assert(rawequal(underfoot.world({ cells = cells }):cells(), cells))

-- A handle that was let go is collected, and its object gets another.
local other, watched = world:fork(), setmetatable({}, { __mode = "k" })
local function glance()
	watched[other:voxels()] = true
end
glance()
collectgarbage()
collectgarbage()
same({ next(watched), other:voxels():count() }, { nil, 64 })

-- The ids of writes that were dropped never come to name anything else.
local start, stale = world:snapshot(), {}
local function stage()
	stale[#stale + 1] = world:add(crate)
	stale[#stale + 1] = world:addLink({ 1, 1, 5 }, { 5, 1, 5 })
end
stage()
world:revert()
world:revert()
world:prepare()
stage()
world:restore(start)
world:commit()
stage()
world:revert()
local id = world:add(crate)
for link = 1, #stale do
	world:addLink({ 1, 1, 5 }, { 5, 1, link })
end
world:commit()
for _, old in ipairs(stale) do
	refused("id", "", world.remove, world, old)
	refused("id", "", world.removeLink, world, old)
end
same(world:props(), { id })
