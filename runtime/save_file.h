// What every kind of save begins and ends with: a magic, a version and a checksum.
#ifndef CB_RUNTIME_SAVE_FILE_H
#define CB_RUNTIME_SAVE_FILE_H

#include "base/bytes.h"

enum { CB_SAVE_FRAME_BYTES = 20 };

typedef struct cb_save_format {
    const char *magic; // Eight letters.
    uint32_t version;
    const char *name; // For messages.
} cb_save_format;

// `size` is that of the whole save. The writer never allocates, and needs no freeing.
cb_writer cb_save_begin(const cb_save_format *format, void *buffer, size_t size);
void cb_save_end(cb_writer *writer);

// Leaves the reader after the version, and short of the checksum.
cb_status cb_save_open(const cb_save_format *format, cb_bytes bytes, cb_reader *reader,
                       cb_error *error);

// CB_ERR_CORRUPT unless all of it was read, and was sound.
cb_status cb_save_check_done(const cb_save_format *format, const cb_reader *reader,
                             cb_error *error);

#endif
