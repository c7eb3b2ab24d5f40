#include "builders/spawns/buckets.h"

enum { BUCKET_COUNT = CB_BUCKETS_ACROSS * CB_BUCKETS_ACROSS };

static int index_of(double at, double low, double high)
{
    return (int)CB_CLAMP((at - low) / (high - low) * CB_BUCKETS_ACROSS, 0, CB_BUCKETS_ACROSS - 1);
}

cb_bucket_range cb_buckets_under(const cb_buckets *buckets, cb_box bounds)
{
    const cb_vec3 low = buckets->area.min, high = buckets->area.max;
    return (cb_bucket_range){
        index_of(bounds.min.x, low.x, high.x), index_of(bounds.min.z, low.z, high.z),
        index_of(bounds.max.x, low.x, high.x), index_of(bounds.max.z, low.z, high.z)};
}

bool cb_buckets_add(cb_buckets *buckets, cb_box bounds, uint32_t item)
{
    if (!buckets->all) {
        buckets->all = cb_allocate(NULL, BUCKET_COUNT, sizeof *buckets->all);
    }
    const cb_bucket_range range = cb_buckets_under(buckets, bounds);
    bool kept = buckets->all != NULL;
    for (int z = range.z0; z <= range.z1; z++) {
        for (int x = range.x0; kept && x <= range.x1; x++) {
            kept = CB_PUSH(buckets->all[z * CB_BUCKETS_ACROSS + x], item);
        }
    }
    return kept;
}

void cb_buckets_free(cb_buckets *buckets)
{
    for (size_t i = 0; buckets->all && i < BUCKET_COUNT; i++) {
        free(buckets->all[i].items);
    }
    free(buckets->all);
    buckets->all = NULL;
}

cb_bucket cb_buckets_get(const cb_buckets *buckets, int x, int z)
{
    return buckets->all ? buckets->all[z * CB_BUCKETS_ACROSS + x] : (cb_bucket){0};
}

cb_bucket cb_buckets_at(const cb_buckets *buckets, cb_vec3 point)
{
    const cb_bucket_range range = cb_buckets_under(buckets, (cb_box){point, point});
    return cb_buckets_get(buckets, range.x0, range.z0);
}

bool cb_height_over(const cb_vec3 corners[3], cb_vec3 point, double *y)
{
    // Two triangles get opposite values for the edge that they share, so no point falls between.
    double shares[3];
    for (int i = 0; i < 3; i++) {
        const cb_vec3 a = corners[(i + 1) % 3], b = corners[(i + 2) % 3];
        shares[i] = (a.z - point.z) * (b.x - point.x) - (a.x - point.x) * (b.z - point.z);
    }
    const double sum = shares[0] + shares[1] + shares[2];
    if (sum == 0 || shares[0] * sum < 0 || shares[1] * sum < 0 || shares[2] * sum < 0) {
        return false;
    }
    const double base = corners[0].y;
    *y = base + (shares[1] * (corners[1].y - base) + shares[2] * (corners[2].y - base)) / sum;
    return true;
}
