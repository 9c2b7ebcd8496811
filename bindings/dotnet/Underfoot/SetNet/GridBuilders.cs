namespace Underfoot.SetNet.GeoData;

// The size and settings that both builders start with.
internal readonly struct GridPlan
{
    private const long MostCells = 1 << 28;
    public readonly GeodataOptions Options;
    public readonly int Width, Depth;

    public GridPlan(Vec3 origin, float cellSize, int width, int depth)
    {
        var wrong = !(cellSize > 0) ? nameof(cellSize) : width < 1 ? nameof(width) : depth < 1 ? nameof(depth) : null;
        if (wrong is not null) throw new ArgumentOutOfRangeException(wrong, "It must be above 0.");
        if ((long)width * depth > MostCells)
        {
            throw new ArgumentOutOfRangeException(nameof(width), "A grid has at most 2^28 cells.");
        }
        (Options, Width, Depth) = (new() { Origin = origin, CellSize = cellSize }, width, depth);
    }

    public bool Has(int cx, int cz) => (uint)cx < Width && (uint)cz < Depth;
}

/// <summary>
/// Gathers the cells of a <see cref="GridGeoData"/>. The last write wins, and those outside the grid are ignored.
/// </summary>
public sealed class GridGeoDataBuilder
{
    private readonly GridPlan _plan;
    private readonly Floor[] _cells;

    /// <summary>Starts on empty cells, with a step of 1.</summary>
    public GridGeoDataBuilder(Vec3 origin, float cellSize, int width, int depth)
    {
        _plan = new(origin, cellSize, width, depth);
        _cells = new Floor[width * depth];
    }

    /// <summary>Makes a cell ground.</summary>
    public GridGeoDataBuilder SetWalkable(int cx, int cz, float height = 0) => Set(cx, cz, FloorKind.Walkable, height);

    /// <summary>Makes a cell a wall.</summary>
    public GridGeoDataBuilder SetBlocked(int cx, int cz) => Set(cx, cz, FloorKind.Blocked, null);

    /// <summary>Sets the highest rise or fall between cells that can be walked.</summary>
    public GridGeoDataBuilder SetMaxStep(float maxStep)
    {
        _plan.Options.MaxStep = maxStep;
        return this;
    }

    /// <summary>
    /// Sets every cell from its X and Z, row by row. One that is both walkable and blocked is a wall.
    /// </summary>
    public GridGeoDataBuilder Fill(Func<int, int, (bool walkable, bool blocked, float height)> cell)
    {
        if (cell is null) throw new ArgumentNullException(nameof(cell));
        for (var index = 0; index < _cells.Length; index++)
        {
            var (walkable, blocked, height) = cell(index % _plan.Width, index / _plan.Width);
            _cells[index] = new(blocked ? FloorKind.Blocked : walkable ? FloorKind.Walkable : FloorKind.Empty, height);
        }
        return this;
    }

    /// <summary>The grid as it is so far.</summary>
    public GridGeoData Build() => new(Geodata.HeightGrid(_plan.Width, _plan.Depth, _cells, _plan.Options));

    private GridGeoDataBuilder Set(int cx, int cz, FloorKind kind, float? height)
    {
        if (!_plan.Has(cx, cz)) return this;
        ref var cell = ref _cells[(cz * _plan.Width) + cx];
        cell = new(kind, height ?? cell.Height);
        return this;
    }
}

/// <summary>Gathers the cells of a <see cref="LayeredGridGeoData"/>. Writes outside the grid are ignored.</summary>
public sealed class LayeredGridGeoDataBuilder
{
    private readonly GridPlan _plan;
    private readonly List<Layer> _layers = [];

    /// <summary>Starts on empty cells, with a step of 1 and a tolerance of 2.</summary>
    public LayeredGridGeoDataBuilder(Vec3 origin, float cellSize, int width, int depth) =>
        _plan = new(origin, cellSize, width, depth);

    /// <summary>Adds a floor to a cell, which is then no wall. No query sees one that is not walkable.</summary>
    public LayeredGridGeoDataBuilder AddLayer(int cx, int cz, float height, bool walkable = true) =>
        Add(cx, cz, new(walkable ? FloorKind.Walkable : FloorKind.Empty, height));

    /// <summary>Makes a cell a wall at every height, and drops its floors.</summary>
    public LayeredGridGeoDataBuilder SetWall(int cx, int cz) => Add(cx, cz, new(FloorKind.Blocked, 0));

    /// <summary>Sets the highest rise or fall between cells that can be walked.</summary>
    public LayeredGridGeoDataBuilder SetMaxStep(float maxStep)
    {
        _plan.Options.MaxStep = maxStep;
        return this;
    }

    /// <summary>Sets how far over or under a floor a point still stands on it.</summary>
    public LayeredGridGeoDataBuilder SetLayerMatchTolerance(float tolerance)
    {
        _plan.Options.Tolerance = tolerance;
        return this;
    }

    /// <summary>The grid as it is so far.</summary>
    public LayeredGridGeoData Build() =>
        new(Geodata.LayeredGrid(_plan.Width, _plan.Depth, _layers.ToArray(), _plan.Options));

    private LayeredGridGeoDataBuilder Add(int cx, int cz, Floor floor)
    {
        if (_plan.Has(cx, cz)) _layers.Add(new(cx, cz, floor, closedExits: 0));
        return this;
    }
}
