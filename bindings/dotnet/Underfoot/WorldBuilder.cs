namespace Underfoot;

/// <summary>Gathers a level, to bake in one go. It keeps copies of what it is given, which are cheap.</summary>
public sealed class WorldBuilder : NativeObject
{
    /// <summary>Starts on an empty level.</summary>
    public WorldBuilder() : base(Made(uf_world_builder_new(out var handle), handle)) { }

    /// <summary>Adds a prop. <see cref="QuerySpace.Props"/> lists them in the same order.</summary>
    public WorldBuilder Prop(Shape shape, Prop? prop = null)
    {
        using var propLent = Underfoot.Prop.Lend(prop);
        uf_world_builder_prop(Handle, Of(shape, nameof(shape)), in propLent.Raw).Check();
        return this;
    }

    /// <summary>Sets the world's voxels. Without this it has an empty, unbounded grid with blocks of size 1.</summary>
    public WorldBuilder Voxels(VoxelView voxels)
    {
        uf_world_builder_voxels(Handle, Of(voxels, nameof(voxels))).Check();
        return this;
    }

    /// <summary>
    /// Gives the world a flat grid of squares as its ground, which <see cref="Edit.Cells"/> can change.
    /// </summary>
    public WorldBuilder Cells(CellView cells)
    {
        uf_world_builder_cells(Handle, Of(cells, nameof(cells))).Check();
        return this;
    }

    /// <summary>Gives the world imported ground, as a sector with an empty name.</summary>
    public WorldBuilder Geodata(Geodata ground)
    {
        uf_world_builder_geodata(Handle, Of(ground, nameof(ground))).Check();
        return this;
    }

    /// <summary>Adds a loaded sector that owns a box, which by default is its ground's bounds.</summary>
    public WorldBuilder Sector(string name, Geodata ground, Aabb? bounds = null)
    {
        uf_world_builder_sector(
            Handle, Utf8(name, nameof(name)), Of(ground, nameof(ground)), bounds ?? ground.Layout.Bounds).Check();
        return this;
    }

    /// <summary>Makes the world from a map, whose instances and cell grid it keeps in step through edits.</summary>
    public WorldBuilder Map(MapView map, Footing? footing = null)
    {
        using var footingLent = Footing.Lend(footing);
        uf_world_builder_map(Handle, Of(map, nameof(map)), in footingLent.Raw).Check();
        return this;
    }

    /// <summary>Bakes the world. The builder stays as it is.</summary>
    public World Build(Bake? bake = null, Effort? effort = null)
    {
        using var bakeLent = Bake.Lend(bake);
        using var effortLent = Effort.Lend(effort);
        uf_world_builder_build(Handle, in bakeLent.Raw, in effortLent.Raw, out var handle).Check(effortLent.Pins);
        return World.Baked(handle);
    }
}

/// <summary>What props are made of, in its own space. It never changes, and all props of it share it.</summary>
public sealed class Shape : NativeObject
{
    private Shape(Handle handle) : base(handle) { }

    /// <summary>
    /// Triangles, with three indices each, counter-clockwise from outside. They are solid where they close up.
    /// </summary>
    public static Shape Mesh(Slice<Vec3> vertices, Slice<int> indices)
    {
        uf_shape_mesh(in vertices.First, vertices.Count, in indices.First, indices.Count, out var handle).Check();
        return new(handle);
    }

    /// <summary>A solid box.</summary>
    public static Shape Cuboid(Vec3 min, Vec3 max)
    {
        uf_shape_cuboid(new(min, max), out var handle).Check();
        return new(handle);
    }

    /// <summary>A copy of a small voxel grid, such as a vehicle.</summary>
    public static Shape Voxels(VoxelView voxels)
    {
        uf_shape_voxels(Of(voxels, nameof(voxels)), out var handle).Check();
        return new(handle);
    }
}
