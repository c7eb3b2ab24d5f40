// The city-wide chunk of designers' data. docs/formats/ai.md describes its bytes.
#ifndef CB_RUNTIME_AI_DATA_FORMAT_H
#define CB_RUNTIME_AI_DATA_FORMAT_H

#include "base/arena.h"
#include "runtime/ai/data/types.h"
#include "streaming/store.h"

#define CB_CHUNK_AI_DATA CB_CHUNK_TYPE('B', 'O', 'T', 'S')
#define CB_AI_DATA_VERSION 1

// The data, and the memory that it lies in. It starts zeroed.
typedef struct cb_ai_held {
    const cb_ai_data *data; // NULL if there is none.
    cb_arena arena;
} cb_ai_held;

// The allocator must outlive `held`. A failure leaves nothing to free.
cb_status cb_ai_data_read(const cb_chunk *chunk, const cb_allocator *allocator, cb_ai_held *held,
                          cb_error *error);

// A world without the chunk is no failure.
cb_status cb_ai_data_load(const cb_store *store, cb_ai_held *held, cb_error *error);
void cb_ai_data_free(cb_ai_held *held);

// Gives each choice its index, and checks all that one field promises of another. Returns what is
// wrong, or NULL.
const char *cb_ai_data_finish(cb_ai_data *data);

// The index of the act in the store's present states.
uint32_t cb_ai_act_in(const cb_ai_data *data, const cb_store *store);

#endif
