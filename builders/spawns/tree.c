#include "builders/spawns/tree.h"

#include "base/status.h"
#include "runtime/life/spawns/tree.h"

#include <string.h>

_Static_assert(CB_MAX_ASSET_CUTOUTS <= CB_SPAWN_MAX_CUTOUTS && CB_MAX_LABELS <= CB_SPAWN_MAX_LABELS,
               "the runtime must take all that a scene may give");

typedef CB_ARRAY(const char *) name_list;

typedef struct entry {
    const cb_placed_site *site;
    uint32_t kind;
    double along; // What its node is being split by.
} entry;

typedef struct draft {
    const cb_life *life;
    const cb_site_list *list;
    name_list names[CB_SUBJECT_COUNT];
    CB_ARRAY(entry) entries;  // In the tree's order.
    CB_ARRAY(uint32_t) nodes; // How many sites each has.
} draft;

static bool list_names(draft *d)
{
    bool ok = true;
    for (size_t i = 0; ok && i < d->list->sites.count; i++) {
        ok = CB_PUSH(d->names[CB_SUBJECT_SITE], d->list->sites.items[i].name) &&
             CB_PUSH(d->names[CB_SUBJECT_KIND], d->list->sites.items[i].kind);
    }
    for (size_t i = 0; ok && i < d->life->assets.count; i++) {
        const cb_scene_asset *asset = &d->life->assets.items[i];
        ok = CB_PUSH(d->names[CB_SUBJECT_ASSET], asset->name) &&
             (!*asset->faction || CB_PUSH(d->names[CB_SUBJECT_FACTION], asset->faction));
    }
    for (name_list *names = d->names; ok && names < d->names + CB_SUBJECT_COUNT; names++) {
        names->count = cb_sort_unique((void *)names->items, names->count, sizeof *names->items,
                                      cb_compare_texts);
    }
    return ok;
}

static uint32_t index_of(const name_list *names, const char *name)
{
    const char *const *found =
        names->count ? (const char *const *)bsearch((const void *)&name, (const void *)names->items,
                                                    names->count, sizeof name, cb_compare_texts)
                     : NULL;
    return found ? (uint32_t)(found - names->items) : CB_SPAWN_NONE;
}

// Ties keep the list's order, so the bytes do not depend on the C library's sort.
static int compare_entries(const void *a, const void *b)
{
    const entry *first = a, *second = b;
    return first->along != second->along ? CB_COMPARE(first->along, second->along)
                                         : CB_COMPARE(first->site, second->site);
}

// These two order a node's entries, and return how many go to its first child.

static size_t split_by_kind(entry *entries, size_t count, uint32_t last_in_first)
{
    size_t first = 0;
    for (size_t i = 0; i < count; i++) {
        entries[i].along = entries[i].kind;
        first += entries[i].kind <= last_in_first;
    }
    cb_sort(entries, count, sizeof *entries, compare_entries);
    return first;
}

static size_t split_by_place(entry *entries, size_t count, cb_vec3 size)
{
    const bool by_y = size.y > CB_MAX(size.x, size.z), by_x = size.x >= size.z;
    for (size_t i = 0; i < count; i++) {
        const cb_vec3 at = entries[i].site->at;
        const double level = by_x ? at.x : at.z;
        entries[i].along = by_y ? at.y : level;
    }
    cb_sort(entries, count, sizeof *entries, compare_entries);
    // Whole leaves go to the first half, so that only the very last one is not full.
    return (count + CB_SPAWN_LEAF_SITES - 1) / CB_SPAWN_LEAF_SITES / 2 * CB_SPAWN_LEAF_SITES;
}

// NOLINTNEXTLINE(misc-no-recursion): each level halves the kinds or the sites.
static bool add_node(draft *d, entry *entries, size_t count)
{
    if (!CB_PUSH(d->nodes, (uint32_t)count)) {
        return false;
    }
    if (count <= CB_SPAWN_LEAF_SITES) {
        return true;
    }
    cb_box bounds = cb_box_empty();
    uint32_t least = UINT32_MAX, most = 0;
    for (size_t i = 0; i < count; i++) {
        bounds = cb_box_include(bounds, entries[i].site->at);
        least = CB_MIN(least, entries[i].kind);
        most = CB_MAX(most, entries[i].kind);
    }
    const size_t first = least < most
                             ? split_by_kind(entries, count, least + (most - least) / 2)
                             : split_by_place(entries, count, cb_sub(bounds.max, bounds.min));
    return add_node(d, entries, first) && add_node(d, entries + first, count - first);
}

static bool arrange(draft *d)
{
    for (size_t i = 0; i < d->list->sites.count; i++) {
        const cb_placed_site *site = &d->list->sites.items[i];
        const entry added = {site, index_of(&d->names[CB_SUBJECT_KIND], site->kind), 0};
        if (!CB_PUSH(d->entries, added)) {
            return false;
        }
    }
    return d->entries.count == 0 || add_node(d, d->entries.items, d->entries.count);
}

static void write_names(const char *const *names, size_t count, cb_writer *out)
{
    cb_writer_u32(out, (uint32_t)count);
    for (size_t i = 0; i < count; i++) {
        cb_writer_text(out, names[i]);
    }
}

