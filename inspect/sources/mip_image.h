// A block-compressed mip as an ordinary image.
#ifndef CB_INSPECT_SOURCES_MIP_IMAGE_H
#define CB_INSPECT_SOURCES_MIP_IMAGE_H

#include "builders/texture/image.h"
#include "citybake/textures.h"

// Red, green, blue and alpha from the top row down, to free(), or NULL if memory ran out. `format`
// is a cb_texture_format.
uint8_t *cb_mip_decode(const cb_texture_mip *mip, uint32_t format);

// Both append a PNG file, or fail the writer.
void cb_image_write_png(const cb_image *image, cb_writer *file);
void cb_mip_write_png(const cb_texture_mip *mip, uint32_t format, cb_writer *file);

#endif
