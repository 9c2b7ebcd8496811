namespace Underfoot;

public abstract partial class QuerySpace
{
    /// <summary>
    /// Fills <paramref name="path"/> with the cheapest path of cells across the floors. A floor stands for the cell
    /// that a body's feet are in there, which on voxels is the empty one.
    /// </summary>
    public Status CellPath(Cell from, Cell to, CellPath path, Moves? moves = null)
    {
        using var movesLent = Moves.Lend(moves);
        uf_space_cell_path(Handle, from, in to, 1, in movesLent.Raw, Of(path, nameof(path)), out var answer).Check();
        return answer;
    }

    /// <summary>The same, to whichever goal is cheapest to reach.</summary>
    public Status CellPathToNearest(Cell from, Slice<Cell> goals, CellPath path, Moves? moves = null)
    {
        using var movesLent = Moves.Lend(moves);
        uf_space_cell_path(
            Handle, from, in goals.First, goals.Count, in movesLent.Raw, Of(path, nameof(path)),
            out var answer).Check();
        return answer;
    }

    /// <summary>Whether any path of cells joins two: complete if so.</summary>
    public Status CellReachable(Cell from, Cell to, Moves? moves = null)
    {
        using var movesLent = Moves.Lend(moves);
        uf_space_cell_reachable(Handle, from, to, in movesLent.Raw, out var answer).Check();
        return answer;
    }

    /// <summary>Fills <paramref name="range"/> with the cells that a unit can get to for at most a cost.</summary>
    public Status CellRange(Cell from, float maxCost, CellRange range, Moves? moves = null)
    {
        using var movesLent = Moves.Lend(moves);
        uf_space_cell_range(Handle, from, maxCost, in movesLent.Raw, Of(range, nameof(range)), out var answer).Check();
        return answer;
    }

    /// <summary>
    /// Fills <paramref name="field"/> with the way to the nearest source from every cell where that costs at most so
    /// much.
    /// </summary>
    public Status CellField(Slice<Cell> sources, float maxCost, CellField field, Moves? moves = null)
    {
        using var movesLent = Moves.Lend(moves);
        uf_space_cell_field(
            Handle, in sources.First, sources.Count, maxCost, in movesLent.Raw, Of(field, nameof(field)),
            out var answer).Check();
        return answer;
    }

    /// <summary>
    /// The cell of the floor that a unit at a point stands on or would drop to, if it can stand there.
    /// </summary>
    public Cell? CellUnder(Vec3 at, Moves? moves = null)
    {
        using var movesLent = Moves.Lend(moves);
        uf_space_cell_under(Handle, at, in movesLent.Raw, out var answer, out var found).Check();
        return found ? answer : null;
    }

    /// <summary>The point on the ground in the middle of a cell, if a unit can stand there.</summary>
    public Vec3? CellPoint(Cell cell, Moves? moves = null)
    {
        using var movesLent = Moves.Lend(moves);
        uf_space_cell_point(Handle, cell, in movesLent.Raw, out var answer, out var found).Check();
        return found ? answer : null;
    }
}
