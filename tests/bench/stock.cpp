#include "tests/bench/stock.h"

#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>
#include <Recast.h>
#include <algorithm>
#include <atomic>
#include <cmath>
#include <thread>
#include <vector>

struct stock_navmesh {
    dtNavMesh detour;
};

namespace
{

struct tile {
    std::vector<int> corners; // Three indices for each triangle that may reach it.
    unsigned char *data = nullptr;
    int size = 0, polygon_count = 0;
    bool lost = false;
};

struct tiling {
    const stock_def &def;
    rcConfig config; // Its bounds are the whole mesh's.
    int columns, rows;
    std::vector<tile> tiles;

    float side_m() const
    {
        return static_cast<float>(config.tileSize) * config.cs;
    }

    float border_m() const
    {
        return static_cast<float>(config.borderSize) * config.cs;
    }

    int corner_count() const
    {
        return static_cast<int>(def.triangle_count * 3);
    }
};

// What one tile passes through on its way to Detour.
struct stages {
    rcContext context{false};
    rcHeightfield *spans = rcAllocHeightfield();
    rcCompactHeightfield *floors = rcAllocCompactHeightfield();
    rcContourSet *contours = rcAllocContourSet();
    rcPolyMesh *polygons = rcAllocPolyMesh();
    rcPolyMeshDetail *detail = rcAllocPolyMeshDetail();

    stages() = default;
    stages(const stages &) = delete;
    stages &operator=(const stages &) = delete;