static void write_roles(const cb_life *life, cb_writer *out)
{
    size_t count = 0;
    for (size_t i = 0; i < life->assets.count; i++) {
        count += life->assets.items[i].slots.count;
    }
    cb_writer_u32(out, (uint32_t)count);
    for (size_t i = 0; i < life->assets.count; i++) {
        for (size_t j = 0; j < life->assets.items[i].slots.count; j++) {
            const cb_scene_slot *slot = &life->assets.items[i].slots.items[j];
            cb_writer_text(out, slot->role);
            cb_writer_text(out, slot->class_name);
            cb_writer_f64(out, slot->yaw_degrees);
            cb_writer_u8(out, slot->passer_by);
        }
    }
}

static void write_cutouts(const cb_life *life, cb_writer *out)
{
    size_t count = 0;
    for (size_t i = 0; i < life->assets.count; i++) {
        count += life->assets.items[i].cutouts.count;
    }
    cb_writer_u32(out, (uint32_t)count);
    for (size_t i = 0; i < life->assets.count; i++) {
        for (size_t j = 0; j < life->assets.items[i].cutouts.count; j++) {
            const cb_scene_cutout *cutout = &life->assets.items[i].cutouts.items[j];
            cb_writer_vec3(out, cutout->centre);
            cb_writer_vec3(out, cutout->size);
            cb_writer_f64(out, cutout->yaw_degrees);
        }
    }
}

static void write_assets(const draft *d, cb_writer *out)
{
    cb_writer_u32(out, (uint32_t)d->life->assets.count);
    for (size_t i = 0; i < d->life->assets.count; i++) {
        const cb_scene_asset *asset = &d->life->assets.items[i];
        cb_writer_u32(out, index_of(&d->names[CB_SUBJECT_FACTION], asset->faction));
        cb_writer_f64(out, asset->cooldown_s);
        cb_writer_f64(out, asset->site_cooldown_s);
        cb_writer_u32(out, (uint32_t)asset->slots.count);
        cb_writer_u32(out, (uint32_t)asset->cutouts.count);
    }
}

static void write_slots(const draft *d, cb_writer *out)
{
    size_t count = 0;
    for (size_t i = 0; i < d->entries.count; i++) {
        count += d->entries.items[i].site->slot_count;
    }
    cb_writer_u32(out, (uint32_t)count);
    for (size_t i = 0; i < d->entries.count; i++) {
        const cb_placed_site *site = d->entries.items[i].site;
        for (uint32_t j = 0; j < site->slot_count; j++) {
            const cb_vec3 offset = cb_sub(d->list->slots.items[site->first_slot + j], site->at);
            cb_writer_f32(out, (float)offset.x);
            cb_writer_f32(out, (float)offset.y);
            cb_writer_f32(out, (float)offset.z);
        }
    }
}

static void write_sites(const draft *d, cb_writer *out)
{
    cb_writer_u32(out, (uint32_t)d->entries.count);
    for (size_t i = 0; i < d->entries.count; i++) {
        const cb_placed_site *site = d->entries.items[i].site;
        const bool has_asset = site->asset != CB_NO_ASSET;
        cb_writer_u32(out, index_of(&d->names[CB_SUBJECT_SITE], site->name));
        cb_writer_u32(out, has_asset ? site->asset : CB_SPAWN_NONE);
        cb_writer_u32(out, d->entries.items[i].kind);
        cb_writer_u32(out, site->when);
        cb_writer_u64(out, site->labels.tags);
        cb_writer_u64(out, site->labels.districts);
        cb_writer_vec3(out, site->at);
        cb_writer_f64(out, site->yaw_degrees);
        cb_writer_f64(out,
                      site->weight * (has_asset ? d->life->assets.items[site->asset].weight : 1));
    }
}

static bool write_tree(const draft *d, cb_output *output)
{
    cb_writer *out = cb_output_add(output, CB_CHUNK_SPAWN_TREE, CB_SPAWN_TREE_VERSION);
    if (!out) {
        return false;
    }
    for (int subject = 0; subject < CB_SUBJECT_COUNT; subject++) {
        write_names(d->names[subject].items, d->names[subject].count, out);
    }
    write_names((const char *const *)d->life->tags.items, d->life->tags.count, out);
    write_names((const char *const *)d->life->districts.items, d->life->districts.count, out);
    write_roles(d->life, out);
    write_cutouts(d->life, out);
    write_assets(d, out);
    write_slots(d, out);
    write_sites(d, out);
    cb_writer_u32(out, (uint32_t)d->nodes.count);
    for (size_t i = 0; i < d->nodes.count; i++) {
        cb_writer_u32(out, d->nodes.items[i]);
    }
    return !out->failed;
}

cb_status cb_spawn_tree_write(const cb_link_input *input, const cb_site_list *list,
                              cb_output *output, cb_error *error)
{
    draft d = {.life = &input->scene->life, .list = list};
    const bool ok = list_names(&d) && arrange(&d) && write_tree(&d, output);
    for (int subject = 0; subject < CB_SUBJECT_COUNT; subject++) {
        free((void *)d.names[subject].items);
    }
    free(d.entries.items);
    free(d.nodes.items);
    return ok ? CB_OK : CB_FAIL_MEMORY(error);
}
