// Loading on the world's own thread: read, prepare and hand over in one call. A failure changes
// nothing.
#ifndef CB_RUNTIME_ZONE_LOADING_H
#define CB_RUNTIME_ZONE_LOADING_H

#include "runtime/zones.h"

// With its needs. A mission or interior brings its state with it, and takes it away again.
cb_status cb_zones_load(cb_zones *zones, uint32_t zone, cb_error *error);
cb_status cb_zones_drop(cb_zones *zones, uint32_t zone, cb_error *error);

// Prepares again the wanted zones that the values alter. Missions and interiors follow their
// states.
cb_status cb_zones_want_states(cb_zones *zones, const uint8_t *values, cb_error *error);

#endif
