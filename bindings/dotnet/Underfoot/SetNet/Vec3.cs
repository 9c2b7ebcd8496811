namespace Underfoot.SetNet.GeoData;

/// <summary>
/// SetNet's point or direction, with Y up. It converts to and from <see cref="Underfoot.Vec3"/> by itself.
/// </summary>
public readonly struct Vec3(float x, float y, float z) : IEquatable<Vec3>
{
    /// <summary>The origin.</summary>
    public static readonly Vec3 Zero;

    /// <summary>To the right.</summary>
    public readonly float X = x;

    /// <summary>Up.</summary>
    public readonly float Y = y;

    /// <summary>Toward the viewer.</summary>
    public readonly float Z = z;

    /// <summary>The distance from the origin.</summary>
    public float Length => Own.Length;

    /// <summary>The square of that.</summary>
    public float LengthSquared => Dot(this, this);

    /// <summary>The same direction at length 1, or zero if it is no longer than 1e-6.</summary>
    public Vec3 Normalized => Length > 1e-6f ? this * (1 / Length) : Zero;

    private Underfoot.Vec3 Own => this;

    /// <summary>The same point.</summary>
    public static implicit operator Underfoot.Vec3(Vec3 point) => new(point.X, point.Y, point.Z);

    /// <summary>The same point.</summary>
    public static implicit operator Vec3(Underfoot.Vec3 point) => new(point.X, point.Y, point.Z);

    /// <summary>The sum.</summary>
    public static Vec3 operator +(Vec3 a, Vec3 b) => a.Own + b.Own;

    /// <summary>The difference.</summary>
    public static Vec3 operator -(Vec3 a, Vec3 b) => a.Own - b.Own;

    /// <summary>The opposite.</summary>
    public static Vec3 operator -(Vec3 a) => -a.Own;

    /// <summary>The same direction, scaled.</summary>
    public static Vec3 operator *(Vec3 a, float s) => a.Own * s;

    /// <summary>The same direction, scaled.</summary>
    public static Vec3 operator *(float s, Vec3 a) => a.Own * s;

    /// <summary>The distance between two points.</summary>
    public static float Distance(Vec3 a, Vec3 b) => a.Own.Distance(b);

    /// <summary>The square of that.</summary>
    public static float DistanceSquared(Vec3 a, Vec3 b) => (b - a).LengthSquared;

    /// <summary>The distance between two points in plan.</summary>
    public static float HorizontalDistance(Vec3 a, Vec3 b) => Distance(a, new(b.X, a.Y, b.Z));

    /// <summary>The dot product.</summary>
    public static float Dot(Vec3 a, Vec3 b) => (a.X * b.X) + (a.Y * b.Y) + (a.Z * b.Z);

    /// <summary>The cross product.</summary>
    public static Vec3 Cross(Vec3 a, Vec3 b) =>
        new((a.Y * b.Z) - (b.Y * a.Z), (a.Z * b.X) - (b.Z * a.X), (a.X * b.Y) - (b.X * a.Y));

    /// <summary>The point that is a part <paramref name="t"/> of the way from one to another.</summary>
    public static Vec3 Lerp(Vec3 a, Vec3 b, float t) => a + (t * (b - a));

    /// <inheritdoc/>
    public bool Equals(Vec3 other) => Own.Equals(other.Own);

    /// <inheritdoc/>
    public override bool Equals(object? obj) => obj is Vec3 other && Equals(other);

    /// <inheritdoc/>
    public override int GetHashCode() => Own.GetHashCode();

    /// <inheritdoc/>
    public override string ToString() => Own.ToString();
}

/// <summary>An axis-aligned box.</summary>
public readonly struct Bounds(Vec3 min, Vec3 max)
{
    /// <summary>The corner with the lowest coordinates.</summary>
    public readonly Vec3 Min = min;

    /// <summary>The corner with the highest coordinates.</summary>
    public readonly Vec3 Max = max;

    /// <summary>Its middle.</summary>
    public Vec3 Center => Vec3.Lerp(Min, Max, 0.5f);

    /// <summary>Its extent along each axis.</summary>
    public Vec3 Size => Max - Min;

    /// <summary>The same box.</summary>
    public static implicit operator Aabb(Bounds box) => new(box.Min, box.Max);

    /// <summary>The same box.</summary>
    public static implicit operator Bounds(Aabb box) => new(box.Min, box.Max);

    /// <summary>Whether a point is inside or on a face.</summary>
    public bool Contains(Vec3 p) => IsAscending(Min, p) && IsAscending(p, Max);

    private static bool IsAscending(Vec3 low, Vec3 high) => low.X <= high.X && low.Y <= high.Y && low.Z <= high.Z;
}

/// <summary>What a ray met, if anything.</summary>
public readonly struct RaycastHit(bool hit, Vec3 point, float distance, Vec3 normal)
{
    /// <summary>A miss, which is infinitely far away.</summary>
    public static readonly RaycastHit None = new(false, default, float.PositiveInfinity, default);

    /// <summary>Whether it met anything.</summary>
    public readonly bool Hit = hit;

    /// <summary>Where it did.</summary>
    public readonly Vec3 Point = point;

    /// <summary>How far that is from the ray's origin.</summary>
    public readonly float Distance = distance;

    /// <summary>The unit normal of the surface there.</summary>
    public readonly Vec3 Normal = normal;
}
