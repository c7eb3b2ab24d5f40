// sbatch, squeue and scancel. Nothing here needs Slurm's accounting database.
#ifndef CB_BUILDERS_FARM_SLURM_H
#define CB_BUILDERS_FARM_SLURM_H

#include "builders/farm/run.h"

typedef struct cb_slurm_task {
    uint64_t job;    // The array's id.
    uint32_t shard;  // The index in that array.
    char state[32];  // Such as "PENDING" or "TIMEOUT".
    char reason[96]; // Why it is pending.
} cb_slurm_task;

typedef CB_ARRAY(cb_slurm_task) cb_slurm_tasks;

// Submits one array, whose indices are `shards` in rising order.
cb_status cb_slurm_submit(const cb_farm_def *def, const cb_slurm_run *run, const uint32_t *shards,
                          size_t count, uint64_t *job, cb_error *error);

// Appends the run's tasks. Slurm forgets a task some minutes after it ends.
cb_status cb_slurm_list(const cb_slurm_run *run, cb_slurm_tasks *tasks, cb_error *error);

// Goes by the run's name, so it also reaches a job whose id sbatch never told us.
cb_status cb_slurm_cancel(const cb_slurm_run *run, cb_error *error);

bool cb_slurm_has_ended(const cb_slurm_task *task);

// Neither pending nor running, and it may stay so until someone steps in.
bool cb_slurm_is_held(const cb_slurm_task *task);

#endif
