#include "base/memory.h"
#include "citybake/tick.h"

static const char *const names[] = {
    [CB_EVENT_LOST] = "lost",
    [CB_EVENT_CRIME_STARTED] = "crime_started",
    [CB_EVENT_CRIME_ENDED] = "crime_ended",
    [CB_EVENT_VIGNETTE_STARTED] = "vignette_started",
    [CB_EVENT_VIGNETTE_ENDED] = "vignette_ended",
    [CB_EVENT_INCIDENT_DROPPED] = "incident_dropped",
    [CB_EVENT_CRITTERS_SCATTERED] = "critters_scattered",
    [CB_EVENT_CRITTERS_RETURNED] = "critters_returned",
    [CB_EVENT_PEDESTRIAN_FLED] = "pedestrian_fled",
    [CB_EVENT_PEDESTRIAN_CALMED] = "pedestrian_calmed",
    [CB_EVENT_PEDESTRIAN_REACTED] = "pedestrian_reacted",
    [CB_EVENT_PEDESTRIAN_JOINED] = "pedestrian_joined",
    [CB_EVENT_PEDESTRIAN_LEFT] = "pedestrian_left",
    [CB_EVENT_PEDESTRIAN_PROMOTED] = "pedestrian_promoted",
    [CB_EVENT_PEDESTRIAN_DEMOTED] = "pedestrian_demoted",
    [CB_EVENT_CAR_STOPPED] = "car_stopped",
};

const char *cb_event_name(cb_event_kind kind)
{
    return (size_t)kind < CB_COUNT_OF(names) ? names[kind] : NULL;
}
