using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using Underfoot.SetNet.GeoData;
using Underfoot.SetNet.PathFinding;
using static Check;

internal static class SetNetTests
{
    // The tables hold what SetNet itself answered, and references for what it gets wrong.
    public static void AnswersAreSetNets()
    {
        if (Shared("data/setnet") is not { } folder) return;
        foreach (var name in new[] { "terrain", "keep", "house", "realm" })
        {
            var geo = name == "realm"
                ? GeoDataManifest.Load($"{folder}/realm.geomap")
                : GeoDataFile.LoadFromFile($"{folder}/{name}.geo");
            var lines = File.ReadAllLines($"{folder}/{name}.tsv").Select(line => line.Split('\t')).ToList();
            That(lines.Count > 100);
            foreach (var line in lines.Skip(1))
            {
                try
                {
                    CheckRow(geo,
                        lines[0].Zip(line, (key, value) => (key, value)).ToDictionary(it => it.key, it => it.value));
                }
                catch (Exception thrown)
                {
                    throw new Exception($"{name}: {string.Join(" ", line)}", thrown);
                }
            }
        }
    }

    private static void CheckRow(IGeoData geo, Dictionary<string, string> row)
    {
        float Number(string key) => row[key] == "nan" ? float.NaN : float.Parse(row[key], CultureInfo.InvariantCulture);
        Vec3 Point(string start) => new(Number(start + "x"), Number(start + "y"), Number(start + "z"));
        void Matches(string key, bool answer) =>
            Equal((key, row[key]), (key, row[key] == "-" ? "-" : answer ? "1" : "0"));
        var (a, b, height) = (Point("a"), Point("b"), Number("height"));
        That(float.IsNaN(height) ? float.IsNaN(geo.SampleHeight(a)) : Math.Abs(geo.SampleHeight(a) - height) < 1e-4f);
        Near(0, Vec3.Distance(Point("near_"), geo.SampleNearestWalkable(a)), 2e-3f);
        if (geo is SectoredGeoData world)
        {
            Equal(row["sector_a"], world.TryGetSector(a, out var owner) ? world.Sectors[owner].Id : "-");
        }
        else if (geo is not NavMeshGeoData)
        {
            Matches("walkable", geo.IsWalkable(a));
            Matches("ref_los", geo.LineOfSight(a, b));
            Matches("ref_walk", geo.CanWalkStraight(a, b));
        }
        var path = Pathfinding.For(geo).FindPath(a, b);
        Matches("ref_reach", !path.IsEmpty);
        That(path.IsEmpty || (path.Waypoints[0].Equals(a) && path.Waypoints.Last().Equals(b)));
    }

    public static void FilesAreWrittenAsTheyWereRead()
    {
        if (Shared("data/setnet") is not { } folder) return;
        foreach (var file in Directory.GetFiles(folder, "*.geo*"))
        {
            using MemoryStream from = new(File.ReadAllBytes(file)), to = new();
            if (file.EndsWith(".geo")) GeoDataFile.Save(GeoDataFile.Load(from), to);
            else GeoDataManifest.Save(GeoDataManifest.ReadEntries(from), to);
            That(to.ToArray().SequenceEqual(from.ToArray()));
        }
    }

    public static void FaultsThrowWhatSetNetThrows()
    {
        var grid = new GridGeoDataBuilder(Vec3.Zero, 1, 2, 2).SetWalkable(-1, 0).SetBlocked(2, 0).Build();
        var sectors = new SectoredGeoDataBuilder().Add("same", grid).Add("same", grid).Build();
        Equal(new Vec3(7, 8, 9), sectors.SampleNearestWalkable(new(7, 8, 9)));
        That(Pathfinding.For(grid).FindPath(default, new(1, 0, 1)).IsEmpty && !grid.Raycast(default, default, 9).Hit);
        Throws<NotSupportedException>(() => GeoDataFile.Save(sectors, new MemoryStream()));
        Throws<InvalidDataException>(() => GeoDataFile.Load(new MemoryStream(new byte[9])));
        Throws<InvalidDataException>(() => GeoDataManifest.ReadEntries(new MemoryStream()));
        Throws<FileNotFoundException>(() => GeoDataFile.LoadFromFile("missing.geo"));
        Throws<FileNotFoundException>(() => GeoDataManifest.Load("missing.geomap"));
        Throws<ArgumentOutOfRangeException>(() => new LayeredGridGeoDataBuilder(Vec3.Zero, 1, 0, 1));
        Throws<ArgumentException>(() => NavMeshGeoData.FromTriangles(new Vec3[3], new int[2]));
        Throws<ArgumentException>(() => new SectoredGeoDataBuilder().Build());
    }

    public static void APathSnapsFromAfarAndIsFollowed()
    {
        var grid = new GridGeoDataBuilder(Vec3.Zero, 2, 9, 9).Fill((x, z) => (true, x == 4 && z < 8, 1)).Build();
        var (outside, goal, finder) = (new Vec3(-500, 0, 0.2f), new Vec3(17, 1, 1), new GridPathfinder(grid));
        var path = finder.FindPath(outside, goal);
        That(grid.WorldToCell(path.Waypoints[1], out var cx, out var cz));
        Equal((new Vec3(1, 1, 1), path.Waypoints[1]), (path.Waypoints[1], grid.CellCenter(cx, cz)));
        var follower = new PathFollower(path);
        var nearly = follower.Step(outside, path.Length - 1);
        That(!follower.Arrived && follower.Target.Equals(goal));
        Equal((goal, true), (follower.Step(nearly, 2), follower.Arrived));
        Equal(4f, finder.FindPath(new(-5, 0, 1), new(-9, 0, 1)).Length); // Both snap to one cell.
        Equal(2, finder.FindPath(outside, new(0.2f, 1, 0.2f)).Waypoints.Count);
        finder.MaxExpansions = 1;
        That(finder.FindPath(outside, goal).IsEmpty);
    }

    public static void ANavmeshTakesAnotherTolerance()
    {
        var mesh = NavMeshGeoData.FromTriangles(new Vec3[] { default, new(0, 0, 3), new(3, 0, 0) }, new[] { 0, 1, 2 });
        var above = mesh.TriangleCentroid(0) + new Vec3(0, 1.5f, 0);
        That(!mesh.IsWalkable(above) && mesh.TriangleAt(above) == 0);
        mesh.WalkYTolerance = 2;
        That(mesh.IsWalkable(above));
        GeoDataFile.SaveToFile(mesh, "mesh.geo");
        Equal(1, ((NavMeshGeoData)GeoDataFile.LoadFromFile("mesh.geo")).TriangleCount);
    }
}
