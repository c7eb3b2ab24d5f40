// What is known of a piece before it is placed: which way is up, and how large a unit is, are not.
#ifndef CB_BUILDERS_SOLID_PIECE_H
#define CB_BUILDERS_SOLID_PIECE_H

#include "builders/solid/solid.h"

// A hole wider than this is a way in, so the piece is a room and no solid.
#define CB_WIDEST_CRACK_M 0.5

// The gaps are the widest holes that nothing else of the mesh covers.
typedef struct cb_sleeve {
    cb_vec3 axis;       // Zero for any other piece.
    double end_gaps[2]; // Along the axis, and against it.
    double wall_gap;
} cb_sleeve;

struct cb_piece {
    cb_box bounds;
    cb_vec3 normal; // The sum over its faces, which points away from its holes.
    double volume;  // With its lids on. Negative if it faces inward.
    double gap;     // The width of its widest hole, an open base aside. INFINITY for a mere sheet.
    double base_width;
    bool encloses;      // Its holes are few beside its faces.
    bool has_base;      // One flat hole spans it, and is no way in if it faces down.
    cb_vec3 base_point; // The base's farthest reach against `normal`.
    cb_sleeve sleeve;
};

#endif
