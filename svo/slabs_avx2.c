// slabs.c does the same operations in the same order. Change both or neither.
#include "svo/slabs.h"

#if defined(__x86_64__) && defined(__GNUC__)

#include <immintrin.h>

#define AVX2 __attribute__((target("avx2")))

AVX2 static inline __m256d load_corner(const cb_vec3 *p)
{
    return _mm256_set_m128d(_mm_load_sd(&p->z), _mm_loadu_pd(&p->x));
}

AVX2 static inline __m256i load_rows(const cb_plane *plane, int y, int z)
{
    return _mm256_loadu_si256((const __m256i *)&plane->rows[y][z]);
}

// Three layers of four rows at a time, which is the whole of a small triangle with no branch.
AVX2 static inline bool is_all_marked(const cb_plane *plane, const cb_slab_shape *shape)
{
    const int top = shape->last[1], first = shape->first[2], last = shape->last[2];
    const __m256i bits = _mm256_set1_epi64x((int64_t)cb_row_bits(shape->first[0], shape->last[0]));
    for (int z = first; z <= last; z += 4) {
        const int from = CB_MIN(z, CB_CELL_VOXELS - 4);
        const __m256i zs =
            _mm256_add_epi64(_mm256_set1_epi64x(from), _mm256_setr_epi64x(0, 1, 2, 3));
        const __m256i outside = _mm256_or_si256(_mm256_cmpgt_epi64(_mm256_set1_epi64x(first), zs),
                                                _mm256_cmpgt_epi64(zs, _mm256_set1_epi64x(last)));
        const __m256i wanted = _mm256_andnot_si256(outside, bits);
        for (int y = shape->first[1]; y <= top; y += 3) {
            const __m256i above = _mm256_and_si256(load_rows(plane, CB_MIN(y + 1, top), from),
                                                   load_rows(plane, CB_MIN(y + 2, top), from));
            if (!_mm256_testc_si256(_mm256_and_si256(load_rows(plane, y, from), above), wanted)) {
                return false;
            }
        }
    }
    return true;
}

// The lanes are x, y and z.
AVX2 static bool bound(const cb_plane *plane, cb_slab_shape *shape)
{
    __m256d low = load_corner(shape->corners), high = low;
    for (int i = 1; i < shape->corner_count; i++) {
        const __m256d corner = load_corner(&shape->corners[i]);
        low = _mm256_min_pd(low, corner);
        high = _mm256_max_pd(high, corner);
    }
    const __m256d margin = _mm256_set1_pd(shape->margin);
    low = _mm256_floor_pd(_mm256_max_pd(_mm256_sub_pd(low, margin), _mm256_setzero_pd()));
    high =
        _mm256_ceil_pd(_mm256_min_pd(_mm256_add_pd(high, margin), _mm256_set1_pd(CB_CELL_VOXELS)));
    if (_mm256_movemask_pd(_mm256_cmp_pd(low, high, _CMP_LT_OQ)) != 15) {
        return false;
    }
    _mm_storeu_si128((__m128i *)shape->first, _mm256_cvttpd_epi32(low));
    _mm_storeu_si128((__m128i *)shape->last,
                     _mm_sub_epi32(_mm256_cvttpd_epi32(high), _mm_set1_epi32(1)));
    return !is_all_marked(plane, shape);
}

AVX2 static inline __m256d dot(__m256d ax, __m256d ay, __m256d az, __m256d bx, __m256d by,
                               __m256d bz)
{
    return _mm256_add_pd(_mm256_add_pd(_mm256_mul_pd(ax, bx), _mm256_mul_pd(ay, by)),
                         _mm256_mul_pd(az, bz));
}

AVX2 static inline __m128 narrow(__m256d value)
{
    const __m256d far = _mm256_set1_pd(CB_SLAB_FAR), near = _mm256_set1_pd(-CB_SLAB_FAR);
    return _mm256_cvtpd_ps(_mm256_min_pd(_mm256_max_pd(value, near), far));
}

AVX2 static inline void fit_four_slabs(const cb_slab_shape *shape, int i, cb_slabs *slabs)
{
    __m256d x = _mm256_loadu_pd(shape->x + i), y = _mm256_loadu_pd(shape->y + i);
    __m256d z = _mm256_loadu_pd(shape->z + i);
    const __m256d scale = _mm256_div_pd(_mm256_set1_pd(1), _mm256_sqrt_pd(dot(x, y, z, x, y, z)));
    x = _mm256_mul_pd(x, scale);
    y = _mm256_mul_pd(y, scale);
    z = _mm256_mul_pd(z, scale);
    __m256d low = _mm256_set1_pd(INFINITY), high = _mm256_set1_pd(-INFINITY);
    for (int c = 0; c < shape->corner_count; c++) {
        const cb_vec3 *p = &shape->corners[c];
        const __m256d along =
            dot(x, y, z, _mm256_set1_pd(p->x), _mm256_set1_pd(p->y), _mm256_set1_pd(p->z));
        low = _mm256_min_pd(low, along);
        high = _mm256_max_pd(high, along);
    }
    const __m256d zero = _mm256_setzero_pd();
    const __m256d ahead =
        _mm256_add_pd(_mm256_add_pd(x, _mm256_max_pd(y, zero)), _mm256_max_pd(z, zero));
    const __m256d behind = _mm256_add_pd(_mm256_min_pd(y, zero), _mm256_min_pd(z, zero));
    const __m256d margin = _mm256_set1_pd(shape->margin + CB_SLAB_PADDING);
    const __m128 tilted = _mm256_cvtpd_ps(_mm256_max_pd(x, _mm256_set1_pd(CB_SLAB_TILT)));
    _mm_storeu_ps(slabs->low + i, narrow(_mm256_sub_pd(_mm256_sub_pd(low, ahead), margin)));
    _mm_storeu_ps(slabs->high + i, narrow(_mm256_add_pd(_mm256_sub_pd(high, behind), margin)));
    _mm_storeu_ps(slabs->per_x + i, _mm_div_ps(_mm_set1_ps(1), tilted));
    _mm_storeu_ps(slabs->y + i, _mm256_cvtpd_ps(y));
    _mm_storeu_ps(slabs->z + i, _mm256_cvtpd_ps(z));
}

