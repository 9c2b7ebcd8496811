using System.IO;

namespace Underfoot.SetNet.GeoData;

/// <summary>Reads and writes <c>.geo</c> files. A damaged one throws <see cref="InvalidDataException"/>.</summary>
public static class GeoDataFile
{
    /// <summary>Reads a grid or a navmesh from a file.</summary>
    public static IGeoData LoadFromFile(string path) => Files.Guard(() => NativeGeoData.Wrap(Geodata.Read(path)), path);

    /// <summary>Reads a grid or a navmesh from the rest of a stream.</summary>
    public static IGeoData Load(Stream stream) =>
        Files.Guard(() => NativeGeoData.Wrap(Geodata.ReadBytes(Files.Rest(stream))));

    /// <summary>Writes a grid or a navmesh to a file, whole or not at all.</summary>
    public static void SaveToFile(IGeoData geo, string path)
    {
        Files.Guard(() =>
        {
            Stored(geo).Write(path);
            return geo;
        });
    }

    /// <summary>Writes a grid or a navmesh to a stream.</summary>
    public static void Save(IGeoData geo, Stream stream) => Files.Write(stream, Stored(geo).WriteBytes());

    private static Geodata Stored(IGeoData geo) => (geo as NavMeshGeoData)?.Stored ?? NativeGeoData.GroundOf(geo);
}

/// <summary>Reads and writes <c>.geomap</c> files. The files that one names must be in or under its folder.</summary>
public static class GeoDataManifest
{
    /// <summary>Loads every sector of a manifest.</summary>
    public static SectoredGeoData Load(string manifestPath) =>
        Files.Guard(() => LoadSectors(manifestPath), manifestPath);

    /// <summary>Reads the entries in the rest of a stream, and none of their files.</summary>
    public static IReadOnlyList<Entry> ReadEntries(Stream stream)
    {
        Slice<byte> bytes = Files.Rest(stream);
        var kind = uf_manifest_from_bytes(in bytes.First, bytes.Count, out var handle);
        using var manifest = Files.Guard(() => new Manifest(Made(kind, handle)));
        var (boxes, entries) = (new List<Aabb>(), new List<Entry>());
        manifest.Bounds(boxes);
        for (var index = 0; index < boxes.Count; index++)
        {
            entries.Add(new(manifest.Id(index), manifest.File(index), boxes[index]));
        }
        return entries;
    }

    /// <summary>Writes a manifest of one or more entries to a stream.</summary>
    public static void Save(IReadOnlyList<Entry> entries, Stream stream)
    {
        using var manifest = new Manifest(Made(uf_manifest_new(out var handle), handle));
        foreach (var entry in entries ?? throw new ArgumentNullException(nameof(entries)))
        {
            manifest.Add(entry.Id ?? "", entry.RelativePath, entry.Bounds);
        }
        Files.Write(stream, manifest.ToBytes());
    }

    private static SectoredGeoData LoadSectors(string path)
    {
        using var sectors = Sectors.Read(path);
        using var unloaded = sectors.UnloadedWorld();
        using var file = File.OpenRead(path);
        var (entries, builder) = (ReadEntries(file), new SectoredGeoDataBuilder());
        for (var index = 0; index < entries.Count; index++)
        {
            // Its name in the world differs from its id if an earlier sector has that too.
            var ground = NativeGeoData.Wrap(sectors.Load(unloaded.SectorName(index)));
            builder.Add(entries[index].Id, ground, entries[index].Bounds);
        }
        return builder.Build();
    }

    /// <summary>One sector of a manifest.</summary>
    public readonly struct Entry(string id, string relativePath, Bounds bounds)
    {
        /// <summary>Its name.</summary>
        public readonly string Id = id;

        /// <summary>Its file, from the manifest's folder.</summary>
        public readonly string RelativePath = relativePath;

        /// <summary>The box that it owns.</summary>
        public readonly Bounds Bounds = bounds;
    }
}

internal sealed class Manifest(Handle handle) : NativeObject(handle)
{
    public void Add(string id, string file, Aabb bounds) =>
        uf_manifest_add(Handle, Utf8(id, nameof(id)), Utf8(file, nameof(file)), bounds).Check();

    public void Bounds(List<Aabb> boxes)
    {
        var room = Room.For(boxes);
        while (room.Retry(uf_manifest_bounds(Handle, out room.First, room.Capacity, out room.Count))) { }
    }

    public string Id(int index)
    {
        var room = Room.ForBytes();
        while (room.Retry(uf_manifest_id(Handle, (nuint)index, out room.First, room.Capacity, out room.Count))) { }
        return room.Text();
    }

    public string File(int index)
    {
        var room = Room.ForBytes();
        while (room.Retry(uf_manifest_file(Handle, (nuint)index, out room.First, room.Capacity, out room.Count))) { }
        return room.Text();
    }

    public byte[] ToBytes()
    {
        var room = Room.ForBytes();
        while (room.Retry(uf_manifest_to_bytes(Handle, out room.First, room.Capacity, out room.Count))) { }
        return room.ToArray();
    }
}

internal static class Files
{
    // Throws what SetNet's users catch.
    public static T Guard<T>(Func<T> work, string? path = null)
    {
        try
        {
            return work();
        }
        catch (UnderfootException error) when (path is not null && !File.Exists(path))
        {
            throw new FileNotFoundException(error.Message, path, error);
        }
        catch (UnderfootException error) when (error.Kind is ErrorKind.Io or ErrorKind.NotFound)
        {
            throw new IOException(error.Message, error);
        }
        catch (UnderfootException error) when (error.Kind != ErrorKind.Panic)
        {
            throw new InvalidDataException(error.Message, error);
        }
    }

    public static ArraySegment<byte> Rest(Stream stream)
    {
        using var rest = new MemoryStream();
        (stream ?? throw new ArgumentNullException(nameof(stream))).CopyTo(rest);
        return new(rest.GetBuffer(), 0, (int)rest.Length);
    }

    public static void Write(Stream stream, byte[] bytes) =>
        (stream ?? throw new ArgumentNullException(nameof(stream))).Write(bytes, 0, bytes.Length);
}
