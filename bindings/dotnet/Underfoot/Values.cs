namespace Underfoot;

/// <summary>A set of the 32 layers that things can be on. Cast any bits to it.</summary>
[Flags]
public enum Layers : uint
{
    /// <summary>No layer.</summary>
    None = 0,

    /// <summary>Layer 0, where things are unless told otherwise.</summary>
    Default = 1,

    /// <summary>Every layer.</summary>
    All = uint.MaxValue,
}

public readonly partial struct Vec3 : IEquatable<Vec3>
{
    /// <summary>The origin.</summary>
    public static Vec3 Zero => default;

    /// <summary>The distance from the origin.</summary>
    public float Length => (float)Math.Sqrt(((double)X * X) + ((double)Y * Y) + ((double)Z * Z));

    /// <summary>The sum.</summary>
    public static Vec3 operator +(Vec3 a, Vec3 b) => new(a.X + b.X, a.Y + b.Y, a.Z + b.Z);

    /// <summary>The difference.</summary>
    public static Vec3 operator -(Vec3 a, Vec3 b) => new(a.X - b.X, a.Y - b.Y, a.Z - b.Z);

    /// <summary>The opposite.</summary>
    public static Vec3 operator -(Vec3 a) => a * -1;

    /// <summary>The same direction, scaled.</summary>
    public static Vec3 operator *(Vec3 a, float factor) => new(a.X * factor, a.Y * factor, a.Z * factor);

    /// <summary>Whether they are the same point.</summary>
    public static bool operator ==(Vec3 a, Vec3 b) => a.Equals(b);

    /// <summary>Whether they are different points.</summary>
    public static bool operator !=(Vec3 a, Vec3 b) => !a.Equals(b);

    /// <summary>The distance to another point.</summary>
    public float Distance(Vec3 other) => (this - other).Length;

    /// <inheritdoc/>
    public bool Equals(Vec3 other) => X.Equals(other.X) && Y.Equals(other.Y) && Z.Equals(other.Z);

    /// <inheritdoc/>
    public override bool Equals(object? obj) => obj is Vec3 other && Equals(other);

    /// <inheritdoc/>
    public override int GetHashCode() => (X, Y, Z).GetHashCode();

    /// <inheritdoc/>
    public override string ToString() => FormattableString.Invariant($"({X}, {Y}, {Z})");
}

public readonly partial struct Cell : IEquatable<Cell>
{
    /// <summary>The sum.</summary>
    public static Cell operator +(Cell a, Cell b) => new(a.X + b.X, a.Y + b.Y, a.Z + b.Z);

    /// <summary>Whether they are the same cell.</summary>
    public static bool operator ==(Cell a, Cell b) => a.Equals(b);

    /// <summary>Whether they are different cells.</summary>
    public static bool operator !=(Cell a, Cell b) => !a.Equals(b);

    /// <inheritdoc/>
    public bool Equals(Cell other) => X == other.X && Y == other.Y && Z == other.Z;

    /// <inheritdoc/>
    public override bool Equals(object? obj) => obj is Cell other && Equals(other);

    /// <inheritdoc/>
    public override int GetHashCode() => (X, Y, Z).GetHashCode();

    /// <inheritdoc/>
    public override string ToString() => FormattableString.Invariant($"({X}, {Y}, {Z})");
}

public readonly partial struct Ray3
{
    /// <summary>A ray with no end.</summary>
    public Ray3(Vec3 origin, Vec3 direction) : this(origin, direction, float.PositiveInfinity) { }

    /// <summary>The segment between two points, which must differ.</summary>
    public static Ray3 Between(Vec3 from, Vec3 to) => new(from, to - from, from.Distance(to));
}

/// <summary>Rows for the game's own arrays.</summary>
public static class Ids
{
    /// <summary>A small number for keeping data on each box. A removed box's number is given out again.</summary>
    public static int Index(this BoxId id) => (int)uf_box_id_index(id);

    /// <summary>An agent's row in <see cref="Crowd.Positions"/>. A removed agent's row is given out again.</summary>
    public static int Index(this AgentId id) => (int)uf_agent_id_index(id);
}