// A shift of 64 or more leaves nothing, which is how a row that is missed stays as it is.
AVX2 static inline void mark_four_rows(uint64_t *rows, __m128i before, __m128i after)
{
    const __m256i all = _mm256_set1_epi64x(-1);
    const __m256i bits = _mm256_and_si256(_mm256_sllv_epi64(all, _mm256_cvtepu32_epi64(before)),
                                          _mm256_srlv_epi64(all, _mm256_cvtepu32_epi64(after)));
    __m256i *at = (__m256i *)rows;
    _mm256_storeu_si256(at, _mm256_or_si256(_mm256_loadu_si256(at), bits));
}

// Two layers of four rows, from (y, z). Both are multiples of the block's size, so it is in the
// cell.
AVX2 static inline void mark_block(cb_plane *plane, const cb_slab_shape *shape,
                                   const cb_slabs *slabs, int y, int z)
{
    const __m256i ys =
        _mm256_add_epi32(_mm256_set1_epi32(y), _mm256_setr_epi32(0, 0, 0, 0, 1, 1, 1, 1));
    const __m256i zs =
        _mm256_add_epi32(_mm256_set1_epi32(z), _mm256_setr_epi32(0, 1, 2, 3, 0, 1, 2, 3));
    const __m256 at_y = _mm256_cvtepi32_ps(ys), at_z = _mm256_cvtepi32_ps(zs);
    __m256 from = _mm256_set1_ps((float)shape->first[0]);
    __m256 to = _mm256_set1_ps((float)shape->last[0]);
    for (int i = 0; i < shape->count; i++) {
        const __m256 t = _mm256_add_ps(_mm256_mul_ps(at_y, _mm256_set1_ps(slabs->y[i])),
                                       _mm256_mul_ps(at_z, _mm256_set1_ps(slabs->z[i])));
        const __m256 per_x = _mm256_set1_ps(slabs->per_x[i]);
        const __m256 low = _mm256_sub_ps(_mm256_set1_ps(slabs->low[i]), t);
        const __m256 high = _mm256_sub_ps(_mm256_set1_ps(slabs->high[i]), t);
        from = _mm256_max_ps(from, _mm256_mul_ps(low, per_x));
        to = _mm256_min_ps(to, _mm256_mul_ps(high, per_x));
    }
    const __m256i outside =
        _mm256_or_si256(_mm256_or_si256(_mm256_cmpgt_epi32(_mm256_set1_epi32(shape->first[1]), ys),
                                        _mm256_cmpgt_epi32(ys, _mm256_set1_epi32(shape->last[1]))),
                        _mm256_or_si256(_mm256_cmpgt_epi32(_mm256_set1_epi32(shape->first[2]), zs),
                                        _mm256_cmpgt_epi32(zs, _mm256_set1_epi32(shape->last[2]))));
    const __m256i before = _mm256_or_si256(_mm256_cvttps_epi32(_mm256_ceil_ps(from)), outside);
    const __m256i after =
        _mm256_sub_epi32(_mm256_set1_epi32(63), _mm256_cvttps_epi32(_mm256_floor_ps(to)));
    mark_four_rows(&plane->rows[y][z], _mm256_castsi256_si128(before),
                   _mm256_castsi256_si128(after));
    mark_four_rows(&plane->rows[y + 1][z], _mm256_extracti128_si256(before, 1),
                   _mm256_extracti128_si256(after, 1));
}

AVX2 static void mark(cb_plane *plane, const cb_slab_shape *shape)
{
    cb_slabs slabs;
    for (int i = 0; i < shape->count; i += 4) {
        fit_four_slabs(shape, i, &slabs);
    }
    for (int y = shape->first[1] & ~1; y <= shape->last[1]; y += 2) {
        for (int z = shape->first[2] & ~3; z <= shape->last[2]; z += 4) {
            mark_block(plane, shape, &slabs, y, z);
        }
    }
}

const cb_slab_kernel *cb_slabs_avx2(void)
{
    static const cb_slab_kernel kernel = {bound, mark};
    return __builtin_cpu_supports("avx2") ? &kernel : NULL;
}

#else

const cb_slab_kernel *cb_slabs_avx2(void)
{
    return NULL;
}

#endif
