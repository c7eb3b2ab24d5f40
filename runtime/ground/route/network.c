// Joining the panels that stand to each other, and to the links.
#include "base/memory.h"
#include "base/prefetch.h"
#include "base/status.h"
#include "runtime/ground/grid.h"

#include <string.h>

// A post's height comes from its polygon's corners, so it may be out by this much.
#define HEIGHT_SLACK_M 1.0

static size_t mooring_count(const cb_ground *ground)
{
    return 2 * (size_t)ground->links.table.link_count;
}

static const cb_panel **standing_at(const cb_ground *ground, const cb_slot *slot, uint32_t agent)
{
    const size_t index = (size_t)(slot - ground->slots);
    return &ground->network.standing[index * ground->settings.agent_count + agent];
}

const cb_panel *cb_route_graph_panel(const cb_ground *ground, const cb_slot *slot, uint32_t agent)
{
    return slot && !slot->frame && ground->network.standing ? *standing_at(ground, slot, agent)
                                                            : NULL;
}

const uint16_t *cb_cluster_row(const cb_route_graph *network, const cb_cluster *cluster, size_t row,
                               uint16_t spare[CB_MAX_TABLED_POSTS])
{
    const uint16_t *table = &network->distances[cluster->first_distance];
    if (!cb_cluster_is_folded(cluster)) {
        return &table[row * cluster->post_count];
    }
    memcpy(spare, &table[row * (row - 1) / 2], row * sizeof *spare);
    spare[row] = 0;
    for (size_t i = row + 1; i < cluster->post_count; i++) {
        spare[i] = table[i * (i - 1) / 2 + row];
    }
    return spare;
}

cb_place cb_post_place(const cb_route_graph *network, uint32_t post)
{
    const cb_panel *panel = cb_post_panel(network, post);
    const cb_ground_tile *tile = panel->slot->tiles[panel->agent];
    const cb_post *p = &network->posts[post];
    const cb_polygon *polygon = tile ? cb_tile_find_polygon(tile, p->patch, p->at) : NULL;
    return (cb_place){polygon, polygon ? cb_polygon_settle(polygon, p->at) : p->at};
}

static const cb_polygon *baked_polygon_of(const cb_route_graph *network, uint32_t post)
{
    const cb_panel *panel = cb_post_panel(network, post);
    const cb_ground_tile *tile = panel->slot->tiles[panel->agent];
    const uint32_t patch = network->posts[post].patch;
    return tile && !tile->cut && patch < tile->graph.polygon_count ? &tile->graph.polygons[patch]
                                                                   : NULL;
}

cb_place cb_post_place_on(const cb_route_graph *network, uint32_t post, const cb_island *island)
{
    const cb_polygon *baked = baked_polygon_of(network, post);
    if (baked && baked->island != island) {
        return (cb_place){0};
    }
    return cb_post_place(network, post);
}

// Each loop reads what the one before has fetched, so that the misses of the cache overlap.
void cb_posts_prefetch(const cb_route_graph *network, const uint32_t *posts, uint32_t count)
{
    const cb_polygon *polygons[CB_PREFETCHED_POSTS];
    uint32_t found = 0;
    for (uint32_t i = 0; i < count; i++) {
        polygons[found] = baked_polygon_of(network, posts[i]);
        if (polygons[found]) {
            cb_prefetch(polygons[found++], sizeof(cb_polygon));
        }
    }
    for (uint32_t i = 0; i < found; i++) {
        CB_PREFETCH_LINE(polygons[i]->corners);
        CB_PREFETCH_LINE(polygons[i]->portals);
        CB_PREFETCH_LINE(polygons[i]->island);
    }
    for (uint32_t i = 0; i < found; i++) {
        for (uint32_t k = 0; k < polygons[i]->corner_count; k++) {
            CB_PREFETCH_LINE(polygons[i]->corners[k]);
        }
        for (const cb_portal *portal = polygons[i]->portals; portal; portal = portal->next) {
            CB_PREFETCH_LINE(portal->to);
        }
    }
}

cb_place cb_post_halfway(const cb_route_graph *network, uint32_t from, uint32_t to)
{
    const cb_cluster *cluster = &network->clusters[network->posts[from].cluster];
    const cb_panel *panel = &network->panels[cluster->panel];
    const cb_ground_tile *tile = panel->slot->tiles[panel->agent];
    const uint32_t row = from - cluster->first_post, column = to - cluster->first_post;
    const uint32_t count = cluster->halfway_count;
    if (!tile || tile->cut || row >= count || column >= count) {
        return (cb_place){0};
    }
    const uint32_t code = network->halfways[cluster->first_halfway + (size_t)row * count + column];
    const uint32_t patch = (code - 1) / CB_NAV_MAX_CORNERS;
    if (code == 0 || patch >= tile->graph.polygon_count) {
        return (cb_place){0};
    }
    const cb_polygon *polygon = &tile->graph.polygons[patch];
    return (cb_place){polygon, cb_polygon_corner(polygon, (code - 1) % CB_NAV_MAX_CORNERS)};
}

