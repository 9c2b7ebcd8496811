// Recast, Detour and the tile cache behind a C interface, with the agent of the level baselines.

#include <algorithm>
#include <cmath>
#include <cstring>
#include <map>
#include <memory>
#include <vector>

#include <recastnavigation/DetourCommon.h>
#include <recastnavigation/DetourNavMesh.h>
#include <recastnavigation/DetourNavMeshBuilder.h>
#include <recastnavigation/DetourNavMeshQuery.h>
#include <recastnavigation/DetourTileCache.h>
#include <recastnavigation/DetourTileCacheBuilder.h>
#include <recastnavigation/Recast.h>

namespace {

constexpr float CELL = 0.3f, CELL_HEIGHT = 0.2f, SLOPE = 45.0f, EDGE_ERROR = 1.3f;
constexpr float DETAIL_SPACING = 1.8f, DETAIL_ERROR = 0.2f;
// In cells.
constexpr int HEIGHT = 10, RADIUS = 2, CLIMB = 4, EDGE_LENGTH = 40, MIN_REGION = 64, MERGE_REGION = 400;
constexpr int TILE = 48, BORDER = RADIUS + 3;
// Large enough that no path is cut short.
constexpr int NODES = 65535, MAX_PATH = 4096;
constexpr int CORNERS = 6, MAX_LAYERS = 32;
// The ends of a walk are snapped no farther than Underfoot settles them, which is quicker than the
// 2, 4, 2 of Recast's demo.
constexpr float SETTLING[3] = {0.85f, 2.0f, 0.85f};

template <class T> std::unique_ptr<T, void (*)(T*)> owned(T* value, void (*free)(T*)) {
    return {value, free};
}

struct Soup {
    const float* vertices;
    int vertex_count;
    const int* triangles;
    int triangle_count;
};

// The columns to rasterise.
struct Field {
    float min[3], max[3];
    int width, depth, border;
};

Field whole_field(const Soup& soup) {
    Field field{};
    rcCalcBounds(soup.vertices, soup.vertex_count, field.min, field.max);
    rcCalcGridSize(field.min, field.max, CELL, &field.width, &field.depth);
    return field;
}

Field tile_field(const Field& whole, int x, int z) {
    Field field = whole;
    field.width = field.depth = TILE + 2 * BORDER;
    field.border = BORDER;
    field.min[0] += (x * TILE - BORDER) * CELL;
    field.min[2] += (z * TILE - BORDER) * CELL;
    field.max[0] = field.min[0] + field.width * CELL;
    field.max[2] = field.min[2] + field.depth * CELL;
    return field;
}

bool find_walkable(rcContext& context, const Soup& soup, const Field& field, rcCompactHeightfield& out) {
    auto solid = owned(rcAllocHeightfield(), rcFreeHeightField);
    std::vector<unsigned char> areas(soup.triangle_count);
    if (!rcCreateHeightfield(&context, *solid, field.width, field.depth, field.min, field.max, CELL, CELL_HEIGHT))
        return false;
    rcMarkWalkableTriangles(&context, SLOPE, soup.vertices, soup.vertex_count, soup.triangles,
                            soup.triangle_count, areas.data());
    if (!rcRasterizeTriangles(&context, soup.vertices, soup.vertex_count, soup.triangles, areas.data(),
                              soup.triangle_count, *solid, CLIMB))
        return false;
    rcFilterLowHangingWalkableObstacles(&context, CLIMB, *solid);
    rcFilterLedgeSpans(&context, HEIGHT, CLIMB, *solid);
    rcFilterWalkableLowHeightSpans(&context, HEIGHT, *solid);
    return rcBuildCompactHeightfield(&context, HEIGHT, CLIMB, *solid, out) &&
           rcErodeWalkableArea(&context, RADIUS, out);
}

// Bakes a field, with its detail mesh, into Detour's bytes. A field with no floor gives none.
bool bake(const Soup& soup, const Field& field, int x, int z, unsigned char** data, int* size) {
    rcContext context(false);
    auto open = owned(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
    auto contours = owned(rcAllocContourSet(), rcFreeContourSet);
    auto mesh = owned(rcAllocPolyMesh(), rcFreePolyMesh);
    auto detail = owned(rcAllocPolyMeshDetail(), rcFreePolyMeshDetail);
    if (!find_walkable(context, soup, field, *open) || !rcBuildDistanceField(&context, *open) ||
        !rcBuildRegions(&context, *open, field.border, MIN_REGION, MERGE_REGION) ||
        !rcBuildContours(&context, *open, EDGE_ERROR, EDGE_LENGTH, *contours))
        return false;
    if (contours->nconts == 0) return true;
    if (!rcBuildPolyMesh(&context, *contours, CORNERS, *mesh) ||
        !rcBuildPolyMeshDetail(&context, *mesh, *open, DETAIL_SPACING, DETAIL_ERROR, *detail))
        return false;
    std::fill_n(mesh->flags, mesh->npolys, 1);

    dtNavMeshCreateParams params{};
    params.verts = mesh->verts;
    params.vertCount = mesh->nverts;
    params.polys = mesh->polys;
    params.polyAreas = mesh->areas;
    params.polyFlags = mesh->flags;
    params.polyCount = mesh->npolys;
    params.nvp = mesh->nvp;
    params.detailMeshes = detail->meshes;
    params.detailVerts = detail->verts;
    params.detailVertsCount = detail->nverts;
    params.detailTris = detail->tris;
    params.detailTriCount = detail->ntris;
    params.walkableHeight = HEIGHT * CELL_HEIGHT;
    params.walkableRadius = RADIUS * CELL;
    params.walkableClimb = CLIMB * CELL_HEIGHT;
    params.tileX = x;
    params.tileY = z;
    dtVcopy(params.bmin, mesh->bmin);
    dtVcopy(params.bmax, mesh->bmax);
    params.cs = CELL;
    params.ch = CELL_HEIGHT;
    params.buildBvTree = true;
    return dtCreateNavMeshData(&params, data, size);
}

// The cache at its fastest: no compression, and scratch memory that is never freed.
struct Uncompressed : dtTileCacheCompressor {
    int maxCompressedSize(const int size) override { return size; }
    dtStatus compress(const unsigned char* from, const int size, unsigned char* to, const int,
                      int* written) override {
        std::memcpy(to, from, *written = size);
        return DT_SUCCESS;
    }
    dtStatus decompress(const unsigned char* from, const int size, unsigned char* to, const int room,
                        int* written) override {
        return compress(from, std::min(size, room), to, room, written);
    }
};

struct Arena : dtTileCacheAlloc {
    std::vector<unsigned char> bytes;
    size_t used = 0;
    void reset() override { used = 0; }
    void free(void*) override {}
    void* alloc(const size_t size) override {
        const size_t start = used;
        used += (size + 15) / 16 * 16;
        return used <= bytes.size() ? &bytes[start] : nullptr;
    }
};

struct AllWalkable : dtTileCacheMeshProcess {
    void process(dtNavMeshCreateParams* params, unsigned char*, unsigned short* flags) override {
        std::fill_n(flags, params->polyCount, 1);
    }
};

} // namespace

struct Navmesh {
    Field whole;
    dtNavMesh mesh;
    dtNavMeshQuery query;
    dtQueryFilter filter;
    dtPolyRef corridor[MAX_PATH];
    float corners[3 * MAX_PATH];
    Uncompressed compressor;
    Arena arena;
    AllWalkable process;
    dtTileCache cache;

