-- The scene of bindings/scene/README.md.
local _, stored = ...
local underfoot, Grid = require("@underfoot"), require("@underfoot/grid")

local MODULUS, hash = 4294967291, 0
local function integer(n)
	hash = (hash * 65599 + n % MODULUS) % MODULUS
end
local function number(x)
	integer(math.floor(x * 2 ^ 24))
end
local function name(text)
	for at = 1, #text do
		integer(text:byte(at))
	end
end
local function point(p)
	number(p.x)
	number(p.y)
	number(p.z)
end
local function cell(c)
	integer(c.x)
	integer(c.y)
	integer(c.z)
end
local function list(items, add)
	integer(#items)
	for _, item in ipairs(items) do
		add(item)
	end
end

local body = underfoot.body({ radius = 0.375, height = 1.75, step = 0.5 })
local function a(n, raised)
	return { 1.5 + 0.75 * n, raised, 2.25 + 3.5 * n }
end
local function b(n, raised)
	return { 29.5 - 2.25 * n, (n == 6 and 3 or 0) + raised, 3.5 + 3.25 * n }
end

local grid = Grid.create({ chunked = true, palette = { { name = "stone" }, { name = "glass", transparent = true } } })
grid:fillBox({ 0, -1, 0 }, { 31, -1, 31 }, "stone")
grid:fillBox({ 8, 0, 0 }, { 8, 2, 23 }, "stone")
grid:fillBox({ 20, 0, 20 }, { 27, 0, 27 }, "stone")
grid:fillBox({ 8, 1, 10 }, { 8, 1, 13 }, "glass")
local cart = underfoot.boxProp({ -2, 0, -0.5 }, { 2, 2, 0.5 }, { place = { turn = 30, position = { 16, 0, 12 } } })
local ramp = underfoot.meshProp({ 14, 0, 22, 14, 0, 26, 20, 1, 26, 20, 1, 22 }, { 0, 1, 2, 0, 2, 3 })
local world = underfoot.world({ voxels = grid, props = { cart, ramp }, cell = 0.25 })

local function askWorld()
	for n = 0, 7 do
		local path, status = world:path(a(n, 0), b(n, 0), body)
		name(status)
		if path then
			list(path:points(), point)
			number(path:length())
		end
		integer(world:lineOfSight(a(n, 1.5), b(n, 1.5)) and 1 or 0)
		list({ world:raycast(a(n, 1.5), { 4, -0.25, n - 3 }) }, function(hit)
			point(hit.point)
			number(hit.distance)
		end)
		list({ world:groundBelow({ 13.25 + 1.5 * n, 5, 23.5 }) }, function(hit)
			point(hit.point)
		end)
	end
end

askWorld()
grid:fillBox({ 8, 0, 4 }, { 8, 1, 5 }, nil)
world:add(underfoot.boxProp({ 8, 0, 24 }, { 9, 3, 32 }))
list(world:commit():chunks(), function(key)
	for part in key:gmatch("[^,]+") do
		integer(tonumber(part))
	end
end)
askWorld()

local cells = underfoot.cellGrid({ 24, 1, 24 })
cells:fillBox({ 10, 0, 0 }, { 10, 0, 19 }, true)
cells:fillCost({ 8, 0, 20 }, { 12, 0, 21 }, 3)
local way = cells:path({ 2, 0, 2 }, { 21, 0, 3 })
list(way.cells, cell)
number(way.cost)

local index, boxes = underfoot.nearby(), {}
for n = 0, 63 do
	local x, z = 7 * n % 32, 11 * n % 29
	boxes[n] = index:insert({ x, 0, z }, { x + 1, 2, z + 1 })
end
index:update(boxes[5], { 15, 0, 15 }, { 16, 2, 16 })
index:remove(boxes[6])
list(index:within({ 16, 1, 16 }, 6), integer)
list(index:inBox({ 0, 0, 0 }, { 9, 1, 9 }), integer)
list(index:nearest({ 3, 1, 20 }, 5), function(neighbour)
	integer(neighbour.id)
	number(neighbour.distance)
end)

local crowd, agents = underfoot.crowd(world), {}
for n = 0, 7 do
	agents[n] = crowd:add(a(n, 0), { body = body, speed = 3 })
	crowd:setGoal(agents[n], a(7 - n, 0))
end
for step = 1, 60 do
	crowd:step(0.0625)
	for n = 0, step % 20 == 0 and 7 or -1 do
		point(crowd:position(agents[n]))
		name(crowd:state(agents[n]))
	end
end

assert(hash == tonumber(stored), string.format("the hash is %.0f", hash))
