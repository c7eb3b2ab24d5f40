// Shuffling gathers the first bytes of all the records, then the second bytes, and so on, which
// turns numbers that are alike into runs that LZ4 can find.
#ifndef CB_STREAMING_SHUFFLE_H
#define CB_STREAMING_SHUFFLE_H

#include "citybake/core.h"

// A record has 1 << shift bytes.
enum { CB_MAX_SHUFFLE_SHIFT = 5 };

// Records go in groups of 16, and the bytes after the last whole group stay as they are. The
// buffers must not overlap.
void cb_shuffle(const uint8_t *from, size_t size, unsigned shift, uint8_t *to);
void cb_unshuffle(const uint8_t *from, size_t size, unsigned shift, uint8_t *to);

#endif
