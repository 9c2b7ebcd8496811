using Underfoot.SetNet.GeoData;

namespace Underfoot.SetNet.PathFinding;

using Vec3 = GeoData.Vec3;

/// <summary>Finds routes over one ground.</summary>
public interface IPathfinder
{
    /// <summary>A route that starts and ends with the given points, or an empty one if there is none.</summary>
    Path FindPath(Vec3 from, Vec3 to);
}

/// <summary>Ground of the game's own, which brings its pathfinder.</summary>
public interface IPathfinderProvider
{
    /// <summary>The pathfinder for this ground.</summary>
    IPathfinder CreatePathfinder();
}

/// <summary>Where pathfinders come from.</summary>
public static class Pathfinding
{
    /// <summary>The pathfinder for some ground.</summary>
    public static IPathfinder For(IGeoData geo) => geo switch
    {
        IPathfinderProvider own => own.CreatePathfinder(),
        GridGeoData grid => new GridPathfinder(grid),
        LayeredGridGeoData grid => new LayeredGridPathfinder(grid),
        NavMeshGeoData mesh => new NavMeshPathfinder(mesh),
        SectoredGeoData sectors => new SectoredPathfinder(sectors),
        _ => throw new NotSupportedException($"{geo?.GetType().Name ?? "Null"} brings no pathfinder."),
    };
}

/// <summary>
/// Underfoot's search, between ends that are snapped from any distance. Any number of threads may share one.
/// </summary>
public abstract class Pathfinder : IPathfinder
{
    [ThreadStatic] private static Work? t_work;
    private readonly NativeGeoData _geo;

    private protected Pathfinder(NativeGeoData geo) => _geo = geo ?? throw new ArgumentNullException(nameof(geo));

    /// <summary>The steps after which a search gives an empty path. A step is a whole region, not a cell.</summary>
    public int MaxExpansions { get; set; } = int.MaxValue;

    /// <inheritdoc/>
    public Path FindPath(Vec3 from, Vec3 to)
    {
        var (work, space, walk) = (t_work ??= new(), _geo.Space, _geo.Walk);
        if (MaxExpansions < int.MaxValue) (walk = walk.Clone()).Budget = (ulong)Math.Max(0, MaxExpansions);
        var (start, goal) = (Below(from), Below(to));
        var (snappedStart, snappedGoal) = (start ?? space.SetNetSnap(from), goal ?? space.SetNetSnap(to));
        if (space.Path(snappedStart, snappedGoal, work.Corners, walk) != Status.Complete) return Path.Empty;
        if ((start is null || goal is null) && space.SetNetSnap(from) == space.SetNetSnap(to)) return new([from, to]);

        // SetNet's paths keep to a navmesh's slopes, but go straight over a grid's steps.
        if (_geo is NavMeshGeoData) space.FollowGround(work.Corners, work.Draped);
        (_geo is NavMeshGeoData ? work.Draped : work.Corners).Points(work.Points);

        // An end that is over its floor stands for it. One that was snapped from elsewhere goes by that cell.
        var waypoints = new List<Vec3> { from };
        var last = work.Points.Count - (goal is null ? 1 : 2);
        for (var index = start is null ? 0 : 1; index <= last; index++) waypoints.Add(work.Points[index]);
        waypoints.Add(to);
        return new(waypoints);
    }

    private Underfoot.Vec3? Below(Vec3 point) =>
        _geo.Space.NearestFloor(point) is { Found: true } floor ? floor.Point : null;

    private sealed class Work
    {
        public readonly WalkPath Corners = new(), Draped = new();
        public readonly List<Underfoot.Vec3> Points = [];
    }
}

/// <summary>The pathfinder of a <see cref="GridGeoData"/>.</summary>
public sealed class GridPathfinder(GridGeoData grid) : Pathfinder(grid);

/// <summary>The pathfinder of a <see cref="LayeredGridGeoData"/>.</summary>
public sealed class LayeredGridPathfinder(LayeredGridGeoData grid) : Pathfinder(grid);

/// <summary>The pathfinder of a <see cref="NavMeshGeoData"/>.</summary>
public sealed class NavMeshPathfinder(NavMeshGeoData mesh) : Pathfinder(mesh);

/// <summary>The pathfinder of a <see cref="SectoredGeoData"/>.</summary>
public sealed class SectoredPathfinder(SectoredGeoData world) : Pathfinder(world);
