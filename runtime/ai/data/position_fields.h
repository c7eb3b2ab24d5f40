// Where a bot stands in a fight. See record.h for the rows.
#ifndef CB_RUNTIME_AI_DATA_POSITION_FIELDS_H
#define CB_RUNTIME_AI_DATA_POSITION_FIELDS_H

#include "runtime/ai/data/record.h"

// clang-format off
// Of each class.
#define CB_AI_POSITION_FIELDS(X) \
    X(NUMBER, reservation_m, 0.9, 0, 50, "The radius of its personal space.") \
    X(NUMBER, ring_priority, 1, 0, 1000, "The highest get the inner ring. At 0 it never does.") \
    X(NUMBER, inner_m, 3.5, 0, 500, "Its ideal distance from the target in the inner ring.") \
    X(NUMBER, outer_m, 7.5, 0, 500, "The same in the outer ring.") \
    X(RANGE, hover_m, 4, 8, 0, 500, "A flyer's height above its target.") \
    X(NUMBER, travel_weight, 0.25, 0, 1000, "The score of each metre from where it stands.") \
    X(NUMBER, target_weight, 1, 0, 1000, "The score of each metre off its ideal distance.") \
    X(NUMBER, too_close_m, 1.5, 0, 500, "This much inside its ideal distance is too close.") \
    X(NUMBER, too_close_penalty, 10, 0, 1e6, "The score of standing too close.") \
    X(NUMBER, too_far_m, 3, 0, 500, "This much beyond its ideal distance is too far.") \
    X(NUMBER, too_far_penalty, 10, 0, 1e6, "The score of standing too far.") \
    X(NUMBER, crossing_m, 2, 0, 500, "A way that passes this near the target crosses it.") \
    X(NUMBER, crossing_penalty, 20, 0, 1e6, "The score of crossing the target.") \
    X(NUMBER, min_move_m, 0.75, 0, 100, "It never moves to a place this close.") \
    X(RANGE, forward_gain_m, 0.5, 3, 0, 100, "What a move forwards must gain: the most on stopping, the least after patience_s.") \
    X(RANGE, backward_gain_m, 0.3, 1.5, 0, 100, "The same for a move backwards.") \
    X(RANGE, redirect_m, 1, 2.5, 0, 100, "On the move, it changes its destination only if it, the old and the new are all this far apart: the most on setting off, the least after patience_s.") \
    X(NUMBER, patience_s, 4, 0.01, 3600, "How long those three take to fall to their least.") \
    X(NUMBER, review_s, 0.4, 0.01, 60, "How often, on average, it looks for a better place.")
CB_AI_RECORD(position, CB_AI_POSITION_FIELDS)

// Of the whole fight.
#define CB_AI_RINGS_FIELDS(X) \
    X(COUNT, inner_count, 6, 0, 64, "The bots that the inner ring holds.") \
    X(NUMBER, hold_m, 3, 0, 500, "How much nearer an equal must be to take a place in the inner ring.") \
    X(NUMBER, target_reservation_m, 1.5, 0, 50, "The radius of the target's personal space.") \
    X(COUNT, climb_steps, 30, 1, 30, "The most steps that the hill climber takes from each start.")
CB_AI_RECORD(rings, CB_AI_RINGS_FIELDS)
// clang-format on

#endif
