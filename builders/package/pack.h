// Compresses content into the blocks of streaming/blocks.h, with LZ4HC.
#ifndef CB_BUILDERS_PACKAGE_PACK_H
#define CB_BUILDERS_PACKAGE_PACK_H

#include "base/bytes.h"

// A block ends at each of the ascending offsets in `cuts`, unless it would be tiny. Lack of memory
// fails the writer.
void cb_pack_blocks(cb_bytes content, const size_t *cuts, size_t cut_count, cb_writer *stored);

#endif
