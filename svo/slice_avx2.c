#include "svo/slice.h"

#include <stddef.h>

#if defined(__x86_64__) && defined(__GNUC__)

#include <immintrin.h>

// Four cells at a time. slice.c does the same operations in the same order.
__attribute__((target("avx2"))) static void kernel(const cb_slice *slice, int32_t first_x,
                                                   int32_t count, int32_t *lows, int32_t *highs)
{
    const __m256d min_y = _mm256_set1_pd(slice->min_y), max_y = _mm256_set1_pd(slice->max_y);
    const __m256d slack = _mm256_set1_pd(CB_HEIGHT_SLACK);
    for (int32_t i = 0; i < count; i += 4) {
        const __m256d left = _mm256_add_pd(_mm256_set1_pd(first_x + i), _mm256_setr_pd(0, 1, 2, 3));
        const __m256d right = _mm256_add_pd(left, _mm256_set1_pd(1));
        __m256d low = max_y, high = min_y;
        for (int e = 0; e < slice->edge_count; e++) {
            const cb_slice_edge *edge = &slice->edges[e];
            const __m256d x0 = _mm256_set1_pd(edge->x0), y0 = _mm256_set1_pd(edge->y0);
            const __m256d slope = _mm256_set1_pd(edge->slope);
            const __m256d from = _mm256_max_pd(left, x0);
            const __m256d to = _mm256_min_pd(right, _mm256_set1_pd(edge->x1));
            const __m256d meets = _mm256_cmp_pd(from, to, _CMP_LE_OQ);
            const __m256d a = _mm256_add_pd(y0, _mm256_mul_pd(slope, _mm256_sub_pd(from, x0)));
            const __m256d b = _mm256_add_pd(y0, _mm256_mul_pd(slope, _mm256_sub_pd(to, x0)));
            low = _mm256_min_pd(low, _mm256_blendv_pd(max_y, _mm256_min_pd(a, b), meets));
            high = _mm256_max_pd(high, _mm256_blendv_pd(min_y, _mm256_max_pd(a, b), meets));
        }
        low = _mm256_floor_pd(_mm256_add_pd(_mm256_max_pd(low, min_y), slack));
        high = _mm256_ceil_pd(_mm256_sub_pd(_mm256_min_pd(high, max_y), slack));
        _mm_storeu_si128((__m128i *)(lows + i), _mm256_cvttpd_epi32(low));
        _mm_storeu_si128((__m128i *)(highs + i), _mm256_cvttpd_epi32(high));
    }
}

cb_slice_kernel *cb_slice_avx2(void)
{
    return __builtin_cpu_supports("avx2") ? kernel : NULL;
}

#else

cb_slice_kernel *cb_slice_avx2(void)
{
    return NULL;
}

#endif
