// The parsers, as functions of bytes. libFuzzer drives them in main.c, and test_replay.c replays
// what it has found. Call them in a folder of their own, which they fill.
#ifndef CB_TESTS_FUZZ_TARGETS_H
#define CB_TESTS_FUZZ_TARGETS_H

#include "base/bytes.h"

#define FUZZ_RELEASE CB_TEST_SOURCE_DIR "/tests/compat/0.1"

typedef struct fuzz_target {
    const char *name;
    // Returns the parser's verdict. A fault is a crash, a leak, a hang or a sanitizer's report.
    cb_status (*run)(cb_bytes input);
    void (*write_seeds)(const char *folder); // Inputs that it accepts.
} fuzz_target;

extern const fuzz_target fuzz_targets[]; // It ends with a NULL name.

// Copies the stored release's scene and world here. Once is enough.
void fuzz_furnish(void);

// The targets in world.c and save.c. The input of `chunk` is a chunk's four letters, one byte that
// picks among the chunks of that type, and its content.
cb_status fuzz_chunk(cb_bytes input);
cb_status fuzz_bundle(cb_bytes input);
cb_status fuzz_save(cb_bytes input);
void fuzz_chunk_seeds(const char *folder);
void fuzz_bundle_seeds(const char *folder);
void fuzz_save_seeds(const char *folder);

// These abort if they fail.
void fuzz_write(const char *folder, const char *name, cb_bytes bytes);
cb_writer fuzz_read(const char *folder, const char *name);

#endif
