// Says what the two worlds do not have in common: states, products, agents, grids and regions.
#include "inspect/diff/pair.h"
#include "inspect/spell.h"
#include "runtime/life/spawns/tree.h"

#include <string.h>

static const char *const sides[CB_BOTH] = {"old", "new"};

static bool note_values(cb_strings *notes, int side, const cb_state_entry *state,
                        const cb_state_entry *twin)
{
    bool noted =
        side == CB_OLD || strcmp(state->values[0], twin->values[0]) == 0 ||
        cb_strings_add(notes, "The state \"%s\" begins at \"%s\", and no longer at \"%s\".",
                       state->name, state->values[0], twin->values[0]);
    for (uint32_t i = 0; noted && i < state->value_count; i++) {
        noted = cb_joint_find_value(twin, state->values[i]) < twin->value_count ||
                cb_strings_add(notes, "Only the %s world has %s=%s. It is compared with %s=%s.",
                               sides[side], state->name, state->values[i], state->name,
                               twin->values[0]);
    }
    return noted;
}

static bool note_states(const cb_pair *pair, int side)
{
    const cb_states *states = pair->joint.own[side], *others = pair->joint.own[!side];
    bool noted = true;
    for (uint32_t i = 0; noted && i < states->state_count; i++) {
        const uint32_t twin = cb_joint_find_state(others, states->states[i].name);
        noted =
            twin < others->state_count
                ? note_values(&pair->diff->notes, side, &states->states[i], &others->states[twin])
                : cb_strings_add(&pair->diff->notes, "Only the %s world has the state \"%s\".",
                                 sides[side], states->states[i].name);
    }
    return noted;
}

static bool has_chunk(const cb_store *store, cb_chunk_type type)
{
    cb_bundle_cursor cursor = cb_bundle_begin(&store->bundle);
    for (cb_stored_chunk chunk; cb_bundle_next(&cursor, &chunk);) {
        if (chunk.type == type) {
            return true;
        }
    }
    return false;
}

static bool note_product(const cb_pair *pair, int side, cb_chunk_type type, const char *words)
{
    return !has_chunk(&pair->stores[side], type) || has_chunk(&pair->stores[!side], type) ||
           cb_strings_add(&pair->diff->notes, "Only the %s world has %s are not compared.",
                          sides[side], words);
}

static bool note_number(const cb_pair *pair, const char *what, const char *name, double before,
                        double after)
{
    return before == after ||
           cb_strings_add(&pair->diff->notes, "The %s%s%s%s went from %.6g to %.6g.", what,
                          name ? " \"" : "", name ? name : "", name ? "\"" : "", before, after);
}

static bool note_agent(const cb_pair *pair, const cb_nav_agent *a, const cb_nav_agent *b)
{
    return note_number(pair, "radius of", a->name, a->radius_m, b->radius_m) &&
           note_number(pair, "height of", a->name, a->height_m, b->height_m) &&
           note_number(pair, "climb of", a->name, a->climb_m, b->climb_m) &&
           note_number(pair, "slope of", a->name, a->slope_degrees, b->slope_degrees);
}

// `compare` sees the things that both worlds have, old one first.
static bool note_names(const cb_pair *pair, int side, cb_name_of what, const char *noun,
                       bool (*compare)(const cb_pair *, uint32_t, uint32_t))
{
    bool noted = true;
    const char *name;
    for (uint32_t i = 0; noted && (name = cb_nav_name_at(&pair->navs[side], what, i)); i++) {
        uint32_t twin;
        if (cb_nav_name_find(&pair->navs[!side], what, name, &twin, NULL) != CB_OK) {
            noted = cb_strings_add(&pair->diff->notes, "Only the %s world has the %s \"%s\".",
                                   sides[side], noun, name);
        } else if (side == CB_OLD && compare) {
            noted = compare(pair, i, twin);
        }
    }
    return noted;
}

static bool compare_agents(const cb_pair *pair, uint32_t before, uint32_t after)
{
    return note_agent(pair, &pair->navs[CB_OLD].settings.agents[before],
                      &pair->navs[CB_NEW].settings.agents[after]);
}

static bool compare_areas(const cb_pair *pair, uint32_t before, uint32_t after)
{
    return note_number(pair, "cost of the area", cb_nav_area_name(&pair->navs[CB_OLD], before),
                       pair->navs[CB_OLD].settings.areas[before].cost,
                       pair->navs[CB_NEW].settings.areas[after].cost);
}

static bool compare_regions(const cb_pair *pair, uint32_t before, uint32_t after)
{
    const cb_nav_region *a = &pair->navs[CB_OLD].settings.regions[before];
    const cb_nav_region *b = &pair->navs[CB_NEW].settings.regions[after];
    return note_number(pair, "cost of the region", a->name, a->cost, b->cost) &&
           (a->open == b->open || cb_strings_add(&pair->diff->notes, "The region \"%s\" is now %s.",
                                                 a->name, b->open ? "open" : "closed"));
}

static bool note_navmeshes(const cb_pair *pair)
{
    const cb_nav_settings *a = &pair->navs[CB_OLD].settings, *b = &pair->navs[CB_NEW].settings;
    if (a->agent_count == 0 || b->agent_count == 0) {
        return true;
    }
    bool noted = note_number(pair, "cell size", NULL, a->tile_size_m / a->tile_cells,
                             b->tile_size_m / b->tile_cells) &&
                 note_number(pair, "cell height", NULL, a->cell_height_m, b->cell_height_m);
    for (int side = 0; noted && side < CB_BOTH; side++) {
        noted = note_names(pair, side, CB_NAME_OF_AGENT, "walking agent", compare_agents) &&
                note_names(pair, side, CB_NAME_OF_AREA, "area", compare_areas) &&
                note_names(pair, side, CB_NAME_OF_REGION, "region", compare_regions) &&
                note_names(pair, side, CB_NAME_OF_PLATFORM, "platform", NULL);
    }
    return noted;
}

// Ground is matched by where it lies, so a scene with another origin loses all of it.
static bool note_shift(const cb_pair *pair)
{
    const cb_box a = pair->stores[CB_OLD].table.source.bounds;
    const cb_box b = pair->stores[CB_NEW].table.source.bounds;
    const cb_vec3 shift = cb_sub(b.min, a.min);
    return cb_length(shift) < 0.01 || cb_distance(shift, cb_sub(b.max, a.max)) > 0.01 ||
           cb_strings_add(&pair->diff->notes,
                          "The scene's bounds moved by %s. Ground is compared where it lies.",
                          cb_spell_point(shift).text);
}

cb_status cb_diff_notes(cb_pair *pair, cb_error *error)
{
    cb_strings *notes = &pair->diff->notes;
    bool noted = note_shift(pair) &&
                 note_number(pair, "tile size", NULL, pair->stores[CB_OLD].table.source.tile_size_m,
                             pair->stores[CB_NEW].table.source.tile_size_m);
    for (int side = 0; noted && side < CB_BOTH; side++) {
        noted =
            note_states(pair, side) &&
            note_product(pair, side, CB_CHUNK_NAV_SETTINGS, "a navmesh, so ground and routes") &&
            note_product(pair, side, CB_CHUNK_SPAWN_TREE, "the product spawns, so sites") &&
            (pair->origins[side].is_present ||
             cb_strings_add(notes, "The %s world lacks its origins, so no object is named.",
                            sides[side]));
    }
    noted = noted && note_navmeshes(pair) &&
            (!pair->joint.is_incomplete ||
             cb_strings_add(notes, "The states combine in too many ways, and some are left out."));
    return noted ? CB_OK : CB_FAIL_MEMORY(error);
}
