#include "inspect/sources/nav_source.h"

#include "base/text.h"
#include "citybake/platforms.h"

#include <string.h>

static cb_status refuse_name(const char *kind, const char *typed, const cb_strings *known,
                             cb_error *error)
{
    const char *nearest = cb_nearest_word(typed, (const char *const *)known->items, known->count);
    if (nearest) {
        return CB_FAIL(error, CB_NOT_FOUND, "the navmesh has no %s \"%s\"; did you mean \"%s\"?",
                       kind, typed, nearest);
    }
    cb_writer list = {0};
    for (size_t i = 0; i < known->count; i++) {
        cb_writer_format(&list, "%s\"%s\"", i ? ", " : "", known->items[i]);
    }
    cb_error_set(error, "the navmesh has no %s \"%s\"; it has %s", kind, typed,
                 list.data ? (const char *)list.data : "none");
    cb_writer_free(&list);
    return CB_NOT_FOUND;
}

const char *cb_nav_name_at(const cb_nav_source *source, cb_name_of what, uint32_t index)
{
    const cb_nav_settings *settings = &source->settings;
    switch (what) {
    case CB_NAME_OF_AGENT:
        return index < settings->agent_count ? settings->agents[index].name : NULL;
    case CB_NAME_OF_AREA:
        return index < settings->area_count ? cb_nav_area_name(source, index) : NULL;
    case CB_NAME_OF_REGION:
        return index < settings->region_count ? settings->regions[index].name : NULL;
    case CB_NAME_OF_PLATFORM:
        return index < source->platforms.model_count ? source->platforms.models[index].name : NULL;
    default:
        if (index == source->links.kind_count && source->platforms.model_count > 0) {
            return CB_DOCK_KIND;
        }
        return index < source->links.kind_count ? source->links.kinds[index] : NULL;
    }
}

// The last match counts, so that an area which the scene itself calls "default" can be named.
cb_status cb_nav_name_find(const cb_nav_source *source, cb_name_of what, const char *typed,
                           uint32_t *index, cb_error *error)
{
    static const char *const nouns[] = {"agent", "area", "region", "platform", "kind of link"};
    cb_strings known = {0};
    cb_status status = CB_NOT_FOUND;
    const char *name;
    for (uint32_t i = 0; status != CB_ERR_MEMORY && (name = cb_nav_name_at(source, what, i)); i++) {
        if (!cb_strings_add(&known, "%s", name)) {
            status = CB_FAIL_MEMORY(error);
        } else if (strcmp(name, typed) == 0) {
            *index = i;
            status = CB_OK;
        }
    }
    if (status == CB_NOT_FOUND) {
        status = refuse_name(nouns[what], typed, &known, error);
    }
    cb_strings_free(&known);
    return status;
}

static cb_status read_links(cb_nav_source *source, cb_error *error)
{
    const cb_store *store = source->store;
    const cb_status found = cb_store_unpack(store, CB_CHUNK_NAV_LINKS, &source->link_chunk, error);
    if (found != CB_OK) {
        return found == CB_NOT_FOUND ? CB_OK : found;
    }
    return cb_link_table_read(&source->link_chunk, source->settings.agent_count,
                              CB_MAX(store->table.states.when_count, 1), NULL, &source->links,
                              error);
}

static cb_status read_platforms(cb_nav_source *source, cb_error *error)
{
    const cb_store *store = source->store;
    const cb_status found =
        cb_store_unpack(store, CB_CHUNK_NAV_PLATFORMS, &source->platform_chunk, error);
    if (found != CB_OK) {
        return found == CB_NOT_FOUND ? CB_OK : found;
    }
    return cb_platform_table_read(&source->platform_chunk, source->settings.agent_count,
                                  CB_MAX(store->table.states.when_count, 1), NULL,
                                  &source->platforms, error);
}

static cb_status make_kind_costs(cb_nav_source *source, cb_error *error)
{
    const size_t count = (size_t)source->links.kind_count + 1;
    source->kind_costs = cb_allocate(NULL, count, sizeof *source->kind_costs);
    if (!source->kind_costs) {
        return CB_FAIL_MEMORY(error);
    }
    for (size_t i = 0; i < count; i++) {
        source->kind_costs[i] = 1;
    }
    return CB_OK;
}

