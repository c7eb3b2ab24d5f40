#include "runtime/ai/swarm/influence.h"

#include <string.h>

enum { SIDE = CB_INFLUENCE_SIDE };

// Below this a cell is silent, which also keeps its fading out of the slow, denormal numbers.
#define FAINTEST 1e-3F

static void move_window(cb_influence *map, int64_t first_x, int64_t first_z)
{
    const int64_t by_x = first_x - map->first_x, by_z = first_z - map->first_z;
    if (by_x == 0 && by_z == 0) {
        return;
    }
    float moved[SIDE][SIDE] = {{0}};
    for (int64_t z = CB_MAX(0, -by_z); z < CB_MIN(SIDE, SIDE - by_z); z++) {
        for (int64_t x = CB_MAX(0, -by_x); x < CB_MIN(SIDE, SIDE - by_x); x++) {
            moved[z][x] = map->cells[z + by_z][x + by_x];
        }
    }
    memcpy(map->cells, moved, sizeof moved);
    map->first_x = first_x;
    map->first_z = first_z;
}

// Whole within three quarters of a cell, so a lone arm always gives its own cell 1.
static void stamp(cb_influence *map, cb_vec3 tip, double amount)
{
    const double at_x = tip.x / map->cell_m - (double)map->first_x;
    const double at_z = tip.z / map->cell_m - (double)map->first_z;
    if (!(at_x >= 0 && at_x < SIDE && at_z >= 0 && at_z < SIDE)) {
        return;
    }
    for (int z = CB_MAX((int)at_z - 1, 0); z <= CB_MIN((int)at_z + 1, SIDE - 1); z++) {
        for (int x = CB_MAX((int)at_x - 1, 0); x <= CB_MIN((int)at_x + 1, SIDE - 1); x++) {
            const double cells = cb_length((cb_vec3){x + 0.5 - at_x, 0, z + 0.5 - at_z});
            map->cells[z][x] += (float)(amount * CB_CLAMP((1.5 - cells) / 0.75, 0, 1));
        }
    }
}

void cb_influence_update(cb_influence *map, double cell_m, double fade_s, cb_vec3 player,
                         const cb_vec3 *tips, size_t count, double dt_s)
{
    if (map->cell_m != cell_m) {
        *map = (cb_influence){.cell_m = cell_m};
    }
    move_window(map, (int64_t)floor(player.x / cell_m) - SIDE / 2,
                (int64_t)floor(player.z / cell_m) - SIDE / 2);
    if (dt_s <= 0) {
        return;
    }
    const double half_life_rate = 0.693;
    const float kept = (float)(fade_s / (fade_s + half_life_rate * dt_s));
    for (int z = 0; z < SIDE; z++) {
        for (int x = 0; x < SIDE; x++) {
            const float faded = map->cells[z][x] * kept;
            map->cells[z][x] = faded < FAINTEST * (1 - kept) ? 0 : faded;
        }
    }
    for (size_t i = 0; i < count; i++) {
        stamp(map, tips[i], 1 - kept);
    }
}

void cb_influence_peaks(const cb_influence *map, cb_vec3 player, cb_vec3 right,
                        cb_influence_peak peaks[2])
{
    peaks[0] = peaks[1] = (cb_influence_peak){player, 0};
    for (int z = 0; z < SIDE; z++) {
        for (int x = 0; x < SIDE; x++) {
            if (map->cells[z][x] < FAINTEST) {
                continue;
            }
            const cb_vec3 at = {((double)(map->first_x + x) + 0.5) * map->cell_m, player.y,
                                ((double)(map->first_z + z) + 0.5) * map->cell_m};
            cb_influence_peak *peak = &peaks[cb_dot(cb_sub(at, player), right) >= 0];
            if (map->cells[z][x] > peak->arms) {
                *peak = (cb_influence_peak){at, map->cells[z][x]};
            }
        }
    }
}
