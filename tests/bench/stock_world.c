#include "tests/bench/stock_world.h"

#include "base/memory.h"
#include "base/status.h"
#include "runtime/ground/grid.h"
#include "runtime/world.h"

#include <string.h>

enum { RECAST_PORTAL = 0x8000, RECAST_WALL = 0xFFFF };

typedef struct converter {
    const cb_nav_settings *settings;
    stock_paths *paths;
} converter;

static uint16_t neighbour_of(const cb_nav_tile_data *tile, const cb_nav_polygon *polygon,
                             uint32_t edge)
{
    const cb_nav_vertex *a = &tile->vertices[polygon->corners[edge]];
    const cb_nav_vertex *b = &tile->vertices[polygon->corners[(edge + 1) % polygon->corner_count]];
    if (polygon->neighbours[edge] != CB_NAV_SEAM) {
        return polygon->neighbours[edge] == CB_NAV_WALL ? RECAST_WALL
                                                        : (uint16_t)polygon->neighbours[edge];
    }
    // Recast numbers the sides -X, +Z, +X, -Z.
    return RECAST_PORTAL | (a->x == b->x ? (a->x == 0 ? 0 : 2) : (a->z == 0 ? 3 : 1));
}

static bool add_tile(const converter *c, const cb_nav_tile_data *tile, uint16_t *vertices,
                     uint16_t *polygons)
{
    int32_t low = INT32_MAX;
    for (uint32_t i = 0; i < tile->vertex_count; i++) {
        low = CB_MIN(low, tile->vertices[i].y);
    }
    for (size_t i = 0; i < tile->vertex_count; i++) {
        vertices[3 * i] = (uint16_t)tile->vertices[i].x;
        vertices[3 * i + 1] = (uint16_t)(tile->vertices[i].y - low);
        vertices[3 * i + 2] = (uint16_t)tile->vertices[i].z;
    }
    for (size_t i = 0; i < tile->polygon_count; i++) {
        uint16_t *row = &polygons[i * 2 * CB_NAV_MAX_CORNERS];
        memset(row, 0xFF, sizeof *row * 2 * CB_NAV_MAX_CORNERS);
        for (uint32_t k = 0; k < tile->polygons[i].corner_count; k++) {
            row[k] = (uint16_t)tile->polygons[i].corners[k];
            row[CB_NAV_MAX_CORNERS + k] = neighbour_of(tile, &tile->polygons[i], k);
        }
    }
    return stock_paths_add(c->paths, &(stock_tile){tile->tile_x, tile->tile_z,
                                                   (float)(low * c->settings->cell_height_m),
                                                   vertices, polygons, (int)tile->vertex_count,
                                                   (int)tile->polygon_count});
}

static cb_status convert(void *user, const cb_chunk *chunk, cb_error *error)
{
    const converter *c = user;
    if (chunk->layer != 0) {
        return CB_OK;
    }
    cb_nav_tile_data tile;
    CB_TRY(cb_nav_tile_read(chunk, c->settings, NULL, &tile, error));
    uint16_t *vertices = cb_allocate(NULL, tile.vertex_count, 3 * sizeof *vertices);
    uint16_t *polygons =
        cb_allocate(NULL, tile.polygon_count, sizeof *polygons * 2 * CB_NAV_MAX_CORNERS);
    const bool added = vertices && polygons && add_tile(c, &tile, vertices, polygons);
    free(vertices);
    free(polygons);
    cb_nav_tile_free(NULL, &tile);
    return added ? CB_OK : CB_FAIL(error, CB_ERR_INPUT, "Detour refuses a tile");
}

cb_status stock_paths_of(const cb_world *world, stock_paths **paths, cb_error *error)
{
    const cb_ground *ground = cb_world_ground(world);
    const cb_nav_settings *settings = &ground->settings;
    stock_paths_def def = {.tile_size_m = (float)settings->tile_size_m,
                           .cell_size_m = (float)ground->cell_m,
                           .cell_height_m = (float)settings->cell_height_m,
                           .climb_m = (float)settings->agents->climb_m,
                           .max_tiles = (int)ground->slot_count};
    for (size_t i = 0; i < ground->slot_count; i++) {
        const cb_ground_tile *tile = ground->slots[i].tiles[0];
        def.max_polygons = CB_MAX(def.max_polygons, tile ? (int)tile->graph.polygon_count : 0);
    }
    converter c = {settings, *paths = stock_paths_create(&def)};
    if (!c.paths) {
        return CB_FAIL(error, CB_ERR_INPUT, "the world overflows Detour's references");
    }
    return cb_store_visit(cb_world_store(world), CB_ZONE_GAMEPLAY, CB_CHUNK_NAV_TILE, convert, &c,
                          error);
}
