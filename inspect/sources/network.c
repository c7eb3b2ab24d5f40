#include "inspect/sources/network.h"

#include "base/sets.h"
#include "base/status.h"
#include "inspect/sources/nav_marks.h"

// An edge of the detail mesh where the ground goes on into the next tile.
typedef struct seam_edge {
    int64_t line;    // Which line of the grid: twice its index, plus one if it runs along X.
    double from, to; // Along the line.
    float from_y, to_y;
    uint32_t polygon;
    bool beyond; // The polygon lies on the line's positive side.
} seam_edge;

typedef struct survey {
    const cb_nav_source *source;
    const cb_vec3 *start;
    cb_network *network;
    CB_ARRAY(float) areas; // Of each polygon.
    CB_ARRAY(seam_edge) seams;
    double nearest_m;
    uint32_t nearest; // The polygon at the start.
} survey;

// Which sides of the tile the polygon has a seam on, as bits: -X, +X, -Z, +Z.
static unsigned seam_sides(const cb_nav_tile_data *tile, const cb_nav_polygon *polygon)
{
    unsigned sides = 0;
    for (int i = 0; i < polygon->corner_count; i++) {
        if (polygon->neighbours[i] == CB_NAV_SEAM) {
            const cb_nav_vertex a = tile->vertices[polygon->corners[i]];
            const cb_nav_vertex b =
                tile->vertices[polygon->corners[(i + 1) % polygon->corner_count]];
            sides |= 1U << (a.x == b.x ? (a.x != 0) : 2 + (a.z != 0));
        }
    }
    return sides;
}

static bool add_seam(survey *found, const cb_nav_tile_data *tile, int side, cb_vec3 a, cb_vec3 b,
                     uint32_t polygon)
{
    const bool along_x = side >= 2;
    const int64_t index = (int64_t)(along_x ? tile->tile_z : tile->tile_x) + side % 2;
    const double line_m = (double)index * found->source->settings.tile_size_m;
    if ((along_x ? a.z : a.x) != line_m || (along_x ? b.z : b.x) != line_m) {
        return true;
    }
    const bool forward = along_x ? a.x < b.x : a.z < b.z;
    const cb_vec3 low = forward ? a : b, high = forward ? b : a;
    const seam_edge edge = {.line = 2 * index + along_x,
                            .from = along_x ? low.x : low.z,
                            .to = along_x ? high.x : high.z,
                            .from_y = (float)low.y,
                            .to_y = (float)high.y,
                            .polygon = polygon,
                            .beyond = side % 2 == 0};
    return CB_PUSH(found->seams, edge);
}

// From the triangle's outline seen from above, plus from its range of heights.
static double rough_distance(const cb_vec3 corners[3], cb_vec3 point)
{
    double outside = 0;
    cb_box box = cb_box_empty();
    for (int i = 0; i < 3; i++) {
        const cb_vec3 a = corners[i], b = corners[(i + 1) % 3];
        outside = fmax(outside, -cb_triangle_normal(a, b, point).y / hypot(b.x - a.x, b.z - a.z));
        box = cb_box_include(box, a);
    }
    const cb_vec3 within = cb_box_nearest(box, point);
    return outside + cb_distance(point, within);
}

static bool survey_triangle(survey *found, const cb_nav_surface *surface,
                            const cb_nav_triangle *triangle, uint32_t polygon)
{
    cb_vec3 corners[3];
    for (int i = 0; i < 3; i++) {
        corners[i] = surface->points.items[triangle->corners[i]];
    }
    found->areas.items[polygon] += (float)cb_nav_triangle_area(surface, triangle);
    const double distance_m = found->start ? rough_distance(corners, *found->start) : INFINITY;
    if (distance_m < found->nearest_m) {
        found->nearest_m = distance_m;
        found->nearest = polygon;
    }
    const unsigned sides = seam_sides(&surface->tile, &surface->tile.polygons[triangle->polygon]);
    bool added = true;
    for (int side = 0; sides >> side; side++) {
        for (int i = 0; added && i < 3 && sides >> side & 1; i++) {
            added =
                add_seam(found, &surface->tile, side, corners[i], corners[(i + 1) % 3], polygon);
        }
    }
    return added;
}

