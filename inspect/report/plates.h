// The map as square pictures. A plate is painted once for each look that the states give it, so a
// state costs only what it changes.
#ifndef CB_INSPECT_REPORT_PLATES_H
#define CB_INSPECT_REPORT_PLATES_H

#include "base/hash.h"
#include "inspect/sources/network.h"

typedef struct cb_plate_look {
    cb_digest key;    // Of the variants and connections that it shows.
    cb_writer jpeg;   // Empty if an earlier look came out the same.
    uint32_t same_as; // That look, or this one.
} cb_plate_look;

typedef struct cb_plate {
    cb_box box; // Seen from above.
    double pixel_m;
    bool is_close_up;
    cb_vec3 at; // Of a close-up, which leaves out what is overhead there.
    CB_ARRAY(cb_plate_look) looks;
    CB_ARRAY(uint32_t) shown; // The look of each call to cb_plates_paint.
} cb_plate;

#define CB_CLOSE_UP_REACH_M 6.0 // Along X and Z.
#define CB_CLOSE_UP_RISE_M 1.0

// Starts zeroed. The close-ups come last.
typedef CB_ARRAY(cb_plate) cb_plates;

// Each returns false if memory ran out. A close-up is added only if no other is near enough.
bool cb_plates_cover(cb_plates *plates, const cb_table *table, cb_box bounds);
bool cb_plates_add_close_up(cb_plates *plates, cb_vec3 at);

// Writes which variants exist in the store's state, of the drawn zones that meet `within`. NULL
// meets everything.
void cb_plates_write_variants(const cb_store *store, const cb_box *within, cb_writer *key);

// Gives every plate its look in the store's state.
cb_status cb_plates_paint(cb_plates *plates, const cb_nav_source *source, const cb_network *network,
                          cb_error *error);
void cb_plates_free(cb_plates *plates);

#endif