// In cells, between two posts on one seam.
static double gap_between(const cb_post *a, const cb_post *b)
{
    return fabs(a->at.x - b->at.x) + fabs(a->at.z - b->at.z);
}

double cb_posts_mismatch_m(const cb_ground *ground, uint32_t agent, const cb_post *a,
                           const cb_post *b)
{
    const double apart = gap_between(a, b);
    const double rise_m = fabs((double)a->y_m - b->y_m), apart_m = apart * ground->cell_m;
    const double tolerance_m = ground->settings.agents[agent].climb_m + HEIGHT_SLACK_M;
    return apart * CB_POST_STEPS < a->half_width + b->half_width &&
                   rise_m <= tolerance_m + apart_m / 2
               ? apart_m + 8 * rise_m
               : INFINITY;
}

static void find_twins(const cb_ground *ground, const cb_panel *panel, cb_post *post)
{
    const cb_panel *other =
        cb_route_graph_panel(ground, panel->slot->neighbours[post->kind], panel->agent);
    double best_m[CB_POST_TWINS] = {INFINITY, INFINITY};
    post->twins[0] = post->twins[1] = CB_NO_POST;
    for (uint32_t i = 0; other && i < other->post_count; i++) {
        const cb_post *twin = &ground->network.posts[other->first_post + i];
        const double off_m = twin->kind == (post->kind ^ 1)
                                 ? cb_posts_mismatch_m(ground, panel->agent, post, twin)
                                 : INFINITY;
        if (off_m < best_m[0]) {
            best_m[1] = best_m[0];
            post->twins[1] = post->twins[0];
            best_m[0] = off_m;
            post->twins[0] = other->first_post + i;
        } else if (off_m < best_m[1]) {
            best_m[1] = off_m;
            post->twins[1] = other->first_post + i;
        }
    }
    for (int i = 0; i < CB_POST_TWINS && post->twins[i] != CB_NO_POST; i++) {
        const double gap = gap_between(post, &ground->network.posts[post->twins[i]]);
        post->gaps[i] = (uint16_t)(gap * CB_POST_STEPS);
    }
}

// With CB_SIDES, on every side.
static void join_side(const cb_ground *ground, const cb_panel *panel, int side)
{
    for (uint32_t i = 0; panel && i < panel->post_count; i++) {
        cb_post *post = &ground->network.posts[panel->first_post + i];
        if (post->kind < CB_SIDES && (side == CB_SIDES || post->kind == side)) {
            find_twins(ground, panel, post);
        }
    }
}

static void stand(cb_ground *ground, const cb_panel *panel, bool stands)
{
    *standing_at(ground, panel->slot, panel->agent) = stands ? panel : NULL;
    join_side(ground, stands ? panel : NULL, CB_SIDES);
    for (int side = 0; side < CB_SIDES; side++) {
        join_side(ground, cb_route_graph_panel(ground, panel->slot->neighbours[side], panel->agent),
                  side ^ 1);
    }
    ground->network.epoch++;
}

