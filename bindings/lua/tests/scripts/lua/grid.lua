local underfoot, Grid, check = require("@underfoot"), require("@underfoot/grid"), require("./check")
local same, refused, xyz = check.same, check.refused, check.xyz

local palette = {
	{ name = "stone", color = { 0.5, 0.5, 0.5 }, hardness = 7 },
	{ name = "wood", color = { r = 0.5, g = 0.25, b = 0, a = 0.5 }, material = "wood" },
}
local function make(chunked)
	local size = xyz(20, 12, 16)
	return Grid.create({
		size = size,
		chunked = chunked,
		chunkSize = 8,
		blockSize = 0.1,
		origin = xyz(5, 0, 0),
		palette = palette,
	})
end

for _, chunked in ipairs({ false, true }) do
	local g = make(chunked)
	same(g:bounds(), { min = xyz(0, 0, 0), max = xyz(19, 11, 15), blockSize = 0.1 }, 1e-6)
	same({ g:inBounds(19, 11, 15), g:inBounds(20, 0, 0), g:inBounds(0, -1, 0) }, { true, false, false })
	same({ g:paletteIndex("wood"), g:paletteIndex(nil), g:addPaletteEntry("ore", { 1, 1, 0 }) }, { 2, 0, 3 })
	same(g:addPaletteEntry("wood", { 1, 0, 0 }), 2)
	same({ g:getPalette()[2].color, g:getPalette()[2].material }, { { 1, 0, 0, 1 }, "wood" })

	-- Random writes, against a plain table.
	local model, seed = {}, 7
	local function random(count)
		seed = seed * 16807 % 2147483647
		return seed % count
	end
	local function paint(name, holds)
		for at = 0, 20 * 12 * 16 - 1 do
			if holds(at % 20, math.floor(at / 20) % 12, math.floor(at / 240)) then
				model[at + 1] = g:paletteIndex(name)
			end
		end
	end
	paint(nil, function()
		return true
	end)
	for step = 1, 24 do
		local a, b, c, r, name = random(20), random(12), random(16), random(6), ({ "stone", "wood", "ore" })[random(4)]
		if step % 4 == 0 then
			g:fillBox(xyz(a, b, c), { a + r, b + r, c + 1 }, name)
			paint(name, function(x, y, z)
				return x >= a and x <= a + r and y >= b and y <= b + r and z >= c and z <= c + 1
			end)
		elseif step % 4 == 1 then
			g:fillSphere(xyz(a, b, c), r, name)
			paint(name, function(x, y, z)
				return (x - a) ^ 2 + (y - b) ^ 2 + (z - c) ^ 2 <= r ^ 2
			end)
		elseif step % 4 == 2 then
			g:fillCylinder(xyz(a, b, c), xyz(a, b + 3, c), r, name)
			paint(name, function(x, y, z)
				return (x - a) ^ 2 + (z - c) ^ 2 <= r ^ 2 and y >= b and y <= b + 3
			end)
		else
			g:fillLine(xyz(a, b, c), xyz(a + r, b, c + r), name)
			paint(name, function(x, y, z)
				return y == b and x - a == z - c and x >= a and x <= a + r
			end)
		end
	end
	local all = g:bounds()
	same(underfoot.unpack("u16", g:readRegion(all.min, all.max)), model)
	local counts, listed = { 0, 0, 0 }, g:queryRegion(all.min, all.max)
	for _, cell in ipairs(listed) do
		local pos = cell.pos
		same(
			{ g:getBlock(pos.x, pos.y, pos.z), model[1 + pos.x + 20 * pos.y + 240 * pos.z] },
			{ cell.name, cell.index }
		)
		counts[cell.index] = counts[cell.index] + 1
	end
	same(g:countByName(all.min, all.max), { stone = counts[1], wood = counts[2], ore = counts[3] })
	same(g:count(), #listed)
	for _, indices in ipairs({ model, g:readRegion(all.min, all.max) }) do
		local copy =
			Grid.create({ size = xyz(20, 12, 16), chunked = chunked, palette = g:getPalette(), grid = indices })
		same(copy:queryRegion(all.min, all.max), listed)
	end

	g:clear()
	g:densify()
	same({ g:count(), g:occupied(), g:getBlock(99, 0, 0), g:getBlockIndex(1, 1, 1) }, { 0, nil, nil, 0 })
	g:setBlock(1, 1, 1, "stone")
	g:setBlockIndex(2, 1, 1, 2)
	g:setBlock(1, 1, 0, "ore")
	same(g:getNeighbors(1, 1, 1), { posX = "wood", negZ = "ore" })
	same(g:lineQuery(xyz(9, 1, 1), xyz(0, 1, 1))[1], { pos = xyz(2, 1, 1), name = "wood", index = 2 })
	same(#g:sphereQuery(xyz(2, 1, 1), 1), 2)
	same(#g:queryRegion(xyz(0, 0, 0), xyz(2, 2, 2), { includeEmpty = true }), 27)
	same(#g:queryRegion(all.min, all.max, { limit = 2 }), 2)
	local function forEver()
		return g:queryRegion(all.min, all.max, { predicate = forEver })
	end
	refused("opts.predicate", "nested more than 16 deep", forEver)
	local function isWood(name, pos)
		g:setBlock(pos.x, 9, pos.z, name) -- not seen by the query that is running
		return name == "wood"
	end
	same(#g:queryRegion(all.min, all.max, { predicate = isWood, limit = 5 }), 1)
	g:fillBox(xyz(0, 9, 0), xyz(19, 9, 15), nil)

	local hit = g:raycast(xyz(6, 0.15, 0.15), xyz(-2, 0, 0))
	same(
		{ hit.pos, hit.before, hit.name, hit.face, hit.normal },
		{ xyz(2, 1, 1), xyz(3, 1, 1), "wood", "posX", xyz(1, 0, 0) }
	)
	same(hit.distance, 0.7, 1e-5)
	same(g:raycast(xyz(6, 0.15, 0.15), xyz(-1, 0, 0), 0.6), nil)
	same(
		underfoot.unpack("f32", g:raycastMany({ 6, 0.15, 0.15, -1, 0, 0, 6, 0, 0, 1, 0, 0 })),
		{ 0.7, math.huge },
		1e-5
	)
	same(g:sweepBox({ 5.21, 1.2, 0.11 }, { 5.29, 1.3, 0.19 }, { 0, -2, 0 }).fraction, 0.5, 1e-3)
	same(g:cellAt(g:cellCenter(xyz(3, 4, 5))), xyz(3, 4, 5))

	local region = g:copyRegion(xyz(1, 1, 0), xyz(2, 1, 1))
	g:fillBox(xyz(10, 0, 0), xyz(11, 0, 1), "ore")
	g:pasteRegion(xyz(10, 0, 0), region, { keepExisting = true })
	same(g:getBlock(11, 0, 1), "ore")
	g:pasteRegion(xyz(10, 0, 0), region)
	same({ g:getBlock(11, 0, 1), g:getBlock(11, 0, 0) }, { "wood", "ore" })
	g:pasteRegion(xyz(10, 0, 0), region, { includeEmpty = true })
	same(g:getBlock(11, 0, 0), nil)
	g:pasteRegion(xyz(0, 5, 0), g)
	same(g:getBlock(2, 6, 1), "wood")
	g:mirror("x")
	g:translate(0, 1, 2)
	same(g:getBlock(17, 2, 3), "wood")
	region:rotate("Y", 2)
	same(region:getBlock(0, 0, 0), "wood")
end

same(Grid.MAX_DENSE_VOXELS, 2 ^ 24)
Grid.create({ size = xyz(256, 256, 256) })
refused("opts.size", "chunked = true", Grid.create, { size = xyz(256, 257, 256) })

local open = Grid.create({ chunked = true, palette = palette })
open:fillFromHeights(
	{ -1, -9, 0 },
	{ 0, 9, 1 },
	{ { name = "wood", thickness = 1 }, { name = "stone" } },
	{ 0, 1, 2, 3 }
)
same(
	{ open:getBlock(-1, -1, 0), open:getBlock(0, 2, 1), open:getBlock(-1, 0, 1), open:getBlock(-1, 2, 1) },
	{ "wood", "wood", "stone" }
)
same(open:bounds(), { min = xyz(-1, -9, 0), max = xyz(0, 2, 1), blockSize = 1 })
local earlier = open:clone()
open:writeRegion({ 7, 0, 0 }, { 8, 0, 0 }, underfoot.pack("u16", { 2, 1 }))
open:fillProp(underfoot.boxProp({ 20, 0, 0 }, { 22, 2, 2 }), "stone", "centers")
same({ open:getBlock(7, 0, 0), open:count() - earlier:count() }, { "wood", 10 })

local function traits()
	local wood = open:getPalette()[2]
	return { wood.solid, wood.opaque, wood.area }
end
open:setBlockTraits("wood", { area = 3 })
open:setBlockTraits("wood", { climbable = true })
same(traits(), { false, true, 3 })
open:setBlockTraits("wood", { climbable = false, transparent = true })
same(traits(), { true, false, 3 })

-- More tables than LuaJIT lets Rust hold at once.
same(#open:queryRegion({ 0, 0, 0 }, { 29, 29, 29 }, { includeEmpty = true }), 27000)

-- A list of a new grid's cells may leave out the empty ones.
local holey = Grid.create({ size = { 2, 3, 4 }, palette = { { name = "moss" } }, grid = { 1, [12] = 1, [24] = 1 } })
same({ holey:count(), holey:getBlock(1, 2, 1), holey:getBlock(1, 2, 3) }, { 3, "moss", "moss" })
same(Grid.create({ size = { 2, 2, 2 }, grid = {} }):count(), 0)

-- Any number is in bounds or out of them.
for x, inside in pairs({ [1.5] = true, [-0.5] = false, [2] = false, [2 ^ 40] = false, [math.huge] = false }) do
	same(holey:inBounds(x, 0, 0), inside)
end
assert(not holey:inBounds(0 / 0, 0, 0))

-- A trait that stays as it was implies nothing.
local function moss(traits)
	holey:setBlockTraits("moss", traits)
	return { holey:getPalette()[1].solid, holey:getPalette()[1].opaque }
end
same(moss({ solid = false, opaque = false }), { false, false })
same(moss({ climbable = false, liquid = false, transparent = false }), { false, false })
same(moss({ liquid = true, transparent = true }), { false, false })
same(moss({ liquid = false, transparent = false }), { true, true })
