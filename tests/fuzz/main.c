// libFuzzer's side of the targets. CITYBAKE_FUZZ_TARGET chooses one, and its seeds are written to
// "seeds". scripts/fuzz runs it.
#include "tests/fuzz/targets.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const fuzz_target *target = fuzz_targets;

int LLVMFuzzerInitialize(int *count, char ***words)
{
    (void)count, (void)words;
    const char *name = getenv("CITYBAKE_FUZZ_TARGET");
    for (; target->name && !(name && strcmp(name, target->name) == 0); target++) {
        if (!name) {
            puts(target->name);
        }
    }
    if (!target->name) {
        exit(name ? 2 : 0);
    }
    fuzz_furnish();
    target->write_seeds("seeds");
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    target->run((cb_bytes){data, size});
    return 0;
}
