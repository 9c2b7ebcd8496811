namespace Underfoot;

/// <summary>
/// Buffers for a GPU. Each quad has four vertices of its own and six indices, counter-clockwise from outside.
/// </summary>
public sealed class VoxelMesh : NativeObject
{
    /// <summary>An empty mesh, to fill.</summary>
    public VoxelMesh() : base(Made(uf_voxel_mesh_new(out var handle), handle)) { }

    /// <summary>The number of quads.</summary>
    public int QuadCount
    {
        get
        {
            uf_voxel_mesh_quad_count(Handle, out var answer).Check();
            return (int)answer;
        }
    }

    /// <summary>Each vertex's position, in world units.</summary>
    public void Positions(List<Vec3> positions)
    {
        var room = Room.For(positions);
        while (room.Retry(uf_voxel_mesh_positions(Handle, out room.First, room.Capacity, out room.Count))) { }
    }

    /// <summary>Each vertex's unit normal.</summary>
    public void Normals(List<Vec3> normals)
    {
        var room = Room.For(normals);
        while (room.Retry(uf_voxel_mesh_normals(Handle, out room.First, room.Capacity, out room.Count))) { }
    }

    /// <summary>Each vertex's colour: that of its block, without occlusion.</summary>
    public void Colors(List<Rgba> colors)
    {
        var room = Room.For(colors);
        while (room.Retry(uf_voxel_mesh_colors(Handle, out room.First, room.Capacity, out room.Count))) { }
    }

    /// <summary>Each vertex's texture coordinates.</summary>
    public void Uvs(List<Uv> uvs)
    {
        var room = Room.For(uvs);
        while (room.Retry(uf_voxel_mesh_uvs(Handle, out room.First, room.Capacity, out room.Count))) { }
    }

    /// <summary>
    /// Each vertex's ambient occlusion, from 0 (open) to 1. There is none unless the grid has it turned on.
    /// </summary>
    public void Occlusion(List<float> occlusion)
    {
        var room = Room.For(occlusion);
        while (room.Retry(uf_voxel_mesh_occlusion(Handle, out room.First, room.Capacity, out room.Count))) { }
    }

    /// <summary>Three vertices for each triangle.</summary>
    public void Indices(List<int> indices)
    {
        var room = Room.For(indices);
        while (room.Retry(uf_voxel_mesh_indices(Handle, out room.First, room.Capacity, out room.Count))) { }
    }

    /// <summary>The parts to draw, opaque ones first and then by material.</summary>
    public void Submeshes(List<Submesh> submeshes)
    {
        var room = Room.For(submeshes);
        while (room.Retry(uf_voxel_mesh_submeshes(Handle, out room.First, room.Capacity, out room.Count))) { }
    }

    /// <summary>The name of a submesh's material, which is empty for the default one.</summary>
    public string Material(int submesh)
    {
        var room = Room.ForBytes();
        while (room.Retry(uf_voxel_mesh_material(
            Handle, Size(submesh, nameof(submesh)), out room.First, room.Capacity, out room.Count))) { }
        return room.Text();
    }
}
