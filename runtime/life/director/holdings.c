// Zones are found by their asset's name each time, so that no number can outlive a reload.
#include "base/status.h"
#include "runtime/ground/grid.h"
#include "runtime/life/director/director.h"
#include "runtime/world.h"

#include <string.h>

uint32_t cb_play_zone(const cb_director *director, const cb_play *play)
{
    const cb_spawn_tree *tree = cb_director_tree(director);
    const uint32_t asset = cb_spawn_find_name(tree, CB_SUBJECT_ASSET, play->print.asset);
    return asset == CB_SPAWN_NONE ? CB_NO_ZONE : tree->assets[asset].zone;
}

void cb_play_hold_zone(cb_director *director, cb_play *play)
{
    const uint32_t zone = cb_play_zone(director, play);
    if (zone == CB_NO_ZONE || play->is_ending) {
        return;
    }
    const cb_status status = director->streamer ? cb_streamer_request(director->streamer, zone)
                                                : cb_world_load_zone(director->world, zone, NULL);
    if (status != CB_OK) {
        cb_play_end(play, CB_ENDING_LOAD_FAILED);
    }
}

cb_status cb_play_check_zone(const cb_director *director, const cb_play *play)
{
    const uint32_t zone = cb_play_zone(director, play);
    if (zone == CB_NO_ZONE || cb_zones_is_resident(cb_world_zones(director->world), zone)) {
        return CB_OK;
    }
    const cb_status status =
        director->streamer ? cb_streamer_check_zone(director->streamer, zone) : CB_PENDING;
    return status < CB_OK ? status : CB_PENDING;
}

static void release_zone(cb_director *director, const cb_play *play)
{
    const cb_director_state *state = &director->state;
    for (const cb_play *other = state->plays; other < state->plays + state->play_count; other++) {
        if (other != play && strcmp(other->print.asset, play->print.asset) == 0) {
            return;
        }
    }
    const uint32_t zone = cb_play_zone(director, play);
    if (zone != CB_NO_ZONE && director->streamer) {
        cb_streamer_release(director->streamer, zone);
    } else if (zone != CB_NO_ZONE) {
        cb_world_unload_zone(director->world, zone, NULL);
    }
}

// cb_world_restore does away with a director's cut-outs, and may give their ids to the game's.
static bool is_in_place(const cb_ground *ground, cb_cutout_id id)
{
    const cb_cutout *cutout = ground ? cb_cutouts_find(&ground->cutouts, id) : NULL;
    return cutout && cutout->is_directed;
}

cb_status cb_play_cut(cb_director *director, cb_play *play, cb_error *error)
{
    const cb_spawn_tree *tree = director->state.tree;
    cb_ground *ground = cb_world_change_ground(director->world);
    for (uint32_t i = 0; ground && i < cb_spawn_asset_of(tree, play->site)->cutout_count; i++) {
        if (!is_in_place(ground, play->cutouts[i])) {
            const cb_cutout_def def = cb_spawn_cutout_at(tree, play->site, i);
            CB_TRY(cb_cutouts_add(ground, &def, &play->cutouts[i], error));
            cb_cutouts_find(&ground->cutouts, play->cutouts[i])->is_directed = true;
        }
    }
    return CB_OK;
}

void cb_play_uncut(cb_director *director, cb_play *play)
{
    cb_ground *ground = cb_world_change_ground(director->world);
    for (int i = 0; i < CB_SPAWN_MAX_CUTOUTS; i++) {
        if (is_in_place(ground, play->cutouts[i])) {
            cb_cutouts_remove(ground, play->cutouts[i]);
        }
        play->cutouts[i] = 0;
    }
}

void cb_director_remove(cb_director *director, uint32_t index)
{
    cb_play *play = &director->state.plays[index];
    cb_play_uncut(director, play);
    release_zone(director, play);
    director->state.play_count--;
    memmove(play, play + 1, (director->state.play_count - index) * sizeof *play);
}

bool cb_director_reserve_cutouts(cb_director *director)
{
    const cb_spawn_tree *tree = cb_director_tree(director);
    uint32_t most = 0;
    for (uint32_t i = 0; i < tree->names[CB_SUBJECT_ASSET].count; i++) {
        most = CB_MAX(most, tree->assets[i].cutout_count);
    }
    cb_ground *ground = cb_world_change_ground(director->world);
    return !ground || most == 0 || cb_cutouts_reserve(ground, most * director->max_plays);
}
