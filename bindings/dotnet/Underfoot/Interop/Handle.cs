using System.Runtime.InteropServices;

namespace Underfoot;

// The runtime keeps it alive through each call, so neither Dispose nor a finaliser can free what a call is using.
internal sealed class Handle : SafeHandle
{
    private long _weight;

    public Handle() : base(IntPtr.Zero, ownsHandle: true) { }

    public override bool IsInvalid => handle == IntPtr.Zero;

    // Tells the collector of memory that it cannot see, for those who never dispose.
    public Handle Weighing(long bytes)
    {
        _weight = Math.Max(1, Math.Min(bytes, int.MaxValue));
        GC.AddMemoryPressure(_weight);
        return this;
    }

    protected override bool ReleaseHandle()
    {
        uf_free(handle);
        if (_weight > 0) GC.RemoveMemoryPressure(_weight);
        return true;
    }
}
