#include "streaming/chunk.h"

#include "base/status.h"

cb_status cb_chunk_check_version(const cb_chunk *chunk, unsigned known, const char *what,
                                 cb_error *error)
{
    if (chunk->version > known) {
        return CB_FAIL(error, CB_ERR_VERSION,
                       "%s has format %u, and this Citybake reads up to %u; upgrade", what,
                       chunk->version, known);
    }
    return CB_OK;
}
