// Digs a gate through a wall of voxels, and sends guards through it until they see a thief.
#include <stdio.h>
#include <stdlib.h>
#include <underfoot.h>

enum { GUARDS = 4 };

static void must(UfError error) {
    if (error != UF_OK) {
        fprintf(stderr, "%s\n", uf_last_error());
        exit(1);
    }
}

static UfWorld *build_yard(void) {
    UfVoxelGrid *grid;
    UfBlock stone;
    must(uf_voxel_grid_new(NULL, &grid));
    must(uf_voxels_add_block(grid, "stone", NULL, &stone));
    must(uf_voxels_fill_box(grid, (UfCell){0, -1, 0}, (UfCell){23, -1, 15}, stone));
    must(uf_voxels_fill_box(grid, (UfCell){12, 0, 0}, (UfCell){12, 3, 15}, stone));

    UfWorldBuilder *builder;
    UfWorld *world;
    must(uf_world_builder_new(&builder));
    must(uf_world_builder_voxels(builder, grid));
    must(uf_world_builder_build(builder, NULL, NULL, &world));
    uf_free(builder);
    uf_free(grid);
    return world;
}

static void mesh_again(const UfWorld *world, UfCell chunk) {
    UfVoxelMesh *mesh;
    size_t quads, count;
    must(uf_voxel_mesh_new(&mesh));
    must(uf_voxels_chunk_mesh(world, chunk, NULL, mesh));
    must(uf_voxel_mesh_quad_count(mesh, &quads));
    UfVec3 *positions = malloc(4 * quads * sizeof *positions);
    must(uf_voxel_mesh_positions(mesh, positions, 4 * quads, &count));
    printf("chunk %d,%d,%d now has %d vertices\n", chunk.x, chunk.y, chunk.z, (int)count);
    free(positions);
    uf_free(mesh);
}

static void dig_gate(UfWorld *world) {
    UfEdit *edit;
    UfChanges *changes;
    must(uf_world_begin_edit(world, &edit));
    must(uf_voxels_fill_box(edit, (UfCell){12, 0, 12}, (UfCell){12, 2, 14}, 0));
    must(uf_world_commit(world, edit, NULL, &changes));

    UfCell chunks[8];
    size_t count;
    must(uf_changes_chunks(changes, chunks, 8, &count));
    for (size_t n = 0; n < count; n++) mesh_again(world, chunks[n]);
    uf_free(changes);
    uf_free(edit);
}

int main(void) {
    UfWorld *world = build_yard();
    UfCrowd *crowd;
    UfNearby *index;
    UfAgentId guards[GUARDS];
    UfBoxId thief;
    must(uf_nearby_new(&index));
    must(uf_nearby_insert(index, (UfAabb){{20, 0, 2}, {21, 2, 3}}, UF_LAYERS_DEFAULT, &thief));
    UfGoal goal;
    must(uf_goal_init(&goal, sizeof goal));
    goal.point = (UfVec3){20, 0, 3};
    goal.within = 4;
    must(uf_crowd_new(&crowd));
    for (int n = 0; n < GUARDS; n++) {
        must(uf_crowd_add(crowd, world, (UfVec3){2, 0, 2.0f + 2 * n}, NULL, NULL, &guards[n]));
        must(uf_crowd_set_goal(crowd, guards[n], &goal));
    }

    int arrived = 0;
    bool alarm = false;
    for (int tick = 0; tick < 600 && arrived < GUARDS; tick++) {
        if (tick == 20) dig_gate(world);
        must(uf_crowd_step(crowd, world, 0.05f, NULL));
        arrived = 0;
        for (int n = 0; n < GUARDS; n++) {
            UfAgentInfo guard;
            UfBoxId seen[1];
            size_t count;
            must(uf_crowd_agent(crowd, guards[n], &guard));
            UfCone sight = {{guard.position.x, 1.7f, guard.position.z}, {1, 0, 0}, 60, 20};
            must(uf_nearby_perceive(index, world, sight, NULL, NULL, seen, 1, &count));
            if (count > 0 && !alarm) printf("guard %d sees the thief at tick %d\n", n, tick);
            alarm |= count > 0;
            arrived += guard.state == UF_AGENT_STATE_ARRIVED;
        }
    }
    printf("%d of %d guards arrived\n", arrived, GUARDS);
    uf_free(crowd);
    uf_free(index);
    uf_free(world);
}