static cb_status survey_tile(void *user, const cb_nav_surface *surface, cb_error *error)
{
    survey *found = user;
    cb_network *network = found->network;
    const cb_nav_tile_data *tile = &surface->tile;
    const uint32_t first = (uint32_t)network->sets.count;
    const size_t total = network->sets.count + tile->polygon_count;
    const cb_network_tile entry = {tile->tile_x, tile->tile_z, first, tile->polygon_count};
    if (total > UINT32_MAX || !CB_PUSH(network->tiles, entry) ||
        !CB_RESERVE(network->sets, total) || !CB_RESERVE(found->areas, total)) {
        return CB_FAIL_MEMORY(error);
    }
    network->sets.count = total;
    for (uint32_t i = 0; i < tile->polygon_count; i++) {
        const cb_nav_polygon *polygon = &tile->polygons[i];
        network->sets.items[first + i] = first + i;
        found->areas.items[first + i] = 0;
        for (int edge = 0; edge < polygon->corner_count; edge++) {
            if (polygon->neighbours[edge] < i && !cb_nav_is_closed(found->source, surface, i) &&
                !cb_nav_is_closed(found->source, surface, polygon->neighbours[edge])) {
                cb_sets_join(network->sets.items, first + i, first + polygon->neighbours[edge]);
            }
        }
    }
    for (size_t i = 0; i < surface->triangles.count; i++) {
        const cb_nav_triangle *triangle = &surface->triangles.items[i];
        if (!cb_nav_is_closed(found->source, surface, triangle->polygon) &&
            !survey_triangle(found, surface, triangle, first + triangle->polygon)) {
            return CB_FAIL_MEMORY(error);
        }
    }
    return CB_OK;
}

static int compare_seams(const void *left, const void *right)
{
    const seam_edge *a = left, *b = right;
    return a->line != b->line ? CB_COMPARE(a->line, b->line) : CB_COMPARE(a->from, b->from);
}

static double height_along(const seam_edge *edge, double at)
{
    return edge->from_y + (edge->to_y - edge->from_y) * (at - edge->from) / (edge->to - edge->from);
}

static void join_seams(survey *found, double tolerance_m)
{
    cb_sort(found->seams.items, found->seams.count, sizeof(seam_edge), compare_seams);
    for (size_t i = 0; i < found->seams.count; i++) {
        const seam_edge *a = &found->seams.items[i], *end = found->seams.items + found->seams.count;
        for (const seam_edge *b = a + 1; b < end && b->line == a->line && b->from < a->to; b++) {
            const double middle = (b->from + CB_MIN(a->to, b->to)) / 2;
            if (a->beyond != b->beyond &&
                fabs(height_along(a, middle) - height_along(b, middle)) <= tolerance_m) {
                cb_sets_join(found->network->sets.items, a->polygon, b->polygon);
            }
        }
    }
}

static cb_status choose(const survey *found, cb_error *error)
{
    cb_network *network = found->network;
    const uint32_t count = cb_sets_number(network->sets.items, network->sets.count);
    if (found->start) {
        network->chosen = network->sets.items[found->nearest];
        return CB_OK;
    }
    double *totals = calloc(CB_MAX(count, 1), sizeof *totals);
    if (!totals) {
        return CB_FAIL_MEMORY(error);
    }
    for (size_t i = 0; i < network->sets.count; i++) {
        const uint32_t set = network->sets.items[i];
        totals[set] += found->areas.items[i];
        network->chosen = totals[set] > totals[network->chosen] ? set : network->chosen;
    }
    free(totals);
    return CB_OK;
}

static int compare_tiles(const void *left, const void *right)
{
    const cb_network_tile *a = left, *b = right;
    return a->tile_z != b->tile_z ? CB_COMPARE(a->tile_z, b->tile_z)
                                  : CB_COMPARE(a->tile_x, b->tile_x);
}

