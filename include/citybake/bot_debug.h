// Seeing what the bots think. Call these between ticks. They change nothing and do not allocate.
#ifndef CITYBAKE_BOT_DEBUG_H
#define CITYBAKE_BOT_DEBUG_H

#include "citybake/bots.h"

#ifdef __cplusplus
extern "C" {
#endif

#define CB_DRAW_BOT_STATES 1U
#define CB_DRAW_BOT_PATHS 2U
#define CB_DRAW_BOT_JOBS 4U
#define CB_DRAW_BOT_POSITIONS 8U
#define CB_DRAW_BOT_SENSES 16U

// Any callback may be NULL. Colours are 0xRRGGBB, and a text lasts only for its call.
typedef struct cb_bot_drawer {
    uint32_t struct_size;
    uint32_t layers; // Any of CB_DRAW_BOT_*. Default: all.
    void (*line)(void *user, cb_vec3 from, cb_vec3 to, uint32_t colour);
    void (*circle)(void *user, cb_vec3 centre, double radius_m, uint32_t colour); // It is level.
    void (*text)(void *user, cb_vec3 at, const char *text, uint32_t colour);
    void *user;
} cb_bot_drawer;

// Draws one bot, or all if `id` is zero.
CB_API cb_status cb_bots_draw(const cb_bots *bots, cb_bot_id id, const cb_bot_drawer *drawer);

// Says why a bot is doing what it does, in lines for people. `needed` may be NULL, or receives the
// capacity that is enough. With less, the text is cut short and the status is CB_ERR_NO_ROOM.
CB_API cb_status cb_bots_explain(const cb_bots *bots, cb_bot_id id, char *text, size_t capacity,
                                 size_t *needed);

#ifdef __cplusplus
}
#endif

#endif
