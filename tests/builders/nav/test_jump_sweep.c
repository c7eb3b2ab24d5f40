// Generated links in seeded heaps of turned boxes, judged against the boxes themselves.
#include "base/bytes.h"
#include "base/random.h"
#include "tests/builders/nav/made_links.h"

enum { SEEDS = 12, BOXES = 60 };

#define CELL_M 0.25
#define CELL_HEIGHT_M 0.1
#define STEP_M 0.5

typedef struct block {
    double x, z, low, high, width, depth, yaw;
} block;

typedef struct heap {
    block blocks[BOXES];
    double radius, height;
} heap;

// Houses, fences and hanging slabs, about the corner of four tiles.
static heap make_heap(uint64_t seed)
{
    heap h = {.blocks = {{.low = -1, .width = 50, .depth = 50}}};
    h.radius = cb_random_between(&seed, 0.3, 0.8);
    h.height = cb_random_between(&seed, 1, 2.2);
    for (block *b = h.blocks + 1; b < h.blocks + BOXES; b++) {
        const uint32_t type = cb_random_below(&seed, 4);
        b->x = cb_random_between(&seed, -20, 20);
        b->z = cb_random_between(&seed, -20, 20);
        b->width = cb_random_between(&seed, 2, 8);
        b->depth = type == 0 ? 0.05 : cb_random_between(&seed, 2, 8);
        b->high = cb_random_between(&seed, 0.6, 6);
        b->low = type == 1 ? b->high - 0.1 : 0;
        b->yaw = cb_random_below(&seed, 3) ? cb_random_between(&seed, 0, 180) : 0;
    }
    return h;
}

static site bake_heap(const heap *h, int tile_size)
{
    cb_writer keys = {0}, objects = {0};
    cb_writer_format(&keys,
                     "'settings': {'tile_size': %d},"
                     "'agents': {'a': {'radius': %f, 'height': %f, " EVERY_JUMP "}},",
                     tile_size, h->radius, h->height);
    for (const block *b = h->blocks; b < h->blocks + BOXES; b++) {
        cb_writer_format(&objects,
                         "{'type': 'box', 'size': [%f, %f, %f], 'position': [%f, %f, %f], "
                         "'yaw': %f},",
                         b->width, b->high - b->low, b->depth, b->x, (b->low + b->high) / 2, b->z,
                         b->yaw);
    }
    assert_false(keys.failed || objects.failed);
    const site s = site_bake((const char *)keys.data, (const char *)objects.data);
    cb_writer_free(&keys);
    cb_writer_free(&objects);
    return s;
}

// How far the nearest box between two heights is from an upright line.
static double room_at(const heap *h, cb_vec3 at, double low, double high)
{
    double room = INFINITY;
    for (const block *b = h->blocks; b < h->blocks + BOXES; b++) {
        if (b->high > low + 1e-4 && b->low < high - 1e-4) {
            const double c = cos(b->yaw * CB_PI / 180), s = sin(b->yaw * CB_PI / 180);
            const double x = at.x - b->x, z = at.z - b->z;
            room = fmin(room, hypot(fmax(fabs(x * c - z * s) - b->width / 2, 0),
                                    fmax(fabs(x * s + z * c) - b->depth / 2, 0)));
        }
    }
    return room;
}

// The most room that any lift of the feet leaves, going level from the top and then down.
static double room_along(const heap *h, cb_vec3 top, cb_vec3 bottom)
{
    double best = 0;
    for (int lift = -1; lift <= 6; lift++) {
        const double feet = top.y + lift * CELL_HEIGHT_M;
        double room = room_at(h, bottom, bottom.y + STEP_M + CELL_HEIGHT_M, feet + h->height);
        for (int i = 0; i <= 50 && room > best; i++) {
            room = fmin(room, room_at(h, cb_lerp(top, bottom, i / 50.0), feet, feet + h->height));
        }
        best = fmax(best, room);
    }
    return best;
}

static void check_link(const heap *h, const site *s, made_link link, uint64_t seed)
{
    const bool upward = link.to.y > link.from.y;
    const cb_vec3 top = upward ? link.to : link.from, bottom = upward ? link.from : link.to;
    const double room = room_along(h, top, bottom);
    // An end moves onto the mesh, which follows the floors to within a cell.
    assert_that(room >= h->radius - CELL_M / 2,
                "seed %d: %s from %g,%g,%g to %g,%g,%g has %g m of room for a radius of %g",
                (int)seed, link.kind, link.from.x, link.from.y, link.from.z, link.to.x, link.to.y,
                link.to.z, room, h->radius);

    // The mesh may smooth a step out.
    const double limit = link.both_ways ? STEP_M : upward ? 2.5 : 4;
    assert_that(top.y - bottom.y <= limit + STEP_M, "seed %d: %s of %g m", (int)seed, link.kind,
                top.y - bottom.y);
    assert_true(link.both_ways || upward == (strcmp(link.kind, "climb") == 0));

    const double across = hypot(top.x - bottom.x, top.z - bottom.z);
    const double walk = site_path_length(s, link.from, link.to);
    assert_that(walk > 1.5 * across + 2, "seed %d: %s of %g m at %g,%g,%g beside a walk of %g m",
                (int)seed, link.kind, across, top.x, top.y, top.z, walk);
}

TEST(the_body_fits_along_every_link_and_none_is_a_short_walk)
{
    size_t gaps = 0, drops = 0, climbs = 0;
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        const heap h = make_heap(seed);
        site s = bake_heap(&h, 32);
        assert_int_equal(cb_nav_set_link_cost(s.query, NULL, INFINITY), CB_OK);
        for (size_t i = 0; i < made_link_count(&s); i++) {
            check_link(&h, &s, made_link_at(&s, i), seed);
        }
        gaps += made_links_of_kind(&s, "gap");
        drops += made_links_of_kind(&s, "jump_down");
        climbs += made_links_of_kind(&s, "climb");
        site_close(&s);
    }
    assert_true(gaps > 100 && drops > 100 && climbs > 100);
}

// Each tile's own polygons decide the last cell of where an end lies.
static bool is_near(cb_vec3 a, cb_vec3 b)
{
    return hypot(a.x - b.x, a.z - b.z) <= 2 * CELL_M && fabs(a.y - b.y) <= STEP_M;
}

TEST(the_size_of_tiles_changes_no_link)
{
    for (uint64_t seed = 1; seed <= SEEDS / 2; seed++) {
        const heap h = make_heap(seed);
        site s = bake_heap(&h, 64);
        made_link links[1024];
        const size_t count = made_link_count(&s);
        assert_in_range(count, 1, CB_COUNT_OF(links));
        for (size_t i = 0; i < count; i++) {
            links[i] = made_link_at(&s, i);
        }
        site_close(&s);

        // The table is in the order of the links' ids, which their cells decide.
        s = bake_heap(&h, 11);
        assert_int_equal(made_link_count(&s), count);
        for (size_t i = 0; i < count; i++) {
            const made_link link = made_link_at(&s, i);
            assert_that(is_near(link.from, links[i].from) && is_near(link.to, links[i].to),
                        "seed %d: the link from %g,%g,%g moved", (int)seed, link.from.x,
                        link.from.y, link.from.z);
        }
        site_close(&s);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(the_body_fits_along_every_link_and_none_is_a_short_walk),
        scratch_test(the_size_of_tiles_changes_no_link),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
