#include "base/def.h"

#include "base/status.h"

#include <string.h>

enum { HEAD_SIZE = sizeof(uint32_t), MAX_SIZE = 4096 };

// Zero if the size cannot be a real one.
static size_t declared_size(const void *def)
{
    uint32_t size;
    memcpy(&size, def, sizeof size);
    return size > HEAD_SIZE && size <= MAX_SIZE ? size : 0;
}

cb_status cb_def_read(void *ours, size_t our_size, const void *theirs, const char *type_name,
                      cb_error *error)
{
    memset(ours, 0, our_size);
    if (!theirs) {
        return CB_OK;
    }
    const size_t size = declared_size(theirs);
    if (size == 0) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "set struct_size to sizeof(%s)", type_name);
    }
    for (size_t i = our_size; i < size; i++) {
        if (((const uint8_t *)theirs)[i] != 0) {
            return CB_FAIL(error, CB_ERR_ARGUMENT, "%s sets a field that Citybake %s lacks",
                           type_name, cb_version());
        }
    }
    memcpy(ours, theirs, size < our_size ? size : our_size);
    return CB_OK;
}

cb_status cb_def_write(void *theirs, const void *ours, size_t our_size)
{
    const size_t size = theirs ? declared_size(theirs) : 0;
    if (size == 0) {
        return CB_ERR_ARGUMENT;
    }
    memcpy((uint8_t *)theirs + HEAD_SIZE, (const uint8_t *)ours + HEAD_SIZE,
           (size < our_size ? size : our_size) - HEAD_SIZE);
    return CB_OK;
}
