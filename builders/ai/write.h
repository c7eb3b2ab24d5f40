// The content of the chunk that runtime/ai/data/format.h reads.
#ifndef CB_BUILDERS_AI_WRITE_H
#define CB_BUILDERS_AI_WRITE_H

#include "base/bytes.h"
#include "runtime/ai/data/data.h"

// The writer fails if memory runs out.
void cb_ai_write(const cb_ai_data *data, cb_writer *content);

#endif
