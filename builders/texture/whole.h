// stb_image reads past the end of most formats without a word, and gives zeros or whatever was in
// memory for the rest. So a file's length is checked against its own structure first.
#ifndef CB_BUILDERS_TEXTURE_WHOLE_H
#define CB_BUILDERS_TEXTURE_WHOLE_H

#include "builders/texture/image.h"

typedef enum cb_image_fault {
    CB_IMAGE_SOUND,
    CB_IMAGE_CUT_SHORT,
    CB_IMAGE_FOREIGN // stb_image knows the format, but cannot be trusted with it.
} cb_image_fault;

// For a file whose header stb_image has accepted, and found to give this size.
cb_image_fault cb_image_find_fault(cb_bytes file, const cb_image *size);

bool cb_image_has_at(cb_bytes file, size_t offset, const char *mark);

#endif
