// A scene with files of bots, loaded and read back as the runtime reads it.
#ifndef CB_TESTS_BUILDERS_AI_LOADING_H
#define CB_TESTS_BUILDERS_AI_LOADING_H

#include "builders/scene/scene.h"
#include "runtime/ai/data/format.h"
#include "tests/support/bake.h"

#define ACTS "'states': {'act': ['1', '2', '3']},"

static struct {
    cb_scene scene;
    cb_ai_held held;
    cb_error error;
} loaded;

static inline void unload(void)
{
    cb_scene_free(&loaded.scene);
    cb_ai_data_free(&loaded.held);
}

static inline cb_status read_bytes(cb_bytes content, const cb_allocator *allocator)
{
    cb_ai_data_free(&loaded.held);
    const cb_chunk chunk = {.version = CB_AI_DATA_VERSION, .content = content};
    return cb_ai_data_read(&chunk, allocator, &loaded.held, &loaded.error);
}

// `more` holds keys of the scene, each with its comma.
static inline cb_status try_bots(const char *more, const char *bots)
{
    unload();
    char *text = cb_format("{'version': 1, %s 'bots': ['bots.json'], 'objects': []}", more);
    write_scene("scene.json", text);
    free(text);
    write_scene("bots.json", bots);
    return cb_scene_load("scene.json", NULL, &loaded.scene, &loaded.error);
}

static inline const cb_ai_data *load_bots(const char *more, const char *bots)
{
    assert_ok(try_bots(more, bots), loaded.error);
    assert_ok(read_bytes(cb_writer_bytes(&loaded.scene.bot_data), NULL), loaded.error);
    return loaded.held.data;
}

static inline const cb_ai_class *class_on(const char *difficulty, const char *name)
{
    const cb_ai_data *data = loaded.held.data;
    const uint32_t level = cb_ai_find_difficulty(data, difficulty);
    const uint32_t index = cb_ai_find_class(data, name);
    assert_that(level != CB_AI_NOT_FOUND && index != CB_AI_NOT_FOUND, "no %s", name);
    return cb_ai_class_at(data, level, index);
}

#endif
