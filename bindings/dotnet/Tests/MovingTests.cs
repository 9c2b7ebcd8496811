using System.Linq;
using Underfoot;
using static Check;
using static Yard;

internal static class MovingTests
{
    public static void BoxesAreFoundAndSeen()
    {
        using var world = Build();
        using var index = new Nearby();
        using var interest = new Interest();
        Aabb Person(Vec3 at) => new(at, at + new Vec3(1, 2, 1));
        var ids = Listed<BoxId>(all => index.InsertAll(Enumerable.Repeat(Person(East), 100).ToArray(), all)).ToArray();
        Equal((100, 99, 4950), (index.Count, ids[99].Index(), Listed<BoxPair>(pairs => index.Pairs(pairs)).Count));
        index.UpdateAll(new[] { ids[3] }, new[] { Person(new(6, 0, 2)) });
        Equal(6f, index.Bounds(ids[3]).Min.X);

        var cone = new Cone(West + Rise, new(1, 0, 0), 45, 50);
        Equal(100, Listed<BoxId>(found => index.InCone(cone, found)).Count);
        Equal(ids[3], Listed<BoxId>(seen => index.Perceive(world, cone, seen)).Single());
        Equal(0, Listed<BoxId>(seen => index.Perceive(world, cone, seen, new() { OwnBox = ids[3] })).Count);
        Equal(new Neighbor(ids[3], 4), Listed<Neighbor>(found => index.AlongRay(new(cone.Eye, cone.Facing), found))[0]);
        index.SetLayers(ids[4], (Layers)4);
        interest.Update(new[] { ids[0] });
        interest.UpdateWithin(index, East, 5, 6, (Layers)4);
        Equal((ids[4], ids[0]), (Listed<BoxId>(interest.Entered).Single(), Listed<BoxId>(interest.Left).Single()));
        index.Clear();
        That(!index.Contains(Listed<BoxId>(interest.Members).Single()));
    }

    public static void AnAgentCrossesALinkWithHelp()
    {
        using var world = Build(wall: 10);
        using var crowd = new Crowd();
        world.Edit(edit => edit.AddLink(new(8, 0, 2), new(11, 0, 2), new() { Tag = LinkTag.Lift }));
        crowd.SetBudget(100);
        var id = crowd.Add(world, new(3, 0, 8), agent: new() { StoppingAtLinks = true });
        crowd.Place(world, id, West);
        crowd.SetSpeed(id, 8);
        crowd.FollowField(id, world.FlowField(East, 100));
        AgentState NextEvent()
        {
            for (var step = 0; step < 100; step++)
            {
                crowd.Step(world, 0.1f, new() { Parallel = true });
                if (Listed<AgentEvent>(crowd.Events) is { Count: 1 } events) return events[0].State;
            }
            return AgentState.Idle;
        }
        Equal((AgentState.AtLink, LinkTag.Lift), (NextEvent(), crowd.Link(id)?.Tag));
        crowd.FinishLink(id);
        Equal(AgentState.Arrived, NextEvent());
        Near(18, Listed<Vec3>(crowd.Positions)[id.Index()].X, 0.3f);
        Equal(crowd.Agent(id).Velocity, Listed<Vec3>(crowd.Velocities)[id.Index()]);
        crowd.Stop(id);
        Equal(AgentState.Idle, crowd.Agent(id).State);
        crowd.Remove(Listed<AgentId>(crowd.Ids).Single());
        Refused(ErrorKind.NotFound, () => crowd.Agent(id));
    }
}
