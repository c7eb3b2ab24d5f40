// Nothing is named on suspicion: each remedy has been tried, and so has leaving out each part of
// it.
#include "base/def.h"
#include "base/memory.h"
#include "base/status.h"
#include "citybake/routes.h"
#include "runtime/ground/why/causes.h"
#include "runtime/ground/why/obstacles.h"
#include "runtime/ground/why/suspects.h"

#include <string.h>

// The search for remedies that need several changes gives up after this many sets of states.
enum { MAX_STORIES = 256, MAX_STORY_CHANGES = 16 };

enum {
    REGIONS = 1 << CB_CAUSE_REGION,
    MASKS = 1 << CB_CAUSE_AREA | 1 << CB_CAUSE_LINK_KIND,
    ONE_WAY_LINKS = 1 << CB_CAUSE_ONE_WAY
};

typedef struct explainer {
    cb_inquiry inquiry;
    cb_trial present;
    cb_nav_why *why;
    cb_changes cutouts;
    bool *suspects; // By state.
} explainer;

// Some states at other values than the present ones, in the order of the states.
typedef struct story {
    cb_change changes[MAX_STORY_CHANGES];
    size_t count;
} story;

static bool joins(cb_inquiry *inquiry, cb_changes changes)
{
    cb_trial trial;
    const bool joined = cb_trial_begin(inquiry, changes, &trial) && cb_trial_flood(&trial);
    cb_trial_end(&trial);
    return joined;
}

// Drops the changes that can be spared, in runs that halve, since few of many cut-outs matter.
static void pare(cb_inquiry *inquiry, cb_changes *remedy)
{
    const size_t size = sizeof *remedy->items;
    cb_change *rest = cb_allocate(inquiry->ground->allocator, remedy->count, size);
    for (size_t run = remedy->count; run > 1 && cb_inquiry_has_memory(inquiry, rest);) {
        run = (run + 1) / 2;
        for (size_t first = 0; first < remedy->count;) {
            const size_t end = CB_MIN(first + run, remedy->count), after = remedy->count - end;
            memcpy(rest, remedy->items, first * size);
            memcpy(rest + first, remedy->items + end, after * size);
            if (first + after > 0 && joins(inquiry, (cb_changes){rest, first + after})) {
                remedy->count = first + after;
                memcpy(remedy->items, rest, remedy->count * size);
            } else {
                first = end;
            }
        }
    }
    cb_release(inquiry->ground->allocator, rest);
}

static void try_remedy(explainer *e, cb_changes changes)
{
    if (changes.count > 0 && joins(&e->inquiry, changes)) {
        pare(&e->inquiry, &changes);
        cb_why_add_remedy(e->why, &e->present, changes);
    }
}

static void try_obstacles(explainer *e, const cb_trial *trial, unsigned kinds, cb_changes before)
{
    const cb_changes found = cb_trial_find_obstacles(trial, kinds, before);
    try_remedy(e, found);
    cb_release(e->inquiry.ground->allocator, found.items);
}

static void try_single_kinds(explainer *e)
{
    const cb_states *states = e->inquiry.ground->states;
    try_obstacles(e, &e->present, REGIONS, (cb_changes){0});
    try_obstacles(e, &e->present, MASKS, (cb_changes){0});
    try_remedy(e, e->cutouts);
    cb_trial_suspect_states(&e->present, cb_trial_smaller_side(&e->present), e->suspects);
    for (uint32_t state = 0; state < states->state_count; state++) {
        for (uint32_t v = 0; e->suspects[state] && v < states->states[state].value_count; v++) {
            cb_change change = {CB_CAUSE_STATE, state, v};
            try_remedy(e, (cb_changes){&change, v != e->present.state_values[state]});
        }
    }
    try_obstacles(e, &e->present, ONE_WAY_LINKS, (cb_changes){0});
}

