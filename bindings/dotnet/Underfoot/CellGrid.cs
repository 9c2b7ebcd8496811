namespace Underfoot;

/// <summary>
/// Cells to change: a <see cref="CellGrid"/>, or a world's in an <see cref="Edit"/>. Boxes of cells include both
/// corners.
/// </summary>
public class CellWriter : CellView
{
    internal CellWriter(Handle handle) : base(handle) { }

    /// <summary>Blocks or opens a cell. That also makes it opaque or clear.</summary>
    public void SetBlocked(Cell cell, bool blocked) => uf_cells_set_blocked(Handle, cell, blocked).Check();

    /// <summary>Makes a blocked cell clear (a pit) or an open one opaque (smoke).</summary>
    public void SetOpaque(Cell cell, bool opaque) => uf_cells_set_opaque(Handle, cell, opaque).Check();

    /// <summary>Blocks or opens a box of cells.</summary>
    public void FillBox(Cell min, Cell max, bool blocked) => uf_cells_fill_box(Handle, min, max, blocked).Check();

    /// <summary>Overwrites a box of cells. A byte that is not 0 blocks. X changes fastest and Z slowest.</summary>
    public void WriteRegion(Cell min, Cell max, Slice<byte> blocked) =>
        uf_cells_write_region(Handle, min, max, in blocked.First, blocked.Count).Check();

    /// <summary>Sets the cost of entering the columns of a box.</summary>
    public void FillCost(Cell min, Cell max, float cost) => uf_cells_fill_cost(Handle, min, max, cost).Check();

    /// <summary>
    /// Puts up or takes down a thin wall between two cells that share a side. It stops moves and sight.
    /// </summary>
    public void SetWall(Cell cell, Cell neighbor, bool wall) => uf_cells_set_wall(Handle, cell, neighbor, wall).Check();

    /// <summary>Allows or forbids the move from a cell to its neighbour. The move back stays as it is.</summary>
    public void SetExit(Cell cell, Cell neighbor, bool open) => uf_cells_set_exit(Handle, cell, neighbor, open).Check();
}

/// <summary>A box of square or hex cells, with costs, thin walls and one-way exits. It needs no world.</summary>
public sealed class CellGrid : CellWriter, IDisposable
{
    internal CellGrid(Handle handle) : base(handle) { }

    /// <summary>Open square cells of size 1 and cost 1, counted from zero. A flat grid is one cell high.</summary>
    public CellGrid(Cell size) : base(Made(uf_cell_grid_new(size, out var handle), handle)) { }

    /// <summary>The hexes at most so many steps from hex zero.</summary>
    public static CellGrid Hexagon(int radius, HexStyle style = HexStyle.Pointy)
    {
        uf_cell_grid_hexagon(radius, style, out var handle).Check();
        return new(handle);
    }

    /// <summary>A rectangular map of hexes. Its cells are still named by q and r.</summary>
    public static CellGrid HexRectangle(int columns, int rows, HexOffset offset)
    {
        uf_cell_grid_hex_rectangle(columns, rows, offset, out var handle).Check();
        return new(handle);
    }

    /// <summary>The cells of a PNG mask or a flat Moving AI map.</summary>
    public static CellGrid Read(string path, Import? import = null)
    {
        using var importLent = Import.Lend(import);
        uf_cell_grid_read(Utf8(path, nameof(path)), in importLent.Raw, out var handle).Check();
        return new(handle);
    }

    /// <inheritdoc cref="NativeObject.Dispose"/>
    public void Dispose() => Handle.Dispose();
}

/// <summary>Hexes in axial coordinates, as cells with q in X and r in Z.</summary>
public static class Hex
{
    /// <summary>The fewest steps between two hexes over open ground.</summary>
    public static int Distance(Cell from, Cell to) => uf_hex_distance(from, to);

    /// <summary>The hexes exactly so many steps from one, each a neighbour of the one before.</summary>
    public static void Ring(Cell center, int radius, List<Cell> hexes)
    {
        var room = Room.For(hexes);
        while (room.Retry(uf_hex_ring(center, radius, out room.First, room.Capacity, out room.Count))) { }
    }

    /// <summary>A shortest chain of hexes along a straight line, both ends included.</summary>
    public static void Line(Cell from, Cell to, List<Cell> hexes)
    {
        var room = Room.For(hexes);
        while (room.Retry(uf_hex_line(from, to, out room.First, room.Capacity, out room.Count))) { }
    }
}
