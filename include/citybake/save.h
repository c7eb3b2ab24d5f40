// Saving what a game has changed: its states, regions and cut-outs.
//
// A save names states and regions, so it opens on a rebuilt or patched world, and on any platform.
// Loaded missions and interiors count among the states. It leaves out the other loaded zones and
// where moving platforms are, since the game drives those. A director saves its own cut-outs.
#ifndef CITYBAKE_SAVE_H
#define CITYBAKE_SAVE_H

#include "citybake/world.h"

#ifdef __cplusplus
extern "C" {
#endif

// Writes the world as the next update will leave it, and sets *size. It does not allocate.
//   CB_ERR_NO_ROOM  Nothing was written, and *size is the capacity that would be enough.
CB_API cb_status cb_world_save(const cb_world *world, void *buffer, size_t capacity, size_t *size);

// Replaces all states, regions and cut-outs at the next update. Cut-outs keep their ids. What the
// save lacks returns to its default. `skipped`, which may be NULL, counts the saved states and
// regions that this world does not have, and the values that a state no longer takes.
//   CB_ERR_CORRUPT  The save is damaged, and nothing has changed.
//   CB_ERR_VERSION  It is newer than this library, and nothing has changed.
//   CB_ERR_MEMORY   Only the cut-outs may have been restored. Call it again.
CB_API cb_status cb_world_restore(cb_world *world, const void *save, size_t size, uint32_t *skipped,
                                  cb_error *error);

#ifdef __cplusplus
}
#endif

#endif
