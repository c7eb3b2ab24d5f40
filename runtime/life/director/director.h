// A director's insides. docs/life.md gives its rules.
#ifndef CB_RUNTIME_LIFE_DIRECTOR_DIRECTOR_H
#define CB_RUNTIME_LIFE_DIRECTOR_DIRECTOR_H

#include "runtime/behaviour/event_queue.h"
#include "runtime/behaviour/moment.h"
#include "runtime/life/spawns/tree.h"

// The two kinds that it deals out.
enum { CB_STRAND_CRIMES, CB_STRAND_VIGNETTES, CB_STRAND_COUNT };

// What tells a site from another in any build of the world. A tree's texts outlast a reload.
typedef struct cb_site_print {
    const char *name, *asset, *kind;
    cb_vec3 at;
    double yaw_degrees;
    uint32_t slot_count;
} cb_site_print;

// An incident.
typedef struct cb_play {
    uint64_t id;
    cb_site_print print;
    uint32_t site; // CB_SPAWN_NONE once a reload has done away with it.
    uint8_t strand;
    bool is_forced, has_started;
    bool has_met;   // The player has been within leave_m.
    bool is_ending; // In the next tick, for this reason:
    cb_ending ending;
    double since_s;
    cb_cutout_id cutouts[CB_SPAWN_MAX_CUTOUTS]; // Or zero.
} cb_play;

// What is remembered of a site, asset, faction or kind. All zero is nothing.
typedef struct cb_subject_memo {
    double rests_until_s;
    double started_s;
    uint64_t turn; // Its last start was this strand's nth.
    uint8_t strand;
    bool is_forbidden;
} cb_subject_memo;

typedef struct cb_strand {
    double next_pick_s;
    uint64_t turns;
} cb_strand;

// All that a save holds, in the numbers of one tree.
typedef struct cb_director_state {
    const cb_spawn_tree *tree;
    double now_s;
    uint64_t random, last_id;
    cb_strand strands[CB_STRAND_COUNT];
    cb_subject_memo *memos[CB_SUBJECT_COUNT]; // By name.
    cb_play *plays;                           // Oldest first.
    uint32_t play_count;
    uint32_t *candidates; // Work space, with room for every site.
} cb_director_state;

struct cb_director {
    cb_world *world;
    cb_streamer *streamer;
    cb_allocator allocator;
    cb_director_pace paces[CB_STRAND_COUNT]; // With the defaults filled in.
    double patience_s;
    uint32_t max_forced, max_plays;
    cb_director_state state;
    cb_event_queue events;
};

// state.c

extern const char *const cb_strand_kinds[CB_STRAND_COUNT];

// Or CB_STRAND_COUNT.
uint8_t cb_strand_of(const char *kind);

// An empty one, for the world's present tree. False if memory ran out, with nothing to free.
bool cb_director_state_create(const cb_director *director, cb_director_state *state);
void cb_director_state_free(const cb_director *director, cb_director_state *state);

// The world's tree, or an empty one if a reload has taken it away.
const cb_spawn_tree *cb_director_tree(const cb_director *director);

cb_site_print cb_site_print_of(const cb_spawn_tree *tree, uint32_t site);

// The site of the world's present tree that has the print, one that is on if there is a choice, or
// CB_SPAWN_NONE.
uint32_t cb_director_find_site(const cb_director *director, const cb_site_print *print);

// NULL if the site has no such subject.
cb_subject_memo *cb_director_memo(const cb_director_state *state, uint32_t site,
                                  cb_spawn_subject subject);

// Moves to the world's present tree, if a reload has replaced it. A failure changes nothing.
cb_status cb_director_follow_reload(cb_director *director, cb_error *error);

// holdings.c: the zones and cut-outs that incidents hold in the world.

uint32_t cb_play_zone(const cb_director *director, const cb_play *play);

// Asks for its zone. If that fails, it is ending.
void cb_play_hold_zone(cb_director *director, cb_play *play);

// CB_OK if it is resident or there is none, a failure if it cannot be read, or else an answer.
cb_status cb_play_check_zone(const cb_director *director, const cb_play *play);

// Adds those that the world lacks.
cb_status cb_play_cut(cb_director *director, cb_play *play, cb_error *error);
void cb_play_uncut(cb_director *director, cb_play *play);

// Takes it off the list, and gives back what it held.
void cb_director_remove(cb_director *director, uint32_t index);

// Takes room for every cut-out that it may add. False if memory ran out.
bool cb_director_reserve_cutouts(cb_director *director);

// pick.c

bool cb_director_forbids(const cb_director_state *state, uint32_t site);

// Whether a site's navmesh is resident, and nothing of it can be seen.
bool cb_director_can_stage(const cb_director *director, const cb_moment *moment, uint32_t site);

// Or CB_SPAWN_NONE.
uint32_t cb_director_pick(cb_director *director, const cb_moment *moment, uint8_t strand);

// tick.c

// There must be room for it.
cb_play *cb_director_add(cb_director *director, uint32_t site, bool is_forced);

static inline void cb_play_end(cb_play *play, cb_ending ending)
{
    play->ending = play->is_ending ? play->ending : ending;
    play->is_ending = true;
}

#endif