cb_status cb_nav_source_open(const cb_store *store, const char *agent, cb_nav_source *source,
                             cb_error *error)
{
    *source = (cb_nav_source){.store = store};
    const cb_status found = cb_store_unpack(store, CB_CHUNK_NAV_SETTINGS, &source->chunk, error);
    if (found != CB_NOT_FOUND) {
        CB_TRY(found);
        cb_nav_settings settings;
        CB_TRY(cb_nav_settings_read(&source->chunk, NULL, &settings, error));
        source->settings = settings;
        CB_TRY(read_links(source, error));
        CB_TRY(read_platforms(source, error));
        CB_TRY(make_kind_costs(source, error));
    }
    if (!agent) {
        return CB_OK;
    }
    CB_TRY(cb_nav_source_require(source, error));
    return cb_nav_name_find(source, CB_NAME_OF_AGENT, agent, &source->agent, error);
}

void cb_nav_source_close(cb_nav_source *source)
{
    if (source->store) {
        cb_nav_settings_free(NULL, &source->settings);
        cb_chunk_free(&source->store->allocator, &source->chunk);
        cb_link_table_free(NULL, &source->links);
        cb_chunk_free(&source->store->allocator, &source->link_chunk);
        free(source->kind_costs);
        cb_platform_table_free(NULL, &source->platforms);
        cb_chunk_free(&source->store->allocator, &source->platform_chunk);
    }
    *source = (cb_nav_source){0};
}

cb_status cb_nav_source_require(const cb_nav_source *source, cb_error *error)
{
    if (source->settings.agent_count == 0) {
        return CB_FAIL(error, CB_NOT_FOUND,
                       "%s has no navmesh; build it with an agent that walks, and with nav in any "
                       "--only list",
                       source->store->path);
    }
    return CB_OK;
}

const char *cb_nav_area_name(const cb_nav_source *source, uint32_t area)
{
    return area == 0 ? CB_DEFAULT_AREA : source->settings.areas[area].name;
}

double cb_nav_triangle_area(const cb_nav_surface *surface, const cb_nav_triangle *triangle)
{
    const cb_vec3 *points = surface->points.items;
    const uint32_t *corners = triangle->corners;
    return cb_triangle_normal(points[corners[0]], points[corners[1]], points[corners[2]]).y / 2;
}

// In detail steps, so that the test for no area is exact.
static cb_nav_vertex fine_vertex(const cb_nav_tile_data *tile, uint32_t point)
{
    if (point >= tile->vertex_count) {
        return tile->detail_vertices[point - tile->vertex_count];
    }
    const cb_nav_vertex vertex = tile->vertices[point];
    return (cb_nav_vertex){vertex.x * CB_NAV_DETAIL_STEPS, vertex.y,
                           vertex.z * CB_NAV_DETAIL_STEPS};
}

static bool add_points(const cb_nav_settings *settings, cb_nav_surface *surface)
{
    const cb_nav_tile_data *tile = &surface->tile;
    const uint32_t count = tile->vertex_count + tile->detail_vertex_count;
    if (!CB_RESERVE(surface->points, count)) {
        return false;
    }
    const double steps = (double)settings->tile_cells * CB_NAV_DETAIL_STEPS;
    for (uint32_t i = 0; i < count; i++) {
        const cb_nav_vertex vertex = fine_vertex(tile, i);
        surface->points.items[i] =
            (cb_vec3){(tile->tile_x + vertex.x / steps) * settings->tile_size_m,
                      vertex.y * settings->cell_height_m,
                      (tile->tile_z + vertex.z / steps) * settings->tile_size_m};
    }
    surface->points.count = count;
    return true;
}

