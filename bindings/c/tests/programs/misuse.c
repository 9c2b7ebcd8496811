// Gives each argument of each function a bad value in turn. The calls are generated from the header.
#include "check.h"

// A call that must fail, and one that may, but neither by a fault in the library.
#define REFUSED(call) CHECK(settled(call) != UF_OK && last != UF_ERROR_PANIC)
#define SURVIVED(call) CHECK(settled(call) != UF_ERROR_PANIC)

static struct {
#include "handles.inc"
} some;

static const char *const names[] = {"ground"};
static UfGoal goal;
static void *made;
static UfError last;

// Room for any argument or answer.
static void *zeros(void) {
    static uint64_t rooms[8][64];
    static unsigned next;
    return memset(rooms[next++ % 8], 0, sizeof rooms[0]);
}

static void **place(void) { return &made; }

static UfError settled(UfError error) {
    CHECK(error == UF_OK || (made == NULL && *uf_last_error()));
    uf_free(made);
    made = NULL;
    return last = error;
}

static void make_one_of_each(void) {
    const UfFloor floor = {UF_FLOOR_KIND_WALKABLE, 0};
    UfBlock block;
    goal = goal_at(point(5, 0, 5));
    some.UfSpace = some.UfWorld = built(yard());
    some.UfWorldBuilder = yard();
    some.UfShape = cuboid(point(0, 0, 0), point(1, 1, 1));
    OK(uf_space_bake_sectors(some.UfWorld, "yard.geomap", 32, NULL));
    OK(uf_sectors_read("yard.geomap", NULL, &some.UfSectors));
    OK(uf_world_begin_edit(some.UfWorld, &some.UfEdit));
    OK(uf_world_commit(some.UfWorld, some.UfEdit, NULL, &some.UfChanges));
    OK(uf_space_snapshot(some.UfWorld, &some.UfSnapshot));
    OK(uf_space_begin_path(some.UfWorld, point(1, 0, 1), &goal, NULL, &some.UfPathSearch));
    OK(uf_space_flow_field(some.UfWorld, &goal, 10, NULL, &some.UfFlowField));
    OK(uf_path_new(&some.UfPath));
    OK(uf_follower_new(NULL, 0, false, &some.UfFollower));
    OK(uf_voxel_grid_new(NULL, &some.UfVoxelGrid));
    OK(uf_voxels_add_block(some.UfVoxels = some.UfVoxelGrid, "name", NULL, &block));
    OK(uf_voxel_mesh_new(&some.UfVoxelMesh));
    OK(uf_cell_grid_new(cell(4, 1, 4), &some.UfCellGrid));
    OK(uf_cell_path_new(&some.UfCellPath));
    OK(uf_cell_range_new(&some.UfCellRange));
    OK(uf_cell_field_new(&some.UfCellField));
    OK(uf_field_of_view_new(&some.UfFieldOfView));
    OK(uf_geodata_height_grid(1, 1, &floor, 1, NULL, &some.UfGeodata));
    OK(uf_manifest_new(&some.UfManifest));
    OK(uf_nearby_new(&some.UfNearby));
    OK(uf_interest_new(&some.UfInterest));
    OK(uf_crowd_new(&some.UfCrowd));
    OK(uf_map_new(4, 4, names, 1, NULL, &some.UfMap));
    OK(uf_draw_list_new(&some.UfDrawList));
    some.UfCells = some.UfCellGrid;
    some.UfMapped = some.UfMap;
}

int main(void) {
    make_one_of_each();
    void *handles[sizeof some / sizeof(void *)];
    memcpy(handles, &some, sizeof some);
    for (size_t n = 0; n < sizeof handles / sizeof *handles; n++) CHECK(handles[n] != NULL);

#include "calls.inc"

    some.UfSpace = some.UfVoxels = some.UfCells = some.UfMapped = NULL;
    memcpy(handles, &some, sizeof some);
    for (size_t n = 0; n < sizeof handles / sizeof *handles; n++) uf_free(handles[n]);
}
