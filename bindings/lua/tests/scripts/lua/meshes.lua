local underfoot, Grid, check = require("@underfoot"), require("@underfoot/grid"), require("./check")
local same, xyz = check.same, check.xyz

local palette = {
	{ name = "stone", color = { 0.5, 0.5, 0.5 } },
	{ name = "oak", material = "wood" },
	{ name = "ash", material = "wood" },
	{ name = "glass", transparent = true },
}
local g = Grid.create({ size = xyz(32, 16, 16), chunked = true, chunkSize = 8, palette = palette })
same({ g:isDirty(), g:dirtyChunks(), g:chunks_sorted(), g:buildMesh().vertexCount }, { false, {}, {}, 0 })

g:fillBox(xyz(6, 0, 0), xyz(9, 0, 0), "stone")
same(g:dirtyChunks(), { ["0,0,0"] = true, ["1,0,0"] = true })
same(
	g:chunks_sorted()[2],
	{ key = "1,0,0", chunk = { cx = 1, cy = 0, cz = 0, min = xyz(8, 0, 0), max = xyz(15, 7, 7) } }
)
same(g:chunkKey(9, 0, 0), "1,0,0")
same(g:buildMesh().indexCount, 6 * 18)
same(g:buildChunkMesh("2,0,0"), nil)

-- No face is drawn at the seam.
local mesh = g:buildChunkMesh("1,0,0", true)
same({ mesh.vertexCount, mesh.indexCount }, { 20, 30 })
local positions, normals = underfoot.unpack("f32", mesh.positions), underfoot.unpack("f32", mesh.normals)
same({ #positions, #normals, #underfoot.unpack("f32", mesh.uvs) }, { 60, 60, 40 })
for at = 1, #positions, 3 do
	assert((positions[at] == 8 or positions[at] == 10) and normals[at] >= 0)
end
local colors, highest = underfoot.unpack("f32", mesh.colors), 0
same({ #colors, colors[1], colors[4] }, { 80, 0.5, 1 })
for _, index in ipairs(underfoot.unpack("u32", mesh.indices)) do
	highest = math.max(highest, index)
end
same(highest, 19)

g:clearDirty("0,0,0")
same(g:dirtyChunks(), { ["1,0,0"] = true })
g:clearDirty()
assert(not g:isDirty())
g:setPalette(palette)
same(g:dirtyChunks(), { ["0,0,0"] = true, ["1,0,0"] = true })

g:setBlock(0, 5, 0, "oak")
g:setBlock(30, 5, 0, "ash")
g:setBlock(20, 5, 0, "glass")
local parts = {}
for at, part in ipairs(g:buildMesh(true).submeshes) do
	parts[at] = { part.material or "default", part.transparent }
end
same(parts, { { "default", false }, { "wood", false }, { "default", true } })
same(#g:buildMesh(true, 3).submeshes, 1)

local dense = Grid.create({ size = xyz(4, 4, 4), palette = palette, ambientOcclusion = true })
dense:setBlock(0, 0, 0, "oak")
same({ dense:isDirty(), dense:dirtyChunks() }, { true, {} })
same(#underfoot.unpack("f32", dense:buildMesh().occlusion), 24)
dense:clearDirty()
assert(not dense:isDirty())
