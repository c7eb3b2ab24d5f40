#include "inspect/sources/far_source.h"
#include "inspect/view/tile.h"

enum { NEAR_SIDE = 2048, FAR_SIDE = 128 };

typedef struct painter {
    const cb_tile_order *order;
    bool is_near;
    cb_view_part part;
} painter;

static bool is_needed(const void *user, const cb_zone_entry *zone)
{
    const painter *p = user;
    return zone->role == CB_ZONE_KIND_BACKGROUND ||
           (p->is_near && zone->role == CB_ZONE_KIND_ATLAS &&
            cb_tile_order_is_near(p->order, zone, 0));
}

static cb_status add_impostor(void *user, const cb_far_shape *shape, cb_error *error)
{
    (void)error;
    painter *p = user;
    if (shape->index == 0) {
        cb_texture_mips mips = {.struct_size = sizeof mips};
        CB_TRY(cb_impostor_get_atlas(p->order->exhibit->world, shape->block, CB_IMPOSTOR_COLOR,
                                     &mips));
        cb_part_texture(&p->part, &mips, p->is_near ? NEAR_SIDE : FAR_SIDE);
    }
    for (uint32_t i = 0; i < shape->info.index_count; i++) {
        const cb_far_corner *corner = &shape->corners[i];
        cb_writer_u32(&p->part.indices, cb_part_vertex(&p->part, corner->at, corner->uv));
    }
    return CB_OK;
}

static cb_status draw(const cb_tile_order *order, bool is_near, cb_writer *answer, cb_error *error)
{
    const cb_world *world = order->exhibit->world;
    painter p = {.order = order, .is_near = is_near};
    CB_TRY(cb_exhibit_hold(order->exhibit, is_needed, &p, error));
    cb_impostor_block block = {.struct_size = sizeof block};
    while (cb_impostor_next_block(world, &block)) {
        if (block.tile_x == order->x && block.tile_z == order->z) {
            p.part = (cb_view_part){.style = CB_PART_SHADED, .origin = order->origin};
            cb_part_tint(&p.part, (cb_color){255, 255, 255}, 1);
            const cb_status status = cb_far_visit_block(world, &block, add_impostor, &p, error);
            CB_TRY(cb_parts_end(&p.part, 1, status, answer, error));
        }
    }
    return CB_OK;
}

cb_status cb_tile_draw_near_impostors(const cb_tile_order *order, cb_writer *answer,
                                      cb_error *error)
{
    return draw(order, true, answer, error);
}

cb_status cb_tile_draw_far_impostors(const cb_tile_order *order, cb_writer *answer, cb_error *error)
{
    return draw(order, false, answer, error);
}
