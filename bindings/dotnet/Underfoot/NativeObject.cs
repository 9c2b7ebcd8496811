namespace Underfoot;

/// <summary>
/// Something in the native library's memory. Any number of threads may read it at once. A call that changes it needs it
/// alone, and a clash throws with <see cref="ErrorKind.Busy"/>.
/// </summary>
public abstract class NativeView
{
    internal readonly Handle Handle;

    private protected NativeView(Handle handle) => Handle = handle;
}

/// <summary>A <see cref="NativeView"/> that owns its memory. A finaliser frees one that is never disposed.</summary>
public abstract class NativeObject : NativeView, IDisposable
{
    private protected NativeObject(Handle handle) : base(handle) { }

    /// <summary>
    /// Frees it once the calls under way have ended. Later ones throw <see cref="ObjectDisposedException"/>.
    /// </summary>
    public void Dispose() => Handle.Dispose();
}
