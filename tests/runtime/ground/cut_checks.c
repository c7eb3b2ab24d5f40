#include "tests/runtime/ground/cut_checks.h"

enum { SAMPLES = 24 };

// One baked polygon, and the cut-outs that are anywhere near it.
typedef struct patch_check {
    const cb_ground *ground;
    const cb_ground_tile *tile;
    const cb_nav_agent *agent;
    const cb_polygon *baked, *pieces;
    uint32_t count;
    double excess_m; // How much more than the radius may be taken, as docs/changes.md has it.
    CB_ARRAY(cb_cutout_def) nearby;
} patch_check;

static cb_vec3 lift(const patch_check *c, cb_flat at)
{
    return (cb_vec3){at.x * c->ground->cell_m, cb_polygon_height(c->baked, at),
                     at.z * c->ground->cell_m};
}

// Whether a body that stands anywhere between two heights would meet the shape.
static bool meets(const patch_check *c, const cb_cutout_def *def, double low_m, double high_m)
{
    return low_m < def->centre.y + def->size_m.y / 2 &&
           high_m + c->agent->height_m > def->centre.y - def->size_m.y / 2;
}

static bool may_be_cut(const patch_check *c, cb_flat at)
{
    const cb_patch *patch = cb_polygon_patch(c->baked);
    const double unit_m = c->ground->settings.cell_height_m;
    const cb_vec3 point = lift(c, at);
    for (size_t i = 0; i < c->nearby.count; i++) {
        const cb_cutout_def *def = &c->nearby.items[i];
        if (meets(c, def, (patch->low - 3) * unit_m, (patch->high + 3) * unit_m) &&
            cutout_gap(def, point, point) <= c->agent->radius_m + c->excess_m) {
            return true;
        }
    }
    return false;
}

static void check_clearance(const patch_check *c, cb_flat from, cb_flat to)
{
    const cb_patch *patch = cb_polygon_patch(c->baked);
    const int parts = patch->low == patch->high ? 0 : 8;
    for (int k = 0; k <= parts; k++) {
        const cb_vec3 a = lift(c, parts ? cb_flat_lerp(from, to, (double)k / parts) : from);
        const cb_vec3 b = parts ? a : lift(c, to);
        for (size_t i = 0; i < c->nearby.count; i++) {
            const cb_cutout_def *def = &c->nearby.items[i];
            assert_that(!meets(c, def, a.y + 1e-3, a.y - 1e-3) ||
                            cutout_gap(def, a, b) >= c->agent->radius_m,
                        "ground at %.4f, %.4f, %.4f is %.4f m from a cut-out", a.x, a.y, a.z,
                        cutout_gap(def, a, b));
        }
    }
}

static const cb_portal *portal_over(const cb_polygon *polygon, cb_flat at)
{
    const cb_portal *portal = polygon->portals;
    while (portal && (portal->to->island->tile != polygon->island->tile ||
                      cb_flat_gap(at, portal->right->at, portal->left->at) > 1e-9)) {
        portal = portal->next;
    }
    return portal;
}

static bool is_on_baked_wall(const patch_check *c, cb_flat at)
{
    for (uint32_t i = 0; i < c->baked->corner_count; i++) {
        if (cb_flat_side(c->baked->corners[i]->at, cb_polygon_corner(c->baked, i + 1), at) == 0) {
            return !portal_over(c->baked, at);
        }
    }
    return false;
}

// Returns twice its area.
static double check_piece(const patch_check *c, const cb_polygon *piece)
{
    double area = 0;
    assert_true(piece->patch == c->baked->patch && piece->area == c->baked->area);
    for (uint32_t i = 0; i < piece->corner_count; i++) {
        const cb_flat a = piece->corners[i]->at, b = cb_polygon_corner(piece, i + 1);
        const cb_flat middle = cb_flat_lerp(a, b, 0.5);
        assert_true(cb_flat_equal(a, cb_flat_round(a)) && !cb_flat_equal(a, b));
        assert_true(cb_polygon_holds(piece, a) && cb_polygon_holds(c->baked, a));
        area += cb_flat_side(piece->corners[0]->at, a, b);
        check_clearance(c, a, b);
        const cb_portal *portal = portal_over(piece, middle);
        assert_true(!portal || portal_over(portal->to, middle));
        assert_that(portal || is_on_baked_wall(c, middle) || may_be_cut(c, middle),
                    "a crack at %.4f, %.4f", lift(c, middle).x, lift(c, middle).z);
    }
    assert_true(area > 0);
    return area;
}

