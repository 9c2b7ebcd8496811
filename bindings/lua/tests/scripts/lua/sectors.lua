local folder = ...
local underfoot, check = require("@underfoot"), require("./check")
local same, refused = check.same, check.refused

local sectors = underfoot.sectors(folder .. "strip.geomap")
local world = sectors:unloadedWorld()
local west, middle, east = { 2, 0, 8 }, { 24, 0, 8 }, { 46, 0, 8 }
local function loaded()
	local flags = {}
	for place, sector in ipairs(world:sectors()) do
		flags[place] = sector.loaded
	end
	return flags
end
same(loaded(), { false, false, false })
assert(sectors:world():reachable(west, east))

assert(sectors:keepNear(world, { west, east }, 4, 20))
same({ loaded(), sectors:keepNear(world, { west, east }, 4, 20) }, { { true, false, true } })
same({ world:reachable(west, east) }, { false, "not_loaded" })
refused(nil, "not loaded", world.groundBelow, world, middle)
same(world:groundBelow(middle, { throughUnloaded = true }), nil)

local name = assert(world:sectorAt(middle))
world:loadSector(sectors, name)
refused(nil, "commit or revert", sectors.keepNear, sectors, world, { west }, 4, 20)
world:commit()
local path, whole = assert(world:path(west, east)), world:snapshot()

-- The middle one is between the two distances, so it stays.
assert(sectors:keepNear(world, { west }, 4, 20):affects(path))
same(loaded(), { true, true, false })
world:unloadSector(name)
world:commit()
same(loaded(), { true, false, false })
assert(world:changesSince(whole):affects(path) and not whole:changesSince(whole):affects(path))

refused("name", "nowhere", world.loadSector, world, sectors, "nowhere")
refused("name", "nowhere", world.unloadSector, world, "nowhere")
refused("path", "missing.geomap", underfoot.sectors, folder .. "missing.geomap")
refused("earlier", "not of one world", world.changesSince, world, underfoot.world():snapshot())
