namespace Underfoot;

/// <summary>
/// The way to a goal, or why there is none. Keep one and fill it again, and searches allocate nothing.
/// </summary>
public sealed class WalkPath : NativeObject
{
    /// <summary>An empty path, for searches to fill.</summary>
    public WalkPath() : base(Made(uf_path_new(out var handle), handle)) { }

    /// <summary>Its status and its measures.</summary>
    public PathInfo Info
    {
        get
        {
            uf_path_info(Handle, out var answer).Check();
            return answer;
        }
    }

    /// <summary>
    /// The settled start, each corner and the end, on the ground. Between them that may rise and fall.
    /// </summary>
    public void Points(List<Vec3> points)
    {
        var room = Room.For(points);
        while (room.Retry(uf_path_points(Handle, out room.First, room.Capacity, out room.Count))) { }
    }

    /// <summary>The stretch from each point to the next.</summary>
    public void Segments(List<Segment> segments)
    {
        var room = Room.For(segments);
        while (room.Retry(uf_path_segments(Handle, out room.First, room.Capacity, out room.Count))) { }
    }
}

/// <summary>A search under way. It keeps its version of the world in memory, and disposing it cancels it.</summary>
public sealed class PathSearch : NativeObject
{
    internal PathSearch(Handle handle) : base(handle) { }

    /// <summary>
    /// Takes up to so many more steps, and fills <paramref name="path"/> with the result so far. The status is
    /// <see cref="Status.BudgetSpent"/> until the search has ended.
    /// </summary>
    public Status Resume(ulong steps, WalkPath path)
    {
        uf_path_search_resume(Handle, steps, Of(path, nameof(path)), out var answer).Check();
        return answer;
    }
}

/// <summary>The way to a goal from every point near it, in the version of the world that it was made in.</summary>
public sealed class FlowField : NativeObject
{
    internal FlowField(Handle handle) : base(handle) { }

    /// <summary>Complete, or why the goal did not settle.</summary>
    public Status Status
    {
        get
        {
            uf_flow_field_status(Handle, out var answer).Check();
            return answer;
        }
    }

    /// <summary>The direction and the cost left at a point, if the field has a way from there.</summary>
    public Heading? Heading(Vec3 at)
    {
        uf_flow_field_heading(Handle, at, out var answer, out var found).Check();
        return found ? answer : null;
    }

    /// <summary>
    /// Fills <paramref name="path"/> with the whole way from a point, with no search. Beyond the radius its budget is
    /// spent.
    /// </summary>
    public Status Path(Vec3 from, WalkPath path)
    {
        uf_flow_field_path(Handle, from, Of(path, nameof(path)), out var answer).Check();
        return answer;
    }
}

/// <summary>Moves a position along a route, toward each point in turn. It knows nothing of walls.</summary>
public sealed class Follower : NativeObject
{
    /// <summary>
    /// A follower that goes through some points, such as a patrol's, or through none yet. One that stops at links waits
    /// there for <see cref="FinishSegment"/>.
    /// </summary>
    public Follower(Slice<Vec3> points = default, bool stoppingAtLinks = false)
        : base(Made(uf_follower_new(in points.First, points.Count, stoppingAtLinks, out var handle), handle)) { }

    /// <summary>How far it has come.</summary>
    public FollowerInfo Info
    {
        get
        {
            uf_follower_info(Handle, out var answer).Check();
            return answer;
        }
    }

    /// <summary>Starts on a copy of a path.</summary>
    public void Follow(WalkPath path) => uf_follower_follow(Handle, Of(path, nameof(path))).Check();

    /// <summary>
    /// Moves from a position by a distance, or until it arrives or must wait, and returns the new position.
    /// </summary>
    public Vec3 Step(Vec3 position, float distance)
    {
        uf_follower_step(Handle, position, distance, out var answer).Check();
        return answer;
    }

    /// <summary>Counts the current segment as done and returns its end, unless it had arrived.</summary>
    public Vec3? FinishSegment()
    {
        uf_follower_finish_segment(Handle, out var answer, out var found).Check();
        return found ? answer : null;
    }
}
