namespace Underfoot.SetNet.GeoData;

/// <summary>SetNet's queries of ground that never changes. Any number of threads may ask at once.</summary>
public interface IGeoData
{
    /// <summary>The box round it.</summary>
    Bounds Bounds { get; }

    /// <summary>Whether there is ground to stand on at a point.</summary>
    bool IsWalkable(Vec3 point);

    /// <summary>Whether nothing hides one point from another. No eye height is added.</summary>
    bool LineOfSight(Vec3 from, Vec3 to);

    /// <summary>Whether the ground leads from one point to another with no turn and no step that is too high.</summary>
    bool CanWalkStraight(Vec3 from, Vec3 to);

    /// <summary>The first wall, floor or ledge on a ray. One with no direction misses.</summary>
    RaycastHit Raycast(Vec3 origin, Vec3 direction, float maxDistance);

    /// <summary>
    /// Ground near a point, from any distance. On a grid it is the centre of a cell. With no ground at all, it is the
    /// point itself.
    /// </summary>
    Vec3 SampleNearestWalkable(Vec3 point);

    /// <summary>The Y of the ground that is nearest in height over or under a point, or NaN.</summary>
    float SampleHeight(Vec3 point);
}

/// <summary>
/// Ground that Underfoot answers for. As in SetNet it need not be disposed, though that frees it sooner.
/// </summary>
public abstract class NativeGeoData : IGeoData, IDisposable
{
    private protected NativeGeoData(QuerySpace space, Bounds bounds) =>
        (Space, Walk, Bounds) = (space, space.DefaultWalk(), bounds);

    /// <summary>
    /// The same ground for Underfoot's own calls. <see cref="QuerySpace.Fork"/> makes a world of it that takes doors.
    /// </summary>
    public QuerySpace Space { get; private protected set; }

    /// <inheritdoc/>
    public Bounds Bounds { get; }

    internal Walk Walk { get; private protected set; }

    /// <inheritdoc/>
    public bool IsWalkable(Vec3 point) => Space.Walkable(point, Walk);

    /// <inheritdoc/>
    public bool LineOfSight(Vec3 from, Vec3 to) => Space.LineOfSight(from, to);

    /// <inheritdoc/>
    public bool CanWalkStraight(Vec3 from, Vec3 to) => Space.StraightWalk(from, to, Walk) == Status.Complete;

    /// <inheritdoc/>
    public RaycastHit Raycast(Vec3 origin, Vec3 direction, float maxDistance)
    {
        if (direction.Length <= 1e-6f || maxDistance < 0) return RaycastHit.None;
        var hit = Space.Raycast(new(origin, direction, maxDistance));
        return hit.Found ? new(true, hit.Point, hit.Distance, hit.Normal) : RaycastHit.None;
    }

    /// <inheritdoc/>
    public Vec3 SampleNearestWalkable(Vec3 point) => Space.SetNetSnap(point);

    /// <inheritdoc/>
    public float SampleHeight(Vec3 point) => Space.NearestFloor(point) is { Found: true } hit ? hit.Point.Y : float.NaN;

    /// <inheritdoc cref="NativeObject.Dispose"/>
    public virtual void Dispose() => Space.Dispose();

    internal static Geodata GroundOf(IGeoData geo) => geo switch
    {
        null => throw new ArgumentNullException(nameof(geo)),
        NativeGeoData { Space: Geodata ground } => ground,
        _ => throw new NotSupportedException($"A {geo.GetType().Name} is not a grid or a navmesh."),
    };

    internal static NativeGeoData Wrap(Geodata ground) => ground.Layout.Kind switch
    {
        GeodataKind.HeightGrid => new GridGeoData(ground),
        GeodataKind.LayeredGrid => new LayeredGridGeoData(ground),
        GeodataKind.Navmesh => new NavMeshGeoData(ground),
        _ => throw new NotSupportedException("Sectors that Underfoot baked are opened with Underfoot.World.Open."),
    };
}
