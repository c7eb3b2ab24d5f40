// A scenario file, checked. docs/simulate.md describes it.
#ifndef CB_INSPECT_SIMULATE_SCENARIO_H
#define CB_INSPECT_SIMULATE_SCENARIO_H

#include "inspect/simulate/system.h"

typedef struct cb_player_script {
    char *place;
    cb_vec3 position;
    const char *swimmer; // The agent whose water it swims in, or NULL.
    const char *agent;   // Or NULL.
    bool repeats;
    cb_cues steps;
} cb_player_script;

typedef struct cb_camera_rig {
    double fov_y_degrees, aspect, behind_m, above_m, turn_degrees_per_s;
} cb_camera_rig;

typedef struct cb_disk_speed {
    double mb_per_s, seek_ms;
} cb_disk_speed;

typedef struct cb_scenario {
    cJSON *tree;
    uint32_t seed;
    double seconds, ticks_per_s;
    cb_cues states; // Those to begin in.
    cb_disk_speed disk;
    cb_camera_rig camera;
    cb_player_script player;
    cb_cues actions;
    struct cb_scenario_section {
        void *settings; // NULL if the file has no section for that row of cb_systems.
        char *place;
    } sections[CB_MAX_SYSTEMS];
} cb_scenario;

extern const cb_keys cb_scenario_keys, cb_player_keys, cb_camera_rig_keys, cb_disk_speed_keys;

// The caller frees the scenario even after a failure.
cb_status cb_scenario_read(const char *path, cb_scenario *scenario, cb_error *error);
void cb_scenario_free(cb_scenario *scenario);

// Checks that the world has the states and regions that it names, and sets the first states.
cb_status cb_scenario_set_up(const cb_scenario *scenario, cb_world *world, cb_error *error);

#endif
