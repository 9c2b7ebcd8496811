namespace Underfoot;

/// <summary>
/// A height grid, a layered grid, a navmesh or a baked sector. It never changes. Ask it with its
/// <see cref="QuerySpace.DefaultWalk"/>, or put it in a world to add doors and links.
/// </summary>
public sealed class Geodata : QuerySpace
{
    // Roughly, with what queries derive from it.
    private const int BytesPerCell = 16, BytesPerNavmesh = 1 << 20;

    internal Geodata(Handle handle) : base(handle)
    {
        uf_geodata_info(handle, out var layout).Check();
        Layout = layout;
        handle.Weighing(layout.Width > 0 ? (long)layout.Width * layout.Depth * BytesPerCell : BytesPerNavmesh);
    }

    /// <summary>Its kind and its measures.</summary>
    public GeodataInfo Layout { get; }

    /// <summary>Reads a <c>.geo</c> of any kind.</summary>
    public static Geodata Read(string path)
    {
        uf_geodata_read(Utf8(path, nameof(path)), out var handle).Check();
        return new(handle);
    }

    /// <summary>Reads the contents of a <c>.geo</c>.</summary>
    public static Geodata ReadBytes(Slice<byte> bytes)
    {
        uf_geodata_read_bytes(in bytes.First, bytes.Count, out var handle).Check();
        return new(handle);
    }

    /// <summary>
    /// A grid with one height in each cell, given row by row. A point's Y is ignored for standing on it.
    /// </summary>
    public static Geodata HeightGrid(int width, int depth, Slice<Floor> cells, GeodataOptions? options = null)
    {
        using var optionsLent = GeodataOptions.Lend(options);
        uf_geodata_height_grid(width, depth, in cells.First, cells.Count, in optionsLent.Raw, out var handle).Check();
        return new(handle);
    }

    /// <summary>A grid with any number of floors in each cell. A point is on the one nearest in height.</summary>
    public static Geodata LayeredGrid(int width, int depth, Slice<Layer> layers, GeodataOptions? options = null)
    {
        using var optionsLent = GeodataOptions.Lend(options);
        uf_geodata_layered_grid(
            width, depth, in layers.First, layers.Count, in optionsLent.Raw, out var handle).Check();
        return new(handle);
    }

    /// <summary>
    /// A navmesh of triangles, with three indices each. They are joined by position, and wound either way.
    /// </summary>
    public static Geodata Navmesh(Slice<Vec3> vertices, Slice<int> indices, NavmeshOptions? options = null)
    {
        using var optionsLent = NavmeshOptions.Lend(options);
        uf_geodata_navmesh(
            in vertices.First, vertices.Count, in indices.First, indices.Count, in optionsLent.Raw,
            out var handle).Check();
        return new(handle);
    }

    /// <summary>Writes a <c>.geo</c>, whole or not at all.</summary>
    public void Write(string path) => uf_geodata_write(Handle, Utf8(path, nameof(path))).Check();

    /// <summary>The contents of that file.</summary>
    public byte[] WriteBytes()
    {
        var room = Room.ForBytes();
        while (room.Retry(uf_geodata_write_bytes(Handle, out room.First, room.Capacity, out room.Count))) { }
        return room.ToArray();
    }

    /// <summary>What is in a cell of either kind of grid, lowest first. Outside the grid there is nothing.</summary>
    public void Floors(int x, int z, List<Floor> floors)
    {
        var room = Room.For(floors);
        while (room.Retry(uf_geodata_floors(Handle, x, z, out room.First, room.Capacity, out room.Count))) { }
    }

    /// <summary>A navmesh's vertices, as given.</summary>
    public void Vertices(List<Vec3> vertices)
    {
        var room = Room.For(vertices);
        while (room.Retry(uf_geodata_vertices(Handle, out room.First, room.Capacity, out room.Count))) { }
    }

    /// <summary>A navmesh's indices, as given.</summary>
    public void Indices(List<int> indices)
    {
        var room = Room.For(indices);
        while (room.Retry(uf_geodata_indices(Handle, out room.First, room.Capacity, out room.Count))) { }
    }

    /// <summary>Of a navmesh's triangles over or under a point, the one nearest in height, or -1.</summary>
    public int TriangleAt(Vec3 at)
    {
        uf_geodata_triangle_at(Handle, at, out var answer).Check();
        return answer;
    }

    /// <summary>The ways out of a navmesh's triangle.</summary>
    public void Portals(int triangle, List<Portal> portals)
    {
        var room = Room.For(portals);
        while (room.Retry(uf_geodata_portals(Handle, triangle, out room.First, room.Capacity, out room.Count))) { }
    }
}

/// <summary>
/// The sector files of a <c>.geomap</c>, from which a world is streamed. <see cref="World.Open"/> loads them all.
/// </summary>
public sealed class Sectors : NativeObject
{
    private Sectors(Handle handle) : base(handle) { }

    /// <summary>Reads a <c>.geomap</c> and checks that its files are there, but loads none.</summary>
    public static Sectors Read(string path, Import? import = null)
    {
        using var importLent = Import.Lend(import);
        uf_sectors_read(Utf8(path, nameof(path)), in importLent.Raw, out var handle).Check();
        return new(handle);
    }

    /// <summary>The world of these sectors, with none loaded.</summary>
    public World UnloadedWorld(Bake? bake = null)
    {
        using var bakeLent = Bake.Lend(bake);
        uf_sectors_unloaded_world(Handle, in bakeLent.Raw, out var handle).Check();
        return new(handle);
    }

    /// <summary>Reads one sector's ground, for <see cref="Edit.LoadSector"/>. A loading thread can do this.</summary>
    public Geodata Load(string name)
    {
        uf_sectors_load(Handle, Utf8(name, nameof(name)), out var handle).Check();
        return new(handle);
    }

    /// <summary>
    /// Loads the sectors within one distance of any point in plan, and unloads those beyond another from all, in one
    /// edit. It returns null if there was nothing to do.
    /// </summary>
    public Changes? KeepNear(World world, Slice<Vec3> points, float loadWithin, float unloadBeyond)
    {
        uf_sectors_keep_near(
            Handle, Of(world, nameof(world)), in points.First, points.Count, loadWithin, unloadBeyond,
            out var handle).Check();
        return handle.IsInvalid ? null : new(handle);
    }
}