static void check_cover(const patch_check *c, uint64_t seed)
{
    for (int i = 0; i < SAMPLES; i++) {
        cb_flat at = c->baked->corners[0]->at;
        for (uint32_t k = 1; k < c->baked->corner_count; k++) {
            at = cb_flat_lerp(at, c->baked->corners[k]->at, cb_random_between(&seed, 0.01, 0.7));
        }
        uint32_t holders = 0;
        for (uint32_t k = 0; k < c->count; k++) {
            holders += cb_polygon_holds(&c->pieces[k], at);
        }
        assert_that(holders == 1 || (holders == 0 && may_be_cut(c, at)),
                    "%u pieces hold %.4f, %.4f", holders, lift(c, at).x, lift(c, at).z);
        if (holders > 0) {
            check_clearance(c, at, at);
        }
    }
}

static void check_patch(const cb_ground *ground, const cb_ground_tile *tile,
                        const cb_polygon *baked)
{
    patch_check c = {.ground = ground,
                     .tile = tile,
                     .agent = &ground->settings.agents[tile->agent],
                     .baked = baked};
    c.pieces = cb_tile_pieces(tile, baked->patch, &c.count);
    cb_box bounds = cb_box_empty();
    double area = 0;
    for (uint32_t i = 0; i < baked->corner_count; i++) {
        const cb_flat a = baked->corners[i]->at, b = cb_polygon_corner(baked, i + 1);
        bounds = cb_box_include(bounds, lift(&c, a));
        area += cb_flat_side(baked->corners[0]->at, a, b);
        c.excess_m = fmax(c.excess_m, (0.18 + cb_flat_distance(a, b) / 1024) * ground->cell_m);
    }
    for (uint32_t i = 0; i < ground->cutouts.capacity; i++) {
        const cb_cutout_def *def = &ground->cutouts.items[i].def;
        const cb_vec3 beside = {def->centre.x, bounds.min.y, def->centre.z};
        if (ground->cutouts.items[i].id &&
            cb_box_distance(bounds, beside) <
                def->size_m.x + def->size_m.z + def->radius_m + c.agent->radius_m + 1) {
            assert_true(CB_PUSH(c.nearby, *def));
        }
    }
    for (uint32_t i = 0; i < c.count; i++) {
        area -= check_piece(&c, &c.pieces[i]);
    }
    assert_true(c.nearby.count > 0 ? area >= 0 : area == 0);
    if (c.nearby.count > 0) {
        check_cover(&c, baked->patch);
    }
    free(c.nearby.items);
}

void check_cut_ground(const cb_ground *ground)
{
    for (size_t i = 0; i < ground->slot_count * ground->settings.agent_count; i++) {
        const cb_ground_tile *tile = ground->tiles[i];
        const cb_graph *baked = !tile ? NULL : tile->cut ? &tile->cut->baked : &tile->graph;
        for (uint32_t k = 0; baked && k < baked->polygon_count; k++) {
            check_patch(ground, tile, &baked->polygons[k]);
        }
    }
}

double ground_area_m2(const cb_ground *ground)
{
    double area = 0;
    for (size_t i = 0; i < ground->slot_count * ground->settings.agent_count; i++) {
        for (uint32_t k = 0; ground->tiles[i] && k < ground->tiles[i]->graph.polygon_count; k++) {
            const cb_polygon *polygon = &ground->tiles[i]->graph.polygons[k];
            for (uint32_t n = 2; n < polygon->corner_count; n++) {
                area += cb_flat_side(polygon->corners[0]->at, polygon->corners[n - 1]->at,
                                     polygon->corners[n]->at);
            }
        }
    }
    return area / 2 * ground->cell_m * ground->cell_m;
}

static uint64_t mix(uint64_t hash, const cb_vertex *vertex)
{
    hash = cb_scramble(hash + (uint64_t)(int64_t)(vertex->at.x * CB_PLANE_STEPS));
    return cb_scramble(hash + (uint64_t)(int64_t)(vertex->at.z * CB_PLANE_STEPS));
}

uint64_t ground_fingerprint(const cb_ground *ground)
{
    uint64_t hash = ground->polygon_count;
    for (size_t i = 0; i < ground->slot_count * ground->settings.agent_count; i++) {
        for (uint32_t k = 0; ground->tiles[i] && k < ground->tiles[i]->graph.polygon_count; k++) {
            const cb_polygon *polygon = &ground->tiles[i]->graph.polygons[k];
            for (uint32_t n = 0; n < polygon->corner_count; n++) {
                hash = mix(hash, polygon->corners[n]);
            }
            for (const cb_portal *portal = polygon->portals; portal; portal = portal->next) {
                hash = mix(mix(mix(hash, portal->right), portal->left), portal->to->corners[0]);
            }
        }
    }
    return hash;
}
