local underfoot, check = require("@underfoot"), require("./check")
local same, xyz, box = check.same, check.xyz, underfoot.boxProp

local props = { box({ 0, -1, 0 }, { 30, 0, 10 }), box({ 26, 0, 0 }, { 30, 3, 10 }) }
for x = 4, 20, 4 do
	props[#props + 1] = box({ x, 0, x % 8 / 2 }, { x + 1, 9, 8 + x % 8 / 2 })
end
local world = underfoot.world({ props = props, cell = 0.25, parallel = true })
local from, to, tower = { 1, 0, 1 }, { 24, 0, 1 }, { 28, 3, 5 }

local path, status = world:path(from, to)
same(
	{ status, path:status(), path:points()[1], #path:segments() },
	{ "complete", "complete", xyz(1, 0, 1), #path:points() - 1 }
)
assert(world:path(from, to, { search = "exact" }):length() <= path:length() and path:length() > 40)
same(world:followGround(path):length(), path:length(), 1e-3)
same({ world:path({ 1, 50, 1 }, to) }, { nil, "bad_start" })
same({ world:path(from, { 99, 0, 1 }) }, { nil, "bad_goal" })
same({ world:path(from, to, { budget = 2 }) }, { nil, "budget_spent" })
same({ world:path({ 2, 0, 3 }, to, underfoot.body({ radius = 1.2 })) }, { nil, "unreachable" })
same(select(2, world:path({ 1, 50, 1 }, to, { settle = { 0, 0, 60 } })), "complete")
same(select(2, world:path(from, tower, { partial = true })), "partial")
same(world:path(from, { nearestOf = { to, { 2, 0, 9 }, tower } }):goalIndex(), 2)
same(world:path(from, { near = { 4.5, 1, 1 }, within = 2 }):status(), "complete")

-- A search goes on in the world as it was, and finds the path that one call would.
local search, frames = world:beginPath(from, to), 0
local waiting = coroutine.wrap(function()
	return search:wait(2)
end)
local door = world:add(box({ 4, 0, 0 }, { 5, 9, 2 }))
local found
repeat
	found, status = waiting()
	frames = frames + 1
	world:commit()
until status
assert(frames > 3 and not world:isValid(found))
same(found:points(), path:points())
same({ world:beginPath(from, to):wait(1) }, { nil, "unreachable" })
world:remove(door)
world:commit()
search = world:beginPath(from, to)
same({ search:resume(1) }, { nil, "budget_spent" })
same(search:resume(math.huge):points(), path:points())

local field = world:flowField(to, 100)
same({ field:status(), field:heading({ 22, 0, 1 }).direction, field:heading(tower) }, { "complete", xyz(1, 0, 0) })
same(field:path(from):cost(), path:cost(), 1)

local rope = world:addLink({ 25.5, 0, 5 }, { 26.5, 3, 5 }, { tag = "ladder", number = 7, flags = 1, twoWay = true })
world:commit()
same({ world:reachable(to, tower) }, { false, "unreachable" })
same(world:path(tower, to, { drop = 3 }):segments()[2].kind, "drop")
local up = world:path(to, tower, { flags = 1 })
same(
	up:segments()[2],
	{ kind = "link", from = xyz(25.5, 0, 5), to = xyz(26.5, 3, 5), link = rope, tag = "ladder", number = 7 }
)

local follower, at = up:follower(true), xyz(24, 0, 1)
same(follower:remaining(at), up:length(), 0.01)
at = follower:step(at, 100)
same({ at, follower:isWaiting(), follower:segment().kind }, { xyz(25.5, 0, 5), true, "link" })
same({ follower:step(follower:finishSegment(), 100), follower:hasArrived() }, { xyz(28, 3, 5), true })

world:setLinkEnabled(rope, false)
assert(world:commit():affects(up))
world:removeLink(rope)
check.refused("id", "", world.setLinkEnabled, world, rope, true)
