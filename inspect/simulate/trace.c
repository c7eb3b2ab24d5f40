#include "inspect/simulate/trace.h"

#include "base/encoding.h"
#include "base/file.h"

#include <inttypes.h>
#include <string.h>

// By default there are no more snapshots than a slider has pixels, however long the run.
static const double least_apart_s = 0.25, most_snapshots = 600;

const char *const cb_shape_names[] = {"disc", "box", "ring", "chain", NULL};

static void put(cb_writer *line, const char *text)
{
    cb_writer_put(line, text, strlen(text));
}

static void put_quoted(cb_writer *line, const char *text)
{
    cb_writer clean = {0};
    cb_writer_utf8(&clean, (cb_bytes){(const uint8_t *)text, strlen(text)});
    put(line, "\"");
    for (size_t i = 0; i < clean.size; i++) {
        const uint8_t byte = clean.data[i];
        if (byte < ' ' || byte == '"' || byte == '\\' || byte == 0x7F) {
            cb_writer_format(line, "\\u%04x", byte);
        } else {
            cb_writer_u8(line, byte);
        }
    }
    put(line, "\"");
    line->failed |= clean.failed;
    cb_writer_free(&clean);
}

// By hand, because printf would take longer over a snapshot than the systems take over its ticks.
static void put_whole(cb_writer *line, double number)
{
    char digits[24], *const end = digits + sizeof digits, *at = end;
    const long long whole = llround(CB_CLAMP(number, -1e18, 1e18));
    *--at = ',';
    for (long long left = llabs(whole); left > 0 || at == end - 1; left /= 10) {
        *--at = (char)('0' + left % 10);
    }
    if (whole < 0) {
        *--at = '-';
    }
    cb_writer_put(line, at, (size_t)(end - at));
}

// Each item is written with a comma after it, and this takes back the last.
static void end_list(cb_writer *line, const char *closer)
{
    line->size -= line->size > 0 && line->data[line->size - 1] == ',';
    put(line, closer);
}

static void put_point(cb_writer *line, const char *key, cb_vec3 point)
{
    cb_writer_format(line, "\"%s\":[%.3f,%.3f,%.3f],", key, point.x, point.y, point.z);
}

static cb_status end_line(cb_trace *trace, cb_error *error)
{
    cb_writer *line = &trace->line;
    end_list(line, "}\n");
    if (line->failed) {
        return CB_FAIL_MEMORY(error);
    }
    const size_t size = line->size;
    line->size = 0;
    return fwrite(line->data, 1, size, trace->file) == size
               ? CB_OK
               : cb_file_failure(trace->path, "write", error);
}

static void put_kind(cb_writer *line, const cb_system *row, const cb_actor_kind *kind)
{
    cb_writer_format(line, "\"%s\":{\"source\":\"%s\",\"shape\":\"%s\",", kind->name, row->name,
                     cb_shape_names[kind->shape]);
    if (kind->size_m > 0) {
        cb_writer_format(line, "\"size\":%g,", kind->size_m);
    }
    cb_writer_format(line,
                     "\"columns\":[\"id\",\"state\",\"x\",\"y\",\"z\",\"yaw\"%s],\"states\":[",
                     kind->size_m > 0 ? "" : ",\"length\",\"width\"");
    for (const struct cb_actor_state *state = kind->states; state->name; state++) {
        cb_writer_format(line, "{\"name\":\"%s\",\"color\":\"#%06x\"},", state->name, state->color);
    }
    end_list(line, "]},");
}

cb_status cb_trace_begin(cb_trace *trace, const char *path, double every_s, const cb_game *game,
                         cb_error *error)
{
    const cb_scenario *scenario = game->scenario;
    every_s = every_s > 0 ? every_s : fmax(least_apart_s, scenario->seconds / most_snapshots);
    *trace = (cb_trace){.path = path,
                        .file = fopen(path, "wb"),
                        .ticks_apart = (uint64_t)fmax(round(every_s * scenario->ticks_per_s), 1)};
    if (!trace->file) {
        return cb_file_failure(path, "write", error);
    }
    cb_writer *line = &trace->line;
    cb_writer_format(line,
                     "{\"type\":\"header\",\"version\":%d,\"seed\":%" PRIu64 ",\"seconds\":%.9g,"
                     "\"rate\":%.9g,\"every\":%.9g,\"fov\":%.9g,\"aspect\":%.9g,\"kinds\":{",
                     CB_TRACE_VERSION, game->seed, scenario->seconds, scenario->ticks_per_s,
                     (double)trace->ticks_apart / scenario->ticks_per_s,
                     scenario->camera.fov_y_degrees, scenario->camera.aspect);
    for (size_t i = 0; i < game->system_count; i++) {
        const cb_system *row = game->systems[i].row;
        for (uint32_t kind = 0; kind < row->kind_count; kind++) {
            put_kind(line, row, &row->kinds[kind]);
        }
    }
    end_list(line, "}");
    return end_line(trace, error);
}

