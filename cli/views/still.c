#include "cli/views/still.h"

#include "cli/views/octree.h"

#include <string.h>

cb_status cb_check_still_flags(const cb_arguments *arguments, cb_error *error)
{
    const bool traces = cb_flag_given(arguments, "trace");
    if (!traces && cb_flag_given(arguments, "time")) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "--time chooses a moment of a trace; add --trace");
    }
    if (traces && (cb_flag_given(arguments, "camera") || cb_flag_given(arguments, "slice"))) {
        return CB_FAIL(error, CB_ERR_ARGUMENT,
                       "a trace is drawn on the map, so leave out --camera and --slice");
    }
    return CB_OK;
}

static bool is_flagged(const cb_arguments *arguments, const char *state)
{
    const size_t length = strlen(state);
    const char *text;
    for (size_t i = 0; (text = cb_flag_text_at(arguments, "state", i)); i++) {
        if (strncmp(text, state, length) == 0 && text[length] == '=') {
            return true;
        }
    }
    return false;
}

cb_status cb_still_view_read(const cb_arguments *arguments, cb_store *store, cb_still *still,
                             cb_render_def *def, cb_error *error)
{
    const char *path = cb_flag_text(arguments, "trace", NULL);
    if (!path) {
        return CB_OK;
    }
    CB_TRY(cb_still_read(path, cb_flag_number(arguments, "time", 0), still, error));
    def->still = still;
    if (!cb_flag_given(arguments, "at")) {
        def->centre = still->player;
        def->radius_m = cb_flag_number(arguments, "radius", CB_VIEW_RADIUS_M);
    }
    for (const cJSON *state = still->states->child; state; state = state->next) {
        if (cJSON_IsString(state) && !is_flagged(arguments, state->string) &&
            cb_store_set_state(store, state->string, state->valuestring, error) != CB_OK) {
            cb_error_prefix(error, "%s is not a trace of this world", path);
            return CB_ERR_INPUT;
        }
    }
    return CB_OK;
}
