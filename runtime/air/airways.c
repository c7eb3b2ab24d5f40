#include "runtime/air/airways.h"

#include "base/memory.h"

// Bounds that lie on a voxel's face must not take in a sliver of the next by rounding.
#define ROUNDING 1e-5

static bool is_wanted(const cb_air_settings *settings, uint32_t radius, bool water)
{
    bool wanted = false;
    for (uint32_t i = 0; i < settings->agent_count; i++) {
        const cb_air_agent *agent = &settings->agents[i];
        wanted |= agent->radius == radius && (water ? agent->swims : agent->flies);
    }
    return wanted;
}

static cb_vec3 bound_in_voxels(const cb_air *air, cb_vec3 at, double shift)
{
    const double limit = (double)CB_AIR_CELL_LIMIT * CB_CELL_VOXELS;
    return (cb_vec3){CB_CLAMP(at.x / air->voxel_m + shift, -limit, limit),
                     CB_CLAMP(at.y / air->voxel_m + shift, -limit, limit),
                     CB_CLAMP(at.z / air->voxel_m + shift, -limit, limit)};
}

// The cubes of that side which reach into the box.
static cb_cell_range cubes_of(cb_box box, double side)
{
    return (cb_cell_range){{(int32_t)floor(box.min.x / side), (int32_t)floor(box.min.y / side),
                            (int32_t)floor(box.min.z / side)},
                           {(int32_t)ceil(box.max.x / side), (int32_t)ceil(box.max.y / side),
                            (int32_t)ceil(box.max.z / side)}};
}

bool cb_airways_create(cb_air *air)
{
    cb_sieve sieves[2 * CB_AIR_MAX_AGENTS];
    uint32_t count = 0;
    for (uint32_t i = 0; i < 2 * air->settings.radius_count; i++) {
        if (is_wanted(&air->settings, i / 2, i % 2)) {
            sieves[count++] = (cb_sieve){(uint8_t)(CB_OCTREE_BLOCKED + i / 2),
                                         i % 2 ? CB_SIEVE_SUBMERGED : CB_SIEVE_DRY};
        }
    }
    cb_airways *self = cb_allocate(air->allocator, 1, sizeof *self + count * sizeof *self->items);
    air->airways = self;
    if (!self) {
        return false;
    }
    self->bounds = (cb_box){bound_in_voxels(air, air->settings.bounds.min, ROUNDING),
                            bound_in_voxels(air, air->settings.bounds.max, -ROUNDING)};
    for (; self->count < count; self->count++) {
        cb_airway *airway = &self->items[self->count];
        airway->sieve = sieves[self->count];
        cb_ways_init(&airway->ways, air->allocator, cubes_of(self->bounds, CB_CELL_VOXELS));
    }
    self->broken = true;
    return cb_airways_join(air);
}

static void forget_changes(cb_air *air)
{
    cb_airways *self = air->airways;
    while (self->changed_cells) {
        cb_air_cell *cell = self->changed_cells;
        self->changed_cells = cell->next_changed;
        cell->changed = false;
        cb_air_cell_release(air, cell);
    }
    for (; self->changed_tiles; self->changed_tiles = self->changed_tiles->next_changed) {
        self->changed_tiles->changed = false;
    }
}

void cb_airways_destroy(cb_air *air)
{
    if (air->airways) {
        forget_changes(air);
        for (uint32_t i = 0; i < air->airways->count; i++) {
            cb_ways_free(&air->airways->items[i].ways);
        }
        cb_release(air->allocator, air->airways);
    }
}

static uint64_t bits_below(int64_t count)
{
    return count <= 0 ? 0 : count >= 64 ? UINT64_MAX : ((uint64_t)1 << count) - 1;
}

// Turns the closed voxels into the free ones that reach into the bounds of flight.
static void open_up(cb_plane *plane, cb_box bounds, cb_cell_key key)
{
    const cb_cell_range voxels = cubes_of(bounds, 1);
    const int64_t cell[3] = {key.x, key.y, key.z};
    uint64_t within[3];
    for (int i = 0; i < 3; i++) {
        within[i] = bits_below(voxels.max[i] - cell[i] * CB_CELL_VOXELS) &
                    ~bits_below(voxels.min[i] - cell[i] * CB_CELL_VOXELS);
    }
    for (int y = 0; y < CB_CELL_VOXELS; y++) {
        for (int z = 0; z < CB_CELL_VOXELS; z++) {
            plane->rows[y][z] =
                within[1] >> y & within[2] >> z & 1 ? ~plane->rows[y][z] & within[0] : 0;
        }
    }
}

bool cb_airways_prepare_cell(const cb_air *air, cb_air_cell *cell)
{
    const cb_airways *self = air->airways;
    cell->graphs = cb_allocate(air->allocator, self->count, sizeof(cb_cell_graph *));
    cb_plane *plane = cell->graphs ? cb_allocate_raw(air->allocator, 1, sizeof *plane) : NULL;
    bool done = plane != NULL;
    for (uint32_t i = 0; done && i < self->count; i++) {
        cb_octree_read_plane(cell->tree, self->items[i].sieve, plane);
        open_up(plane, self->bounds, cell->key);
        cell->graphs[i] = cb_cell_graph_build(air->allocator, plane);
        done = cell->graphs[i] != NULL;
    }
    cb_release(air->allocator, plane);
    return done;
}

void cb_airways_free_cell(const cb_air *air, cb_air_cell *cell)
{
    for (uint32_t i = 0; cell->graphs && i < air->airways->count; i++) {
        cb_release(air->allocator, cell->graphs[i]);
    }
    cb_release(air->allocator, (void *)cell->graphs);
}

