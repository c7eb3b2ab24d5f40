#include "streaming/asset_list.h"

#include "base/status.h"

enum { LINE_SIZE = 17 };

void cb_asset_list_put(cb_writer *list, cb_digest id, bool is_here)
{
    cb_writer_u64(list, id.low);
    cb_writer_u64(list, id.high);
    cb_writer_u8(list, is_here);
}

static bool next_asset_chunk(cb_bundle_cursor *chunks, cb_stored_chunk *chunk)
{
    while (cb_bundle_next(chunks, chunk)) {
        if (chunk->layer == CB_ASSET_LAYER) {
            return true;
        }
    }
    return false;
}

bool cb_asset_list_next(cb_asset_cursor *cursor, cb_listed_asset *asset)
{
    *asset = (cb_listed_asset){0};
    asset->id.low = cb_reader_u64(&cursor->list);
    asset->id.high = cb_reader_u64(&cursor->list);
    const uint8_t is_here = cb_reader_u8(&cursor->list);
    asset->is_here = is_here == 1;
    return !cursor->list.failed && is_here <= 1 &&
           (!is_here || next_asset_chunk(&cursor->chunks, &asset->chunk));
}

static bool makes_sense(cb_asset_cursor cursor)
{
    cb_listed_asset asset;
    cb_digest last = {0};
    for (uint32_t i = 0; i < cursor.count; i++) {
        if (!cb_asset_list_next(&cursor, &asset) || asset.chunk.variant != 0 ||
            (i > 0 && cb_digest_compare(last, asset.id) >= 0)) {
            return false;
        }
        last = asset.id;
    }
    return cb_reader_done(&cursor.list) && !next_asset_chunk(&cursor.chunks, &asset.chunk);
}

cb_status cb_asset_list_open(const cb_bundle *zone, cb_asset_cursor *cursor, cb_error *error)
{
    *cursor = (cb_asset_cursor){.chunks = cb_bundle_begin(zone)};
    cb_bundle_cursor search = cursor->chunks;
    cb_stored_chunk list;
    if (cb_bundle_next(&search, &list) && list.type == CB_CHUNK_ASSET_LIST) {
        const cb_chunk head = {.type = list.type, .version = list.version};
        CB_TRY(cb_chunk_check_version(&head, CB_ASSET_LIST_VERSION, "its list of assets", error));
        cursor->count = (uint32_t)(list.stored.size / LINE_SIZE);
        cursor->list = cb_reader_of(list.stored);
        cursor->list.failed = list.codec != CB_CODEC_NONE;
    }
    if (!makes_sense(*cursor)) {
        return CB_FAIL(error, CB_ERR_CORRUPT,
                       "damaged: its list of assets does not match its chunks");
    }
    return CB_OK;
}
