// Puts the game's own files in zones, untouched. Each is an asset.
#ifndef CB_BUILDERS_FILES_FILE_BUILDER_H
#define CB_BUILDERS_FILES_FILE_BUILDER_H

#include "builders/pipeline/builder.h"

extern const cb_builder cb_file_builder;

#endif
