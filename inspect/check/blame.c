#include "inspect/check/blame.h"

#include <string.h>

// An obstacle reaches this far above the ground, which the ground itself does not.
#define KNEE_M 0.6

// How far from a cause the objects that a state changes are looked for.
#define CHANGE_REACH_M 16.0

cb_status cb_blame_named(const cb_checker *checker, const char *type, const char *name, cb_vec3 at,
                         cb_wording *wording, cb_error *error)
{
    const cb_origin_line *line = cb_origins_find_named(checker->origins, type, name, at);
    if (!line) {
        return CB_OK;
    }
    cb_culprit_free(&wording->culprit);
    wording->culprit.source = cb_origin_line_text(*line);
    return wording->culprit.source ? CB_OK : CB_FAIL_MEMORY(error);
}

cb_status cb_blame_obstacle(const cb_checker *checker, cb_vec3 at, size_t setting,
                            cb_wording *wording, cb_error *error)
{
    cb_culprit found = {0};
    const cb_status status = cb_origins_blame(
        checker->origins, (cb_vec3){at.x, at.y + KNEE_M, at.z}, KNEE_M / 2,
        CB_AFFECTS_NAV | CB_AFFECTS_COLLISION, checker->settings[setting].values, &found, error);
    if (status == CB_OK && found.source) {
        cb_culprit_free(&wording->culprit);
        wording->culprit = found;
    } else {
        cb_culprit_free(&found);
    }
    return status;
}

typedef struct inquiry {
    const cb_states *states;
    const uint8_t *broken, *mended;
    cb_vec3 at;
    double least_m;
    cb_culprit *culprit;
} inquiry;

// It may be a wall that has come, or a bridge that has gone.
static cb_status keep_nearest_change(void *user, const cb_origin *object, cb_error *error)
{
    inquiry *self = user;
    const double distance_m = cb_box_distance(object->bounds, self->at);
    if (!(object->affects & CB_AFFECTS_NAV) || distance_m >= self->least_m ||
        cb_when_holds(self->states, object->when, self->broken) ==
            cb_when_holds(self->states, object->when, self->mended)) {
        return CB_OK;
    }
    self->least_m = distance_m;
    return cb_culprit_set(self->culprit, object, error);
}

static cb_status blame_state(const cb_checker *checker, const cb_nav_cause *cause, size_t setting,
                             cb_wording *wording, cb_error *error)
{
    const cb_states *states = &checker->store->table.states;
    uint8_t mended[CB_MAX_STATES];
    if (states->state_count > CB_MAX_STATES) {
        return CB_OK;
    }
    memcpy(mended, checker->settings[setting].values, states->state_count);
    CB_TRY(cb_states_assign(states, cause->name, cause->value, mended, error));
    inquiry self = {&checker->origins->head.states,
                    checker->settings[setting].values,
                    mended,
                    cause->from,
                    INFINITY,
                    &wording->culprit};
    const cb_box within = cb_box_grow((cb_box){cause->from, cause->from}, CHANGE_REACH_M);
    return cb_origins_visit(checker->origins, &within, NULL, keep_nearest_change, &self, error);
}

cb_status cb_blame_cause(const cb_checker *checker, const cb_nav_cause *cause, size_t setting,
                         cb_wording *wording, cb_error *error)
{
    switch (cause->kind) {
    case CB_CAUSE_STATE:
        return blame_state(checker, cause, setting, wording, error);
    case CB_CAUSE_REGION:
        return cb_blame_named(checker, "region", cause->name, cause->from, wording, error);
    case CB_CAUSE_ONE_WAY:
        return cb_blame_named(checker, "link", cause->name, cause->from, wording, error);
    case CB_CAUSE_GAP:
        return cb_blame_obstacle(checker, cb_lerp(cause->from, cause->to, 0.5), setting, wording,
                                 error);
    default:
        return CB_OK;
    }
}
