// Where the arms are thickest. A voice for each arm is noise, so a swarm has two: one to the left
// of the player and one to the right, each told about how many arms it stands for.
#ifndef CB_RUNTIME_AI_SWARM_INFLUENCE_H
#define CB_RUNTIME_AI_SWARM_INFLUENCE_H

#include "base/maths.h"

enum { CB_INFLUENCE_SIDE = 32 };

// A window of a grid that is fixed in the world. It starts zeroed.
typedef struct cb_influence {
    double cell_m;
    int64_t first_x, first_z;
    float cells[CB_INFLUENCE_SIDE][CB_INFLUENCE_SIDE]; // By z, then x.
} cb_influence;

typedef struct cb_influence_peak {
    cb_vec3 at;  // At the player's height.
    double arms; // Zero if that side is silent.
} cb_influence_peak;

// Once a tick: centres the map on the player, and moves it towards the present tips' influence,
// half of the way in about `fade_s`. `cell_m` is at least 0.01.
void cb_influence_update(cb_influence *map, double cell_m, double fade_s, cb_vec3 player,
                         const cb_vec3 *tips, size_t count, double dt_s);

// The highest cell on the left, and on the right. `right` is the listener's, of any length.
void cb_influence_peaks(const cb_influence *map, cb_vec3 player, cb_vec3 right,
                        cb_influence_peak peaks[2]);

#endif
