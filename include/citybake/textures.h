// The textures of materials, as mips that a GPU takes as they are.
//
// Mip 0 is the largest. The smallest mips come with the art that uses the texture, the middle ones
// with the tile's detail zone, and the top two of a large texture only when the game asks.
#ifndef CITYBAKE_TEXTURES_H
#define CITYBAKE_TEXTURES_H

#include "citybake/world.h"

#ifdef __cplusplus
extern "C" {
#endif

#define CB_TEXTURE_MAX_MIPS 15

typedef enum cb_texture_alpha {
    CB_TEXTURE_OPAQUE,
    CB_TEXTURE_CUT_OUT, // A texel whose alpha is below the cutoff is a hole.
    CB_TEXTURE_BLENDED  // The colours are not multiplied by the alpha.
} cb_texture_alpha;

// A plain value, which a material gives and the game may keep.
typedef struct cb_texture {
    uint64_t id[2];         // Equal for equal textures, in any zone and any build.
    uint32_t width, height; // Of mip 0. Zero for a material without a texture.
    uint32_t alpha;         // A cb_texture_alpha.
    float alpha_cutoff;
} cb_texture;

// Colours are sRGB in both.
typedef enum cb_texture_format { CB_TEXTURE_BC1 = 1, CB_TEXTURE_BC3 } cb_texture_format;

typedef struct cb_texture_mip {
    uint32_t width, height;
    const void *blocks; // Rows of 4 by 4 blocks, from the top, with no gaps. NULL if not resident.
    size_t size;        // Of the blocks, in bytes. Zero if not resident.
} cb_texture_mip;

typedef struct cb_texture_mips {
    uint32_t struct_size; // Set by the caller; the rest is filled in.
    uint32_t format;      // A cb_texture_format.
    uint32_t count;       // Down to 1 by 1.
    uint32_t first;       // This mip and all after it are resident.
    cb_texture_mip mips[CB_TEXTURE_MAX_MIPS];
} cb_texture_mips;

// The blocks last until the next update. It is a query: it never allocates, on any thread.
//   CB_NOT_FOUND   It is a material's lack of a texture.
//   CB_NOT_LOADED  No resident zone uses the texture.
CB_API cb_status cb_texture_get_mips(const cb_world *world, const cb_texture *texture,
                                     cb_texture_mips *mips);

// The zone that holds the top two mips of a large texture, and nothing else. Ask for it and release
// it like any zone: with cb_world_load_zone and cb_world_unload_zone, or through a streamer.
//   CB_NOT_FOUND  The texture has no such mips.
CB_API cb_status cb_texture_find_zone(const cb_world *world, const cb_texture *texture,
                                      uint32_t *zone);

#ifdef __cplusplus
}
#endif

#endif
