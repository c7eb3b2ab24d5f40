#include "inspect/totals/animation.h"

static cb_animation_total total_of(const char *name, const cb_vertex_stream *stream)
{
    const cb_animation_head *head = &stream->head;
    cb_animation_total total = {.name = name,
                                .frame_rate = head->frame_rate,
                                .frames = head->frame_count,
                                .parts = head->part_count,
                                .vertices = head->vertex_count,
                                .triangles = head->triangle_count,
                                .joints = head->joint_count,
                                .bytes = stream->file_size,
                                .bytes_per_second = (double)(stream->file_size - stream->keys_at) *
                                                    head->frame_rate / head->frame_count};
    for (size_t i = 0; i < head->part_count; i++) {
        total.largest_step = fmaxf(total.largest_step, head->parts[i].shown.step);
    }
    return total;
}

cb_status cb_animations_measure(const cb_store *store, cb_animation_totals *totals, cb_error *error)
{
    cb_status status = cb_animation_catalogue_open(store, &totals->catalogue, error);
    cb_animation_entry entry;
    while (status == CB_OK && cb_animation_catalogue_next(&totals->catalogue, &entry)) {
        cb_vertex_stream stream;
        status = cb_vertex_stream_open(store, entry.name, &stream, error);
        if (status == CB_OK && !CB_PUSH(totals->list, total_of(entry.name, &stream))) {
            status = CB_FAIL_MEMORY(error);
        }
        cb_vertex_stream_close(&stream);
    }
    return status;
}

void cb_animation_totals_free(const cb_store *store, cb_animation_totals *totals)
{
    cb_chunk_free(&store->allocator, &totals->catalogue.chunk);
    free(totals->list.items);
}

cb_status cb_animations_check_zone(const cb_store *store, uint32_t zone, cb_error *error)
{
    const cb_zone_entry *holder = &store->table.zones[zone];
    cb_animation_catalogue catalogue;
    cb_animation_entry entry;
    // Damage to the list itself is for cb_animations_check_list to tell, once.
    const bool is_listed = cb_animation_catalogue_open(store, &catalogue, NULL) == CB_OK;
    cb_status status = CB_OK;
    while (is_listed && cb_animation_catalogue_next(&catalogue, &entry)) {
        if (cb_digest_equal(entry.asset, holder->asset)) {
            cb_vertex_stream stream;
            status = cb_vertex_stream_open(store, entry.name, &stream, error);
            status = status == CB_OK ? cb_vertex_stream_check(&stream, error) : status;
            cb_vertex_stream_close(&stream);
            break;
        }
    }
    cb_chunk_free(&store->allocator, &catalogue.chunk);
    return status;
}

cb_status cb_animations_check_list(const cb_store *store, cb_error *error)
{
    cb_animation_catalogue catalogue;
    cb_animation_entry entry;
    cb_status status = cb_animation_catalogue_open(store, &catalogue, error);
    while (status == CB_OK && cb_animation_catalogue_next(&catalogue, &entry)) {
        uint32_t zone;
        status = cb_animation_find(store, entry.name, &zone, error);
    }
    cb_chunk_free(&store->allocator, &catalogue.chunk);
    return status;
}
