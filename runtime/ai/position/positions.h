// What the part remembers of each bot, and what its files call in each other.
#ifndef CB_RUNTIME_AI_POSITION_POSITIONS_H
#define CB_RUNTIME_AI_POSITION_POSITIONS_H

#include "runtime/ai/position/choice.h"
#include "runtime/ai/position/part.h"
#include "runtime/ai/position/rings.h"

// The destination, while there is one, is the bot's reservation.
typedef struct cb_stand {
    double review_in_s;
    double moved_at_s, set_off_at_s;
    bool was_misplaced; // At the last review.
    bool may_review;
    bool hurries;
    bool is_stranded; // Its ground has gone, and the crowd finds none near enough to ease it to.
    cb_bot_spot refuge;

    // Of the last review, for the dump and the drawing.
    const char *verdict;
    bool has_choice;
    cb_platform_id platform; // Whose frame the choice is in.
    cb_choice choice;
} cb_stand;

typedef struct cb_positions {
    cb_reservations reservations;
    cb_ring_member *members;
    cb_stand *stands;
    uint32_t last_reviewer;
} cb_positions;

static inline const cb_ai_rings *cb_bots_rings(const cb_bots *bots)
{
    return &bots->data->difficulties.items[bots->difficulty].rings;
}

// The radius of a bot's reservation, or the player's.
static inline double cb_bots_reservation_m(const cb_bots *bots, const cb_bot_view *view)
{
    return view->type ? view->type->position.reservation_m
                      : cb_bots_rings(bots)->target_reservation_m;
}

// review.c. Sets the bot off to a better place, sends it elsewhere, stops it, or leaves it be.
void cb_review_position(cb_bot_turn *turn, const cb_bot_view *target);

// debug.c
void cb_positions_explain(const cb_bots *bots, const cb_bot *bot, cb_bot_dump *dump);
void cb_positions_draw(const cb_bots *bots, const cb_bot *bot, const cb_bot_drawer *drawer);

#endif
