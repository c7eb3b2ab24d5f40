#include "runtime/scenery/art_product.h"

#include "runtime/scenery/page_format.h"

static cb_status check_part(const cb_zones *zones, uint32_t zone, const cb_allocator *allocator,
                            cb_zone_part *part, cb_error *error)
{
    (void)zones;
    (void)zone;
    (void)allocator;
    return part->chunk.type == CB_CHUNK_ART_PAGE ? cb_art_page_check(&part->chunk, error)
                                                 : cb_art_mesh_check(&part->chunk, error);
}

const cb_zone_product cb_art_page_product = {
    .type = CB_CHUNK_ART_PAGE, .keeps_content = true, .decode = check_part};

const cb_zone_product cb_art_mesh_product = {
    .type = CB_CHUNK_ART_MESH, .keeps_content = true, .decode = check_part};
