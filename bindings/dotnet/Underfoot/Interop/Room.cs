using System.Text;

namespace Underfoot;

internal static class Room
{
    public static Room<T> For<T>(List<T>? answers) where T : unmanaged =>
        new(answers ?? throw new ArgumentNullException(nameof(answers)), 0);

    // For a batch, which has one answer for each question.
    public static Room<T> For<T>(List<T>? answers, nuint count) where T : unmanaged =>
        new(answers ?? throw new ArgumentNullException(nameof(answers)), count);

    public static Room<byte> ForBytes(nuint count = 0) => new(null, count);

    public static string Text(this Room<byte> room) => Encoding.UTF8.GetString(room.Items, 0, (int)room.Count - 1);

    public static void CopyTo(this Room<byte> room, List<bool> answers)
    {
        if (answers is null) throw new ArgumentNullException(nameof(answers));
        answers.Clear();
        for (var index = 0; index < (int)room.Count; index++) answers.Add(room.Items[index] != 0);
    }
}

// The array in which a thread takes a native list. It grows to fit, and is kept for the next call.
internal struct Room<T> where T : unmanaged
{
    // Anything larger is a file or a whole mesh, which is not worth keeping.
    private const int MostKeptBytes = 16 << 20;

    [ThreadStatic] private static T[]? t_spare;
    private readonly List<T>? _answers;

    public T[] Items;
    public nuint Count;

    public Room(List<T>? answers, nuint count)
    {
        (_answers, Count, Items) = (answers, count, t_spare ??= new T[64]);
        if (Count > Capacity) Grow();
    }

    public readonly ref T First => ref Items[0];

    public readonly nuint Capacity => (nuint)Items.Length;

    // Whether the call must be made again. If not, its answers are in the list.
    public bool Retry(ErrorKind kind, Pins effort = default)
    {
        if (kind == ErrorKind.ShortBuffer)
        {
            Grow();
            return true;
        }
        kind.Check(effort);
        Deliver();
        return false;
    }

    public readonly void Deliver()
    {
        if (_answers is null) return;
        _answers.Clear();
#if NET
        _answers.AddRange(Items.AsSpan(0, (int)Count));
#else
        for (var index = 0; index < (int)Count; index++) _answers.Add(Items[index]);
#endif
    }

    public readonly T[] ToArray()
    {
        var items = new T[(int)Count];
        Array.Copy(Items, items, items.Length);
        return items;
    }

    private unsafe void Grow()
    {
        var isKept = (ulong)Count <= (ulong)(MostKeptBytes / sizeof(T));
        Items = new T[checked((int)Count + (isKept ? (int)Count / 2 : 0))];
        if (isKept) t_spare = Items;
    }
}