    ~stages()
    {
        rcFreeHeightField(spans);
        rcFreeCompactHeightfield(floors);
        rcFreeContourSet(contours);
        rcFreePolyMesh(polygons);
        rcFreePolyMeshDetail(detail);
    }
};

// What the def does not set is RecastDemo's default.
rcConfig configure(const stock_def &def)
{
    rcConfig config = {};
    config.cs = def.cell_size_m;
    config.ch = def.cell_height_m;
    config.walkableSlopeAngle = def.slope_degrees;
    config.walkableHeight = static_cast<int>(std::ceil(def.height_m / config.ch));
    config.walkableClimb = static_cast<int>(std::floor(def.climb_m / config.ch));
    config.walkableRadius = static_cast<int>(std::ceil(def.radius_m / config.cs));
    config.tileSize = def.tile_cells;
    config.borderSize = config.walkableRadius + 3;
    config.width = config.height = config.tileSize + 2 * config.borderSize;
    config.maxEdgeLen = static_cast<int>(12 / config.cs);
    config.maxSimplificationError = 1.3F;
    config.minRegionArea = 8 * 8;
    config.mergeRegionArea = 20 * 20;
    config.maxVertsPerPoly = DT_VERTS_PER_POLYGON;
    config.detailSampleDist = 6 * config.cs;
    config.detailSampleMaxError = config.ch;
    rcCalcBounds(def.corners, static_cast<int>(def.triangle_count * 3), config.bmin, config.bmax);
    return config;
}

int tile_at(const tiling &grid, int axis, float place)
{
    const int number = static_cast<int>((place - grid.config.bmin[axis]) / grid.side_m());
    return std::max(0, std::min(number, (axis == 0 ? grid.columns : grid.rows) - 1));
}

void sort_into_tiles(tiling &grid)
{
    for (int corner = 0; corner < grid.corner_count(); corner += 3) {
        float low[3], high[3];
        rcCalcBounds(grid.def.corners + 3 * static_cast<size_t>(corner), 3, low, high);
        const int first_x = tile_at(grid, 0, low[0] - grid.border_m());
        const int last_x = tile_at(grid, 0, high[0] + grid.border_m());
        const int last_z = tile_at(grid, 2, high[2] + grid.border_m());
        for (int z = tile_at(grid, 2, low[2] - grid.border_m()); z <= last_z; z++) {
            for (int i = z * grid.columns + first_x; i <= z * grid.columns + last_x; i++) {
                std::vector<int> &list = grid.tiles[static_cast<size_t>(i)].corners;
                list.insert(list.end(), {corner, corner + 1, corner + 2});
            }
        }
    }
}

bool find_floors(const tiling &grid, const rcConfig &config, const tile &place, stages &work)
{
    rcContext *context = &work.context;
    std::vector<unsigned char> areas(place.corners.size() / 3);
    const int count = static_cast<int>(areas.size());
    rcMarkWalkableTriangles(context, config.walkableSlopeAngle, grid.def.corners,
                            grid.corner_count(), place.corners.data(), count, areas.data());
    if (!rcCreateHeightfield(context, *work.spans, config.width, config.height, config.bmin,
                             config.bmax, config.cs, config.ch) ||
        !rcRasterizeTriangles(context, grid.def.corners, grid.corner_count(), place.corners.data(),
                              areas.data(), count, *work.spans, config.walkableClimb)) {
        return false;
    }
    rcFilterLowHangingWalkableObstacles(context, config.walkableClimb, *work.spans);
    rcFilterLedgeSpans(context, config.walkableHeight, config.walkableClimb, *work.spans);
    rcFilterWalkableLowHeightSpans(context, config.walkableHeight, *work.spans);
    return rcBuildCompactHeightfield(context, config.walkableHeight, config.walkableClimb,
                                     *work.spans, *work.floors) &&
           rcErodeWalkableArea(context, config.walkableRadius, *work.floors);
}

bool find_contours(const rcConfig &config, stages &work)
{
    return rcBuildDistanceField(&work.context, *work.floors) &&
           rcBuildRegions(&work.context, *work.floors, config.borderSize, config.minRegionArea,
                          config.mergeRegionArea) &&
           rcBuildContours(&work.context, *work.floors, config.maxSimplificationError,
                           config.maxEdgeLen, *work.contours);
}

bool find_polygons(const rcConfig &config, stages &work)
{
    return rcBuildPolyMesh(&work.context, *work.contours, config.maxVertsPerPoly, *work.polygons) &&
           rcBuildPolyMeshDetail(&work.context, *work.polygons, *work.floors,
                                 config.detailSampleDist, config.detailSampleMaxError,
                                 *work.detail);
}

bool pack(const stock_def &def, const stages &work, int x, int z, tile &place)
{
    const rcPolyMesh &polygons = *work.polygons;
    const std::vector<unsigned short> walkable(static_cast<size_t>(polygons.npolys), 1);
    dtNavMeshCreateParams params = {};
    params.tileX = x;
    params.tileY = z;
    rcVcopy(params.bmin, polygons.bmin);
    rcVcopy(params.bmax, polygons.bmax);
    params.cs = polygons.cs;
    params.ch = polygons.ch;
    params.walkableRadius = def.radius_m;
    params.walkableHeight = def.height_m;
    params.walkableClimb = def.climb_m;
    params.vertCount = polygons.nverts;
    params.verts = polygons.verts;
    params.polyCount = place.polygon_count = polygons.npolys;
    params.polys = polygons.polys;
    params.nvp = polygons.nvp;
    params.polyAreas = polygons.areas;
    params.polyFlags = walkable.data();
    params.detailMeshes = work.detail->meshes;
    params.detailVertsCount = work.detail->nverts;
    params.detailVerts = work.detail->verts;
    params.detailTriCount = work.detail->ntris;
    params.detailTris = work.detail->tris;
    params.buildBvTree = true;
    return dtCreateNavMeshData(&params, &place.data, &place.size);
}

bool bake_tile(const tiling &grid, int x, int z, tile &place)
{
    rcConfig config = grid.config;
    for (const int axis : {0, 2}) {
        const float start = config.bmin[axis] + static_cast<float>(axis ? z : x) * grid.side_m();
        config.bmin[axis] = start - grid.border_m();
        config.bmax[axis] = start + grid.side_m() + grid.border_m();
    }
    stages work;
    if (!find_floors(grid, config, place, work) || !find_contours(config, work)) {
        return false;
    }
    return work.contours->nconts == 0 ||
           (find_polygons(config, work) &&
            (work.polygons->npolys == 0 || pack(grid.def, work, x, z, place)));
}

void bake_tiles(tiling &grid)
{
    std::atomic<int> next{0};
    const auto take_tiles = [&grid, &next] {
        for (int i = next++; i < grid.columns * grid.rows; i = next++) {
            tile &place = grid.tiles[static_cast<size_t>(i)];
            place.lost = !place.corners.empty() &&
                         !bake_tile(grid, i % grid.columns, i / grid.columns, place);
        }
    };
    std::vector<std::thread> others;
    for (int i = 1; i < grid.def.threads; i++) {
        others.emplace_back(take_tiles);
    }
    take_tiles();
    for (std::thread &other : others) {
        other.join();
    }
}

stock_totals assemble(const tiling &grid, dtNavMesh &detour)
{
    dtNavMeshParams params = {{}, grid.side_m(), grid.side_m(), 1, 1};
    rcVcopy(params.orig, grid.config.bmin);
    int filled = 0;
    for (const tile &place : grid.tiles) {
        filled += place.data ? 1 : 0;
        params.maxPolys = std::max(params.maxPolys, place.polygon_count);
    }
    params.maxTiles = std::max(filled, 1);
    const bool fits = dtStatusSucceed(detour.init(&params));
    stock_totals totals = {};
    for (const tile &place : grid.tiles) {
        if (place.data && fits &&
            dtStatusSucceed(
                detour.addTile(place.data, place.size, DT_TILE_FREE_DATA, 0, nullptr))) {
            totals.tiles++;
            totals.polygons += static_cast<size_t>(place.polygon_count);
        } else if (place.data || place.lost) {
            totals.lost_tiles++;
            dtFree(place.data);
        }
    }
    return totals;
}

} // namespace

stock_navmesh *stock_bake(const stock_def *def, stock_totals *totals)
{
    if (def->triangle_count == 0) {
        return nullptr;
    }
    tiling grid = {*def, configure(*def), 0, 0, {}};
    int width = 0, depth = 0;
    rcCalcGridSize(grid.config.bmin, grid.config.bmax, grid.config.cs, &width, &depth);
    grid.columns = std::max(width - 1, 0) / def->tile_cells + 1;
    grid.rows = std::max(depth - 1, 0) / def->tile_cells + 1;
    grid.tiles.resize(static_cast<size_t>(grid.columns) * static_cast<size_t>(grid.rows));
    sort_into_tiles(grid);
    bake_tiles(grid);
    auto *navmesh = new stock_navmesh;
    *totals = assemble(grid, navmesh->detour);
    return navmesh;
}

void stock_free(stock_navmesh *navmesh)
{
    delete navmesh;
}

const dtNavMesh *stock_detour(const stock_navmesh *navmesh)
{
    return &navmesh->detour;
}
