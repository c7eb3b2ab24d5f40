#include "runtime/zone_product.h"

#include "base/maths.h"
#include "runtime/ai/swarm/obstruction_grid.h"
#include "runtime/game_file.h"
#include "runtime/life/markup/format.h"
#include "runtime/life/walks/format.h"
#include "runtime/scenery/art_product.h"
#include "runtime/scenery/hibernates/format.h"
#include "runtime/scenery/impostors/product.h"
#include "runtime/scenery/light/product.h"
#include "runtime/scenery/probes/format.h"
#include "runtime/scenery/textures.h"
#include "runtime/zone_cells.h"
#include "runtime/zone_collision.h"
#include "runtime/zone_tiles.h"
#include "streaming/blocks.h"

const cb_zone_product *const cb_zone_products[] = {
    &cb_zone_tiles_product,
    &cb_zone_cells_product,
    &cb_collision_tile_product,
    &cb_collision_mesh_product,
    &cb_game_file_product,
    &cb_zone_textures_product,
    &cb_art_page_product,
    &cb_art_mesh_product,
    &cb_probe_page_product,
    &cb_flock_product,
    &cb_impostor_block_product,
    &cb_impostor_atlas_product,
    &cb_light_grid_product,
    &cb_walk_tile_product,
    &cb_mark_tile_product,
    &cb_obstruction_product,
    NULL,
};

const cb_zone_product *cb_zone_product_of(cb_chunk_type type)
{
    const cb_zone_product *const *row = cb_zone_products;
    while (*row && (*row)->type != type) {
        row++;
    }
    return *row;
}

static uint64_t memory_of(const cb_stored_chunk *chunk)
{
    const cb_zone_product *product = cb_zone_product_of(chunk->type);
    return sizeof(cb_zone_part *) + (product ? sizeof(cb_zone_part) + product->fixed_bytes +
                                                   (uint64_t)chunk->size * (1 + product->growth)
                                             : 0);
}

// Given back after each chunk: the decompressor's block, or else the decoder's work space.
static uint64_t scratch_of(const cb_stored_chunk *chunk)
{
    const cb_zone_product *product = cb_zone_product_of(chunk->type);
    const uint64_t block = CB_MIN(chunk->size, CB_BLOCK_BYTES);
    return product ? CB_MAX(block, product->scratch_bytes) : 0;
}

// A variant's chunks lie together, and so do the variants of a layer, which exclude each other.
uint64_t cb_zone_memory_of(const cb_stored_chunk *chunks, size_t count, size_t state_count)
{
    uint64_t total = sizeof(cb_zone_parts) + state_count, scratch = 0, variant = 0, largest = 0;
    for (size_t i = 0; i < count; i++) {
        const cb_stored_chunk *chunk = &chunks[i], *next = i + 1 < count ? chunk + 1 : NULL;
        variant += memory_of(chunk);
        scratch = CB_MAX(scratch, scratch_of(chunk));
        const cb_zone_product *product = cb_zone_product_of(chunk->type);
        const bool layer_ends = !next || next->type != chunk->type || next->layer != chunk->layer ||
                                chunk->variant == 0 || next->variant == 0 || !product ||
                                !product->attach;
        if (layer_ends || next->variant != chunk->variant) {
            largest = CB_MAX(largest, variant);
            variant = 0;
        }
        if (layer_ends) {
            total += largest;
            largest = 0;
        }
    }
    return total + scratch;
}
