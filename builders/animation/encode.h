// Composites a glTF file's animation, frame by frame, into the content of a VANM chunk.
#ifndef CB_BUILDERS_ANIMATION_ENCODE_H
#define CB_BUILDERS_ANIMATION_ENCODE_H

#include "builders/scene/scene.h"

cb_status cb_animation_encode(const cb_scene_animation *animation, cb_writer *content,
                              cb_error *error);

#endif
