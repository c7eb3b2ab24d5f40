#include "runtime/air/edits.h"

#include "base/memory.h"
#include "base/status.h"
#include "runtime/air/patch.h"

#include <string.h>

// A cell as its patches make it over one baked version.
typedef struct draft {
    bool made;
    cb_digest over;
    cb_air_cell *cell; // NULL for open air.
} draft;

// A cell that has patches, or had them at the last update.
typedef struct site {
    cb_air_gap gap; // Has its key.
    cb_air_patch *patches;
    bool active;        // An update has put it in the baked cell's place.
    bool current;       // `shown` has all its patches.
    cb_air_cell *baked; // While active. Its zone holds it.
    draft shown, ready;
} site;

typedef struct cb_air_edits {
    site **sites; // By key.
    size_t count, capacity;
    cb_air_rebuild_id last_id;
    uint64_t epoch; // The air's, when they were last applied.
    bool changed;
} edits;

static size_t place_of(const edits *all, cb_cell_key key)
{
    size_t low = 0;
    for (size_t high = all->count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (cb_cell_key_compare(all->sites[middle]->gap.key, key) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static site *find(const edits *all, cb_cell_key key)
{
    const size_t i = all ? place_of(all, key) : 0;
    return all && i < all->count && cb_cell_key_equal(all->sites[i]->gap.key, key) ? all->sites[i]
                                                                                   : NULL;
}

static bool make_room(const cb_air *air, edits *all)
{
    if (all->count < all->capacity) {
        return true;
    }
    const size_t capacity = all->capacity * 2 + 16;
    site **sites = cb_allocate(air->allocator, capacity, sizeof(site *));
    if (!sites) {
        return false;
    }
    for (size_t i = 0; i < all->count; i++) {
        sites[i] = all->sites[i];
    }
    cb_release(air->allocator, all->sites);
    all->sites = sites;
    all->capacity = capacity;
    return true;
}

// NULL if memory ran out.
static site *find_or_add(const cb_air *air, cb_cell_key key)
{
    edits *all = air->edits;
    site *found = find(all, key);
    if (found || !make_room(air, all)) {
        return found;
    }
    site *added = cb_allocate(air->allocator, 1, sizeof *added);
    if (added) {
        const size_t i = place_of(all, key);
        memmove(all->sites + i + 1, all->sites + i, (all->count++ - i) * sizeof(site *));
        all->sites[i] = added;
        added->gap.key = key;
    }
    return added;
}

// The link that leads to the patch with this id, or the one at the end.
static cb_air_patch **link_to(site *s, cb_air_rebuild_id id)
{
    cb_air_patch **link = &s->patches;
    while (*link && (*link)->id != id) {
        link = &(*link)->later;
    }
    return link;
}

static void drop(const cb_air *air, draft *d)
{
    cb_air_cell_release(air, d->cell);
    *d = (draft){0};
}

static bool is_over(const draft *d, const cb_air_cell *baked)
{
    return d->made && cb_digest_equal(d->over, baked ? baked->digest : (cb_digest){0});
}

static cb_status make_ready(const cb_air *air, site *s, cb_air_rebuild_id skipped, cb_error *error)
{
    const cb_air_cell *baked = s->active ? s->baked : cb_air_cell_at(air, s->gap.key);
    drop(air, &s->ready);
    CB_TRY(cb_air_patch_apply(air, s->gap.key, baked, s->patches, skipped, &s->ready.cell, error));
    s->ready.made = true;
    s->ready.over = baked ? baked->digest : (cb_digest){0};
    return CB_OK;
}

// Spares the update the work for each site that has this patch, where the baked cell is known.
static cb_status prepare(const cb_air *air, cb_air_rebuild_id id, bool undoing, cb_error *error)
{
    for (size_t i = 0; i < air->edits->count; i++) {
        site *s = air->edits->sites[i];
        if (!*link_to(s, id)) {
            continue;
        }
        drop(air, &s->ready);
        const bool stays = !undoing || s->patches->later;
        if (stays && !cb_air_is_absent(air, s->gap.key)) {
            CB_TRY(make_ready(air, s, undoing ? id : 0, error));
        }
    }
    return CB_OK;
}

// Ends the adding or undoing of a rebuild. Returns whether any site had its patch.
static bool conclude(const cb_air *air, cb_air_rebuild_id id, bool succeeded, bool remove)
{
    bool found = false;
    for (size_t i = 0; i < air->edits->count; i++) {
        site *s = air->edits->sites[i];
        cb_air_patch **link = link_to(s, id);
        cb_air_patch *patch = *link;
        if (!patch) {
            continue;
        }
        found = true;
        if (succeeded) {
            s->current = false;
        } else {
            drop(air, &s->ready);
        }
        if (remove) {
            *link = patch->later;
            cb_air_patch_destroy(air, patch);
        }
    }
    air->edits->changed = true;
    return found;
}

static cb_status add_patch(const cb_air *air, const cb_air_rebuild_def *def, cb_cell_key key,
                           cb_air_rebuild_id id, cb_error *error)
{
    cb_air_patch *patch;
    CB_TRY(cb_air_patch_create(air, def, key, &patch, error));
    if (!patch) {
        return CB_OK;
    }
    site *s = find_or_add(air, key);
    if (!s) {
        cb_air_patch_destroy(air, patch);
        return CB_FAIL_MEMORY(error);
    }
    patch->id = id;
    *link_to(s, id) = patch;
    return CB_OK;
}

static cb_status add_patches(const cb_air *air, const cb_air_rebuild_def *def, cb_cell_key low,
                             cb_cell_key high, cb_air_rebuild_id id, cb_error *error)
{
    for (int32_t x = low.x; x <= high.x; x++) {
        for (int32_t z = low.z; z <= high.z; z++) {
            for (int32_t y = low.y; y <= high.y; y++) {
                CB_TRY(add_patch(air, def, (cb_cell_key){x, y, z}, id, error));
            }
        }
    }
    return prepare(air, id, false, error);
}

cb_status cb_air_edits_add(cb_air *air, const cb_air_rebuild_def *def, cb_cell_key low,
                           cb_cell_key high, cb_air_rebuild_id *id, cb_error *error)
{
    air->edits = air->edits ? air->edits : cb_allocate(air->allocator, 1, sizeof *air->edits);
    if (!air->edits) {
        return CB_FAIL_MEMORY(error);
    }
    const cb_air_rebuild_id next = air->edits->last_id + 1;
    const cb_status status = add_patches(air, def, low, high, next, error);
    conclude(air, next, status == CB_OK, status != CB_OK);
    CB_TRY(status);
    *id = air->edits->last_id = next;
    return CB_OK;
}

cb_status cb_air_edits_undo(cb_air *air, cb_air_rebuild_id id, cb_error *error)
{
    const cb_status status = air->edits ? prepare(air, id, true, error) : CB_OK;
    if (!air->edits || !conclude(air, id, status == CB_OK, status == CB_OK)) {
        return CB_FAIL(error, CB_NOT_FOUND, "there is no rebuild with that id");
    }
    return status;
}

void cb_air_offer_baked(cb_air *air, cb_air_cell *cell)
{
    site *s = find(air->edits, cell->key);
    if (s && s->active) {
        s->baked = cell;
        air->edits->changed = true;
    } else {
        cb_air_show(air, cell);
    }
}

void cb_air_retract_baked(cb_air *air, cb_air_cell *cell)
{
    site *s = find(air->edits, cell->key);
    if (s && s->active) {
        s->baked = NULL;
        air->edits->changed = true;
    } else {
        cb_air_hide(air, cell);
    }
}

static void take_down(cb_air *air, site *s)
{
    if (s->shown.cell) {
        cb_air_hide(air, s->shown.cell);
    }
    drop(air, &s->shown);
}

static cb_status bring_up_to_date(cb_air *air, site *s, cb_error *error)
{
    if (!s->active) {
        s->active = true;
        s->baked = (cb_air_cell *)cb_air_cell_at(air, s->gap.key);
        if (s->baked) {
            cb_air_hide(air, s->baked);
        }
    }
    if (cb_air_is_absent(air, s->gap.key)) {
        take_down(air, s);
        drop(air, &s->ready);
        return CB_OK;
    }
    if (s->current && is_over(&s->shown, s->baked)) {
        return CB_OK;
    }
    take_down(air, s);
    if (!is_over(&s->ready, s->baked)) {
        CB_TRY(make_ready(air, s, 0, error));
    }
    s->shown = s->ready;
    s->ready = (draft){0};
    s->current = true;
    if (s->shown.cell) {
        cb_air_show(air, s->shown.cell);
    }
    return CB_OK;
}

// Gives the baked cell its place back.
static void step_aside(cb_air *air, site *s)
{
    take_down(air, s);
    drop(air, &s->ready);
    if (s->baked) {
        cb_air_show(air, s->baked);
    }
    s->baked = NULL;
    s->active = false;
}

static void dissolve(cb_air *air, site *s)
{
    step_aside(air, s);
    while (s->patches) {
        cb_air_patch *patch = s->patches;
        s->patches = patch->later;
        cb_air_patch_destroy(air, patch);
    }
    cb_release(air->allocator, s);
}

cb_status cb_air_edits_apply(cb_air *air, cb_error *error)
{
    edits *all = air->edits;
    if (!all || (!all->changed && all->epoch == air->epoch)) {
        return CB_OK;
    }
    cb_air_close_gaps(air);
    cb_status first_failure = CB_OK;
    size_t kept = 0;
    for (size_t i = 0; i < all->count; i++) {
        site *s = all->sites[i];
        if (!s->patches) {
            dissolve(air, s);
            continue;
        }
        all->sites[kept++] = s;
        const cb_status status = bring_up_to_date(air, s, first_failure == CB_OK ? error : NULL);
        if (status != CB_OK) {
            cb_air_open_gap(air, &s->gap);
            first_failure = first_failure == CB_OK ? status : first_failure;
        }
    }
    all->count = kept;
    all->changed = first_failure != CB_OK;
    all->epoch = air->epoch;
    return first_failure;
}

bool cb_air_has_edits(const cb_air *air)
{
    for (size_t i = 0; air->edits && i < air->edits->count; i++) {
        if (air->edits->sites[i]->patches) {
            return true;
        }
    }
    return false;
}

void cb_air_edits_hand_over(cb_air *from, cb_air *to)
{
    if (!from->edits) {
        return;
    }
    cb_air_close_gaps(from);
    for (size_t i = 0; i < from->edits->count; i++) {
        step_aside(from, from->edits->sites[i]);
    }
    to->edits = from->edits;
    to->edits->changed = true;
    from->edits = NULL;
}

void cb_air_edits_free(cb_air *air)
{
    if (!air->edits) {
        return;
    }
    cb_air_close_gaps(air);
    for (size_t i = 0; i < air->edits->count; i++) {
        dissolve(air, air->edits->sites[i]);
    }
    cb_release(air->allocator, air->edits->sites);
    cb_release(air->allocator, air->edits);
    air->edits = NULL;
}
