local underfoot, check = require("@underfoot"), require("./check")
local same, refused, xyz = check.same, check.refused, check.xyz

local index, boxes = underfoot.nearby(2), {}
for x = 0, 999 do
	for at, number in ipairs({ 3 * x, 0, 0, 3 * x + 1, 1, 1 }) do
		boxes[6 * x + at] = number
	end
end
local ids = index:insertAll(underfoot.pack("f32", boxes))
-- Ids are far above 2^32 by now, and must come back whole.
same({ index:count(), index:bounds(ids[1000]) }, { 1000, { min = xyz(2997, 0, 0), max = xyz(2998, 1, 1) }, 1 })
same(index:within({ 2997, 0, 0 }, 2), { ids[999], ids[1000] })
same(index:inBox({ 4, 0, 0 }, { 6, 0, 0 }), { ids[2], ids[3] })
same(index:around({ 1, 0, 0 }), { ids[1], ids[2] })
same(index:inCone({ 5, 0.5, 0.5 }, { -1, 0, 0 }, 10, 2), { ids[2] })
same(index:nearest({ 5.5, 0, 0 }, 2), { { id = ids[3], distance = 0.5 }, { id = ids[2], distance = 1.5 } })
same(index:alongRay({ -1, 0.5, 0.5 }, { 1, 0, 0 }, 2), { { id = ids[1], distance = 1 } })

local hero = index:insert({ 50, 9, 9 }, { 51, 9, 9 }, 2)
index:update(hero, { 0.5, 0, 0 }, { 2, 1, 1 })
same({ index:pairs(), index:within({ 0, 0, 0 }, 5, 2) }, { { ids[1], hero }, { hero } })
index:setLayers(hero, 4)
same(index:within({ 0, 0, 0 }, 5, 2), {})

local wall = underfoot.world({ props = { underfoot.boxProp({ 4.5, -5, -5 }, { 5, 5, 5 }) } })
local watchers = {
	{ eye = { 0.5, 0.5, 0.5 }, facing = { 1, 0, 0 }, range = 20, own = ids[1], layers = 1 },
	{ eye = { 5.5, 0, 0 }, range = 3 },
}
same(index:perceive(wall, watchers), { { ids[2] }, { ids[3] } })

local known = underfoot.interest()
same({ known:update(index, { 0, 0, 0 }, 3, 9, 1) }, { { ids[1], ids[2] }, {} })
index:updateAll(underfoot.pack("f64", { ids[2], ids[900] }), { 0, 99, 0, 0, 99, 0, 1, 1, 1, 1, 1, 1 })
same({ known:update(index, { 0, 0, 0 }, 3, 9, 1) }, { { ids[900] }, { ids[2] } })
same(known:members(), { ids[1], ids[900] })

index:remove(hero)
refused("id", "", index.update, index, hero, { 0, 0, 0 }, { 1, 1, 1 })
refused("min, max", "", index.update, index, ids[1], { 2, 0, 0 }, { 1, 1, 1 })
refused("ids", "", index.removeAll, index, { ids[1], hero })
refused("ids", "not an id", index.removeAll, index, { ids[1] + 0.5 })
refused("boxes", "multiple of 6", index.insertAll, index, { 1, 2, 3 })
same({ index:contains(hero), index:contains(ids[1]) }, { false, true })
index:removeAll({ ids[1], ids[2] })
same(index:count(), 998)
index:clear()
same(index:count(), 0)
