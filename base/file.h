// Whole files and their paths, for the offline tools. Each message names the file and the cause.
#ifndef CB_BASE_FILE_H
#define CB_BASE_FILE_H

#include "base/bytes.h"

// Appends the file to `content`, and an uncounted zero byte after it. Pipes work too.
//   CB_ERR_NO_FILE  It does not exist.
//   CB_ERR_INPUT    It is a folder, may not be read, or is larger than `max_bytes`.
cb_status cb_file_read(const char *path, size_t max_bytes, cb_writer *content, cb_error *error);

// Writes beside `path` under a name that no other process uses, then renames, so that readers see
// the old file or the new one. A symbolic link is followed. `durable`, for a world's files, waits
// for the bytes to reach the disk, and replaces a link: its target may belong to another world.
cb_status cb_file_write(const char *path, cb_bytes content, bool durable, cb_error *error);

// Whether `name` is one that cb_file_write uses before its rename.
bool cb_file_is_temporary(const char *name);

// Makes the folder and any that are missing above it.
cb_status cb_folder_make(const char *path, cb_error *error);

// Turns errno, after a failed call that tried to `verb` the path, into a status and a message.
cb_status cb_file_failure(const char *path, const char *verb, cb_error *error);

// Resolves `name`, spelled with '/' or '\', against the folder that holds `file`. Returns a string
// to free(), or NULL if memory ran out.
char *cb_path_beside(const char *file, const char *name);

// The part after the last '/'.
const char *cb_path_name(const char *path);

// `extension` is in lower case, with its dot. The path's case does not matter.
bool cb_path_has_extension(const char *path, const char *extension);

#endif
