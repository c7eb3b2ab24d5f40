#include "base/bytes.h"

#include "base/memory.h"

#include <string.h>

const uint8_t *cb_reader_take(cb_reader *reader, size_t count, size_t item_size)
{
    // The data chooses `count`, so multiplying first could wrap and pass the check.
    if (reader->failed || !reader->data || count > (reader->size - reader->offset) / item_size) {
        reader->failed = true;
        return NULL;
    }
    const uint8_t *items = reader->data + reader->offset;
    reader->offset += count * item_size;
    return items;
}

static uint64_t read_integer(cb_reader *reader, size_t size)
{
    const uint8_t *bytes = cb_reader_take(reader, size, 1);
    uint64_t value = 0;
    for (size_t i = 0; bytes && i < size; i++) {
        value |= (uint64_t)bytes[i] << (8 * i);
    }
    return value;
}

uint8_t cb_reader_u8(cb_reader *reader)
{
    return (uint8_t)read_integer(reader, 1);
}

uint16_t cb_reader_u16(cb_reader *reader)
{
    return (uint16_t)read_integer(reader, 2);
}

uint32_t cb_reader_u32(cb_reader *reader)
{
    return (uint32_t)read_integer(reader, 4);
}

uint64_t cb_reader_u64(cb_reader *reader)
{
    return read_integer(reader, 8);
}

int32_t cb_reader_i32(cb_reader *reader)
{
    return (int32_t)cb_reader_u32(reader);
}

float cb_reader_f32(cb_reader *reader)
{
    const uint32_t bits = cb_reader_u32(reader);
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

double cb_reader_f64(cb_reader *reader)
{
    const uint64_t bits = cb_reader_u64(reader);
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

double cb_reader_f64_within(cb_reader *reader, double least, double most)
{
    const double value = cb_reader_f64(reader);
    reader->failed |= !(value >= least && value <= most);
    return value;
}

cb_vec3 cb_reader_vec3(cb_reader *reader)
{
    cb_vec3 value;
    value.x = cb_reader_f64(reader);
    value.y = cb_reader_f64(reader);
    value.z = cb_reader_f64(reader);
    return value;
}

uint32_t cb_reader_count(cb_reader *reader, size_t item_size)
{
    const uint32_t count = cb_reader_u32(reader);
    reader->failed |= count > (reader->size - reader->offset) / item_size;
    return reader->failed ? 0 : count;
}

const char *cb_reader_text(cb_reader *reader)
{
    const size_t length = cb_reader_count(reader, 1);
    const uint8_t *text = cb_reader_take(reader, length + 1, 1);
    if (!text || memchr(text, 0, length + 1) != text + length) {
        reader->failed = true;
        return "";
    }
    return (const char *)text;
}

int64_t cb_reader_varint(cb_reader *reader)
{
    uint64_t bits = 0;
    for (int shift = 0; shift < 64 && !reader->failed && reader->offset < reader->size;
         shift += 7) {
        const uint8_t byte = reader->data[reader->offset++];
        bits |= (uint64_t)(byte & 0x7F) << shift;
        if (byte < 0x80) {
            return (int64_t)((bits >> 1) ^ (0 - (bits & 1)));
        }
    }
    reader->failed = true;
    return 0;
}

uint8_t *cb_writer_extend(cb_writer *writer, size_t size)
{
    writer->failed |= size >= SIZE_MAX - writer->size;
    if (!writer->failed && writer->size + size >= writer->capacity) {
        writer->data = cb_grow(writer->data, &writer->capacity, writer->size + size + 1, 1);
        writer->failed = writer->size + size >= writer->capacity;
    }
    if (writer->failed) {
        return NULL;
    }
    writer->size += size;
    return writer->data + writer->size - size;
}

void cb_writer_put(cb_writer *writer, const void *data, size_t size)
{
    uint8_t *room = cb_writer_extend(writer, size);
    if (room && size > 0) {
        memcpy(room, data, size);
    }
}

static void write_integer(cb_writer *writer, uint64_t value, size_t size)
{
    uint8_t *room = cb_writer_extend(writer, size);
    for (size_t i = 0; room && i < size; i++) {
        room[i] = (uint8_t)(value >> (8 * i));
    }
}

void cb_writer_u8(cb_writer *writer, uint8_t value)
{
    write_integer(writer, value, 1);
}

void cb_writer_u16(cb_writer *writer, uint16_t value)
{
    write_integer(writer, value, 2);
}

void cb_writer_u32(cb_writer *writer, uint32_t value)
{
    write_integer(writer, value, 4);
}

void cb_writer_u64(cb_writer *writer, uint64_t value)
{
    write_integer(writer, value, 8);
}

void cb_writer_i32(cb_writer *writer, int32_t value)
{
    cb_writer_u32(writer, (uint32_t)value);
}

void cb_writer_f32(cb_writer *writer, float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    cb_writer_u32(writer, bits);
}

void cb_writer_f64(cb_writer *writer, double value)
{
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    cb_writer_u64(writer, bits);
}

void cb_writer_floats(cb_writer *writer, const float *values, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        cb_writer_f32(writer, values[i]);
    }
}

void cb_writer_vec3(cb_writer *writer, cb_vec3 value)
{
    cb_writer_f64(writer, value.x);
    cb_writer_f64(writer, value.y);
    cb_writer_f64(writer, value.z);
}

void cb_writer_text(cb_writer *writer, const char *text)
{
    const size_t length = strlen(text);
    writer->failed |= length >= UINT32_MAX;
    cb_writer_u32(writer, (uint32_t)length);
    cb_writer_put(writer, text, length + 1);
}

void cb_writer_varint(cb_writer *writer, int64_t value)
{
    uint64_t bits = ((uint64_t)value << 1) ^ (value < 0 ? UINT64_MAX : 0);
    for (; bits >= 0x80; bits >>= 7) {
        cb_writer_u8(writer, (uint8_t)(bits | 0x80));
    }
    cb_writer_u8(writer, (uint8_t)bits);
}

void cb_writer_free(cb_writer *writer)
{
    free(writer->data);
    *writer = (cb_writer){0};
}
