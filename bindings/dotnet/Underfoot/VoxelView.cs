namespace Underfoot;

/// <summary>
/// Voxels to read: a <see cref="VoxelGrid"/>, or those of a world. Boxes of cells include both corners.
/// </summary>
public class VoxelView : NativeView
{
    internal VoxelView(Handle handle) : base(handle) { }

    /// <summary>The block in a cell. Cells out of bounds are empty.</summary>
    public Block Get(Cell cell)
    {
        uf_voxels_get(Handle, cell, out var answer).Check();
        return answer;
    }

    /// <summary>The block with a name.</summary>
    public Block Block(string name)
    {
        uf_voxels_block(Handle, Utf8(name, nameof(name)), out var answer).Check();
        return answer;
    }

    /// <summary>The name of a block of the palette.</summary>
    public string BlockName(Block block)
    {
        var room = Room.ForBytes();
        while (room.Retry(uf_voxels_block_name(Handle, block, out room.First, room.Capacity, out room.Count))) { }
        return room.Text();
    }

    /// <summary>Copies a box of cells into an array of just that size. X changes fastest and Z slowest.</summary>
    public void ReadRegion(Cell min, Cell max, Block[] blocks)
    {
        if (blocks is null or { Length: 0 }) throw new ArgumentException("It is null or empty.", nameof(blocks));
        uf_voxels_read_region(Handle, min, max, out blocks[0], (nuint)blocks.Length).Check();
    }

    /// <summary>The cells of a box that are not empty.</summary>
    public void BlocksIn(Cell min, Cell max, List<Voxel> found)
    {
        var room = Room.For(found);
        while (room.Retry(uf_voxels_blocks_in(Handle, min, max, out room.First, room.Capacity, out room.Count))) { }
    }

    /// <summary>How many cells of a box hold each block that is there.</summary>
    public void CountBlocks(Cell min, Cell max, List<BlockCount> counts)
    {
        var room = Room.For(counts);
        while (room.Retry(uf_voxels_count_blocks(Handle, min, max, out room.First, room.Capacity, out room.Count))) { }
    }

    /// <summary>The tight box of all blocks in world units, if there are any.</summary>
    public Aabb? Bounds()
    {
        uf_voxels_bounds(Handle, out var answer, out var found).Check();
        return found ? answer : null;
    }

    /// <summary>The cell that holds a point, unless that is out of bounds.</summary>
    public Cell? CellAt(Vec3 point)
    {
        uf_voxels_cell_at(Handle, point, out var answer, out var found).Check();
        return found ? answer : null;
    }

    /// <summary>The centre of a cell, in world units.</summary>
    public Vec3 CellCenter(Cell cell)
    {
        uf_voxels_cell_center(Handle, cell, out var answer).Check();
        return answer;
    }

    /// <summary>The first block of any kind along a ray.</summary>
    public VoxelHit Raycast(Ray3 ray)
    {
        uf_voxels_raycast(Handle, ray, out var answer).Check();
        return answer;
    }

    /// <summary>Moves a box, and reports the first block that stops bodies in its way.</summary>
    public SweepHit SweepBox(Aabb moving, Vec3 motion)
    {
        uf_voxels_sweep_box(Handle, moving, motion, out var answer).Check();
        return answer;
    }

    /// <summary>
    /// The sorted keys of the chunks that hold a block: a cell divided by the chunk size, rounded down.
    /// </summary>
    public void Chunks(List<Cell> chunks)
    {
        var room = Room.For(chunks);
        while (room.Retry(uf_voxels_chunks(Handle, out room.First, room.Capacity, out room.Count))) { }
    }

    /// <summary>Fills <paramref name="mesh"/> with that of the whole grid. That is refused past 2^24 quads.</summary>
    public void Mesh(VoxelMesh mesh, MeshOptions? options = null)
    {
        using var optionsLent = MeshOptions.Lend(options);
        uf_voxels_mesh(Handle, in optionsLent.Raw, Of(mesh, nameof(mesh))).Check();
    }

    /// <summary>Fills <paramref name="mesh"/> with that of one chunk, taking its neighbours into account.</summary>
    public void ChunkMesh(Cell chunk, VoxelMesh mesh, MeshOptions? options = null)
    {
        using var optionsLent = MeshOptions.Lend(options);
        uf_voxels_chunk_mesh(Handle, chunk, in optionsLent.Raw, Of(mesh, nameof(mesh))).Check();
    }

    /// <summary>A grid of its own with the same blocks. It takes constant time.</summary>
    public VoxelGrid Clone()
    {
        uf_voxels_clone(Handle, out var handle).Check();
        return new(handle);
    }

    /// <summary>A box of cells as a grid of that size, whose cell zero is <paramref name="min"/>.</summary>
    public VoxelGrid CopyRegion(Cell min, Cell max)
    {
        uf_voxels_copy_region(Handle, min, max, out var handle).Check();
        return new(handle);
    }
}
