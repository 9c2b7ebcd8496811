// What the tests share.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <underfoot.h>

#define CHECK(condition) check(condition, #condition, __FILE__, __LINE__)
#define OK(call) CHECK((call) == UF_OK)
#define SAYS(words) CHECK(strstr(uf_last_error(), words) != NULL)

static inline void check(bool holds, const char *text, const char *file, int line) {
    if (!holds) {
        fprintf(stderr, "%s:%d: %s\n  last error: %s\n", file, line, text, uf_last_error());
        exit(1);
    }
}

static inline UfVec3 point(float x, float y, float z) { return (UfVec3){x, y, z}; }

static inline UfCell cell(int x, int y, int z) { return (UfCell){x, y, z}; }

static inline UfGoal goal_at(UfVec3 at) {
    UfGoal goal;
    OK(uf_goal_init(&goal, sizeof goal));
    goal.point = at;
    return goal;
}

static inline UfShape *cuboid(UfVec3 min, UfVec3 max) {
    UfShape *shape;
    OK(uf_shape_cuboid((UfAabb){min, max}, &shape));
    return shape;
}

// A floor of 20 by 10 with its top at y = 0.
static inline UfWorldBuilder *yard(void) {
    UfWorldBuilder *builder;
    UfShape *floor = cuboid(point(0, -1, 0), point(20, 0, 10));
    OK(uf_world_builder_new(&builder));
    OK(uf_world_builder_prop(builder, floor, NULL));
    uf_free(floor);
    return builder;
}

static inline UfWorld *built(UfWorldBuilder *builder) {
    UfWorld *world;
    UfBake bake;
    OK(uf_bake_init(&bake, sizeof bake));
    bake.cell = 0.25f;
    OK(uf_world_builder_build(builder, &bake, NULL, &world));
    uf_free(builder);
    return world;
}
