// Choosing the next site.
#include "base/memory.h"
#include "base/random.h"
#include "runtime/ground/grid.h"
#include "runtime/life/director/director.h"
#include "runtime/world.h"

// Sight costs ray casts, so it is tested only on the sites that are drawn. A site that is seen goes
// back in the hat, which keeps the odds of the others exactly in proportion to their weights.
enum { MOST_DRAWS = 16 };

// An actor reaches this far from its slot.
#define BODY_M 2.0

bool cb_director_forbids(const cb_director_state *state, uint32_t site)
{
    for (int subject = 0; subject < CB_SUBJECT_COUNT; subject++) {
        const cb_subject_memo *memo = cb_director_memo(state, site, (cb_spawn_subject)subject);
        if (memo && memo->is_forbidden) {
            return true;
        }
    }
    return false;
}

static bool has_ground(const cb_world *world, cb_vec3 at)
{
    const cb_ground *ground = cb_world_ground(world);
    const double tile_m = ground ? ground->settings.tile_size_m : 1;
    const cb_slot *slot = ground ? cb_ground_find_slot(ground, (int64_t)floor(at.x / tile_m),
                                                       (int64_t)floor(at.z / tile_m))
                                 : NULL;
    // A slot on the very edge of the city rounds into a tile that there is not.
    return !slot || slot->resident;
}

// Its feet, waist, head and shoulders.
static bool is_actor_hidden(const cb_moment *moment, cb_vec3 feet)
{
    static const double points[][2] = {{0, 1.8}, {0, 1}, {0, 0.2}, {-0.4, 1.5}, {0.4, 1.5}};
    const cb_vec3 across = cb_cross(cb_sub(feet, moment->tick.eye), (cb_vec3){0, 1, 0});
    const double length_m = cb_length(across);
    cb_vec3 spots[CB_COUNT_OF(points)];
    for (size_t i = 0; i < CB_COUNT_OF(points); i++) {
        spots[i] = cb_add(feet, cb_scale(across, length_m > 0 ? points[i][0] / length_m : 0));
        spots[i].y += points[i][1];
    }
    return cb_moment_hides(moment, spots, CB_COUNT_OF(spots));
}

// The middle and the corners of the top of the box around them.
static bool are_props_hidden(const cb_moment *moment, const cb_spawn_tree *tree, uint32_t site,
                             cb_box box)
{
    static const double points[][2] = {{0.5, 0.5}, {0, 0}, {0, 1}, {1, 0}, {1, 1}};
    for (size_t i = 0; i < CB_COUNT_OF(points); i++) {
        const cb_vec3 own = {box.min.x + points[i][0] * (box.max.x - box.min.x), box.max.y,
                             box.min.z + points[i][1] * (box.max.z - box.min.z)};
        if (!cb_moment_is_blocked(moment, moment->tick.eye, cb_spawn_place(tree, site, own))) {
            return false;
        }
    }
    return true;
}

// In the asset's frame. All zero if it has none.
static cb_box props_of(const cb_world *world, const cb_spawn_tree *tree, uint32_t site)
{
    const uint32_t zone = cb_spawn_asset_of(tree, site)->zone;
    const cb_box none = {0};
    return zone == CB_NO_ZONE ? none : cb_world_store(world)->table.zones[zone].bounds;
}

// From the site to its farthest slot, cut-out or prop, seen from above.
static double reach_of(const cb_world *world, const cb_spawn_tree *tree, uint32_t site)
{
    const cb_box props = props_of(world, tree, site);
    const cb_vec3 corner = {CB_MAX(-props.min.x, props.max.x), 0,
                            CB_MAX(-props.min.z, props.max.z)};
    return CB_MAX(tree->sites[site].radius_m, cb_length(corner));
}

