using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Threading;
using System.Threading.Tasks;
using Underfoot;
using static Check;
using static Yard;
using SetNet = Underfoot.SetNet.GeoData;

internal static class SafetyTests
{
    public static void QueriesMakeNoGarbage()
    {
        // netstandard2.0 does not declare it, but both runtimes have it.
        var counter = typeof(GC).GetMethod("GetAllocatedBytesForCurrentThread");
        var allocated = (Func<long>)counter.CreateDelegate(typeof(Func<long>));
        var (world, path, index, crowd, follower) =
            (Build(), new WalkPath(), new Nearby(), new Crowd(), new Follower());
        var (grid, range, view) = (new CellGrid(new(9, 1, 9)), new CellRange(), new FieldOfView());
        var (points, ids, cells, visible) = (new List<Vec3>(), new List<BoxId>(), new List<Cell>(), new List<bool>());
        var walk = new Walk { Radius = 0.5f, Costs = new[] { new AreaCost(1, 2) } };
        var (filter, moves) = (new Filter { Ignoring = new PropId[2] }, new Moves { Blocked = new Cell[3] });
        var (ends, box) = (new[] { West, East }, index.Insert(new(West, East)));
        var ground = new SetNet.GridGeoDataBuilder(default, 1, 20, 9).Fill((x, _) => (x > 3, false, 0)).Build();
        var sectors = new SetNet.SectoredGeoDataBuilder().Add("only", ground).Build();
        crowd.SetGoal(crowd.Add(world, West), East);
        void Ask()
        {
            That(!world.LineOfSight(West + Rise, East + Rise) && world.Raycast(new(West + Rise, -Rise), filter).Found);
            That(world.Path(West, Goal.NearestOf(ends), path, walk) == Status.Complete && world.IsValid(path));
            That(world.Settle(West, walk) != null && world.Reachable(West, East, walk) == Status.Complete);
            That(world.MoveAlongGround(West, East).Status == Status.Blocked &&
                world.Voxels.Get(default) == Block.Empty);
            That(sectors.IsWalkable(East) && sectors.TryGetSector(East, out _) && !sectors.CanWalkStraight(East, West));
            That(ground.SampleNearestWalkable(West).X > 4 && ground.SampleHeight(East) == 0 &&
                ground.IsWalkableCell(5, 5));
            world.LinesOfSight(ends, ends, visible, filter);
            path.Points(points);
            follower.Follow(path);
            follower.Step(West, 1);
            index.Update(box, new(West, East));
            index.Within(West, 5, ids);
            crowd.Step(world, 0.01f);
            crowd.Positions(points);
            grid.Range(default, 20, range, moves);
            range.Cells(cells);
            grid.FieldOfView(default, 5, view);
        }
        long Garbage(Action work)
        {
            var before = allocated();
            for (var round = 0; round < 20; round++) work();
            return allocated() - before;
        }
        That(Garbage(Ask) > 0); // The lists grow.
        Equal(0, Garbage(Ask));
    }

    public static void EveryCallOnADisposedObjectThrows()
    {
        using var world = Build();
        world.BakeSectors("disposed.geomap", 32);
        var objects = new IDisposable[]
        {
            Build(), world.Snapshot(), world.ToNavmesh(), world.BeginEdit(), world.Commit(world.BeginEdit()),
            world.BeginPath(West, East), world.FlowField(East, 5), new WorldBuilder(), new WalkPath(), new Follower(),
            new VoxelGrid(), new VoxelMesh(), new CellGrid(new(1, 1, 1)), new CellPath(), new CellRange(),
            new CellField(), new FieldOfView(), new Nearby(), new Interest(), new Crowd(), new DrawList(),
            new Map(1, 1, new string[0]), Sectors.Read("disposed.geomap"), Shape.Cuboid(default, new(1, 1, 1)),
        };
        var kinds = typeof(World).Assembly.GetExportedTypes()
            .Where(type => type.IsSealed && type.IsSubclassOf(typeof(NativeView)));
        Equal(0, kinds.Except(objects.Select(it => it.GetType())).Count());
        object Argument(Type type) =>
            type == typeof(string) ? "name"
            : type.IsArray ? Array.CreateInstance(type.GetElementType(), 1)
            : type.IsValueType || type.Name == "List`1" ? Activator.CreateInstance(type)
            : objects.FirstOrDefault(type.IsInstanceOfType);
        Array.ForEach(objects, it => it.Dispose());
        foreach (var disposed in objects)
        {
            disposed.Dispose();
            foreach (var method in disposed.GetType().GetMethods(BindingFlags.Public | BindingFlags.Instance))
            {
                var types = method.GetParameters().Select(it => it.ParameterType).ToList();
                var isManaged = method.Name is "Dispose" or "get_Layout" or "get_Voxels" or "get_Cells" or "get_Map";
                if (isManaged || method.DeclaringType == typeof(object) || types.Any(it => it.Name == "Slice`1"))
                {
                    continue;
                }
                var thrown =
                    Throws<TargetInvocationException>(() => method.Invoke(disposed, types.Select(Argument).ToArray()));
                Equal((method.Name, typeof(ObjectDisposedException)), (method.Name, thrown.InnerException.GetType()));
            }
        }
        Throws<ObjectDisposedException>(() => ((World)objects[0]).Voxels.Get(default));
        Throws<ObjectDisposedException>(() => world.Path(West, East, objects.OfType<WalkPath>().Single()));
    }

