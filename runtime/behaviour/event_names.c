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
};

const char *cb_event_name(cb_event_kind kind)
{
    return (size_t)kind < CB_COUNT_OF(names) ? names[kind] : NULL;
}
