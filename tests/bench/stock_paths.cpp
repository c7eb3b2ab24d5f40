#include "tests/bench/stock_paths.h"

#include <DetourCommon.h>
#include <DetourNavMeshBuilder.h>
#include <DetourNavMeshQuery.h>
#include <algorithm>
#include <vector>

namespace
{
constexpr int most_nodes = 65535, longest_path = 16384;
}

struct stock_paths {
    stock_paths_def def = {};
    dtNavMesh mesh;
    dtNavMeshQuery query;
    dtQueryFilter filter;
    std::vector<dtPolyRef> corridor = std::vector<dtPolyRef>(longest_path);
    std::vector<float> corners = std::vector<float>(size_t{3} * longest_path);
};

stock_paths *stock_paths_create(const stock_paths_def *def)
{
    auto *paths = new stock_paths;
    paths->def = *def;
    const dtNavMeshParams params = {
        {}, def->tile_size_m, def->tile_size_m, def->max_tiles, def->max_polygons};
    if (dtStatusFailed(paths->mesh.init(&params)) ||
        dtStatusFailed(paths->query.init(&paths->mesh, most_nodes))) {
        delete paths;
        return nullptr;
    }
    return paths;
}

void stock_paths_free(stock_paths *paths)
{
    delete paths;
}

bool stock_paths_add(stock_paths *paths, const stock_tile *tile)
{
    const stock_paths_def &def = paths->def;
    const std::vector<unsigned short> walkable(static_cast<size_t>(tile->polygon_count), 1);
    const std::vector<unsigned char> areas(walkable.size());
    int top = 0;
    for (int i = 0; i < tile->vertex_count; i++) {
        top = std::max<int>(top, tile->vertices[3 * i + 1]);
    }
    dtNavMeshCreateParams params = {};
    params.tileX = tile->tile_x;
    params.tileY = tile->tile_z;
    dtVset(params.bmin, static_cast<float>(tile->tile_x) * def.tile_size_m, tile->floor_m,
           static_cast<float>(tile->tile_z) * def.tile_size_m);
    dtVset(params.bmax, params.bmin[0] + def.tile_size_m,
           tile->floor_m + static_cast<float>(top + 1) * def.cell_height_m,
           params.bmin[2] + def.tile_size_m);
    params.cs = def.cell_size_m;
    params.ch = def.cell_height_m;
    params.walkableClimb = def.climb_m;
    params.verts = tile->vertices;
    params.vertCount = tile->vertex_count;
    params.polys = tile->polygons;
    params.polyCount = tile->polygon_count;
    params.nvp = DT_VERTS_PER_POLYGON;
    params.polyAreas = areas.data();
    params.polyFlags = walkable.data();
    params.buildBvTree = true;
    unsigned char *data = nullptr;
    int size = 0;
    if (dtCreateNavMeshData(&params, &data, &size) &&
        dtStatusSucceed(paths->mesh.addTile(data, size, DT_TILE_FREE_DATA, 0, nullptr))) {
        return true;
    }
    dtFree(data);
    return false;
}

double stock_paths_find(stock_paths *paths, const float from[3], const float to[3])
{
    const float reach[3] = {2, 2, 2};
    dtNavMeshQuery &query = paths->query;
    dtPolyRef first = 0, last = 0;
    float start[3], goal[3];
    query.findNearestPoly(from, reach, &paths->filter, &first, start);
    query.findNearestPoly(to, reach, &paths->filter, &last, goal);
    int count = 0, corner_count = 0;
    dtPolyRef *corridor = paths->corridor.data();
    if (dtStatusFailed(query.findPath(first, last, start, goal, &paths->filter, corridor, &count,
                                      longest_path)) ||
        corridor[count - 1] != last) {
        return -1;
    }
    float *corners = paths->corners.data();
    query.findStraightPath(start, goal, corridor, count, corners, nullptr, nullptr, &corner_count,
                           longest_path);
    double length_m = 0;
    for (int i = 1; i < corner_count; i++, corners += 3) {
        length_m += static_cast<double>(dtVdist(corners, corners + 3));
    }
    return length_m;
}
