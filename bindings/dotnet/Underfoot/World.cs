namespace Underfoot;

/// <summary>
/// A level that can be edited. Any thread may query it at any time, and never waits: a query sees the version that was
/// the latest when it began. One call at a time may change it.
/// </summary>
public sealed class World : QuerySpace
{
    internal World(Handle handle) : base(handle) { }

    /// <summary>What the reader left out of its file or changed, a line for each kind of thing.</summary>
    public string Warnings
    {
        get
        {
            var room = Room.ForBytes();
            while (room.Retry(uf_world_warnings(Handle, out room.First, room.Capacity, out room.Count))) { }
            return room.Text();
        }
    }

    /// <summary>Reads a level of any format and bakes it, or loads a saved world.</summary>
    public static World Open(string path, Import? import = null, Bake? bake = null, Effort? effort = null)
    {
        using var importLent = Import.Lend(import);
        using var bakeLent = Bake.Lend(bake);
        using var effortLent = Effort.Lend(effort);
        uf_world_open(
            Utf8(path, nameof(path)), in importLent.Raw, in bakeLent.Raw, in effortLent.Raw,
            out var handle).Check(effortLent.Pins);
        return Baked(handle);
    }

    /// <summary>The same for a file's contents. They cannot name other files.</summary>
    public static World OpenBytes(Slice<byte> bytes, Import? import = null, Bake? bake = null, Effort? effort = null)
    {
        using var importLent = Import.Lend(import);
        using var bakeLent = Bake.Lend(bake);
        using var effortLent = Effort.Lend(effort);
        uf_world_open_bytes(
            in bytes.First, bytes.Count, in importLent.Raw, in bakeLent.Raw, in effortLent.Raw,
            out var handle).Check(effortLent.Pins);
        return Baked(handle);
    }

    /// <summary>
    /// Starts an edit that is gathered over several calls. Disposing it before its commit abandons it.
    /// </summary>
    public Edit BeginEdit()
    {
        uf_world_begin_edit(Handle, out var handle).Check();
        return new(handle);
    }

    /// <summary>
    /// Applies an edit whole, or not at all. It is refused if the world has changed since the edit began.
    /// </summary>
    public Changes Commit(Edit edit, Effort? effort = null)
    {
        using var effortLent = Effort.Lend(effort);
        uf_world_commit(Handle, Of(edit, nameof(edit)), in effortLent.Raw, out var handle).Check(effortLent.Pins);
        return new(handle);
    }

    /// <summary>
    /// Applies what <paramref name="change"/> does to an edit, or nothing if it throws. For its <see cref="Changes"/>,
    /// use <see cref="Commit"/>.
    /// </summary>
    public void Edit(Action<Edit> change, Effort? effort = null)
    {
        using var edit = BeginEdit();
        (change ?? throw new ArgumentNullException(nameof(change)))(edit);
        Commit(edit, effort).Dispose();
    }

    /// <summary>Goes back to an earlier snapshot, or on to a fork. It counts as an edit.</summary>
    public void Restore(QuerySpace space) => uf_world_restore(Handle, Of(space, nameof(space))).Check();

    /// <summary>
    /// Derives a body's ground everywhere, and keeps it through later edits. No query then pays for that, and
    /// "unreachable" is a look-up. An edit that has begun can no longer be committed.
    /// </summary>
    public void Prepare(Walk? walk = null, Effort? effort = null)
    {
        using var walkLent = Walk.Lend(walk);
        using var effortLent = Effort.Lend(effort);
        uf_world_prepare(Handle, in walkLent.Raw, in effortLent.Raw).Check(effortLent.Pins);
    }

    /// <summary>Stops keeping a body prepared.</summary>
    public void Unprepare(Walk? walk = null)
    {
        using var walkLent = Walk.Lend(walk);
        uf_world_unprepare(Handle, in walkLent.Raw).Check();
    }

    internal static World Baked(Handle handle)
    {
        var world = new World(handle);
        handle.Weighing((long)world.Info.BakedBytes);
        return world;
    }
}
