// A bundle is a file of chunks: a header, a directory, and the chunks' stored bytes. A world's
// table and its zones are all bundles. docs/formats/world.md gives the bytes.
#ifndef CB_STREAMING_BUNDLE_H
#define CB_STREAMING_BUNDLE_H

#include "base/hash.h"
#include "streaming/chunk.h"

#define CB_BUNDLE_VERSION 1
#define CB_BUNDLE_MAX_BYTES ((size_t)INT32_MAX)

// The eight bytes that a bundle begins with.
#define CB_MAGIC_TABLE "CBWORLD\n"
#define CB_MAGIC_ZONE "CBZONE\r\n"

typedef enum cb_codec { CB_CODEC_NONE, CB_CODEC_LZ4, CB_CODEC_BLOCKS } cb_codec;

// A line of the directory.
typedef struct cb_stored_chunk {
    cb_chunk_type type;
    uint16_t version, layer;
    uint32_t variant; // Zero if it exists in every state. See cb_zone_when.
    uint32_t codec;
    uint32_t size;     // Decompressed.
    uint64_t checksum; // Of the stored bytes.
    cb_bytes stored;
} cb_stored_chunk;

// A view of bytes that cb_bundle_open has checked, and that the caller still owns.
typedef struct cb_bundle {
    cb_bytes bytes;
    uint32_t chunk_count;
    cb_digest digest; // Of the header and directory, which hold every chunk's checksum.
} cb_bundle;

typedef struct cb_bundle_cursor {
    cb_reader directory, contents;
} cb_bundle_cursor;

// Checks every byte against its checksum. It allocates and decompresses nothing.
cb_status cb_bundle_open(cb_bytes bytes, const char *magic, cb_bundle *bundle, cb_error *error);

// The same for the start of a file, as far as the end of its directory. The lines can then be read,
// but not the chunks' bytes.
cb_status cb_bundle_open_head(cb_bytes start, const char *magic, cb_bundle *bundle,
                              cb_error *error);

cb_bundle_cursor cb_bundle_begin(const cb_bundle *bundle);

// Returns false after the last chunk.
bool cb_bundle_next(cb_bundle_cursor *cursor, cb_stored_chunk *stored);

// Decompresses the first chunk of that type that exists in every state, or returns CB_NOT_FOUND.
cb_status cb_bundle_unpack(const cb_bundle *bundle, cb_chunk_type type,
                           const cb_allocator *allocator, cb_chunk *chunk, cb_error *error);

// Decompresses into new memory, which cb_chunk_free releases. A zeroed chunk may be freed too.
cb_status cb_chunk_unpack(const cb_stored_chunk *stored, const cb_allocator *allocator,
                          cb_chunk *chunk, cb_error *error);
void cb_chunk_free(const cb_allocator *allocator, cb_chunk *chunk);

// Of the file that these chunks would make.
uint64_t cb_bundle_size(const cb_stored_chunk *chunks, size_t count);

// Appends the header and directory, for which it needs only the size of each chunk's stored bytes,
// and returns the bundle's digest.
cb_digest cb_bundle_write_head(const char *magic, const cb_stored_chunk *chunks, size_t count,
                               cb_writer *writer);

// Appends the whole bundle.
cb_digest cb_bundle_write(const char *magic, const cb_stored_chunk *chunks, size_t count,
                          cb_writer *writer);

#endif