    dtPolyRef nearest(const float* at, float* found, const float* extents = SETTLING) {
        dtPolyRef polygon = 0;
        query.findNearestPoly(at, extents, &filter, &polygon, found);
        return polygon;
    }

    bool catch_up() {
        for (bool done = false; !done;)
            if (dtStatusFailed(cache.update(0, &mesh, &done))) return false;
        return true;
    }
};

extern "C" {

void navmesh_free(Navmesh* navmesh) { delete navmesh; }

dtNavMesh* navmesh_mesh(Navmesh* navmesh) { return &navmesh->mesh; }

// The whole level as one tile.
Navmesh* navmesh_solo(const Soup* soup) {
    std::unique_ptr<Navmesh> navmesh(new Navmesh);
    navmesh->whole = whole_field(*soup);
    unsigned char* data = nullptr;
    int size = 0;
    const bool built = bake(*soup, navmesh->whole, 0, 0, &data, &size) && data &&
                       dtStatusSucceed(navmesh->mesh.init(data, size, DT_TILE_FREE_DATA)) &&
                       dtStatusSucceed(navmesh->query.init(&navmesh->mesh, NODES));
    return built ? navmesh.release() : nullptr;
}

// One tile whose polygons are the triangles of a flat level, joined where they share two indices.
Navmesh* navmesh_of_triangles(const Soup* soup) {
    std::unique_ptr<Navmesh> navmesh(new Navmesh);
    dtNavMeshCreateParams params{};
    rcCalcBounds(soup->vertices, soup->vertex_count, params.bmin, params.bmax);
    params.cs = params.ch = dtVdist(params.bmin, params.bmax) / 65000;
    params.bmax[1] += 1;
    std::vector<unsigned short> vertices, polygons, flags(soup->triangle_count, 1);
    std::vector<unsigned char> areas(soup->triangle_count);
    for (int index = 0; index < 3 * soup->vertex_count; ++index)
        vertices.push_back(std::lround((soup->vertices[index] - params.bmin[index % 3]) / params.cs));
    std::map<std::pair<int, int>, int> owners;
    const auto corner = [&](int triangle, int which) { return soup->triangles[3 * triangle + which % 3]; };
    for (int index = 0; index < 3 * soup->triangle_count; ++index)
        owners[{corner(index / 3, index), corner(index / 3, index + 1)}] = index / 3;
    for (int triangle = 0; triangle < soup->triangle_count; ++triangle) {
        for (int which = 0; which < 3; ++which) polygons.push_back(corner(triangle, which));
        for (int which = 0; which < 3; ++which) {
            const auto beyond = owners.find({corner(triangle, which + 1), corner(triangle, which)});
            polygons.push_back(beyond == owners.end() ? 0xffff : beyond->second);
        }
    }
    params.verts = vertices.data();
    params.vertCount = soup->vertex_count;
    params.polys = polygons.data();
    params.polyFlags = flags.data();
    params.polyAreas = areas.data();
    params.polyCount = soup->triangle_count;
    params.nvp = 3;
    params.buildBvTree = true;
    unsigned char* data = nullptr;
    int size = 0;
    if (!dtCreateNavMeshData(&params, &data, &size) ||
        dtStatusFailed(navmesh->mesh.init(data, size, DT_TILE_FREE_DATA)) ||
        dtStatusFailed(navmesh->query.init(&navmesh->mesh, NODES)))
        return nullptr;
    // The builder takes only 16-bit vertices, but the tile holds floats.
    std::copy_n(soup->vertices, 3 * soup->vertex_count, navmesh->mesh.getTileAt(0, 0, 0)->verts);
    return navmesh.release();
}

// Room for the level as tiles, none of them built. Writes its lowest corner and how many tiles it spans.
Navmesh* navmesh_tiled(const Soup* soup, int layers, float* origin, int* tiles) {
    std::unique_ptr<Navmesh> navmesh(new Navmesh);
    const Field& whole = navmesh->whole = whole_field(*soup);
    dtVcopy(origin, whole.min);
    tiles[0] = (whole.width + TILE - 1) / TILE;
    tiles[1] = (whole.depth + TILE - 1) / TILE;

    dtNavMeshParams params{};
    dtVcopy(params.orig, whole.min);
    params.tileWidth = params.tileHeight = TILE * CELL;
    params.maxTiles = dtNextPow2(tiles[0] * tiles[1] * layers);
    params.maxPolys = (1 << 22) / params.maxTiles;

    dtTileCacheParams cache{};
    dtVcopy(cache.orig, whole.min);
    cache.cs = CELL;
    cache.ch = CELL_HEIGHT;
    cache.width = cache.height = TILE;
    cache.walkableHeight = HEIGHT * CELL_HEIGHT;
    cache.walkableRadius = RADIUS * CELL;
    cache.walkableClimb = CLIMB * CELL_HEIGHT;
    cache.maxSimplificationError = EDGE_ERROR;
    cache.maxTiles = params.maxTiles;
    cache.maxObstacles = 8;
    navmesh->arena.bytes.resize(1 << 20);
    const bool ready =
        dtStatusSucceed(navmesh->mesh.init(&params)) &&
        dtStatusSucceed(navmesh->query.init(&navmesh->mesh, NODES)) &&
        dtStatusSucceed(navmesh->cache.init(&cache, &navmesh->arena, &navmesh->compressor, &navmesh->process));
    return ready ? navmesh.release() : nullptr;
}

// Bakes one tile from the triangles near it, in place of the old one.
bool navmesh_bake_tile(Navmesh* navmesh, const Soup* soup, int x, int z) {
    unsigned char* data = nullptr;
    int size = 0;
    if (!bake(*soup, tile_field(navmesh->whole, x, z), x, z, &data, &size)) return false;
    navmesh->mesh.removeTile(navmesh->mesh.getTileRefAt(x, z, 0), nullptr, nullptr);
    return !data || dtStatusSucceed(navmesh->mesh.addTile(data, size, DT_TILE_FREE_DATA, 0, nullptr));
}

// Puts the layers of one tile in the cache, and builds its polygons from them.
bool navmesh_cache_tile(Navmesh* navmesh, const Soup* soup, int x, int z) {
    rcContext context(false);
    auto open = owned(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
    auto layers = owned(rcAllocHeightfieldLayerSet(), rcFreeHeightfieldLayerSet);
    if (!find_walkable(context, *soup, tile_field(navmesh->whole, x, z), *open) ||
        !rcBuildHeightfieldLayers(&context, *open, BORDER, HEIGHT, *layers) || layers->nlayers > MAX_LAYERS)
        return false;
    for (int index = 0; index < layers->nlayers; ++index) {
        const rcHeightfieldLayer& layer = layers->layers[index];
        dtTileCacheLayerHeader header{};
        header.magic = DT_TILECACHE_MAGIC;
        header.version = DT_TILECACHE_VERSION;
        header.tx = x;
        header.ty = z;
        header.tlayer = index;
        dtVcopy(header.bmin, layer.bmin);
        dtVcopy(header.bmax, layer.bmax);
        header.width = layer.width;
        header.height = layer.height;
        header.minx = layer.minx;
        header.maxx = layer.maxx;
        header.miny = layer.miny;
        header.maxy = layer.maxy;
        header.hmin = layer.hmin;
        header.hmax = layer.hmax;
        unsigned char* data = nullptr;
        int size = 0;
        if (dtStatusFailed(dtBuildTileCacheLayer(&navmesh->compressor, &header, layer.heights, layer.areas,
                                                 layer.cons, &data, &size)) ||
            dtStatusFailed(navmesh->cache.addTile(data, size, DT_COMPRESSEDTILE_FREE_DATA, nullptr)))
            return false;
    }
    return dtStatusSucceed(navmesh->cache.buildNavMeshTilesAt(x, z, &navmesh->mesh));
}

// Returns the obstacle once the polygons are up to date, or 0.
unsigned navmesh_add_box(Navmesh* navmesh, const float* min, const float* max) {
    dtObstacleRef obstacle = 0;
    const bool added = dtStatusSucceed(navmesh->cache.addBoxObstacle(min, max, &obstacle));
    return added && navmesh->catch_up() ? obstacle : 0;
}

bool navmesh_remove_box(Navmesh* navmesh, unsigned obstacle) {
    return dtStatusSucceed(navmesh->cache.removeObstacle(obstacle)) && navmesh->catch_up();
}

// A point of a one-tile navmesh, chosen evenly by area.
bool navmesh_random_point(Navmesh* navmesh, float (*random)(), float* found) {
    dtPolyRef polygon = 0;
    return dtStatusSucceed(navmesh->query.findRandomPoint(&navmesh->filter, random, &polygon, found));
}

unsigned navmesh_settle(Navmesh* navmesh, const float* at, float* found) {
    return navmesh->nearest(at, found);
}

unsigned navmesh_nearest(Navmesh* navmesh, const float* at, float within, float* found) {
    const float extents[3] = {within, within, within};
    return navmesh->nearest(at, found, extents);
}

// Returns how many corners the whole path has, or 0 if there is none, and points at them.
int navmesh_path(Navmesh* navmesh, const float* from, const float* to, const float** corners) {
    float start[3], goal[3];
    const dtPolyRef first = navmesh->nearest(from, start), last = navmesh->nearest(to, goal);
    int polygons = 0, count = 0;
    *corners = navmesh->corners;
    if (!first || !last) return 0;
    navmesh->query.findPath(first, last, start, goal, &navmesh->filter, navmesh->corridor, &polygons, MAX_PATH);
    if (polygons == 0 || navmesh->corridor[polygons - 1] != last) return 0;
    navmesh->query.findStraightPath(start, goal, navmesh->corridor, polygons, navmesh->corners, nullptr,
                                    nullptr, &count, MAX_PATH);
    return count;
}

// Whether the walk meets no wall. `polygon` holds `from`.
bool navmesh_raycast(Navmesh* navmesh, unsigned polygon, const float* from, const float* to) {
    dtRaycastHit hit{};
    return dtStatusSucceed(navmesh->query.raycast(polygon, from, to, &navmesh->filter, 0, &hit)) && hit.t >= 1.0f;
}

} // extern "C"
