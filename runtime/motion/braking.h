// How fast a mover may go, or turn, and still stop in time.
#ifndef CB_RUNTIME_MOTION_BRAKING_H
#define CB_RUNTIME_MOTION_BRAKING_H

#include <math.h>

// The greatest speed for a tick of `seconds` from which it can stop within `distance`, in whole
// ticks.
static inline double cb_stopping_speed(double distance, double braking, double seconds)
{
    if (!(distance > 0)) {
        return 0;
    }
    const double loss = braking * seconds; // Of speed, in a tick.
    const double ticks = floor((sqrt(1 + 8 * distance / (loss * seconds)) - 1) / 2);
    return isfinite(ticks) ? distance / ((ticks + 1) * seconds) + loss * ticks / 2
                           : sqrt(2 * braking * distance);
}

#endif
