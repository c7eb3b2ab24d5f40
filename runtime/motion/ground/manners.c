// Right of way. Reciprocal avoidance alone stands still for ever where two cannot pass, so a mover
// that is held up makes a claim, and those in its way with a lower rank step aside or back.
#include "runtime/motion/ground/mover.h"

#define HELD_SHARE 0.35 // Of its wish. Any slower, and it is being held up.
#define PATIENCE_S 0.4
#define CLEAR_S 0.7 // A claim ends after this long with nobody just ahead.
#define CLEAR_M 0.9
#define PRESS_M 0.6  // The gap at which one begins to give way.
#define QUEUE_M 0.25 // The gap at which one stops behind another with the same goal.
#define PRESS_COSINE 0.3

// A borrowed rank fades out, so that a ring of movers cannot keep it alive.
enum { MAX_HOPS = 24 };

#define CLAIM_MASK (((uint64_t)1 << CB_CLAIM_BITS) - 1)

static bool outranks(cb_rank a, cb_rank b)
{
    return a.value != b.value ? a.value > b.value : a.hops < b.hops;
}

// Whether the neighbour has settled on the spot that the mover wants, or waits nearer to it.
static bool has_taken_target(const cb_stride *s, const cb_neighbour *n)
{
    const cb_ground_mover *mover = s->mover;
    const bool waits = s->crowd->figures[s->index].settled;
    if (!n->figure->settled || (n->gap_m > QUEUE_M && !waits) ||
        mover->intent.kind != CB_GROUND_TARGET || mover->at_goal ||
        n->figure->rank.value >> CB_CLAIM_BITS < mover->def.priority) {
        return false;
    }
    const cb_vec3 target = cb_mover_target(mover);
    const double away_m = cb_distance(mover->left_at, target);
    return mover->intent.remaining_m <= away_m + PRESS_M &&
           cb_distance(n->figure->target, target) < n->distance_m - n->gap_m &&
           cb_distance(n->outline->position, target) < away_m;
}

static bool presses(const cb_neighbour *n)
{
    return n->figure->avoids && n->figure->rank.value & CLAIM_MASK &&
           n->figure->rank.hops < MAX_HOPS && -cb_flat_dot(n->heading, n->towards) > PRESS_COSINE;
}

// Away from the other, and out of its line, to the side that the mover is on already.
static cb_flat way_out(const cb_neighbour *n)
{
    const cb_flat left = cb_flat_left(n->heading), away = cb_flat_scale(n->towards, -1);
    return cb_flat_unit(cb_flat_along(away, left, cb_flat_dot(away, left) >= 0 ? 0.7 : -0.7));
}

cb_flat cb_stride_give_way(cb_stride *stride, cb_flat wish)
{
    cb_ground_mover *mover = stride->mover;
    const cb_neighbour *first = NULL;
    for (uint32_t i = 0; i < stride->neighbour_count && stride->neighbours[i].gap_m < PRESS_M;
         i++) {
        const cb_neighbour *n = &stride->neighbours[i];
        mover->crowded_out = mover->crowded_out || has_taken_target(stride, n);
        if (presses(n) && (!first || outranks(n->figure->rank, first->figure->rank))) {
            first = n;
        }
    }
    if (mover->crowded_out || cb_flat_dot(wish, wish) == 0) {
        wish = (cb_flat){0, 0};
        mover->claim = 0;
    }
    mover->rank = (cb_rank){cb_mover_own_rank(mover), 0};
    if (!first || first->figure->rank.value <= mover->rank.value) {
        return wish;
    }
    mover->rank = (cb_rank){first->figure->rank.value, first->figure->rank.hops + 1};
    const cb_flat way = cb_flat_unit(wish);
    if (cb_flat_dot(way, first->heading) > 0 && cb_flat_dot(way, first->towards) < -PRESS_COSINE) {
        return wish; // Going on is the best way to make room.
    }
    mover->giving_way = true;
    const double urgency = CB_CLAMP(1.3 - first->gap_m / PRESS_M, 0, 1);
    return cb_flat_scale(way_out(first), urgency * mover->def.speed_m_s);
}

static bool is_clear_ahead(const cb_stride *s, cb_flat way)
{
    for (uint32_t i = 0; i < s->neighbour_count && s->neighbours[i].gap_m < CLEAR_M; i++) {
        if (cb_flat_dot(s->neighbours[i].towards, way) > 0) {
            return false;
        }
    }
    return true;
}

void cb_stride_note_progress(cb_stride *stride, cb_flat wish)
{
    cb_ground_mover *mover = stride->mover;
    const bool held = !mover->crowded_out &&
                      cb_flat_dot(stride->velocity, wish) < HELD_SHARE * cb_flat_dot(wish, wish);
    const bool clear = is_clear_ahead(stride, wish);
    mover->held_s = held ? mover->held_s + stride->dt_s : 0;
    mover->free_s = clear ? mover->free_s + stride->dt_s : 0;
    if (mover->free_s > CLEAR_S) {
        mover->claim = 0;
    } else if (!mover->claim && !clear && mover->held_s > PATIENCE_S) {
        mover->claim = ~(stride->crowd->tick << CB_INDEX_BITS | stride->index) & CLAIM_MASK;
    }
}
