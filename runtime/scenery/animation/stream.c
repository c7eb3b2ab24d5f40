#include "runtime/scenery/animation/stream.h"

#include "base/memory.h"
#include "base/status.h"
#include "streaming/blocks.h"

#include <lz4.h>
#include <stdio.h>
#include <string.h>

// An asset's zone has two chunks, so this much of its start holds the directory.
enum { START_BYTES = 1024, SIZES_BYTES = 8, CHECKSUM_BYTES = 8, MAX_LZ4_RATIO = 255 };

#define DAMAGED(error, ...) CB_FAIL(error, CB_ERR_CORRUPT, "damaged: " __VA_ARGS__)

static cb_status read_span(const cb_vertex_stream *self, cb_file_span span, uint8_t *bytes,
                           cb_error *error)
{
    if (span.at > self->file_size || span.size > self->file_size - span.at) {
        return DAMAGED(error, "it points beyond its end");
    }
    const cb_status status =
        self->files.read(self->files.user, self->file, span.at, bytes, (size_t)span.size);
    return status == CB_OK ? CB_OK
                           : CB_FAIL(error, CB_ERR_IO, "the read at byte %llu failed",
                                     (unsigned long long)span.at);
}

// It ends with the checksum of all before.
static bool is_sealed(const uint8_t *bytes, size_t size)
{
    cb_reader tail = cb_reader_of((cb_bytes){bytes + size - CHECKSUM_BYTES, CHECKSUM_BYTES});
    return cb_reader_u64(&tail) == cb_hash64(bytes, size - CHECKSUM_BYTES);
}

// The animation is the zone's last chunk.
static cb_status locate(const cb_vertex_stream *self, cb_digest digest, uint64_t *at,
                        cb_error *error)
{
    uint8_t start[START_BYTES];
    const size_t size = (size_t)CB_MIN(self->file_size, sizeof start);
    CB_TRY(read_span(self, (cb_file_span){0, size}, start, error));
    cb_bundle bundle;
    CB_TRY(cb_bundle_open_head((cb_bytes){start, size}, CB_MAGIC_ZONE, &bundle, error));
    cb_bundle_cursor cursor = cb_bundle_begin(&bundle);
    cb_stored_chunk last = {0};
    for (uint32_t i = 0; i < bundle.chunk_count; i++) {
        (void)cb_bundle_next(&cursor, &last);
    }
    if (!cb_digest_equal(bundle.digest, digest) || last.type != CB_CHUNK_ANIMATION ||
        last.codec != CB_CODEC_NONE || last.stored.size > self->file_size) {
        return DAMAGED(error, "it holds another zone");
    }
    *at = self->file_size - last.stored.size;
    return cb_chunk_check_version(&(cb_chunk){.version = last.version}, CB_ANIMATION_VERSION,
                                  "the animation", error);
}

static cb_status unpack_head(cb_vertex_stream *self, cb_bytes sealed, size_t size, cb_error *error)
{
    if (!is_sealed(sealed.data, sealed.size)) {
        return DAMAGED(error, "its mesh fails its checksum");
    }
    const cb_bytes blocks = {sealed.data + SIZES_BYTES, sealed.size - SIZES_BYTES - CHECKSUM_BYTES};
    uint8_t *plain = cb_allocate_raw(&self->allocator, size, 1);
    cb_status status =
        plain ? cb_blocks_decode(blocks, &self->allocator, plain, size) : CB_ERR_MEMORY;
    if (status == CB_OK) {
        status =
            cb_animation_head_read((cb_bytes){plain, size}, &self->allocator, &self->head, error);
    } else {
        status = status == CB_ERR_MEMORY ? CB_FAIL_MEMORY(error)
                                         : DAMAGED(error, "its mesh does not decompress");
    }
    cb_release(&self->allocator, plain);
    return status;
}

