#include "runtime/air/ways/steps.h"

#include "base/maths.h"

// It has no branches. The point on the face is the one that the search takes, but for its inset.
static inline float rate(const cb_steps *self, size_t step)
{
    float low[3], high[3], before = 0, after = 0;
    for (int i = 0; i < 3; i++) {
        const float min = self->min[i], other_min = self->mins[i][step];
        const float max = self->max[i], other_max = self->maxes[i][step];
        low[i] = CB_MAX(other_min, min);
        high[i] = CB_MIN(other_max, max);
        const float is_across = (float)(low[i] == high[i]);
        before += is_across * fabsf(self->from[i] - low[i]);
        after += is_across * fabsf(self->goal[i] - low[i]);
    }
    const float share = before / (before + after + 1e-9F);
    float gone = 0, left = 0;
    for (int i = 0; i < 3; i++) {
        const float from = self->from[i], goal = self->goal[i];
        const float wanted = from + share * (goal - from);
        const float above = CB_MAX(wanted, low[i]), at = CB_MIN(above, high[i]);
        gone += (at - from) * (at - from);
        left += (goal - at) * (goal - at);
    }
    return sqrtf(gone) + self->greed * sqrtf(left);
}

void cb_steps_rate(cb_steps *steps)
{
    // Rating a few stale steps too is quicker than a scalar loop for the last ones.
    const size_t count = ((size_t)steps->count + CB_STEP_LANES - 1) / CB_STEP_LANES * CB_STEP_LANES;
    for (size_t i = 0; i < count; i++) {
        steps->ratings[i] = rate(steps, i);
    }
}
