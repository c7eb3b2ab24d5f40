// The codec of what ships: a run of blocks, each of which decodes without the others.
#ifndef CB_STREAMING_BLOCKS_H
#define CB_STREAMING_BLOCKS_H

#include "base/bytes.h"

// The most that a block holds, which is also the most scratch memory that decoding takes.
#define CB_BLOCK_BYTES ((size_t)128 * 1024)

typedef struct cb_block {
    uint32_t size;
    uint8_t shift;   // Of its shuffle. Zero for none.
    cb_bytes stored; // An LZ4 block, or if it is `size` bytes long, the content itself.
} cb_block;

void cb_block_write(const cb_block *block, cb_writer *writer);

// Fills exactly `size` bytes. CB_ERR_CORRUPT or CB_ERR_MEMORY, without a message.
cb_status cb_blocks_decode(cb_bytes stored, const cb_allocator *allocator, uint8_t *content,
                           size_t size);

#endif
