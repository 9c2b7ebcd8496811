namespace Underfoot;

/// <summary>The cheapest way over cells to a goal, or why there is none. Keep one and fill it again.</summary>
public sealed class CellPath : NativeObject
{
    /// <summary>An empty path, for searches to fill.</summary>
    public CellPath() : base(Made(uf_cell_path_new(out var handle), handle)) { }

    /// <summary>Its status and its measures.</summary>
    public CellPathInfo Info
    {
        get
        {
            uf_cell_path_info(Handle, out var answer).Check();
            return answer;
        }
    }

    /// <summary>Its cells from the start to the end, both included.</summary>
    public void Cells(List<Cell> cells)
    {
        var room = Room.For(cells);
        while (room.Retry(uf_cell_path_cells(Handle, out room.First, room.Capacity, out room.Count))) { }
    }
}

/// <summary>
/// The cells that a unit can stop on within some cost, with the path to each. Keep one and fill it again.
/// </summary>
public sealed class CellRange : NativeObject
{
    /// <summary>An empty range, for searches to fill.</summary>
    public CellRange() : base(Made(uf_cell_range_new(out var handle), handle)) { }

    /// <summary>Its cells, cheapest first.</summary>
    public void Cells(List<Cell> cells)
    {
        var room = Room.For(cells);
        while (room.Retry(uf_cell_range_cells(Handle, out room.First, room.Capacity, out room.Count))) { }
    }

    /// <summary>The cost of the cheapest path to a cell, if that is in the range.</summary>
    public float? CostTo(Cell cell)
    {
        uf_cell_range_cost_to(Handle, cell, out var answer, out var found).Check();
        return found ? answer : null;
    }

    /// <summary>Fills <paramref name="path"/> with the cheapest one to a cell, with no new search.</summary>
    public Status PathTo(Cell cell, CellPath path)
    {
        uf_cell_range_path_to(Handle, cell, Of(path, nameof(path)), out var answer).Check();
        return answer;
    }
}

/// <summary>For each cell, the cost and the way to the nearest source. Keep one and fill it again.</summary>
public sealed class CellField : NativeObject
{
    /// <summary>An empty field, for searches to fill.</summary>
    public CellField() : base(Made(uf_cell_field_new(out var handle), handle)) { }

    /// <summary>The cells that have a way to a source. Each comes after the one that it leads to.</summary>
    public void Cells(List<Cell> cells)
    {
        var room = Room.For(cells);
        while (room.Retry(uf_cell_field_cells(Handle, out room.First, room.Capacity, out room.Count))) { }
    }

    /// <summary>The cost from a cell to its nearest source, if it is in the field.</summary>
    public float? Cost(Cell cell)
    {
        uf_cell_field_cost(Handle, cell, out var answer, out var found).Check();
        return found ? answer : null;
    }

    /// <summary>The cell to move to from this one. There is none on a source, or outside the field.</summary>
    public Cell? Next(Cell cell)
    {
        uf_cell_field_next(Handle, cell, out var answer, out var found).Check();
        return found ? answer : null;
    }

    /// <summary>Fills <paramref name="path"/> with the whole way from a cell to its nearest source.</summary>
    public Status PathFrom(Cell cell, CellPath path)
    {
        uf_cell_field_path_from(Handle, cell, Of(path, nameof(path)), out var answer).Check();
        return answer;
    }
}

/// <summary>The cells that a viewer sees, or a side of viewers. Keep one and fill it again.</summary>
public sealed class FieldOfView : NativeObject
{
    /// <summary>A view of nothing, to fill.</summary>
    public FieldOfView() : base(Made(uf_field_of_view_new(out var handle), handle)) { }

    /// <summary>The cells seen, by Y, then Z, then X.</summary>
    public void Cells(List<Cell> cells)
    {
        var room = Room.For(cells);
        while (room.Retry(uf_field_of_view_cells(Handle, out room.First, room.Capacity, out room.Count))) { }
    }

    /// <summary>Whether a cell is seen.</summary>
    public bool Contains(Cell cell)
    {
        uf_field_of_view_contains(Handle, cell, out var answer).Check();
        return answer;
    }

    /// <summary>Forgets every cell.</summary>
    public void Clear() => uf_field_of_view_clear(Handle).Check();

    /// <summary>Adds the cells that another sees.</summary>
    public void UnionWith(FieldOfView other) => uf_field_of_view_union_with(Handle, Of(other, nameof(other))).Check();

    /// <summary>Takes away the cells that another sees.</summary>
    public void DifferenceWith(FieldOfView other) =>
        uf_field_of_view_difference_with(Handle, Of(other, nameof(other))).Check();
}
