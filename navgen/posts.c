#include "navgen/posts.h"

#include "base/memory.h"
#include "navgen/borders.h"
#include "runtime/ground/route/network.h"
#include "runtime/ground/route/spread.h"
#include "runtime/ground/seam.h"

// How many posts fit along the side of a tile. More give better routes, and slow the bake.
enum { SEAM_POSTS = 8, INLAND_POSTS = 4 };

// A tile with no more ends of links than this has a post at each.
enum { SPARE_INLAND_POSTS = 48 };

typedef struct post {
    cb_place place;
    double half_width;
    uint32_t kind;
    uint32_t number, twin; // In the order of making.
    uint32_t before;       // The one made before it on its island, counting from one.
} post;

typedef struct panel {
    const cb_posts_input *input;
    cb_graph graph;
    cb_rim rim;
    CB_ARRAY(post) posts;
    uint32_t *last_posts; // By island, counting from one. Later, the island's cluster.
    uint32_t *ranks;      // Where each post is in the end, by its number.
    cb_spread_task spread;
    bool failed;
} panel;

static uint32_t *entry_of(const panel *s, const cb_polygon *polygon)
{
    return &s->last_posts[polygon->island - s->graph.islands];
}

static void add_post(panel *s, post made)
{
    made.place.at = cb_polygon_settle(made.place.polygon, made.place.at);
    made.number = (uint32_t)s->posts.count;
    made.before = *entry_of(s, made.place.polygon);
    s->failed = s->failed || !CB_PUSH(s->posts, made);
    *entry_of(s, made.place.polygon) = s->failed ? 0 : made.number + 1;
}

// The edge that carries on from another along the same seam and island, or NULL.
static const cb_rim_edge *edge_after(const cb_rim_edge *edge, const cb_rim_edge *end)
{
    for (const cb_rim_edge *next = edge + 1; next < end && next->from <= edge->to; next++) {
        if (next->low == edge->high && next->polygon->island == edge->polygon->island) {
            return next;
        }
    }
    return NULL;
}

// Cuts a stretch of seam into equal parts, with a post in the middle of each.
static void post_stretch(panel *s, int side, const cb_rim_edge *edge, bool *done)
{
    const cb_rim_edge *end = &s->rim.edges[s->rim.first[side + 1]];
    const double from = edge->from;
    double length = 0;
    for (const cb_rim_edge *e = edge; e; e = edge_after(e, end)) {
        done[e - s->rim.edges] = true;
        length = e->to - from;
    }
    const int parts = (int)ceil(length * SEAM_POSTS / s->input->tile_cells);
    for (int i = 0; i < parts; i++) {
        const double along = from + length * (i + 0.5) / parts;
        while (edge->to < along) {
            edge = edge_after(edge, end);
        }
        const cb_flat at = cb_flat_lerp(edge->low->at, edge->high->at,
                                        (along - edge->from) / (edge->to - edge->from));
        add_post(s, (post){.place = {edge->polygon, at},
                           .half_width = length / parts / 2,
                           .kind = (uint32_t)side});
    }
}

static void post_seams(panel *s)
{
    bool *done = cb_allocate(NULL, s->rim.first[CB_SIDES], sizeof *done);
    s->failed = s->failed || !done;
    for (int side = 0; done && side < CB_SIDES; side++) {
        for (uint32_t i = s->rim.first[side]; i < s->rim.first[side + 1]; i++) {
            if (!done[i]) {
                post_stretch(s, side, &s->rim.edges[i], done);
            }
        }
    }
    free(done);
}

static void post_borders(panel *s)
{
    cb_fords fords = {0};
    const double spacing = (double)s->input->tile_cells / SEAM_POSTS;
    s->failed = !cb_borders_find_fords(&s->graph, spacing, &fords) || s->failed;
    for (size_t i = 0; i < fords.count; i++) {
        const uint32_t first = (uint32_t)s->posts.count;
        for (uint32_t k = 0; k < 2; k++) {
            add_post(s, (post){.place = {fords.items[i].sides[k], fords.items[i].at},
                               .kind = CB_POST_BORDER,
                               .twin = first + 1 - k});
        }
    }
    free(fords.items);
}

