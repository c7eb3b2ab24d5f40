// The content of the chunk that runtime/ai/data/format.h reads.
#ifndef CB_BUILDERS_AI_WRITE_H
#define CB_BUILDERS_AI_WRITE_H

#include "base/bytes.h"
#include "runtime/ai/data/types.h"

// `type` is cb_ai_data_type(), or that of another release. The writer fails if memory runs out.
void cb_ai_write(const cb_ai_type *type, const void *data, cb_writer *content);

#endif
