-- All that the Grid3D samples take for granted: the library, their free names, input and a camera.
local folder, context = ...
local mesh3d = require("@underfoot/mesh3d")
local ObjectFactory, Vertex3D = mesh3d.ObjectFactory, mesh3d.Vertex3D
local Components, Brakeza = mesh3d.Components, mesh3d.Brakeza

local x, y, z, x1, z1, x2, z2, cx, cz, gx, gz, maxRadius = 3, 4, 5, 3, 5, 6, 7, 20, 30, 129, 5, 4
local path, threshold, cost, flipZ, flipX = folder .. "mask.png", 128, 3, true, true

local mesh = ObjectFactory.Mesh3D(folder .. "gem.obj", Vertex3D.new(0, 0, 50))
mesh:setName("MyObject")
mesh:BuildGrid3D(512, 1, 512)
local grid = mesh:getGrid3D()
grid:fillGrid3DFromImage(path)
local unit = ObjectFactory.Mesh3D(folder .. "gem.obj", Vertex3D.new(-254, 0, 0))

local eye
if context == "travel" then
	eye = ObjectFactory.Mesh3D(folder .. "gem.obj")
	eye:BuildGrid3D(5, 5, 5)
	eye:getGrid3D():setTravel(0, 0, 0, 4, 0, 0)
end

local function giving(value)
	return function()
		return value
	end
end
Components.Input = giving({
	isClickLeft = giving(true),
	getRelativeRendererMouseX = giving(0.25),
	getRelativeRendererMouseY = giving(0.5),
})
Components.Camera = giving({ getCamera = giving({ getPosition = giving(Vertex3D.new(0, 0, 0)) }) })

local printed = {}
local function print(line)
	printed[#printed + 1] = line
end
