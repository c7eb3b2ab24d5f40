// Where those who are avoided were as the tick began, and how to keep out of their way.
#ifndef CB_RUNTIME_LIFE_PEOPLE_BYSTANDERS_H
#define CB_RUNTIME_LIFE_PEOPLE_BYSTANDERS_H

#include "citybake/body.h"
#include "runtime/ground/plane.h"

enum { CB_BYSTANDER_SIDE = 64, CB_BYSTANDER_CELLS = CB_BYSTANDER_SIDE * CB_BYSTANDER_SIDE };

#define CB_PLAYER_BYSTANDER UINT32_MAX

typedef struct cb_bystander {
    float x, y, z; // From the grid's origin.
    float velocity_x, velocity_z;
    float gap_m; // That others keep from its centre.
    uint32_t index, cell;
} cb_bystander;

// A grid that wraps round.
typedef struct cb_bystanders {
    cb_vec3 origin;
    cb_bystander *added, *items; // The second is in the order of cells.
    uint32_t count;
    uint32_t firsts[CB_BYSTANDER_CELLS + 2];
} cb_bystanders;

void cb_bystanders_begin(cb_bystanders *grid, cb_vec3 origin);
void cb_bystanders_add(cb_bystanders *grid, uint32_t index, const cb_body *body, double gap_m);
void cb_bystanders_end(cb_bystanders *grid);

// What the bystanders ask of one body, as changes to its velocity.
typedef struct cb_dodge {
    cb_flat swerve; // To miss those that it would meet, which it may take its time over.
    cb_flat shove;  // To keep from those that it touches, which must be made at once.
} cb_dodge;

// It squeezes past other people who do not go its way, if `room_m` is less than their gap.
cb_dodge cb_bystanders_dodge(const cb_bystanders *grid, uint32_t index, const cb_body *body,
                             cb_flat wanted, double room_m);

#endif
