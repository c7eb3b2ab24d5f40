#include "builders/package/chunk_list.h"

#include <lz4hc.h>
#include <string.h>

// Returns the compressed size, zero if that is no smaller, or -1 if memory ran out.
static int compress(const char *content, int size, cb_pack_effort effort, char *room)
{
    if (size < 2) {
        return 0;
    }
    if (effort == CB_PACK_FAST) {
        return LZ4_compress_default(content, room, size, size - 1);
    }
    // LZ4_compress_HC would take a failed allocation for data that does not shrink.
    void *state = malloc((size_t)LZ4_sizeofStateHC());
    const int packed = state ? LZ4_compress_HC_extStateHC(state, content, room, size, size - 1,
                                                          LZ4HC_CLEVEL_DEFAULT)
                             : -1;
    free(state);
    return packed;
}

cb_status cb_chunk_list_add(cb_chunk_list *list, cb_chunk_type type, uint16_t version,
                            const cb_writer *content, cb_pack_effort effort, cb_error *error)
{
    if (content->size > LZ4_MAX_INPUT_SIZE) {
        return CB_FAIL(error, CB_ERR_INPUT,
                       "a chunk is larger than the limit of 2 GB; lower settings.tile_size");
    }
    if (content->failed || !CB_RESERVE(*list, list->count + 1)) {
        return CB_FAIL_MEMORY(error);
    }
    uint8_t *room = malloc(content->size + 1);
    const int packed =
        room ? compress((const char *)content->data, (int)content->size, effort, (char *)room) : -1;
    if (packed < 0) {
        free(room);
        return CB_FAIL_MEMORY(error);
    }
    if (packed == 0 && content->size > 0) {
        memcpy(room, content->data, content->size);
    }
    const cb_bytes stored = {room, packed > 0 ? (size_t)packed : content->size};
    list->items[list->count++] =
        (cb_stored_chunk){.type = type,
                          .version = version,
                          .codec = packed > 0 ? CB_CODEC_LZ4 : CB_CODEC_NONE,
                          .size = (uint32_t)content->size,
                          .checksum = cb_hash64(stored.data, stored.size),
                          .stored = stored};
    return CB_OK;
}

cb_status cb_chunk_list_add_output(cb_chunk_list *list, const cb_output *output, cb_error *error)
{
    for (size_t i = 0; i < output->chunks.count; i++) {
        const cb_built_chunk *chunk = &output->chunks.items[i];
        CB_TRY(cb_chunk_list_add(list, chunk->type, chunk->version, &chunk->content, CB_PACK_SMALL,
                                 error));
        list->items[list->count - 1].layer = (uint16_t)chunk->to;
    }
    return CB_OK;
}

void cb_chunk_list_free(cb_chunk_list *list)
{
    for (size_t i = 0; i < list->count; i++) {
        free((void *)list->items[i].stored.data);
    }
    free(list->items);
    *list = (cb_chunk_list){0};
}
