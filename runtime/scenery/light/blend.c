#include "runtime/scenery/light/blend.h"

#include "base/bits.h"

// Past the last listed node of a column, its light gives way to the sky over this many spacings.
#define FADE_NODES 4

// No node counts for nothing, as it may be the only one that the point can see.
#define LEAST_WEIGHT 1e-4

// Distances to probes are softened by this many spacings, so that none has all the weight.
#define BLUR_SPACINGS 0.15

#define NO_PROBE UINT32_MAX

// A listed node of a column.
typedef struct stop {
    bool exists;
    int32_t y;
    uint32_t first, end; // Its probes. It has none if it was dropped.
} stop;

// What a glimpse stands for: a mix of two probes' light, or the sky's for NO_PROBE.
typedef struct source {
    uint32_t probes[2];
    float mix; // The second's part.
    int node;
} source;

typedef struct gathering {
    const cb_light_grid *grid;
    double spacing_m;
    cb_vec3 from, homes[8]; // The point and its nodes, from the tile's corner.
    size_t count;
    cb_glimpse glimpses[CB_MAX_GLIMPSES];
    source sources[CB_MAX_GLIMPSES];
} gathering;

static int32_t split(double at_m, double spacing_m, double weights[2])
{
    const double place = at_m / spacing_m - 0.5, low = floor(place);
    weights[0] = CB_MAX(1 - (place - low), LEAST_WEIGHT);
    weights[1] = CB_MAX(place - low, LEAST_WEIGHT);
    return (int32_t)low;
}

cb_light_cell cb_light_cell_at(cb_vec3 at, double spacing_m)
{
    cb_light_cell cell;
    cell.low.x = split(at.x, spacing_m, cell.x);
    cell.low.y = split(at.y, spacing_m, cell.y);
    cell.low.z = split(at.z, spacing_m, cell.z);
    return cell;
}

static cb_light_node brick_of(cb_light_node node)
{
    return (cb_light_node){cb_light_brick_of(node.x), cb_light_brick_of(node.y),
                           cb_light_brick_of(node.z)};
}

