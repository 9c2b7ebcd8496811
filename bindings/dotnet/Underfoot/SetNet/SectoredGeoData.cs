using System.Globalization;

namespace Underfoot.SetNet.GeoData;

/// <summary>
/// Grids and navmeshes as one ground, side by side or stacked. It is crossed wherever their floors meet.
/// </summary>
public sealed class SectoredGeoData : NativeGeoData
{
    internal SectoredGeoData(World world, Bounds bounds, Sector[] sectors) : base(world, bounds) =>
        Sectors = Array.AsReadOnly(sectors);

    /// <summary>Its sectors, in the order in which they were added.</summary>
    public IReadOnlyList<Sector> Sectors { get; }

    /// <summary>Finds the sector whose box is over or under a point and nearest in height, or gives -1.</summary>
    public bool TryGetSector(Vec3 p, out int sectorIndex)
    {
        sectorIndex = Space.SectorAt(p, out var name) ? 0 : -1;
        // Its name in the world is its index, read here without making a string.
        for (var at = 0; name.Items[at] != 0; at++) sectorIndex = (10 * sectorIndex) + name.Items[at] - '0';
        return sectorIndex >= 0;
    }

    /// <summary>Some ground with a name, and the box that it owns.</summary>
    public readonly struct Sector(string id, IGeoData geo, Bounds bounds)
    {
        /// <summary>Its name, which need not be unique.</summary>
        public readonly string Id = id;

        /// <summary>Its ground.</summary>
        public readonly IGeoData Geo = geo;

        /// <summary>The box that it owns.</summary>
        public readonly Bounds Bounds = bounds;
    }
}

/// <summary>Gathers the sectors of a <see cref="SectoredGeoData"/>. Each is a grid or a navmesh.</summary>
public sealed class SectoredGeoDataBuilder
{
    private readonly List<SectoredGeoData.Sector> _sectors = [];

    /// <summary>Adds a sector that owns the box round its ground.</summary>
    public SectoredGeoDataBuilder Add(string id, IGeoData geo) =>
        Add(id, geo, NativeGeoData.GroundOf(geo).Layout.Bounds);

    /// <summary>Adds a sector that owns a box.</summary>
    public SectoredGeoDataBuilder Add(string id, IGeoData geo, Bounds bounds)
    {
        NativeGeoData.GroundOf(geo);
        _sectors.Add(new(id, geo, bounds));
        return this;
    }

    /// <summary>The ground of the sectors so far, of which there must be at least one.</summary>
    public SectoredGeoData Build()
    {
        if (_sectors.Count == 0) throw new ArgumentException("There must be at least one sector.");
        using var builder = new WorldBuilder();
        var (min, max) = (_sectors[0].Bounds.Min, _sectors[0].Bounds.Max);
        for (var index = 0; index < _sectors.Count; index++)
        {
            var box = _sectors[index].Bounds;
            builder.Sector(index.ToString(CultureInfo.InvariantCulture), NativeGeoData.GroundOf(_sectors[index].Geo),
                (Aabb)box);
            (min, max) = (Pick(Math.Min, min, box.Min), Pick(Math.Max, max, box.Max));
        }
        return new(builder.Build(), new(min, max), _sectors.ToArray());
    }

    private static Vec3 Pick(Func<float, float, float> pick, Vec3 a, Vec3 b) =>
        new(pick(a.X, b.X), pick(a.Y, b.Y), pick(a.Z, b.Z));
}
