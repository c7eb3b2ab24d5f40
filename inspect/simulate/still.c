#include "inspect/simulate/still.h"

#include "base/file.h"
#include "inspect/simulate/trace.h"

#include <string.h>

static const cJSON *member(const cJSON *object, const char *key)
{
    return cJSON_GetObjectItemCaseSensitive(object, key);
}

// Whatever is missing or out of range is NaN.
static double number_of(const cJSON *node)
{
    return cJSON_IsNumber(node) && fabs(node->valuedouble) < 1e19 ? node->valuedouble : NAN;
}

static const char *text_in(const cJSON *object, const char *key)
{
    const char *text = cJSON_GetStringValue(member(object, key));
    return text ? text : "";
}

static cb_vec3 point_in(const cJSON *object, const char *key)
{
    const cJSON *list = member(object, key);
    return (cb_vec3){number_of(cJSON_GetArrayItem(list, 0)), number_of(cJSON_GetArrayItem(list, 1)),
                     number_of(cJSON_GetArrayItem(list, 2))};
}

static cb_status check_header(const cJSON *header, cb_error *error)
{
    const double version = number_of(member(header, "version"));
    if (strcmp(text_in(header, "type"), "header") != 0 || isnan(version)) {
        return CB_FAIL(error, CB_ERR_INPUT, "not a trace; `citybake simulate --trace` writes one");
    }
    return version == CB_TRACE_VERSION
               ? CB_OK
               : CB_FAIL(error, CB_ERR_VERSION,
                         "the trace is version %g, and this Citybake reads %d", version,
                         CB_TRACE_VERSION);
}

typedef struct search {
    double wanted_s;
    size_t line, found_line;
    bool is_over;
} search;

// Keeps or deletes the record.
static cb_status take_record(cJSON *record, search *s, cb_still *still, cb_error *error)
{
    if (s->line == 1) {
        still->header = record;
        return check_header(record, error);
    }
    const bool is_snapshot = strcmp(text_in(record, "type"), "snapshot") == 0;
    const double time_s = number_of(member(record, "time"));
    s->is_over = is_snapshot && time_s >= s->wanted_s;
    if (is_snapshot && !(fabs(time_s - s->wanted_s) > fabs(still->time_s - s->wanted_s))) {
        cJSON_Delete(still->snapshot);
        still->snapshot = record;
        still->time_s = time_s;
        s->found_line = s->line;
        return CB_OK;
    }
    const bool is_json = record != NULL;
    cJSON_Delete(record);
    return is_json ? CB_OK : CB_FAIL(error, CB_ERR_INPUT, "this line is not JSON, or is cut short");
}

static cb_status find_snapshot(FILE *file, search *s, cb_still *still, cb_error *error)
{
    char *text = NULL;
    size_t capacity = 0;
    cb_status status = CB_OK;
    while (status == CB_OK && !s->is_over && getline(&text, &capacity, file) >= 0) {
        s->line++;
        status = take_record(cJSON_ParseWithOpts(text, NULL, true), s, still, error);
    }
    free(text);
    CB_TRY(status);
    if (!still->snapshot) {
        return CB_FAIL(error, CB_ERR_INPUT, "it holds no snapshot");
    }
    // The last snapshot is at the start of the last tick.
    if (s->wanted_s > still->time_s + 1 / number_of(member(still->header, "rate")) + 1e-3 &&
        !s->is_over) {
        return CB_FAIL(error, CB_ERR_INPUT, "the trace ends at %g s, before %g s", still->time_s,
                       s->wanted_s);
    }
    s->line = s->found_line;
    return CB_OK;
}

static bool continues_chain(const cb_still *still, const cb_still_actor *actor)
{
    if (still->groups.items[actor->group].shape != CB_SHAPE_CHAIN || still->actors.count == 0) {
        return false;
    }
    const cb_still_actor *last = &still->actors.items[still->actors.count - 1];
    return last->group == actor->group && last->id == actor->id;
}

static cb_status add_actor(cb_still *still, cb_still_actor actor, cb_error *error)
{
    if (!cb_is_finite(actor.position) ||
        !isfinite(actor.yaw_degrees + actor.length_m + actor.width_m)) {
        return CB_FAIL(error, CB_ERR_INPUT, "a \"%.80s\" lacks some of its numbers",
                       still->groups.items[actor.group].kind);
    }
    still->groups.items[actor.group].count += !continues_chain(still, &actor);
    return CB_PUSH(still->actors, actor) ? CB_OK : CB_FAIL_MEMORY(error);
}