// The first brick that is not before this one.
static uint32_t find_brick(const cb_light_grid *grid, cb_light_node at)
{
    uint32_t low = 0, high = grid->header.brick_count;
    while (low < high) {
        const uint32_t middle = low + (high - low) / 2;
        if (cb_light_brick_compare(grid->bricks[middle].at, at) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static stop stop_at(const cb_light_grid *grid, const cb_light_brick *brick, int bit, int32_t y)
{
    const uint64_t mask = (uint64_t)1 << bit;
    const uint32_t *first =
        &grid->first_probes[brick->first_lit + (uint32_t)cb_count_bits(brick->lit & (mask - 1))];
    return (stop){true, y, first[0], first[(brick->lit & mask) != 0]};
}

// The nearest listed node from this one on, upward for a `step` of 1 and downward for -1. `start`
// is the place of its brick, or of one next to it.
static stop find_stop(const cb_light_grid *grid, uint32_t start, cb_light_node node, int step)
{
    const int foot = cb_light_brick_bit((cb_light_node){node.x, 0, node.z});
    for (int64_t i = start; i >= 0 && i <= grid->header.brick_count; i += step) {
        const cb_light_brick *brick = &grid->bricks[i];
        if (i == grid->header.brick_count || brick->at.x != cb_light_brick_of(node.x) ||
            brick->at.z != cb_light_brick_of(node.z)) {
            if (i != start) {
                break;
            }
            continue;
        }
        for (int k = 0; k < CB_LIGHT_BRICK_SIDE; k++) {
            const int level = step > 0 ? k : CB_LIGHT_BRICK_SIDE - 1 - k;
            const int32_t y = brick->at.y * CB_LIGHT_BRICK_SIDE + level;
            if ((brick->listed >> (foot + level) & 1) && (step > 0 ? y >= node.y : y <= node.y)) {
                return stop_at(grid, brick, foot + level, y);
            }
        }
    }
    return (stop){0};
}

// For a node that is not listed. False if it lies among dropped nodes.
static bool mix_stops(stop below, stop above, int32_t y, source *out)
{
    const bool below_lit = below.first < below.end, above_lit = above.first < above.end;
    const stop lit = below_lit ? below : above;
    if (below_lit && above_lit) {
        const double mix = ((double)y - below.y) / ((double)above.y - below.y);
        *out = (source){{below.first, above.first}, (float)mix, out->node};
    } else if (below_lit || above_lit) {
        const double far = below.exists && above.exists ? 0 : fabs((double)y - lit.y) / FADE_NODES;
        *out = (source){{lit.first, NO_PROBE}, (float)CB_MIN(far, 1), out->node};
    } else {
        *out = (source){{NO_PROBE, NO_PROBE}, 0, out->node};
    }
    return below_lit || above_lit || (!below.exists && !above.exists);
}

// `start` is as for find_stop.
static void gather_node(gathering *self, uint32_t start, cb_light_node node, int index)
{
    const cb_vec3 home = self->homes[index];
    const stop above = find_stop(self->grid, start, node, 1);
    if (!above.exists || above.y != node.y) {
        const stop below = find_stop(self->grid, start, node, -1);
        self->glimpses[self->count] = (cb_glimpse){home, 1};
        self->sources[self->count].node = index;
        self->count += mix_stops(below, above, node.y, &self->sources[self->count]);
        return;
    }
    const double step_m = self->spacing_m / CB_LIGHT_STEPS_PER_SPACING;
    for (uint32_t probe = above.first; probe < above.end; probe++) {
        const int8_t *steps = self->grid->offsets[probe].steps;
        const cb_vec3 offset = cb_scale((cb_vec3){steps[0], steps[1], steps[2]}, step_m);
        self->glimpses[self->count] = (cb_glimpse){cb_add(home, offset), 1};
        self->sources[self->count++] = (source){{probe, NO_PROBE}, 0, index};
    }
}

// Most of a cell's nodes share a brick, which is searched for once.
static void gather_cell(gathering *self, const cb_light_cell *cell, unsigned columns,
                        cb_vec3 corner)
{
    cb_light_node known = {0};
    uint32_t start = UINT32_MAX;
    for (int i = 0; i < 8; i++) {
        if (!(columns >> i / 2 & 1)) {
            continue;
        }
        const cb_light_node node = cb_light_cell_node(cell, i), brick = brick_of(node);
        if (start == UINT32_MAX || cb_light_brick_compare(brick, known) != 0) {
            start = find_brick(self->grid, brick);
            known = brick;
        }
        self->homes[i] = cb_sub(cb_light_node_point(node, self->spacing_m), corner);
        gather_node(self, start, node, i);
    }
}

static void add_light(cb_light_blend *blend, const cb_packed_cube *cubes, uint32_t probe,
                      double weight)
{
    if (weight == 0) {
        return;
    }
    blend->weight += weight;
    if (probe == NO_PROBE) {
        for (int i = 0; i < 18; i++) {
            blend->sums[i] += (float)weight * blend->sky->color[i % 3];
        }
        return;
    }
    const uint8_t *codes = (const uint8_t *)cubes[probe].codes;
    const float factor = (float)weight * cb_cube_scale(cubes[probe].scale) / (255 * 255);
    for (int i = 0; i < 18; i++) {
        blend->sums[i] += factor * (float)(codes[i] * codes[i]);
    }
}

static double blurred_square(const gathering *self, cb_vec3 at)
{
    const cb_vec3 way = cb_sub(at, self->from);
    const double blur_m = BLUR_SPACINGS * self->spacing_m;
    return cb_dot(way, way) + blur_m * blur_m;
}

// The probes of one node share its weight, and the nearest take most. A probe also gains as much as
// it is nearer than its node, so one that was lifted onto the street counts most down there.
static void add_gathered(cb_light_blend *blend, const gathering *self, const cb_packed_cube *cubes)
{
    double shares[8] = {0}, all_claims[8] = {0};
    double claims[CB_MAX_GLIMPSES], nearness[CB_MAX_GLIMPSES];
    for (size_t i = 0; i < self->count; i++) {
        nearness[i] = 1 / blurred_square(self, self->glimpses[i].at);
        claims[i] = self->glimpses[i].share * nearness[i] * nearness[i];
        shares[self->sources[i].node] += self->glimpses[i].share;
        all_claims[self->sources[i].node] += claims[i];
    }
    for (size_t i = 0; i < self->count; i++) {
        const source *from = &self->sources[i];
        if (claims[i] == 0) {
            continue;
        }
        const double gain = nearness[i] * blurred_square(self, self->homes[from->node]);
        const double weight = cb_light_cell_weight(&blend->cell, from->node) * gain *
                              CB_MIN(shares[from->node], 1) * claims[i] / all_claims[from->node];
        add_light(blend, cubes, from->probes[0], weight * (1 - from->mix));
        add_light(blend, cubes, from->probes[1], weight * from->mix);
    }
}

static const cb_packed_cube *cubes_of(const cb_light_grid *grid, uint32_t lighting)
{
    for (size_t i = 0; i < grid->header.lighting_count; i++) {
        if (grid->lightings[i] == lighting) {
            return grid->cubes + i * grid->header.probe_count;
        }
    }
    return NULL;
}

void cb_light_blend_add(cb_light_blend *blend, const cb_light_grid *grid, unsigned columns)
{
    const cb_packed_cube *cubes = grid ? cubes_of(grid, blend->lighting) : NULL;
    if (!cubes) {
        for (int i = 0; i < 8; i++) {
            add_light(blend, NULL, NO_PROBE,
                      (columns >> i / 2 & 1) * cb_light_cell_weight(&blend->cell, i));
        }
        return;
    }
    const cb_vec3 corner = {grid->header.tile_x * blend->tile_size_m, 0,
                            grid->header.tile_z * blend->tile_size_m};
    gathering self; // Too large to clear for each lookup.
    self.grid = grid;
    self.spacing_m = blend->spacing_m;
    self.from = cb_sub(blend->at, corner);
    self.count = 0;
    gather_cell(&self, &blend->cell, columns, corner);
    cb_walls_hide(grid->walls, self.from, self.glimpses, self.count);
    const double before = blend->weight;
    add_gathered(blend, &self, cubes);
    // Each tile puts back what it took out of its own probes, so neighbours need not agree on
    // lamps.
    const float weight = (float)(blend->weight - before);
    cb_lamps_shine(&grid->lamps, self.from, (float[]){weight, weight * blend->sky->lamps},
                   blend->sums);
}

// Moves a cell by one node along an axis, with weights that reach two nodes from the point.
static void shift(int32_t *low, double weights[2], bool upward)
{
    const double near = (1 + weights[upward]) / 2, far = weights[upward] / 2;
    *low += upward ? 1 : -1;
    weights[upward] = far;
    weights[!upward] = near;
}

void cb_light_blend_widen(cb_light_blend *blend, const cb_light_grid *grid)
{
    const cb_light_cell own = blend->cell;
    for (int i = 0; i < 8 && cubes_of(grid, blend->lighting); i++) {
        cb_light_cell *cell = &blend->cell;
        shift(&cell->low.x, cell->x, i & 1);
        shift(&cell->low.y, cell->y, i & 2);
        shift(&cell->low.z, cell->z, i & 4);
        unsigned columns = 0;
        for (int column = 0; column < 4; column++) {
            const cb_light_node node = cb_light_cell_node(cell, 2 * column);
            const bool owned = cb_light_tile_of(node.x, blend->spacing_m, blend->tile_size_m) ==
                                   grid->header.tile_x &&
                               cb_light_tile_of(node.z, blend->spacing_m, blend->tile_size_m) ==
                                   grid->header.tile_z;
            columns |= (unsigned)owned << column;
        }
        cb_light_blend_add(blend, grid, columns);
        blend->cell = own;
    }
}

void cb_light_blend_finish(const cb_light_blend *blend, cb_light_cube *cube)
{
    const double factor = blend->weight > 0 ? 1 / blend->weight : 0;
    for (int i = 0; i < 18; i++) {
        cube->faces[i / 3][i % 3] = (float)(blend->sums[i] * factor);
    }
}