// In cell heights, from the point of the polygon's outline that is nearest.
static int64_t height_of(const panel *s, cb_place place)
{
    const cb_nav_tile_data *tile = s->input->tile;
    const cb_nav_polygon *baked = &tile->polygons[place.polygon->patch];
    double least = INFINITY, y = 0;
    for (uint32_t i = 0; i < baked->corner_count; i++) {
        const cb_flat a = cb_polygon_corner(place.polygon, i);
        const cb_flat b = cb_polygon_corner(place.polygon, i + 1);
        if (cb_flat_gap(place.at, a, b) < least) {
            least = cb_flat_gap(place.at, a, b);
            const double to_a = cb_flat_distance(place.at, a), to_b = cb_flat_distance(place.at, b);
            y = (tile->vertices[baked->corners[i]].y * to_b +
                 tile->vertices[baked->corners[(i + 1) % baked->corner_count]].y * to_a) /
                (to_a + to_b);
        }
    }
    return llround(y);
}

// In cells, to the nearest post of the same island.
static double distance_to_posts(const panel *s, cb_place place)
{
    double least = INFINITY;
    for (uint32_t i = *entry_of(s, place.polygon); i != 0; i = s->posts.items[i - 1].before) {
        least = fmin(least, cb_flat_distance(s->posts.items[i - 1].place.at, place.at));
    }
    return least;
}

// A link is costed by way of the post nearest its end, which overrates it unless the post is right
// there. So the spacing halves, down to a cell, for as long as the tile has posts to spare.
static void post_sites(panel *s)
{
    const size_t most = s->posts.count + SPARE_INLAND_POSTS;
    const double widest = (double)s->input->tile_cells / INLAND_POSTS;
    for (double spacing = widest; spacing == widest || spacing >= 0.5; spacing /= 2) {
        for (size_t i = 0; i < s->input->site_count; i++) {
            const cb_post_site *site = &s->input->sites[i];
            const cb_place place = {&s->graph.polygons[site->patch], {site->x, site->z}};
            if (spacing < widest && s->posts.count >= most) {
                return;
            }
            if (distance_to_posts(s, place) >= spacing) {
                add_post(s, (post){.place = place, .kind = CB_POST_INLAND});
            }
        }
    }
}

static void write_post(const panel *s, const post *p, cb_writer *writer)
{
    cb_writer_varint(writer, p->kind);
    cb_writer_varint(writer, llround(p->place.at.x * CB_POST_STEPS));
    cb_writer_varint(writer, llround(p->place.at.z * CB_POST_STEPS));
    cb_writer_varint(writer, height_of(s, p->place));
    cb_writer_varint(writer, p->place.polygon->patch);
    if (p->kind < CB_SIDES) {
        cb_writer_varint(writer, (int64_t)floor(p->half_width * CB_POST_STEPS));
    } else if (p->kind == CB_POST_BORDER) {
        cb_writer_varint(writer, s->ranks[p->twin]);
    }
}

// A way of less than a third of a tile is searched quickly enough without.
static uint16_t halfway_code(const panel *s, const cb_spread_goal *goal)
{
    const cb_polygon *polygon = goal->halfway.polygon;
    if (!polygon || 3 * (double)goal->distance < s->input->tile_cells) {
        return 0;
    }
    for (uint32_t i = 0; i < polygon->corner_count; i++) {
        const uint64_t code = (uint64_t)polygon->patch * CB_NAV_MAX_CORNERS + i + 1;
        if (cb_flat_equal(cb_polygon_corner(polygon, i), goal->halfway.at) && code <= UINT16_MAX) {
            return (uint16_t)code;
        }
    }
    return 0;
}

static void write_tables(panel *s, const post *posts, uint32_t count, cb_writer *writer)
{
    cb_spread_goal goals[CB_MAX_TABLED_POSTS];
    cb_writer halfways = {0};
    s->spread.goals = goals;
    for (uint32_t row = 1; row < count; row++) {
        goals[row - 1].place = posts[row - 1].place;
        s->spread.from = posts[row].place;
        s->spread.goal_count = row;
        cb_spread(&s->spread);
        for (uint32_t i = 0; i < row; i++) {
            const double steps =
                ceil((double)goals[i].distance * CB_DISTANCE_STEPS / s->input->tile_cells);
            cb_writer_u16(writer, (uint16_t)CB_MIN(steps, UINT16_MAX));
            if (posts[row].kind != CB_POST_BORDER) {
                cb_writer_u16(&halfways, halfway_code(s, &goals[i]));
            }
        }
    }
    s->spread.goals = NULL;
    s->failed = s->failed || halfways.failed;
    cb_writer_put(writer, halfways.data, halfways.size);
    cb_writer_free(&halfways);
}