static cb_status read_head(cb_vertex_stream *self, uint64_t at, cb_error *error)
{
    uint8_t sizes[SIZES_BYTES];
    CB_TRY(read_span(self, (cb_file_span){at, sizeof sizes}, sizes, error));
    cb_reader reader = cb_reader_of((cb_bytes){sizes, sizeof sizes});
    const uint32_t stored = cb_reader_u32(&reader), size = cb_reader_u32(&reader);
    const cb_file_span span = {at, (uint64_t)SIZES_BYTES + stored + CHECKSUM_BYTES};
    if (span.size > self->file_size - at || size / MAX_LZ4_RATIO > stored) {
        return DAMAGED(error, "its mesh does not fit in it");
    }
    uint8_t *sealed = cb_allocate_raw(&self->allocator, (size_t)span.size, 1);
    cb_status status = sealed ? read_span(self, span, sealed, error) : CB_FAIL_MEMORY(error);
    if (status == CB_OK) {
        status = unpack_head(self, (cb_bytes){sealed, (size_t)span.size}, size, error);
    }
    cb_release(&self->allocator, sealed);
    CB_TRY(status);
    self->keys_at = at + span.size;
    self->records_at =
        self->keys_at + (uint64_t)cb_animation_key_count(&self->head) * CB_ANIMATION_KEY_SIZE;
    return self->records_at < self->file_size ? CB_OK : DAMAGED(error, "it has no frames");
}

static cb_status take_room(cb_vertex_stream *self, cb_error *error)
{
    const cb_animation_head *head = &self->head;
    const size_t size = cb_frame_size(head);
    const size_t coded = CB_JOINT_CHANNELS * sizeof(int64_t) * head->joint_count +
                         3 * sizeof(uint16_t) * head->vertex_count;
    self->record_capacity =
        CB_RECORD_HEAD_SIZE + (size_t)LZ4_compressBound((int)size) + CB_RECORD_TAIL_SIZE;
    self->record = cb_allocate_raw(&self->allocator, self->record_capacity, 1);
    self->plain = cb_allocate_raw(&self->allocator, size, 1);
    self->memory_bytes += head->memory_bytes + self->record_capacity + size + 2 * coded;
    return self->record && self->plain &&
                   cb_coded_frame_make(head, &self->allocator, &self->older.coded) &&
                   cb_coded_frame_make(head, &self->allocator, &self->newer.coded)
               ? CB_OK
               : CB_FAIL_MEMORY(error);
}

static cb_status open_zone(cb_vertex_stream *self, const cb_store *store, uint32_t zone,
                           cb_error *error)
{
    uint64_t at = 0;
    CB_TRY(cb_store_open_zone_file(store, zone, &self->file, error));
    self->is_open = true;
    self->file_size = store->table.zones[zone].stored_bytes;
    CB_TRY(locate(self, store->table.zones[zone].digest, &at, error));
    CB_TRY(read_head(self, at, error));
    return take_room(self, error);
}

static cb_status blame(const cb_vertex_stream *self, cb_status status, cb_error *error)
{
    if (status != CB_OK) {
        cb_error_prefix(error, "%s", self->label);
    }
    return cb_store_advise(status, error);
}

cb_status cb_vertex_stream_open(const cb_store *store, const char *name, cb_vertex_stream *stream,
                                cb_error *error)
{
    static const char wording[] = "/, vertex animation ";
    *stream = (cb_vertex_stream){.allocator = store->allocator,
                                 .files = store->files,
                                 .older.number = CB_NO_FRAME,
                                 .newer.number = CB_NO_FRAME};
    uint32_t zone = 0;
    CB_TRY(cb_animation_find(store, name, &zone, error));
    stream->file_name = cb_zone_file_name_of(store->table.zones[zone].digest);
    const size_t size =
        strlen(store->path) + sizeof stream->file_name + sizeof wording + strlen(name);
    stream->label = cb_allocate(&stream->allocator, size, 1);
    if (!stream->label) {
        return CB_FAIL_MEMORY(error);
    }
    stream->memory_bytes = size;
    snprintf(stream->label, size, "%s/%s%s%s", store->path, stream->file_name.text, wording + 1,
             name);
    return blame(stream, open_zone(stream, store, zone, error), error);
}

