--!strict
-- A voxel colony of 512 x 128 x 512 blocks, with 200 colonists, 300 animals and 2,000 jobs. It prints what
-- each piece of work costs, and ends with the only ladder to the mine being taken away.
--
--     cargo run --release -- run examples/colony.luau [BLUEPRINT.vox]

local underfoot = require("@underfoot")
local Grid = require("@underfoot/grid")

type Vec3 = underfoot.Vec3

local blueprint: string? = ...

local SIDE, HEIGHT = 512, 128
local GROUND, MINE = 64, 40 -- the height of the feet in the town, and in the mine under it
local SHAFT = { x = 256, z = 256 }
local FRAME = 1 / 60

local function at(x: number, y: number, z: number): Vec3
	return { x = x, y = y, z = z }
end

--- Does some work, and prints what each of so many `times` cost, with what the work says of itself.
local function timed(label: string, times: number, work: () -> string)
	local start = os.clock()
	local note = work()
	print(string.format("%-34s %9.3f ms  %s", label, (os.clock() - start) * 1000 / times, note))
end

-- The land: hills round a level town, and a mine under it.

local blocks = Grid.create({ size = at(SIDE, HEIGHT, SIDE), chunked = true, chunkSize = 32 })
blocks:setPalette({
	{ name = "stone", color = { 0.5, 0.5, 0.5 } },
	{ name = "dirt", color = { 0.4, 0.3, 0.2 } },
	{ name = "grass", color = { 0.3, 0.6, 0.2 } },
	{ name = "plank", color = { 0.6, 0.4, 0.2 }, material = "wood" },
	{ name = "ladder", color = { 0.7, 0.5, 0.3 }, material = "wood", climbable = true, transparent = true },
	{ name = "glass", color = { 0.8, 0.9, 1, 0.3 }, transparent = true },
})
for ore = 1, 54 do
	blocks:addPaletteEntry(`ore {ore}`, { ore / 54, 0.5, 0.1 })
end

local function setLadder(name: string?)
	blocks:fillLine(at(SHAFT.x, MINE, SHAFT.z), at(SHAFT.x, GROUND - 1, SHAFT.z), name)
end

timed("Generate the land", 1, function()
	local heights = buffer.create(4 * SIDE * SIDE)
	for z = 0, SIDE - 1 do
		for x = 0, SIDE - 1 do
			local wildness = math.clamp(math.max(math.abs(x - 256), math.abs(z - 256)) / 60 - 1, 0, 1)
			local hill = 9 * math.sin(x / 31) * math.cos(z / 37) * wildness
			buffer.writei32(heights, 4 * (x + SIDE * z), GROUND + math.round(hill))
		end
	end
	local layers: { underfoot.Stratum } = { { name = "grass", thickness = 1 }, { name = "dirt", thickness = 3 }, { name = "stone" } }
	blocks:fillFromHeights(at(0, 0, 0), at(SIDE - 1, HEIGHT - 1, SIDE - 1), layers, heights)
	for ore = 1, 54 do
		blocks:fillSphere(at(9 * ore, 10 + ore % 20, 97 * ore % SIDE), 4, `ore {ore}`)
	end
	blocks:fillCylinder(at(256, MINE, 256), at(256, MINE + 2, 256), 24, nil)
	setLadder("ladder")
	return `{blocks:count()} blocks`
end)

local HUT = at(230, GROUND, 230)
timed("Build from a blueprint", 1, function()
	local hut = Grid.create({ size = at(7, 4, 7), palette = blocks:getPalette() :: any })
	hut:fillBox(at(0, 0, 0), at(6, 3, 6), "plank")
	hut:fillBox(at(1, 0, 1), at(5, 2, 5), nil)
	hut:fillBox(at(3, 0, 6), at(3, 1, 6), nil)
	hut:setBlock(0, 1, 3, "glass")
	for turn = 0, 3 do
		blocks:pasteRegion(at(HUT.x + 12 * turn, HUT.y, HUT.z), hut)
		hut:rotate("y", 1)
	end
	if blueprint then
		local monument = assert(underfoot.read(blueprint).voxels, "it has no voxels")
		blocks:pasteRegion(at(420, GROUND + 10, 60), monument)
	end
	local bill = hut:countByName(at(0, 0, 0), at(6, 3, 6))
	return `each hut takes {bill.plank} planks and {bill.glass} pane`
end)

