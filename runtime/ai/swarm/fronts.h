// A front is an unbroken run of open directions around the player. A formation cuts the fronts to a
// pattern that the player can read, and arms are spread over what is left.
#ifndef CB_RUNTIME_AI_SWARM_FRONTS_H
#define CB_RUNTIME_AI_SWARM_FRONTS_H

#include "runtime/ai/swarm/compass.h"

typedef enum cb_front_pattern {
    CB_FRONTS_SURROUND,
    CB_FRONTS_SEMICIRCLE,
    CB_FRONTS_FLANK,
    CB_FRONTS_THREE_PRONG
} cb_front_pattern;

typedef struct cb_formation {
    cb_front_pattern pattern;
    int heading;      // The middle of its first prong.
    int prongs;       // One for a surround or a semicircle.
    bool is_whole;    // Every prong has an open direction. One that is not is no tell of an attack.
    uint64_t open[3]; // By prong.
} cb_formation;

// Turns the pattern to where its narrowest prong is most open. Of the headings that are nearly as
// good it takes the nearest to `heading`, so pass the last one to keep a formation steady.
cb_formation cb_formation_fit(cb_front_pattern pattern, uint64_t blocked, int heading);

// Writes an ideal direction for each of `count` arms: arm i is in prong i % prongs if the formation
// is whole, and a prong's arms are evenly spread. All are CB_NO_DIRECTION if nothing is open.
void cb_formation_spread(const cb_formation *formation, int count, int *directions);

#endif
