// Prints the hash of the scene in bindings/scene/README.md.
#include "check.h"

#define MODULUS INT64_C(4294967291)
#define ROOM 256

static int64_t hash;
static UfWalk body;

static void add_integer(int64_t n) {
    hash = (hash * 65599 + (n % MODULUS + MODULUS) % MODULUS) % MODULUS;
}

static void add_number(float x) { add_integer((int64_t)floor((double)x * 16777216.0)); }

static void add_point(UfVec3 at) {
    add_number(at.x);
    add_number(at.y);
    add_number(at.z);
}

static void add_name(const char *name) {
    while (*name) add_integer(*name++);
}

static void add_cells(const UfCell *cells, size_t count) {
    add_integer((int64_t)count);
    for (size_t n = 0; n < count; n++) {
        add_integer(cells[n].x);
        add_integer(cells[n].y);
        add_integer(cells[n].z);
    }
}

static void add_ids(const UfBoxId *ids, size_t count) {
    add_integer((int64_t)count);
    for (size_t n = 0; n < count; n++) add_integer((int64_t)ids[n]);
}

static UfVec3 start(int n) { return point(1.5f + 0.75f * n, 0, 2.25f + 3.5f * n); }

static UfVec3 end(int n) { return point(29.5f - 2.25f * n, n == 6 ? 3 : 0, 3.5f + 3.25f * n); }

static UfVec3 raised(UfVec3 at) { return point(at.x, at.y + 1.5f, at.z); }

static UfWorld *build(void) {
    UfVoxelGrid *grid;
    UfBlock stone, glass;
    UfBlockType clear;
    OK(uf_block_type_init(&clear, sizeof clear));
    clear.transparent = true;
    OK(uf_voxel_grid_new(NULL, &grid));
    OK(uf_voxels_add_block(grid, "stone", NULL, &stone));
    OK(uf_voxels_add_block(grid, "glass", &clear, &glass));
    OK(uf_voxels_fill_box(grid, cell(0, -1, 0), cell(31, -1, 31), stone));
    OK(uf_voxels_fill_box(grid, cell(8, 0, 0), cell(8, 2, 23), stone));
    OK(uf_voxels_fill_box(grid, cell(20, 0, 20), cell(27, 0, 27), stone));
    OK(uf_voxels_fill_box(grid, cell(8, 1, 10), cell(8, 1, 13), glass));

    const UfVec3 corners[] = {{14, 0, 22}, {14, 0, 26}, {20, 1, 26}, {20, 1, 22}};
    const uint32_t indices[] = {0, 1, 2, 0, 2, 3};
    UfShape *ramp, *cart = cuboid(point(-2, 0, -0.5f), point(2, 2, 0.5f));
    OK(uf_shape_mesh(corners, 4, indices, 6, &ramp));
    UfProp turned;
    OK(uf_prop_init(&turned, sizeof turned));
    turned.transform =
        uf_transform_then(uf_transform_turn(30), uf_transform_translation(point(16, 0, 12)));

    UfWorldBuilder *builder;
    OK(uf_world_builder_new(&builder));
    OK(uf_world_builder_voxels(builder, grid));
    OK(uf_world_builder_prop(builder, cart, &turned));
    OK(uf_world_builder_prop(builder, ramp, NULL));
    uf_free(grid);
    uf_free(cart);
    uf_free(ramp);
    return built(builder);
}

static void ask_world(const UfWorld *world) {
    UfPath *path;
    OK(uf_path_new(&path));
    for (int n = 0; n < 8; n++) {
        UfStatus status;
        char name[32];
        size_t count;
        const UfGoal goal = goal_at(end(n));
        OK(uf_space_path(world, start(n), &goal, &body, path, &status));
        OK(uf_status_name(status, name, sizeof name, &count));
        add_name(name);
        if (status == UF_STATUS_COMPLETE) {
            UfVec3 points[ROOM];
            UfPathInfo info;
            OK(uf_path_points(path, points, ROOM, &count));
            OK(uf_path_info(path, &info));
            add_integer((int64_t)count);
            for (size_t k = 0; k < count; k++) add_point(points[k]);
            add_number(info.length);
        }
        bool visible;
        OK(uf_space_line_of_sight(world, raised(start(n)), raised(end(n)), NULL, &visible));
        add_integer(visible);
        UfHit hit;
        UfRay ray = {raised(start(n)), {4, -0.25f, n - 3.0f}, INFINITY};
        OK(uf_space_raycast(world, ray, NULL, &hit));
        add_integer(hit.found);
        if (hit.found) {
            add_point(hit.point);
            add_number(hit.distance);
        }
        OK(uf_space_ground_below(world, point(13.25f + 1.5f * n, 5, 23.5f), NULL, &hit));
        add_integer(hit.found);
        if (hit.found) add_point(hit.point);
    }
    uf_free(path);
}

