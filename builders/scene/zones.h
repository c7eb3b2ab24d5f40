// The scene's named zones, and the game's own files.
#ifndef CB_BUILDERS_SCENE_ZONES_H
#define CB_BUILDERS_SCENE_ZONES_H

#include "builders/scene/loader.h"

extern const cb_keys cb_zone_keys, cb_game_file_keys;

cb_key_reader cb_read_zones, cb_read_game_files;

// Moves the zones of all files into the scene, and appends their states to its own.
cb_status cb_zones_gather(cb_loader *loader);

// Gives one more than the zone's index. The message lacks the place.
cb_status cb_zone_find(const cb_loader *loader, const char *name, uint32_t *zone);

// Moves the game's files into the scene, and reads each for its digest.
cb_status cb_game_files_gather(cb_loader *loader);

void cb_scene_zone_free(cb_scene_zone *zone);
void cb_game_file_free(cb_game_file *file);

#endif
