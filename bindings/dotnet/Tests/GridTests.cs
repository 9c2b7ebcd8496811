using System.IO;
using System.Linq;
using Underfoot;
using static Check;
using static Yard;

internal static class GridTests
{
    public static void VoxelsAreWrittenAndRead()
    {
        using var grid = new VoxelGrid(new() { Size = new(16, 16, 16), BlockSize = 0.5f, ChunkSize = 8 });
        var (rock, grass) = (grid.AddBlock("rock"), grid.AddBlock("grass"));
        Equal((grass, "rock"), (grid.Block("grass"), grid.BlockName(rock)));
        var strata = new Stratum[] { new(1, grass), new(int.MaxValue, rock) };
        grid.FillFromHeights(new(2, 0, 1), new(4, 9, 2), strata, new[] { 1, 2, 3, 4, 5, 6 });
        Equal((grass, rock), (grid.Get(new(4, 2, 1)), grid.Get(new(2, 2, 2))));
        Equal(15ul, Listed<BlockCount>(counts => grid.CountBlocks(default, new(15, 15, 15), counts))[0].Count);
        var hit = grid.Raycast(new(grid.CellCenter(new(4, 15, 2)), -Rise));
        Equal((new Cell(4, 5, 2), new Cell(4, 6, 2), grass), (hit.Cell, hit.Before, hit.Block));
        Near(0.5f, grid.SweepBox(new(new(2, 4, 1), new(2.5f, 5, 1.5f)), Rise * -2).Fraction);

        using var stamp = grid.CopyRegion(new(2, 0, 1), new(4, 0, 1));
        stamp.WriteRegion(default, new(2, 0, 0), new[] { rock, Block.Empty, grass });
        stamp.Mirror(Axis.X);
        stamp.Rotate(Axis.Y, 2);
        grid.Clear();
        grid.Paste(new(1, 1, 1), stamp);
        grid.Translate(new(1, 0, 0));
        var row = new Block[3];
        grid.Clone().ReadRegion(new(2, 1, 1), new(4, 1, 1), row);
        That(row.SequenceEqual(new[] { rock, Block.Empty, grass }));

        int Count() => Listed<Voxel>(found => grid.BlocksIn(default, new(15, 15, 15), found)).Count;
        grid.SetMany(new Cell[] { new(2, 1, 1), new(4, 1, 1) }, new Block[2]);
        Equal(null, grid.Bounds());
        grid.FillLine(default, new(4, 0, 0), rock);
        grid.FillSphere(grid.CellCenter(new(8, 8, 8)), 0.5f, rock);
        grid.FillCylinder(new(6.25f, 0, 6.25f), new(6.25f, 1, 6.25f), 0.1f, rock);
        Equal((5 + 7 + 2, new Cell(2, 2, 2)), (Count(), grid.CellAt(new(1, 1, 1))));
    }

