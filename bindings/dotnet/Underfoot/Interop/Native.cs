using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Text;

namespace Underfoot;

internal static partial class Native
{
    private const string Library = "underfoot_c";
    private static readonly UTF8Encoding s_strict = new(false, throwOnInvalidBytes: true);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl, EntryPoint = nameof(uf_space_line_of_sight))]
    public static extern unsafe ErrorKind RawLineOfSight(IntPtr space, Vec3 from, Vec3 to, IntPtr filter, byte* seen);

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static void Check(this ErrorKind kind)
    {
        if (kind != ErrorKind.None) throw Failure(kind);
    }

    // For a call that may have run a progress callback, whose exception comes first.
    public static void Check(this ErrorKind kind, Pins effort)
    {
        (effort.First as Listener)?.Rethrow();
        kind.Check();
    }

    public static Handle Made(ErrorKind kind, Handle handle)
    {
        kind.Check();
        return handle;
    }

    public static Handle Of(NativeView? view, string name) => (view ?? throw new ArgumentNullException(name)).Handle;

    public static byte[] Utf8(string? text, string name)
    {
        if (text is null) throw new ArgumentNullException(name);
        if (text.IndexOf('\0') >= 0) throw new ArgumentException("It must not contain a null character.", name);
        var bytes = new byte[s_strict.GetByteCount(text) + 1];
        s_strict.GetBytes(text, 0, text.Length, bytes, 0);
        return bytes;
    }

    public static nuint SameCount(nuint first, nuint second, string name) =>
        first == second ? first : throw new ArgumentException($"It has {second} items, but needs {first}.", name);

    public static nuint Size(int value, string name) =>
        value >= 0 ? (nuint)value : throw new ArgumentOutOfRangeException(name, value, "It must not be negative.");

    private static unsafe UnderfootException Failure(ErrorKind kind)
    {
        var start = (byte*)uf_last_error();
        var length = 0;
        while (start[length] != 0) length++;
        return new(kind, Encoding.UTF8.GetString(start, length));
    }
}