void cb_airways_note_cell(cb_air *air, cb_air_cell *cell)
{
    if (!cell->changed) {
        cell->changed = true;
        cell->holders++;
        cell->next_changed = air->airways->changed_cells;
        air->airways->changed_cells = cell;
    }
}

void cb_airways_note_tile(cb_air *air, cb_air_tile *tile)
{
    if (!tile->changed) {
        tile->changed = true;
        tile->next_changed = air->airways->changed_tiles;
        air->airways->changed_tiles = tile;
    }
}

static cb_block_kind unbaked_kind(const cb_airway *airway)
{
    return airway->sieve.water == CB_SIEVE_DRY ? CB_BLOCK_OPEN : CB_BLOCK_CLOSED;
}

static cb_block_kind kind_of(const cb_cell_graph *graph)
{
    bool whole = graph->leaf_count == 1;
    for (int face = 0; whole && face < CB_FACES; face++) {
        whole = cb_leaf_is_on_face(graph->leaves, face);
    }
    return whole ? CB_BLOCK_OPEN : graph->leaf_count ? CB_BLOCK_CELL : CB_BLOCK_CLOSED;
}

static bool set_cell(const cb_air *air, uint32_t number, cb_cell_key key)
{
    cb_airway *airway = &air->airways->items[number];
    const cb_air_cell *cell = cb_air_cell_at(air, key);
    const cb_cell_graph *graph = cell ? cell->graphs[number] : NULL;
    const cb_block_kind kind = graph                        ? kind_of(graph)
                               : cb_air_is_absent(air, key) ? CB_BLOCK_ABSENT
                                                            : unbaked_kind(airway);
    const cb_cell_range range = {{key.x, key.y, key.z}, {key.x + 1, key.y + 1, key.z + 1}};
    return cb_ways_set(&airway->ways, range, kind, graph);
}

static cb_cell_range cells_of(const cb_air *air, const cb_air_tile *tile)
{
    const double side = air->settings.tile_cells, limit = CB_AIR_CELL_LIMIT;
    const double x = CB_CLAMP(tile->x * side, -2 * limit, 2 * limit);
    const double z = CB_CLAMP(tile->z * side, -2 * limit, 2 * limit);
    return cubes_of((cb_box){{x, tile->low, z}, {x + side, tile->high + 1, z + side}}, 1);
}

static bool rebuild(const cb_air *air, uint32_t number)
{
    cb_airway *airway = &air->airways->items[number];
    cb_ways *ways = &airway->ways;
    cb_ways_free(ways);
    bool done = cb_ways_set(ways, ways->root.range, unbaked_kind(airway), NULL);
    for (uint32_t i = 0; done && i < air->tile_count; i++) {
        done = air->tiles[i].resident ||
               cb_ways_set(ways, cells_of(air, &air->tiles[i]), CB_BLOCK_ABSENT, NULL);
    }
    for (const cb_air_cell *cell = cb_air_next_cell(air, NULL); done && cell;
         cell = cb_air_next_cell(air, cell)) {
        done = set_cell(air, number, cell->key);
    }
    for (const cb_air_gap *gap = air->gaps; done && gap; gap = gap->next) {
        done = set_cell(air, number, gap->key);
    }
    return done;
}

// Cells go first, so that no wall is missing for a moment, which would join what it parts.
static bool apply_changes(const cb_air *air, uint32_t number)
{
    const cb_airways *self = air->airways;
    cb_airway *airway = &air->airways->items[number];
    bool done = true;
    for (const cb_air_cell *cell = self->changed_cells; done && cell; cell = cell->next_changed) {
        done = set_cell(air, number, cell->key);
    }
    for (const cb_air_tile *tile = self->changed_tiles; done && tile; tile = tile->next_changed) {
        const cb_cell_range range = cells_of(air, tile);
        done = tile->resident ? cb_ways_reveal(&airway->ways, range, unbaked_kind(airway))
                              : cb_ways_set(&airway->ways, range, CB_BLOCK_ABSENT, NULL);
    }
    return done;
}

bool cb_airways_join(cb_air *air)
{
    cb_airways *self = air->airways;
    const bool afresh = self->broken || self->had_gaps || air->gaps;
    air->epoch += afresh;
    self->had_gaps = air->gaps != NULL;
    self->broken = false;
    for (uint32_t i = 0; i < self->count && !self->broken; i++) {
        self->broken = !(afresh ? rebuild(air, i) : apply_changes(air, i));
        cb_ways_settle(&self->items[i].ways);
    }
    air->epoch += self->broken;
    for (uint32_t i = 0; i < self->count && self->broken; i++) {
        cb_ways_free(&self->items[i].ways);
    }
    forget_changes(air);
    return !self->broken;
}

const cb_ways *cb_airways_find(const cb_air *air, cb_sieve sieve)
{
    for (uint32_t i = 0; i < air->airways->count; i++) {
        const cb_airway *airway = &air->airways->items[i];
        if (airway->sieve.plane == sieve.plane && airway->sieve.water == sieve.water) {
            return &airway->ways;
        }
    }
    return NULL;
}

static void count_rooms(void *user, const cb_air_block *block)
{
    *(size_t *)user += block->room_count * sizeof *block->rooms;
}

size_t cb_airways_bytes(const cb_air *air)
{
    size_t bytes = 0;
    for (uint32_t i = 0; i < air->airways->count; i++) {
        const cb_ways *ways = &air->airways->items[i].ways;
        bytes += 2 * (ways->block_count - 1) * sizeof(cb_air_block);
        cb_blocks_visit(&ways->root, ways->root.range, count_rooms, &bytes);
        for (const cb_air_cell *cell = cb_air_next_cell(air, NULL); cell;
             cell = cb_air_next_cell(air, cell)) {
            bytes += sizeof(cb_cell_graph *) + cell->graphs[i]->bytes;
        }
    }
    return bytes;
}
