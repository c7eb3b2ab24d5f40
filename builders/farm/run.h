// One use of the farm: its name, and the folder in which its tasks leave logs and exit codes.
#ifndef CB_BUILDERS_FARM_RUN_H
#define CB_BUILDERS_FARM_RUN_H

#include "base/text.h"
#include "builders/farm/farm.h"

typedef struct cb_slurm_run {
    char name[32];      // No other run has it. Every job of this run is called so.
    char *folder;       // Absolute.
    cb_strings command; // The tasks' script and its arguments.
} cb_slurm_run;

// What an ended task left behind.
typedef struct cb_task_result {
    int exit_code;        // Of the command, or -1 if the script did not live to write it.
    bool logged;          // It has a log.
    char log[4096];       // The log's path.
    char last_words[512]; // The command's error, or else the log's last line.
} cb_task_result;

// Makes the folder and writes the script. Call cb_run_end whatever the result.
cb_status cb_run_begin(const cb_farm_def *def, cb_slurm_run *run, cb_error *error);

// Ask only after the task has ended: a network file system remembers that a file was missing.
void cb_run_result(const cb_slurm_run *run, uint64_t job, uint32_t shard, cb_task_result *result);

void cb_run_end(cb_slurm_run *run, bool keep_logs);

#endif
