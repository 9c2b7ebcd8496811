--!strict
-- Written from the calls' declarations: see tests/scripts/definitions.rs.
local underfoot = require("@underfoot")

export type Module = {
	--- A new grid.
	create: (opts: underfoot.CreateOpts) -> underfoot.Grid,
	MAX_DENSE_VOXELS: number,
}

return (nil :: any) :: Module
