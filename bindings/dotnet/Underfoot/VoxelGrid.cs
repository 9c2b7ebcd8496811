namespace Underfoot;

/// <summary>
/// Voxels to change: a <see cref="VoxelGrid"/>, or a world's in an <see cref="Edit"/>. Fills stop at the grid's edge.
/// </summary>
public class VoxelWriter : VoxelView
{
    internal VoxelWriter(Handle handle) : base(handle) { }

    /// <summary>Adds an entry to the palette, or replaces the one of the same name.</summary>
    public Block AddBlock(string name, BlockType? type = null)
    {
        using var typeLent = BlockType.Lend(type);
        uf_voxels_add_block(Handle, Utf8(name, nameof(name)), in typeLent.Raw, out var answer).Check();
        return answer;
    }

    /// <summary>Puts a block in a cell, which must be in bounds.</summary>
    public void Set(Cell cell, Block block) => uf_voxels_set(Handle, cell, block).Check();

    /// <summary>Puts each block in its cell, all or none.</summary>
    public void SetMany(Slice<Cell> cells, Slice<Block> blocks) =>
        uf_voxels_set_many(
            Handle, in cells.First, in blocks.First, SameCount(cells.Count, blocks.Count, nameof(blocks))).Check();

    /// <summary>Fills a box of cells.</summary>
    public void FillBox(Cell min, Cell max, Block block) => uf_voxels_fill_box(Handle, min, max, block).Check();

    /// <summary>Fills the cells whose centres are in a ball, in world units.</summary>
    public void FillSphere(Vec3 center, float radius, Block block) =>
        uf_voxels_fill_sphere(Handle, center, radius, block).Check();

    /// <summary>Fills the cells whose centres are in a cylinder with flat ends, in world units.</summary>
    public void FillCylinder(Vec3 from, Vec3 to, float radius, Block block) =>
        uf_voxels_fill_cylinder(Handle, from, to, radius, block).Check();

    /// <summary>Fills the cells of a straight line, both ends included.</summary>
    public void FillLine(Cell from, Cell to, Block block) => uf_voxels_fill_line(Handle, from, to, block).Check();

    /// <summary>
    /// Fills terrain in a box, with strata from the surface down. <paramref name="heights"/> has the Y of the first
    /// cell above the ground for each column of the box, with X changing fastest.
    /// </summary>
    public void FillFromHeights(Cell min, Cell max, Slice<Stratum> strata, Slice<int> heights) =>
        uf_voxels_fill_from_heights(
            Handle, min, max, in strata.First, strata.Count, in heights.First, heights.Count).Check();

    /// <summary>Replaces a box of cells. X changes fastest and Z slowest.</summary>
    public void WriteRegion(Cell min, Cell max, Slice<Block> blocks) =>
        uf_voxels_write_region(Handle, min, max, in blocks.First, blocks.Count).Check();

    /// <summary>
    /// Writes the blocks of <paramref name="source"/> with its cell zero at <paramref name="at"/>. They are matched by
    /// name.
    /// </summary>
    public void Paste(Cell at, VoxelView source, PasteOptions? options = null)
    {
        using var optionsLent = PasteOptions.Lend(options);
        uf_voxels_paste(Handle, at, Of(source, nameof(source)), in optionsLent.Raw).Check();
    }

    /// <summary>Moves every block by whole cells. Those that leave a bounded grid are lost.</summary>
    public void Translate(Cell by) => uf_voxels_translate(Handle, by).Check();

    /// <summary>Reverses the order of the cells along an axis.</summary>
    public void Mirror(Axis axis) => uf_voxels_mirror(Handle, axis).Check();

    /// <summary>Turns by quarter turns, counter-clockwise as seen from the positive end of the axis.</summary>
    public void Rotate(Axis axis, int quarterTurns) => uf_voxels_rotate(Handle, axis, quarterTurns).Check();

    /// <summary>Empties every cell, and keeps the palette.</summary>
    public void Clear() => uf_voxels_clear(Handle).Check();
}

/// <summary>Blocks in a lattice of cubes, with a named palette. It needs no world.</summary>
public sealed class VoxelGrid : VoxelWriter, IDisposable
{
    internal VoxelGrid(Handle handle) : base(handle) { }

    /// <summary>An empty grid with an empty palette.</summary>
    public VoxelGrid(GridOptions? options = null) : base(Create(options)) { }

    /// <summary>The voxels of a MagicaVoxel file or a Sponge schematic, as a grid with no edge.</summary>
    public static VoxelGrid Read(string path, Import? import = null)
    {
        using var importLent = Import.Lend(import);
        uf_voxel_grid_read(Utf8(path, nameof(path)), in importLent.Raw, out var handle).Check();
        return new(handle);
    }

    /// <summary>The sorted keys of the chunks whose mesh has changed since their flag was cleared.</summary>
    public void DirtyChunks(List<Cell> chunks)
    {
        var room = Room.For(chunks);
        while (room.Retry(uf_voxels_dirty_chunks(Handle, out room.First, room.Capacity, out room.Count))) { }
    }

    /// <summary>Clears the dirty flag of one chunk.</summary>
    public void ClearDirty(Cell chunk) => uf_voxels_clear_dirty(Handle, chunk).Check();

    /// <summary>Clears the dirty flag of every chunk.</summary>
    public void ClearAllDirty() => uf_voxels_clear_all_dirty(Handle).Check();

    /// <inheritdoc cref="NativeObject.Dispose"/>
    public void Dispose() => Handle.Dispose();

    private static Handle Create(GridOptions? options)
    {
        using var optionsLent = GridOptions.Lend(options);
        return Made(uf_voxel_grid_new(in optionsLent.Raw, out var handle), handle);
    }
}
