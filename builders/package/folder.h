// Folders that several builds may write at once.
#ifndef CB_BUILDERS_PACKAGE_FOLDER_H
#define CB_BUILDERS_PACKAGE_FOLDER_H

#include "base/text.h"

// The lock is the kernel's, on the folder itself: it leaves no file, and ends with its process.
typedef struct cb_locked_folder {
    const char *path;
    int descriptor;
    size_t found_length; // Of the start of `path` that existed before.
} cb_locked_folder;

// Both pass a path that does not exist yet, and make nothing.
cb_status cb_folder_refuse_file(const char *path, cb_error *error);
cb_status cb_folder_check_writable(const char *path, cb_error *error);

// Makes the folder if need be, and waits for its lock.
cb_status cb_folder_lock(const char *path, cb_locked_folder *folder, cb_error *error);

// Waits until the renames made in it have reached the disk.
cb_status cb_folder_sync(const cb_locked_folder *folder, cb_error *error);

// Also removes the folders that cb_folder_lock made, if they are still empty.
void cb_folder_unlock(cb_locked_folder *folder);

// Appends the names in a folder, in no order.
cb_status cb_folder_list(const char *path, cb_strings *names, cb_error *error);

// Whether the name is `stem`, or that of a temporary on its way to be renamed so.
bool cb_name_is(const char *name, const char *stem);

// The same, for 32 hexadecimal digits and the extension.
bool cb_name_is_digest(const char *name, const char *extension);

#endif