void cb_vertex_stream_close(cb_vertex_stream *stream)
{
    const cb_allocator *allocator = &stream->allocator;
    if (stream->is_open) {
        stream->files.close(stream->files.user, stream->file);
    }
    cb_coded_frame_free(allocator, &stream->older.coded);
    cb_coded_frame_free(allocator, &stream->newer.coded);
    cb_animation_head_free(allocator, &stream->head);
    cb_release(allocator, stream->record);
    cb_release(allocator, stream->plain);
    cb_release(allocator, stream->label);
    *stream = (cb_vertex_stream){0};
}

static cb_status find_key(const cb_vertex_stream *self, uint32_t number, cb_file_span *record,
                          cb_error *error)
{
    uint8_t line[CB_ANIMATION_KEY_SIZE];
    const uint64_t at = self->keys_at + number / self->head.key_interval * sizeof line;
    CB_TRY(read_span(self, (cb_file_span){at, sizeof line}, line, error));
    cb_reader reader = cb_reader_of((cb_bytes){line, sizeof line});
    record->at = self->records_at + cb_reader_u32(&reader);
    record->size = cb_reader_u32(&reader);
    return CB_OK;
}

// A failure leaves both frames as they were.
static cb_status read_frame(cb_vertex_stream *self, uint32_t number, cb_file_span record,
                            cb_error *error)
{
    const size_t size = (size_t)record.size, frame_size = cb_frame_size(&self->head);
    const size_t wrapping = CB_RECORD_HEAD_SIZE + CB_RECORD_TAIL_SIZE;
    if (size <= wrapping || size > self->record_capacity) {
        return DAMAGED(error, "frame %u cannot have %zu bytes", number, size);
    }
    CB_TRY(read_span(self, record, self->record, error));
    cb_reader reader = cb_reader_of((cb_bytes){self->record, size});
    if (!is_sealed(self->record, size) || cb_reader_u32(&reader) != number) {
        return DAMAGED(error, "frame %u, from byte %llu, fails its checksum", number,
                       (unsigned long long)record.at);
    }
    const cb_held_frame next = {self->older.coded, number, record, cb_reader_u32(&reader)};
    const bool is_key = number % self->head.key_interval == 0;
    if (LZ4_decompress_safe((const char *)self->record + CB_RECORD_HEAD_SIZE, (char *)self->plain,
                            (int)(size - wrapping), (int)frame_size) != (int)frame_size) {
        return DAMAGED(error, "frame %u does not decompress", number);
    }
    cb_frame_decode(&self->head, is_key ? NULL : &self->newer.coded, self->plain, &next.coded);
    self->older = self->newer;
    self->newer = next;
    return CB_OK;
}

static cb_file_span next_record(const cb_held_frame *frame)
{
    return (cb_file_span){frame->record.at + frame->record.size, frame->next_size};
}

static cb_status reach(cb_vertex_stream *self, uint32_t number, cb_error *error)
{
    const uint32_t key = number - number % self->head.key_interval;
    if (self->newer.number > number || self->newer.number + 1 < key) {
        cb_file_span record;
        CB_TRY(find_key(self, key, &record, error));
        CB_TRY(read_frame(self, key, record, error));
    }
    while (self->newer.number < number) {
        CB_TRY(read_frame(self, self->newer.number + 1, next_record(&self->newer), error));
    }
    return CB_OK;
}

cb_status cb_vertex_stream_reach(cb_vertex_stream *stream, uint32_t number, cb_error *error)
{
    return blame(stream, reach(stream, number, error), error);
}

static cb_status check(cb_vertex_stream *self, cb_error *error)
{
    for (uint32_t number = 0; number < self->head.frame_count; number++) {
        CB_TRY(reach(self, number, error));
        cb_file_span listed = self->newer.record;
        if (number % self->head.key_interval == 0) {
            CB_TRY(find_key(self, number, &listed, error));
        }
        if (listed.at != self->newer.record.at || listed.size != self->newer.record.size) {
            return DAMAGED(error, "key frame %u is not where it is listed", number);
        }
    }
    return next_record(&self->newer).at == self->file_size
               ? CB_OK
               : DAMAGED(error, "it goes on after its last frame");
}

cb_status cb_vertex_stream_check(cb_vertex_stream *stream, cb_error *error)
{
    return blame(stream, check(stream, error), error);
}
