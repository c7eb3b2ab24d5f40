// Tells whoever keeps the answers of casts that the baked geometry may have changed.
#ifndef CB_RUNTIME_STAMP_H
#define CB_RUNTIME_STAMP_H

#include "citybake/world.h"

// Differs between a world's states, and after each reload. The world may be NULL.
uint64_t cb_world_stamp(const cb_world *world);

#endif
