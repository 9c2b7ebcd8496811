namespace Underfoot;

/// <summary>
/// An index of moving boxes, of any sizes and anywhere. It needs no world. A query counts only the boxes on the layers
/// that it is given.
/// </summary>
public sealed class Nearby : NativeObject
{
    /// <summary>An empty index.</summary>
    public Nearby() : base(Made(uf_nearby_new(out var handle), handle)) { }

    /// <summary>How many boxes there are.</summary>
    public int Count
    {
        get
        {
            uf_nearby_len(Handle, out var answer).Check();
            return (int)answer;
        }
    }

    /// <summary>Whether a box has this id.</summary>
    public bool Contains(BoxId id)
    {
        uf_nearby_contains(Handle, id, out var answer).Check();
        return answer;
    }

    /// <summary>Where a box is.</summary>
    public Aabb Bounds(BoxId id)
    {
        uf_nearby_bounds(Handle, id, out var answer).Check();
        return answer;
    }

    /// <summary>Adds a box. A point is a box of no size.</summary>
    public BoxId Insert(Aabb bounds, Layers layers = Layers.Default)
    {
        uf_nearby_insert(Handle, bounds, layers, out var answer).Check();
        return answer;
    }

    /// <summary>Adds all the boxes or none.</summary>
    public void InsertAll(Slice<Aabb> boxes, List<BoxId> ids, Layers layers = Layers.Default)
    {
        var room = Room.For(ids, boxes.Count);
        uf_nearby_insert_all(Handle, in boxes.First, boxes.Count, layers, out room.First).Check();
        room.Deliver();
    }

    /// <summary>Moves or resizes a box.</summary>
    public void Update(BoxId id, Aabb bounds) => uf_nearby_update(Handle, id, bounds).Check();

    /// <summary>Moves or resizes all the boxes or none.</summary>
    public void UpdateAll(Slice<BoxId> ids, Slice<Aabb> boxes) =>
        uf_nearby_update_all(
            Handle, in ids.First, in boxes.First, SameCount(ids.Count, boxes.Count, nameof(boxes))).Check();

    /// <summary>Puts a box on other layers.</summary>
    public void SetLayers(BoxId id, Layers layers) => uf_nearby_set_layers(Handle, id, layers).Check();

    /// <summary>Takes a box out. Its id is an error from then on.</summary>
    public void Remove(BoxId id) => uf_nearby_remove(Handle, id).Check();

    /// <summary>Takes out every box, and keeps the memory.</summary>
    public void Clear() => uf_nearby_clear(Handle).Check();

    /// <summary>The boxes that have a point within a radius of <paramref name="at"/>, in order of id.</summary>
    public void Within(Vec3 at, float radius, List<BoxId> found, Layers layers = Layers.All)
    {
        var room = Room.For(found);
        while (room.Retry(uf_nearby_within(
            Handle, at, radius, layers, out room.First, room.Capacity, out room.Count))) { }
    }

    /// <summary>The boxes that share a point with <paramref name="area"/>, in order of id.</summary>
    public void InBox(Aabb area, List<BoxId> found, Layers layers = Layers.All)
    {
        var room = Room.For(found);
        while (room.Retry(uf_nearby_in_box(Handle, area, layers, out room.First, room.Capacity, out room.Count))) { }
    }

    /// <summary>The boxes that have a point in a cone, in order of id.</summary>
    public void InCone(Cone cone, List<BoxId> found, Layers layers = Layers.All)
    {
        var room = Room.For(found);
        while (room.Retry(uf_nearby_in_cone(Handle, cone, layers, out room.First, room.Capacity, out room.Count))) { }
    }

    /// <summary>Up to <paramref name="count"/> boxes within a distance, which may be infinite, nearest first.</summary>
    public void Nearest(Vec3 at, int count, float within, List<Neighbor> found, Layers layers = Layers.All)
    {
        var most = Size(count, nameof(count));
        var room = Room.For(found);
        while (room.Retry(uf_nearby_nearest(
            Handle, at, most, within, layers, out room.First, room.Capacity, out room.Count))) { }
    }

    /// <summary>The boxes that a ray touches, in the order that it enters them.</summary>
    public void AlongRay(Ray3 ray, List<Neighbor> found, Layers layers = Layers.All)
    {
        var room = Room.For(found);
        while (room.Retry(uf_nearby_along_ray(Handle, ray, layers, out room.First, room.Capacity, out room.Count))) { }
    }

    /// <summary>The pairs of boxes that share a point, sorted.</summary>
    public void Pairs(List<BoxPair> pairs, Layers layers = Layers.All)
    {
        var room = Room.For(pairs);
        while (room.Retry(uf_nearby_pairs(Handle, layers, out room.First, room.Capacity, out room.Count))) { }
    }

    /// <summary>
    /// The boxes that are in a cone and in its eye's sight, in order of id. Boxes do not hide each other.
    /// </summary>
    public void Perceive(QuerySpace space, Cone cone, List<BoxId> seen, Watcher? watcher = null, Filter? filter = null)
    {
        using var watcherLent = Watcher.Lend(watcher);
        using var filterLent = Filter.Lend(filter);
        var room = Room.For(seen);
        while (room.Retry(uf_nearby_perceive(
            Handle, Of(space, nameof(space)), cone, in watcherLent.Raw, in filterLent.Raw, out room.First,
            room.Capacity, out room.Count))) { }
    }
}

/// <summary>The boxes that one observer knows of, and how they changed at the last update.</summary>
public sealed class Interest : NativeObject
{
    /// <summary>A set with no members.</summary>
    public Interest() : base(Made(uf_interest_new(out var handle), handle)) { }

    /// <summary>Makes these the members. Order and repeats do not matter.</summary>
    public void Update(Slice<BoxId> members) => uf_interest_update(Handle, in members.First, members.Count).Check();

    /// <summary>
    /// Makes the members those within <paramref name="enter"/> of a point, and those already members that are still
    /// within <paramref name="leave"/>.
    /// </summary>
    public void UpdateWithin(Nearby index, Vec3 at, float enter, float leave, Layers layers = Layers.All) =>
        uf_interest_update_within(Handle, Of(index, nameof(index)), at, enter, leave, layers).Check();

    /// <summary>The members, in order of id.</summary>
    public void Members(List<BoxId> ids)
    {
        var room = Room.For(ids);
        while (room.Retry(uf_interest_members(Handle, out room.First, room.Capacity, out room.Count))) { }
    }

    /// <summary>Those that the last update added, in order of id.</summary>
    public void Entered(List<BoxId> ids)
    {
        var room = Room.For(ids);
        while (room.Retry(uf_interest_entered(Handle, out room.First, room.Capacity, out room.Count))) { }
    }

    /// <summary>Those that the last update dropped, in order of id.</summary>
    public void Left(List<BoxId> ids)
    {
        var room = Room.For(ids);
        while (room.Retry(uf_interest_left(Handle, out room.First, room.Capacity, out room.Count))) { }
    }
}
