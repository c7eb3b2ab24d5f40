#include "runtime/ground/detour_shim.h"

extern "C" {
#include "base/bits.h"
#include "base/memory.h"
}

#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>
#include <DetourNavMeshQuery.h>

#include <new>
#include <string.h>

static_assert(CB_DETOUR_CORNERS == DT_VERTS_PER_POLYGON, "Detour was built with other limits");

struct cb_detour_piece {
    dtNavMesh mesh;
    dtNavMeshQuery query; // Only its const calls are used, and they leave its node pools alone.
    dtQueryFilter filter;
    unsigned char *data = nullptr;
    const dtMeshTile *tile = nullptr;
};

namespace
{

// Detour meets polygons in the order of its tree, which it sorts with qsort, so the order differs
// between C libraries. This holds them back, to hand them on by index.
class collector final : public dtPolyQuery
{
  public:
    explicit collector(int polygon_count) : words_(static_cast<uint32_t>(polygon_count + 63) / 64)
    {
        memset(met_, 0, words_ * sizeof *met_);
    }

    void process(const dtMeshTile *tile, dtPoly **polygons, dtPolyRef *, int count) override
    {
        for (int i = 0; i < count; i++) {
            const ptrdiff_t index = polygons[i] - tile->polys;
            met_[index / 64] |= uint64_t{1} << index % 64;
        }
    }

    void hand_on(void (*visit)(void *, uint32_t), void *user) const
    {
        for (uint32_t word = 0; word < words_; word++) {
            for (uint64_t bits = met_[word]; bits; bits &= bits - 1) {
                visit(user, 64 * word + static_cast<uint32_t>(cb_lowest_bit(bits)));
            }
        }
    }

  private:
    uint32_t words_;
    uint64_t met_[CB_DETOUR_MAX_POLYGONS / 64];
};

dtNavMeshCreateParams describe(const cb_detour_source *source)
{
    dtNavMeshCreateParams params = {};
    params.verts = source->vertices;
    params.vertCount = static_cast<int>(source->vertex_count);
    params.polys = source->polygons;
    params.polyFlags = source->flags;
    params.polyAreas = source->areas;
    params.polyCount = static_cast<int>(source->polygon_count);
    params.nvp = CB_DETOUR_CORNERS;
    params.detailMeshes = source->details;
    params.detailVerts = source->detail_vertices;
    params.detailVertsCount = static_cast<int>(source->detail_vertex_count);
    params.detailTris = source->triangles;
    params.detailTriCount = static_cast<int>(source->triangle_count);
    memcpy(params.bmax, source->extent, sizeof params.bmax);
    params.cs = params.ch = 1;
    params.buildBvTree = true;
    return params;
}

bool fill(const cb_allocator *allocator, const cb_detour_source *source, cb_detour_piece *piece)
{
    dtNavMeshCreateParams params = describe(source);
    unsigned char *made = nullptr;
    int size = 0;
    if (!dtCreateNavMeshData(&params, &made, &size)) {
        return false;
    }
    const size_t bytes = static_cast<size_t>(size);
    piece->data = static_cast<unsigned char *>(cb_allocate(allocator, bytes, 1));
    if (piece->data) {
        memcpy(piece->data, made, bytes);
    }
    dtFree(made);
    // Four nodes are the fewest for which Detour's pool has a hash table.
    if (!piece->data || dtStatusFailed(piece->mesh.init(piece->data, size, 0)) ||
        dtStatusFailed(piece->query.init(&piece->mesh, 4))) {
        return false;
    }
    piece->tile = piece->mesh.getTileAt(0, 0, 0);
    return true;
}

} // namespace

cb_detour_piece *cb_detour_create(const cb_allocator *allocator, const cb_detour_source *source)
{
    void *memory = cb_allocate(allocator, 1, sizeof(cb_detour_piece));
    cb_detour_piece *piece = memory ? new (memory) cb_detour_piece : nullptr;
    if (piece && !fill(allocator, source, piece)) {
        cb_detour_destroy(allocator, piece);
        return nullptr;
    }
    return piece;
}

void cb_detour_destroy(const cb_allocator *allocator, cb_detour_piece *piece)
{
    if (piece) {
        unsigned char *data = piece->data;
        piece->~cb_detour_piece();
        cb_release(allocator, data);
        cb_release(allocator, piece);
    }
}

void cb_detour_visit(const cb_detour_piece *piece, const float low[3], const float high[3],
                     void (*visit)(void *user, uint32_t polygon), void *user)
{
    // Detour would look for a tile in every square of its grid that the box covers. The margin
    // makes up for the tree's bounds, which it rounds down.
    float centre[3], half[3];
    for (int i = 0; i < 3; i++) {
        const float extent = piece->tile->header->bmax[i];
        if (low[i] > extent || high[i] < 0) {
            return;
        }
        const float from = low[i] > 1 ? low[i] - 1 : 0, to = high[i] < extent ? high[i] : extent;
        centre[i] = (from + to) / 2;
        half[i] = (to - from) / 2;
    }
    collector met(piece->tile->header->polyCount);
    piece->query.queryPolygons(centre, half, &piece->filter, &met);
    met.hand_on(visit, user);
}

bool cb_detour_triangle(const cb_detour_piece *piece, uint32_t polygon, uint32_t triangle,
                        const float *corners[3])
{
    const dtMeshTile *tile = piece->tile;
    const dtPoly &outline = tile->polys[polygon];
    const dtPolyDetail &detail = tile->detailMeshes[polygon];
    if (triangle >= detail.triCount) {
        return false;
    }
    const unsigned char *indices = &tile->detailTris[4 * (detail.triBase + triangle)];
    for (int i = 0; i < 3; i++) {
        const unsigned int index = indices[i];
        corners[i] = index < outline.vertCount
                         ? &tile->verts[3 * outline.verts[index]]
                         : &tile->detailVerts[3 * (detail.vertBase + index - outline.vertCount)];
    }
    return true;
}