    public static void VoxelsAreMeshedAndWalked()
    {
        using var grid = new VoxelGrid(new() { AmbientOcclusion = true });
        using var mesh = new VoxelMesh();
        var ice = grid.AddBlock("ice", new() { Color = new(0, 0.5f, 1, 1), Material = "shiny", Transparent = true });
        grid.FillBox(default, new(7, 1, 7), ice);
        grid.Mesh(mesh, new() { Greedy = false, CutAbove = 0 });
        Equal(128 + 32, mesh.QuadCount);
        grid.ChunkMesh(Listed<Cell>(grid.Chunks).Single(), mesh);
        Equal(new Submesh(0, 36, true), Listed<Submesh>(mesh.Submeshes).Single());
        Equal(("shiny", 0.5f, 23),
            (mesh.Material(0), Listed<Rgba>(mesh.Colors)[23].G, Listed<int>(mesh.Indices).Max()));
        Equal((8f, 1f), (Listed<Vec3>(mesh.Positions).Max(it => it.Z), Listed<Vec3>(mesh.Normals).Max(it => it.Y)));
        Equal((24, 24), (Listed<Uv>(mesh.Uvs).Count, Listed<float>(mesh.Occlusion).Count));
        grid.ClearAllDirty();
        grid.Set(new(40, 0, 0), ice);
        grid.ClearDirty(Listed<Cell>(grid.DirtyChunks).Single());
        Equal(0, Listed<Cell>(grid.DirtyChunks).Count);

        using var world = new WorldBuilder().Voxels(grid).Build();
        using var path = new CellPath();
        using var range = new CellRange();
        using var field = new CellField();
        world.Edit(edit => edit.Voxels.FillBox(new(4, 2, 0), new(4, 2, 7), ice));
        Cell from = world.CellUnder(new(0.5f, 2, 0.5f)).Value, to = new(7, 2, 0);
        Equal((ice, new Vec3(7.5f, 2, 0.5f)), (world.Voxels.Get(new(4, 2, 0)), world.CellPoint(to)));
        Equal((Status.Complete, 7f), (world.CellPath(from, to, path), path.Info.Cost));
        Equal(Status.Unreachable, world.CellReachable(from, to, new() { Step = 0.5f }));
        world.CellPathToNearest(from, new[] { to, new Cell(0, 2, 2) }, path);
        world.CellRange(from, 1, range);
        world.CellField(new[] { to }, 100, field);
        Equal((1, 3, 7f), (path.Info.GoalIndex, Listed<Cell>(range.Cells).Count, field.Cost(from)));
        Equal(2f, new WorldBuilder().Prop(Shape.Voxels(grid)).Build().GroundBelow(new(1, 9, 1)).Point.Y);
    }

    public static void CellsAreSearched()
    {
        using var grid = new CellGrid(new(5, 1, 2));
        using var path = new CellPath();
        using var range = new CellRange();
        using var field = new CellField();
        Cell end = new(4, 0, 0), middle = new(2, 0, 0);
        grid.WriteRegion(new(0, 0, 1), new(4, 0, 1), new byte[] { 1, 2, 255, 1, 0 });
        Equal((false, true), (grid.Get(new(2, 0, 1)).Walkable, grid.Get(new(4, 0, 1)).Walkable));
        Equal(Status.Unreachable, grid.Reachable(default, end, new() { Blocked = new[] { middle } }));
        grid.PathToNearest(default, new[] { end }, path, new() { Dear = new[] { middle }, DearCost = 3 });
        Equal(6f, path.Info.Cost);
        grid.Range(default, 9, range, new() { PassOnly = new Cell[] { new(1, 0, 0) }, EndsMove = new[] { middle } });
        Equal((2, 2f, Status.Complete),
            (Listed<Cell>(range.Cells).Count, range.CostTo(middle), range.PathTo(middle, path)));
        grid.Field(new[] { end }, 2, field, new() { Neighbors = Neighbors.Four });
        Equal((4, new Cell(3, 0, 0)), (Listed<Cell>(field.Cells).Count, field.Next(middle)));
        Equal(Status.Unreachable, field.PathFrom(default, path));
        grid.SetExit(middle, new(3, 0, 0), false);
        Equal((Status.Unreachable, Status.Complete),
            (grid.Reachable(default, end), grid.Clone().Reachable(end, default)));

        using var placed = grid.Placed(new(10, 0, 0), new(2, 2, 2));
        placed.Extent(out _, out var last);
        Equal((new Cell(4, 0, 1), middle), (last, placed.CellAt(placed.CellCenter(middle))));
        Equal(middle, placed.NearestWalkable(new(2, 0, 1), 1));
        using var world = new WorldBuilder().Cells(placed).Build();
        world.Edit(edit => edit.Cells.SetBlocked(middle, true));
        That(!world.Cells.Get(middle).Walkable && !world.Walkable(new(15, 0, 1)));

        File.WriteAllText("tiny.map", "type octile\nheight 1\nwidth 2\nmap\n.@\n");
        That(CellGrid.Read("tiny.map").Get(new(1, 0, 0)).Opaque);
        Refused(ErrorKind.InvalidInput, () => VoxelGrid.Read("tiny.map"));
    }

