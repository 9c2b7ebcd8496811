namespace Underfoot.SetNet.GeoData;

/// <summary>Triangles that are ground, in any number of storeys. They are joined by position.</summary>
public sealed class NavMeshGeoData : NativeGeoData
{
    private readonly List<Underfoot.Vec3> _vertices = [];
    private readonly List<int> _indices = [];

    internal NavMeshGeoData(Geodata ground) : base(ground, ground.Layout.Bounds)
    {
        Stored = ground;
        ground.Vertices(_vertices);
        ground.Indices(_indices);
    }

    /// <summary>How many triangles there are.</summary>
    public int TriangleCount => _indices.Count / 3;

    /// <summary>Has no effect, since straight walks are exact and take no samples.</summary>
    public float WalkSampleStep { get; set; } = 0.5f;

    /// <summary>How far over or under the mesh a point still stands on it. Setting it builds the mesh again.</summary>
    public float WalkYTolerance
    {
        get => GroundOf(this).Layout.Tolerance;
        set
        {
            Space = Geodata.Navmesh(_vertices.ToArray(), _indices.ToArray(), new() { Tolerance = value });
            Walk = Space.DefaultWalk();
        }
    }

    // The mesh without its tolerance, which a file cannot hold.
    internal Geodata Stored { get; }

    /// <summary>A navmesh with three indices for each triangle.</summary>
    public static NavMeshGeoData FromTriangles(Vec3[] vertices, int[] triangleIndices)
    {
        if (vertices is null) throw new ArgumentNullException(nameof(vertices));
        if (triangleIndices?.Length % 3 != 0)
        {
            throw new ArgumentException("A triangle takes three.", nameof(triangleIndices));
        }
        return new(Geodata.Navmesh(Array.ConvertAll(vertices, vertex => (Underfoot.Vec3)vertex), triangleIndices!));
    }

    /// <summary>Of the triangles over or under a point, the one nearest in height, or -1.</summary>
    public int TriangleAt(Vec3 p) => Stored.TriangleAt(p);

    /// <summary>A triangle's corners.</summary>
    public void GetTriangle(int t, out Vec3 a, out Vec3 b, out Vec3 c) =>
        (a, b, c) = (Corner(t, 0), Corner(t, 1), Corner(t, 2));

    /// <summary>The mean of a triangle's corners.</summary>
    public Vec3 TriangleCentroid(int t) => (Corner(t, 0) + Corner(t, 1) + Corner(t, 2)) * (1f / 3);

    /// <inheritdoc/>
    public override void Dispose()
    {
        Stored.Dispose();
        base.Dispose();
    }

    private Vec3 Corner(int triangle, int corner) => _vertices[_indices[(3 * triangle) + corner]];
}
