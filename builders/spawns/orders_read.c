#include "builders/spawns/cases.h"
#include "builders/spawns/orders.h"

static bool read_hashes(cb_reader *reader, cb_name_hashes *hashes)
{
    bool kept = true;
    for (uint32_t left = cb_reader_u32(reader); kept && left > 0; left--) {
        kept = CB_PUSH(*hashes, cb_reader_u64(reader));
    }
    return kept;
}

static bool read_needs(cb_reader *reader, cb_needs *needs)
{
    return read_hashes(reader, &needs->tags) && read_hashes(reader, &needs->districts);
}

static bool read_extent(cb_reader *reader, cb_life *outlines, cb_extent *extent)
{
    cb_transform *box = &extent->transform;
    cb_vec3 *const vectors[] = {&extent->bounds.min, &extent->bounds.max, &box->x, &box->y, &box->z,
                                &box->origin};
    extent->form = cb_reader_u8(reader);
    for (size_t i = 0; i < CB_COUNT_OF(vectors); i++) {
        *vectors[i] = cb_reader_vec3(reader);
    }
    extent->first_point = (uint32_t)outlines->points.count;
    extent->point_count = cb_reader_u32(reader);
    bool kept = true;
    for (uint32_t i = 0; kept && i < extent->point_count; i++) {
        kept = CB_PUSH(outlines->points, cb_reader_vec3(reader));
    }
    return kept;
}

static bool read_layout(cb_reader *reader, cb_layout_order *layout)
{
    layout->id = cb_reader_u64(reader);
    bool kept = cb_when_read(reader, &layout->when) && read_needs(reader, &layout->needs);
    for (uint32_t left = cb_reader_u32(reader); kept && left > 0; left--) {
        kept = CB_PUSH(layout->slots, cb_reader_vec3(reader));
    }
    for (uint8_t type; kept && (type = cb_reader_u8(reader)) != 0;) {
        cb_upright_box block = {.is_cutout = type == 2};
        block.centre = cb_reader_vec3(reader);
        block.half = cb_reader_vec3(reader);
        block.axis = cb_reader_vec3(reader);
        kept = CB_PUSH(layout->blocks, block);
    }
    return kept;
}

static bool read_layouts(cb_reader *reader, cb_order *order)
{
    bool kept = true;
    while (kept && reader->offset < reader->size) {
        kept = CB_PUSH(order->layouts, (cb_layout_order){0}) &&
               read_layout(reader, &order->layouts.items[order->layouts.count - 1]);
    }
    return kept;
}

static bool read_spawn(cb_reader *reader, cb_order *spawn)
{
    spawn->id = cb_hash64(reader->data, reader->size);
    const bool kept = read_hashes(reader, &spawn->labels);
    spawn->at = cb_reader_vec3(reader);
    spawn->yaw_degrees = cb_reader_f64(reader);
    return kept && read_layouts(reader, spawn);
}

static bool read_rule(cb_reader *reader, cb_life *outlines, cb_order *rule)
{
    rule->id = cb_reader_u64(reader);
    const bool kept = read_extent(reader, outlines, &rule->extent) &&
                      read_needs(reader, &rule->needs) && read_hashes(reader, &rule->materials);
    rule->spacing_m = cb_reader_f64(reader);
    rule->way_out_m = cb_reader_f64(reader);
    for (int i = 0; i < 2; i++) {
        rule->clearance_m[i] = cb_reader_f64(reader);
        rule->width_m[i] = cb_reader_f64(reader);
        rule->heights_m[i] = cb_reader_f64(reader);
    }
    rule->room = cb_reader_u32(reader);
    rule->seed = cb_reader_u32(reader);
    return kept && read_layouts(reader, rule);
}

static bool read_order(cb_reader reader, cb_life *outlines, cb_order *order)
{
    order->kind = cb_reader_u8(&reader);
    if (!cb_when_read(&reader, &order->when)) {
        return false;
    }
    if (order->kind == CB_ORDER_VOLUME) {
        return read_hashes(&reader, &order->labels) &&
               read_extent(&reader, outlines, &order->extent);
    }
    return order->kind == CB_ORDER_SPAWN ? read_spawn(&reader, order)
                                         : read_rule(&reader, outlines, order);
}

bool cb_orders_read(const cb_unit *unit, cb_orders *orders)
{
    bool kept = true;
    for (size_t i = 0; kept && i < unit->marker_count; i++) {
        kept = CB_PUSH(orders->list, (cb_order){0}) &&
               read_order(cb_reader_of(cb_writer_bytes(&unit->markers[i]->content)),
                          &orders->outlines, &orders->list.items[i]);
    }
    return kept;
}

static void free_needs(cb_needs *needs)
{
    free(needs->tags.items);
    free(needs->districts.items);
}

static void free_order(cb_order *order)
{
    for (size_t i = 0; i < order->layouts.count; i++) {
        cb_layout_order *layout = &order->layouts.items[i];
        free(layout->when.items);
        free_needs(&layout->needs);
        free(layout->slots.items);
        free(layout->blocks.items);
    }
    free(order->when.items);
    free(order->labels.items);
    free(order->layouts.items);
    free_needs(&order->needs);
    free(order->materials.items);
}

void cb_orders_free(cb_orders *orders)
{
    for (size_t i = 0; i < orders->list.count; i++) {
        free_order(&orders->list.items[i]);
    }
    free(orders->list.items);
    free(orders->outlines.points.items);
}
