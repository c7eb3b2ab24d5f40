#include "builders/light/trace/place.h"

#include "builders/light/trace/faces.h"

#include <string.h>

// In a canyon, one node in CANYON_STRIDE gets a probe. A node is in one if CANYON_SIDES of eight
// level rays meet something within CANYON_SPACINGS.
enum { CANYON_STRIDE = 4, CANYON_SIDES = 4, CANYON_SPACINGS = 8 };

// How many of the columns in a node's reach have something there, and how many are full there. A
// column that a wall only passes through looks full, so one more ring of them is counted for that.
typedef struct tally {
    uint32_t touched, full;
} tally;

typedef struct placing {
    const cb_light_input *input;
    const cb_light_space *space;
    const cb_rays *rays;
    cb_lattice *lattice;
    CB_ARRAY(tally) stack; // For the nodes above one another, from `lowest` up.
    int32_t lowest;
} placing;

// The first node that stands at or above a level.
static int32_t node_from(double level)
{
    return (int32_t)ceil(level / CB_SPACE_LEVELS - 0.5);
}

static int32_t first_touching(const cb_span *span)
{
    return node_from((double)span->low - CB_SPACE_LEVELS);
}

static int32_t end_touching(const cb_span *span)
{
    return node_from((double)span->high + CB_SPACE_LEVELS + 1);
}

static bool size_stack(placing *p, cb_light_node foot)
{
    const int32_t reach = p->space->split + 1;
    int32_t lowest = INT32_MAX, end = INT32_MIN;
    for (int32_t dz = -reach; dz <= reach; dz++) {
        for (int32_t dx = -reach; dx <= reach; dx++) {
            const cb_span_run run = cb_light_space_column(p->space, foot, dx, dz);
            if (run.begin < run.end) {
                lowest = CB_MIN(lowest, first_touching(run.begin));
                end = CB_MAX(end, end_touching(run.end - 1));
            }
        }
    }
    p->lowest = lowest;
    p->stack.count = lowest < end ? (size_t)(end - lowest) : 0;
    if (!CB_RESERVE(p->stack, p->stack.count + 1)) {
        return false;
    }
    memset(p->stack.items, 0, p->stack.count * sizeof *p->stack.items);
    return true;
}

static void tally_column(placing *p, cb_span_run run, bool is_in_reach)
{
    for (const cb_span *span = run.begin; span < run.end; span++) {
        const int32_t first = first_touching(span), end = end_touching(span);
        const int32_t first_full = node_from((double)span->low + CB_SPACE_LEVELS + 1);
        const int32_t end_full = node_from((double)span->high - CB_SPACE_LEVELS);
        for (int32_t y = first; y < end; y++) {
            p->stack.items[y - p->lowest].touched += is_in_reach;
            p->stack.items[y - p->lowest].full += y >= first_full && y < end_full;
        }
    }
}

static bool is_in_canyon(const placing *p, cb_light_node node)
{
    static const double slant = 0.7071067811865476;
    const cb_vec3 ways[] = {{1, 0, 0},  {slant, 0, slant},   {0, 0, 1},  {-slant, 0, slant},
                            {-1, 0, 0}, {-slant, 0, -slant}, {0, 0, -1}, {slant, 0, -slant}};
    const double spacing_m = p->space->spacing_m;
    const cb_vec3 from = cb_light_local(p->input, cb_light_node_point(node, spacing_m));
    int sides = 0;
    for (size_t i = 0; i < CB_COUNT_OF(ways); i++) {
        const cb_ray ray = cb_light_ray(from, ways[i], CANYON_SPACINGS * spacing_m);
        sides += cb_rays_blocked(p->rays, &ray);
    }
    return sides >= CANYON_SIDES;
}

static bool list_node(placing *p, cb_light_node node)
{
    cb_lattice_probe probe = {node, cb_light_node_point(node, p->space->spacing_m), false};
    probe.dropped = !cb_light_space_find_room(p->space, node, &probe.at);
    return CB_PUSH(p->lattice->probes, probe);
}

static bool place_stack(placing *p, cb_light_node node)
{
    if (!size_stack(p, node)) {
        return false;
    }
    const int32_t reach = p->space->split + 1;
    for (int32_t dz = -reach; dz <= reach; dz++) {
        for (int32_t dx = -reach; dx <= reach; dx++) {
            tally_column(p, cb_light_space_column(p->space, node, dx, dz),
                         abs(dx) < reach && abs(dz) < reach);
        }
    }
    const uint32_t columns = (uint32_t)((2 * reach + 1) * (2 * reach + 1));
    bool ok = true, may_be_canyon = p->stack.count > 0;
    for (size_t i = 0; ok && (i < p->stack.count || may_be_canyon); i++) {
        const tally found = i < p->stack.count ? p->stack.items[i] : (tally){0};
        node.y = p->lowest + (int32_t)i;
        if (found.touched > 0) {
            ok = found.full == columns || list_node(p, node);
            may_be_canyon = true;
        } else if (may_be_canyon && node.y % CANYON_STRIDE == 0) {
            may_be_canyon = is_in_canyon(p, node);
            ok = !may_be_canyon || list_node(p, node);
        }
    }
    return ok;
}

bool cb_light_place(const cb_light_input *input, const cb_light_space *space, const cb_rays *rays,
                    cb_lattice *lattice)
{
    placing p = {input, space, rays, .lattice = lattice};
    bool ok = true;
    for (int32_t z = space->first.z; z < space->end.z; z++) {
        for (int32_t x = space->first.x; ok && x < space->end.x; x++) {
            ok = place_stack(&p, (cb_light_node){x, 0, z});
        }
    }
    free(p.stack.items);
    return ok;
}