    public static void WrongArgumentsAreRefused()
    {
        using var world = Build();
        using var grid = new VoxelGrid();
        using var path = new WalkPath();
        Throws<ArgumentNullException>(() => world.Path(West, East, null));
        Throws<ArgumentNullException>(() => world.Props(null));
        Throws<ArgumentNullException>(() => Shape.Mesh((Vec3[])null, new int[3]));
        Throws<ArgumentException>(() => world.LinesOfSight(new Vec3[2], new Vec3[3], new()));
        Throws<ArgumentException>(() => world.Save("cut\0short.ufw"));
        Throws<ArgumentOutOfRangeException>(() => world.SectorName(-1));
        Throws<ArgumentOutOfRangeException>(() => _ = Transform3.Identity[0, 4]);
        Refused(ErrorKind.InvalidInput, () => Shape.Mesh(new Vec3[3], new[] { 0, 1 }));
        Refused(ErrorKind.InvalidInput, () => Shape.Mesh(new Vec3[3], new[] { 0, 1, -1 }));
        Refused(ErrorKind.InvalidInput, () => grid.ReadRegion(default, new(1, 1, 1), new Block[7]));
        Refused(ErrorKind.InvalidInput, () => grid.WriteRegion(default, new(1, 1, 1), new Block[9]));
        Refused(ErrorKind.InvalidInput, () => Geodata.HeightGrid(2, 2, new Floor[3]));
        Refused(ErrorKind.InvalidInput, () => world.Walkable(West, new() { Precision = (Precision)(-1) }));
        Refused(ErrorKind.InvalidInput, () => world.LineOfSight(West, new(float.NaN, 0, 0)));
        Refused(ErrorKind.InvalidInput,
            () => world.Edit(edit => edit.Add(Shape.Cuboid(default, new(1, 1, 1)), new() { Transform = default })));
        Refused(ErrorKind.NotFound, () => world.Map.Top(default));
        Refused(ErrorKind.Busy, () => world.FollowGround(path, path));

        // A part of an array is read from its own start.
        var points = new[] { Rise * 99, East, West };
        world.Path(West, Goal.NearestOf(new ArraySegment<Vec3>(points, 1, 1)), path);
        Equal((0, East), (path.Info.GoalIndex, Listed<Vec3>(path.Points).Last()));
        Equal(East, new Follower(new ArraySegment<Vec3>(points, 1, 1)).Step(West, 99));
        Equal(0, Listed<bool>(visible => world.LinesOfSight(new Vec3[0], default, visible)).Count);
    }

    public static void ACallbackMayCancelThrowOrDispose()
    {
        using var world = Build();
        Refused(ErrorKind.Cancelled, () => world.Prepare(effort: new() { OnProgress = (_, _) => false }));
        Throws<DivideByZeroException>(() =>
            world.Prepare(effort: new() { OnProgress = (_, _) => throw new DivideByZeroException() }));
        var heard = 0L;
        bool Dispose(long done, long total)
        {
            heard = done;
            world.Dispose();
            GC.Collect();
            return true;
        }
        world.Prepare(effort: new() { OnProgress = Dispose });
        That(heard > 0);
        Throws<ObjectDisposedException>(() => world.Walkable(West));
    }

    public static void FinalisersAndOtherThreadsDoNoHarm()
    {
        using var stop = new CancellationTokenSource();
        var collector = Task.Run(() =>
        {
            while (!stop.Token.WaitHandle.WaitOne(5)) GC.Collect();
        });
        var (world, index, inserted) = (Build(), new Nearby(), 0);
        Parallel.For(0, 4, _ =>
        {
            for (var round = 0; round < 50; round++)
            {
                // Nothing but the call itself keeps these alive.
                Equal(Status.Complete, world.Fork().Snapshot().FlowField(East, 50).Path(West, new WalkPath()));
                try
                {
                    index.InsertAll(new Aabb[20], new());
                    Interlocked.Add(ref inserted, 20);
                }
                catch (UnderfootException clash) when (clash.Kind == ErrorKind.Busy) { }
            }
        });
        Equal(inserted, index.Count);

        var reader = Task.Run(() => Throws<ObjectDisposedException>(() =>
        {
            while (true) That(world.Walkable(West));
        }));
        Thread.Sleep(20);
        world.Dispose();
        stop.Cancel();
        Task.WaitAll(reader, collector);
        GC.WaitForPendingFinalizers();
    }
}
