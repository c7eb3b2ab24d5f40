// Little-endian reading and writing. A failure stays set, so code handles a whole record and checks
// once.
#ifndef CB_BASE_BYTES_H
#define CB_BASE_BYTES_H

#include "citybake/core.h"

typedef struct cb_bytes {
    const uint8_t *data;
    size_t size;
} cb_bytes;

typedef struct cb_reader {
    const uint8_t *data;
    size_t size, offset;
    bool failed;
} cb_reader;

// Starts zeroed, grows on malloc, and ends with cb_writer_free.
typedef struct cb_writer {
    uint8_t *data;
    size_t size, capacity;
    bool failed;
} cb_writer;

static inline cb_reader cb_reader_of(cb_bytes bytes)
{
    return (cb_reader){bytes.data, bytes.size, 0, false};
}

// Returns the next `count` items, or NULL if they are not all there. `item_size` is never zero.
const uint8_t *cb_reader_take(cb_reader *reader, size_t count, size_t item_size);

// Each returns zero after a failure.
uint8_t cb_reader_u8(cb_reader *reader);
uint16_t cb_reader_u16(cb_reader *reader);
uint32_t cb_reader_u32(cb_reader *reader);
uint64_t cb_reader_u64(cb_reader *reader);
int32_t cb_reader_i32(cb_reader *reader);
float cb_reader_f32(cb_reader *reader);
double cb_reader_f64(cb_reader *reader);
cb_vec3 cb_reader_vec3(cb_reader *reader);

// Fails unless the number is in the range, which NaN never is.
double cb_reader_f64_within(cb_reader *reader, double least, double most);

// Reads a u32 count, and fails unless that many items of at least `item_size` bytes could follow.
uint32_t cb_reader_count(cb_reader *reader, size_t item_size);

// A u32 length, the text and a zero byte. Points into the reader's data, or is "" after a failure.
const char *cb_reader_text(cb_reader *reader);

// Seven bits a byte, lowest first, with the sign in the lowest bit.
int64_t cb_reader_varint(cb_reader *reader);

// Everything was read, and nothing is left over.
static inline bool cb_reader_done(const cb_reader *reader)
{
    return !reader->failed && reader->offset == reader->size;
}

// Appends `size` bytes for the caller to fill, or returns NULL.
uint8_t *cb_writer_extend(cb_writer *writer, size_t size);
void cb_writer_put(cb_writer *writer, const void *data, size_t size);
void cb_writer_u8(cb_writer *writer, uint8_t value);
void cb_writer_u16(cb_writer *writer, uint16_t value);
void cb_writer_u32(cb_writer *writer, uint32_t value);
void cb_writer_u64(cb_writer *writer, uint64_t value);
void cb_writer_i32(cb_writer *writer, int32_t value);
void cb_writer_f32(cb_writer *writer, float value);
void cb_writer_f64(cb_writer *writer, double value);
void cb_writer_floats(cb_writer *writer, const float *values, size_t count);
void cb_writer_vec3(cb_writer *writer, cb_vec3 value);
void cb_writer_text(cb_writer *writer, const char *text);
void cb_writer_varint(cb_writer *writer, int64_t value);
void cb_writer_free(cb_writer *writer);

static inline cb_bytes cb_writer_bytes(const cb_writer *writer)
{
    return (cb_bytes){writer->data, writer->size};
}

#endif
