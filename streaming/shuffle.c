#include "streaming/shuffle.h"

#include <string.h>

enum { GROUP = 16, MAX_STRIDE = 1 << CB_MAX_SHUFFLE_SHIFT };

static size_t record_count(size_t size, unsigned shift)
{
    return (size >> shift) / GROUP * GROUP;
}

void cb_shuffle(const uint8_t *from, size_t size, unsigned shift, uint8_t *to)
{
    const size_t count = record_count(size, shift), stride = (size_t)1 << shift;
    for (size_t byte = 0; byte < stride; byte++) {
        for (size_t i = 0; i < count; i++) {
            to[byte * count + i] = from[i * stride + byte];
        }
    }
    memcpy(to + count * stride, from + count * stride, size - count * stride);
}

#ifdef __GNUC__
#define INLINED static inline __attribute__((always_inline))
#else
#define INLINED static inline
#endif

#if defined(__SSE2__) || defined(_M_X64)
#include <emmintrin.h>

#ifdef __GNUC__
#define UNROLLED _Pragma("GCC unroll 32")
#else
#define UNROLLED
#endif

// Interleaving the two halves of the rows, `shift` times over, transposes them.
INLINED void transpose(const uint8_t *from, size_t count, unsigned shift, uint8_t *to)
{
    const size_t stride = (size_t)1 << shift, half = stride / 2;
    for (size_t i = 0; i < count; i += GROUP) {
        __m128i rows[2][MAX_STRIDE];
        UNROLLED for (size_t k = 0; k < stride; k++)
        {
            rows[0][k] = _mm_loadu_si128((const void *)(from + k * count + i));
        }
        UNROLLED for (unsigned round = 0; round < shift; round++)
        {
            const __m128i *in = rows[round & 1];
            __m128i *out = rows[~round & 1];
            UNROLLED for (size_t k = 0; k < half; k++)
            {
                out[2 * k] = _mm_unpacklo_epi8(in[k], in[k + half]);
                out[2 * k + 1] = _mm_unpackhi_epi8(in[k], in[k + half]);
            }
        }
        UNROLLED for (size_t k = 0; k < stride; k++)
        {
            _mm_storeu_si128((void *)(to + i * stride + k * GROUP), rows[shift & 1][k]);
        }
    }
}
#else
INLINED void transpose(const uint8_t *from, size_t count, unsigned shift, uint8_t *to)
{
    const size_t stride = (size_t)1 << shift;
    for (size_t i = 0; i < count; i++) {
        for (size_t byte = 0; byte < stride; byte++) {
            to[i * stride + byte] = from[byte * count + i];
        }
    }
}
#endif

void cb_unshuffle(const uint8_t *from, size_t size, unsigned shift, uint8_t *to)
{
    const size_t count = record_count(size, shift), done = count << shift;
    // A constant shift lets the compiler keep the rows in registers.
    switch (shift) {
    case 1:
        transpose(from, count, 1, to);
        break;
    case 2:
        transpose(from, count, 2, to);
        break;
    case 3:
        transpose(from, count, 3, to);
        break;
    case 4:
        transpose(from, count, 4, to);
        break;
    case 5:
        transpose(from, count, 5, to);
        break;
    default:
        memcpy(to, from, done);
    }
    memcpy(to + done, from + done, size - done);
}
