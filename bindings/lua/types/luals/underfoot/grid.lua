---@meta underfoot.grid
-- Written from the calls' declarations: see tests/scripts/definitions.rs.

local grid = {}

--- A new grid.
---@param opts underfoot.CreateOpts
---@return underfoot.Grid
function grid.create(opts) end

grid.MAX_DENSE_VOXELS = 16777216

return grid
