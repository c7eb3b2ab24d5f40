// A builder for testing the pipeline, which takes no time: each unit's chunk is a checksum of the
// faces that it was shown. A unit fails if it sees a material named "poison".
#ifndef CB_TESTS_SUPPORT_PROBE_H
#define CB_TESTS_SUPPORT_PROBE_H

#include "builders/pipeline/build.h"
#include "tests/support/bake.h"

#define PROBE_CHUNK CB_CHUNK_TYPE('T', 'E', 'S', 'T')

// It has a layer for each agent up to the first that does not walk, reaches as far as that agent's
// radius, and fills "probe" zones.
extern const cb_builder probe_builder;

typedef struct build_result {
    cb_status status;
    cb_error error;
    cb_build_report report;
} build_result;

// Builds, by default with the probe from "scene.json" into "world". The result lasts until the next
// build, and needs no freeing. probe_build fails the test if the build fails.
const build_result *probe_try(cb_build_def def);
const cb_build_report *probe_build(cb_build_def def);

// Of the names and bytes of a folder's files.
uint64_t folder_digest(const char *path);

// The same for what a game loads: all but the origins, which hold the scene's line numbers.
uint64_t game_digest(const char *path);

// Appends the sorted paths of the files that end so, in the folder and below it.
void find_files(const char *folder, const char *ending, cb_strings *paths);
size_t count_files(const char *folder, const char *ending);

void flip_byte(const char *path, size_t offset);
bool path_exists(const char *path);

#endif
