// A tier of a texture as a chunk, and a texture as a material names it (docs/formats/textures.md).
#ifndef CB_RUNTIME_SCENERY_TEXTURE_FORMAT_H
#define CB_RUNTIME_SCENERY_TEXTURE_FORMAT_H

#include "base/hash.h"
#include "citybake/textures.h"
#include "streaming/chunk.h"

#define CB_CHUNK_TEXTURE CB_CHUNK_TYPE('T', 'E', 'X', 'R')

enum {
    CB_TEXTURE_VERSION = 1,
    CB_TEXTURE_MAX_SIDE = 1 << (CB_TEXTURE_MAX_MIPS - 1),
    CB_TEXTURE_BASE_SIDE = 32,    // Mips no longer than this are the base tier.
    CB_TEXTURE_LARGE_SIDE = 1024, // A texture at least this long has an on-demand tier.
    CB_TEXTURE_RECORD_BYTES = 32  // What cb_texture_write appends.
};

typedef enum cb_tier { CB_TIER_BASE, CB_TIER_DELAYED, CB_TIER_ON_DEMAND, CB_TIER_COUNT } cb_tier;

// From `first` up to `end`. Empty for a tier that a texture lacks.
typedef struct cb_mip_range {
    uint32_t first, end;
} cb_mip_range;

typedef struct cb_texture_tier {
    uint32_t width, height; // Of the texture's mip 0.
    cb_tier tier;
    cb_texture_format format;
    const uint8_t *blocks; // Of its mips, largest first.
} cb_texture_tier;

uint32_t cb_texture_mip_count(uint32_t width, uint32_t height);
uint32_t cb_texture_mip_side(uint32_t side, uint32_t level);
size_t cb_texture_mip_bytes(const cb_texture_tier *tier, uint32_t level);
cb_mip_range cb_texture_tier_mips(uint32_t width, uint32_t height, cb_tier tier);

// The id of the tier's asset.
cb_digest cb_texture_tier_id(const cb_texture *texture, cb_tier tier);

// Writes all but the blocks, which follow.
void cb_texture_tier_begin(const cb_texture_tier *tier, cb_writer *content);

// The tier points into the chunk.
cb_status cb_texture_tier_read(const cb_chunk *chunk, cb_texture_tier *tier, cb_error *error);

// A zeroed texture stands for none. Values out of range fail the reader.
void cb_texture_write(const cb_texture *texture, cb_writer *writer);
cb_texture cb_texture_read(cb_reader *reader);

#endif
