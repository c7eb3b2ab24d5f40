// Reading the route graph. docs/formats/nav.md gives its bytes, and navgen/posts.c writes them.
#include "base/memory.h"
#include "base/status.h"
#include "runtime/ground/grid.h"

// The chunk is read twice: first to count, while the network has no arrays, and then to fill them.
typedef struct parser {
    const cb_ground *ground;
    cb_route_graph *network;
    cb_reader reader;
    cb_panel panel;
    uint32_t first_cluster;
} parser;

static int64_t read_between(parser *p, int64_t low, int64_t high)
{
    const int64_t value = cb_reader_varint(&p->reader);
    p->reader.failed = p->reader.failed || value < low || value > high;
    return p->reader.failed ? low : value;
}

// Returns its kind.
static int read_post(parser *p)
{
    const cb_nav_settings *settings = &p->ground->settings;
    const double cells = settings->tile_cells;
    const int64_t steps = (int64_t)settings->tile_cells * CB_POST_STEPS;
    const cb_ground_slot *tile = &p->panel.slot->place;
    cb_post post = {.cluster = p->network->cluster_count,
                    .twins = {CB_NO_POST, CB_NO_POST},
                    .first_mooring = CB_NO_POST};
    post.kind = (uint8_t)read_between(p, 0, CB_POST_INLAND);
    post.at.x = tile->tile_x * cells + (double)read_between(p, 0, steps) / CB_POST_STEPS;
    post.at.z = tile->tile_z * cells + (double)read_between(p, 0, steps) / CB_POST_STEPS;
    post.y_m =
        (float)((double)read_between(p, -CB_NAV_MAX_Y, CB_NAV_MAX_Y) * settings->cell_height_m);
    post.patch = (uint32_t)read_between(p, 0, UINT32_MAX);
    if (post.kind < CB_SIDES) {
        post.half_width = (uint16_t)read_between(p, 0, CB_MIN(steps, INT16_MAX));
    } else if (post.kind == CB_POST_BORDER) {
        post.twins[0] =
            p->panel.first_post + (uint32_t)read_between(p, 0, (int64_t)p->panel.post_count - 1);
    }
    if (p->network->posts) {
        p->network->posts[p->network->post_count] = post;
    }
    p->network->post_count++;
    return post.kind;
}

// Adds a square table at `*used`. With no `tables`, it only counts.
static void read_table(parser *p, size_t count, uint16_t *tables, size_t *used)
{
    const uint8_t *bytes = cb_reader_take(&p->reader, count * (count - 1) / 2, 2);
    for (size_t row = 1; bytes && tables && row < count; row++) {
        uint16_t *table = &tables[*used];
        for (size_t column = 0; column < row; column++, bytes += 2) {
            table[row * count + column] = table[column * count + row] =
                (uint16_t)(bytes[0] | bytes[1] << 8);
        }
    }
    *used += count * count;
}

static void read_folded_table(parser *p, size_t count, uint16_t *tables, size_t *used)
{
    const size_t size = count * (count - 1) / 2;
    const uint8_t *bytes = cb_reader_take(&p->reader, size, 2);
    for (size_t i = 0; bytes && tables && i < size; i++) {
        tables[*used + i] = (uint16_t)(bytes[2 * i] | bytes[2 * i + 1] << 8);
    }
    *used += size;
}

static void read_cluster(parser *p, uint32_t posts_left)
{
    const cb_nav_settings *settings = &p->ground->settings;
    cb_route_graph *network = p->network;
    cb_cluster cluster = {.panel = network->panel_count,
                          .first_post = network->post_count,
                          .first_distance = network->distance_count,
                          .first_halfway = network->halfway_count};
    cluster.area = cb_nav_area_of_key(settings, cb_reader_u64(&p->reader));
    cluster.post_count = (uint32_t)read_between(p, 1, posts_left);
    p->reader.failed = p->reader.failed || cluster.area == cb_nav_area_total(settings);
    for (uint32_t i = 0; i < cluster.post_count && !p->reader.failed; i++) {
        const bool on_border = read_post(p) == CB_POST_BORDER;
        cluster.halfway_count += !on_border && cluster.halfway_count == i;
    }
    if (cluster.post_count <= CB_MAX_TABLED_POSTS) {
        if (cb_cluster_is_folded(&cluster)) {
            read_folded_table(p, cluster.post_count, network->distances, &network->distance_count);
        } else {
            read_table(p, cluster.post_count, network->distances, &network->distance_count);
        }
        read_table(p, cluster.halfway_count, network->halfways, &network->halfway_count);
    } else {
        cluster.halfway_count = 0;
    }
    if (network->clusters) {
        network->clusters[network->cluster_count] = cluster;
    }
    network->cluster_count++;
}

