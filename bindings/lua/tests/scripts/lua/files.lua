local _, data = ...
local underfoot, mesh3d, check = require("@underfoot"), require("@underfoot/mesh3d"), require("./check")
local same = check.same

local house = underfoot.read(data .. "/vox/obj_house7.vox", { blockSize = 0.25 })
same({ house.props, house.cells, house.voxels:bounds().blockSize }, { {}, nil, 0.25 })
assert(house.voxels:count() > 1000 and house.voxels:buildMesh(true).indexCount > 0)

local dungeon = underfoot.open(data .. "/levels/dungeon.obj", { scale = 0.5 })
local hall = dungeon:islands()[1]
assert(dungeon:path(hall.point, assert(dungeon:randomPoint(hall.point, 20, 1))))

-- Every part of a file is in its mesh, where the file puts it.
local stairs = data .. "/meshes/stairs_wood_decorated.fbx"
local mesh = mesh3d.ObjectFactory.Mesh3D(stairs)
same(mesh:getBounds(), underfoot.world({ props = underfoot.read(stairs).props, cell = 1 }):bounds(), 1e-3)
mesh:BuildGrid3D(5, 5, 5)
mesh:FillGrid3DFromGeometry()
assert(not mesh:getGrid3D():getCube(2, 0, 4).passed or not mesh:getGrid3D():getCube(2, 0, 0).passed)
