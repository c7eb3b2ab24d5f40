#include "base/memory.h"
#include "base/status.h"
#include "runtime/life/spawns/tree.h"
#include "runtime/points.h"

#include <string.h>

// The least that each takes in the chunk.
enum { TEXT_BYTES = 5, ASSET_BYTES = 28, ROLE_BYTES = 19, CUTOUT_BYTES = 56, SITE_BYTES = 72 };
enum { SLOT_BYTES = 12 };

// Far beyond what a scene may give, and small enough that no sum overflows.
#define GREATEST_AMOUNT 1e100
#define GREATEST_REACH_M 1e4

typedef struct reading {
    cb_reader reader;
    const cb_store *store;
    cb_spawn_tree *tree;
} reading;

static void *take(const reading *r, size_t count, size_t item_size)
{
    return cb_allocate(&r->store->allocator, count, item_size);
}

static uint32_t read_index(cb_reader *reader, uint32_t count, bool may_be_none)
{
    const uint32_t index = cb_reader_u32(reader);
    reader->failed |= index >= count && !(may_be_none && index == CB_SPAWN_NONE);
    return index;
}

static uint64_t read_labels(cb_reader *reader, const cb_spawn_names *names)
{
    const uint64_t bits = cb_reader_u64(reader);
    reader->failed |= names->count < 64 && bits >> names->count != 0;
    return bits;
}

static bool read_names(reading *r, cb_spawn_names *names, bool is_sorted)
{
    names->count = cb_reader_count(&r->reader, TEXT_BYTES);
    names->items = (const char **)take(r, names->count, sizeof *names->items);
    for (uint32_t i = 0; names->items && i < names->count; i++) {
        names->items[i] = cb_reader_text(&r->reader);
        r->reader.failed |= is_sorted ? i > 0 && strcmp(names->items[i - 1], names->items[i]) >= 0
                                      : i >= CB_SPAWN_MAX_LABELS;
    }
    return names->items != NULL;
}

static bool read_roles(reading *r)
{
    cb_spawn_tree *tree = r->tree;
    tree->role_count = cb_reader_count(&r->reader, ROLE_BYTES);
    tree->roles = take(r, tree->role_count, sizeof *tree->roles);
    for (uint32_t i = 0; tree->roles && i < tree->role_count; i++) {
        cb_spawn_role *role = &tree->roles[i];
        role->name = cb_reader_text(&r->reader);
        role->class_name = cb_reader_text(&r->reader);
        role->yaw_degrees = cb_reader_f64_within(&r->reader, -GREATEST_AMOUNT, GREATEST_AMOUNT);
        role->passer_by = cb_reader_u8(&r->reader) != 0;
    }
    return tree->roles != NULL;
}

static bool read_cutouts(reading *r)
{
    cb_spawn_tree *tree = r->tree;
    tree->cutout_count = cb_reader_count(&r->reader, CUTOUT_BYTES);
    tree->cutouts = take(r, tree->cutout_count, sizeof *tree->cutouts);
    for (uint32_t i = 0; tree->cutouts && i < tree->cutout_count; i++) {
        cb_cutout_def *cutout = &tree->cutouts[i];
        cutout->struct_size = sizeof *cutout;
        cutout->centre = cb_reader_vec3(&r->reader);
        const cb_vec3 size = cutout->size_m = cb_reader_vec3(&r->reader);
        cutout->yaw_degrees = cb_reader_f64_within(&r->reader, -GREATEST_AMOUNT, GREATEST_AMOUNT);
        r->reader.failed |= !(cb_length(cutout->centre) + cb_length(size) <= GREATEST_REACH_M) ||
                            !(size.x > 0 && size.y > 0 && size.z > 0);
    }
    return tree->cutouts != NULL;
}

