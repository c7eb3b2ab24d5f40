// What a director remembers, and how that carries over to another build of the world.
#include "base/memory.h"
#include "base/status.h"
#include "runtime/life/director/director.h"
#include "runtime/world.h"

#include <string.h>

// A rebuild or a state may shift the navmesh under a site by this much, and it is still the same.
#define SAME_PLACE_M 0.25

const char *const cb_strand_kinds[CB_STRAND_COUNT] = {"crime", "vignette"};

uint8_t cb_strand_of(const char *kind)
{
    uint8_t strand = 0;
    while (strand < CB_STRAND_COUNT && strcmp(kind, cb_strand_kinds[strand]) != 0) {
        strand++;
    }
    return strand;
}

const cb_spawn_tree *cb_director_tree(const cb_director *director)
{
    static const cb_spawn_tree empty = {0};
    const cb_spawn_tree *tree = cb_world_spawns(director->world);
    return tree ? tree : &empty;
}

bool cb_director_state_create(const cb_director *director, cb_director_state *state)
{
    const cb_allocator *allocator = &director->allocator;
    const cb_spawn_tree *tree = cb_director_tree(director);
    *state = (cb_director_state){
        .tree = tree,
        .plays = cb_allocate(allocator, director->max_plays, sizeof *state->plays),
        .candidates = cb_allocate_raw(allocator, tree->site_count, sizeof *state->candidates)};
    bool ok = state->plays && state->candidates;
    for (int subject = 0; ok && subject < CB_SUBJECT_COUNT; subject++) {
        state->memos[subject] =
            cb_allocate(allocator, tree->names[subject].count, sizeof **state->memos);
        ok = state->memos[subject] != NULL;
    }
    if (!ok) {
        cb_director_state_free(director, state);
    }
    return ok;
}

void cb_director_state_free(const cb_director *director, cb_director_state *state)
{
    for (int subject = 0; subject < CB_SUBJECT_COUNT; subject++) {
        cb_release(&director->allocator, state->memos[subject]);
    }
    cb_release(&director->allocator, state->plays);
    cb_release(&director->allocator, state->candidates);
    *state = (cb_director_state){0};
}

cb_site_print cb_site_print_of(const cb_spawn_tree *tree, uint32_t site)
{
    return (cb_site_print){.name = cb_spawn_name(tree, CB_SUBJECT_SITE, tree->sites[site].name),
                           .asset = cb_spawn_name(tree, CB_SUBJECT_ASSET, tree->sites[site].asset),
                           .kind = cb_spawn_name(tree, CB_SUBJECT_KIND, tree->keys[site].kind),
                           .at = tree->keys[site].at,
                           .yaw_degrees = tree->sites[site].yaw_degrees,
                           .slot_count = cb_spawn_slot_count(tree, site)};
}

static bool is_alike(const cb_site_print *a, const cb_site_print *b)
{
    return strcmp(a->asset, b->asset) == 0 && strcmp(a->kind, b->kind) == 0 &&
           cb_distance(a->at, b->at) <= SAME_PLACE_M && a->yaw_degrees == b->yaw_degrees &&
           a->slot_count == b->slot_count;
}

uint32_t cb_director_find_site(const cb_director *director, const cb_site_print *print)
{
    const cb_spawn_tree *tree = cb_world_spawns(director->world);
    const uint32_t name =
        tree ? cb_spawn_find_name(tree, CB_SUBJECT_SITE, print->name) : CB_SPAWN_NONE;
    if (name == CB_SPAWN_NONE) {
        return CB_SPAWN_NONE;
    }
    uint32_t found = CB_SPAWN_NONE;
    for (uint32_t site = tree->first_forms[name]; site != CB_SPAWN_NONE;
         site = tree->sites[site].next_form) {
        const cb_site_print theirs = cb_site_print_of(tree, site);
        if (is_alike(print, &theirs) &&
            (found == CB_SPAWN_NONE ||
             cb_spawn_is_on(tree, cb_world_store(director->world), site))) {
            found = site;
        }
    }
    return found;
}

cb_subject_memo *cb_director_memo(const cb_director_state *state, uint32_t site,
                                  cb_spawn_subject subject)
{
    const uint32_t index = cb_spawn_subject_of(state->tree, site, subject);
    return index == CB_SPAWN_NONE ? NULL : &state->memos[subject][index];
}

static void copy_memos(const cb_director_state *old, cb_director_state *next)
{
    for (int i = 0; i < CB_SUBJECT_COUNT; i++) {
        const cb_spawn_names *names = &old->tree->names[i];
        for (uint32_t name = 0; name < names->count; name++) {
            const uint32_t twin =
                cb_spawn_find_name(next->tree, (cb_spawn_subject)i, names->items[name]);
            if (twin != CB_SPAWN_NONE) {
                next->memos[i][twin] = old->memos[i][name];
            }
        }
    }
}

cb_status cb_director_follow_reload(cb_director *director, cb_error *error)
{
    cb_director_state *old = &director->state, next;
    if (old->tree == cb_director_tree(director)) {
        return CB_OK;
    }
    if (!cb_director_reserve_cutouts(director) || !cb_director_state_create(director, &next)) {
        return CB_FAIL_MEMORY(error);
    }
    next.now_s = old->now_s;
    next.random = old->random;
    next.last_id = old->last_id;
    memcpy(next.strands, old->strands, sizeof next.strands);
    copy_memos(old, &next);
    for (; next.play_count < old->play_count; next.play_count++) {
        cb_play *play = &next.plays[next.play_count];
        *play = old->plays[next.play_count];
        play->site = cb_director_find_site(director, &play->print);
        if (play->site == CB_SPAWN_NONE) {
            cb_play_end(play, CB_ENDING_SITE_OFF);
        }
        // The asset may have other cut-outs now, or props where it had none.
        cb_play_uncut(director, play);
        cb_play_hold_zone(director, play);
    }
    cb_director_state_free(director, old);
    *old = next;
    return CB_OK;
}
