// One of the game's own files, as an asset. docs/formats/world.md gives the bytes.
#ifndef CB_RUNTIME_GAME_FILE_H
#define CB_RUNTIME_GAME_FILE_H

#include "runtime/zone_product.h"

#define CB_CHUNK_GAME_FILE CB_CHUNK_TYPE('F', 'I', 'L', 'E')
#define CB_GAME_FILE_VERSION 1

#define CB_MAX_FILE_NAME 255

extern const cb_zone_product cb_game_file_product;

// The name follows the file's bytes, so that those are aligned.
void cb_game_file_write_name(const char *name, cb_writer *content);

#endif
