--!strict
-- Written from the calls' declarations: see tests/scripts/definitions.rs.
local underfoot = require("@underfoot")

export type ObjectFactory = {
	--- Reads all of a model or level file as one mesh, named after the file.
	Mesh3D: (path: string, position: underfoot.Vec3Like?, options: underfoot.ReadOptions?) -> underfoot.Mesh3D,
	--- A mesh in the shape and place of a prop.
	fromProp: (prop: underfoot.Prop) -> underfoot.Mesh3D,
}

export type Vertex3D = {
	--- A point.
	new: (x: number, y: number, z: number) -> underfoot.Vec3,
}

export type Components = {
	--- What rays are cast at.
	Collisions: (self: Components) -> underfoot.Collisions,
}

export type Brakeza = {
	--- The first mesh in the scene with a name.
	getObjectByName: (self: Brakeza, name: string) -> underfoot.Mesh3D?,
}

export type Module = {
	ObjectFactory: ObjectFactory,
	Vertex3D: Vertex3D,
	Components: Components,
	Brakeza: Brakeza,
}

return (nil :: any) :: Module
