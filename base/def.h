// Public structs that begin with `struct_size`, and so may be older or newer than this library.
#ifndef CB_BASE_DEF_H
#define CB_BASE_DEF_H

#include "citybake/core.h"

// Copies the caller's struct over `ours`, which is zeroed first; NULL gives all defaults. Refuses a
// struct_size that was never set, and a longer struct that uses fields this library lacks.
cb_status cb_def_read(void *ours, size_t our_size, const void *theirs, const char *type_name,
                      cb_error *error);

// Copies as much of a result as the caller's struct has room for, and keeps its struct_size.
cb_status cb_def_write(void *theirs, const void *ours, size_t our_size);

#endif
