// Debian has no Detour for Windows. This stands in for the calls that the runtime's shim makes, so
// that the rest can be linked and run there. It keeps one tile, and looks at each polygon's bounds
// in turn where Detour walks a tree.
#include <DetourAlloc.h>
#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>
#include <DetourNavMeshQuery.h>

#include <algorithm>
#include <stdlib.h>
#include <string.h>

namespace
{

struct bounds {
    float low[3], high[3];
};

// Points the tile into `data`, and returns the size of it all. Bounds take the tree's place.
size_t lay_out(const dtMeshHeader &header, unsigned char *data, dtMeshTile *tile)
{
    size_t size = 0;
    const auto take = [&](auto *&part, size_t bytes) {
        part = data ? reinterpret_cast<decltype(+part)>(data + size) : nullptr;
        size += bytes;
    };
    const size_t polygons = static_cast<size_t>(header.polyCount);
    take(tile->header, sizeof header);
    take(tile->verts, 3 * sizeof(float) * static_cast<size_t>(header.vertCount));
    take(tile->polys, sizeof(dtPoly) * polygons);
    take(tile->detailMeshes, sizeof(dtPolyDetail) * polygons);
    take(tile->detailVerts, 3 * sizeof(float) * static_cast<size_t>(header.detailVertCount));
    take(tile->detailTris, 4 * static_cast<size_t>(header.detailTriCount));
    take(tile->bvTree, sizeof(bounds) * polygons);
    return size;
}

// A polygon's detail vertices come with its corners first. The tile's are numbered past those.
void add_polygon(const dtNavMeshCreateParams &from, ptrdiff_t index, dtMeshTile *tile)
{
    dtPoly &polygon = tile->polys[index];
    const unsigned short *corners = &from.polys[index * 2 * from.nvp];
    for (; polygon.vertCount < from.nvp && corners[polygon.vertCount] != 0xFFFF;
         polygon.vertCount++) {
        polygon.verts[polygon.vertCount] = corners[polygon.vertCount];
    }
    const unsigned int *detail = &from.detailMeshes[4 * index];
    tile->detailMeshes[index].vertBase = detail[0] + polygon.vertCount;
    tile->detailMeshes[index].triBase = detail[2];
    tile->detailMeshes[index].triCount = static_cast<unsigned char>(detail[3]);

    bounds &box = reinterpret_cast<bounds *>(tile->bvTree)[index];
    for (size_t i = 0; i < size_t{3} * detail[1]; i++) {
        const float value = from.detailVerts[size_t{3} * detail[0] + i];
        box.low[i % 3] = i < 3 ? value : std::min(box.low[i % 3], value);
        box.high[i % 3] = i < 3 ? value : std::max(box.high[i % 3], value);
    }
}

} // namespace

bool dtCreateNavMeshData(dtNavMeshCreateParams *params, unsigned char **outData, int *outDataSize)
{
    dtMeshHeader header = {};
    header.polyCount = params->polyCount;
    header.vertCount = params->vertCount;
    header.detailVertCount = params->detailVertsCount;
    header.detailTriCount = params->detailTriCount;
    memcpy(header.bmax, params->bmax, sizeof header.bmax);
    alignas(dtMeshTile) unsigned char room[sizeof(dtMeshTile)] = {}; // It has no constructor.
    dtMeshTile &tile = *reinterpret_cast<dtMeshTile *>(room);
    const size_t size = lay_out(header, nullptr, &tile);
    *outData = static_cast<unsigned char *>(calloc(size, 1));
    *outDataSize = static_cast<int>(size);
    if (!*outData) {
        return false;
    }
    lay_out(header, *outData, &tile);
    *tile.header = header;
    std::copy_n(params->verts, 3 * header.vertCount, tile.verts);
    std::copy_n(params->detailVerts, 3 * header.detailVertCount, tile.detailVerts);
    std::copy_n(params->detailTris, 4 * header.detailTriCount, tile.detailTris);
    for (int i = 0; i < header.polyCount; i++) {
        add_polygon(*params, i, &tile);
    }
    return true;
}

void dtFree(void *ptr)
{
    free(ptr);
}

dtNavMesh::dtNavMesh() : m_tiles(nullptr)
{
}

dtNavMesh::~dtNavMesh()
{
    free(m_tiles);
}

dtStatus dtNavMesh::init(unsigned char *data, int, int)
{
    m_tiles = static_cast<dtMeshTile *>(calloc(1, sizeof *m_tiles));
    if (!m_tiles) {
        return DT_FAILURE;
    }
    lay_out(*reinterpret_cast<const dtMeshHeader *>(data), data, m_tiles);
    return DT_SUCCESS;
}

const dtMeshTile *dtNavMesh::getTileAt(int, int, int) const
{
    return m_tiles;
}

dtQueryFilter::dtQueryFilter() = default;
dtNavMeshQuery::dtNavMeshQuery() = default;
dtNavMeshQuery::~dtNavMeshQuery()
{
    m_nav = nullptr;
}

dtStatus dtNavMeshQuery::init(const dtNavMesh *nav, int)
{
    m_nav = nav;
    return DT_SUCCESS;
}

dtStatus dtNavMeshQuery::queryPolygons(const float *center, const float *halfExtents,
                                       const dtQueryFilter *, dtPolyQuery *query) const
{
    const dtMeshTile *tile = m_nav->getTileAt(0, 0, 0);
    for (int i = 0; i < tile->header->polyCount; i++) {
        const bounds &box = reinterpret_cast<const bounds *>(tile->bvTree)[i];
        bool meets = true;
        for (int axis = 0; meets && axis < 3; axis++) {
            meets = box.low[axis] <= center[axis] + halfExtents[axis] + 1 &&
                    box.high[axis] >= center[axis] - halfExtents[axis] - 1;
        }
        if (meets) {
            dtPoly *polygon = &tile->polys[i];
            query->process(tile, &polygon, nullptr, 1);
        }
    }
    return DT_SUCCESS;
}
