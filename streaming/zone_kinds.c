#include "streaming/zone_kinds.h"

#include "base/memory.h"

#include <string.h>

static const char *const names[] = {
    [CB_ZONE_KIND_OTHER] = "",
    [CB_ZONE_KIND_GAMEPLAY] = "gameplay",
    [CB_ZONE_KIND_ART] = "art",
    [CB_ZONE_KIND_DETAIL] = "detail",
    [CB_ZONE_KIND_OVERLAY] = "overlay",
    [CB_ZONE_KIND_GLOBAL] = "global",
    [CB_ZONE_KIND_MISSION] = "mission",
    [CB_ZONE_KIND_INTERIOR] = "interior",
    [CB_ZONE_KIND_ASSET] = "asset",
    [CB_ZONE_KIND_MAP] = "map",
    [CB_ZONE_KIND_BACKGROUND] = "background",
    [CB_ZONE_KIND_ATLAS] = "atlas",
    [CB_ZONE_KIND_SPAWN] = "spawn",
};

cb_zone_kind cb_zone_kind_of(const char *kind)
{
    for (size_t i = 0; i < CB_COUNT_OF(names); i++) {
        if (strcmp(kind, names[i]) == 0) {
            return (cb_zone_kind)i;
        }
    }
    return CB_ZONE_KIND_OTHER;
}

const char *cb_zone_kind_name(cb_zone_kind kind)
{
    return names[kind];
}

static bool begins_with(const char *name, cb_zone_kind kind)
{
    const size_t length = strlen(names[kind]);
    return strncmp(name, names[kind], length) == 0 && name[length] == '/';
}

bool cb_state_is_implicit(const char *name)
{
    return begins_with(name, CB_ZONE_KIND_MISSION) || begins_with(name, CB_ZONE_KIND_INTERIOR);
}

uint32_t cb_states_own_count(const cb_states *states)
{
    uint32_t count = states->state_count;
    while (count > 0 && cb_state_is_implicit(states->states[count - 1].name)) {
        count--;
    }
    return count;
}