// Each asset takes the next run of roles and of cut-outs.
static bool read_assets(reading *r)
{
    cb_spawn_tree *tree = r->tree;
    const uint32_t count = cb_reader_count(&r->reader, ASSET_BYTES);
    r->reader.failed |= count != tree->names[CB_SUBJECT_ASSET].count;
    tree->assets = take(r, count, sizeof *tree->assets);
    uint32_t roles = 0, cutouts = 0;
    for (uint32_t i = 0; tree->assets && i < count && !r->reader.failed; i++) {
        cb_spawn_asset *asset = &tree->assets[i];
        *asset = (cb_spawn_asset){.first_role = roles, .first_cutout = cutouts, .zone = CB_NO_ZONE};
        asset->faction = read_index(&r->reader, tree->names[CB_SUBJECT_FACTION].count, true);
        asset->cooldown_s = cb_reader_f64_within(&r->reader, 0, GREATEST_AMOUNT);
        asset->site_cooldown_s = cb_reader_f64_within(&r->reader, 0, GREATEST_AMOUNT);
        asset->role_count = read_index(&r->reader, tree->role_count - roles + 1, false);
        asset->cutout_count = read_index(&r->reader, tree->cutout_count - cutouts + 1, false);
        r->reader.failed |= asset->cutout_count > CB_SPAWN_MAX_CUTOUTS;
        roles += asset->role_count;
        cutouts += asset->cutout_count;
    }
    return tree->assets != NULL;
}

static bool read_slots(reading *r)
{
    cb_spawn_tree *tree = r->tree;
    tree->slot_count = cb_reader_count(&r->reader, SLOT_BYTES);
    tree->slots = take(r, tree->slot_count, sizeof *tree->slots);
    for (uint32_t i = 0; tree->slots && i < tree->slot_count; i++) {
        for (int axis = 0; axis < 3; axis++) {
            tree->slots[i][axis] = cb_reader_f32(&r->reader);
            r->reader.failed |= !(fabsf(tree->slots[i][axis]) <= GREATEST_REACH_M);
        }
    }
    return tree->slots != NULL;
}

static void read_site(reading *r, cb_spawn_key *key, cb_spawn_site *site)
{
    const cb_spawn_tree *tree = r->tree;
    cb_reader *reader = &r->reader;
    site->name = read_index(reader, tree->names[CB_SUBJECT_SITE].count, false);
    site->asset = read_index(reader, tree->names[CB_SUBJECT_ASSET].count, true);
    key->kind = read_index(reader, tree->names[CB_SUBJECT_KIND].count, false);
    key->when = read_index(reader, CB_MAX(r->store->table.states.when_count, 1), false);
    key->tags = read_labels(reader, &tree->tags);
    key->districts = read_labels(reader, &tree->districts);
    key->at = cb_reader_vec3(reader);
    site->yaw_degrees = cb_reader_f64_within(reader, -GREATEST_AMOUNT, GREATEST_AMOUNT);
    site->weight = cb_reader_f64_within(reader, 0, GREATEST_AMOUNT);
    reader->failed |= !cb_point_is_sane(key->at);
}

// Each site takes the next run of slots.
static bool read_sites(reading *r)
{
    cb_spawn_tree *tree = r->tree;
    tree->site_count = cb_reader_count(&r->reader, SITE_BYTES);
    tree->keys = take(r, tree->site_count, sizeof *tree->keys);
    tree->sites = take(r, tree->site_count, sizeof *tree->sites);
    if (!tree->keys || !tree->sites) {
        return false;
    }
    uint64_t slots = 0;
    for (uint32_t i = 0; i < tree->site_count && !r->reader.failed; i++) {
        read_site(r, &tree->keys[i], &tree->sites[i]);
        tree->sites[i].first_slot = (uint32_t)slots;
        slots += r->reader.failed ? 0 : cb_spawn_slot_count(tree, i);
    }
    r->reader.failed |= slots != tree->slot_count;
    return true;
}

static bool read_tree(reading *r)
{
    cb_spawn_tree *tree = r->tree;
    for (int subject = 0; subject < CB_SUBJECT_COUNT; subject++) {
        if (!read_names(r, &tree->names[subject], true)) {
            return false;
        }
    }
    return read_names(r, &tree->tags, false) && read_names(r, &tree->districts, false) &&
           read_roles(r) && read_cutouts(r) && read_assets(r) && read_slots(r) && read_sites(r) &&
           cb_spawn_nodes_read(&r->reader, r->store, tree);
}

static double radius_of(const cb_spawn_tree *tree, uint32_t site)
{
    double radius_m = 0;
    for (uint32_t i = 0; i < cb_spawn_slot_count(tree, site); i++) {
        const double reach_m =
            cb_length(cb_vec3_of_floats(tree->slots[tree->sites[site].first_slot + i]));
        radius_m = CB_MAX(radius_m, reach_m);
    }
    const cb_spawn_asset *asset = cb_spawn_asset_of(tree, site);
    for (uint32_t i = 0; i < asset->cutout_count; i++) {
        const cb_cutout_def *cutout = &tree->cutouts[asset->first_cutout + i];
        const double reach_m = cb_length(cutout->centre) + cb_length(cutout->size_m) / 2;
        radius_m = CB_MAX(radius_m, reach_m);
    }
    return radius_m;
}

