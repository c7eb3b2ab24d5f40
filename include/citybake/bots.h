// Enemies and allies that patrol, obey scripts and fight, by classes from the designers' data. See
// docs/bots.md. bot_combat.h tells them what the player does, bot_script.h gives them orders,
// bot_extend.h adds the game's own behaviour, and bot_debug.h shows what they think.
//
// Calls are for one thread at a time, between the world's updates, except as cb_bots_update says.
// What the game reports takes effect in the next tick. A tick allocates only after a reload or a
// change of difficulty. A call for an id that has ended returns CB_NOT_FOUND.
#ifndef CITYBAKE_BOTS_H
#define CITYBAKE_BOTS_H

#include "citybake/platforms.h"
#include "citybake/tick.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct cb_bots cb_bots;

typedef uint64_t cb_bot_id; // Never zero, and never used again.

// Stands for the player wherever a target or an attacker is named.
#define CB_BOT_PLAYER ((cb_bot_id)1)

typedef struct cb_bots_def {
    uint32_t struct_size;
    uint32_t max_bots;       // Default 64, and at most 65,535.
    uint32_t worker_count;   // How many batches may run at once. Default 1, and at most 256.
    uint32_t paths_per_tick; // Searches. Default: 2, and one more for each 64 of max_bots.
    uint64_t max_nodes;      // Of one search. Default 16,384.
    uint64_t seed;
} cb_bots_def;

typedef struct cb_bot_def {
    uint32_t struct_size;
    const char *class_name;
    cb_body body;     // Such as a promoted pedestrian's. Its facing defaults to +Z.
    cb_bot_id target; // It begins in a fight with this one. Default: it is unaware.
    uint64_t tag;     // The game's own.
} cb_bot_def;

// What a bot is doing. Its texts are never NULL, and last until the next tick.
typedef struct cb_bot_info {
    uint32_t struct_size;      // Set by the caller; the rest is filled in.
    uint32_t animation_serial; // Changes whenever an animation is to start, even the same again.
    const char *animation;     // Or "", for the game's own standing and running.
    double animation_s;        // Since it began.
    cb_body body;              // Its velocity is relative to its platform.
    cb_platform_id platform;   // That it rides, or zero.
    cb_vec3 destination;       // If it is going.
    cb_vec3 aim;               // If it is aiming.
    const char *link_kind;     // Of the link that it is crossing, or "".
    const char *class_name, *archetype, *faction;
    const char *job;       // The attack job that it holds: "melee", "ranged" or "".
    const char *behaviour; // The branch of the tree, such as "scripted".
    const char *state;     // The innermost.
    cb_bot_id target;      // Or zero.
    uint64_t tag;
    double health; // At zero it is dead, and lies there until it is removed.
    bool is_going, is_aiming;
    bool is_hostile; // Its faction attacks the player.
    bool flies;      // It is off the navmesh, so its position is that of its middle.
    bool swims;      // It is a hunter under water. It then flies too.
} cb_bot_info;

// Until the game reports that an animation has started, its impact and its end come at the times in
// the data. After that, the bot waits to hear of them, for up to two seconds past those times.
typedef enum cb_animation_event {
    CB_ANIMATION_STARTED,
    CB_ANIMATION_IMPACT,
    CB_ANIMATION_ENDED
} cb_animation_event;

// The world must outlive the system. `def` may be NULL. CB_NOT_FOUND if it has no navmesh or bots.
CB_API cb_status cb_bots_create(const cb_world *world, const cb_bots_def *def, cb_bots **bots,
                                cb_error *error);
CB_API void cb_bots_destroy(cb_bots *bots);

//   CB_NOT_FOUND    There is no such class or target, or the class needs what was not registered.
//   CB_ERR_NO_ROOM  There are max_bots already. A removed bot's place is free after the next tick.
CB_API cb_status cb_bots_add(cb_bots *bots, const cb_bot_def *def, cb_bot_id *id, cb_error *error);

// `body` may be NULL, or receives the last one, as for cb_pedestrians_demote.
CB_API cb_status cb_bots_remove(cb_bots *bots, cb_bot_id id, cb_body *body);

CB_API cb_status cb_bots_tick(cb_bots *bots, const cb_tick *tick, cb_error *error);

// The same tick in parts. `count` receives the number of indices to update. Batches that do not
// overlap may run on any threads, if no two at once have the same `worker`, which is below
// worker_count. cb_bots_end updates whoever is left. The result depends on neither the batches nor
// the workers. Make no other call in between.
CB_API cb_status cb_bots_begin(cb_bots *bots, const cb_tick *tick, uint32_t *count,
                               cb_error *error);
CB_API cb_status cb_bots_update(cb_bots *bots, uint32_t worker, uint32_t first, uint32_t count);
CB_API cb_status cb_bots_end(cb_bots *bots);

// docs/bots.md lists the events. In each, `who` is the bot.
CB_API bool cb_bots_poll(cb_bots *bots, cb_event *event);

// Walks over the bots: give zero for the first, and then the last answer, until that is zero.
CB_API cb_bot_id cb_bots_next(const cb_bots *bots, cb_bot_id after);
CB_API cb_status cb_bots_get_info(const cb_bots *bots, cb_bot_id id, cb_bot_info *info);

// Teleports or pushes a bot, or carries it over a link in place of its own leap.
CB_API cb_status cb_bots_place(cb_bots *bots, cb_bot_id id, const cb_body *body);

// An event for any serial but the present one comes too late, and is ignored.
CB_API cb_status cb_bots_report_animation(cb_bots *bots, cb_bot_id id, uint32_t serial,
                                          cb_animation_event event);

#ifdef __cplusplus
}
#endif

#endif