    public static void HexesAreSeen()
    {
        using var board = CellGrid.Hexagon(3);
        using FieldOfView view = new(), before = new();
        Cell smoke = new(1, 0, 0), behind = new(2, 0, 0), west = new(-1, 0, 0);
        board.FieldOfView(default, 3, before);
        board.SetOpaque(smoke, true);
        board.SetWall(default, west, true);
        board.FieldOfView(default, 3, view);
        That(!board.LineOfSight(default, behind) && view.Contains(smoke) && !view.Contains(behind));
        Equal(new Blocker(default, true, west), board.SightBlocker(default, west));
        var seen = Listed<bool>(all => board.LinesOfSight(new Cell[2], new[] { smoke, behind }, all));
        That(seen[0] && !seen[1]);
        before.DifferenceWith(view);
        view.UnionWith(before);
        Equal((37, false), (Listed<Cell>(view.Cells).Count, before.Contains(smoke)));
        view.Clear();
        That(!view.Contains(smoke));
        Equal((3, 12), (Hex.Distance(west, behind), Listed<Cell>(ring => Hex.Ring(west, 2, ring)).Count));
        Equal(4, Listed<Cell>(line => Hex.Line(west, behind, line)).Count);
        That(CellGrid.HexRectangle(3, 3, HexOffset.OddRows).Get(new(-1, 0, 2)).Walkable);
    }

    public static void AMapAndItsWorldChangeTogether()
    {
        using var map = new Map(6, 4, new[] { "ground", "walls", "roofs" }, new() { Size = 2 });
        using var list = new DrawList();
        map.Place(0, default, "grass", new() { Columns = 6, Rows = 4, Height = 0 });
        map.Place(1, new(2, 0), "wall", new() { Rows = 4, Height = 2, Number = 9, Model = "bricks" });
        map.Place(2, new(2, 1), "flag");
        Equal(("walls", 6f), (map.LayerName(1), map.Surface(new(2, 1))));
        Equal("flag", map.PieceName(map.Top(map.CellAt(map.CellCenter(new(2, 1))).Value).Value.Id));

        using var world = new WorldBuilder().Map(map.Clone(), new() { UpTo = 1 }).Build();
        using var before = world.Snapshot();
        var wall = world.InstanceHit(new(new(1, 1, 7), new(1, 0, 0))).Value;
        Equal((9, wall), (wall.Number, map.Owner(1, new(2, 3))));
        list.Add(world.Map, 1, map.Window(new(Vec3.Zero, new(5, 0, 1))));
        Equal(("bricks", 5f), (list.Model(0), Listed<float>(floats => list.Transforms(0, floats))[12]));
        Equal(wall.Id, Listed<InstanceId>(ids => list.Instances(0, ids)).Single());

        var far = map.GridCell(new(5, 0));
        Equal((new MapCell(5, 0), Status.Unreachable), (map.ColumnAndRow(far), map.CellGrid().Reachable(default, far)));
        using var stale = world.BeginEdit();
        world.Edit(edit => edit.Map.Remove(wall.Id));
        Refused(ErrorKind.InvalidInput, () => world.Commit(stale));
        Equal((2f, Status.Complete), (world.Map.Surface(new(2, 1)), world.Cells.Reachable(default, far)));
        list.Clear();
        list.Add(world.Map, 1);
        Equal((0, Status.Complete), (list.BatchCount, world.StraightWalk(new(1, 0, 7), new(9, 0, 7))));
        world.Restore(before);
        world.Prepare();
        Equal(1, Listed<Instance>(all => world.Map.Instances(1, all)).Count);
    }

    public static void MapsAreReadFromDocuments()
    {
        var village = $"{Program.Checkout}/docs/samples/village";
        using var map = Map.Read($"{village}.kdl", new() { Surface = $"{village}.surface.json" });
        var import = new Import { SurfaceJson = File.ReadAllText($"{village}.surface.json") };
        Equal((new MapInfo(32, 24, 4), ""), (map.Info, map.Warnings));
        Equal(map.Info, Map.ReadBytes(File.ReadAllBytes($"{village}.kdl"), import).Info);
        Equal(3, Listed<MapRect>(rects => map.Landmarks(1, "cottage", rects)).Count);
        Equal(map.Info, World.Open($"{village}.kdl", import).Map.Info);
    }
}
