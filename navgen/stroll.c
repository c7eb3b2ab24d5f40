#include "navgen/stroll.h"

bool cb_stroll_create(cb_stroll *stroll, const cb_floors *floors, const uint32_t *region_sets)
{
    const size_t count = (size_t)floors->nowhere + 1;
    *stroll = (cb_stroll){floors, region_sets, cb_allocate(NULL, count, 1),
                          .found = cb_allocate_raw(NULL, count, sizeof(uint32_t))};
    return stroll->seen && stroll->found;
}

void cb_stroll_free(cb_stroll *stroll)
{
    free(stroll->seen);
    free(stroll->found);
}

static void visit(cb_stroll *stroll, uint32_t floor)
{
    if (!stroll->seen[floor]) {
        stroll->seen[floor] = true;
        stroll->found[stroll->count++] = floor;
    }
}

void cb_stroll_begin(cb_stroll *stroll, uint32_t floor, int32_t most_steps)
{
    while (stroll->count > 0) {
        stroll->seen[stroll->found[--stroll->count]] = false;
    }
    stroll->spread = 0;
    stroll->steps = 0;
    stroll->most_steps = most_steps;
    visit(stroll, floor);
}

// A region may be closed, so a walk counts on none but those that it starts in.
static bool may_enter(const cb_stroll *stroll, uint32_t floor)
{
    const uint32_t *sets = stroll->region_sets;
    return stroll->floors->areas[floor] &&
           (!sets || sets[floor] == CB_AREA_GROUND || sets[floor] == sets[stroll->found[0]]);
}

static void step_from(cb_stroll *stroll, uint32_t floor, bool diagonally)
{
    const cb_floor_links *links = stroll->floors->links;
    for (int direction = 0; direction < 4; direction++) {
        const uint32_t side = links[floor].to[direction];
        if (!may_enter(stroll, side)) {
            continue;
        }
        visit(stroll, side);
        for (int turn = 1; turn < 4 && diagonally; turn += 2) {
            const uint32_t corner = links[side].to[(direction + turn) & 3];
            if (may_enter(stroll, corner)) {
                visit(stroll, corner);
            }
        }
    }
}

bool cb_stroll_widen(cb_stroll *stroll)
{
    if (stroll->steps == stroll->most_steps) {
        return false;
    }
    const size_t end = stroll->count;
    const bool diagonally = stroll->steps++ % 2 == 0;
    while (stroll->spread < end) {
        step_from(stroll, stroll->found[stroll->spread++], diagonally);
    }
    return stroll->count > end;
}

bool cb_stroll_reaches(cb_stroll *stroll, uint32_t floor)
{
    while (!stroll->seen[floor]) {
        if (!cb_stroll_widen(stroll)) {
            return false;
        }
    }
    return true;
}
