#include "runtime/save_file.h"

#include "base/hash.h"
#include "base/status.h"

#include <string.h>

enum { MAGIC_BYTES = 8, CHECKSUM_BYTES = 8 };

cb_writer cb_save_begin(const cb_save_format *format, void *buffer, size_t size)
{
    // A writer grows unless it has a byte to spare, which only formatted text would use.
    cb_writer writer = {.data = buffer, .capacity = size + 1};
    cb_writer_put(&writer, format->magic, MAGIC_BYTES);
    cb_writer_u32(&writer, format->version);
    return writer;
}

void cb_save_end(cb_writer *writer)
{
    cb_writer_u64(writer, cb_hash64(writer->data, writer->size));
}

cb_status cb_save_open(const cb_save_format *format, cb_bytes bytes, cb_reader *reader,
                       cb_error *error)
{
    if (bytes.size < CB_SAVE_FRAME_BYTES || memcmp(bytes.data, format->magic, MAGIC_BYTES) != 0) {
        return CB_FAIL(error, CB_ERR_CORRUPT, "this is not a Citybake %s, or it is cut short",
                       format->name);
    }
    const size_t size = bytes.size - CHECKSUM_BYTES;
    cb_reader tail = cb_reader_of((cb_bytes){bytes.data + size, CHECKSUM_BYTES});
    if (cb_reader_u64(&tail) != cb_hash64(bytes.data, size)) {
        return CB_FAIL(error, CB_ERR_CORRUPT, "the %s is damaged: its checksum does not match",
                       format->name);
    }
    *reader = (cb_reader){.data = bytes.data, .size = size, .offset = MAGIC_BYTES};
    const uint32_t version = cb_reader_u32(reader);
    if (version > format->version) {
        return CB_FAIL(error, CB_ERR_VERSION,
                       "the %s has format %u, and this Citybake reads up to %u; upgrade",
                       format->name, version, format->version);
    }
    return CB_OK;
}

cb_status cb_save_check_done(const cb_save_format *format, const cb_reader *reader, cb_error *error)
{
    return cb_reader_done(reader)
               ? CB_OK
               : CB_FAIL(error, CB_ERR_CORRUPT, "the %s is damaged near byte %zu", format->name,
                         reader->offset);
}
