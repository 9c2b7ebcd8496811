#if NET
using System.Runtime.InteropServices;

#endif
namespace Underfoot;

/// <summary>
/// Items that a call reads in place. An array or an <see cref="ArraySegment{T}"/> converts to one, and on current .NET
/// so does a span.
/// </summary>
public readonly ref struct Slice<T> where T : unmanaged
{
#if NET
    private readonly ReadOnlySpan<T> _items;

    private Slice(ReadOnlySpan<T> items) => _items = items;

    internal ref readonly T First => ref MemoryMarshal.GetReference(_items);

    internal nuint Count => (nuint)_items.Length;

    /// <summary>The items of a span.</summary>
    public static implicit operator Slice<T>(ReadOnlySpan<T> items) => new(items);

    /// <summary>The items of a span.</summary>
    public static implicit operator Slice<T>(Span<T> items) => new(items);
#else
    private static readonly T[] s_none = new T[1];
    private readonly ArraySegment<T> _items;

    private Slice(ArraySegment<T> items) => _items = items;

    internal ref readonly T First => ref _items.Count == 0 ? ref s_none[0] : ref _items.Array[_items.Offset];

    internal nuint Count => (nuint)_items.Count;
#endif

    /// <summary>Some of an array's items.</summary>
    public static implicit operator Slice<T>(ArraySegment<T> items) => new(items);

    /// <summary>All of an array's items.</summary>
    public static implicit operator Slice<T>(T[] items) =>
        new ArraySegment<T>(items ?? throw new ArgumentNullException(nameof(items)));
}
