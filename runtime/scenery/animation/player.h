// What the tools may see of a vertex player.
#ifndef CB_RUNTIME_SCENERY_ANIMATION_PLAYER_H
#define CB_RUNTIME_SCENERY_ANIMATION_PLAYER_H

#include "runtime/scenery/animation/stream.h"

struct cb_vertex_player {
    cb_vertex_stream stream;
};

#endif
