// Making a director, and what a game asks of it between ticks.
#include "base/def.h"
#include "base/memory.h"
#include "base/status.h"
#include "runtime/life/director/director.h"
#include "runtime/world.h"

#include <string.h>

enum { GREATEST_CAP = 256 };

static const cb_director_pace usual_paces[CB_STRAND_COUNT] = {
    {.cap = 2, .near_m = 40, .far_m = 150, .cooldown_s = 20, .forget_s = 120, .no_repeats = 1},
    {.cap = 6, .near_m = 25, .far_m = 100, .cooldown_s = 4, .forget_s = 120, .no_repeats = 1}};

#define OR_USUAL(value, usual) ((value) == 0 ? (usual) : CB_MAX(value, 0))

static cb_status read_pace(const cb_director_pace *given, int strand, cb_director_pace *pace,
                           cb_error *error)
{
    const cb_director_pace *usual = &usual_paces[strand];
    const char *kind = cb_strand_kinds[strand];
    CB_TRY(cb_def_read(pace, sizeof *pace, given, "cb_director_pace", error));
    if (isnan(pace->near_m) || isnan(pace->far_m) || isnan(pace->leave_m) ||
        isnan(pace->forget_s) || !isfinite(pace->cooldown_s)) {
        return CB_FAIL(error, CB_ERR_ARGUMENT,
                       "the pace of %ss has a NaN, or a cooldown without end", kind);
    }
    pace->cap = OR_USUAL(pace->cap, usual->cap);
    pace->near_m = OR_USUAL(pace->near_m, usual->near_m);
    pace->far_m = OR_USUAL(pace->far_m, usual->far_m);
    pace->leave_m = OR_USUAL(pace->leave_m, 1.5 * pace->far_m);
    pace->cooldown_s = OR_USUAL(pace->cooldown_s, usual->cooldown_s);
    pace->forget_s = OR_USUAL(pace->forget_s, usual->forget_s);
    pace->no_repeats = OR_USUAL(pace->no_repeats, usual->no_repeats);
    if (pace->cap > GREATEST_CAP) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "the cap on %ss is %d, and may be at most %d", kind,
                       pace->cap, GREATEST_CAP);
    }
    if (pace->near_m > pace->far_m || pace->far_m > pace->leave_m) {
        return CB_FAIL(error, CB_ERR_ARGUMENT,
                       "near_m, far_m and leave_m must rise, and for %ss are %g, %g and %g", kind,
                       pace->near_m, pace->far_m, pace->leave_m);
    }
    return CB_OK;
}

static cb_status read_def(const cb_director_def *given, cb_director *director, uint64_t *seed,
                          cb_error *error)
{
    cb_director_def def;
    CB_TRY(cb_def_read(&def, sizeof def, given, "cb_director_def", error));
    if (def.max_forced > GREATEST_CAP || !(def.patience_s >= 0)) {
        return CB_FAIL(error, CB_ERR_ARGUMENT,
                       "max_forced may be at most %d, and patience_s is from zero up",
                       GREATEST_CAP);
    }
    if (cb_world_zones(director->world)->keeps_garbage != (def.streamer != NULL)) {
        return CB_FAIL(error, CB_ERR_ARGUMENT,
                       "cb_director_def: `streamer` must be the world's, if it has one");
    }
    director->streamer = def.streamer;
    director->patience_s = def.patience_s > 0 ? def.patience_s : 10;
    director->max_plays = director->max_forced = def.max_forced > 0 ? def.max_forced : 4;
    const cb_director_pace *const paces[CB_STRAND_COUNT] = {def.crimes, def.vignettes};
    for (int i = 0; i < CB_STRAND_COUNT; i++) {
        CB_TRY(read_pace(paces[i], i, &director->paces[i], error));
        director->max_plays += (uint32_t)director->paces[i].cap;
    }
    *seed = def.seed;
    return CB_OK;
}

