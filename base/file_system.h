// The system's files, behind the callbacks that a game may replace.
#ifndef CB_BASE_FILE_SYSTEM_H
#define CB_BASE_FILE_SYSTEM_H

#include "citybake/world.h"

// Only regular files exist for it.
cb_file_system cb_file_system_default(void);

#endif
