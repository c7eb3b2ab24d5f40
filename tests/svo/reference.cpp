#include "tests/svo/reference.h"

#include <Recast.h>

#include <memory>

namespace
{

template <class T> using owned = std::unique_ptr<T, void (*)(T *)>;

bool create_field(rcContext &context, rcHeightfield &field, int32_t side)
{
    const float low[3] = {0, 0, 0};
    const float high[3] = {static_cast<float>(side), RC_SPAN_MAX_HEIGHT, static_cast<float>(side)};
    return rcCreateHeightfield(&context, field, side, side, low, high, 1, 1);
}

uint8_t area_on(const rcCompactHeightfield &field, const reference_span &span)
{
    const rcCompactCell cell = field.cells[span.z * field.width + span.x];
    for (unsigned i = cell.index, left = cell.count; left > 0; i++, left--) {
        if (field.spans[i].y == span.high) {
            return field.areas[i];
        }
    }
    return RC_NULL_AREA;
}

} // namespace

bool reference_rasterize(const cb_vec3 corners[3], int32_t side, reference_span *columns)
{
    float points[3][3];
    for (int i = 0; i < 3; i++) {
        points[i][0] = static_cast<float>(corners[i].x);
        points[i][1] = static_cast<float>(corners[i].y);
        points[i][2] = static_cast<float>(corners[i].z);
    }
    rcContext context(false);
    rcHeightfield field;
    if (!create_field(context, field, side)) {
        return false;
    }
    const bool ok = rcRasterizeTriangle(&context, points[0], points[1], points[2], 1, field);
    for (int32_t i = 0; i < side * side; i++) {
        const rcSpan span = field.spans[i] ? *field.spans[i] : rcSpan{};
        columns[i] =
            reference_span{i % side, i / side, static_cast<int32_t>(span.smin),
                           static_cast<int32_t>(span.smax), static_cast<uint8_t>(span.area)};
    }
    return ok;
}

bool reference_floors(reference_span *spans, size_t count, int32_t side, int32_t height,
                      int32_t climb, int32_t radius)
{
    rcContext context(false);
    rcHeightfield field;
    const owned<rcCompactHeightfield> open(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
    bool ok = open && create_field(context, field, side);
    for (size_t i = 0; ok && i < count; i++) {
        ok = rcAddSpan(&context, field, spans[i].x, spans[i].z, static_cast<uint16_t>(spans[i].low),
                       static_cast<uint16_t>(spans[i].high), spans[i].area, 0);
    }
    if (!ok) {
        return false;
    }
    rcFilterLowHangingWalkableObstacles(&context, climb, field);
    rcFilterLedgeSpans(&context, height, climb, field);
    rcFilterWalkableLowHeightSpans(&context, height, field);
    ok = rcBuildCompactHeightfield(&context, height, climb, field, *open) &&
         rcErodeWalkableArea(&context, radius, *open);
    for (size_t i = 0; ok && i < count; i++) {
        spans[i].area = area_on(*open, spans[i]);
    }
    return ok;
}
