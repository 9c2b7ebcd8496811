using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;
using Underfoot;

// What the tests of Underfoot's own calls share.
internal static class Yard
{
    public static readonly Vec3 West = new(2, 0, 2), East = new(18, 0, 2), Rise = new(0, 1, 0);

    // A floor of 20 by 10, and a wall across the first `wall` of its depth.
    public static World Build(float wall = 7)
    {
        using var floor = Shape.Cuboid(new(0, -1, 0), new(20, 0, 10));
        using var stones = Shape.Cuboid(new(9, 0, 0), new(10, 3, wall));
        using var builder = new WorldBuilder().Prop(floor).Prop(stones, new() { Name = "wäll" });
        return builder.Build(new() { Cell = 0.25f });
    }

    public static List<T> Listed<T>(Action<List<T>> fill)
    {
        var list = new List<T> { default };
        fill(list);
        return list;
    }

    public static string Refused(ErrorKind kind, Action call, [CallerLineNumber] int line = 0)
    {
        var thrown = Check.Throws<UnderfootException>(call, line);
        Check.Equal(kind, thrown.Kind, line);
        return thrown.Message;
    }
}
