using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;

namespace Underfoot;

/// <summary>Threads, progress and cancelling for a bake, an edit or a batch. The result never depends on it.</summary>
public sealed class Effort
{
    /// <summary>Spreads the work over a pool with a thread for each core. By default it is on the caller's.</summary>
    public bool Parallel { get; set; }

    /// <summary>
    /// Hears now and then, on the caller's thread, how many parts of how many are done, and returns whether to go on.
    /// If it returns false or throws, the job changes nothing.
    /// </summary>
    public Func<long, long, bool>? OnProgress { get; set; }

    internal static unsafe Lent<UfEffort> Lend(Effort? effort)
    {
        var lent = new Lent<UfEffort> { Raw = { struct_size = sizeof(UfEffort) } };
        lent.Raw.parallel = effort is { Parallel: true } ? 1 : 0;
        if (effort?.OnProgress is { } onProgress)
        {
            lent.Raw.on_progress = Listener.Entry;
            lent.Raw.context = (IntPtr)lent.Pins.Keep(new Listener(onProgress), GCHandleType.Normal);
        }
        return lent;
    }
}

[StructLayout(LayoutKind.Sequential)]
internal struct UfEffort
{
    public int struct_size;
    public int parallel;
    public IntPtr on_progress;
    public IntPtr context;
}

// Keeps a callback's exception from unwinding through native code.
internal sealed class Listener(Func<long, long, bool> onProgress)
{
    private static readonly Callback s_callback = Hear;
    public static readonly IntPtr Entry = Marshal.GetFunctionPointerForDelegate(s_callback);
    private readonly Func<long, long, bool> _onProgress = onProgress;
    private ExceptionDispatchInfo? _thrown;

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    private delegate int Callback(IntPtr context, nuint done, nuint total);

    public void Rethrow() => _thrown?.Throw();

    [MonoPInvokeCallback(typeof(Callback))]
    private static int Hear(IntPtr context, nuint done, nuint total)
    {
        var listener = (Listener)GCHandle.FromIntPtr(context).Target!;
        try
        {
            return listener._onProgress((long)done, (long)total) ? 1 : 0;
        }
        catch (Exception exception)
        {
            listener._thrown = ExceptionDispatchInfo.Capture(exception);
            return 0;
        }
    }

    // Compilers that work ahead of time, such as IL2CPP, know this by its name.
    [AttributeUsage(AttributeTargets.Method)]
    private sealed class MonoPInvokeCallbackAttribute(Type type) : Attribute
    {
        public Type Type { get; } = type;
    }
}
