using System.Runtime.InteropServices;

namespace Underfoot;

/// <summary>
/// Moves, turns, scales or mirrors. Start from <see cref="Identity"/>: the default value flattens everything.
/// </summary>
[StructLayout(LayoutKind.Sequential)]
public unsafe struct Transform3
{
    private fixed double _columns[16];

    /// <summary>Leaves everything where it is.</summary>
    public static Transform3 Identity => Translation(Vec3.Zero);

    /// <summary>An element of its 4 x 4 matrix. The translation is column 3, and row 3 is not read.</summary>
    public double this[int row, int column]
    {
        get => _columns[Place(row, column)];
        set => _columns[Place(row, column)] = value;
    }

    /// <summary>Moves by an offset.</summary>
    public static Transform3 Translation(Vec3 offset) => uf_transform_translation(offset);

    /// <summary>Scales each axis about the origin. A negative factor mirrors.</summary>
    public static Transform3 Scale(Vec3 factors) => uf_transform_scale(factors);

    /// <summary>Turns about the Y axis, counter-clockwise as seen from above. Quarter turns are exact.</summary>
    public static Transform3 Turn(float degrees) => uf_transform_turn(degrees);

    /// <summary>Turns by a quaternion, which need not have length 1.</summary>
    public static Transform3 Rotation(float x, float y, float z, float w) => uf_transform_rotation(x, y, z, w);

    /// <summary>This transform followed by another.</summary>
    public readonly Transform3 Then(Transform3 next) => uf_transform_then(this, next);

    private static int Place(int row, int column) =>
        (uint)(row | column) < 4
            ? (4 * column) + row
            : throw new ArgumentOutOfRangeException((uint)row < 4 ? nameof(column) : nameof(row));
}
