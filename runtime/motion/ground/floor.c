#include "runtime/motion/ground/floor.h"

enum { RAYS = 24, MAX_STRIDES = 256, REFINEMENTS = 4 };

typedef struct probe {
    const cb_nav_query *query;
    const cb_ground_tile *tile;
    cb_flat at;
    double y, gap_m;
    bool found;
    cb_floor floor;
} probe;

static void try_patch(void *user, uint32_t patch)
{
    probe *p = user;
    const cb_graph *graph = p->tile->cut ? &p->tile->cut->baked : &p->tile->graph;
    const cb_polygon *baked = &graph->polygons[patch];
    if (!cb_polygon_holds(baked, p->at)) {
        return;
    }
    const double y = cb_surface_height(&p->tile->surface, patch, p->at);
    const double cell_m = p->query->ground->cell_m, gap_m = fabs(y - p->y);
    if (gap_m > p->gap_m) {
        return;
    }
    const cb_floor floor = {{cb_tile_find_polygon(p->tile, patch, p->at), p->at},
                            {p->at.x * cell_m, y, p->at.z * cell_m},
                            !cb_query_allows(p->query, baked->area)};
    // On an edge between usable floor and other floor, the usable wins.
    if (!p->found || cb_floor_is_usable(&floor) || !cb_floor_is_usable(&p->floor)) {
        p->floor = floor;
        p->found = true;
    }
}

bool cb_floor_find(const cb_nav_query *query, cb_vec3 at, cb_floor *found)
{
    const cb_nav_settings *settings = &query->ground->settings;
    const cb_nav_agent *agent = &settings->agents[query->agent];
    const double step_m = cb_nav_step_m(settings, query->agent);
    probe p = {.query = query,
               .at = cb_flat_round(cb_query_flatten(query, at)),
               .y = at.y,
               .gap_m = CB_MIN(step_m, agent->height_m / 2)};
    // A point on a tile's side belongs to the tiles on both sides of it.
    const double x = p.at.x / settings->tile_cells, z = p.at.z / settings->tile_cells;
    for (int64_t tile_z = (int64_t)ceil(z) - 1; tile_z <= (int64_t)floor(z); tile_z++) {
        for (int64_t tile_x = (int64_t)ceil(x) - 1; tile_x <= (int64_t)floor(x); tile_x++) {
            const cb_slot *slot = cb_ground_find_slot(query->ground, tile_x, tile_z);
            p.tile = slot && slot->resident ? slot->tiles[query->agent] : NULL;
            if (p.tile) {
                cb_surface_visit(&p.tile->surface, at, p.gap_m, try_patch, &p);
            }
        }
    }
    *found = p.floor;
    return p.found;
}

// Draws an exit back towards the edge of the usable floor.
static cb_vec3 refine(const cb_nav_query *query, cb_vec3 inside, cb_vec3 outside)
{
    for (int i = 0; i < REFINEMENTS; i++) {
        const cb_vec3 middle = cb_lerp(inside, outside, 0.5);
        cb_floor floor;
        if (cb_floor_find(query, middle, &floor) && cb_floor_is_usable(&floor)) {
            outside = floor.point;
        } else {
            inside = middle;
        }
    }
    return outside;
}

// The rays advance together, a cell at a time. No wall leaves a narrower gap in the mesh than that.
bool cb_floor_find_exit(const cb_nav_query *query, const cb_floor *from, cb_vec3 *exit)
{
    struct {
        cb_vec3 at, stride;
        bool in_closed, ended;
    } rays[RAYS];
    for (int i = 0; i < RAYS; i++) {
        cb_vec3 way = {0};
        cb_sin_cos_degrees(360.0 * i / RAYS, &way.z, &way.x);
        rays[i].at = from->point;
        rays[i].stride = cb_scale(way, query->ground->cell_m);
        rays[i].in_closed = from->closed;
        rays[i].ended = false;
    }
    double best_m = INFINITY;
    for (int stride = 0; stride < MAX_STRIDES && best_m == INFINITY; stride++) {
        for (int i = 0; i < RAYS; i++) {
            cb_floor floor;
            // It may leave a closed region, but not enter one.
            if (rays[i].ended ||
                !cb_floor_find(query, cb_add(rays[i].at, rays[i].stride), &floor) ||
                (floor.closed && !rays[i].in_closed)) {
                rays[i].ended = true;
                continue;
            }
            if (cb_floor_is_usable(&floor)) {
                const cb_vec3 edge = refine(query, rays[i].at, floor.point);
                if (cb_distance(edge, from->point) < best_m) {
                    best_m = cb_distance(edge, from->point);
                    *exit = edge;
                }
            }
            rays[i].at = floor.point;
            rays[i].in_closed = floor.closed;
        }
    }
    return best_m < INFINITY;
}
