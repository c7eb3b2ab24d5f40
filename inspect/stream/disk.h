// A disk that reads the real files at once, and works out how long a slower one would have taken.
#ifndef CB_INSPECT_STREAM_DISK_H
#define CB_INSPECT_STREAM_DISK_H

#include "citybake/world.h"

// Fill in the first two fields and zero the rest. One thread at a time may read.
typedef struct cb_timed_disk {
    double bytes_per_s, seek_s;
    double now_s;        // The simulated clock, which the caller advances.
    double busy_until_s; // When the last read will have ended.
    uint64_t seeks;      // Reads that did not begin where the last one ended.
    uint64_t head_file, head_offset;
} cb_timed_disk;

// The disk must outlive whatever is opened through these.
cb_file_system cb_timed_disk_files(cb_timed_disk *disk);

#endif
