// The typed, versioned blocks that zones are made of.
#ifndef CB_STREAMING_CHUNK_H
#define CB_STREAMING_CHUNK_H

#include "base/bytes.h"

// Four letters, in the order that a hex dump shows them.
typedef uint32_t cb_chunk_type;
#define CB_CHUNK_TYPE(a, b, c, d)                                                                  \
    ((uint32_t)(a) | (uint32_t)(b) << 8 | (uint32_t)(c) << 16 | (uint32_t)(d) << 24)

// A chunk whose checksum has been checked, and nothing more: its reader trusts none of it.
typedef struct cb_chunk {
    cb_chunk_type type;
    uint16_t version;
    uint16_t layer;   // Which of its builder's layers: for the navmesh, the agent.
    cb_bytes content; // Decompressed.
    uint32_t when;    // For a zone's chunk that the store shows: the states in which it exists.
} cb_chunk;

// CB_ERR_VERSION if it is newer than `known`. `what` names it in the message: "its navmesh".
cb_status cb_chunk_check_version(const cb_chunk *chunk, unsigned known, const char *what,
                                 cb_error *error);

#endif
