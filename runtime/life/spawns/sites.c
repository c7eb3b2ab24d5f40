// What is known of one site, for the director and for the game.
#include "base/def.h"
#include "base/status.h"
#include "runtime/edition.h"
#include "runtime/life/spawns/tree.h"
#include "runtime/world.h"

#include <string.h>

const cb_spawn_tree *cb_world_spawns(const cb_world *world)
{
    return world ? world->now->spawns : NULL;
}

cb_status cb_world_require_spawns(const cb_world *world, cb_error *error)
{
    return cb_world_spawns(world)
               ? CB_OK
               : CB_FAIL(error, CB_NOT_FOUND,
                         "%s has no spawns; give its scene some, and build with `spawns` among "
                         "--only",
                         cb_world_store(world)->path);
}

uint32_t cb_spawn_find_name(const cb_spawn_tree *tree, cb_spawn_subject subject, const char *name)
{
    const cb_spawn_names *names = &tree->names[subject];
    for (uint32_t low = 0, high = names->count; low < high;) {
        const uint32_t middle = low + (high - low) / 2;
        const int order = strcmp(name, names->items[middle]);
        if (order == 0) {
            return middle;
        }
        low = order > 0 ? middle + 1 : low;
        high = order > 0 ? high : middle;
    }
    return CB_SPAWN_NONE;
}

const cb_spawn_asset *cb_spawn_asset_of(const cb_spawn_tree *tree, uint32_t site)
{
    static const cb_spawn_asset bare = {.faction = CB_SPAWN_NONE, .zone = CB_NO_ZONE};
    const uint32_t asset = tree->sites[site].asset;
    return asset == CB_SPAWN_NONE ? &bare : &tree->assets[asset];
}

uint32_t cb_spawn_subject_of(const cb_spawn_tree *tree, uint32_t site, cb_spawn_subject subject)
{
    switch (subject) {
    case CB_SUBJECT_SITE:
        return tree->sites[site].name;
    case CB_SUBJECT_ASSET:
        return tree->sites[site].asset;
    case CB_SUBJECT_FACTION:
        return cb_spawn_asset_of(tree, site)->faction;
    default:
        return tree->keys[site].kind;
    }
}

cb_vec3 cb_spawn_slot_at(const cb_spawn_tree *tree, uint32_t site, uint32_t index)
{
    return cb_add(tree->keys[site].at,
                  cb_vec3_of_floats(tree->slots[tree->sites[site].first_slot + index]));
}

cb_vec3 cb_spawn_place(const cb_spawn_tree *tree, uint32_t site, cb_vec3 own)
{
    double sine, cosine;
    cb_sin_cos_degrees(tree->sites[site].yaw_degrees, &sine, &cosine);
    const cb_vec3 turned = {cosine * own.x + sine * own.z, own.y, cosine * own.z - sine * own.x};
    return cb_add(tree->keys[site].at, turned);
}

cb_cutout_def cb_spawn_cutout_at(const cb_spawn_tree *tree, uint32_t site, uint32_t index)
{
    cb_cutout_def cutout = tree->cutouts[cb_spawn_asset_of(tree, site)->first_cutout + index];
    cutout.centre = cb_spawn_place(tree, site, cutout.centre);
    cutout.yaw_degrees += tree->sites[site].yaw_degrees;
    return cutout;
}

uint32_t cb_spawn_present_form(const cb_spawn_tree *tree, const cb_store *store, uint32_t name)
{
    uint32_t site = name == CB_SPAWN_NONE ? CB_SPAWN_NONE : tree->first_forms[name];
    while (site != CB_SPAWN_NONE && !cb_spawn_is_on(tree, store, site)) {
        site = tree->sites[site].next_form;
    }
    return site;
}

cb_status cb_spawns_find_name(const cb_world *world, const char *name, uint32_t *site)
{
    if (!world || !name || !site) {
        return CB_ERR_ARGUMENT;
    }
    const cb_spawn_tree *tree = cb_world_spawns(world);
    const uint32_t index = tree ? cb_spawn_find_name(tree, CB_SUBJECT_SITE, name) : CB_SPAWN_NONE;
    if (index == CB_SPAWN_NONE || tree->first_forms[index] == CB_SPAWN_NONE) {
        return CB_NOT_FOUND;
    }
    const uint32_t present = cb_spawn_present_form(tree, cb_world_store(world), index);
    *site = present == CB_SPAWN_NONE ? tree->first_forms[index] : present;
    return CB_OK;
}

