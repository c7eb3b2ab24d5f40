#include "streaming/blocks.h"

#include "base/maths.h"
#include "base/memory.h"
#include "streaming/shuffle.h"

#include <lz4.h>
#include <string.h>

void cb_block_write(const cb_block *block, cb_writer *writer)
{
    cb_writer_u32(writer, block->size);
    cb_writer_u32(writer, (uint32_t)block->stored.size);
    cb_writer_u8(writer, block->shift);
    cb_writer_put(writer, block->stored.data, block->stored.size);
}

static bool read_block(cb_reader *reader, size_t room, cb_block *block)
{
    block->size = cb_reader_u32(reader);
    block->stored.size = cb_reader_u32(reader);
    block->shift = cb_reader_u8(reader);
    block->stored.data = cb_reader_take(reader, block->stored.size, 1);
    return !reader->failed && block->size > 0 && block->size <= CB_MIN(room, CB_BLOCK_BYTES) &&
           block->stored.size <= block->size && block->shift <= CB_MAX_SHUFFLE_SHIFT;
}

static bool expand(const cb_block *block, uint8_t *to)
{
    if (block->stored.size == block->size) {
        memcpy(to, block->stored.data, block->size);
        return true;
    }
    return LZ4_decompress_safe((const char *)block->stored.data, (char *)to,
                               (int)block->stored.size, (int)block->size) == (int)block->size;
}

static cb_status decode(cb_reader reader, const cb_allocator *allocator, uint8_t *content,
                        size_t size, uint8_t **scratch)
{
    cb_block block;
    for (size_t done = 0; done < size; done += block.size) {
        if (!read_block(&reader, size - done, &block)) {
            return CB_ERR_CORRUPT;
        }
        if (block.shift > 0 && !*scratch) {
            *scratch = cb_allocate_raw(allocator, CB_MIN(size - done, CB_BLOCK_BYTES), 1);
            if (!*scratch) {
                return CB_ERR_MEMORY;
            }
        }
        if (!expand(&block, block.shift > 0 ? *scratch : content + done)) {
            return CB_ERR_CORRUPT;
        }
        if (block.shift > 0) {
            cb_unshuffle(*scratch, block.size, block.shift, content + done);
        }
    }
    return cb_reader_done(&reader) ? CB_OK : CB_ERR_CORRUPT;
}

cb_status cb_blocks_decode(cb_bytes stored, const cb_allocator *allocator, uint8_t *content,
                           size_t size)
{
    uint8_t *scratch = NULL;
    const cb_status status = decode(cb_reader_of(stored), allocator, content, size, &scratch);
    cb_release(allocator, scratch);
    return status;
}
