using System.IO;
using System.Linq;
using Underfoot;
using static Check;
using static Yard;

internal static class WorldTests
{
    public static void EditsChangeAnswersAndCanBeUndone()
    {
        using var world = Build();
        using var before = world.Snapshot();
        using var path = new WalkPath();
        var wall = world.PropNamed("wäll");
        Equal("wäll", world.PropName(Listed<PropId>(world.Props)[1]));
        world.Prepare();
        Equal(Status.Complete, world.Path(West, East, path));

        using var edit = world.BeginEdit();
        edit.Place(wall, Transform3.Scale(new(1, 1, 2)));
        That(world.Commit(edit).Affects(path) && !world.IsValid(path) && before.IsValid(path));
        Equal(Status.Unreachable, world.Reachable(West, East));
        That(world.ClosestGap(West, East) is { NearPoint: { X: < 9 }, FarPoint: { X: > 10 } });
        Equal(Status.Partial, world.Path(West, East, path, new() { Partial = true }));
        Equal(3, Listed<Island>(islands => world.Islands(islands)).Count); // One is the top of the wall.

        using var fork = world.Fork();
        fork.Edit(it => it.Replace(wall, Shape.Cuboid(new(9, 0, 0), new(10, 3, 10)), new() { Stops = Stops.Sight }));
        That(fork.StraightWalk(West, East) == Status.Complete && !fork.LineOfSight(West + Rise, East + Rise));
        Equal(Status.Blocked, world.StraightWalk(West, East));
        world.Unprepare();
        world.Restore(before);
        Equal((2ul, Status.Complete), (world.Info.Version, world.Reachable(West, East)));
    }

    public static void RaysHeedTheirFilters()
    {
        using var world = Build();
        world.PrepareRays();
        var (wall, across) = (world.PropNamed("wäll"), Ray3.Between(West + Rise, East + Rise));
        var hit = world.Raycast(across);
        Equal((wall, 7f, new Vec3(-1, 0, 0), false), (hit.Prop, hit.Distance, hit.Normal, hit.HasCell));
        That(world.LineOfSight(West + Rise, East + Rise, new() { Ignoring = new[] { wall } }));
        That(!world.Raycast(across, new() { Layers = (Layers)2 }).Found);
        Equal(3f, world.NearestFloor(new(9.5f, 9, 2)).Point.Y);

        Vec3[] from = { West + Rise, West + Rise }, to = { East + Rise, new(5, 1, 5) };
        That(Listed<bool>(visible => world.LinesOfSight(from, to, visible)).SequenceEqual(new[] { false, true }));
        var rays = Enumerable.Range(0, 300).Select(n => n % 3 == 0 ? across : new(West + Rise, Rise)).ToArray();
        Equal(100, Listed<Hit>(hits => world.RaycastMany(rays, hits)).Count(it => it.Found));
        var moves = Listed<Movement>(all => world.MovesAlongGround(new[] { West, Rise * 50 }, to, all));
        Equal((world.MoveAlongGround(West, East), Status.BadStart), (moves[0], moves[1].Status));
        Near(8.7f, moves[0].Position.X, 0.01f);
    }

    public static void BodiesStandWhereTheyFit()
    {
        using var world = Build();
        var (ogre, byWall) = (new Walk { Radius = 1 }, new Vec3(8.5f, 0, 3));
        That(world.Walkable(byWall) && !world.Walkable(byWall, ogre));
        That(world.WhyNot(byWall, ogre) is { Rule: Rule.NearWall, Limit: 1 });
        That(world.WhyNotText(byWall, ogre).Contains("wall") && world.WhyNotText(byWall) == "");
        Near(8, world.Settle(byWall, ogre)?.X, 0.01f);
        Equal(null, world.Settle(byWall, new() { Radius = 1, SettleSideways = 0.1f }));
        Near(0.3f, world.NearestStandable(new(-3, 0, 2), 5)?.X, 0.01f);
        That(world.RandomPoint(West, 3, 7).Value.Distance(West) <= 3);
        Equal(new Vec3(20, 3, 10), world.Bounds().Value.Max);
    }

