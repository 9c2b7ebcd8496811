local folder = ...
local underfoot, mesh3d, check = require("@underfoot"), require("@underfoot/mesh3d"), require("./check")
local same, refused, xyz = check.same, check.refused, check.xyz
local ObjectFactory, collisions = mesh3d.ObjectFactory, mesh3d.Components:Collisions()

local gem = ObjectFactory.Mesh3D(folder .. "gem.obj", mesh3d.Vertex3D.new(10, 0, 0))
same({ gem:getName(), gem:getPosition(), gem:getGrid3D(), gem:getOctree() }, { "gem", xyz(10, 0, 0) })
assert(mesh3d.Brakeza:getObjectByName("gem") == gem and mesh3d.Brakeza:getObjectByName("ruby") == nil)
refused(nil, "BuildGrid3D first", gem.FillGrid3DFromGeometry, gem)
refused("sizeX, sizeY, sizeZ", "", gem.BuildGrid3D, gem, 4, 0, 4)
refused("maxDepth", "", gem.BuildOctree, gem, 99)
refused("path", "none.obj", ObjectFactory.Mesh3D, folder .. "none.obj")

gem:buildGrid3D(4, 2, 4)
local grid = gem:getGrid3D()
same(
	grid:MakeTravelCubesGrid(),
	{ { posX = 0, posY = 0, posZ = 0, passed = true, box = { min = xyz(9, -1, -1), max = xyz(9.5, 0, -0.5) } } }
)
local function travel(...)
	grid:setTravel(...)
	return #grid:MakeTravelCubesGrid()
end
same(travel(-5, 0, 0, 9, 9, 0), 4)
grid:fillGrid3DFromImage(folder .. "mask.png", 128)
same(
	{ grid:isCellWalkable(1, 0), grid:isCellWalkable(1, 3), grid:isCellWalkable(9, 0), grid:getCube(1, 1, 0).passed },
	{ false, true, false, false }
)
same(
	{ travel(0, 0, 0, 2, 0, 0), travel(0, 0, 0, 1, 0, 0), travel(1, 0, 0, 2, 0, 0), travel(1, 0, 0, 1, 0, 0) },
	{ 9, 0, 2, 0 }
)
same({ grid:snapToWalkable(1, 1, 1) }, { 0, 1, true })
same({ grid:snapToWalkable(1, 1, 0) }, { 1, 1, false })
grid:fillGrid3DFromImage(folder .. "mask.png", 128, true, false)
same({ grid:isCellWalkable(1, 0), grid:isCellWalkable(1, 3) }, { true, false })
refused("path", "none.png", grid.fillGrid3DFromImage, grid, folder .. "none.png")

grid:fillCostFromImage(folder .. "mask.png", 128, 4, false, true)
grid:setCellsCost({ 0, 0, 99, 99 }, 0.5)
same(
	{ grid:getCellCost(0, 0), grid:getCellCost(1, 0), grid:getCellCost(2, 0), grid:getCellCost(99, 99) },
	{ 1, 4, 1, 1 }
)
refused("cells", "multiple of 2", grid.setCellsCost, grid, { 1, 2, 3 }, 2)
same(grid:toCellGrid():cost(1, 0), 4)

-- Building again forgets all, and the old handle sees the new grid.
gem:BuildGrid3D(9, 9, 9)
gem:fillGrid3DFromGeometry()
same({ grid:getCellCost(1, 0), grid:getCube(4, 4, 4).passed, grid:getCube(0, 4, 4).passed }, { 1, true, false })
same(travel(0, 0, 0, 4, 4, 4), 0)

gem:buildOctree(2)
local octree = gem:getOctree()
same({ octree:getDepth(), octree:getBounds(), octree:leafAt({ 0, 0, 0 }) }, { 2, gem:getBounds() })
same(
	{ octree:leafAt({ 10.9, 0.9, 0.9 }).triangles, octree:trianglesIn({ 10.1, 0.1, 0.1 }, { 11, 1, 1 }) },
	{ {}, { 0 } }
)
same(octree:raycast({ 10.25, 5, 0.25 }, { 0, -1, 0 }).point, xyz(10.25, 0.5, 0.25), 1e-5)

-- Only the nearest mesh on the segment is hit.
local from, to = { 0, 0.1, 0.1 }, { 20, 0.1, 0.1 }
assert(collisions:isRayCollisionWith(from, to, gem) and not collisions:isRayCollisionWith(from, { 8, 0, 0 }, gem))
local screen = ObjectFactory.fromProp(underfoot.boxProp({ 4, -1, -1 }, { 5, 1, 1 }))
assert(collisions:isRayCollisionWith(from, to, screen) and not collisions:isRayCollisionWith(from, to, gem))
screen:place({ scale = 2 })
screen:setPosition({ 8, 0, 0 })
same(screen:toProp():bounds().min, xyz(16, -2, -2))
assert(collisions:isRayCollisionWith(from, to, gem))
gem:remove()
assert(collisions:isRayCollisionWith(from, to, screen) and mesh3d.Brakeza:getObjectByName("gem") == nil)
refused("object", "was removed", collisions.isRayCollisionWith, collisions, from, to, gem)
refused(nil, "was removed", gem.remove, gem)
