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

bool fill_mesh(const cb_recast_terrain &terrain, rcPolyMesh &mesh)
{
    const size_t stride = size_t{2} * CB_RECAST_CORNERS;
    mesh.verts = allocate<unsigned short>(3 * size_t{terrain.outline_count});
    mesh.polys = allocate<unsigned short>(stride * terrain.polygon_count);
    mesh.regs = allocate<unsigned short>(terrain.polygon_count);
    if (!mesh.verts || !mesh.polys || !mesh.regs) {
        return false;
    }
    mesh.nverts = static_cast<int>(terrain.outline_count);
    mesh.npolys = mesh.maxpolys = static_cast<int>(terrain.polygon_count);
    mesh.nvp = CB_RECAST_CORNERS;
    mesh.cs = 1;
    mesh.ch = terrain.height_step;
    std::memcpy(mesh.verts, terrain.outline, terrain.outline_count * sizeof *terrain.outline);
    for (size_t i = 0; i < terrain.polygon_count; i++) {
        std::memcpy(mesh.polys + stride * i, &terrain.polygons[i], sizeof *terrain.polygons);
        mesh.regs[i] = REGION;
    }
    return true;
}

// One span in every column, with no links: Recast then reads the heights and floods nowhere.
bool fill_field(const cb_recast_terrain &terrain, rcCompactHeightfield &field)
{
    field.width = terrain.width;
    field.height = terrain.depth;
    field.spanCount = terrain.width * terrain.depth;
    field.cs = 1;
    field.ch = terrain.height_step;
    const auto count = static_cast<unsigned>(field.spanCount);
    field.cells = allocate<rcCompactCell>(count);
    field.spans = allocate<rcCompactSpan>(count);
    if (!field.cells || !field.spans) {
        return false;
    }
    for (unsigned i = 0; i < count; i++) {
        field.cells[i] = rcCompactCell{i & 0xFFFFFFU, 1};
        field.spans[i] = rcCompactSpan{terrain.heights[i], REGION, 0xFFFFFFU, 0};
    }
    return true;
}

// Recast lifts detail by an amount that differs between its versions. The first vertex shows it.
void to_height_steps(float *vertices, unsigned count, float first_height, float step)
{
    const float first = vertices[1];
    for (size_t i = 0; i < count; i++) {
        vertices[3 * i + 1] = first_height + (vertices[3 * i + 1] - first) / step;
    }
}

} // namespace

cb_status cb_recast_polygons(const cb_recast_point *outline, uint32_t count,
                             cb_recast_polygon *polygons, uint32_t *polygon_count)
{
    listener context;
    const owned<rcContourSet> contours(rcAllocContourSet(), rcFreeContourSet);
    const owned<rcPolyMesh> mesh(rcAllocPolyMesh(), rcFreePolyMesh);
    if (!contours || !mesh || !fill_contours(outline, count, *contours) ||
        !rcBuildPolyMesh(&context, *contours, CB_RECAST_CORNERS, *mesh)) {
        return CB_ERR_MEMORY;
    }
    // Vertices keep the outline's order unless two of them share a place.
    if (context.warned || mesh->nverts != static_cast<int>(count)) {
        return CB_ERR_INPUT;
    }
    *polygon_count = static_cast<uint32_t>(mesh->npolys);
    for (size_t i = 0; i < *polygon_count; i++) {
        std::memcpy(&polygons[i], mesh->polys + 2 * i * CB_RECAST_CORNERS, sizeof *polygons);
    }
    return CB_OK;
}

bool cb_recast_details(const cb_recast_terrain *terrain, cb_recast_detail_fn *take, void *user)
{
    rcContext context(false);
    const owned<rcPolyMesh> mesh(rcAllocPolyMesh(), rcFreePolyMesh);
    const owned<rcCompactHeightfield> field(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
    const owned<rcPolyMeshDetail> details(rcAllocPolyMeshDetail(), rcFreePolyMeshDetail);
    if (!mesh || !field || !details || !fill_mesh(*terrain, *mesh) ||
        !fill_field(*terrain, *field) ||
        !rcBuildPolyMeshDetail(&context, *mesh, *field, terrain->sample_spacing,
                               terrain->sample_error, *details)) {
        return false;
    }
    for (uint32_t i = 0; i < terrain->polygon_count; i++) {
        const unsigned *range = details->meshes + size_t{4} * i;
        float *vertices = details->verts + size_t{3} * range[0];
        to_height_steps(vertices, range[1], terrain->outline[terrain->polygons[i].corners[0]].y,
                        terrain->height_step);
        const cb_recast_detail detail = {vertices, details->tris + size_t{4} * range[2], range[1],
                                         range[3]};
        if (!take(user, i, &detail)) {
            return false;
        }
    }
    return true;
}
