#include "streaming/bundle.h"

#include "base/memory.h"
#include "base/status.h"
#include "streaming/blocks.h"

#include <lz4.h>
#include <string.h>

enum { MAGIC_SIZE = 8, CHECKSUM_SIZE = 8, HEADER_SIZE = 24, LINE_SIZE = 32 };

// No LZ4 block grows by more, so a file cannot ask for more memory than its size justifies.
enum { MAX_LZ4_RATIO = 255 };

static size_t head_size(uint32_t chunk_count)
{
    return HEADER_SIZE + (size_t)chunk_count * LINE_SIZE + CHECKSUM_SIZE;
}

// Reads a checksum, and compares it with that of all the bytes before it.
static bool checksum_holds(cb_reader *reader)
{
    const size_t covered = reader->offset;
    const uint64_t checksum = cb_reader_u64(reader);
    return !reader->failed && checksum == cb_hash64(reader->data, covered);
}

static cb_status check_head(cb_bytes bytes, const char *magic, uint32_t *chunk_count,
                            cb_error *error)
{
    cb_reader reader = cb_reader_of(bytes);
    const uint8_t *found = cb_reader_take(&reader, MAGIC_SIZE, 1);
    if (!found || memcmp(found, magic, MAGIC_SIZE) != 0) {
        return CB_FAIL(error, CB_ERR_CORRUPT,
                       "damaged: it does not begin as this kind of file does");
    }
    const uint32_t version = cb_reader_u32(&reader);
    *chunk_count = cb_reader_u32(&reader);
    if (!checksum_holds(&reader) || version == 0) {
        return CB_FAIL(error, CB_ERR_CORRUPT, "damaged: its header fails its checksum");
    }
    if (version > CB_BUNDLE_VERSION) {
        return CB_FAIL(error, CB_ERR_VERSION, "format version %u is newer than Citybake %s reads",
                       version, cb_version());
    }
    cb_reader_take(&reader, *chunk_count, LINE_SIZE);
    if (!checksum_holds(&reader)) {
        return CB_FAIL(error, CB_ERR_CORRUPT, "damaged: its directory %s",
                       reader.failed ? "is cut short" : "fails its checksum");
    }
    return CB_OK;
}

static cb_status check_contents(const cb_bundle *bundle, cb_error *error)
{
    cb_bundle_cursor cursor = cb_bundle_begin(bundle);
    cb_stored_chunk chunk;
    for (uint32_t i = 0; i < bundle->chunk_count; i++) {
        const size_t offset = cursor.contents.offset;
        if (!cb_bundle_next(&cursor, &chunk)) {
            return CB_FAIL(error, CB_ERR_CORRUPT, "damaged: it is cut short in chunk %u", i);
        }
        if (cb_hash64(chunk.stored.data, chunk.stored.size) != chunk.checksum) {
            return CB_FAIL(error, CB_ERR_CORRUPT,
                           "damaged: chunk %u, from byte %zu, fails its checksum", i, offset);
        }
    }
    if (!cb_reader_done(&cursor.contents)) {
        return CB_FAIL(error, CB_ERR_CORRUPT, "damaged: it goes on after its last chunk");
    }
    return CB_OK;
}

cb_status cb_bundle_open_head(cb_bytes start, const char *magic, cb_bundle *bundle, cb_error *error)
{
    *bundle = (cb_bundle){.bytes = start};
    CB_TRY(check_head(start, magic, &bundle->chunk_count, error));
    bundle->digest = cb_hash128(start.data, head_size(bundle->chunk_count));
    return CB_OK;
}

cb_status cb_bundle_open(cb_bytes bytes, const char *magic, cb_bundle *bundle, cb_error *error)
{
    cb_bundle opened;
    CB_TRY(cb_bundle_open_head(bytes, magic, &opened, error));
    CB_TRY(check_contents(&opened, error));
    *bundle = opened;
    return CB_OK;
}

cb_bundle_cursor cb_bundle_begin(const cb_bundle *bundle)
{
    const size_t head = head_size(bundle->chunk_count);
    return (cb_bundle_cursor){
        .directory = {bundle->bytes.data, head - CHECKSUM_SIZE, HEADER_SIZE, false},
        .contents = {bundle->bytes.data, bundle->bytes.size, head, false}};
}

bool cb_bundle_next(cb_bundle_cursor *cursor, cb_stored_chunk *stored)
{
    cb_reader *line = &cursor->directory;
    stored->type = cb_reader_u32(line);
    stored->version = cb_reader_u16(line);
    stored->layer = cb_reader_u16(line);
    stored->variant = cb_reader_u32(line);
    stored->codec = cb_reader_u32(line);
    stored->size = cb_reader_u32(line);
    stored->stored.size = cb_reader_u32(line);
    stored->checksum = cb_reader_u64(line);
    stored->stored.data = cb_reader_take(&cursor->contents, stored->stored.size, 1);
    return !line->failed && stored->stored.data;
}

// Passes over other types, and over chunks that exist only in some states.
static bool next_of(cb_bundle_cursor *cursor, cb_chunk_type type, cb_stored_chunk *stored)
{
    while (cb_bundle_next(cursor, stored)) {
        if (stored->type == type && stored->variant == 0) {
            return true;
        }
    }
    return false;
}

