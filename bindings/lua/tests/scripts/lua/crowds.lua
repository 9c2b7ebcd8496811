local underfoot, check = require("@underfoot"), require("./check")
local same, refused, xyz, box = check.same, check.refused, check.xyz, underfoot.boxProp

local world =
	underfoot.world({ props = { box({ 0, -1, 0 }, { 12, 0, 6 }), box({ 20, -1, 0 }, { 24, 0, 6 }) }, cell = 0.25 })
local crowd = underfoot.crowd(world)
crowd:setBudget(5000)
local guard = crowd:add({ 1, 0, 1 }, { speed = 4 })
local ogre = crowd:add({ 1, 0, 4 }, { speed = 4, body = { radius = 0.9, height = 3 }, stopsAtLinks = true })
same({ crowd:ids(), crowd:slot(guard), crowd:slot(ogre), (crowd:state(guard)) }, { { guard, ogre }, 0, 1, "idle" })

local function runUntil(id, state)
	for _ = 1, 400 do
		crowd:step(0.05)
		for _, event in ipairs(crowd:events()) do
			if event.id == id and event.state == state then
				return event.status
			end
		end
	end
	error("it is " .. crowd:state(id), 2)
end

crowd:setGoal(guard, { 11, 0, 1 })
crowd:step(0.05)
crowd:step(0.05)
assert(crowd:velocity(guard).x > 0 and underfoot.unpack("f32", crowd:velocities())[1] == crowd:velocity(guard).x)
same(crowd:path(guard):length(), 10, 0.5)

-- It sees a commit, but not what is only staged.
local open = world:snapshot()
world:add(box({ 6, 0, 0 }, { 7, 4, 6 }))
crowd:step(0.05)
same((crowd:state(guard)), "moving")
world:commit()
same(runUntil(guard, "blocked"), "unreachable")
world:restore(open)
same(runUntil(guard, "arrived"), "complete")
same(crowd:position(guard), xyz(11, 0, 1), 0.01)

local positions = crowd:positions()
crowd:place(guard, { 3, 0, 1 })
crowd:stop(guard)
local again = crowd:positions(positions)
same(underfoot.unpack("f32", again), { 3, 0, 1, 1, 0, 4 }, 0.01)
assert(type(again) == "string" or again == positions, "a buffer is written over")

local ferry = world:addLink({ 10.5, 0, 4 }, { 21.5, 0, 4 })
world:commit()
crowd:followField(ogre, world:flowField({ 22.5, 0, 2 }, 99, { radius = 0.9, height = 3 }))
runUntil(ogre, "at_link")
same(crowd:link(ogre).link, ferry)
crowd:finishLink(ogre)
runUntil(ogre, "arrived")

crowd:remove(ogre)
for _, call in ipairs({ "remove", "stop", "position", "state", "slot", "path", "finishLink" }) do
	refused("id", "", crowd[call], crowd, ogre)
end
refused("id", "", crowd.setGoal, crowd, ogre, { 1, 0, 1 })
refused("at", "", crowd.place, crowd, guard, { 99, 0, 1 })
refused("seconds", "", crowd.step, crowd, 1000)
crowd:setSpeed(guard, 9)
crowd:setGoal(guard, { near = { 8, 0, 3 }, within = 1 })
same({ crowd:contains(ogre), runUntil(guard, "arrived") }, { false, "complete" })
