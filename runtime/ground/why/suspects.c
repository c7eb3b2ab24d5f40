#include "runtime/ground/why/suspects.h"

#include "base/memory.h"
#include "base/sort.h"

#include <string.h>

static void suspect_when(const cb_states *states, uint32_t when, bool *suspects)
{
    if (when == CB_ALWAYS) {
        return;
    }
    for (uint32_t i = states->first_tests[when]; i < states->first_tests[when + 1]; i++) {
        suspects[states->tests[i].state] = true;
    }
}

static void suspect_slot(const cb_trial *trial, const cb_slot *slot, bool *suspects)
{
    const cb_ground *ground = trial->inquiry->ground;
    const cb_variant_run run =
        slot ? ground->atlas.variants[slot - ground->slots] : (cb_variant_run){0};
    for (uint32_t i = run.first; i < run.end; i++) {
        if (ground->atlas.table.charts[i].agent == trial->query.agent) {
            suspect_when(ground->states, ground->atlas.table.charts[i].when, suspects);
        }
    }
}

// The slot, those beside it, and those that its links may lead to.
static void suspect_around(const cb_trial *trial, const cb_slot *slot, bool *suspects)
{
    const cb_ground *ground = trial->inquiry->ground;
    if (!slot || slot->frame) {
        return;
    }
    suspect_slot(trial, slot, suspects);
    for (int side = 0; side < CB_SIDES; side++) {
        suspect_slot(trial, slot->neighbours[side], suspects);
    }
    const cb_visitors visitors = cb_links_visitors(&ground->links, (size_t)(slot - ground->slots));
    for (const uint32_t *i = visitors.first; i != visitors.end; i++) {
        const cb_link_entry *link = &ground->links.table.links[*i / 2];
        for (uint32_t k = 0; k < link->site_counts[0] + link->site_counts[1]; k++) {
            suspect_when(ground->states, ground->links.table.sites[link->first_site + k].when,
                         suspects);
        }
    }
}

static void suspect_end(const cb_trial *trial, cb_vec3 at, bool *suspects)
{
    const cb_ground *ground = trial->inquiry->ground;
    for (const cb_slot *slot = ground->slots; slot < ground->slots + ground->slot_count; slot++) {
        if (cb_inquiry_is_near(trial->inquiry, slot, at)) {
            suspect_around(trial, slot, suspects);
        }
    }
}

unsigned cb_trial_smaller_side(const cb_trial *trial)
{
    const cb_lands *lands = trial->lands;
    int64_t lead = 0;
    for (uint32_t i = 0; i < lands->first_islands[trial->ground.slot_count]; i++) {
        const uint8_t sides = trial->sides[lands->of_islands[i]];
        lead += (sides & 1) - (sides >> 1);
    }
    return lead > 0 ? 2 : 1;
}

uint64_t cb_trial_extent(const cb_trial *trial, unsigned side)
{
    uint64_t extent = 0;
    for (size_t slot = 0; slot < trial->ground.slot_count; slot++) {
        const cb_chart *chart = trial->sheet.pages[slot].chart;
        for (uint32_t i = 0; chart && i < chart->first_gates[CB_SIDES]; i++) {
            const cb_gate *gate = &chart->gates[i];
            if (trial->sides[cb_land_of(trial->lands, slot, gate->island)] & side) {
                extent += gate->to - gate->from;
            }
        }
    }
    return extent;
}

void cb_trial_suspect_states(const cb_trial *trial, unsigned side, bool *suspects)
{
    const cb_ground *ground = trial->inquiry->ground;
    const cb_lands *lands = trial->lands;
    memset(suspects, 0, ground->states->state_count * sizeof *suspects);
    for (size_t slot = 0; slot < ground->slot_count; slot++) {
        unsigned sides = 0;
        for (uint32_t i = lands->first_islands[slot]; i < lands->first_islands[slot + 1]; i++) {
            sides |= trial->sides[lands->of_islands[i]];
        }
        suspect_around(trial, sides & side ? &ground->slots[slot] : NULL, suspects);
    }
    for (uint32_t i = 0; i < trial->stray_count; i++) {
        suspect_around(trial, trial->strays[i]->tile->slot, suspects);
    }
    suspect_end(trial, trial->inquiry->ends[0], suspects);
    suspect_end(trial, trial->inquiry->ends[1], suspects);
}

static int compare_changes(const void *left, const void *right)
{
    const cb_change *a = left, *b = right;
    return a->value != b->value ? CB_COMPARE(a->value, b->value) : CB_COMPARE(a->index, b->index);
}

// A tile whose cut-outs are all lifted, or all kept, costs a trial nothing.
cb_changes cb_inquiry_list_cutouts(cb_inquiry *inquiry)
{
    const cb_ground *ground = inquiry->ground;
    cb_changes list = {cb_allocate(ground->allocator, ground->cutouts.capacity, sizeof(cb_change)),
                       0};
    for (uint32_t i = 0; cb_inquiry_has_memory(inquiry, list.items) && i < ground->cutouts.capacity;
         i++) {
        const cb_cutout *cutout = &ground->cutouts.items[i];
        if (cutout->id != 0) {
            const cb_vec3 at = cb_scale(cutout->def.centre, 1 / ground->settings.tile_size_m);
            const cb_slot *slot =
                cb_ground_find_slot(ground, (int64_t)floor(CB_CLAMP(at.x, INT32_MIN, INT32_MAX)),
                                    (int64_t)floor(CB_CLAMP(at.z, INT32_MIN, INT32_MAX)));
            list.items[list.count++] =
                (cb_change){CB_CAUSE_CUTOUT, i, slot ? (uint32_t)(slot - ground->slots) : 0};
        }
    }
    cb_sort_in_place(list.items, list.count, sizeof *list.items, compare_changes);
    return list;
}