uint32_t cb_spawns_count(const cb_world *world)
{
    const cb_spawn_tree *tree = cb_world_spawns(world);
    return tree ? tree->site_count : 0;
}

cb_status cb_spawn_get_info(const cb_world *world, uint32_t site, cb_spawn_info *info)
{
    if (site >= cb_spawns_count(world)) {
        return CB_ERR_ARGUMENT;
    }
    const cb_spawn_tree *tree = cb_world_spawns(world);
    const cb_spawn_site *found = &tree->sites[site];
    const cb_spawn_asset *asset = cb_spawn_asset_of(tree, site);
    const cb_spawn_info ours = {.is_on = cb_spawn_is_on(tree, cb_world_store(world), site),
                                .name = cb_spawn_name(tree, CB_SUBJECT_SITE, found->name),
                                .kind = cb_spawn_name(tree, CB_SUBJECT_KIND, tree->keys[site].kind),
                                .asset = cb_spawn_name(tree, CB_SUBJECT_ASSET, found->asset),
                                .faction = cb_spawn_name(tree, CB_SUBJECT_FACTION, asset->faction),
                                .at = tree->keys[site].at,
                                .yaw_degrees = found->yaw_degrees,
                                .radius_m = found->radius_m,
                                .weight = found->weight,
                                .cooldown_s = asset->cooldown_s,
                                .site_cooldown_s = asset->site_cooldown_s,
                                .slot_count = cb_spawn_slot_count(tree, site),
                                .cutout_count = asset->cutout_count};
    return cb_def_write(info, &ours, sizeof ours);
}

cb_status cb_spawn_get_slot(const cb_world *world, uint32_t site, uint32_t index,
                            cb_spawn_slot *slot)
{
    static const cb_spawn_role no_role = {.name = "", .class_name = ""};
    const cb_spawn_tree *tree = cb_world_spawns(world);
    if (site >= cb_spawns_count(world) || index >= cb_spawn_slot_count(tree, site)) {
        return CB_ERR_ARGUMENT;
    }
    const cb_spawn_asset *asset = cb_spawn_asset_of(tree, site);
    const cb_spawn_role *role =
        index < asset->role_count ? &tree->roles[asset->first_role + index] : &no_role;
    const cb_spawn_slot ours = {.passer_by = role->passer_by,
                                .role = role->name,
                                .class_name = role->class_name,
                                .at = cb_spawn_slot_at(tree, site, index),
                                .yaw_degrees = role->yaw_degrees + tree->sites[site].yaw_degrees};
    return cb_def_write(slot, &ours, sizeof ours);
}

cb_status cb_spawn_get_cutout(const cb_world *world, uint32_t site, uint32_t index,
                              cb_cutout_def *cutout)
{
    const cb_spawn_tree *tree = cb_world_spawns(world);
    if (site >= cb_spawns_count(world) || index >= cb_spawn_asset_of(tree, site)->cutout_count) {
        return CB_ERR_ARGUMENT;
    }
    const cb_cutout_def ours = cb_spawn_cutout_at(tree, site, index);
    return cb_def_write(cutout, &ours, sizeof ours);
}

static const char *nth_label(const cb_spawn_names *names, uint64_t bits, uint32_t index)
{
    for (uint32_t i = 0; i < names->count; i++) {
        if ((bits >> i & 1) && index-- == 0) {
            return names->items[i];
        }
    }
    return NULL;
}

const char *cb_spawn_tag(const cb_world *world, uint32_t site, uint32_t index)
{
    const cb_spawn_tree *tree = cb_world_spawns(world);
    return site < cb_spawns_count(world) ? nth_label(&tree->tags, tree->keys[site].tags, index)
                                         : NULL;
}

const char *cb_spawn_district(const cb_world *world, uint32_t site, uint32_t index)
{
    const cb_spawn_tree *tree = cb_world_spawns(world);
    return site < cb_spawns_count(world)
               ? nth_label(&tree->districts, tree->keys[site].districts, index)
               : NULL;
}
