namespace Underfoot;

public abstract partial class QuerySpace
{
    /// <summary>Whether a body can stand at a point, give or take an eighth of its height up or down.</summary>
    public bool Walkable(Vec3 at, Walk? walk = null)
    {
        using var walkLent = Walk.Lend(walk);
        uf_space_walkable(Handle, at, in walkLent.Raw, out var answer).Check();
        return answer;
    }

    /// <summary>Why a body cannot stand at a point. The rule is <see cref="Rule.None"/> if it can.</summary>
    public Refusal WhyNot(Vec3 at, Walk? walk = null)
    {
        using var walkLent = Walk.Lend(walk);
        uf_space_why_not(Handle, at, in walkLent.Raw, out var answer).Check();
        return answer;
    }

    /// <summary>The same as a sentence for people, which is empty if it can stand there.</summary>
    public string WhyNotText(Vec3 at, Walk? walk = null)
    {
        using var walkLent = Walk.Lend(walk);
        var room = Room.ForBytes();
        while (room.Retry(uf_space_why_not_text(
            Handle, at, in walkLent.Raw, out room.First, room.Capacity, out room.Count))) { }
        return room.Text();
    }

    /// <summary>Where a walking query would put a point: nearby, and never through a wall or a ceiling.</summary>
    public Vec3? Settle(Vec3 at, Walk? walk = null)
    {
        using var walkLent = Walk.Lend(walk);
        uf_space_settle(Handle, at, in walkLent.Raw, out var answer, out var found).Check();
        return found ? answer : null;
    }

    /// <summary>The nearest point within a distance at which a body can stand, whatever is between.</summary>
    public Vec3? NearestStandable(Vec3 at, float within, Walk? walk = null)
    {
        using var walkLent = Walk.Lend(walk);
        uf_space_nearest_standable(Handle, at, within, in walkLent.Raw, out var answer, out var found).Check();
        return found ? answer : null;
    }

    /// <summary>
    /// Snaps a point to imported ground as SetNet does: from any distance, and on a grid to a cell's centre.
    /// New code wants <see cref="Settle"/> or <see cref="NearestStandable"/>.
    /// </summary>
    public Vec3 SetNetSnap(Vec3 at)
    {
        uf_space_setnet_snap(Handle, at, out var answer).Check();
        return answer;
    }

    /// <summary>
    /// A point within a radius that a body can reach from its centre. A seed always gives the same one.
    /// </summary>
    public Vec3? RandomPoint(Vec3 center, float radius, ulong seed, Walk? walk = null)
    {
        using var walkLent = Walk.Lend(walk);
        uf_space_random_point(Handle, center, radius, seed, in walkLent.Raw, out var answer, out var found).Check();
        return found ? answer : null;
    }

    /// <summary>Everywhere that a body can stand, largest first. It goes over the whole world.</summary>
    public void Islands(List<Island> islands, Walk? walk = null, Effort? effort = null)
    {
        using var walkLent = Walk.Lend(walk);
        using var effortLent = Effort.Lend(effort);
        var room = Room.For(islands);
        while (room.Retry(uf_space_islands(
            Handle, in walkLent.Raw, in effortLent.Raw, out room.First, room.Capacity, out room.Count),
            effortLent.Pins)) { }
    }

    /// <summary>Whether a body gets there without turning in plan: complete, blocked, or a bad end.</summary>
    public Status StraightWalk(Vec3 from, Vec3 to, Walk? walk = null)
    {
        using var walkLent = Walk.Lend(walk);
        uf_space_straight_walk(Handle, from, to, in walkLent.Raw, out var answer).Check();
        return answer;
    }

    /// <summary>
    /// Moves a body over the ground toward a point, whose height is ignored. At a wall it slides along.
    /// </summary>
    public Movement MoveAlongGround(Vec3 from, Vec3 to, Walk? walk = null)
    {
        using var walkLent = Walk.Lend(walk);
        uf_space_move_along_ground(Handle, from, to, in walkLent.Raw, out var answer).Check();
        return answer;
    }

    /// <summary>Moves many bodies. In a large world it is faster than a call for each.</summary>
    public void MovesAlongGround(
        Slice<Vec3> from, Slice<Vec3> to, List<Movement> movements, Walk? walk = null, Effort? effort = null)
    {
        using var walkLent = Walk.Lend(walk);
        using var effortLent = Effort.Lend(effort);
        var room = Room.For(movements, SameCount(from.Count, to.Count, nameof(to)));
        uf_space_moves_along_ground(
            Handle, in from.First, in to.First, to.Count, in walkLent.Raw, in effortLent.Raw,
            out room.First).Check(effortLent.Pins);
        room.Deliver();
    }

    /// <summary>
    /// Whether any route leads from one point to another: complete if so. For a prepared body it is a look-up.
    /// </summary>
    public Status Reachable(Vec3 from, Vec3 to, Walk? walk = null)
    {
        using var walkLent = Walk.Lend(walk);
        uf_space_reachable(Handle, from, to, in walkLent.Raw, out var answer).Check();
        return answer;
    }

    /// <summary>Where the islands of two points come closest, if they are unreachable from each other.</summary>
    public Gap? ClosestGap(Vec3 from, Vec3 to, Walk? walk = null)
    {
        using var walkLent = Walk.Lend(walk);
        uf_space_closest_gap(Handle, from, to, in walkLent.Raw, out var answer, out var found).Check();
        return found ? answer : null;
    }

    /// <summary>Fills <paramref name="path"/> with the way to a goal, and says how the search ended.</summary>
    public Status Path(Vec3 from, Goal goal, WalkPath path, Walk? walk = null)
    {
        using var goalLent = Goal.Lend(goal);
        using var walkLent = Walk.Lend(walk);
        uf_space_path(Handle, from, in goalLent.Raw, in walkLent.Raw, Of(path, nameof(path)), out var answer).Check();
        return answer;
    }

    /// <summary>
    /// Fills <paramref name="followed"/> with a path and the points that keep each segment within a step of the ground.
    /// </summary>
    public void FollowGround(WalkPath path, WalkPath followed) =>
        uf_space_follow_ground(Handle, Of(path, nameof(path)), Of(followed, nameof(followed))).Check();

    /// <summary>Whether a path that was found in any version of this world can be walked in this one.</summary>
    public bool IsValid(WalkPath path)
    {
        uf_space_is_valid(Handle, Of(path, nameof(path)), out var answer).Check();
        return answer;
    }

    /// <summary>Starts a search to run a little at a time. It finds the path that one call would.</summary>
    public PathSearch BeginPath(Vec3 from, Goal goal, Walk? walk = null)
    {
        using var goalLent = Goal.Lend(goal);
        using var walkLent = Walk.Lend(walk);
        uf_space_begin_path(Handle, from, in goalLent.Raw, in walkLent.Raw, out var handle).Check();
        return new(handle);
    }

    /// <summary>
    /// Searches once for every point whose route to a goal costs at most <paramref name="radius"/>, which may be
    /// infinite.
    /// </summary>
    public FlowField FlowField(Goal goal, float radius, Walk? walk = null)
    {
        using var goalLent = Goal.Lend(goal);
        using var walkLent = Walk.Lend(walk);
        uf_space_flow_field(Handle, in goalLent.Raw, radius, in walkLent.Raw, out var handle).Check();
        return new(handle);
    }
}