static void write_clusters(panel *s, cb_writer *writer)
{
    const post *end = s->posts.items + s->posts.count;
    for (uint32_t cluster = 0, first = 0, count; first < s->posts.count; first += count) {
        const post *posts = &s->posts.items[first];
        const cb_polygon *polygon = posts->place.polygon;
        for (count = 1;
             posts + count < end && posts[count].place.polygon->island == polygon->island;) {
            count++;
        }
        *entry_of(s, polygon) = cluster++;
        cb_writer_u64(writer, s->input->tile->areas[polygon->area]);
        cb_writer_varint(writer, count);
        for (uint32_t i = 0; i < count; i++) {
            write_post(s, &posts[i], writer);
        }
        if (count <= CB_MAX_TABLED_POSTS) {
            write_tables(s, posts, count, writer);
        }
    }
}

static void write_quays(panel *s, cb_writer *writer)
{
    bool *has_site = cb_allocate(NULL, s->graph.polygon_count, sizeof *has_site);
    s->failed = s->failed || !has_site;
    uint32_t count = 0;
    for (size_t i = 0; has_site && i < s->input->site_count; i++) {
        count += !has_site[s->input->sites[i].patch];
        has_site[s->input->sites[i].patch] = true;
    }
    cb_writer_u32(writer, count);
    for (uint32_t patch = 0, last = 0; has_site && patch < s->graph.polygon_count; patch++) {
        if (has_site[patch]) {
            cb_writer_varint(writer, patch - last);
            cb_writer_varint(writer, *entry_of(s, &s->graph.polygons[patch]));
            last = patch;
        }
    }
    free(has_site);
}

// By island, with those on borders last.
static int compare_posts(const void *left, const void *right)
{
    const post *a = left, *b = right;
    const cb_island *ours = a->place.polygon->island, *theirs = b->place.polygon->island;
    const int late = (a->kind == CB_POST_BORDER) - (b->kind == CB_POST_BORDER);
    return ours != theirs ? CB_COMPARE(ours, theirs)
           : late         ? late
                          : CB_COMPARE(a->number, b->number);
}

static bool write_panel(panel *s, cb_writer *writer)
{
    post_seams(s);
    post_borders(s);
    post_sites(s);
    s->ranks = cb_allocate(NULL, s->posts.count, sizeof *s->ranks);
    s->spread =
        (cb_spread_task){.graph = &s->graph, .memory_size = cb_spread_memory_size(&s->graph)};
    s->spread.memory = cb_allocate_raw(NULL, s->spread.memory_size, 1);
    if (s->failed || !s->ranks || !s->spread.memory) {
        return false;
    }
    cb_sort(s->posts.items, s->posts.count, sizeof *s->posts.items, compare_posts);
    for (uint32_t i = 0; i < s->posts.count; i++) {
        s->ranks[s->posts.items[i].number] = i;
    }
    cb_writer_u32(writer, (uint32_t)s->posts.count);
    if (s->posts.count > 0) {
        write_clusters(s, writer);
    }
    write_quays(s, writer);
    return !s->failed && !writer->failed;
}

bool cb_posts_write(const cb_posts_input *input, cb_writer *writer)
{
    uint32_t areas[UINT8_MAX + 1];
    for (uint32_t i = 0; i < CB_COUNT_OF(areas); i++) {
        areas[i] = i;
    }
    const cb_graph_source source = {
        .data = input->tile, .areas = areas, .tile_cells = input->tile_cells};
    panel s = {.input = input};
    s.last_posts = cb_allocate(NULL, input->tile->polygon_count, sizeof *s.last_posts);
    const bool written = s.last_posts && cb_graph_build(NULL, &source, &s.graph) &&
                         cb_rim_build(NULL, &source, &s.graph, &s.rim) && write_panel(&s, writer);
    free(s.spread.memory);
    free(s.ranks);
    free(s.posts.items);
    free(s.last_posts);
    free(s.rim.edges);
    cb_graph_free(NULL, &s.graph);
    return written;
}
