#include "navgen/recast_shim.h"

#include <Recast.h>
#include <RecastAlloc.h>

#include <cstring>
#include <memory>

namespace
{

const unsigned short REGION = 1;

template <class T> using owned = std::unique_ptr<T, void (*)(T *)>;

// Zeroed, and for a Recast object to own.
template <class T> T *allocate(size_t count)
{
    void *memory = rcAlloc(count * sizeof(T), RC_ALLOC_TEMP);
    return static_cast<T *>(memory ? std::memset(memory, 0, count * sizeof(T)) : nullptr);
}

// Recast reports an outline that it could not cover only in its log.
struct listener : rcContext {
    bool warned = false;

    void doLog(const rcLogCategory category, const char *, const int) override
    {
        warned |= category == RC_LOG_WARNING;
    }
};

bool fill_contours(const cb_recast_point *outline, uint32_t count, rcContourSet &set)
{
    set.cs = set.ch = 1;
    set.conts = allocate<rcContour>(1);
    if (!set.conts) {
        return false;
    }
    set.nconts = 1;
    rcContour &contour = set.conts[0];
    contour.verts = allocate<int>(4 * size_t{count});
    contour.nverts = static_cast<int>(count);
    contour.reg = REGION;
    contour.area = RC_WALKABLE_AREA;
    for (size_t i = 0; contour.verts && i < count; i++) {
        contour.verts[4 * i] = outline[i].x;
        contour.verts[4 * i + 2] = outline[i].z;
    }
    return contour.verts != nullptr;
}

} // namespace

cb_status cb_recast_polygons(const cb_recast_point *outline, uint32_t count, int most_corners,
                             cb_recast_polygon *polygons, uint32_t *polygon_count)
{
    listener context;
    const owned<rcContourSet> contours(rcAllocContourSet(), rcFreeContourSet);
    const owned<rcPolyMesh> mesh(rcAllocPolyMesh(), rcFreePolyMesh);
    if (!contours || !mesh || !fill_contours(outline, count, *contours) ||
        !rcBuildPolyMesh(&context, *contours, most_corners, *mesh)) {
        return CB_ERR_MEMORY;
    }
    // Vertices keep the outline's order unless two of them share a place.
    if (context.warned || mesh->nverts != static_cast<int>(count)) {
        return CB_ERR_INPUT;
    }
    *polygon_count = static_cast<uint32_t>(mesh->npolys);
    const auto corners = static_cast<size_t>(most_corners);
    std::memset(polygons, 0xFF, *polygon_count * sizeof *polygons);
    for (size_t i = 0; i < *polygon_count; i++) {
        std::memcpy(&polygons[i], mesh->polys + 2 * i * corners, corners * sizeof *mesh->polys);
    }
    return CB_OK;
}