static cb_status read_dangers(cb_still *still, cb_error *error)
{
    if (!CB_PUSH(still->groups, (cb_still_group){"danger", "", {255, 60, 30}, CB_SHAPE_RING, 0})) {
        return CB_FAIL_MEMORY(error);
    }
    const cJSON *dangers = member(still->snapshot, "dangers");
    for (const cJSON *danger = dangers ? dangers->child : NULL; danger; danger = danger->next) {
        const double size_m = 2 * number_of(member(danger, "radius"));
        CB_TRY(add_actor(still, (cb_still_actor){0, point_in(danger, "at"), 0, size_m, size_m, 0},
                         error));
    }
    return CB_OK;
}

static bool add_groups(cb_still *still, const cJSON *kind)
{
    cb_still_group group = {.kind = kind->string};
    for (uint8_t i = 0; cb_shape_names[i]; i++) {
        group.shape = strcmp(cb_shape_names[i], text_in(kind, "shape")) == 0 ? i : group.shape;
    }
    const cJSON *states = member(kind, "states");
    for (const cJSON *state = states ? states->child : NULL; state; state = state->next) {
        const char *color = text_in(state, "color");
        const unsigned long rgb = strtoul(color + (color[0] == '#'), NULL, 16);
        group.state = text_in(state, "name");
        group.color =
            (cb_color){(float)(rgb >> 16 & 255), (float)(rgb >> 8 & 255), (float)(rgb & 255)};
        if (!CB_PUSH(still->groups, group)) {
            return false;
        }
    }
    return true;
}

static cb_status read_kind(cb_still *still, const cJSON *kind, cb_error *error)
{
    enum { ID, STATE, X, Y, Z, YAW, LENGTH, WIDTH, KNOWN_COLUMNS };
    const size_t first = still->groups.count;
    if (!add_groups(still, kind)) {
        return CB_FAIL_MEMORY(error);
    }
    const int columns = CB_MAX(cJSON_GetArraySize(member(kind, "columns")), 1);
    const double size_cm = 100 * number_of(member(kind, "size"));
    const cb_vec3 origin = point_in(still->snapshot, "origin");
    const cJSON *list = member(member(still->snapshot, "actors"), kind->string);
    for (const cJSON *cell = list ? list->child : NULL; cell;) {
        double row[KNOWN_COLUMNS] = {NAN, NAN, NAN, NAN, NAN, NAN, size_cm, size_cm};
        for (int i = 0; i < columns && cell; i++, cell = cell->next) {
            if (i < KNOWN_COLUMNS) {
                row[i] = number_of(cell);
            }
        }
        if (!(row[STATE] >= 0 && row[STATE] < (double)(still->groups.count - first))) {
            return CB_FAIL(error, CB_ERR_INPUT, "a \"%.80s\" is in a state that the header lacks",
                           kind->string);
        }
        const cb_vec3 position = cb_add(origin, cb_scale((cb_vec3){row[X], row[Y], row[Z]}, 0.01));
        CB_TRY(add_actor(still,
                         (cb_still_actor){first + (size_t)row[STATE], position, row[YAW],
                                          row[LENGTH] / 100, row[WIDTH] / 100, row[ID]},
                         error));
    }
    return CB_OK;
}

static cb_status read_snapshot(cb_still *still, cb_error *error)
{
    const cJSON *kinds = member(still->header, "kinds");
    still->fov_y_degrees = number_of(member(still->header, "fov"));
    still->aspect = number_of(member(still->header, "aspect"));
    still->states = member(still->snapshot, "states");
    still->player = point_in(still->snapshot, "player");
    still->eye = point_in(still->snapshot, "eye");
    still->forward = point_in(still->snapshot, "forward");
    if (!cb_is_finite(cb_add(still->player, cb_add(still->eye, still->forward))) ||
        !isfinite(still->time_s + still->fov_y_degrees + still->aspect) ||
        !cJSON_IsObject(still->states) || !cJSON_IsObject(kinds)) {
        return CB_FAIL(error, CB_ERR_INPUT, "this snapshot, or the header, lacks some of its keys");
    }
    CB_TRY(read_dangers(still, error));
    for (const cJSON *kind = kinds->child; kind; kind = kind->next) {
        CB_TRY(read_kind(still, kind, error));
    }
    return CB_OK;
}

cb_status cb_still_read(const char *path, double time_s, cb_still *still, cb_error *error)
{
    *still = (cb_still){.time_s = NAN};
    FILE *file = fopen(path, "rb");
    if (!file) {
        return cb_file_failure(path, "open", error);
    }
    search s = {.wanted_s = time_s};
    cb_status status = find_snapshot(file, &s, still, error);
    if (ferror(file)) {
        status = cb_file_failure(path, "read", error);
    } else if ((status = status == CB_OK ? read_snapshot(still, error) : status) != CB_OK) {
        cb_error_prefix(error, "%s:%zu", path, CB_MAX(s.line, 1));
    }
    fclose(file);
    return status;
}

void cb_still_free(cb_still *still)
{
    cJSON_Delete(still->header);
    cJSON_Delete(still->snapshot);
    free(still->groups.items);
    free(still->actors.items);
    *still = (cb_still){0};
}
