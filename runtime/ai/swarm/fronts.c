#include "runtime/ai/swarm/fronts.h"

#include "base/bits.h"

// The directions from `first` on, round the circle. `width` is from 1 to 64.
static uint64_t run_of(int first, int width)
{
    const uint64_t run = UINT64_MAX >> (CB_COMPASS_POINTS - width);
    return run << cb_compass_wrap(first) | run >> cb_compass_wrap(-first);
}

static const struct {
    int prongs, width;
} patterns[] = {[CB_FRONTS_SURROUND] = {1, CB_COMPASS_POINTS},
                [CB_FRONTS_SEMICIRCLE] = {1, 31},
                [CB_FRONTS_FLANK] = {2, 9},
                [CB_FRONTS_THREE_PRONG] = {3, 5}};

static int first_of(cb_front_pattern pattern, int heading, int prong)
{
    const int prongs = patterns[pattern].prongs;
    return heading + (prong * CB_COMPASS_POINTS + prongs / 2) / prongs -
           patterns[pattern].width / 2;
}

static cb_formation formation_at(cb_front_pattern pattern, uint64_t blocked, int heading)
{
    cb_formation made = {pattern, cb_compass_wrap(heading), patterns[pattern].prongs, true, {0}};
    for (int i = 0; i < made.prongs; i++) {
        made.open[i] = run_of(first_of(pattern, heading, i), patterns[pattern].width) & ~blocked;
        made.is_whole &= made.open[i] != 0;
    }
    return made;
}

// Where no heading leaves every prong open, the whole's width decides.
static int worth_of(const cb_formation *formation)
{
    int narrowest = CB_COMPASS_POINTS, total = 0;
    for (int i = 0; i < formation->prongs; i++) {
        const int width = cb_count_bits(formation->open[i]);
        narrowest = CB_MIN(narrowest, width);
        total += width;
    }
    return narrowest > 0 ? narrowest * CB_COMPASS_POINTS : total;
}

cb_formation cb_formation_fit(cb_front_pattern pattern, uint64_t blocked, int heading)
{
    int worths[CB_COMPASS_POINTS], best = 0;
    for (int i = 0; i < CB_COMPASS_POINTS; i++) {
        const cb_formation tried = formation_at(pattern, blocked, i);
        worths[i] = worth_of(&tried);
        best = CB_MAX(best, worths[i]);
    }
    int turn = 0; // 0, 1, -1, 2, -2 and so on.
    while (4 * worths[cb_compass_wrap(heading + turn)] < 3 * best) {
        turn = turn > 0 ? -turn : 1 - turn;
    }
    return formation_at(pattern, blocked, heading + turn);
}

// Gives every `stride`th arm from the first the middle of an equal share of the open directions,
// which are counted round from `start`.
static void spread_over(uint64_t open, int start, int count, int stride, int *directions)
{
    int listed[CB_COMPASS_POINTS] = {0}, width = 0;
    for (int i = 0; i < CB_COMPASS_POINTS; i++) {
        if (open & cb_compass_bit(start + i)) {
            listed[width++] = cb_compass_wrap(start + i);
        }
    }
    const int arms = (count + stride - 1) / stride;
    for (int i = 0; i < arms; i++) {
        directions[(size_t)i * (size_t)stride] =
            width > 0 ? listed[(2 * i + 1) * width / (2 * arms)] : CB_NO_DIRECTION;
    }
}

void cb_formation_spread(const cb_formation *formation, int count, int *directions)
{
    const uint64_t *open = formation->open;
    if (!formation->is_whole) {
        spread_over(open[0] | open[1] | open[2], formation->heading, count, 1, directions);
        return;
    }
    for (int i = 0; i < CB_MIN(formation->prongs, count); i++) {
        spread_over(open[i], first_of(formation->pattern, formation->heading, i), count - i,
                    formation->prongs, directions + i);
    }
}
