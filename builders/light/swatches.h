// The colours of faces, for light, which needs no detail. Each texture is shrunk once in a build.
#ifndef CB_BUILDERS_LIGHT_SWATCHES_H
#define CB_BUILDERS_LIGHT_SWATCHES_H

#include "builders/scene/scene.h"

typedef struct cb_swatch cb_swatch;
typedef struct cb_swatches cb_swatches;

cb_swatches *cb_swatches_create(const cb_scene *scene); // NULL if memory ran out.
void cb_swatches_destroy(cb_swatches *swatches);

// The shrunk texture, which lasts as long as `swatches`. Many threads may ask at once.
cb_status cb_swatches_find(cb_swatches *swatches, const cb_scene_texture *texture,
                           const cb_swatch **found, cb_error *error);

// Its mean linear colour over a box of texture coordinates, which is rounded to whole texels.
void cb_swatch_blur(const cb_swatch *map, const float low[2], const float high[2], float color[3]);

// By content. Either may be NULL.
int cb_swatch_compare(const cb_swatch *a, const cb_swatch *b);

// About the mean of a texture over a triangle: linear colour, and the share that stops light. It is
// white for no texture. `look` may be NULL. Many threads may ask at once.
cb_status cb_swatches_mean(cb_swatches *swatches, const cb_scene_texture *texture,
                           const cb_triangle_look *look, float rgba[4], cb_error *error);

#endif
