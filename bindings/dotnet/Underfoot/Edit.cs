namespace Underfoot;

/// <summary>
/// Changes to a world that are being gathered. Nobody sees them until <see cref="World.Commit"/>. It serves one call at
/// a time, even to read.
/// </summary>
public sealed class Edit : NativeObject
{
    internal Edit(Handle handle) : base(handle) { }

    /// <summary>The world's voxels, to change.</summary>
    public VoxelWriter Voxels => new(Handle);

    /// <summary>The cell grid that is the world's ground, to change.</summary>
    public CellWriter Cells => new(Handle);

    /// <summary>The map that the world was made from, to change.</summary>
    public MapWriter Map => new(Handle);

    /// <summary>Adds a prop. If the edit is abandoned, its id may later be given to another.</summary>
    public PropId Add(Shape shape, Prop? prop = null)
    {
        using var propLent = Prop.Lend(prop);
        uf_edit_add(Handle, Of(shape, nameof(shape)), in propLent.Raw, out var answer).Check();
        return answer;
    }

    /// <summary>Takes a prop out.</summary>
    public void Remove(PropId id) => uf_edit_remove(Handle, id).Check();

    /// <summary>Gives a prop a new transform in place of its old one. For a kinematic prop nothing is baked.</summary>
    public void Place(PropId id, Transform3 transform) => uf_edit_place(Handle, id, transform).Check();

    /// <summary>Puts another prop under an id, for instance a door that now stops nothing.</summary>
    public void Replace(PropId id, Shape shape, Prop? prop = null)
    {
        using var propLent = Prop.Lend(prop);
        uf_edit_replace(Handle, id, Of(shape, nameof(shape)), in propLent.Raw).Check();
    }

    /// <summary>Names an area, from 0 to 255, and sets its default cost. Costs multiply length.</summary>
    public void DefineArea(int area, string name, float cost) =>
        uf_edit_define_area(Handle, area, Utf8(name, nameof(name)), cost).Check();

    /// <summary>Gives an area to the floors in a volume, now and after later edits.</summary>
    public void PaintArea(Aabb volume, int area) => uf_edit_paint_area(Handle, volume, area).Check();

    /// <summary>Gives a cost to the floors in a volume. It multiplies their area's cost, so 1 wipes it off.</summary>
    public void PaintCost(Aabb volume, float cost) => uf_edit_paint_cost(Handle, volume, cost).Check();

    /// <summary>Adds a link. It serves a body whenever that can stand at both ends.</summary>
    public LinkId AddLink(Vec3 from, Vec3 to, Link? link = null)
    {
        using var linkLent = Link.Lend(link);
        uf_edit_add_link(Handle, from, to, in linkLent.Raw, out var answer).Check();
        return answer;
    }

    /// <summary>Takes a link out.</summary>
    public void RemoveLink(LinkId id) => uf_edit_remove_link(Handle, id).Check();

    /// <summary>Switches a link on or off. Nothing is baked.</summary>
    public void SetLinkEnabled(LinkId id, bool enabled) => uf_edit_set_link_enabled(Handle, id, enabled).Check();

    /// <summary>Adds a sector that owns a box and is not loaded yet.</summary>
    public void AddSector(string name, Aabb bounds) =>
        uf_edit_add_sector(Handle, Utf8(name, nameof(name)), bounds).Check();

    /// <summary>Takes a sector out, so that its box is empty and not merely unloaded.</summary>
    public void RemoveSector(string name) => uf_edit_remove_sector(Handle, Utf8(name, nameof(name))).Check();

    /// <summary>Gives a sector its ground, in place of any that it has.</summary>
    public void LoadSector(string name, Geodata ground) =>
        uf_edit_load_sector(Handle, Utf8(name, nameof(name)), Of(ground, nameof(ground))).Check();

    /// <summary>Lets go of a sector's ground. Queries under way keep it until they end.</summary>
    public void UnloadSector(string name) => uf_edit_unload_sector(Handle, Utf8(name, nameof(name))).Check();
}

/// <summary>What one edit changed. It keeps the versions before and after in memory until it is disposed.</summary>
public sealed class Changes : NativeObject
{
    internal Changes(Handle handle) : base(handle) { }

    /// <summary>The sorted keys of exactly the voxel chunks whose mesh is now different.</summary>
    public void Chunks(List<Cell> chunks)
    {
        var room = Room.For(chunks);
        while (room.Retry(uf_changes_chunks(Handle, out room.First, room.Capacity, out room.Count))) { }
    }

    /// <summary>Whether to ask again for a path that held before the edit.</summary>
    public bool Affects(WalkPath path)
    {
        uf_changes_affects(Handle, Of(path, nameof(path)), out var answer).Check();
        return answer;
    }
}
