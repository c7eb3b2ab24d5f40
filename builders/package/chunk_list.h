// Compressed chunks on their way into a bundle.
#ifndef CB_BUILDERS_PACKAGE_CHUNK_LIST_H
#define CB_BUILDERS_PACKAGE_CHUNK_LIST_H

#include "builders/pipeline/builder.h"

// It starts zeroed, and owns the chunks' stored bytes.
typedef CB_ARRAY(cb_stored_chunk) cb_chunk_list;

// All that ships is packed small.
typedef enum cb_pack_effort { CB_PACK_FAST, CB_PACK_SMALL } cb_pack_effort;

// Content that LZ4 cannot shrink is stored as it is. A failed writer is CB_ERR_MEMORY.
cb_status cb_chunk_list_add(cb_chunk_list *list, cb_chunk_type type, uint16_t version,
                            const cb_writer *content, cb_pack_effort effort, cb_error *error);
cb_status cb_chunk_list_add_output(cb_chunk_list *list, const cb_output *output, cb_error *error);
void cb_chunk_list_free(cb_chunk_list *list);

#endif