static const cb_cluster *find_cluster(const cb_route_graph *network, const cb_panel *panel,
                                      uint32_t patch)
{
    const cb_quay *quays = &network->quays[panel->first_quay];
    for (uint32_t low = 0, high = panel->quay_count; low < high;) {
        const uint32_t middle = low + (high - low) / 2;
        if (quays[middle].patch == patch) {
            return &network->clusters[quays[middle].cluster];
        }
        if (quays[middle].patch < patch) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return NULL;
}

uint32_t cb_panel_post_for(const cb_ground *ground, const cb_panel *panel, const cb_link_site *site)
{
    const cb_route_graph *network = &ground->network;
    const cb_cluster *cluster = find_cluster(network, panel, site->patch);
    uint32_t nearest = CB_NO_POST;
    double least = INFINITY;
    for (uint32_t i = 0; cluster && i < cluster->post_count; i++) {
        const cb_post *post = &network->posts[cluster->first_post + i];
        const cb_vec3 at = {post->at.x * ground->cell_m, post->y_m, post->at.z * ground->cell_m};
        const cb_vec3 way = cb_sub(at, site->at);
        if (cb_dot(way, way) < least) {
            least = cb_dot(way, way);
            nearest = cluster->first_post + i;
        }
    }
    return nearest;
}

static uint32_t nearest_post(const cb_ground *ground, const cb_landing *landing)
{
    const cb_panel *panel = cb_route_graph_panel(ground, landing->slot, landing->link->agent);
    return panel ? cb_panel_post_for(ground, panel, landing->site) : CB_NO_POST;
}

static void moor_links(cb_ground *ground, bool panels_changed)
{
    cb_route_graph *network = &ground->network;
    for (size_t i = 0; i < mooring_count(ground); i++) {
        const cb_landing *landing = &ground->links.landings[i];
        cb_mooring *mooring = &network->moorings[i];
        if (mooring->post != CB_NO_POST) {
            network->posts[mooring->post].first_mooring = CB_NO_POST;
        }
        const bool adrift = panels_changed && landing->site &&
                            (mooring->post == CB_NO_POST ||
                             cb_post_panel(network, mooring->post) !=
                                 cb_route_graph_panel(ground, landing->slot, landing->link->agent));
        if (mooring->site != landing->site || adrift) {
            mooring->site = landing->site;
            mooring->post = landing->site ? nearest_post(ground, landing) : CB_NO_POST;
            network->epoch++;
        }
    }
    for (size_t i = 0; i < mooring_count(ground); i++) {
        cb_mooring *mooring = &network->moorings[i];
        if (ground->links.landings[i].is_entrance && mooring->post != CB_NO_POST &&
            network->moorings[i ^ 1].post != CB_NO_POST) {
            mooring->next = network->posts[mooring->post].first_mooring;
            network->posts[mooring->post].first_mooring = (uint32_t)i;
        }
    }
}

void cb_route_graph_follow_states(cb_ground *ground)
{
    cb_route_graph *network = &ground->network;
    if (!network->standing) {
        return;
    }
    const uint64_t epoch = network->epoch;
    for (uint32_t i = 0; i < network->panel_count; i++) {
        const cb_panel *panel = &network->panels[i];
        const bool stands = cb_when_holds(ground->states, panel->when, ground->state_values);
        if (stands != (cb_route_graph_panel(ground, panel->slot, panel->agent) == panel)) {
            stand(ground, panel, stands);
        }
    }
    moor_links(ground, network->epoch != epoch);
}

static cb_status read_network(cb_ground *ground, const cb_store *store, cb_error *error)
{
    cb_chunk chunk;
    cb_status status = cb_store_unpack(store, CB_CHUNK_NAV_ROUTES, &chunk, error);
    if (status != CB_OK) {
        return status == CB_NOT_FOUND ? CB_OK : status;
    }
    status = cb_route_graph_read(ground, &chunk, &ground->network, error);
    cb_chunk_free(&store->allocator, &chunk);
    if (status != CB_OK) {
        cb_error_prefix(error, "%s/" CB_TABLE_FILE, store->path);
    }
    return status;
}

cb_status cb_route_graph_load(cb_ground *ground, const cb_store *store, cb_error *error)
{
    CB_TRY(read_network(ground, store, error));
    const cb_allocator *allocator = ground->allocator;
    cb_route_graph *network = &ground->network;
    network->standing = cb_allocate(allocator, ground->slot_count * ground->settings.agent_count,
                                    sizeof *network->standing);
    network->moorings = cb_allocate(allocator, mooring_count(ground), sizeof *network->moorings);
    network->zones = cb_allocate(allocator, ground->slot_count, sizeof *network->zones);
    if (!network->standing || !network->moorings || !network->zones ||
        !cb_landmarks_survey(ground, &network->landmarks)) {
        return CB_FAIL_MEMORY(error);
    }
    for (size_t i = 0; i < mooring_count(ground); i++) {
        network->moorings[i].post = CB_NO_POST;
    }
    for (uint32_t i = 0; i < store->table.zone_count; i++) {
        const cb_zone_entry *zone = &store->table.zones[i];
        const cb_slot *slot = cb_ground_find_slot(ground, zone->tile_x, zone->tile_z);
        if (slot && strcmp(zone->kind, CB_ZONE_GAMEPLAY) == 0) {
            network->zones[slot - ground->slots] = i;
        }
    }
    cb_route_graph_follow_states(ground);
    return CB_OK;
}

void cb_route_graph_free(const cb_allocator *allocator, cb_route_graph *network)
{
    void *const blocks[] = {network->panels,          network->clusters, network->posts,
                            network->quays,           network->standing, network->moorings,
                            network->distances,       network->halfways, network->zones,
                            network->landmarks.ranges};
    for (size_t i = 0; i < CB_COUNT_OF(blocks); i++) {
        cb_release(allocator, blocks[i]);
    }
    *network = (cb_route_graph){0};
}
