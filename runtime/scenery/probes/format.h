// The reflection probes of one tile. They are read in place. docs/formats/probes.md gives the
// bytes.
#ifndef CB_RUNTIME_SCENERY_PROBES_FORMAT_H
#define CB_RUNTIME_SCENERY_PROBES_FORMAT_H

#include "base/maths.h"
#include "runtime/zone_product.h"

#define CB_CHUNK_PROBES CB_CHUNK_TYPE('P', 'R', 'O', 'B')
#define CB_PROBES_VERSION 1

typedef struct cb_reflection_probe {
    cb_vec3 at;
    cb_box room;
    bool indoors;
} cb_reflection_probe;

// Points into the bytes that it was opened from.
typedef struct cb_probe_page {
    cb_vec3 origin;
    uint32_t state_count, probe_count;
    const uint8_t *states; // The index of each that light varies with, as a little-endian u32.
    const uint8_t *probes;
} cb_probe_page;

extern const cb_zone_product cb_probe_page_product;

// `probes` are measured from `origin`, and `states` is as in the page.
void cb_probe_page_write(cb_vec3 origin, cb_bytes states, const cb_reflection_probe *probes,
                         size_t count, cb_writer *writer);

// Checks that the arrays are all there. The product checks the rest as a zone is loaded.
bool cb_probe_page_open(cb_bytes bytes, cb_probe_page *page);

uint32_t cb_probe_page_state(const cb_probe_page *page, uint32_t index);

// In the scene's coordinates.
cb_reflection_probe cb_probe_page_probe(const cb_probe_page *page, uint32_t index);

#endif
