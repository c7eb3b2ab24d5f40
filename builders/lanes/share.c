// A city repeats a few kinds of junction, whose turns and clearances would be most of its graph.
#include "builders/lanes/draft.h"
#include "builders/scene/intern.h"

#include <string.h>

_Static_assert(sizeof(cb_turn_shape) == 4 * sizeof(float) + CB_TURN_KNOTS, "a key has no padding");

static bool share_shapes(cb_lane_draft *draft)
{
    cb_intern seen = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < draft->turns.count; i++) {
        uint32_t *shape = &draft->turns.items[i].shape;
        *shape = cb_intern_add(&seen, &draft->shapes.items[*shape], sizeof(cb_turn_shape));
        ok = *shape != CB_NO_INDEX;
    }
    draft->shapes.count = cb_intern_count(&seen);
    for (uint32_t i = 0; i < draft->shapes.count; i++) {
        memcpy(&draft->shapes.items[i], cb_intern_key(&seen, i).data, sizeof(cb_turn_shape));
    }
    cb_intern_free(&seen);
    return ok;
}

static bool share_clearances(cb_lane_draft *draft)
{
    cb_intern seen = {0};
    uint32_t *starts = cb_allocate(NULL, draft->junctions.count, sizeof *starts);
    uint8_t *all = draft->clearances.items;
    size_t kept = 0;
    bool ok = starts != NULL;
    for (size_t i = 0; ok && i < draft->junctions.count; i++) {
        cb_junction *junction = &draft->junctions.items[i];
        const size_t size = (size_t)junction->turn_count * junction->turn_count;
        const uint32_t fresh = cb_intern_count(&seen);
        const uint32_t index = cb_intern_add(&seen, all + junction->first_clearance, size);
        if (index == fresh) {
            memmove(all + kept, all + junction->first_clearance, size);
            starts[index] = (uint32_t)kept;
            kept += size;
        }
        ok = index != CB_NO_INDEX;
        junction->first_clearance = ok ? starts[index] : 0;
    }
    draft->clearances.count = kept;
    cb_intern_free(&seen);
    free(starts);
    return ok;
}

bool cb_lane_draft_share(cb_lane_draft *draft)
{
    return share_shapes(draft) && share_clearances(draft);
}
