using System.IO;
using Underfoot.SetNet.GeoData;
using Underfoot.SetNet.PathFinding;
using static Check;

// The samples of SetNet.GeoData's own description. samples.awk writes each as a method of this class, and these are
// the variables that they assume.
internal static partial class SampleTests
{
    private static readonly Vec3 pos = new(1, 0, 1), mob = pos, from = pos, origin = pos, p = pos, a = pos;
    private static readonly Vec3 player = new(40, 0, 1), to = player, b = new(100, 0, 1);
    private static readonly Vec3 offMesh = new(-9, 0, -9), dir = new(1, 0, 0);
    private static readonly Vec3 groundPos = new(3.5f, 0, 2.5f), upperPos = new(3.5f, 4, 2.5f);
    private static readonly Vec3[] vertices = { new(0, 2, 0), new(0, 2, 9), new(9, 2, 0) };
    private static readonly int[] triangleIndices = { 0, 1, 2 };
    private static readonly int cx = 3, cz = 2;
    private static readonly float x = 3.5f, z = 2.5f;

    public static void SetNetsSamplesRunWithOtherUsingLines()
    {
        if (Shared("seeds") == null) return;
        Equal(6, s_samples.Length);
        foreach (var built in new[] { s_samples[1](), s_samples[0]() })
        {
            That(built.IsWalkable(pos) && !built.LineOfSight(mob, player) && !built.CanWalkStraight(from, to));
            Equal(new Vec3(0.5f, 0, 0.5f), built.SampleNearestWalkable(offMesh));
            Equal(31f, built.Raycast(origin + new Vec3(0, 1, 0), dir, 50).Distance);
        }
        Equal(2f, s_samples[2]().SampleHeight(pos));
        var storeys = s_samples[3]();
        Equal((0f, 4f), (storeys.SampleHeight(new(x, 0.1f, z)), storeys.SampleHeight(new(x, 3.8f, z))));

        WriteSectors();
        foreach (var world in new[] { s_samples[4](), s_samples[5]() })
        {
            Near(99, Pathfinding.For(world).FindPath(a, b).Length);
        }
    }

    private static bool IsWall(int x, int z) => x == 32 && z < 60;

    private static void WriteSectors()
    {
        var entries = new GeoDataManifest.Entry[2];
        for (var index = 0; index < 2; index++)
        {
            var grid =
                new GridGeoDataBuilder(new(64 * index, 0, 0), 1, 64, 64).Fill((_, _) => (true, false, 0)).Build();
            entries[index] = new($"x{index}_z0", $"world_x{index}_z0.geo", grid.Bounds);
            GeoDataFile.SaveToFile(grid, entries[index].RelativePath);
        }
        using var file = File.Create("world.geomap");
        GeoDataManifest.Save(entries, file);
    }
}