static void put_event(cb_writer *line, const cb_game_event *event, double time_s)
{
    const cb_event *details = &event->details;
    cb_writer_format(line,
                     "{\"type\":\"event\",\"time\":%.3f,\"kind\":\"%s\",\"source\":\"%s\","
                     "\"who\":%" PRIu64 ",",
                     time_s, event->kind, event->source, details->who);
    put_point(line, "at", details->at);
    if (details->other != 0) {
        cb_writer_format(line, "\"other\":%" PRIu64 ",", details->other);
    }
    if (details->value != 0 && isfinite(details->value)) {
        cb_writer_format(line, "\"value\":%.6g,", details->value);
    }
    if (details->name[0]) {
        put(line, "\"name\":");
        put_quoted(line, details->name);
    }
}

static void put_actor(cb_writer *line, const cb_actor *actor, bool has_size, cb_vec3 origin)
{
    const cb_vec3 centimetres = cb_scale(cb_sub(actor->position, origin), 100);
    put_whole(line, (double)actor->id);
    put_whole(line, actor->state);
    put_whole(line, centimetres.x);
    put_whole(line, centimetres.y);
    put_whole(line, centimetres.z);
    put_whole(line, atan2f(actor->facing_x, actor->facing_z) * (180 / CB_PI));
    if (has_size) {
        put_whole(line, 100 * actor->length_m);
        put_whole(line, 100 * actor->width_m);
    }
}

static void put_actors(cb_writer *line, const cb_game_system *system, cb_vec3 origin)
{
    for (uint32_t kind = 0; kind < system->row->kind_count; kind++) {
        const cb_actor_kind *facts = &system->row->kinds[kind];
        cb_writer_format(line, "\"%s\":[", facts->name);
        for (size_t i = 0; i < system->actors.count; i++) {
            if (system->actors.items[i].kind == kind) {
                put_actor(line, &system->actors.items[i], facts->size_m == 0, origin);
            }
        }
        end_list(line, "],");
    }
}

static void put_states(cb_writer *line, const cb_world *world)
{
    put(line, "\"states\":{");
    cb_state_info state = {.struct_size = sizeof state};
    for (uint32_t i = 0; cb_world_get_state_info(world, i, &state) == CB_OK; i++) {
        put_quoted(line, state.name);
        put(line, ":");
        put_quoted(line, state.value);
        put(line, ",");
    }
    end_list(line, "},");
}

static void put_snapshot(cb_writer *line, const cb_game *game)
{
    const cb_vec3 player = game->tick.player.position;
    const cb_vec3 origin = {round(player.x), round(player.y), round(player.z)};
    cb_writer_format(line, "{\"type\":\"snapshot\",\"time\":%.3f,", game->time_s);
    put_point(line, "player", player);
    put_point(line, "eye", game->tick.eye);
    put_point(line, "forward", game->tick.forward);
    put_states(line, game->world);
    put(line, "\"dangers\":[");
    for (size_t i = 0; i < game->dangers.count; i++) {
        put(line, "{");
        put_point(line, "at", game->dangers.items[i].at);
        cb_writer_format(line, "\"radius\":%.6g},", game->dangers.items[i].radius_m);
    }
    end_list(line, "],");
    put_point(line, "origin", origin);
    put(line, "\"actors\":{");
    for (size_t i = 0; i < game->system_count; i++) {
        put_actors(line, &game->systems[i], origin);
    }
    end_list(line, "}");
}

cb_status cb_trace_add(cb_trace *trace, const cb_game *game, cb_error *error)
{
    for (size_t i = 0; i < game->events.count; i++) {
        put_event(&trace->line, &game->events.items[i], game->time_s);
        CB_TRY(end_line(trace, error));
    }
    const bool is_last = game->ticks == game->tick_count;
    if (is_last || (game->ticks - 1) % trace->ticks_apart == 0) {
        put_snapshot(&trace->line, game);
        CB_TRY(end_line(trace, error));
    }
    if (!is_last) {
        return CB_OK;
    }
    cb_writer_format(&trace->line, "{\"type\":\"end\",\"hash\":\"%016" PRIx64 "\"", game->hash);
    return end_line(trace, error);
}

cb_status cb_trace_close(cb_trace *trace, cb_status status, cb_error *error)
{
    if (trace->file && fclose(trace->file) != 0 && status == CB_OK) {
        status = cb_file_failure(trace->path, "write", error);
    }
    cb_writer_free(&trace->line);
    *trace = (cb_trace){0};
    return status;
}