// Adds the story that has one more change, unless it is known or there is no room.
static void add_sequel(story *stories, size_t *count, const story *told, cb_change change)
{
    if (*count == MAX_STORIES || told->count == MAX_STORY_CHANGES) {
        return;
    }
    story sequel = *told;
    size_t place = sequel.count++;
    for (; place > 0 && sequel.changes[place - 1].index >= change.index; place--) {
        if (sequel.changes[place - 1].index == change.index) {
            return;
        }
        sequel.changes[place] = sequel.changes[place - 1];
    }
    sequel.changes[place] = change;
    for (size_t i = 0; i < *count; i++) {
        if (memcmp(stories[i].changes, sequel.changes, sizeof sequel.changes) == 0 &&
            stories[i].count == sequel.count) {
            return;
        }
    }
    stories[(*count)++] = sequel;
}

static void add_sequels(const explainer *e, story *stories, size_t *count, const story *told)
{
    const cb_states *states = e->inquiry.ground->states;
    for (uint32_t state = 0; state < states->state_count; state++) {
        for (uint32_t v = 0; e->suspects[state] && v < states->states[state].value_count; v++) {
            if (v != e->present.state_values[state]) {
                add_sequel(stories, count, told, (cb_change){CB_CAUSE_STATE, state, v});
            }
        }
    }
}

// With every cut-out lifted and every obstacle open to question, story by story, shortest first.
static void try_mixtures(explainer *e)
{
    const cb_allocator *allocator = e->inquiry.ground->allocator;
    const size_t lifted = e->cutouts.count;
    story *stories = cb_allocate(allocator, MAX_STORIES, sizeof *stories);
    cb_change *items = cb_allocate(allocator, lifted + MAX_STORY_CHANGES, sizeof *items);
    for (size_t i = 0, count = 1; i < count && e->why->remedy_count == 0 &&
                                  cb_inquiry_has_memory(&e->inquiry, stories && items);
         i++) {
        memcpy(items, e->cutouts.items, lifted * sizeof *items);
        memcpy(items + lifted, stories[i].changes, sizeof stories[i].changes);
        const cb_changes changes = {items, lifted + stories[i].count};
        cb_trial trial;
        if (cb_trial_begin(&e->inquiry, changes, &trial)) {
            try_obstacles(e, &trial, REGIONS | MASKS | ONE_WAY_LINKS, changes);
            cb_trial_open_all(&trial);
            cb_trial_suspect_states(&trial, cb_trial_smaller_side(&trial), e->suspects);
            add_sequels(e, stories, &count, &stories[i]);
        }
        cb_trial_end(&trial);
    }
    cb_release(allocator, stories);
    cb_release(allocator, items);
}

// Names a remedy if the changes hold one. If not, returns the side's extent with all else open.
static uint64_t try_story(explainer *e, cb_changes changes, unsigned side, bool *suspects)
{
    uint64_t extent = 0;
    cb_trial trial;
    if (cb_trial_begin(&e->inquiry, changes, &trial)) {
        try_obstacles(e, &trial, REGIONS | MASKS | ONE_WAY_LINKS, changes);
        cb_trial_open_all(&trial);
        extent = cb_trial_extent(&trial, side);
        if (suspects) {
            cb_trial_suspect_states(&trial, side, suspects);
        }
    }
    cb_trial_end(&trial);
    return extent;
}

// Adds a value of the state that makes the side larger than `extent`, if there is one.
static bool grow_side(explainer *e, cb_changes *changes, uint32_t state, unsigned side,
                      uint64_t extent)
{
    const uint32_t value_count = e->inquiry.ground->states->states[state].value_count;
    for (uint32_t v = 0; v < value_count && e->why->remedy_count == 0; v++) {
        changes->items[changes->count] = (cb_change){CB_CAUSE_STATE, state, v};
        if (v != e->present.state_values[state] &&
            try_story(e, (cb_changes){changes->items, changes->count + 1}, side, NULL) > extent) {
            changes->count++;
            return true;
        }
    }
    return false;
}