static void find_zones(const cb_store *store, cb_spawn_tree *tree)
{
    static const char prefix[] = "spawn/";
    for (uint32_t zone = 0; zone < store->table.zone_count; zone++) {
        const cb_zone_entry *entry = &store->table.zones[zone];
        if (strncmp(entry->name, prefix, sizeof prefix - 1) == 0 &&
            cb_store_takes(store, entry->role)) {
            const uint32_t asset =
                cb_spawn_find_name(tree, CB_SUBJECT_ASSET, entry->name + sizeof prefix - 1);
            if (asset != CB_SPAWN_NONE) {
                tree->assets[asset].zone = zone;
            }
        }
    }
}

// What follows from a sound chunk, and so is not stored.
static bool derive(const reading *r)
{
    cb_spawn_tree *tree = r->tree;
    const uint32_t name_count = tree->names[CB_SUBJECT_SITE].count;
    tree->first_forms = take(r, name_count, sizeof *tree->first_forms);
    if (!tree->first_forms) {
        return false;
    }
    for (uint32_t name = 0; name < name_count; name++) {
        tree->first_forms[name] = CB_SPAWN_NONE;
    }
    for (uint32_t i = tree->site_count; i-- > 0;) {
        cb_spawn_site *site = &tree->sites[i];
        site->radius_m = radius_of(tree, i);
        site->next_form = tree->first_forms[site->name];
        tree->first_forms[site->name] = i;
    }
    find_zones(r->store, tree);
    return true;
}

static cb_status decode(const cb_store *store, cb_spawn_tree *tree, cb_error *error)
{
    CB_TRY(cb_chunk_check_version(&tree->chunk, CB_SPAWN_TREE_VERSION, "its spawn tree", error));
    reading r = {cb_reader_of(tree->chunk.content), store, tree};
    if (!read_tree(&r)) {
        return CB_FAIL_MEMORY(error);
    }
    if (!cb_reader_done(&r.reader)) {
        return CB_FAIL(error, CB_ERR_CORRUPT, "damaged: its spawn tree is malformed near byte %zu",
                       r.reader.offset);
    }
    return derive(&r) ? CB_OK : CB_FAIL_MEMORY(error);
}

cb_status cb_spawn_tree_read(const cb_store *store, cb_chunk chunk, cb_spawn_tree **tree,
                             cb_error *error)
{
    *tree = cb_allocate(&store->allocator, 1, sizeof **tree);
    if (!*tree) {
        cb_chunk_free(&store->allocator, &chunk);
        return CB_FAIL_MEMORY(error);
    }
    (*tree)->chunk = chunk;
    const cb_status status = decode(store, *tree, error);
    if (status != CB_OK) {
        cb_spawn_tree_destroy(&store->allocator, *tree);
        *tree = NULL;
        cb_error_prefix(error, "%s/" CB_TABLE_FILE, store->path);
    }
    return status;
}

cb_status cb_spawn_tree_open(const cb_store *store, cb_spawn_tree **tree, cb_error *error)
{
    *tree = NULL;
    cb_chunk chunk;
    const cb_status status = cb_store_unpack(store, CB_CHUNK_SPAWN_TREE, &chunk, error);
    if (status != CB_OK) {
        return status == CB_NOT_FOUND ? CB_OK : status;
    }
    return cb_spawn_tree_read(store, chunk, tree, error);
}

void cb_spawn_tree_destroy(const cb_allocator *allocator, cb_spawn_tree *tree)
{
    if (!tree) {
        return;
    }
    for (int subject = 0; subject < CB_SUBJECT_COUNT; subject++) {
        cb_release(allocator, (void *)tree->names[subject].items);
    }
    cb_release(allocator, (void *)tree->tags.items);
    cb_release(allocator, (void *)tree->districts.items);
    void *const arrays[] = {tree->assets, tree->roles,       tree->cutouts, tree->keys,
                            tree->sites,  tree->first_forms, tree->slots,   tree->nodes};
    for (size_t i = 0; i < CB_COUNT_OF(arrays); i++) {
        cb_release(allocator, arrays[i]);
    }
    cb_chunk_free(allocator, &tree->chunk);
    cb_release(allocator, tree);
}
