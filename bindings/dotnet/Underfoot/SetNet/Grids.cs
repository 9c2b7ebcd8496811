namespace Underfoot.SetNet.GeoData;

/// <summary>What both kinds of grid have.</summary>
public abstract class CellGeoData : NativeGeoData
{
    [ThreadStatic] private static List<Floor>? t_floors;
    private protected readonly Geodata Ground;

    private protected CellGeoData(Geodata ground) : base(ground, ground.Layout.Bounds) => Ground = ground;

    /// <summary>The corner of the first cell.</summary>
    public Vec3 Origin => Ground.Layout.Origin;

    /// <summary>A cell's width.</summary>
    public float CellSize => Ground.Layout.CellSize;

    /// <summary>The cells along X.</summary>
    public int Width => Ground.Layout.Width;

    /// <summary>The cells along Z.</summary>
    public int Depth => Ground.Layout.Depth;

    /// <summary>The highest rise or fall between cells that can be walked.</summary>
    public float MaxStep => Ground.Layout.MaxStep;

    /// <summary>Finds the cell over or under a point, and says whether that is in the grid.</summary>
    public bool WorldToCell(Vec3 p, out int cx, out int cz)
    {
        var offset = p - Origin;
        (cx, cz) = ((int)Math.Floor((float)(offset.X / CellSize)), (int)Math.Floor((float)(offset.Z / CellSize)));
        return (uint)cx < Width && (uint)cz < Depth;
    }

    private protected List<Floor> Floors(int cx, int cz)
    {
        Ground.Floors(cx, cz, t_floors ??= []);
        return t_floors;
    }
}

/// <summary>Square cells that are each empty, a wall or level ground. A point's Y is ignored for standing.</summary>
public sealed class GridGeoData : CellGeoData
{
    internal GridGeoData(Geodata ground) : base(ground) { }

    /// <summary>Whether a cell is in the grid and is ground.</summary>
    public bool IsWalkableCell(int cx, int cz) =>
        Floors(cx, cz) is { Count: 1 } floors && floors[0].Kind == FloorKind.Walkable;

    /// <summary>The middle of a cell of the grid, at its height.</summary>
    public Vec3 CellCenter(int cx, int cz) =>
        new(Origin.X + ((cx + 0.5f) * CellSize), Floors(cx, cz)[0].Height, Origin.Z + ((cz + 0.5f) * CellSize));
}

/// <summary>
/// Square cells that are each a wall or any number of floors. A point is on the one nearest in height.
/// </summary>
public sealed class LayeredGridGeoData : CellGeoData
{
    internal LayeredGridGeoData(Geodata ground) : base(ground) { }

    /// <summary>How far over or under a layer a point still stands on it.</summary>
    public float LayerMatchTolerance => Ground.Layout.Tolerance;
}
