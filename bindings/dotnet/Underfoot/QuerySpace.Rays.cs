using System.Runtime.CompilerServices;

namespace Underfoot;

public abstract partial class QuerySpace
{
    /// <summary>Whether nothing that stops sight lies between two exact points. It is symmetric.</summary>
    public unsafe bool LineOfSight(Vec3 from, Vec3 to) => Sees(from, to, null);

    /// <summary>Whether nothing that a filter lets count lies between two exact points.</summary>
    public unsafe bool LineOfSight(Vec3 from, Vec3 to, Filter? filter)
    {
        if (filter is null) return LineOfSight(from, to);
        var (raw, ignoring) = (filter.Raw, filter.Ignoring);
        fixed (PropId* ids = ignoring)
        {
            (raw.ignoring, raw.ignoring_count) = ((IntPtr)ids, (nuint)(ignoring?.Length ?? 0));
            return Sees(from, to, &raw);
        }
    }

    /// <summary>Whether each pair of points see each other.</summary>
    public void LinesOfSight(
        Slice<Vec3> from, Slice<Vec3> to, List<bool> visible, Filter? filter = null, Effort? effort = null)
    {
        using var filterLent = Filter.Lend(filter);
        using var effortLent = Effort.Lend(effort);
        var room = Room.ForBytes(SameCount(from.Count, to.Count, nameof(to)));
        uf_space_lines_of_sight(
            Handle, in from.First, in to.First, to.Count, in filterLent.Raw, in effortLent.Raw,
            out room.First).Check(effortLent.Pins);
        room.CopyTo(visible);
    }

    /// <summary>The first thing on a ray. <see cref="Hit.Found"/> says whether there is any.</summary>
    public Hit Raycast(Ray3 ray, Filter? filter = null)
    {
        using var filterLent = Filter.Lend(filter);
        uf_space_raycast(Handle, ray, in filterLent.Raw, out var answer).Check();
        return answer;
    }

    /// <summary>What each ray hits first.</summary>
    public void RaycastMany(Slice<Ray3> rays, List<Hit> hits, Filter? filter = null, Effort? effort = null)
    {
        using var filterLent = Filter.Lend(filter);
        using var effortLent = Effort.Lend(effort);
        var room = Room.For(hits, rays.Count);
        uf_space_raycast_many(
            Handle, in rays.First, rays.Count, in filterLent.Raw, in effortLent.Raw,
            out room.First).Check(effortLent.Pins);
        room.Deliver();
    }

    /// <summary>The first upward-facing surface at or under a point, kinematic props included.</summary>
    public Hit GroundBelow(Vec3 at, Filter? filter = null)
    {
        using var filterLent = Filter.Lend(filter);
        uf_space_ground_below(Handle, at, in filterLent.Raw, out var answer).Check();
        return answer;
    }

    /// <summary>The upward-facing surface nearest in height over or under a point. A tie goes to the lower.</summary>
    public Hit NearestFloor(Vec3 at, Filter? filter = null)
    {
        using var filterLent = Filter.Lend(filter);
        uf_space_nearest_floor(Handle, at, in filterLent.Raw, out var answer).Check();
        return answer;
    }

    /// <summary>The instance of its map that a ray hits first, unless it hits something else or nothing.</summary>
    public Instance? InstanceHit(Ray3 ray, Filter? filter = null)
    {
        using var filterLent = Filter.Lend(filter);
        uf_space_instance_hit(Handle, ray, in filterLent.Raw, out var answer, out var found).Check();
        return found ? answer : null;
    }

    // This is the commonest query, and short enough that marshalling shows. A native call throws nothing.
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private unsafe bool Sees(Vec3 from, Vec3 to, UfFilter* filter)
    {
        var held = false;
        byte visible;
        Handle.DangerousAddRef(ref held);
        var kind = RawLineOfSight(Handle.DangerousGetHandle(), from, to, (IntPtr)filter, &visible);
        Handle.DangerousRelease();
        kind.Check();
        return visible != 0;
    }
}

public sealed partial class Filter
{
    internal UfFilter Raw => _raw;
}