static void edit_world(UfWorld *world) {
    UfEdit *edit;
    UfChanges *changes;
    UfPropId id;
    UfCell chunks[ROOM];
    size_t count;
    UfShape *wall = cuboid(point(8, 0, 24), point(9, 3, 32));
    OK(uf_world_begin_edit(world, &edit));
    OK(uf_voxels_fill_box(edit, cell(8, 0, 4), cell(8, 1, 5), 0));
    OK(uf_edit_add(edit, wall, NULL, &id));
    OK(uf_world_commit(world, edit, NULL, &changes));
    OK(uf_changes_chunks(changes, chunks, ROOM, &count));
    add_cells(chunks, count);
    uf_free(wall);
    uf_free(edit);
    uf_free(changes);
}

static void ask_cells(void) {
    UfCellGrid *grid;
    UfCellPath *path;
    UfCellPathInfo info;
    UfStatus status;
    UfCell cells[ROOM], goal = {21, 0, 3};
    size_t count;
    OK(uf_cell_grid_new(cell(24, 1, 24), &grid));
    OK(uf_cells_fill_box(grid, cell(10, 0, 0), cell(10, 0, 19), true));
    OK(uf_cells_fill_cost(grid, cell(8, 0, 20), cell(12, 0, 21), 3));
    OK(uf_cell_path_new(&path));
    OK(uf_cells_path(grid, cell(2, 0, 2), &goal, 1, NULL, path, &status));
    OK(uf_cell_path_cells(path, cells, ROOM, &count));
    OK(uf_cell_path_info(path, &info));
    add_cells(cells, count);
    add_number(info.cost);
    uf_free(grid);
    uf_free(path);
}

static UfAabb standing(int x, int z) { return (UfAabb){point(x, 0, z), point(x + 1, 2, z + 1)}; }

static void ask_nearby(void) {
    UfNearby *index;
    UfBoxId ids[ROOM];
    UfNeighbor nearest[5];
    size_t count;
    OK(uf_nearby_new(&index));
    for (int n = 0; n < 64; n++) {
        OK(uf_nearby_insert(index, standing(7 * n % 32, 11 * n % 29), UF_LAYERS_DEFAULT, &ids[n]));
    }
    OK(uf_nearby_update(index, ids[5], standing(15, 15)));
    OK(uf_nearby_remove(index, ids[6]));
    OK(uf_nearby_within(index, point(16, 1, 16), 6, UF_LAYERS_ALL, ids, ROOM, &count));
    add_ids(ids, count);
    OK(uf_nearby_in_box(index, (UfAabb){{0, 0, 0}, {9, 1, 9}}, UF_LAYERS_ALL, ids, ROOM, &count));
    add_ids(ids, count);
    OK(uf_nearby_nearest(index, point(3, 1, 20), 5, INFINITY, UF_LAYERS_ALL, nearest, 5, &count));
    add_integer((int64_t)count);
    for (size_t n = 0; n < count; n++) {
        add_integer((int64_t)nearest[n].id);
        add_number(nearest[n].distance);
    }
    uf_free(index);
}

static void ask_crowd(const UfWorld *world) {
    UfCrowd *crowd;
    UfAgentId ids[8];
    OK(uf_crowd_new(&crowd));
    for (int n = 0; n < 8; n++) {
        OK(uf_crowd_add(crowd, world, start(n), &body, NULL, &ids[n]));
        const UfGoal goal = goal_at(start(7 - n));
        OK(uf_crowd_set_goal(crowd, ids[n], &goal));
    }
    for (int step = 1; step <= 60; step++) {
        OK(uf_crowd_step(crowd, world, 0.0625f, NULL));
        for (int n = 0; n < 8 && step % 20 == 0; n++) {
            UfAgentInfo agent;
            char name[32];
            size_t count;
            OK(uf_crowd_agent(crowd, ids[n], &agent));
            OK(uf_agent_state_name(agent.state, name, sizeof name, &count));
            add_point(agent.position);
            add_name(name);
        }
    }
    uf_free(crowd);
}

int main(void) {
    OK(uf_walk_init(&body, sizeof body));
    body.radius = 0.375f;
    body.height = 1.75f;
    UfWorld *world = build();
    ask_world(world);
    edit_world(world);
    ask_world(world);
    ask_cells();
    ask_nearby();
    ask_crowd(world);
    uf_free(world);
    printf("%lld\n", (long long)hash);
}