static void read_quays(parser *p)
{
    cb_route_graph *network = p->network;
    const int64_t clusters = network->cluster_count - p->first_cluster;
    p->panel.first_quay = network->quay_count;
    p->panel.quay_count = cb_reader_count(&p->reader, 2);
    cb_quay quay = {0};
    for (uint32_t i = 0; i < p->panel.quay_count && !p->reader.failed; i++) {
        quay.patch += (uint32_t)read_between(p, 0, UINT32_MAX - quay.patch);
        quay.cluster = p->first_cluster + (uint32_t)read_between(p, 0, clusters - 1);
        if (network->quays) {
            network->quays[network->quay_count] = quay;
        }
        network->quay_count++;
    }
}

static void read_panel(parser *p)
{
    const cb_ground *ground = p->ground;
    cb_route_graph *network = p->network;
    const int32_t tile_x = cb_reader_i32(&p->reader), tile_z = cb_reader_i32(&p->reader);
    cb_panel *panel = &p->panel;
    *panel = (cb_panel){.slot = cb_ground_find_slot(ground, tile_x, tile_z),
                        .first_post = network->post_count};
    panel->agent = cb_reader_u32(&p->reader);
    panel->when = cb_reader_u32(&p->reader);
    panel->post_count = cb_reader_count(&p->reader, 5);
    p->reader.failed = p->reader.failed || !panel->slot ||
                       panel->agent >= ground->settings.agent_count ||
                       panel->when >= (ground->states ? ground->states->when_count : 1);
    p->first_cluster = network->cluster_count;
    const uint32_t end = panel->first_post + panel->post_count;
    while (network->post_count < end && !p->reader.failed) {
        read_cluster(p, end - network->post_count);
    }
    read_quays(p);
    if (network->panels) {
        network->panels[network->panel_count] = *panel;
    }
    network->panel_count++;
    network->largest_panel = CB_MAX(network->largest_panel, panel->post_count);
}

static bool read_panels(const cb_ground *ground, const cb_chunk *chunk, cb_route_graph *network)
{
    parser p = {.ground = ground, .network = network, .reader = cb_reader_of(chunk->content)};
    while (p.reader.offset < p.reader.size && !p.reader.failed) {
        read_panel(&p);
    }
    return cb_reader_done(&p.reader);
}

cb_status cb_route_graph_read(const cb_ground *ground, const cb_chunk *chunk,
                              cb_route_graph *network, cb_error *error)
{
    *network = (cb_route_graph){0};
    CB_TRY(cb_chunk_check_version(chunk, CB_NAV_ROUTES_VERSION, "its route graph", error));
    cb_route_graph counted = {0};
    if (chunk->content.size > UINT32_MAX || !read_panels(ground, chunk, &counted)) {
        return CB_FAIL(error, CB_ERR_CORRUPT, "damaged: its route graph does not add up");
    }
    const cb_allocator *allocator = ground->allocator;
    network->panels = cb_allocate(allocator, counted.panel_count, sizeof *network->panels);
    network->clusters = cb_allocate(allocator, counted.cluster_count, sizeof *network->clusters);
    network->posts = cb_allocate(allocator, counted.post_count, sizeof *network->posts);
    network->quays = cb_allocate(allocator, counted.quay_count, sizeof *network->quays);
    network->distances = cb_allocate(allocator, counted.distance_count, sizeof(uint16_t));
    network->halfways = cb_allocate(allocator, counted.halfway_count, sizeof(uint16_t));
    if (!network->halfways || !network->panels || !network->clusters || !network->posts ||
        !network->quays || !network->distances) {
        return CB_FAIL_MEMORY(error);
    }
    read_panels(ground, chunk, network);
    return CB_OK;
}
