#include "tests/support/game.h"

#include "base/file_system.h"
#include "base/status.h"
#include "tests/support/check.h"

#include <stdio.h>

static bool fails_now(game *self)
{
    const int call = self->calls++;
    return call == self->failing_call || (self->keeps_failing && call > self->failing_call);
}

void *game_allocate(void *user, size_t size)
{
    game *self = user;
    void *memory = fails_now(self) ? NULL : malloc(size);
    self->held += memory != NULL;
    return memory;
}

void game_release(void *user, void *memory)
{
    ((game *)user)->held--;
    free(memory);
}

static cb_status game_open(void *user, const char *path, void **file, uint64_t *size)
{
    const game *self = user;
    char real[4096];
    assert_memory_equal(path, "archive:/", 9);
    snprintf(real, sizeof real, "%s/%s", self->folder ? self->folder : "world", path + 9);
    CB_TRY(fails_now(user) ? CB_ERR_IO : cb_file_system_default().open(NULL, real, file, size));
    ((game *)user)->held++;
    ((game *)user)->files_opened++;
    return CB_OK;
}

static cb_status game_read(void *user, void *file, uint64_t offset, void *buffer, size_t size)
{
    if (fails_now(user)) {
        memset(buffer, 0xA5, size);
        return CB_ERR_IO;
    }
    return cb_file_system_default().read(NULL, file, offset, buffer, size);
}

static void game_close(void *user, void *file)
{
    ((game *)user)->held--;
    cb_file_system_default().close(NULL, file);
}

cb_allocator game_allocator(game *self)
{
    return (cb_allocator){sizeof(cb_allocator), game_allocate, game_release, self};
}

cb_file_system game_files(game *self)
{
    return (cb_file_system){sizeof(cb_file_system), game_open, game_read, game_close, self};
}

cb_status game_open_world_with(game *self, uint64_t flags, cb_world **world)
{
    const cb_allocator allocator = game_allocator(self);
    const cb_file_system files = game_files(self);
    const cb_world_def def = {sizeof def, "archive:", &allocator, &files, 0, flags};
    return cb_world_open(&def, world, NULL);
}

cb_status game_open_world(game *self, cb_world **world)
{
    return game_open_world_with(self, 0, world);
}
