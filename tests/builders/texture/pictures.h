// Images made for tests, and a decoder of BC1 and BC3 that shares nothing with the encoder.
#ifndef CB_TESTS_BUILDERS_TEXTURE_PICTURES_H
#define CB_TESTS_BUILDERS_TEXTURE_PICTURES_H

#include "builders/texture/image.h"
#include "citybake/textures.h"

typedef struct rgba {
    uint8_t parts[4];
} rgba;

typedef rgba texel_fn(uint32_t x, uint32_t y);

void write_picture(const char *path, uint32_t width, uint32_t height, texel_fn *texel);

// The caller frees the texels.
cb_image decode_blocks(const cb_texture_mip *mip, uint32_t format);

// "NAME.obj" and "NAME.mtl": a square of side 2 whose material has these statements.
void write_textured_square(const char *name, const char *statements);

#endif
