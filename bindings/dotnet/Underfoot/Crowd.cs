namespace Underfoot;

/// <summary>Agents that walk to their goals, and keep clear of walls and of each other.</summary>
public sealed class Crowd : NativeObject
{
    /// <summary>An empty crowd.</summary>
    public Crowd() : base(Made(uf_crowd_new(out var handle), handle)) { }

    /// <summary>
    /// Sets how many search steps one step of the crowd may spend on planning. The default is 10,000.
    /// </summary>
    public void SetBudget(ulong steps) => uf_crowd_set_budget(Handle, steps).Check();

    /// <summary>Adds an idle agent where a point settles. One that does not settle is an error that says why.</summary>
    public AgentId Add(QuerySpace space, Vec3 at, Walk? walk = null, Agent? agent = null)
    {
        using var walkLent = Walk.Lend(walk);
        using var agentLent = Underfoot.Agent.Lend(agent);
        uf_crowd_add(Handle, Of(space, nameof(space)), at, in walkLent.Raw, in agentLent.Raw, out var answer).Check();
        return answer;
    }

    /// <summary>Takes an agent out. Its id is an error from then on.</summary>
    public void Remove(AgentId id) => uf_crowd_remove(Handle, id).Check();

    /// <summary>Puts an agent down somewhere else. It keeps its goal.</summary>
    public void Place(QuerySpace space, AgentId id, Vec3 at) =>
        uf_crowd_place(Handle, Of(space, nameof(space)), id, at).Check();

    /// <summary>Sends an agent to a goal. Giving it the one that it has changes nothing.</summary>
    public void SetGoal(AgentId id, Goal goal)
    {
        using var goalLent = Goal.Lend(goal);
        uf_crowd_set_goal(Handle, id, in goalLent.Raw).Check();
    }

    /// <summary>Sends an agent to the goal of a field that was made for its body, and spares it the search.</summary>
    public void FollowField(AgentId id, FlowField field) =>
        uf_crowd_follow_field(Handle, id, Of(field, nameof(field))).Check();

    /// <summary>Takes an agent's goal away.</summary>
    public void Stop(AgentId id) => uf_crowd_stop(Handle, id).Check();

    /// <summary>Changes an agent's top speed, in world units a second.</summary>
    public void SetSpeed(AgentId id, float speed) => uf_crowd_set_speed(Handle, id, speed).Check();

    /// <summary>Puts an agent that is at a link at its far end.</summary>
    public void FinishLink(AgentId id) => uf_crowd_finish_link(Handle, id).Check();

    /// <summary>
    /// Plans within the budget, and moves every agent by so many seconds. Agents notice edits by themselves.
    /// </summary>
    public void Step(QuerySpace space, float seconds, Effort? effort = null)
    {
        using var effortLent = Effort.Lend(effort);
        uf_crowd_step(Handle, Of(space, nameof(space)), seconds, in effortLent.Raw).Check(effortLent.Pins);
    }

    /// <summary>Where an agent is, and what it is doing.</summary>
    public AgentInfo Agent(AgentId id)
    {
        uf_crowd_agent(Handle, id, out var answer).Check();
        return answer;
    }

    /// <summary>The link that an agent is at, if it is at one.</summary>
    public Segment? Link(AgentId id)
    {
        uf_crowd_link(Handle, id, out var answer, out var found).Check();
        return found ? answer : null;
    }

    /// <summary>Every agent's id, in order.</summary>
    public void Ids(List<AgentId> ids)
    {
        var room = Room.For(ids);
        while (room.Retry(uf_crowd_ids(Handle, out room.First, room.Capacity, out room.Count))) { }
    }

    /// <summary>
    /// Where every agent's feet are, by <see cref="Underfoot.Ids.Index(AgentId)"/>. A row with no agent is zero.
    /// </summary>
    public void Positions(List<Vec3> positions)
    {
        var room = Room.For(positions);
        while (room.Retry(uf_crowd_positions(Handle, out room.First, room.Capacity, out room.Count))) { }
    }

    /// <summary>How every agent moved in the last step, in the same rows.</summary>
    public void Velocities(List<Vec3> velocities)
    {
        var room = Room.For(velocities);
        while (room.Retry(uf_crowd_velocities(Handle, out room.First, room.Capacity, out room.Count))) { }
    }

    /// <summary>What happened in the last step.</summary>
    public void Events(List<AgentEvent> events)
    {
        var room = Room.For(events);
        while (room.Retry(uf_crowd_events(Handle, out room.First, room.Capacity, out room.Count))) { }
    }
}
