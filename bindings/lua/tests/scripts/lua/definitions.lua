local folder, names = ...
local underfoot, Grid, mesh3d = require("@underfoot"), require("@underfoot/grid"), require("@underfoot/mesh3d")

local here = { 1, 0, 1 }
local prop, cells = underfoot.boxProp({ 0, -1, 0 }, { 2, 0, 2 }), underfoot.cellGrid({ 2, 1, 2 })
local world, mesh = underfoot.world({ props = { prop } }), mesh3d.ObjectFactory.fromProp(prop)
mesh:BuildGrid3D(1, 1, 1)
mesh:BuildOctree(1)
local objects = {
	Body = underfoot.body({}),
	CellField = cells:field({ here }, 1),
	CellGrid = cells,
	CellRange = cells:range(here, 1),
	CellSearch = cells:beginPath(here, { here }),
	Changes = world:commit(),
	Collisions = mesh3d.Components:Collisions(),
	Crowd = underfoot.crowd(world),
	FieldOfView = cells:fieldOfView(here, 1),
	FlowField = world:flowField(here, 1),
	Follower = world:path(here, here):follower(),
	Grid = Grid.create({ chunked = true }),
	Grid3D = mesh:getGrid3D(),
	Interest = underfoot.interest(),
	Map = underfoot.map({ width = 1, height = 1, layers = {} }),
	Mesh3D = mesh,
	Nearby = underfoot.nearby(),
	Octree = mesh:getOctree(),
	Path = world:path(here, here),
	PathSearch = world:beginPath(here, here),
	Prop = prop,
	Sectors = underfoot.sectors(folder .. "strip.geomap"),
	Snapshot = world:snapshot(),
	Stamp = underfoot.stamp(),
	World = world,
}
local tables = { underfoot = underfoot, grid = Grid }
for name, inner in pairs(mesh3d) do
	tables["mesh3d." .. name] = inner
end

local defined, words = {}, {}
for owner, word in names:gmatch("(%S+)[.:]([%w_]+)") do
	assert(not defined[owner .. " " .. word], word .. " is defined twice")
	defined[owner .. " " .. word], words[word] = true, true
	assert(type((objects[owner] or tables[owner])[word]) == "function", owner .. " lacks " .. word)
end
for owner, calls in pairs(tables) do
	for word, call in pairs(calls) do
		assert(type(call) ~= "function" or defined[owner .. " " .. word], word .. " is not defined")
	end
end
-- An object's methods cannot be listed, but it must have none of any other's by accident.
for owner, object in pairs(objects) do
	for word in pairs(words) do
		assert(object[word] == nil or defined[owner .. " " .. word], word .. " is not defined")
	end
end

-- Each call, given odd values, gives an answer or raises a string.
local odd = { 0 / 0, -1, 0, 2, 2 ^ 53, "", "x", true, {}, here, { -1, 1e30, 0 }, objects.Grid, world, cells, print }
local function try(call, ...)
	local worked, why = pcall(call, ...)
	assert(worked or type(why) == "string", tostring(why))
end
for owner, word in names:gmatch("(%S+)[.:]([%w_]+)") do
	local object = objects[owner]
	for _, first in ipairs(word == "save" and {} or odd) do
		for _, second in ipairs(odd) do
			if object then
				try(object[word], object, first, second)
				try(object[word], object, first, first, second)
				try(object[word], object, first, first, first, second)
			else
				try(tables[owner][word], first, second)
				try(tables[owner][word], first, first, second)
			end
		end
	end
end
