// A scene's textures as assets, one for each tier of mips.
#ifndef CB_BUILDERS_TEXTURE_TEXTURE_H
#define CB_BUILDERS_TEXTURE_TEXTURE_H

#include "builders/pipeline/assets.h"
#include "builders/texture/image.h"
#include "runtime/scenery/texture_format.h"

// What a material tells the runtime, and all that a key needs of the texture. Zeroed for NULL.
cb_texture cb_texture_describe(const cb_scene_texture *texture);

// An image whose data is damaged comes out white, with a warning unless `warnings` is NULL. The
// caller frees the texels even after a failure.
cb_status cb_texture_decode(const cb_scene_texture *texture, cb_image *image, cb_strings *warnings,
                            cb_error *error);

// Names the code that decodes and compresses, for the keys of whatever uses it.
const char *cb_texture_library_version(void);

// Fills the mip's rows of 4 by 4 blocks.
void cb_mip_compress(const cb_image *mip, cb_texture_format format, uint8_t *blocks);

// Declares every tier of every texture. False if memory ran out.
bool cb_texture_declare_assets(const cb_scene *scene, cb_assets *assets);

// Sends each tier of one of the scene's textures, or of none, where it belongs. False if memory ran
// out.
bool cb_texture_use(const cb_scene *scene, const cb_scene_texture *texture, const cb_assets *assets,
                    cb_uses *uses);

#endif
