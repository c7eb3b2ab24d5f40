// Keeping crimes and vignettes going around the player. One that is under way is an incident.
//
// A director's calls count as calls that take a non-const world: it adds and removes cut-outs, and
// takes charge of the `spawn` zones. Its events are:
//   CB_EVENT_CRIME_STARTED, CB_EVENT_VIGNETTE_STARTED  Place the props and fill the slots.
//   CB_EVENT_CRIME_ENDED, CB_EVENT_VIGNETTE_ENDED      Take them away. `value` is a cb_ending.
//   CB_EVENT_INCIDENT_DROPPED  It was chosen or forced, and never started. `value` is a cb_ending.
// In each, `who` is the incident's id, and `other`, `name` and `at` are its site's number, name and
// place. The number is UINT32_MAX if a reload did away with the site.
#ifndef CITYBAKE_DIRECTOR_H
#define CITYBAKE_DIRECTOR_H

#include "citybake/spawns.h"
#include "citybake/streamer.h"
#include "citybake/tick.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct cb_director cb_director;

// How one kind is dealt out. The defaults are for crimes, and then for vignettes. A negative value
// stands for zero.
typedef struct cb_director_pace {
    uint32_t struct_size;
    int32_t cap;          // Under way at once, up to 256. Default 2 and 6.
    double near_m, far_m; // The band around the player. Default 40 to 150, and 25 to 100.
    double leave_m;       // It ends when the player is farther. Default: far_m and half as much.
    double cooldown_s;    // From a start to the next pick. Default 20 and 4.
    double forget_s;      // How long a start counts against a repeat. Default 120.
    int64_t no_repeats;   // The assets of this many last starts are not picked. Default 1.
} cb_director_pace;

typedef struct cb_director_def {
    uint32_t struct_size;
    uint32_t max_forced; // Room for incidents beyond the caps, up to 256. Default 4.
    uint64_t seed;
    // The world's, if it has one, and it must outlive the director. Without one, a tick that picks
    // an asset reads its zone there and then.
    cb_streamer *streamer;
    const cb_director_pace *crimes, *vignettes;
    double patience_s; // How long a pick may wait for its zone, or to be unseen. Default 10.
} cb_director_def;

typedef enum cb_ending {
    CB_ENDING_BY_GAME,     // cb_director_end, or a ban before it started.
    CB_ENDING_PLAYER_LEFT, // Beyond leave_m, or out of the band before it started.
    CB_ENDING_SITE_OFF,    // A state or a reload turned the site off, or moved it.
    CB_ENDING_LOAD_FAILED, // Its zone could not be read. The asset rests for a minute.
    CB_ENDING_TIMED_OUT    // patience_s ran out.
} cb_ending;

typedef struct cb_incident {
    uint32_t struct_size; // Set by the caller; the rest is filled in.
    bool has_started;     // Otherwise it is waiting for its zone, or to be unseen.
    uint64_t id;          // They count up from 1.
    uint32_t site;        // spawns.h gives its slots. UINT32_MAX if a reload did away with it.
    uint32_t zone;        // Its props, as art in the site's frame, or CB_NO_ZONE.
    double age_s;         // Since it started, or else since it was picked.
} cb_incident;

typedef enum cb_spawn_subject {
    CB_SUBJECT_SITE,
    CB_SUBJECT_ASSET,
    CB_SUBJECT_FACTION,
    CB_SUBJECT_KIND
} cb_spawn_subject;

// `def` may be NULL. CB_NOT_FOUND if the world was built without spawns.
CB_API cb_status cb_director_create(cb_world *world, const cb_director_def *def,
                                    cb_director **director, cb_error *error);

// Removes its cut-outs and lets its zones go, at the next update. NULL is ignored.
CB_API void cb_director_destroy(cb_director *director);

CB_API cb_status cb_director_tick(cb_director *director, const cb_tick *tick, cb_error *error);

// Takes the last tick's oldest event, or returns false.
CB_API bool cb_director_poll(cb_director *director, cb_event *event);

// Those under way, numbered from zero, oldest first. Returns false after the last.
CB_API bool cb_director_get_incident(const cb_director *director, uint32_t index,
                                     cb_incident *incident);

// Starts a site as soon as its zone is in, whatever the band, the view, cooldowns, caps and bans.
// The player cannot leave it without first coming near. `id` may be NULL.
//   CB_NOT_FOUND    No crime or vignette of that name is on.
//   CB_ERR_NO_ROOM  It is under way already, or max_forced others are.
CB_API cb_status cb_director_force(cb_director *director, const char *site, uint64_t *id,
                                   cb_error *error);

// It ends in the next tick. CB_NOT_FOUND if it is over.
CB_API cb_status cb_director_end(cb_director *director, uint64_t id);

// Keeps a site, or all those of an asset, faction or kind, from being picked, or allows them again.
// What has started goes on. CB_NOT_FOUND if nothing has the name.
CB_API cb_status cb_director_forbid(cb_director *director, cb_spawn_subject subject,
                                    const char *name, bool forbidden);

// Writes the incidents, cooldowns, bans and random state, and sets *size. It does not allocate.
// cb_world_save leaves a director's cut-outs to this.
//   CB_ERR_NO_ROOM  Nothing was written, and *size is the capacity that would be enough.
CB_API cb_status cb_director_save(const cb_director *director, void *buffer, size_t capacity,
                                  size_t *size);

// Replaces all that, without events: read the incidents afterwards. Call it after cb_world_restore.
// A save holds names, so it opens on a rebuilt or patched world. `skipped`, which may be NULL,
// counts what this world lacks or has moved, and the incidents that there is no room for.
//   CB_ERR_CORRUPT, CB_ERR_VERSION, CB_ERR_MEMORY  Nothing has changed.
CB_API cb_status cb_director_restore(cb_director *director, const void *save, size_t size,
                                     uint32_t *skipped, cb_error *error);

#ifdef __cplusplus
}
#endif

#endif
