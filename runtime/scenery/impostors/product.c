#include "runtime/scenery/impostors/product.h"

#include "runtime/scenery/impostors/format.h"

static cb_status check_part(const cb_zones *zones, uint32_t zone, const cb_allocator *allocator,
                            cb_zone_part *part, cb_error *error)
{
    (void)zones;
    (void)zone;
    (void)allocator;
    return cb_impostor_chunk_check(&part->chunk, error);
}

const cb_zone_product cb_impostor_block_product = {
    .type = CB_CHUNK_IMPOSTORS, .keeps_content = true, .decode = check_part};

const cb_zone_product cb_impostor_atlas_product = {
    .type = CB_CHUNK_IMPOSTOR_ATLAS, .keeps_content = true, .decode = check_part};
