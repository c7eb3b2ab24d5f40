#include "builders/markup/finding.h"

double cb_finding_fringe_m(const cb_markup_settings *settings)
{
    return fmax(settings->swing_spacing_m / 2, settings->ledge_length_m) + 0.5;
}

double cb_finding_reach_m(const cb_markup_settings *settings)
{
    const double perches_m = settings->perch_spacing_m + 0.75 * CB_WIDEST_PERCH_M + 1;
    return fmax(cb_finding_fringe_m(settings) + fmax(perches_m, settings->swing_clearance_m),
                settings->wall_width_m + 2);
}

static bool clip_axis(double from, double step, double low, double high, double range[2])
{
    if (fabs(step) < 1e-9) {
        return from >= low && from < high;
    }
    const double first = (low - from) / step, second = (high - from) / step;
    range[0] = fmax(range[0], fmin(first, second));
    range[1] = fmin(range[1], fmax(first, second));
    return range[0] < range[1];
}

bool cb_finding_clip(const cb_markup_finding *finding, double margin_m, cb_vec3 a, cb_vec3 b,
                     double range[2])
{
    const cb_box tile = finding->tile;
    return clip_axis(a.x, b.x - a.x, tile.min.x - margin_m, tile.max.x + margin_m, range) &&
           clip_axis(a.z, b.z - a.z, tile.min.z - margin_m, tile.max.z + margin_m, range);
}

int cb_compare_places(cb_vec3 a, cb_vec3 b)
{
    return a.x != b.x   ? CB_COMPARE(a.x, b.x)
           : a.z != b.z ? CB_COMPARE(a.z, b.z)
                        : CB_COMPARE(a.y, b.y);
}

cb_vec3 cb_outward_of(cb_vec3 a, cb_vec3 b)
{
    const cb_vec3 out = {a.z - b.z, 0, b.x - a.x};
    return cb_normalise(out);
}
