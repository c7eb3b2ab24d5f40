// What the scene expects of its navmesh, kept so that a world can be checked without the scene.
// Only tools read it. docs/formats/expectations.md gives its bytes.
#ifndef CB_BUILDERS_NAV_EXPECTATION_FORMAT_H
#define CB_BUILDERS_NAV_EXPECTATION_FORMAT_H

#include "base/memory.h"
#include "streaming/chunk.h"
#include "streaming/states.h"

#define CB_CHUNK_EXPECTATIONS CB_CHUNK_TYPE('X', 'P', 'C', 'T') // At most one, city-wide.
#define CB_EXPECTATIONS_VERSION 1

// In the order of the scene's words for `expect`.
typedef enum cb_outcome {
    CB_OUTCOME_COMPLETE,
    CB_OUTCOME_UNREACHABLE,
    CB_OUTCOME_OFF_MESH,
    CB_OUTCOME_COUNT
} cb_outcome;

// One of the scene's routes, for one agent.
typedef struct cb_named_route {
    const char *name;         // No other route of its agent has it.
    const char *written_name; // In the scene, where it may be "" or repeat.
    cb_vec3 from, to;
    double max_length_m; // Zero for any.
    uint32_t agent, when;
    uint8_t expect; // A cb_outcome.
} cb_named_route;

// An end of one of the scene's links that may lack ground in a state in which the link exists.
typedef struct cb_loose_end {
    const char *name, *kind; // Of the link. The name may be "".
    cb_vec3 at, link_from;
    uint32_t agent, when;
    uint32_t first_ground, ground_count; // The whens in which it has ground, in `grounds`.
    uint8_t end;                         // CB_LINK_FROM or CB_LINK_TO.
} cb_loose_end;

// Starts zeroed. It does not own its texts.
typedef struct cb_expectations {
    CB_ARRAY(cb_named_route) routes;
    CB_ARRAY(cb_loose_end) loose_ends;
    CB_ARRAY(uint32_t) grounds;
    CB_ARRAY(const uint8_t *) combinations; // Each has a value for every state.
} cb_expectations;

void cb_expectations_write(const cb_expectations *expectations, uint32_t state_count,
                           cb_writer *writer);

// It points into the chunk. The caller frees it even after a failure.
cb_status cb_expectations_read(const cb_chunk *chunk, const cb_states *states, uint32_t agent_count,
                               cb_expectations *expectations, cb_error *error);
void cb_expectations_free(cb_expectations *expectations);

#endif
