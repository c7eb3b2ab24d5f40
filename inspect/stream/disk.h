// A disk that reads the real files at once, and works out how long a slower one would have taken.
#ifndef CB_INSPECT_STREAM_DISK_H
#define CB_INSPECT_STREAM_DISK_H

#include "base/memory.h"
#include "citybake/streamer.h"

typedef struct cb_disk_job {
    cb_stream_job *run;
    void *data;
} cb_disk_job;

// Fill in the first two fields and zero the rest. One thread at a time may read.
typedef struct cb_timed_disk {
    double bytes_per_s, seek_s;
    double now_s;        // The simulated clock, which the caller advances.
    double busy_until_s; // When the last read will have ended.
    uint64_t seeks;      // Reads that did not begin where the last one ended.
    uint64_t head_file, head_offset;
    CB_ARRAY(cb_disk_job) jobs; // A streamer's, waiting their turn.
    bool lost_a_job;            // Memory ran out.
} cb_timed_disk;

// The disk must outlive whatever is opened through these.
cb_file_system cb_timed_disk_files(cb_timed_disk *disk);

// For a cb_streamer_def whose `user` is the disk.
double cb_timed_disk_clock(void *user);
void cb_timed_disk_submit(void *user, cb_stream_job *run, void *data);

// Moves the clock on to `time_s`, and runs each job as soon as the one before has ended.
void cb_timed_disk_wait(cb_timed_disk *disk, double time_s);

// Runs the jobs that a destroyed streamer left, and frees their list.
void cb_timed_disk_finish(cb_timed_disk *disk);

// Whether a game would still show its loading screen: the streamer wants more for the first place.
bool cb_is_loading(const cb_streamer *streamer, cb_vec3 place);

#endif
