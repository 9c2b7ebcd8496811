---@meta underfoot.mesh3d
-- Written from the calls' declarations: see tests/scripts/definitions.rs.

local mesh3d = {}

mesh3d.ObjectFactory = {}

--- Reads all of a model or level file as one mesh, named after the file.
---@param path string
---@param position? underfoot.Vec3Like
---@param options? underfoot.ReadOptions
---@return underfoot.Mesh3D
function mesh3d.ObjectFactory.Mesh3D(path, position, options) end

--- A mesh in the shape and place of a prop.
---@param prop underfoot.Prop
---@return underfoot.Mesh3D
function mesh3d.ObjectFactory.fromProp(prop) end

mesh3d.Vertex3D = {}

--- A point.
---@param x number
---@param y number
---@param z number
---@return underfoot.Vec3
function mesh3d.Vertex3D.new(x, y, z) end

mesh3d.Components = {}

--- What rays are cast at.
---@return underfoot.Collisions
function mesh3d.Components:Collisions() end

mesh3d.Brakeza = {}

--- The first mesh in the scene with a name.
---@param name string
---@return underfoot.Mesh3D?
function mesh3d.Brakeza:getObjectByName(name) end

return mesh3d