local colonist = underfoot.body({ radius = 0.3, height = 1.8, step = 1, drop = 3, climb = true })
local animal = underfoot.body({ radius = 0.3, height = 1.8, step = 1 })
local world: underfoot.World
timed("Bake, and prepare a body", 1, function()
	world = underfoot.world({ voxels = blocks })
	world:prepare(colonist)
	return ""
end)

-- Drawing. A game would hand these buffers to its renderer.

local meshes: { [string]: underfoot.MeshDescriptor? } = {}
local function redraw(): number
	local count = 0
	for key in blocks:dirtyChunks() do
		meshes[key] = blocks:buildChunkMesh(key, true)
		count += 1
	end
	blocks:clearDirty()
	return count
end

timed("Mesh a chunk", #blocks:chunks_sorted(), function()
	redraw()
	local cutAway = assert(blocks:buildChunkMesh(blocks:chunkKey(256, MINE, 256), true, MINE + 1))
	return `{#blocks:chunks_sorted()} chunks; cut away, the mine's has {cutAway.indexCount // 3} triangles`
end)

-- Jobs: half in the mine, and half on the land.

local TOWN = at(250.5, GROUND, 250.5)
local function somewhere(centre: Vec3, radius: number, seed: number): Vec3
	return assert(world:randomPoint(centre, radius, seed, animal))
end

local jobs, jobPoints = {}, buffer.create(12 * 2000)
for job = 1, 2000 do
	local place = if job <= 1000 then somewhere(at(250, MINE, 250), 30, job) else somewhere(TOWN, 50, job)
	jobs[job] = place
	for axis, value in { place.x, place.y, place.z } do
		buffer.writef32(jobPoints, 12 * (job - 1) + 4 * (axis - 1), value)
	end
end

local function countOpenJobs(): number
	local open = 0
	for _, isOpen in world:reachableMany(TOWN, jobPoints, colonist) do
		open += if isOpen then 1 else 0
	end
	return open
end

assert(countOpenJobs() == 2000)
timed("Drop the hopeless jobs", 1, function()
	return `{countOpenJobs()} of 2000 can be reached`
end)

