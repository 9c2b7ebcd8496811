using System.Linq;

namespace Underfoot.SetNet.PathFinding;

using Vec3 = GeoData.Vec3;

/// <summary>The points of a route. With none, there is no route.</summary>
public sealed class Path
{
    /// <summary>No route.</summary>
    public static readonly Path Empty = new(Array.Empty<Vec3>());

    /// <summary>A path through some points.</summary>
    public Path(IReadOnlyList<Vec3> waypoints)
    {
        Waypoints = waypoints ?? throw new ArgumentNullException(nameof(waypoints));
        Length = waypoints.Zip(waypoints.Skip(1), Vec3.Distance).Sum();
    }

    /// <summary>Its points, from the start to the goal.</summary>
    public IReadOnlyList<Vec3> Waypoints { get; }

    /// <summary>The length along those.</summary>
    public float Length { get; }

    /// <summary>Whether there is no route.</summary>
    public bool IsEmpty => Waypoints.Count == 0;
}

/// <summary>Moves a position along a <see cref="Path"/>, toward each point in turn.</summary>
public sealed class PathFollower
{
    private readonly Follower _follower;

    /// <summary>Starts by heading for the first point.</summary>
    public PathFollower(Path path)
    {
        Route = path ?? throw new ArgumentNullException(nameof(path));
        _follower = new(path.Waypoints.Select(point => (Underfoot.Vec3)point).ToArray());
    }

    /// <summary>The path that it follows.</summary>
    public Path Route { get; }

    /// <summary>Which point it is heading for.</summary>
    public int Index => _follower.Info.Index;

    /// <summary>Whether it has passed the last point, or had none.</summary>
    public bool Arrived => _follower.Info.Arrived;

    /// <summary>The point that it is heading for, or zero once it has arrived.</summary>
    public Vec3 Target => Arrived ? Vec3.Zero : Route.Waypoints[Index];

    /// <summary>Moves from a position by at most a distance, round any corners, and returns the new position.</summary>
    public Vec3 Step(Vec3 current, float maxDistance) =>
        maxDistance <= 1e-4f ? current : (Vec3)_follower.Step(current, maxDistance);
}
