local _, samples = ...
local underfoot, check = require("@underfoot"), require("./check")
local same, refused, xyz, stamp = check.same, check.refused, check.xyz, underfoot.stamp

local function picture(width, height, layer)
	local map, rows =
		underfoot.map({ width = width, height = height, layers = { { name = "main", stamp = layer } } }), {}
	for y = 0, height - 1 do
		rows[y + 1] = ""
		for x = 0, width - 1 do
			rows[y + 1] = rows[y + 1] .. (map:instanceAt(x, y) or { name = "." }).name
		end
	end
	return table.concat(rows, " ")
end
local a, b = stamp(1, 1):fill("a"), stamp(2, 1):fill("b")
same(picture(4, 3, stamp():fill("a"):border("b"):set(1, 1, "c")), "bbbb bcab bbbb")
same(picture(3, 3, stamp():line(0, 0, 2, 2, "a"):fill("b", { x = 1, y = 0, w = 2, h = 1 })), "abb .a. ..a")
same(picture(3, 2, stamp():checker("a", "b"):weather("a", "c", 1, 0)), "cbc bcb")
same(picture(3, 3, stamp():circle(1, 1, 1, "a", true)):sub(5, 7), "a.a")
same(picture(1, 1, stamp():noise(1, 3, "a")) .. picture(1, 1, stamp():fill("a"):clear()), "a.")
same(picture(5, 1, underfoot.row({ a, b }, { gap = 1 })), "a.bb.")
same(picture(5, 1, underfoot.row({ a:expand(1), b })), "aaabb")
same(picture(2, 2, underfoot.column({ a, b })), "a. bb")
same(picture(4, 3, underfoot.stack({ a:aligned("end", "end") }):padded(1)), ".... ..a. ....")
same(picture(4, 1, underfoot.overlay({ a, b:sized(1, 1):at(2, 0) })), "aaba")
same(picture(4, 1, underfoot.stack({ a:repeated(3) })), "aaa.")
same(picture(2, 1, underfoot.scatter({ a, a }, 5):sized(2, 1)), "aa")
local filling = stamp():fill("c"):inArea("right")
same(picture(4, 1, underfoot.tracks({ filling }, { columns = { 1, "1fr" }, areas = { { "left", "right" } } })), ".ccc")
refused("options", "", picture, 1, 1, underfoot.scatter({ a, a }, 5))

local wall = { name = "wall", model = "brick", height = 3, number = 9 }
local hall = underfoot.stack({ stamp(1, 3):fill(wall):tagged("gate"):at(3, 0) })
local map = underfoot.map({
	width = 7,
	height = 3,
	tiling = { size = 2, level = 1 },
	layers = { { name = "ground", stamp = stamp():fill("grass") }, { name = "walls", stamp = hall } },
})
same({ map:layers(), map:warnings(), map:size() }, { { "ground", "walls" }, {}, 7, 3 })
same(map:landmarks("gate"), { { x = 3, y = 0, w = 1, h = 3 } })
same(
	{ map:surface(0, 1), map:surface(3, 1), map:cell(3, 1), map:cellAt({ 7, 0, 3 }) },
	{ xyz(1, 1, 3), xyz(7, 4, 3), xyz(3, 0, 1), 3, 1 }
)
same(
	{ #map:instances(), #map:instances("walls", { x = 0, y = 0, w = 9, h = 1 }), map:instanceAt(3, 1, "ground").name },
	{ 24, 1, "grass" }
)
local gate = map:instance("walls/3,1")
same({ gate.model, gate.number, gate.bounds }, { "brick", 9, { min = xyz(6, 1, 2), max = xyz(8, 4, 4) } })
local batch = map:drawList("walls", gate.rect)[1]
same({ batch.model, batch.count, underfoot.unpack("f32", batch.transforms) }, { "brick", 1, gate.transform })
refused("layer", "roof", map.instances, map, "roof")

local world = underfoot.world({ map = map })
local west, east, shut = map:surface(0, 1), map:surface(6, 1), world:snapshot()
local function isOpen()
	local answers = {
		world:reachable(west, east),
		world:mapCells():reachable(map:cell(0, 1), map:cell(6, 1)),
		not world:map():instance(gate.id),
	}
	same(answers, { answers[1], answers[1], answers[1] })
	return answers[1]
end
assert(not map:cellGrid():reachable(map:cell(0, 1), map:cell(6, 1)))
same(world:pickInstance({ 1, 2, 3 }, { 1, 0, 0 }).id, gate.id)
world:prepare()
world:removeInstance(gate.id)
refused("id", "walls/3,1", world.removeInstance, world, gate.id)
local crate = world:add(underfoot.boxProp({ 0, 1, 0 }, { 1, 2, 1 }))
assert(not isOpen())
world:commit()
assert(isOpen() and world:prop(crate) and map:instance(gate.id))
local open = world:snapshot()
world:restore(shut)
assert(not isOpen())
world:restore(open)
world:placeInstance("walls", 3, 1, wall)
refused("x, y, piece", "", world.placeInstance, world, "walls", 30, 1, wall)
world:commit()
assert(not isOpen())
local plain = underfoot.world()
refused(nil, "not made from a map", plain.removeInstance, plain, gate.id)

local hexes = underfoot.map({
	width = 5,
	height = 5,
	tiling = { hexes = "odd_rows" },
	layers = { { name = "main", stamp = stamp():fill("grass") } },
})
same(hexes:cellGrid():path(hexes:cell(0, 0), hexes:cell(4, 4)).cost, 6)

local surface = {
	words = { grass = { height = 0.5 }, keep = { span = { 2, 2 }, height = 4 } },
	elements = { pen = { extent = { 3, 3 }, body = "border grass" } },
	tiling = { size = 2 },
}
local text = "map 6 4 {\n layer ground { fill grass }\n layer town { set 0 0 keep; pen x=3 y=0 }\n}"
local town = assert(underfoot.parseMap(text, surface))
same({ #town:instances("town"), town:instanceAt(1, 1).name, town:surface(1, 1) }, { 9, "keep", xyz(3, 9, 3) })
local none, why = underfoot.parseMap((text:gsub("keep", "kept")), surface)
assert(none == nil and why:find("3") and why:find("kept"), why)
refused("surface.words.grass", "hieght", underfoot.parseMap, text, { words = { grass = { hieght = 1 } } })

local village = underfoot.read(samples .. "village.kdl", { surface = samples .. "village.surface.json" }).map
assert(underfoot.world({ map = village }):path({ 4, 1, 18.5 }, { 29, 1, 9.5 }))