timed("Give out a job", 20, function()
	local ways: { underfoot.Path } = {}
	for worker = 1, 20 do
		local candidates = table.move(jobs, 20 * worker, 20 * worker + 9, 1, {})
		ways[worker] = assert(world:path(TOWN, { nearestOf = candidates }, colonist))
	end
	local last, steps = ways[20], {}
	for _, segment in last:segments() do
		if segment.kind ~= steps[#steps] then
			table.insert(steps, segment.kind)
		end
	end
	return `the last goes to candidate {last:goalIndex()}: {table.concat(steps, ", ")}`
end)

--- The cells from which a block can be worked on.
local function standingPlacesNear(block: Vec3, reach: number): { Vec3 }
	local places = {}
	local min, max = at(block.x - reach, block.y - reach, block.z - reach), at(block.x + reach, block.y + reach, block.z + reach)
	for _, cell in blocks:queryRegion(min, max, { includeEmpty = true }) do
		places[#places + 1] = world:cellPoint(cell.pos)
	end
	return places
end

timed("Find where to stand for a job", 1, function()
	local places = standingPlacesNear(at(HUT.x, GROUND, HUT.z), 1) -- the hut's corner
	local way = assert(world:path(TOWN, { nearestOf = places }, colonist))
	assert(#places == 6, "five outside and one inside")
	return `{#places} places, and the nearest is {way:length() // 1} blocks away`
end)

local stockpiles = {}
timed("Make a flow field to a stockpile", 8, function()
	for kind = 1, 8 do
		stockpiles[kind] = world:flowField({ near = at(220 + 8 * kind, GROUND, 280), within = 3 }, 120, colonist)
	end
	return ""
end)

-- Everyone: 50 miners who are on their way home, 150 haulers and 300 animals.

local crowd, index = underfoot.crowd(world), underfoot.nearby()
local miners, animals, boxes = {}, {}, {}
for number = 1, 500 do
	local place = if number <= 50 then jobs[number] else jobs[1000 + number]
	local id = crowd:add(place, { body = if number <= 200 then colonist else animal, speed = 3 })
	boxes[crowd:slot(id) + 1] = index:insert(place, place)
	if number <= 50 then
		miners[number] = id
		crowd:setGoal(id, jobs[1600 + number])
	elseif number <= 200 then
		crowd:followField(id, stockpiles[1 + number % 8])
	else
		animals[id] = true
		crowd:setGoal(id, somewhere(place, 12, number))
	end
end

local positions, extents, clock = crowd:positions(), buffer.create(24 * 500), 0
local function frame()
	clock += 1
	crowd:step(FRAME)
	positions = crowd:positions(positions)
	for slot = 0, 499 do
		for axis = 0, 2 do
			local feet, isUp = buffer.readf32(positions, 12 * slot + 4 * axis), axis == 1
			buffer.writef32(extents, 24 * slot + 4 * axis, if isUp then feet else feet - 0.3)
			buffer.writef32(extents, 24 * slot + 12 + 4 * axis, feet + if isUp then 1.8 else 0.3)
		end
	end
	index:updateAll(boxes, extents)
	for _, event in crowd:events() do
		if animals[event.id] and event.state == "arrived" then
			crowd:setGoal(event.id, somewhere(crowd:position(event.id), 12, clock))
		end
	end
end

-- A scout's long way is found in the background, a few steps each frame.
local scouting = coroutine.create(function()
	return world:beginPath(jobs[1], assert(world:groundBelow(at(40.5, HEIGHT, 470.5))).point, colonist):wait(20)
end)
timed("Move 500 bodies for a frame", 120, function()
	local note = "the scout's way is still unknown"
	for _ = 1, 120 do
		frame()
		local _, way = coroutine.resume(scouting)
		if typeof(way) == "Path" then
			note = `the scout's way of {way:length() // 1} blocks took {clock} frames to find`
		end
	end
	return note
end)

-- Digging and building.

timed("Dig a block that is clicked on", 100, function()
	local camera, redrawn = { eye = at(300, 90, 330), target = at(300, GROUND, 320), fov = 60 }, 0
	for click = 0, 99 do
		local origin, direction = underfoot.cameraRay(camera, 200 + 15 * click, 540, 1920, 1080)
		local cell = assert(blocks:raycast(origin, direction)).pos
		blocks:setBlock(cell.x, cell.y, cell.z, nil)
		redrawn += #world:commit():chunks()
	end
	return `{redrawn} chunks to draw again`
end)

local INDOORS, DOORWAY = at(HUT.x + 3.5, GROUND, HUT.z + 3.5), at(HUT.x + 3, GROUND, HUT.z + 6)
timed("Ask before walling up a door", 1, function()
	local top = at(DOORWAY.x, DOORWAY.y + 1, DOORWAY.z)
	local inTheWay = #index:inBox(DOORWAY, at(top.x + 1, top.y + 1, top.z + 1))
	blocks:fillBox(DOORWAY, top, "plank")
	assert(not world:preview():snapshot():reachable(INDOORS, TOWN, colonist))
	world:revert()
	return `{inTheWay} in the way, and the builder would be shut in`
end)

timed("Blast a crater of radius 6", 1, function()
	blocks:fillSphere(at(290, GROUND, 225), 6, nil)
	return `{#world:commit():chunks()} chunks to draw again`
end)
frame()
for _, id in crowd:ids() do
	if select(2, crowd:state(id)) == "bad_start" then
		crowd:place(id, assert(world:nearestStandable(crowd:position(id), 10, colonist)))
	end
end

--- The goal of getting some distance from a threat, by whichever way is shortest.
local function awayFrom(threat: Vec3, distance: number): underfoot.Goal
	local refuges = {}
	for turn = 1, 16 do
		local x, z = math.cos(turn * math.pi / 8) * distance, math.sin(turn * math.pi / 8) * distance
		refuges[#refuges + 1] = world:nearestStandable(at(threat.x + x, threat.y, threat.z + z), 4, animal)
	end
	return { nearestOf = refuges }
end

timed("Raise the alarm", 1, function()
	local wolf, fleeing = at(270, GROUND, 270), 0
	world:paintCost(at(wolf.x - 5, GROUND - 1, wolf.z - 5), at(wolf.x + 5, GROUND + 1, wolf.z + 5), 10)
	world:add(underfoot.boxProp(DOORWAY, at(DOORWAY.x + 1, GROUND + 2, DOORWAY.z + 1), { name = "door" }))
	world:commit()
	local safety = awayFrom(wolf, 25)
	for id in animals do
		local here = crowd:position(id)
		local dx, dz = here.x - wolf.x, here.z - wolf.z
		if dx * dx + dz * dz < 400 and world:lineOfSight(at(here.x, here.y + 1, here.z), at(wolf.x, wolf.y + 1, wolf.z)) then
			assert(world:path(here, safety, animal))
			crowd:setGoal(id, safety)
			fleeing += 1
		end
	end
	local room = world:cellRange(assert(world:cellUnder(INDOORS)), 50):cells()
	assert(#room == 25 and fleeing > 0)
	return `{fleeing} of {#index:within(wolf, 20)} near the wolf flee; the shut hut is a room of {#room} cells`
end)

-- The hardest moment: the only ladder goes, with 50 miners below.

local paths, before = {}, world:snapshot()
for number, id in miners do
	crowd:place(id, jobs[number])
	paths[number] = assert(world:path(jobs[number], jobs[1600 + number], colonist))
end
for _ = 1, 10 do
	frame()
end

timed("Take the ladder away", 1, function()
	setLadder(nil)
	local changes, broken = world:commit(), 0
	for _, path in paths do
		broken += if changes:affects(path) and not world:isValid(path) then 1 else 0
	end
	assert(broken == 50)
	return `{broken} paths are broken`
end)
timed("Drop the hopeless jobs again", 1, function()
	return `{countOpenJobs()} of 2000 can be reached`
end)
local firstOpen = assert(table.find(world:reachableMany(TOWN, jobPoints, colonist), true))
assert(firstOpen > 1000, "none in the mine is open")
timed("The next frame", 1, function()
	frame()
	local trapped = 0
	for _, id in miners do
		local state, why = crowd:state(id)
		trapped += if state == "blocked" and why == "unreachable" then 1 else 0
	end
	assert(trapped == 50)
	return `{trapped} miners know that they are trapped`
end)
local gap = assert(world:closestGap(jobs[1], TOWN, colonist))
print(`Cannot reach the town: the way ends {gap.distance // 1} blocks short.`)
print(`Cannot stand in the shaft: {select(2, world:whyNot(at(SHAFT.x + 0.5, 50, SHAFT.z + 0.5), colonist))}.`)

timed("Save, load and undo", 1, function()
	local saved = world:toBytes()
	assert(not underfoot.fromBytes(saved):reachable(jobs[1], TOWN, colonist))
	local ladderless = world:snapshot()
	world:restore(before)
	assert(table.find(world:changesSince(ladderless):chunks(), blocks:chunkKey(SHAFT.x, MINE, SHAFT.z)))
	assert(world:isValid(paths[1]) and blocks:getBlock(SHAFT.x, MINE, SHAFT.z) == "ladder")
	return `{buffer.len(saved) // 1000} kB; the ladder is back, and {redraw()} chunks are drawn again`
end)