cb_status cb_bundle_unpack(const cb_bundle *bundle, cb_chunk_type type,
                           const cb_allocator *allocator, cb_chunk *chunk, cb_error *error)
{
    cb_bundle_cursor cursor = cb_bundle_begin(bundle);
    cb_stored_chunk stored;
    if (!next_of(&cursor, type, &stored)) {
        return CB_FAIL(error, CB_NOT_FOUND, "it has no %c%c%c%c chunk", (char)type,
                       (char)(type >> 8), (char)(type >> 16), (char)(type >> 24));
    }
    return cb_chunk_unpack(&stored, allocator, chunk, error);
}

static bool sizes_agree(const cb_stored_chunk *chunk)
{
    if (chunk->codec == CB_CODEC_NONE) {
        return chunk->size == chunk->stored.size;
    }
    return chunk->size <= LZ4_MAX_INPUT_SIZE && chunk->stored.size <= INT32_MAX &&
           chunk->size / MAX_LZ4_RATIO <= chunk->stored.size;
}

static cb_status decode(const cb_stored_chunk *chunk, const cb_allocator *allocator,
                        uint8_t *content)
{
    if (chunk->codec == CB_CODEC_NONE) {
        memcpy(content, chunk->stored.data, chunk->size);
        return CB_OK;
    }
    if (chunk->codec == CB_CODEC_BLOCKS) {
        return cb_blocks_decode(chunk->stored, allocator, content, chunk->size);
    }
    const int size = LZ4_decompress_safe((const char *)chunk->stored.data, (char *)content,
                                         (int)chunk->stored.size, (int)chunk->size);
    return size == (int)chunk->size ? CB_OK : CB_ERR_CORRUPT;
}

cb_status cb_chunk_unpack(const cb_stored_chunk *stored, const cb_allocator *allocator,
                          cb_chunk *chunk, cb_error *error)
{
    if (stored->codec > CB_CODEC_BLOCKS) {
        return CB_FAIL(error, CB_ERR_VERSION, "a chunk's codec %u is newer than Citybake %s reads",
                       stored->codec, cb_version());
    }
    if (!sizes_agree(stored)) {
        return CB_FAIL(error, CB_ERR_CORRUPT, "damaged: a chunk of %zu bytes claims to hold %u",
                       stored->stored.size, stored->size);
    }
    uint8_t *content = cb_allocate_raw(allocator, stored->size, 1);
    if (!content) {
        return CB_FAIL_MEMORY(error);
    }
    const cb_status status = decode(stored, allocator, content);
    if (status != CB_OK) {
        cb_release(allocator, content);
        return status == CB_ERR_MEMORY
                   ? CB_FAIL_MEMORY(error)
                   : CB_FAIL(error, CB_ERR_CORRUPT, "damaged: a chunk does not decompress");
    }
    *chunk = (cb_chunk){.type = stored->type,
                        .version = stored->version,
                        .layer = stored->layer,
                        .content = {content, stored->size}};
    return CB_OK;
}

void cb_chunk_free(const cb_allocator *allocator, cb_chunk *chunk)
{
    cb_release(allocator, (void *)chunk->content.data);
    *chunk = (cb_chunk){0};
}

uint64_t cb_bundle_size(const cb_stored_chunk *chunks, size_t count)
{
    uint64_t size = head_size((uint32_t)count);
    for (size_t i = 0; i < count; i++) {
        size += chunks[i].stored.size;
    }
    return size;
}

static void write_checksum(cb_writer *writer, size_t start)
{
    if (!writer->failed) {
        cb_writer_u64(writer, cb_hash64(writer->data + start, writer->size - start));
    }
}

cb_digest cb_bundle_write_head(const char *magic, const cb_stored_chunk *chunks, size_t count,
                               cb_writer *writer)
{
    const size_t start = writer->size;
    cb_writer_put(writer, magic, MAGIC_SIZE);
    cb_writer_u32(writer, CB_BUNDLE_VERSION);
    cb_writer_u32(writer, (uint32_t)count);
    write_checksum(writer, start);
    for (size_t i = 0; i < count; i++) {
        cb_writer_u32(writer, chunks[i].type);
        cb_writer_u16(writer, chunks[i].version);
        cb_writer_u16(writer, chunks[i].layer);
        cb_writer_u32(writer, chunks[i].variant);
        cb_writer_u32(writer, chunks[i].codec);
        cb_writer_u32(writer, chunks[i].size);
        cb_writer_u32(writer, (uint32_t)chunks[i].stored.size);
        cb_writer_u64(writer, chunks[i].checksum);
    }
    write_checksum(writer, start);
    if (writer->failed) {
        return (cb_digest){0};
    }
    return cb_hash128(writer->data + start, writer->size - start);
}

cb_digest cb_bundle_write(const char *magic, const cb_stored_chunk *chunks, size_t count,
                          cb_writer *writer)
{
    const cb_digest digest = cb_bundle_write_head(magic, chunks, count, writer);
    for (size_t i = 0; i < count; i++) {
        cb_writer_put(writer, chunks[i].stored.data, chunks[i].stored.size);
    }
    return digest;
}
