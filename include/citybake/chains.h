// Whips and webs that move by themselves. They read and write the game's own poses, in world space,
// and only creating one allocates. A call that fails changes nothing. See docs/motion.md.
#ifndef CITYBAKE_CHAINS_H
#define CITYBAKE_CHAINS_H

#include "citybake/pose.h"
#include "citybake/tick.h"

#ifdef __cplusplus
extern "C" {
#endif

#define CB_CHAIN_MAX_JOINTS 128

typedef struct cb_whip cb_whip;

typedef struct cb_whip_def {
    uint32_t struct_size;
    uint32_t joint_count;          // From 2 to CB_CHAIN_MAX_JOINTS, the hand's joint first.
    const cb_allocator *allocator; // Copied. Default malloc and free.
    double gravity_m_s2;           // Towards -Y. Default 9.81.
    double stiffness;              // Of the distance constraint, up to 1. Default 1.
    double curvature;              // How strongly it keeps straight, up to 1. Default 0.5.
    double drag_per_s;             // How fast it comes to rest. Default 2.
    double trail;                  // The share of the host's motion that it is left behind by.
    double radius_m;               // Its joints keep this far from the ground and the capsule.
    double near_m, far_m;          // It iterates 8 times up to near_m from the camera, and once
                                   // from far_m. Defaults 5, and 8 times near_m.
} cb_whip_def;

typedef struct cb_whip_input {
    uint32_t struct_size;
    double dt_s;             // Up to 1. Zero pauses.
    cb_pose host;            // The character, at its feet.
    double capsule_radius_m; // The capsule stands on the host, along its +Y. Default: none.
    double capsule_height_m;
    cb_vec3 ground_point;
    cb_vec3 ground_normal; // Of any length. Default: there is no ground.
    double camera_distance_m;
} cb_whip_input;

// It begins wholly simulated, and takes its first shape from the first update.
CB_API cb_status cb_whip_create(const cb_whip_def *def, cb_whip **whip, cb_error *error);
CB_API void cb_whip_destroy(cb_whip *whip);

// An animation's event: the share of the chain that is simulated, counted from the tip, moves to
// `simulated` by `speed_per_s` a second. INFINITY is at once.
CB_API cb_status cb_whip_blend(cb_whip *whip, double simulated, double speed_per_s);

// Forgets its shape and its motion, as after a cut.
CB_API void cb_whip_reset(cb_whip *whip);

// Takes the animated poses of the joints, and replaces those that are simulated. Every bone keeps
// the length that the animation gives it.
CB_API cb_status cb_whip_update(cb_whip *whip, const cb_whip_input *input, cb_pose *joints,
                                cb_error *error);

typedef struct cb_chain_alignment {
    uint32_t struct_size;
    cb_pose animated;   // Where the animation has its target,
    cb_pose target;     // and where that really is.
    double max_stretch; // The share by which a bone may grow or shrink. Default: none.
    double time_s;      // In the animation, as are its four events:
    double begin_on_s, full_on_s, begin_off_s, full_off_s; // In order. All zero is always on.
} cb_chain_alignment;

// Bends an animated chain to its target: the root stays, the tip takes the whole error, and the
// share grows evenly between them. A chain that is too short points at its target.
CB_API cb_status cb_chain_align(const cb_chain_alignment *alignment, cb_pose *joints, size_t count,
                                cb_error *error);

// A blanket's joint `row * CB_BLANKET_SIDE + column` lies in rows along +Y and columns along +X.
#define CB_BLANKET_SIDE 6
#define CB_BLANKET_JOINTS 36

typedef struct cb_blanket cb_blanket;

// Called straight after each of the game's casts that a joint may stick to. Returns the id of the
// thing that was hit, such as a door or one bone of a ragdoll, or zero if it never moves.
typedef uint64_t cb_identify_function(void *user, const cb_collision_hit *hit);

// Gives a thing's pose, or false if it is gone.
typedef bool cb_locate_function(void *user, uint64_t thing, cb_pose *pose);

typedef struct cb_blanket_def {
    uint32_t struct_size;
    const cb_allocator *allocator;  // Copied. Default malloc and free.
    double size_m;                  // Along a side of the flat lattice. Default 2.
    double height_m;                // The rays begin this far in front of it. Default size_m.
    double reach_m;                 // A joint sticks this near to the centre. Default size_m.
    double tether_m;                // It lets go if carried further. Default 1.5 times reach_m.
    double spread_s;                // How long a joint takes to get to its place. Default 0.15.
    double settle_s;                // How long it rescans before it locks. Default 0.5.
    cb_identify_function *identify; // Both or neither. Each is given the tick's `user`.
    cb_locate_function *locate;     // Default: nothing moves.
} cb_blanket_def;

// Bit i of each set is joint i.
typedef struct cb_blanket_state {
    uint32_t struct_size;
    uint64_t stuck;  // The others found nothing, and keep their places in the flat lattice.
    uint64_t locked; // These cast no more, unless they are torn off.
    cb_pose joints[CB_BLANKET_JOINTS]; // +Z is the normal of the surface.
} cb_blanket_state;

// `def` may be NULL.
CB_API cb_status cb_blanket_create(const cb_blanket_def *def, cb_blanket **blanket,
                                   cb_error *error);
CB_API void cb_blanket_destroy(cb_blanket *blanket);

// Gathers all the joints at a pose, whose +Z points away from the surface, to spread from there.
// A blanket may be thrown any number of times.
CB_API cb_status cb_blanket_throw(cb_blanket *blanket, const cb_pose *pose);

// Uses the tick's time and its cast. `world` may be NULL if there is a cast. A joint whose ray gets
// no answer, as in an absent zone, stays as it is and does not lock until it has one.
CB_API cb_status cb_blanket_update(cb_blanket *blanket, const cb_world *world, const cb_tick *tick,
                                   cb_blanket_state *state, cb_error *error);

#ifdef __cplusplus
}
#endif

#endif
