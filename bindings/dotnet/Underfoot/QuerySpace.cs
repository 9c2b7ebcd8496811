namespace Underfoot;

/// <summary>
/// What answers queries: a <see cref="World"/>, a <see cref="Underfoot.Snapshot"/> or some <see cref="Geodata"/>. Any
/// thread may ask at any time. Options that are left out have their defaults. A call that is given a list replaces its
/// contents, and makes no garbage once that has grown.
/// </summary>
public abstract partial class QuerySpace : NativeObject
{
    private VoxelView? _voxels;
    private CellView? _cells;
    private MapView? _map;

    private protected QuerySpace(Handle handle) : base(handle) { }

    /// <summary>Its voxels, to read and to mesh. They change only through <see cref="Edit.Voxels"/>.</summary>
    public VoxelView Voxels => _voxels ??= new(Handle);

    /// <summary>The cell grid that is its ground, or that of its map, to read and to search.</summary>
    public CellView Cells => _cells ??= new(Handle);

    /// <summary>The map that it was made from, to read and to draw.</summary>
    public MapView Map => _map ??= new(Handle);

    /// <summary>Its version, its cell and its memory.</summary>
    public SpaceInfo Info
    {
        get
        {
            uf_space_info(Handle, out var answer).Check();
            return answer;
        }
    }

    /// <summary>
    /// The tight box of all voxels, props and loaded sectors, if there are any. It goes over them all.
    /// </summary>
    public Aabb? Bounds()
    {
        uf_space_bounds(Handle, out var answer, out var found).Check();
        return found ? answer : null;
    }

    /// <summary>The space as it is now, for queries that must agree with each other, or to go back to.</summary>
    public Snapshot Snapshot()
    {
        uf_space_snapshot(Handle, out var handle).Check();
        return new(handle);
    }

    /// <summary>A world of its own that starts from here, and costs only what comes to differ.</summary>
    public World Fork()
    {
        uf_space_fork(Handle, out var handle).Check();
        return new(handle);
    }

    /// <summary>A walk for the body to ask with when there is no other. On imported ground that is a point.</summary>
    public Walk DefaultWalk()
    {
        uf_space_default_body(Handle, out var body).Check();
        return new() { Radius = body.Radius, Height = body.Height, Step = body.Step, Slope = body.Slope };
    }

    /// <summary>Builds now what each mesh would otherwise build when the first ray meets it.</summary>
    public void PrepareRays() => uf_space_prepare_rays(Handle).Check();

    /// <summary>Every prop, oldest first.</summary>
    public void Props(List<PropId> ids)
    {
        var room = Room.For(ids);
        while (room.Retry(uf_space_props(Handle, out room.First, room.Capacity, out room.Count))) { }
    }

    /// <summary>The oldest prop with a name, or <see cref="PropId.None"/>.</summary>
    public PropId PropNamed(string name)
    {
        uf_space_prop_named(Handle, Utf8(name, nameof(name)), out var answer).Check();
        return answer;
    }

    /// <summary>A prop's name, which is empty if it has none.</summary>
    public string PropName(PropId id)
    {
        var room = Room.ForBytes();
        while (room.Retry(uf_space_prop_name(Handle, id, out room.First, room.Capacity, out room.Count))) { }
        return room.Text();
    }

    /// <summary>Every link that was placed by hand, oldest first.</summary>
    public void Links(List<LinkId> ids)
    {
        var room = Room.For(ids);
        while (room.Retry(uf_space_links(Handle, out room.First, room.Capacity, out room.Count))) { }
    }

    /// <summary>
    /// The box and the state of a sector, counted from the oldest. <see cref="Info"/> has their number.
    /// </summary>
    public SectorInfo Sector(int index)
    {
        uf_space_sector(Handle, Size(index, nameof(index)), out var answer).Check();
        return answer;
    }

    /// <summary>The name of a sector, counted from the oldest.</summary>
    public string SectorName(int index)
    {
        var room = Room.ForBytes();
        while (room.Retry(uf_space_sector_name(
            Handle, Size(index, nameof(index)), out room.First, room.Capacity, out room.Count))) { }
        return room.Text();
    }

    /// <summary>The name of the sector that owns a point, if any does.</summary>
    public string? SectorAt(Vec3 at) => SectorAt(at, out var name) ? name.Text() : null;

    internal bool SectorAt(Vec3 at, out Room<byte> name)
    {
        name = Room.ForBytes();
        bool found;
        while (name.Retry(uf_space_sector_at(Handle, at, out found, out name.First, name.Capacity, out name.Count))) { }
        return found;
    }

    /// <summary>Saves it as a <c>.ufw</c>. Whatever happens, the file is the old one or the new one.</summary>
    public void Save(string path) => uf_space_save(Handle, Utf8(path, nameof(path))).Check();

    /// <summary>The contents of that file. The same world always gives the same bytes.</summary>
    public byte[] ToBytes()
    {
        var room = Room.ForBytes();
        while (room.Retry(uf_space_to_bytes(Handle, out room.First, room.Capacity, out room.Count))) { }
        return room.ToArray();
    }

    /// <summary>Writes its geometry as the <c>.obj</c> or <c>.glb</c> that the path names, to look at.</summary>
    public void Export(string path) => uf_space_export(Handle, Utf8(path, nameof(path))).Check();

    /// <summary>
    /// Bakes it again as sectors, and writes them beside a <c>.geomap</c>. Unchanged ones are skipped.
    /// </summary>
    public void BakeSectors(string path, float sectorSize, Effort? effort = null)
    {
        using var effortLent = Effort.Lend(effort);
        uf_space_bake_sectors(Handle, Utf8(path, nameof(path)), sectorSize, in effortLent.Raw).Check(effortLent.Pins);
    }

    /// <summary>Where a body can stand, as a navmesh that is walked by its own default body.</summary>
    public Geodata ToNavmesh(Walk? walk = null, Effort? effort = null)
    {
        using var walkLent = Walk.Lend(walk);
        using var effortLent = Effort.Lend(effort);
        uf_space_to_navmesh(Handle, in walkLent.Raw, in effortLent.Raw, out var handle).Check(effortLent.Pins);
        return new(handle);
    }

    /// <summary>Where a body can stand, as a layered grid that is walked by its own default body.</summary>
    public Geodata ToLayeredGrid(float cellSize, Walk? walk = null, Effort? effort = null)
    {
        using var walkLent = Walk.Lend(walk);
        using var effortLent = Effort.Lend(effort);
        uf_space_to_layered_grid(
            Handle, cellSize, in walkLent.Raw, in effortLent.Raw, out var handle).Check(effortLent.Pins);
        return new(handle);
    }

    /// <summary>The same as a height grid, which has one floor in each cell.</summary>
    public Geodata ToHeightGrid(float cellSize, Walk? walk = null, Effort? effort = null)
    {
        using var walkLent = Walk.Lend(walk);
        using var effortLent = Effort.Lend(effort);
        uf_space_to_height_grid(
            Handle, cellSize, in walkLent.Raw, in effortLent.Raw, out var handle).Check(effortLent.Pins);
        return new(handle);
    }
}

/// <summary>A world as it was at one moment. It never changes.</summary>
public sealed class Snapshot : QuerySpace
{
    internal Snapshot(Handle handle) : base(handle) { }
}
