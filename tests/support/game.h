// A game whose allocator and file reads are counted, and fail at a chosen call.
#ifndef CB_TESTS_SUPPORT_GAME_H
#define CB_TESTS_SUPPORT_GAME_H

#include "citybake/world.h"

typedef struct game {
    int calls, failing_call;
    int held; // Blocks and files that have not been given back.
    int files_opened;
    bool keeps_failing; // Every later call fails too.
    const char *folder; // That stands for its archive. Default "world".
} game;

void *game_allocate(void *user, size_t size);
void game_release(void *user, void *memory);

cb_allocator game_allocator(game *self);
cb_file_system game_files(game *self); // For a world whose path is "archive:".

// Opens the folder, as if it lay in the game's archive.
cb_status game_open_world(game *self, cb_world **world);
cb_status game_open_world_with(game *self, uint64_t flags, cb_world **world);

#endif
