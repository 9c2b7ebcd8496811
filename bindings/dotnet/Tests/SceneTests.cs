using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text.RegularExpressions;
using Underfoot;
using static Yard;

// The scene of bindings/scene/README.md.
internal static class SceneTests
{
    private const long Modulus = 4294967291;
    private static readonly Walk s_body = new() { Radius = 0.375f, Height = 1.75f, Step = 0.5f };
    private static long s_hash;

    public static void TheSceneHasItsStoredHash()
    {
        using var world = BuildScene();
        AskWorld(world);
        using var edit = world.BeginEdit();
        edit.Voxels.FillBox(new(8, 0, 4), new(8, 1, 5), Block.Empty);
        edit.Add(Shape.Cuboid(new(8, 0, 24), new(9, 3, 32)));
        Add(Listed<Cell>(world.Commit(edit).Chunks), Add);
        AskWorld(world);
        AskCells();
        AskNearby();
        AskCrowd(world);
        Check.Equal(long.Parse(File.ReadAllText($"{Program.Checkout}/bindings/scene/hash.txt")), s_hash);
    }

    private static void Add(long n) => s_hash = ((s_hash * 65599) + (((n % Modulus) + Modulus) % Modulus)) % Modulus;

    private static void Add(float x) => Add((long)Math.Floor(x * 16777216.0));

    private static void Add(Vec3 at) => Array.ForEach(new[] { at.X, at.Y, at.Z }, Add);

    private static void Add(Cell at) => Array.ForEach(new long[] { at.X, at.Y, at.Z }, Add);

    private static void Add(BoxId id) => Add((long)id);

    private static void AddName(Enum value)
    {
        foreach (var letter in Regex.Replace(value.ToString(), @"\B[A-Z]", "_$0").ToLowerInvariant()) Add((long)letter);
    }

    private static void Add<T>(List<T> items, Action<T> add)
    {
        Add((long)items.Count);
        items.ForEach(add);
    }

    private static bool Add(bool truth)
    {
        Add(truth ? 1L : 0L);
        return truth;
    }

    private static Vec3 Start(int n) => new(1.5f + (0.75f * n), 0, 2.25f + (3.5f * n));

    private static World BuildScene()
    {
        using var grid = new VoxelGrid();
        var (stone, glass) = (grid.AddBlock("stone"), grid.AddBlock("glass", new() { Transparent = true }));
        grid.FillBox(new(0, -1, 0), new(31, -1, 31), stone);
        grid.FillBox(new(8, 0, 0), new(8, 2, 23), stone);
        grid.FillBox(new(20, 0, 20), new(27, 0, 27), stone);
        grid.FillBox(new(8, 1, 10), new(8, 1, 13), glass);
        var turned = new Prop { Transform = Transform3.Turn(30).Then(Transform3.Translation(new(16, 0, 12))) };
        var corners = new Vec3[] { new(14, 0, 22), new(14, 0, 26), new(20, 1, 26), new(20, 1, 22) };
        return new WorldBuilder()
            .Voxels(grid)
            .Prop(Shape.Cuboid(new(-2, 0, -0.5f), new(2, 2, 0.5f)), turned)
            .Prop(Shape.Mesh(corners, new[] { 0, 1, 2, 0, 2, 3 }))
            .Build(new() { Cell = 0.25f });
    }

    private static void AskWorld(World world)
    {
        using var path = new WalkPath();
        for (var n = 0; n < 8; n++)
        {
            var (end, eye) = (new Vec3(29.5f - (2.25f * n), n == 6 ? 3 : 0, 3.5f + (3.25f * n)), Rise * 1.5f);
            AddName(world.Path(Start(n), end, path, s_body));
            if (path.Info.Status == Status.Complete)
            {
                Add(Listed<Vec3>(path.Points), Add);
                Add(path.Info.Length);
            }
            Add(world.LineOfSight(Start(n) + eye, end + eye));
            var hit = world.Raycast(new(Start(n) + eye, new(4, -0.25f, n - 3)));
            if (Add(hit.Found))
            {
                Add(hit.Point);
                Add(hit.Distance);
            }
            hit = world.GroundBelow(new(13.25f + (1.5f * n), 5, 23.5f));
            if (Add(hit.Found)) Add(hit.Point);
        }
    }

    private static void AskCells()
    {
        using var grid = new CellGrid(new(24, 1, 24));
        using var path = new CellPath();
        grid.FillBox(new(10, 0, 0), new(10, 0, 19), true);
        grid.FillCost(new(8, 0, 20), new(12, 0, 21), 3);
        grid.Path(new(2, 0, 2), new(21, 0, 3), path);
        Add(Listed<Cell>(path.Cells), Add);
        Add(path.Info.Cost);
    }

    private static void AskNearby()
    {
        static Aabb Standing(int x, int z) => new(new(x, 0, z), new(x + 1, 2, z + 1));
        using var index = new Nearby();
        var ids = Enumerable.Range(0, 64).Select(n => index.Insert(Standing(7 * n % 32, 11 * n % 29))).ToArray();
        index.Update(ids[5], Standing(15, 15));
        index.Remove(ids[6]);
        Add(Listed<BoxId>(found => index.Within(new(16, 1, 16), 6, found)), Add);
        Add(Listed<BoxId>(found => index.InBox(new(Vec3.Zero, new(9, 1, 9)), found)), Add);
        Add(Listed<Neighbor>(found => index.Nearest(new(3, 1, 20), 5, float.PositiveInfinity, found)), neighbor =>
        {
            Add(neighbor.Id);
            Add(neighbor.Distance);
        });
    }

    private static void AskCrowd(World world)
    {
        using var crowd = new Crowd();
        var ids = Enumerable.Range(0, 8).Select(n => crowd.Add(world, Start(n), s_body, new() { Speed = 3 })).ToArray();
        for (var n = 0; n < 8; n++) crowd.SetGoal(ids[n], Start(7 - n));
        for (var step = 1; step <= 60; step++)
        {
            crowd.Step(world, 0.0625f);
            foreach (var agent in ids.Where(_ => step % 20 == 0).Select(crowd.Agent))
            {
                Add(agent.Position);
                AddName(agent.State);
            }
        }
    }
}