static bool add_triangles(cb_nav_surface *surface, uint32_t index, uint32_t area)
{
    const cb_nav_tile_data *tile = &surface->tile;
    const cb_nav_polygon *polygon = &tile->polygons[index];
    const uint32_t details = polygon->detail_triangle_count, corners = polygon->corner_count;
    for (uint32_t i = 0; i < (details ? details : corners - 2); i++) {
        const uint8_t fan[3] = {0, (uint8_t)(i + 1), (uint8_t)(i + 2)};
        const uint8_t *local =
            details ? tile->detail_triangles[polygon->first_detail_triangle + i].corners : fan;
        uint32_t at[3];
        for (int j = 0; j < 3; j++) {
            at[j] = local[j] < corners
                        ? polygon->corners[local[j]]
                        : tile->vertex_count + polygon->first_detail_vertex + local[j] - corners;
        }
        const cb_nav_vertex a = fine_vertex(tile, at[0]), b = fine_vertex(tile, at[1]),
                            c = fine_vertex(tile, at[2]);
        const int64_t up = (int64_t)(b.z - a.z) * (c.x - a.x) - (int64_t)(b.x - a.x) * (c.z - a.z);
        const cb_nav_triangle triangle = {
            {at[0], at[up > 0 ? 1 : 2], at[up > 0 ? 2 : 1]}, index, area};
        if (up != 0 && !CB_PUSH(surface->triangles, triangle)) {
            return false;
        }
    }
    return true;
}

static bool triangulate(const cb_nav_settings *settings, cb_nav_surface *surface)
{
    const cb_nav_tile_data *tile = &surface->tile;
    for (uint32_t i = 0; i < tile->area_count && i < CB_COUNT_OF(surface->areas); i++) {
        const uint32_t area = cb_nav_area_of_key(settings, tile->areas[i]);
        surface->areas[i] = area < cb_nav_area_total(settings) ? area : 0;
    }
    surface->triangles.count = 0;
    bool added = add_points(settings, surface);
    for (uint32_t i = 0; added && i < tile->polygon_count; i++) {
        const uint32_t area = surface->areas[tile->polygons[i].area];
        added = add_triangles(surface, i, cb_nav_plain_area(settings, area));
    }
    return added;
}

typedef struct nav_visit {
    const cb_nav_source *source;
    cb_nav_visitor *visitor;
    void *user;
    cb_nav_surface surface;
} nav_visit;

static cb_status visit_chunk(void *user, const cb_chunk *chunk, cb_error *error)
{
    nav_visit *visit = user;
    const cb_nav_settings *settings = &visit->source->settings;
    if (chunk->layer != visit->source->agent) {
        return CB_OK;
    }
    CB_TRY(cb_nav_tile_read(chunk, settings, NULL, &visit->surface.tile, error));
    const cb_status status = triangulate(settings, &visit->surface)
                                 ? visit->visitor(visit->user, &visit->surface, error)
                                 : CB_FAIL_MEMORY(error);
    cb_nav_tile_free(NULL, &visit->surface.tile);
    return status;
}

bool cb_zone_is_wanted(const cb_zone_entry *zone, const char *kind, const cb_box *within)
{
    const cb_box *box = &zone->bounds;
    return strcmp(zone->kind, kind) == 0 &&
           (!within || (box->min.x <= within->max.x && box->max.x >= within->min.x &&
                        box->min.z <= within->max.z && box->max.z >= within->min.z));
}

cb_status cb_nav_source_visit_zone(const cb_nav_source *source, uint32_t zone,
                                   cb_nav_visitor *visitor, void *user, cb_error *error)
{
    nav_visit visit = {.source = source, .visitor = visitor, .user = user};
    const cb_status status =
        cb_store_visit_zone(source->store, zone, CB_CHUNK_NAV_TILE, visit_chunk, &visit, error);
    free(visit.surface.points.items);
    free(visit.surface.triangles.items);
    return status;
}

cb_status cb_nav_source_visit(const cb_nav_source *source, const cb_box *within,
                              cb_nav_visitor *visitor, void *user, cb_error *error)
{
    const cb_table *table = &source->store->table;
    for (uint32_t i = 0; source->settings.agent_count > 0 && i < table->zone_count; i++) {
        if (cb_zone_is_wanted(&table->zones[i], CB_ZONE_GAMEPLAY, within)) {
            CB_TRY(cb_nav_source_visit_zone(source, i, visitor, user, error));
        }
    }
    return CB_OK;
}