    public static void PathsTakeCostsGoalsAndLinks()
    {
        using var world = Build(wall: 10);
        using WalkPath path = new(), other = new();
        var link = LinkId.None;
        world.Edit(edit =>
        {
            edit.DefineArea(1, "mud", 3);
            edit.PaintArea(new(new(4, -1, 0), new(6, 1, 10)), 1);
            edit.PaintCost(new(new(12, -1, 0), new(13, 1, 10)), 2);
            link = edit.AddLink(new(8, 0, 2), new(11, 0, 2), new() { Tag = LinkTag.Door, Number = 5, Cost = 1 });
        });
        Equal(Status.Complete, world.Path(West, East, path));
        Near(13 + 4 + 1 + 1, path.Info.Cost, 0.05f);
        That(Listed<Segment>(path.Segments).Any(it => it is { Tag: LinkTag.Door, Number: 5 } && it.Link == link));
        Equal(Status.Unreachable, world.Reachable(East, West));
        var dry = new Walk { Costs = new[] { new AreaCost(1, float.PositiveInfinity) } };
        Equal(Status.Unreachable, world.Path(West, East, other, dry));
        world.Path(West, Goal.NearestOf(new[] { East, new Vec3(3, 0, 8) }), other);
        Equal(1, other.Info.GoalIndex);
        world.Path(West, Goal.Within(new(2, 0, 8), 2), other);
        Near(4, other.Info.Length, 0.05f);

        using var search = world.BeginPath(West, East);
        while (search.Resume(1, other) == Status.BudgetSpent) { }
        Equal(path.Info.Cost, other.Info.Cost);
        world.FollowGround(path, other);
        using var follower = new Follower(stoppingAtLinks: true);
        follower.Follow(other);
        Near(8, follower.Step(West, 100).X);
        That(follower.Info is { Waiting: true, Segment: { Kind: SegmentKind.Link } });
        Near(18, follower.Step(follower.FinishSegment().Value, 100).X);

        using var field = world.FlowField(East, 100);
        Near(1, field.Heading(new(15, 0, 2))?.Direction.X);
        Equal((Status.Complete, Status.Complete), (field.Status, field.Path(West, other)));
        world.Edit(edit => edit.SetLinkEnabled(link, false));
        Equal(Status.Unreachable, world.Reachable(West, East));
        world.Edit(edit => edit.RemoveLink(Listed<LinkId>(world.Links).Single()));
        Equal(0, Listed<LinkId>(world.Links).Count);
    }

    public static void WorldsGoToFilesAndBack()
    {
        using var world = Build();
        world.Save("yärd.ufw");
        That(World.Open("yärd.ufw").ToBytes().SequenceEqual(File.ReadAllBytes("yärd.ufw")));
        Equal(0.25f, World.OpenBytes(world.ToBytes()).Info.Cell);
        world.Export("yard.obj");
        using var doubled = World.Open("yard.obj", new() { Scale = 2, Mirror = MirrorAxis.X }, new() { Cell = 0.5f });
        Equal((-40f, 0.5f, ""), (doubled.Bounds().Value.Min.X, doubled.Info.Cell, doubled.Warnings));
        Refused(ErrorKind.TooLarge, () => World.Open("yard.obj", bake: new() { MemoryLimit = 1 }));
        That(Refused(ErrorKind.Io, () => World.Open("missing.glb")).Contains("missing.glb"));
        File.WriteAllBytes("short.ufw", world.ToBytes().Take(70).ToArray());
        That(Refused(ErrorKind.Corrupt, () => World.Open("short.ufw")).Contains("short.ufw"));
    }

    public static void SectorsStream()
    {
        Refused(ErrorKind.InvalidInput, () => Build().BakeSectors("yard.ufw", 8));
        Build().BakeSectors("yard.geomap", 8);
        Equal(Status.Complete, World.Open("yard.geomap").Reachable(West, East));
        using var sectors = Sectors.Read("yard.geomap");
        using var world = sectors.UnloadedWorld();
        That(sectors.KeepNear(world, new[] { West }, 1, 2) != null &&
            sectors.KeepNear(world, new[] { West }, 1, 2) == null);
        That(world.Walkable(West) && world.Reachable(West, East) == Status.NotLoaded);
        Refused(ErrorKind.NotLoaded, () => world.GroundBelow(East));

        var far = world.SectorAt(East);
        var index = Enumerable.Range(0, world.Info.SectorCount).Single(it => world.SectorName(it) == far);
        world.Edit(edit => edit.LoadSector(far, sectors.Load(far)));
        That(world.Walkable(East) && world.Sector(index).Loaded);
        world.Edit(edit => edit.UnloadSector(far));
        That(!world.Sector(index).Loaded);
        world.Edit(edit => edit.RemoveSector(far));
        Equal(null, world.SectorAt(East));
        world.Edit(edit => edit.AddSector("new", new(East - Rise, East + Rise)));
        Equal("new", world.SectorAt(East));
    }

    public static void WorldsBecomeGeodata()
    {
        using var world = Build();
        foreach (var ground in new[] { world.ToNavmesh(), world.ToLayeredGrid(0.5f), world.ToHeightGrid(0.5f) })
        {
            using var again = Geodata.ReadBytes(ground.WriteBytes());
            using var holder = new WorldBuilder().Geodata(again).Build();
            Equal(ground.Layout.Kind, again.Layout.Kind);
            Equal(Status.Blocked, holder.StraightWalk(West, East, holder.DefaultWalk()));
            Equal(Status.Complete, again.Reachable(West, East, again.DefaultWalk()));
        }
        using var mesh = world.ToNavmesh();
        That(Listed<Portal>(portals => mesh.Portals(mesh.TriangleAt(West), portals)).Count > 0);

        var level = new Floor(FloorKind.Walkable, 0);
        using var ledge =
            Geodata.LayeredGrid(2, 1, new Layer[] { new(0, 0, level, 0), new(1, 0, level, closedExits: 1) });
        Vec3 first = new(0.5f, 0, 0.5f), second = new(1.5f, 0, 0.5f);
        Equal(Status.Complete, ledge.Reachable(first, second, ledge.DefaultWalk()));
        Equal(Status.Unreachable, ledge.Reachable(second, first, ledge.DefaultWalk()));
    }
}
