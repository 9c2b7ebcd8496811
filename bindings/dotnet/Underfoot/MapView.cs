namespace Underfoot;

/// <summary>
/// An authored map to read: a <see cref="Map"/>, or that of a world. Layers count from 0 at the bottom.
/// </summary>
public class MapView : NativeView
{
    internal MapView(Handle handle) : base(handle) { }

    /// <summary>Its size.</summary>
    public MapInfo Info
    {
        get
        {
            uf_map_info(Handle, out var answer).Check();
            return answer;
        }
    }

    /// <summary>The name of a layer.</summary>
    public string LayerName(int layer)
    {
        var room = Room.ForBytes();
        while (room.Retry(uf_map_layer_name(Handle, layer, out room.First, room.Capacity, out room.Count))) { }
        return room.Text();
    }

    /// <summary>A layer's instances.</summary>
    public void Instances(int layer, List<Instance> instances)
    {
        var room = Room.For(instances);
        while (room.Retry(uf_map_instances(Handle, layer, out room.First, room.Capacity, out room.Count))) { }
    }

    /// <summary>The instance of a layer that covers a cell, if any does.</summary>
    public Instance? Owner(int layer, MapCell cell)
    {
        uf_map_owner(Handle, layer, cell, out var answer, out var found).Check();
        return found ? answer : null;
    }

    /// <summary>The instance over a cell in the highest layer that has one.</summary>
    public Instance? Top(MapCell cell)
    {
        uf_map_top(Handle, cell, out var answer, out var found).Check();
        return found ? answer : null;
    }

    /// <summary>The world's Y at the highest floor of a cell, unless that is empty.</summary>
    public float? Surface(MapCell cell)
    {
        uf_map_surface(Handle, cell, out var answer, out var found).Check();
        return found ? answer : null;
    }

    /// <summary>The name of an instance's piece: in a document, the word for it.</summary>
    public string PieceName(InstanceId id)
    {
        var room = Room.ForBytes();
        while (room.Retry(uf_map_piece_name(Handle, id, out room.First, room.Capacity, out room.Count))) { }
        return room.Text();
    }

    /// <summary>The boxes of a layer's stamps that have a tag or a name, latest first.</summary>
    public void Landmarks(int layer, string tag, List<MapRect> rects)
    {
        var room = Room.For(rects);
        while (room.Retry(uf_map_landmarks(
            Handle, layer, Utf8(tag, nameof(tag)), out room.First, room.Capacity, out room.Count))) { }
    }

    /// <summary>The cell over or under a point, inside the map or not.</summary>
    public MapCell? CellAt(Vec3 point)
    {
        uf_map_cell_at(Handle, point, out var answer, out var found).Check();
        return found ? answer : null;
    }

    /// <summary>The centre of a cell in world units, on the map's plane.</summary>
    public Vec3 CellCenter(MapCell cell)
    {
        uf_map_cell_center(Handle, cell, out var answer).Check();
        return answer;
    }

    /// <summary>A cell as the map's cell grid has it. They differ on hexes.</summary>
    public Cell GridCell(MapCell cell)
    {
        uf_map_grid_cell(Handle, cell, out var answer).Check();
        return answer;
    }

    /// <summary>The column and row of a cell of the map's cell grid.</summary>
    public MapCell ColumnAndRow(Cell cell)
    {
        uf_map_column_and_row(Handle, cell, out var answer).Check();
        return answer;
    }

    /// <summary>The cells over or under a box in world units, such as a camera's.</summary>
    public MapRect Window(Aabb area)
    {
        uf_map_window(Handle, area, out var answer).Check();
        return answer;
    }

    /// <summary>
    /// The map as a flat grid in the same place, where each cell is its highest floor that has headroom.
    /// </summary>
    public CellGrid CellGrid(Footing? footing = null)
    {
        using var footingLent = Footing.Lend(footing);
        uf_map_cell_grid(Handle, in footingLent.Raw, out var handle).Check();
        return new(handle);
    }

    /// <summary>A map of its own with the same instances. It is cheap, so it serves as a step to undo to.</summary>
    public Map Clone()
    {
        uf_map_clone(Handle, out var handle).Check();
        return new(handle);
    }
}

/// <summary>Instances to draw, in a batch for each model. Keep one, and clear and fill it each frame.</summary>
public sealed class DrawList : NativeObject
{
    /// <summary>An empty list.</summary>
    public DrawList() : base(Made(uf_draw_list_new(out var handle), handle)) { }

    /// <summary>How many batches there are.</summary>
    public int BatchCount
    {
        get
        {
            uf_draw_list_batch_count(Handle, out var answer).Check();
            return (int)answer;
        }
    }

    /// <summary>Empties it, and keeps its memory.</summary>
    public void Clear() => uf_draw_list_clear(Handle).Check();

    /// <summary>Adds the instances of a layer: all of them, or those that meet a window.</summary>
    public void Add(MapView map, int layer, MapRect? window = null) =>
        uf_draw_list_add(
            Handle, Of(map, nameof(map)), layer, window ?? new(0, 0, map.Info.Width, map.Info.Height)).Check();

    /// <summary>The key that a batch's instances share.</summary>
    public string Model(int batch)
    {
        var room = Room.ForBytes();
        while (room.Retry(uf_draw_list_model(
            Handle, Size(batch, nameof(batch)), out room.First, room.Capacity, out room.Count))) { }
        return room.Text();
    }

    /// <summary>A 4 x 4 matrix for each instance of a batch, as 16 floats, column by column.</summary>
    public void Transforms(int batch, List<float> floats)
    {
        var room = Room.For(floats);
        while (room.Retry(uf_draw_list_transforms(
            Handle, Size(batch, nameof(batch)), out room.First, room.Capacity, out room.Count))) { }
    }

    /// <summary>Whose each of those matrices is.</summary>
    public void Instances(int batch, List<InstanceId> ids)
    {
        var room = Room.For(ids);
        while (room.Retry(uf_draw_list_instances(
            Handle, Size(batch, nameof(batch)), out room.First, room.Capacity, out room.Count))) { }
    }
}