// The piece that a site is on, or UINT32_MAX.
static uint32_t piece_of(const cb_network *network, const cb_link_site *site)
{
    const cb_network_tile key = {.tile_x = site->tile_x, .tile_z = site->tile_z};
    const cb_network_tile *tile =
        bsearch(&key, network->tiles.items, network->tiles.count, sizeof key, compare_tiles);
    return tile && site->patch < tile->count ? network->sets.items[tile->first + site->patch]
                                             : UINT32_MAX;
}

// A link between two pieces, one way.
typedef struct crossing {
    uint32_t from, to;
} crossing;

// A polygon in a closed region is a piece of its own, and has no area.
static size_t list_crossings(const survey *found, crossing *crossings, bool *is_open)
{
    const cb_network *network = found->network;
    for (size_t i = 0; i < network->sets.count; i++) {
        is_open[network->sets.items[i]] |= found->areas.items[i] > 0;
    }
    size_t count = 0;
    for (uint32_t i = 0; i < found->source->links.link_count; i++) {
        const cb_link_entry *link = &found->source->links.links[i];
        const cb_link_site *ends[2];
        if (!cb_nav_link_ends(found->source, link, ends)) {
            continue;
        }
        const uint32_t from = piece_of(network, ends[0]), to = piece_of(network, ends[1]);
        if (from != to && from != UINT32_MAX && to != UINT32_MAX && is_open[from] && is_open[to]) {
            crossings[count++] = (crossing){from, to};
            if (link->both_ways) {
                crossings[count++] = (crossing){to, from};
            }
        }
    }
    return count;
}

// Adds to the chosen piece all that links lead to from it.
static cb_status follow_links(const survey *found, cb_error *error)
{
    cb_network *network = found->network;
    crossing *crossings = cb_allocate(NULL, found->source->links.link_count, 2 * sizeof(crossing));
    bool *is_open = cb_allocate(NULL, network->sets.count, 2 * sizeof(bool));
    const bool ok = crossings && is_open;
    if (ok) {
        const size_t count = list_crossings(found, crossings, is_open);
        bool *reached = is_open + network->sets.count;
        reached[network->chosen] = true;
        for (bool grew = true; grew;) {
            grew = false;
            for (const crossing *c = crossings; c < crossings + count; c++) {
                grew |= reached[c->from] && !reached[c->to];
                reached[c->to] |= reached[c->from];
            }
        }
        for (uint32_t *set = network->sets.items; set < network->sets.items + network->sets.count;
             set++) {
            *set = reached[*set] ? network->chosen : *set;
        }
    }
    free(crossings);
    free(is_open);
    return ok ? CB_OK : CB_FAIL_MEMORY(error);
}

cb_status cb_network_find(const cb_nav_source *source, const cb_vec3 *start, cb_network *network,
                          cb_error *error)
{
    *network = (cb_network){0};
    const cb_nav_settings *settings = &source->settings;
    survey found = {.source = source, .start = start, .network = network, .nearest_m = INFINITY};
    cb_status status = cb_nav_source_visit(source, NULL, survey_tile, &found, error);
    if (status == CB_OK && network->sets.count > 0) {
        join_seams(&found, cb_nav_step_m(settings, source->agent));
        status = choose(&found, error);
    }
    cb_sort(network->tiles.items, network->tiles.count, sizeof(cb_network_tile), compare_tiles);
    if (status == CB_OK && network->sets.count > 0) {
        status = follow_links(&found, error);
    }
    free(found.areas.items);
    free(found.seams.items);
    return status;
}

void cb_network_free(cb_network *network)
{
    free(network->tiles.items);
    free(network->sets.items);
    *network = (cb_network){0};
}

const uint32_t *cb_network_sets(const cb_network *network, const cb_nav_tile_data *tile)
{
    if (network->sets.count == 0) {
        return NULL;
    }
    const cb_network_tile key = {.tile_x = tile->tile_x, .tile_z = tile->tile_z};
    const cb_network_tile *entry =
        bsearch(&key, network->tiles.items, network->tiles.count, sizeof key, compare_tiles);
    return entry && entry->count == tile->polygon_count ? &network->sets.items[entry->first] : NULL;
}
