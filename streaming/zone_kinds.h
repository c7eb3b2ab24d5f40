// What a zone's kind means, and the states that missions and interiors bring with them.
#ifndef CB_STREAMING_ZONE_KINDS_H
#define CB_STREAMING_ZONE_KINDS_H

#include "citybake/world.h"
#include "streaming/states.h"

// An implicit state has its zone's name, such as "mission/heist", and these values. They follow
// the scene's own states, in the order of their names.
enum { CB_ZONE_UNLOADED, CB_ZONE_LOADED };
#define CB_NO_STATE UINT32_MAX

cb_zone_kind cb_zone_kind_of(const char *kind);

// As the table spells it, or "" for CB_ZONE_KIND_OTHER.
const char *cb_zone_kind_name(cb_zone_kind kind);

static inline bool cb_zone_kind_is_scripted(cb_zone_kind kind)
{
    return kind == CB_ZONE_KIND_MISSION || kind == CB_ZONE_KIND_INTERIOR;
}

static inline bool cb_zone_kind_is_named(cb_zone_kind kind)
{
    return cb_zone_kind_is_scripted(kind) || kind == CB_ZONE_KIND_GLOBAL;
}

// It is loaded when it is asked for, and never for being near.
static inline bool cb_zone_kind_is_on_request(cb_zone_kind kind)
{
    return cb_zone_kind_is_scripted(kind) || kind == CB_ZONE_KIND_ASSET ||
           kind == CB_ZONE_KIND_MAP || kind == CB_ZONE_KIND_SPAWN;
}

bool cb_state_is_implicit(const char *name);

// How many are not implicit.
uint32_t cb_states_own_count(const cb_states *states);

#endif
