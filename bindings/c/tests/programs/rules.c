// The rules at the top of the header.
#include <pthread.h>

#include "check.h"

static const UfVec3 west = {2, 0, 5}, east = {18, 0, 5};

static UfPropId add_wall(UfWorld *world, float depth) {
    UfEdit *edit;
    UfProp prop;
    UfPropId id;
    UfShape *wall = cuboid(point(9, 0, 0), point(10, 3, depth));
    OK(uf_prop_init(&prop, sizeof prop));
    prop.name = "g\xc3\xa4te";
    OK(uf_world_begin_edit(world, &edit));
    OK(uf_edit_add(edit, wall, &prop, &id));
    OK(uf_world_commit(world, edit, NULL, NULL));
    CHECK(uf_world_commit(world, edit, NULL, NULL) == UF_ERROR_INVALID_INPUT);
    uf_free(edit);
    uf_free(wall);
    return id;
}

static UfError remove_wall(UfWorld *world, UfPropId id) {
    UfEdit *edit;
    OK(uf_world_begin_edit(world, &edit));
    UfError error = uf_edit_remove(edit, id);
    if (error == UF_OK) OK(uf_world_commit(world, edit, NULL, NULL));
    uf_free(edit);
    return error;
}

static void short_buffers_get_what_fits_and_the_size(UfWorld *world) {
    UfPropId wall = add_wall(world, 7);
    UfPath *path;
    UfStatus status;
    UfVec3 all[16], some[3] = {{-1, -1, -1}, {-1, -1, -1}, {-1, -1, -1}};
    size_t total, count;
    OK(uf_path_new(&path));
    OK(uf_path_points(path, NULL, 0, &count));
    CHECK(count == 0);
    const UfGoal goal = goal_at(east);
    OK(uf_space_path(world, west, &goal, NULL, path, &status));
    OK(uf_path_points(path, all, 16, &total));
    CHECK(status == UF_STATUS_COMPLETE && total >= 3);
    OK(uf_path_points(path, all, total, &count));
    CHECK(uf_path_points(path, NULL, 0, &count) == UF_ERROR_SHORT_BUFFER && count == total);
    CHECK(uf_path_points(path, some, 2, &count) == UF_ERROR_SHORT_BUFFER && count == total);
    CHECK(memcmp(some, all, 2 * sizeof *all) == 0 && some[2].x == -1);
    SAYS("points has room for 2");
    CHECK(uf_path_points(path, all, SIZE_MAX, &count) == UF_ERROR_INVALID_INPUT);
    CHECK(uf_space_follow_ground(world, path, path) == UF_ERROR_BUSY);

    char name[8] = "xxxxxxx";
    CHECK(uf_space_prop_name(world, wall, name, 5, &count) == UF_ERROR_SHORT_BUFFER);
    CHECK(count == 6 && name[0] == 0 && name[5] == 'x');
    OK(uf_space_prop_name(world, wall, name, 6, &count));
    CHECK(strcmp(name, "g\xc3\xa4te") == 0);
    CHECK(uf_space_prop_named(world, "g\xe4te", &wall) == UF_ERROR_INVALID_INPUT);
    SAYS("name is not UTF-8");
    OK(remove_wall(world, wall));
    uf_free(path);
}

static void the_manual_s_loop_grows_its_buffer(void) {
    UfNearby *index;
    UfBoxId *ids = NULL, added[30];
    UfAabb boxes[30] = {0};
    UfVec3 at = {0, 0, 0};
    size_t capacity = 0;
    OK(uf_nearby_new(&index));
    OK(uf_nearby_insert_all(index, boxes, 30, UF_LAYERS_DEFAULT, added));
#include "manual.inc"
    CHECK(count == 30 && memcmp(ids, added, sizeof added) == 0);
    free(ids);
    uf_free(index);
}

static void stale_ids_are_errors(UfWorld *world) {
    UfPropId wall = add_wall(world, 7);
    OK(remove_wall(world, wall));
    CHECK(remove_wall(world, wall) == UF_ERROR_NOT_FOUND);
    SAYS("was removed");

    UfNearby *index;
    UfBoxId old, fresh;
    UfAabb box = {west, east};
    OK(uf_nearby_new(&index));
    OK(uf_nearby_insert(index, box, UF_LAYERS_DEFAULT, &old));
    OK(uf_nearby_remove(index, old));
    OK(uf_nearby_insert(index, box, UF_LAYERS_DEFAULT, &fresh));
    CHECK(uf_box_id_index(old) == uf_box_id_index(fresh));
    CHECK(uf_nearby_update(index, old, box) == UF_ERROR_NOT_FOUND);

    // With nowhere to put its id, nothing is added.
    size_t count;
    CHECK(uf_nearby_insert(index, box, UF_LAYERS_DEFAULT, NULL) == UF_ERROR_INVALID_INPUT);
    SAYS("id is NULL");
    OK(uf_nearby_len(index, &count));
    CHECK(count == 1);
    CHECK(uf_space_prepare_rays(index) == UF_ERROR_INVALID_INPUT);
    SAYS("space is UfNearby, but must be UfWorld");

    UfCrowd *crowd;
    UfAgentId agent;
    OK(uf_crowd_new(&crowd));
    OK(uf_crowd_add(crowd, world, west, NULL, NULL, &agent));
    OK(uf_crowd_remove(crowd, agent));
    CHECK(uf_crowd_stop(crowd, agent) == UF_ERROR_NOT_FOUND);
    uf_free(index);
    uf_free(crowd);
}