// Keeps each change that lets the smaller side spread, which passes any number of barriers in a
// row. A state that did not help is tried again only when no fresh one is left.
static void spread_side(explainer *e, cb_changes changes, uint8_t *marks)
{
    enum { FRESH, TRIED, KEPT };
    const uint32_t state_count = e->inquiry.ground->states->state_count;
    const unsigned side = cb_trial_smaller_side(&e->present);
    uint64_t extent = try_story(e, changes, side, e->suspects);
    for (bool grew = true; grew && e->why->remedy_count == 0;) {
        grew = false;
        for (int mark = FRESH; mark <= TRIED && !grew; mark++) {
            for (uint32_t state = 0; state < state_count && !grew; state++) {
                if (e->suspects[state] && marks[state] == mark) {
                    grew = grow_side(e, &changes, state, side, extent);
                    marks[state] = grew ? KEPT : TRIED;
                }
            }
        }
        extent = grew && e->why->remedy_count == 0 ? try_story(e, changes, side, e->suspects) : 0;
    }
}

// For more states than try_mixtures can combine: spreading, and then the world as it begins.
static void try_long_stories(explainer *e)
{
    const cb_allocator *allocator = e->inquiry.ground->allocator;
    const uint32_t state_count = e->inquiry.ground->states->state_count;
    cb_changes changes = {cb_allocate(allocator, e->cutouts.count + state_count, sizeof(cb_change)),
                          e->cutouts.count};
    uint8_t *marks = cb_allocate(allocator, state_count, sizeof *marks);
    if (cb_inquiry_has_memory(&e->inquiry, changes.items && marks) && e->why->remedy_count == 0 &&
        state_count > 1) {
        memcpy(changes.items, e->cutouts.items, changes.count * sizeof *changes.items);
        spread_side(e, changes, marks);
        for (uint32_t state = 0; state < state_count; state++) {
            if (e->present.state_values[state] != 0) {
                changes.items[changes.count++] = (cb_change){CB_CAUSE_STATE, state, 0};
            }
        }
        if (e->why->remedy_count == 0) {
            try_story(e, changes, 0, NULL);
        }
    }
    cb_release(allocator, changes.items);
    cb_release(allocator, marks);
}

static cb_status explain(explainer *e, cb_status answer)
{
    const cb_ground *ground = e->inquiry.ground;
    e->cutouts = cb_inquiry_list_cutouts(&e->inquiry);
    e->suspects = cb_allocate(ground->allocator, ground->states->state_count, sizeof(bool));
    if (cb_trial_begin(&e->inquiry, (cb_changes){0}, &e->present) &&
        cb_inquiry_has_memory(&e->inquiry, e->suspects)) {
        cb_trial_flood(&e->present);
        try_single_kinds(e);
        try_mixtures(e);
        try_long_stories(e);
        if (e->why->remedy_count == 0 && answer == CB_UNREACHABLE) {
            cb_why_add_gap(e->why, &e->present);
        }
    }
    cb_trial_end(&e->present);
    cb_release(ground->allocator, e->cutouts.items);
    cb_release(ground->allocator, e->suspects);
    return e->inquiry.status == CB_OK ? answer : e->inquiry.status;
}

cb_status cb_nav_explain(cb_nav_query *query, cb_vec3 from, cb_vec3 to, cb_nav_why *why,
                         cb_error *error)
{
    cb_nav_why ours;
    CB_TRY(cb_def_read(&ours, sizeof ours, why, "cb_nav_why", error));
    ours.count = ours.remedy_count = 0;
    cb_status status = cb_nav_can_reach(query, from, to);
    if (status == CB_ERR_ARGUMENT || !why || (!ours.causes && ours.capacity > 0)) {
        return CB_FAIL(error, CB_ERR_ARGUMENT,
                       "cb_nav_explain needs a query, two finite points, and a cb_nav_why whose "
                       "buffer matches its capacity");
    }
    if (status == CB_UNREACHABLE || status == CB_OFF_MESH) {
        const cb_volume *volume = cb_atlas_volume(query->ground, query->agent);
        explainer e = {.inquiry = {query, query->ground, volume, {from, to}, CB_OK, error},
                       .why = &ours};
        status = volume ? explain(&e, status)
                        : CB_FAIL(error, CB_ERR_ARGUMENT,
                                  "the world has no atlas, or its last update failed");
    }
    CB_TRY(cb_def_write(why, &ours, sizeof ours));
    return status;
}
