#include "builders/pipeline/watch.h"

#include "base/hash.h"

#include <sys/stat.h>
#include <time.h>

enum { POLL_MS = 200, CLOCK_TICK_MS = 20 };

static int64_t nanoseconds(struct timespec time)
{
    // Unsigned, since a file's date may lie further off than 64 bits of nanoseconds reach.
    return (int64_t)((uint64_t)time.tv_sec * 1000000000U + (uint64_t)time.tv_nsec);
}

static int64_t now_ns(void)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return nanoseconds(now);
}

static void pause_for(long milliseconds)
{
    nanosleep(&(struct timespec){.tv_nsec = milliseconds * 1000000}, NULL);
}

// Files are stamped by a clock that lags by up to a tick. Waiting one out ensures that a save made
// after the build reads a file is stamped later than the time returned.
int64_t cb_watch_begin(void)
{
    const int64_t began_ns = now_ns();
    pause_for(CLOCK_TICK_MS);
    return began_ns;
}

static uint64_t fingerprint(const cb_strings *files)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < files->count; i++) {
        struct stat facts;
        if (stat(files->items[i], &facts) == 0) {
            const int64_t marks[] = {(int64_t)i, (int64_t)facts.st_ino, facts.st_size,
                                     nanoseconds(facts.st_mtim), nanoseconds(facts.st_ctim)};
            sum += cb_hash64(marks, sizeof marks);
        }
    }
    return sum;
}

// A stamp in the future comes from another machine's clock, and would otherwise count every time.
static bool saved_since(const cb_strings *files, int64_t began_ns)
{
    for (size_t i = 0; i < files->count; i++) {
        struct stat facts;
        if (stat(files->items[i], &facts) == 0 && nanoseconds(facts.st_ctim) > began_ns &&
            nanoseconds(facts.st_ctim) <= now_ns()) {
            return true;
        }
    }
    return false;
}

void cb_watch_wait(const cb_strings *files, int64_t began_ns)
{
    uint64_t last = fingerprint(files);
    for (bool changed = saved_since(files, began_ns);;) {
        pause_for(POLL_MS);
        const uint64_t present = fingerprint(files);
        if (changed && present == last) {
            return;
        }
        changed |= present != last;
        last = present;
    }
}
