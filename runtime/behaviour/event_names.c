#include "base/memory.h"
#include "citybake/tick.h"

static const char *const names[] = {
    [CB_EVENT_LOST] = "lost",
};

const char *cb_event_name(cb_event_kind kind)
{
    return (size_t)kind < CB_COUNT_OF(names) ? names[kind] : NULL;
}