cb_status cb_director_create(cb_world *world, const cb_director_def *def, cb_director **director,
                             cb_error *error)
{
    if (!world || !director) {
        return CB_FAIL(error, CB_ERR_ARGUMENT,
                       "cb_director_create needs a world and a place for the director");
    }
    *director = NULL;
    cb_director draft = {.world = world, .allocator = cb_world_store(world)->allocator};
    uint64_t seed;
    CB_TRY(read_def(def, &draft, &seed, error));
    CB_TRY(cb_world_require_spawns(world, error));
    cb_director *made = cb_allocate(&draft.allocator, 1, sizeof *made);
    if (!made) {
        return CB_FAIL_MEMORY(error);
    }
    *made = draft;
    // An incident gives at most one event in a tick.
    if (!cb_director_reserve_cutouts(made) || !cb_director_state_create(made, &made->state) ||
        !cb_event_queue_init(&made->events, &made->allocator, made->max_plays)) {
        cb_director_destroy(made);
        return CB_FAIL_MEMORY(error);
    }
    made->state.random = seed;
    *director = made;
    return CB_OK;
}

void cb_director_destroy(cb_director *director)
{
    if (!director) {
        return;
    }
    while (director->state.play_count > 0) {
        cb_director_remove(director, director->state.play_count - 1);
    }
    const cb_allocator allocator = director->allocator;
    cb_director_state_free(director, &director->state);
    cb_event_queue_free(&director->events, &allocator);
    cb_release(&allocator, director);
}

bool cb_director_poll(cb_director *director, cb_event *event)
{
    return director && cb_event_queue_take(&director->events, event);
}

bool cb_director_get_incident(const cb_director *director, uint32_t index, cb_incident *incident)
{
    if (!director || index >= director->state.play_count) {
        return false;
    }
    const cb_play *play = &director->state.plays[index];
    const bool is_current = director->state.tree == cb_director_tree(director);
    const cb_incident ours = {.has_started = play->has_started,
                              .id = play->id,
                              .site = is_current ? play->site
                                                 : cb_director_find_site(director, &play->print),
                              .zone = cb_play_zone(director, play),
                              .age_s = director->state.now_s - play->since_s};
    return cb_def_write(incident, &ours, sizeof ours) == CB_OK;
}

static cb_status check_room(const cb_director *director, const char *site, cb_error *error)
{
    const cb_director_state *state = &director->state;
    uint32_t forced = 0;
    for (const cb_play *play = state->plays; play < state->plays + state->play_count; play++) {
        if (strcmp(play->print.name, site) == 0) {
            return CB_FAIL(error, CB_ERR_NO_ROOM, "\"%.80s\" is under way already", site);
        }
        forced += play->is_forced;
    }
    return forced < director->max_forced && state->play_count < director->max_plays
               ? CB_OK
               : CB_FAIL(error, CB_ERR_NO_ROOM, "there is no room for \"%.80s\"; raise max_forced",
                         site);
}

cb_status cb_director_force(cb_director *director, const char *site, uint64_t *id, cb_error *error)
{
    if (!director || !site) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "cb_director_force needs a director and a site");
    }
    CB_TRY(cb_director_follow_reload(director, error));
    const cb_spawn_tree *tree = director->state.tree;
    const uint32_t found = cb_spawn_present_form(tree, cb_world_store(director->world),
                                                 cb_spawn_find_name(tree, CB_SUBJECT_SITE, site));
    if (found == CB_SPAWN_NONE ||
        cb_strand_of(cb_site_print_of(tree, found).kind) == CB_STRAND_COUNT) {
        return CB_FAIL(error, CB_NOT_FOUND, "no crime or vignette \"%.80s\" is on in this state",
                       site);
    }
    CB_TRY(check_room(director, site, error));
    const cb_play *play = cb_director_add(director, found, true);
    if (id) {
        *id = play->id;
    }
    return CB_OK;
}

cb_status cb_director_end(cb_director *director, uint64_t id)
{
    if (!director) {
        return CB_ERR_ARGUMENT;
    }
    for (uint32_t i = 0; i < director->state.play_count; i++) {
        if (director->state.plays[i].id == id) {
            cb_play_end(&director->state.plays[i], CB_ENDING_BY_GAME);
            return CB_OK;
        }
    }
    return CB_NOT_FOUND;
}

cb_status cb_director_forbid(cb_director *director, cb_spawn_subject subject, const char *name,
                             bool forbidden)
{
    if (!director || !name || (unsigned)subject >= CB_SUBJECT_COUNT) {
        return CB_ERR_ARGUMENT;
    }
    CB_TRY(cb_director_follow_reload(director, NULL));
    const uint32_t index = cb_spawn_find_name(director->state.tree, subject, name);
    if (index == CB_SPAWN_NONE) {
        return CB_NOT_FOUND;
    }
    director->state.memos[subject][index].is_forbidden = forbidden;
    return CB_OK;
}
