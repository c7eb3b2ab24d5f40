#include "builders/package/pack.h"

#include "base/maths.h"
#include "base/memory.h"
#include "streaming/blocks.h"
#include "streaming/shuffle.h"

#include <lz4hc.h>

// A shuffle costs time at every load, so it must save a sixteenth.
enum { MIN_BLOCK_BYTES = 256, LEAST_SAVING = 16 };

typedef struct packer {
    LZ4_streamHC_t state;
    uint8_t shuffled[CB_BLOCK_BYTES], plain_room[CB_BLOCK_BYTES], shuffled_room[CB_BLOCK_BYTES];
} packer;

// What does not shrink comes back as it is.
static cb_bytes squeeze(packer *self, cb_bytes bytes, uint8_t *room)
{
    const int size =
        LZ4_compress_HC_extStateHC(&self->state, (const char *)bytes.data, (char *)room,
                                   (int)bytes.size, (int)bytes.size - 1, LZ4HC_CLEVEL_DEFAULT);
    return size > 0 ? (cb_bytes){room, (size_t)size} : bytes;
}

// The fast compressor ranks the shuffles. Zero if none looks better than the bytes as they are.
static uint8_t likeliest_shift(packer *self, cb_bytes bytes)
{
    uint8_t best = 0;
    int least = (int)bytes.size;
    for (unsigned shift = 0; shift <= CB_MAX_SHUFFLE_SHIFT; shift++) {
        if (shift > 0) {
            cb_shuffle(bytes.data, bytes.size, shift, self->shuffled);
        }
        const int size =
            LZ4_compress_default((const char *)(shift > 0 ? self->shuffled : bytes.data),
                                 (char *)self->shuffled_room, (int)bytes.size, least - 1);
        if (size > 0) {
            best = (uint8_t)shift;
            least = size;
        }
    }
    return best;
}

static void pack_block(packer *self, cb_bytes bytes, cb_writer *stored)
{
    cb_block block = {(uint32_t)bytes.size, 0, squeeze(self, bytes, self->plain_room)};
    const uint8_t shift = bytes.size >= MIN_BLOCK_BYTES ? likeliest_shift(self, bytes) : 0;
    if (shift > 0) {
        cb_shuffle(bytes.data, bytes.size, shift, self->shuffled);
        const cb_bytes other =
            squeeze(self, (cb_bytes){self->shuffled, bytes.size}, self->shuffled_room);
        if (other.size < block.stored.size - block.stored.size / LEAST_SAVING) {
            block.shift = shift;
            block.stored = other;
        }
    }
    cb_block_write(&block, stored);
}

void cb_pack_blocks(cb_bytes content, const size_t *cuts, size_t cut_count, cb_writer *stored)
{
    packer *self = cb_allocate_raw(NULL, 1, sizeof *self);
    stored->failed |= !self;
    size_t cut = 0;
    for (size_t start = 0, end; self && start < content.size; start = end) {
        while (cut < cut_count && cuts[cut] < start + MIN_BLOCK_BYTES) {
            cut++;
        }
        end = CB_MIN(start + CB_BLOCK_BYTES, content.size);
        end = cut < cut_count ? CB_MIN(end, cuts[cut]) : end;
        pack_block(self, (cb_bytes){content.data + start, end - start}, stored);
    }
    free(self);
}
