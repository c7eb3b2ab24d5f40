#include "runtime/ai/swarm/placing.h"

#include "base/bits.h"

enum { HALF_TURN = CB_COMPASS_POINTS / 2, WIDE_STEPS = 8 };

// What the scorers would otherwise work out again for each direction.
typedef struct survey {
    const cb_arm_placing *placing;
    cb_vec3 player; // From the target.
    double player_m;
    int present;
} survey;

static survey survey_of(const cb_arm_placing *placing)
{
    const cb_vec3 player = {placing->player.x - placing->target.x, 0,
                            placing->player.z - placing->target.z};
    return (survey){placing, player, cb_length(player),
                    cb_compass_of(cb_sub(placing->tip, placing->target))};
}

// How far the nearest of a set is, as a share of what counts as wide.
static double room_from(uint64_t set, int direction)
{
    int steps = 0;
    while (steps < WIDE_STEPS &&
           !(set & (cb_compass_bit(direction + steps) | cb_compass_bit(direction - steps)))) {
        steps++;
    }
    return (double)steps / WIDE_STEPS;
}

static double nearness(int a, int b)
{
    return 1 - (double)cb_compass_apart(a, b) / HALF_TURN;
}

// A player who is the target has no far side, and is as far from one base as from any other.
static double score_by_player(const survey *self, cb_arm_scorer scorer, cb_vec3 out)
{
    const cb_arm_placing *placing = self->placing;
    const double base_m = placing->standoff_m + placing->length_m;
    if (self->player_m < 1e-3) {
        return 1;
    }
    const double along_m = cb_dot(self->player, out);
    if (scorer == CB_ARM_SCORE_OPPOSITE) {
        return (1 - along_m / self->player_m) / 2;
    }
    const bool is_base = scorer == CB_ARM_SCORE_HIDE_BASE;
    const double at_m = is_base ? base_m : CB_CLAMP(along_m, placing->standoff_m, base_m);
    const double enough_m = is_base ? base_m : placing->length_m / 3;
    return CB_MIN(cb_distance(self->player, cb_scale(out, at_m)) / enough_m, 1);
}

static double score(const survey *self, cb_arm_scorer scorer, int direction, cb_vec3 out)
{
    const cb_arm_placing *placing = self->placing;
    switch (scorer) {
    case CB_ARM_SCORE_SIGHT:
        return room_from(placing->blocked, direction);
    case CB_ARM_SCORE_TRAVEL:
        return nearness(self->present, direction);
    case CB_ARM_SCORE_FORMATION:
        return placing->ideal == CB_NO_DIRECTION ? 1 : nearness(placing->ideal, direction);
    case CB_ARM_SCORE_SPACING:
        return room_from(placing->taken, direction);
    default:
        return score_by_player(self, scorer, out);
    }
}

int cb_arm_choose_direction(const cb_arm_placing *placing)
{
    const survey self = survey_of(placing);
    const uint64_t vacant = ~(placing->blocked | placing->taken);
    int best = CB_NO_DIRECTION;
    double best_sum = -INFINITY;
    for (uint64_t left = vacant ? vacant : ~placing->blocked; left; left &= left - 1) {
        const int direction = cb_lowest_bit(left);
        const cb_vec3 out = cb_compass_vector(direction);
        double sum = 0;
        for (int i = 0; i < CB_ARM_SCORERS; i++) {
            sum += placing->weights[i] * score(&self, (cb_arm_scorer)i, direction, out);
        }
        if (sum > best_sum) {
            best = direction;
            best_sum = sum;
        }
    }
    return best;
}

cb_arm_place cb_arm_place_at(cb_vec3 target, int direction, double standoff_m, double length_m)
{
    const cb_vec3 out = cb_compass_vector(direction);
    return (cb_arm_place){.base = cb_add(target, cb_scale(out, standoff_m + length_m)),
                          .tip = cb_add(target, cb_scale(out, standoff_m)),
                          .look = target};
}
