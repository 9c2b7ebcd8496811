using System.Runtime.InteropServices;

namespace Underfoot;

/// <summary>Where a path should end. A plain point converts to one.</summary>
public readonly struct Goal
{
    private readonly Vec3 _point;
    private readonly float _within;
    private readonly ArraySegment<Vec3> _nearestOf;

    private Goal(Vec3 point, float within, ArraySegment<Vec3> nearestOf) =>
        (_point, _within, _nearestOf) = (point, within, nearestOf);

    /// <summary>The point itself.</summary>
    public static implicit operator Goal(Vec3 point) => new(point, 0, default);

    /// <summary>
    /// Anywhere at most a distance from a point, which need not be standable. At 0 it is the point itself.
    /// </summary>
    public static Goal Within(Vec3 point, float distance) => new(point, distance, default);

    /// <summary>Whichever of the points is cheapest to reach. <see cref="PathInfo.GoalIndex"/> says which.</summary>
    public static Goal NearestOf(Vec3[] points) => NearestOf(new ArraySegment<Vec3>(points));

    /// <summary>Whichever of some of an array's points is cheapest to reach.</summary>
    public static Goal NearestOf(ArraySegment<Vec3> points) =>
        points.Array is null ? throw new ArgumentNullException(nameof(points)) : new(default, 0, points);

    internal static unsafe Lent<UfGoal> Lend(Goal goal)
    {
        var lent = new Lent<UfGoal> { Raw = { struct_size = sizeof(UfGoal) } };
        (lent.Raw.point, lent.Raw.within) = (goal._point, goal._within);
        lent.Raw.nearest_of = (IntPtr)((Vec3*)lent.Pins.Add(goal._nearestOf.Array, out _) + goal._nearestOf.Offset);
        lent.Raw.count = (nuint)goal._nearestOf.Count;
        return lent;
    }
}

[StructLayout(LayoutKind.Sequential)]
internal struct UfGoal
{
    public int struct_size;
    public Vec3 point;
    public float within;
    public IntPtr nearest_of;
    public nuint count;
}
