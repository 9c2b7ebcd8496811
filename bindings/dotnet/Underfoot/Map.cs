using System.Runtime.InteropServices;

namespace Underfoot;

/// <summary>An authored map to change: a <see cref="Map"/>, or a world's in an <see cref="Edit"/>.</summary>
public class MapWriter : MapView
{
    internal MapWriter(Handle handle) : base(handle) { }

    /// <summary>Anchors an instance of a piece at a cell of a layer, in place of any that is anchored there.</summary>
    public void Place(int layer, MapCell anchor, string name, Piece? piece = null)
    {
        using var pieceLent = Piece.Lend(piece);
        uf_map_place(Handle, new(layer, anchor), Utf8(name, nameof(name)), in pieceLent.Raw).Check();
    }

    /// <summary>Takes an instance out. What stood on it settles.</summary>
    public void Remove(InstanceId id) => uf_map_remove(Handle, id).Check();
}

/// <summary>Layers of cells, each standing on those below it. It needs no world.</summary>
public sealed class Map : MapWriter, IDisposable
{
    internal Map(Handle handle) : base(handle) { }

    /// <summary>An empty map with so many columns and rows, and a layer for each name, bottom first.</summary>
    public Map(int width, int height, string[] layers, Tiling? tiling = null)
        : base(Create(width, height, layers ?? throw new ArgumentNullException(nameof(layers)), tiling)) { }

    /// <summary>What its file may not have meant, a line for each thing.</summary>
    public string Warnings
    {
        get
        {
            var room = Room.ForBytes();
            while (room.Retry(uf_map_warnings(Handle, out room.First, room.Capacity, out room.Count))) { }
            return room.Text();
        }
    }

    /// <summary>
    /// Reads a Tiled map, or a map document in KDL or XML, whose surface is in <paramref name="import"/>.
    /// </summary>
    public static Map Read(string path, Import? import = null)
    {
        using var importLent = Import.Lend(import);
        uf_map_read(Utf8(path, nameof(path)), in importLent.Raw, out var handle).Check();
        return new(handle);
    }

    /// <summary>The same for a file's contents. They cannot name other files.</summary>
    public static Map ReadBytes(Slice<byte> bytes, Import? import = null)
    {
        using var importLent = Import.Lend(import);
        uf_map_read_bytes(in bytes.First, bytes.Count, in importLent.Raw, out var handle).Check();
        return new(handle);
    }

    /// <inheritdoc cref="NativeObject.Dispose"/>
    public void Dispose() => Handle.Dispose();

    private static Handle Create(int width, int height, string[] layers, Tiling? tiling)
    {
        using var tilingLent = Tiling.Lend(tiling);
        var texts = Array.ConvertAll(layers, name => Utf8(name, nameof(layers)));
        var pins = Array.ConvertAll(texts, text => GCHandle.Alloc(text, GCHandleType.Pinned));
        try
        {
            var names = Array.ConvertAll(pins, pin => pin.AddrOfPinnedObject());
            var kind = uf_map_new(width, height, names, (nuint)names.Length, in tilingLent.Raw, out var handle);
            return Made(kind, handle);
        }
        finally
        {
            Array.ForEach(pins, pin => pin.Free());
        }
    }
}
