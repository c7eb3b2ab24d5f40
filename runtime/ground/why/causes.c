#include "runtime/ground/why/causes.h"

#include "base/memory.h"
#include "runtime/ground/why/gap.h"

#include <string.h>

static void add_cause(cb_nav_why *why, cb_nav_cause cause, const cb_vec3 points[2])
{
    const cb_vec3 way = cb_sub(points[1], points[0]);
    cause.remedy = why->remedy_count;
    cause.from = points[0];
    cause.to = points[1];
    cause.width_m = cb_flat_length((cb_flat){way.x, way.z});
    cause.rise_m = way.y;
    if (why->count < why->capacity) {
        why->causes[why->count] = cause;
    }
    why->count++;
}

static bool is_barred_by(const cb_nav_settings *settings, uint32_t area, cb_change change)
{
    const cb_nav_overlay *overlay = cb_nav_overlay_of(settings, area);
    bool barred = change.kind == CB_CAUSE_AREA && cb_nav_plain_area(settings, area) == change.index;
    for (uint32_t i = 0; change.kind == CB_CAUSE_REGION && overlay && i < overlay->region_count;
         i++) {
        barred = barred || settings->overlay_regions[overlay->first_region + i] == change.index;
    }
    return barred;
}

static void place_bar(const cb_trial *present, cb_change change, cb_vec3 points[2])
{
    const cb_ground *ground = present->inquiry->ground;
    uint8_t *sides = cb_allocate(ground->allocator, present->node_count, sizeof *sides);
    if (cb_inquiry_has_memory(present->inquiry, sides)) {
        for (uint32_t node = 0; node < present->node_count; node++) {
            const bool barred =
                is_barred_by(&ground->settings, cb_trial_area(present, node), change);
            sides[node] = barred ? 2 : present->sides[node] & 1;
        }
        cb_trial_find_gap(present, sides, NULL, points);
        points[0] = points[1];
    }
    cb_release(ground->allocator, sides);
}

// Between the sides that the rest of the remedy leaves, in the tiles that this change would alter.
static void place_state(cb_inquiry *inquiry, cb_changes remedy, size_t which, const uint8_t *values,
                        cb_vec3 points[2])
{
    const cb_ground *ground = inquiry->ground;
    const cb_sheet sheet = {.agent = inquiry->query->agent, .state_values = values};
    const cb_change change = remedy.items[which];
    bool *differs = cb_allocate(ground->allocator, ground->slot_count, sizeof *differs);
    cb_trial rest;
    remedy.items[which].value = ground->state_values[change.index];
    if (cb_trial_begin(inquiry, remedy, &rest) && cb_inquiry_has_memory(inquiry, differs)) {
        cb_trial_flood(&rest);
        for (size_t i = 0; i < ground->slot_count; i++) {
            differs[i] = rest.sheet.pages[i].baked != cb_sheet_variant(ground, &sheet, i);
        }
        if (!cb_trial_find_gap(&rest, rest.sides, differs, points)) {
            cb_trial_find_gap(&rest, rest.sides, NULL, points);
        }
        points[0] = points[1] = cb_lerp(points[0], points[1], 0.5);
    }
    remedy.items[which] = change;
    cb_trial_end(&rest);
    cb_release(ground->allocator, differs);
}

static void place_link(const cb_ground *ground, uint32_t link, const uint8_t *values,
                       cb_vec3 points[2])
{
    for (int end = 0; end < 2 && link != CB_UNCHARTED; end++) {
        const cb_link_site *site =
            cb_link_site_in(ground, &ground->links.table.links[link], end, values);
        points[end] = site ? site->at : points[end];
    }
}

// `values` are the states as the whole remedy has them.
static void add_change(cb_nav_why *why, const cb_trial *present, cb_changes remedy, size_t which,
                       const uint8_t *values)
{
    const cb_change change = remedy.items[which];
    const cb_ground *ground = present->inquiry->ground;
    const cb_link_table *links = &ground->links.table;
    cb_nav_cause cause = {.kind = change.kind, .name = "", .value = ""};
    // Where nothing better is known, it is at the end that has no ground, or else the goal.
    const uint32_t start = present->nodes[0];
    const cb_vec3 end = present->inquiry->ends[start != CB_UNCHARTED && present->sides[start] & 1];
    cb_vec3 points[2] = {end, end};
    switch (change.kind) {
    case CB_CAUSE_STATE:
        cause.name = ground->states->states[change.index].name;
        cause.value = ground->states->states[change.index].values[change.value];
        place_state(present->inquiry, remedy, which, values, points);
        break;
    case CB_CAUSE_ONE_WAY:
        cause.name = links->links[change.index].name;
        cause.value = links->kinds[links->links[change.index].kind];
        place_link(ground, change.index, values, points);
        break;
    case CB_CAUSE_LINK_KIND:
        cause.name = links->kinds[change.index];
        place_link(ground, change.value, values, points);
        break;
    case CB_CAUSE_CUTOUT:
        cause.cutout = ground->cutouts.items[change.index].id;
        points[0] = points[1] = ground->cutouts.items[change.index].def.centre;
        break;
    default:
        cause.name = change.kind == CB_CAUSE_REGION ? ground->settings.regions[change.index].name
                                                    : ground->settings.areas[change.index].name;
        place_bar(present, change, points);
    }
    add_cause(why, cause, points);
}

void cb_why_add_remedy(cb_nav_why *why, const cb_trial *present, cb_changes remedy)
{
    const cb_ground *ground = present->inquiry->ground;
    uint8_t *values = cb_allocate(ground->allocator, ground->states->state_count, 1);
    if (cb_inquiry_has_memory(present->inquiry, values)) {
        memcpy(values, present->state_values, ground->states->state_count);
        for (size_t i = 0; i < remedy.count; i++) {
            if (remedy.items[i].kind == CB_CAUSE_STATE) {
                values[remedy.items[i].index] = (uint8_t)remedy.items[i].value;
            }
        }
        for (size_t i = 0; i < remedy.count; i++) {
            add_change(why, present, remedy, i, values);
        }
        why->remedy_count++;
    }
    cb_release(ground->allocator, values);
}

void cb_why_add_gap(cb_nav_why *why, const cb_trial *present)
{
    cb_vec3 points[2] = {{0}};
    if (cb_trial_find_gap(present, present->sides, NULL, points)) {
        add_cause(why, (cb_nav_cause){.kind = CB_CAUSE_GAP, .name = "", .value = ""}, points);
    }
}
