namespace Underfoot;

/// <summary>Cells to read and to search: a <see cref="CellGrid"/>, or that of a world.</summary>
public class CellView : NativeView
{
    internal CellView(Handle handle) : base(handle) { }

    /// <summary>The first and the last cell of the grid's box.</summary>
    public void Extent(out Cell min, out Cell max) => uf_cells_extent(Handle, out min, out max).Check();

    /// <summary>What is in a cell, inside the grid or not.</summary>
    public CellInfo Get(Cell cell)
    {
        uf_cells_get(Handle, cell, out var answer).Check();
        return answer;
    }

    /// <summary>The cell that holds a point, unless that is outside the grid.</summary>
    public Cell? CellAt(Vec3 point)
    {
        uf_cells_cell_at(Handle, point, out var answer, out var found).Check();
        return found ? answer : null;
    }

    /// <summary>The centre of a cell in world units, half way up.</summary>
    public Vec3 CellCenter(Cell cell)
    {
        uf_cells_cell_center(Handle, cell, out var answer).Check();
        return answer;
    }

    /// <summary>The walkable cell nearest to one, if any is at most so many cells from it.</summary>
    public Cell? NearestWalkable(Cell cell, int radius)
    {
        uf_cells_nearest_walkable(
            Handle, cell, (int)Size(radius, nameof(radius)), out var answer, out var found).Check();
        return found ? answer : null;
    }

    /// <summary>
    /// Fills <paramref name="path"/> with the cheapest one between two cells, and says how the search ended.
    /// </summary>
    public Status Path(Cell from, Cell to, CellPath path, Moves? moves = null)
    {
        using var movesLent = Moves.Lend(moves);
        uf_cells_path(Handle, from, in to, 1, in movesLent.Raw, Of(path, nameof(path)), out var answer).Check();
        return answer;
    }

    /// <summary>The same, to whichever goal is cheapest to reach.</summary>
    public Status PathToNearest(Cell from, Slice<Cell> goals, CellPath path, Moves? moves = null)
    {
        using var movesLent = Moves.Lend(moves);
        uf_cells_path(
            Handle, from, in goals.First, goals.Count, in movesLent.Raw, Of(path, nameof(path)),
            out var answer).Check();
        return answer;
    }

    /// <summary>Whether any path joins two cells: complete if so. It is mostly a look-up.</summary>
    public Status Reachable(Cell from, Cell to, Moves? moves = null)
    {
        using var movesLent = Moves.Lend(moves);
        uf_cells_reachable(Handle, from, to, in movesLent.Raw, out var answer).Check();
        return answer;
    }

    /// <summary>Fills <paramref name="range"/> with the cells that a unit can get to for at most a cost.</summary>
    public Status Range(Cell from, float maxCost, CellRange range, Moves? moves = null)
    {
        using var movesLent = Moves.Lend(moves);
        uf_cells_range(Handle, from, maxCost, in movesLent.Raw, Of(range, nameof(range)), out var answer).Check();
        return answer;
    }

    /// <summary>
    /// Fills <paramref name="field"/> with the way to the nearest source from every cell where that costs at most so
    /// much.
    /// </summary>
    public Status Field(Slice<Cell> sources, float maxCost, CellField field, Moves? moves = null)
    {
        using var movesLent = Moves.Lend(moves);
        uf_cells_field(
            Handle, in sources.First, sources.Count, maxCost, in movesLent.Raw, Of(field, nameof(field)),
            out var answer).Check();
        return answer;
    }

    /// <summary>Whether no opaque cell or thin wall lies between the centres of two cells. It is symmetric.</summary>
    public bool LineOfSight(Cell from, Cell to)
    {
        uf_cells_line_of_sight(Handle, from, to, out var answer).Check();
        return answer;
    }

    /// <summary>Whether each pair of cells see each other.</summary>
    public void LinesOfSight(Slice<Cell> from, Slice<Cell> to, List<bool> visible)
    {
        var room = Room.ForBytes(SameCount(from.Count, to.Count, nameof(to)));
        uf_cells_lines_of_sight(Handle, in from.First, in to.First, to.Count, out room.First).Check();
        room.CopyTo(visible);
    }

    /// <summary>The first thing that stops the line of sight, if anything does.</summary>
    public Blocker? SightBlocker(Cell from, Cell to)
    {
        uf_cells_sight_blocker(Handle, from, to, out var answer, out var found).Check();
        return found ? answer : null;
    }

    /// <summary>
    /// Fills <paramref name="view"/> with exactly the cells within a radius to which a viewer has a line of sight.
    /// </summary>
    public void FieldOfView(Cell viewer, float radius, FieldOfView view) =>
        uf_cells_field_of_view(Handle, viewer, radius, Of(view, nameof(view))).Check();

    /// <summary>A grid of its own with the same cells. It takes constant time.</summary>
    public CellGrid Clone()
    {
        uf_cells_clone(Handle, out var handle).Check();
        return new(handle);
    }

    /// <summary>A grid with the same cells elsewhere in the world.</summary>
    public CellGrid Placed(Vec3 origin, Vec3 cellSize)
    {
        uf_cells_placed(Handle, origin, cellSize, out var handle).Check();
        return new(handle);
    }
}
