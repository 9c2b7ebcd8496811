using System.Runtime.InteropServices;

namespace Underfoot;

// A copy of some options for one call, with all that it points to held in place.
internal struct Lent<T> : IDisposable where T : struct
{
    public T Raw;
    public Pins Pins;

    public readonly void Dispose() => Pins.Dispose();
}

internal struct Pins
{
    // No options have more than four pointers.
    private GCHandle _a, _b, _c, _d;

    public readonly object? First => _a.IsAllocated ? _a.Target : null;

    public IntPtr Add<T>(T[]? items, out nuint count) where T : unmanaged
    {
        count = (nuint)(items?.Length ?? 0);
        return items is null ? IntPtr.Zero : Keep(items, GCHandleType.Pinned).AddrOfPinnedObject();
    }

    public IntPtr Add(string? text) => text is null ? IntPtr.Zero : Add(Utf8(text, "options"), out _);

    public GCHandle Keep(object target, GCHandleType type)
    {
        (_d, _c, _b) = (_c, _b, _a);
        return _a = GCHandle.Alloc(target, type);
    }

    public readonly void Dispose()
    {
        if (_a.IsAllocated) Free(_a, _b, _c, _d);
    }

    private static void Free(GCHandle a, GCHandle b, GCHandle c, GCHandle d)
    {
        a.Free();
        if (b.IsAllocated) b.Free();
        if (c.IsAllocated) c.Free();
        if (d.IsAllocated) d.Free();
    }
}
