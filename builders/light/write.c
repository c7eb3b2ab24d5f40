#include "builders/light/write.h"

#include "base/status.h"
#include "builders/light/pack.h"
#include "runtime/scenery/light/grid_format.h"

typedef struct placed_probe {
    cb_light_node brick;
    int bit;
    size_t index; // In the lattice.
} placed_probe;

typedef struct grid_draft {
    CB_ARRAY(cb_light_brick) bricks;
    CB_ARRAY(uint8_t) counts; // By lit node.
    CB_ARRAY(size_t) probes;  // Indices in the lattice.
} grid_draft;

static int compare_placed(const void *left, const void *right)
{
    const placed_probe *a = left, *b = right;
    const int by_brick = cb_light_brick_compare(a->brick, b->brick);
    if (by_brick != 0) {
        return by_brick;
    }
    return a->bit != b->bit ? CB_COMPARE(a->bit, b->bit) : CB_COMPARE(a->index, b->index);
}

static bool add_probe(grid_draft *draft, const placed_probe *probe, bool dropped)
{
    const size_t count = draft->bricks.count;
    if ((count == 0 ||
         cb_light_brick_compare(draft->bricks.items[count - 1].at, probe->brick) != 0) &&
        !CB_PUSH(draft->bricks, (cb_light_brick){.at = probe->brick,
                                                 .first_lit = (uint32_t)draft->counts.count})) {
        return false;
    }
    cb_light_brick *brick = &draft->bricks.items[draft->bricks.count - 1];
    const uint64_t mask = (uint64_t)1 << probe->bit;
    brick->listed |= mask;
    if (dropped) {
        return true;
    }
    if (!(brick->lit & mask) && !CB_PUSH(draft->counts, 0)) {
        return false;
    }
    brick->lit |= mask;
    uint8_t *probes = &draft->counts.items[draft->counts.count - 1];
    if (*probes == CB_MAX_NODE_PROBES) {
        return true;
    }
    ++*probes;
    return CB_PUSH(draft->probes, probe->index);
}

static bool make_draft(const cb_lattice *lattice, grid_draft *draft)
{
    const size_t count = lattice->probes.count;
    placed_probe *placed = cb_allocate(NULL, count, sizeof *placed);
    if (!placed) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        const cb_light_node node = lattice->probes.items[i].node;
        placed[i] = (placed_probe){
            {cb_light_brick_of(node.x), cb_light_brick_of(node.y), cb_light_brick_of(node.z)},
            cb_light_brick_bit(node),
            i};
    }
    cb_sort(placed, count, sizeof *placed, compare_placed);
    bool fits = true;
    for (size_t i = 0; i < count && fits; i++) {
        fits = add_probe(draft, &placed[i], lattice->probes.items[placed[i].index].dropped);
    }
    free(placed);
    return fits;
}

static void write_probes(const cb_lattice *lattice, const grid_draft *draft, cb_built_chunk *chunk)
{
    for (size_t i = 0; i < draft->probes.count; i++) {
        const cb_lattice_probe *probe = &lattice->probes.items[draft->probes.items[i]];
        const double spacing_m = lattice->spacing_m;
        const cb_vec3 moved = cb_sub(probe->at, cb_light_node_point(probe->node, spacing_m));
        const cb_probe_offset offset = {{cb_light_steps(moved.x, spacing_m),
                                         cb_light_steps(moved.y, spacing_m),
                                         cb_light_steps(moved.z, spacing_m)}};
        cb_writer_put(&chunk->content, &offset, sizeof offset);
    }
    cb_chunk_cut(chunk);
    for (uint32_t lighting = 0; lighting < lattice->lighting_count; lighting++) {
        for (size_t i = 0; i < draft->probes.count; i++) {
            const cb_light_cube *own =
                &lattice->cubes[draft->probes.items[i] * lattice->lighting_count + lighting];
            cb_packed_cube cube;
            cube.scale = cb_light_pack((const float *)own->faces, 18, (uint8_t *)cube.codes);
            cb_writer_put(&chunk->content, &cube, sizeof cube);
        }
    }
}

static void write_grid(const cb_lattice *lattice, const cb_light_walls *walls,
                       const uint32_t *lightings, const grid_draft *draft, cb_built_chunk *chunk)
{
    cb_writer *writer = &chunk->content;
    const cb_light_grid_header header = {.tile_x = walls->tile_x,
                                         .tile_z = walls->tile_z,
                                         .brick_count = (uint32_t)draft->bricks.count,
                                         .lit_count = (uint32_t)draft->counts.count,
                                         .probe_count = (uint32_t)draft->probes.count,
                                         .lighting_count = lattice->lighting_count};
    cb_writer_put(writer, &header, sizeof header);
    cb_writer_put(writer, draft->bricks.items, draft->bricks.count * sizeof(cb_light_brick));
    for (uint32_t i = 0; i < lattice->lighting_count; i++) {
        cb_writer_u32(writer, lightings ? lightings[i] : i);
    }
    cb_writer_u32(writer, (uint32_t)lattice->lamps.count);
    cb_writer_put(writer, lattice->lamps.items, lattice->lamps.count * sizeof(cb_lamp));
    cb_chunk_cut(chunk);
    cb_writer_put(writer, walls->sets.data, walls->sets.size);
    cb_chunk_cut(chunk);
    cb_writer_put(writer, draft->counts.items, draft->counts.count);
    write_probes(lattice, draft, chunk);
}

cb_status cb_light_grid_write(const cb_lattice *lattice, const cb_light_walls *walls,
                              const uint32_t *lightings, cb_output *output, cb_error *error)
{
    if (lattice->probes.count == 0) {
        return CB_OK;
    }
    grid_draft draft = {0};
    cb_built_chunk *chunk =
        make_draft(lattice, &draft)
            ? cb_output_add_to(output, CB_TO_OWN_ZONE, CB_CHUNK_LIGHT_GRID, CB_LIGHT_GRID_VERSION)
            : NULL;
    if (chunk) {
        write_grid(lattice, walls, lightings, &draft, chunk);
    }
    for (size_t i = 0; i < lattice->probes.count; i++) {
        output->bounds = cb_box_include(
            output->bounds, cb_light_node_point(lattice->probes.items[i].node, lattice->spacing_m));
    }
    free(draft.bricks.items);
    free(draft.counts.items);
    free(draft.probes.items);
    return chunk && !chunk->content.failed ? CB_OK : CB_FAIL_MEMORY(error);
}

cb_status cb_light_skies_write(double spacing_m, const cb_sky_entry *entries, size_t count,
                               cb_output *output, cb_error *error)
{
    cb_writer *writer = cb_output_add(output, CB_CHUNK_SKIES, CB_SKIES_VERSION);
    if (writer) {
        cb_skies_write(spacing_m, entries, count, writer);
    }
    return writer && !writer->failed ? CB_OK : CB_FAIL_MEMORY(error);
}