static void options_may_be_from_other_releases(UfWorld *world) {
    bool walkable;
    // It is on the heap so that valgrind sees any use of the fields that it lacks.
    struct Older {
        uint32_t struct_size;
        float radius;
    } *older = malloc(sizeof *older);
    OK(uf_walk_init((UfWalk *)older, sizeof *older));
    CHECK(older->struct_size == 8 && older->radius == 0.3f);
    OK(uf_space_walkable(world, west, (UfWalk *)older, &walkable));
    CHECK(walkable);
    older->radius = 3;
    OK(uf_space_walkable(world, west, (UfWalk *)older, &walkable));
    CHECK(!walkable);
    free(older);

    struct {
        UfWalk known;
        uint64_t added;
    } newer;
    memset(&newer, 0xff, sizeof newer);
    OK(uf_walk_init(&newer.known, sizeof newer));
    OK(uf_space_walkable(world, west, &newer.known, &walkable));
    newer.added = 1;
    CHECK(uf_space_walkable(world, west, &newer.known, &walkable) == UF_ERROR_UNSUPPORTED);

    UfWalk walk;
    OK(uf_walk_init(&walk, sizeof walk));
    walk.partial = walk.climb = 0x100;
    OK(uf_space_walkable(world, west, &walk, &walkable));
    walk.precision = 3;
    CHECK(uf_space_walkable(world, west, &walk, &walkable) == UF_ERROR_INVALID_INPUT);
    SAYS("walk.precision is 3");
    walk.precision = UF_PRECISION_EXACT;
    walk.cost_count = 1;
    CHECK(uf_space_walkable(world, west, &walk, &walkable) == UF_ERROR_INVALID_INPUT);
    SAYS("costs is NULL");
    walk.struct_size = offsetof(UfWalk, costs) + 2;
    CHECK(uf_space_walkable(world, west, &walk, &walkable) == UF_ERROR_INVALID_INPUT);
    SAYS("struct_size");
}

static void a_goal_may_be_from_a_later_release(UfWorld *world) {
    struct {
        UfGoal known;
        uint64_t added;
    } newer;
    UfPath *path;
    UfStatus status;
    OK(uf_path_new(&path));
    OK(uf_goal_init(&newer.known, sizeof newer));
    newer.known.point = east;
    OK(uf_space_path(world, west, &newer.known, NULL, path, &status));
    CHECK(status == UF_STATUS_COMPLETE);
    newer.added = 1;
    CHECK(uf_space_path(world, west, &newer.known, NULL, path, &status) == UF_ERROR_UNSUPPORTED);
    CHECK(uf_space_path(world, west, NULL, NULL, path, &status) == UF_ERROR_INVALID_INPUT);
    SAYS("goal is NULL");
    uf_free(path);
}

static UfBool meddle_and_cancel(void *world, size_t done, size_t total) {
    bool walkable;
    CHECK(done <= total);
    OK(uf_space_walkable(world, west, NULL, &walkable));
    CHECK(uf_world_prepare(world, NULL, NULL) == UF_ERROR_BUSY);
    return false;
}

static void a_callback_may_read_but_not_change(UfWorld *world) {
    UfEffort effort;
    OK(uf_effort_init(&effort, sizeof effort));
    effort.on_progress = meddle_and_cancel;
    effort.context = world;
    CHECK(uf_world_prepare(world, NULL, &effort) == UF_ERROR_CANCELLED);
    OK(uf_world_prepare(world, NULL, NULL));
}

// Whatever the edits do, sight and reach agree within one snapshot.
static void *read_along(void *world) {
    CHECK(*uf_last_error() == 0);
    for (int n = 0; n < 200; n++) {
        UfSnapshot *now;
        UfStatus status;
        bool visible;
        OK(uf_space_snapshot(world, &now));
        OK(uf_space_line_of_sight(now, point(2, 1, 5), point(18, 1, 5), NULL, &visible));
        OK(uf_space_reachable(now, west, east, NULL, &status));
        CHECK(visible == (status == UF_STATUS_COMPLETE));
        uf_free(now);
    }
    return NULL;
}

static void threads_read_while_one_edits(UfWorld *world) {
    pthread_t readers[2];
    for (int n = 0; n < 2; n++) CHECK(pthread_create(&readers[n], NULL, read_along, world) == 0);
    for (int n = 0; n < 10; n++) OK(remove_wall(world, add_wall(world, 10)));
    for (int n = 0; n < 2; n++) CHECK(pthread_join(readers[n], NULL) == 0);
}

int main(void) {
    UfWorld *world = built(yard());
    short_buffers_get_what_fits_and_the_size(world);
    the_manual_s_loop_grows_its_buffer();
    stale_ids_are_errors(world);
    options_may_be_from_other_releases(world);
    a_goal_may_be_from_a_later_release(world);
    a_callback_may_read_but_not_change(world);
    threads_read_while_one_edits(world);
    uf_free(world);
}
