// Runs the shards of a build as a Slurm job array, and waits until they have filled the cache.
// The nodes must see the program, the working directory and the cache at the paths that we do.
#ifndef CB_BUILDERS_FARM_FARM_H
#define CB_BUILDERS_FARM_FARM_H

#include "builders/pipeline/build.h"

enum {
    CB_FARM_MAX_SHARDS = 1000, // The longest array that Slurm takes by default.
    CB_FARM_TRIES = 3
};

typedef struct cb_farm_def {
    const char *program;          // The citybake command.
    const char *const *arguments; // What follows `build --shard I/N -j N`, then NULL.
    const char *cache;            // The tasks' logs go in a folder of their own inside it.
    uint32_t shards;
    uint32_t threads; // For each task. Zero means as many as Slurm gives it processors.
    const char *partition, *account, *time_limit; // NULL leaves each to Slurm.
    double patience_s;                            // How long squeue may keep failing.

    cb_progress_fn *progress;                        // Counts finished shards.
    void (*notice)(void *user, const char *message); // A retry, or a wait that may be long.
    void *user;
} cb_farm_def;

// How many shards suit a build that has this many units to bake.
uint32_t cb_farm_shard_count(uint64_t units);

// Whatever the result, no job is left in the queue, or a notice says how to cancel it. If a
// signal asked the process to end, *stop_signal is its number, for the caller to raise again.
//   CB_ERR_INPUT  A task refused its input, and the message is its own.
//   CB_ERR_IO     Slurm failed, a task failed CB_FARM_TRIES times, or a signal came.
cb_status cb_farm_run(const cb_farm_def *def, int *stop_signal, cb_error *error);

#endif