static bool is_unseen(const cb_moment *moment, const cb_spawn_tree *tree, uint32_t site)
{
    const uint32_t zone = cb_spawn_asset_of(tree, site)->zone;
    const cb_box props = props_of(moment->world, tree, site);
    const double props_m =
        (cb_length(cb_add(props.min, props.max)) + cb_distance(props.min, props.max)) / 2;
    const double radius_m = CB_MAX(tree->sites[site].radius_m + BODY_M, props_m);
    if (!cb_moment_frames(moment, tree->keys[site].at, radius_m)) {
        return true;
    }
    for (uint32_t i = 0; i < cb_spawn_slot_count(tree, site); i++) {
        if (!is_actor_hidden(moment, cb_spawn_slot_at(tree, site, i))) {
            return false;
        }
    }
    return is_actor_hidden(moment, tree->keys[site].at) &&
           (zone == CB_NO_ZONE || are_props_hidden(moment, tree, site, props));
}

bool cb_director_can_stage(const cb_director *director, const cb_moment *moment, uint32_t site)
{
    const cb_spawn_tree *tree = director->state.tree;
    for (uint32_t i = 0; i < cb_spawn_slot_count(tree, site); i++) {
        if (!has_ground(director->world, cb_spawn_slot_at(tree, site, i))) {
            return false;
        }
    }
    return has_ground(director->world, tree->keys[site].at) && is_unseen(moment, tree, site);
}

// Whether one under way stands on its ground, or has its asset and will put that to rest.
static bool clashes(const cb_director *director, uint32_t site)
{
    const cb_director_state *state = &director->state;
    const cb_spawn_tree *tree = state->tree;
    const cb_spawn_site *ours = &tree->sites[site];
    const double reach_m = reach_of(director->world, tree, site) + BODY_M;
    for (const cb_play *play = state->plays; play < state->plays + state->play_count; play++) {
        const cb_spawn_site *theirs = &tree->sites[play->site];
        if (cb_distance(tree->keys[site].at, play->print.at) <=
                reach_m + reach_of(director->world, tree, play->site) ||
            (ours->asset == theirs->asset && cb_spawn_asset_of(tree, site)->cooldown_s > 0)) {
            return true;
        }
    }
    return false;
}

static bool would_repeat(const cb_director *director, uint8_t strand, const cb_subject_memo *memo)
{
    const cb_director_pace *pace = &director->paces[strand];
    return memo->turn > 0 && memo->strand == strand &&
           director->state.strands[strand].turns - memo->turn < (uint64_t)pace->no_repeats &&
           director->state.now_s - memo->started_s < pace->forget_s;
}

static bool is_on_offer(const cb_director *director, uint8_t strand, uint32_t site)
{
    const cb_director_state *state = &director->state;
    const cb_subject_memo *own = cb_director_memo(state, site, CB_SUBJECT_SITE);
    const cb_subject_memo *asset = cb_director_memo(state, site, CB_SUBJECT_ASSET);
    asset = asset ? asset : own;
    return state->tree->sites[site].weight > 0 && state->now_s >= own->rests_until_s &&
           state->now_s >= asset->rests_until_s && !would_repeat(director, strand, asset) &&
           !cb_director_forbids(state, site) && !clashes(director, site);
}

static uint32_t draw(cb_director_state *state, size_t count, double total)
{
    double left = cb_random_between(&state->random, 0, total);
    for (size_t i = 0; i + 1 < count; i++) {
        left -= state->tree->sites[state->candidates[i]].weight;
        if (left < 0) {
            return state->candidates[i];
        }
    }
    return state->candidates[count - 1];
}

uint32_t cb_director_pick(cb_director *director, const cb_moment *moment, uint8_t strand)
{
    cb_director_state *state = &director->state;
    const cb_spawn_filter band = {.struct_size = sizeof band,
                                  .centre = moment->tick.player.position,
                                  .radius_m = director->paces[strand].far_m,
                                  .inner_radius_m = director->paces[strand].near_m,
                                  .kind = cb_strand_kinds[strand]};
    size_t found = 0, count = 0;
    cb_spawns_find(director->world, &band, state->candidates, state->tree->site_count, &found);
    double total = 0;
    for (size_t i = 0; i < found; i++) {
        const uint32_t site = state->candidates[i];
        if (is_on_offer(director, strand, site)) {
            state->candidates[count++] = site;
            total += state->tree->sites[site].weight;
        }
    }
    for (int i = 0; count > 0 && i < MOST_DRAWS; i++) {
        const uint32_t site = draw(state, count, total);
        if (cb_director_can_stage(director, moment, site)) {
            return site;
        }
    }
    return CB_SPAWN_NONE;
}
