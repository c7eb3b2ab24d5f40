// What a unit baked, compressed, as the bundle that the cache keeps: a UNIT chunk with its key,
// bounds and summary, an INPT chunk for --explain, and then the builder's chunks.
#ifndef CB_BUILDERS_PIPELINE_PRODUCT_H
#define CB_BUILDERS_PIPELINE_PRODUCT_H

#include "builders/pipeline/builder.h"

#define CB_MAGIC_PRODUCT "CBUNIT\r\n"
#define CB_CHUNK_UNIT CB_CHUNK_TYPE('U', 'N', 'I', 'T')
#define CB_CHUNK_INPUTS CB_CHUNK_TYPE('I', 'N', 'P', 'T')

// Starts zeroed.
typedef struct cb_product {
    cb_writer file;                   // Empty once shed.
    CB_ARRAY(cb_stored_chunk) chunks; // The builder's. Their bytes lie in `file`.
    cb_box bounds;
    cb_writer summary;
} cb_product;

// A product's chunks have no layer yet, and keep their destination in its place.
static inline unsigned cb_product_destination(const cb_stored_chunk *chunk)
{
    return chunk->layer < CB_TO_ON_DEMAND ? chunk->layer : CB_TO_OWN_ZONE;
}

// The caller frees the product even after a failure of either.
cb_status cb_product_make(const cb_output *output, cb_digest key, const cb_writer *inputs,
                          cb_product *product, cb_error *error);

// Checks product->file, and fills in the rest from it.
cb_status cb_product_open(cb_product *product, cb_digest key, cb_error *error);

// Frees the chunks' bytes, and keeps their directory.
void cb_product_shed(cb_product *product);
void cb_product_free(cb_product *product);

#endif
