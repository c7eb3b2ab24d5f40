#include "base/memory.h"
#include "cli/emit.h"
#include "cli/print.h"
#include "cli/states.h"
#include "runtime/life/markup/index.h"
#include "runtime/world.h"

#include <string.h>

static int compare_marks(const void *first, const void *second)
{
    const cb_mark *a = first, *b = second;
    return a->distance_m != b->distance_m ? CB_COMPARE(a->distance_m, b->distance_m)
                                          : CB_COMPARE(a->id, b->id);
}

static void emit_marks(const cb_mark *marks, size_t count)
{
    cb_emitter out = {0};
    cb_emit_object(&out, NULL);
    cb_emit_array(&out, "marks");
    for (const cb_mark *mark = marks; mark < marks + count; mark++) {
        cb_emit_object(&out, NULL);
        cb_emit_text(&out, "kind", cb_mark_kind_name(mark->kind));
        cb_emit_point(&out, "point", mark->point);
        cb_emit_metres(&out, "distance", mark->distance_m);
        cb_emit_point(&out, "normal", mark->normal);
        cb_emit_point(&out, "a", mark->a);
        cb_emit_point(&out, "b", mark->b);
        cb_emit_point(&out, "rise", mark->rise);
        cb_emit_metres(&out, "drop", mark->drop_m);
        cb_emit_end(&out);
    }
    cb_emit_end(&out);
    cb_emit_end(&out);
}

static void print_marks(const cb_mark *marks, size_t count)
{
    if (count == 0) {
        puts("There is no such markup there in this state.");
        return;
    }
    printf("%10s  %-6s %-30s %-22s %8s %8s %8s\n", "Distance", "Kind", "Point", "Facing", "Length",
           "Height", "Drop");
    for (const cb_mark *mark = marks; mark < marks + count; mark++) {
        printf("%8.1f m  %-6s %-30s %-22s %8.1f %8.1f %8.1f\n", mark->distance_m,
               cb_mark_kind_name(mark->kind), cb_spell_point(mark->point).text,
               cb_spell_point(mark->normal).text, cb_distance(mark->a, mark->b),
               cb_length(mark->rise), mark->drop_m);
    }
}

static void show_marks(const cb_arguments *arguments, const cb_mark *marks, size_t count)
{
    (cb_flag_given(arguments, "json") ? emit_marks : print_marks)(marks, count);
}

static cb_status read_kinds(const cb_arguments *arguments, uint32_t *kinds, cb_error *error)
{
    for (size_t i = 0; i < cb_flag_count(arguments, "kind"); i++) {
        const char *name = cb_flag_text_at(arguments, "kind", i);
        int kind = 0;
        while (kind < CB_MARK_KINDS && strcmp(name, cb_mark_kind_name((cb_mark_kind)kind)) != 0) {
            kind++;
        }
        if (kind == CB_MARK_KINDS) {
            return CB_FAIL(error, CB_ERR_ARGUMENT,
                           "--kind: \"%.80s\" is not ledge, perch, swing or wall", name);
        }
        *kinds |= 1U << kind;
    }
    return CB_OK;
}

static cb_status list_all(const cb_arguments *arguments, const cb_world *world,
                          const cb_mark_filter *filter, cb_error *error)
{
    size_t count;
    cb_markup_find(world, filter, NULL, 0, &count);
    cb_mark *marks = cb_allocate_raw(NULL, count, sizeof *marks);
    if (!marks) {
        return CB_FAIL_MEMORY(error);
    }
    cb_markup_find(world, filter, marks, count, &count);
    cb_sort(marks, count, sizeof *marks, compare_marks);
    show_marks(arguments, marks, count);
    free(marks);
    return CB_OK;
}

static cb_status show_one(const cb_arguments *arguments, const cb_world *world,
                          const cb_mark_filter *filter, cb_error *error)
{
    const cb_mark_cone cone = {.struct_size = sizeof cone,
                               .direction = cb_flag_point(arguments, "toward"),
                               .half_angle_degrees = cb_flag_number(arguments, "angle", 0),
                               .ideal_distance_m = cb_flag_number(arguments, "ideal", 0)};
    cb_mark mark;
    bool found;
    const cb_status status = cb_flag_given(arguments, "toward")
                                 ? cb_markup_find_best(world, filter, &cone, &mark, &found)
                                 : cb_markup_find_nearest(world, filter, &mark, &found);
    if (status != CB_OK) {
        return CB_FAIL(error, status, "--toward: it has no direction");
    }
    show_marks(arguments, &mark, found);
    return found ? CB_OK : CB_ANSWER_NO;
}

static cb_status show_pin(const cb_arguments *arguments, const cb_world *world,
                          const cb_mark_filter *filter, cb_error *error)
{
    const cb_pin_def def = {
        .struct_size = sizeof def, .from = filter->centre, .radius_m = filter->radius_m};
    cb_pin pin = {.struct_size = sizeof pin};
    const cb_status status = cb_pin_find(world, &def, &pin);
    if (status == CB_NOT_FOUND) {
        return CB_FAIL(error, status, "%s has no collision; build it with `collision` among --only",
                       cb_world_store(world)->path);
    }
    if (status != CB_OK) {
        return CB_FAIL(error, status, "--pin: it looks at most 10,000 m, and within 1e9 of zero");
    }
    if (cb_flag_given(arguments, "json")) {
        cb_emitter out = {0};
        cb_emit_object(&out, NULL);
        cb_emit_text(&out, "status", pin.found ? "found" : "no_wall");
        if (pin.found) {
            cb_emit_point(&out, "point", pin.point);
            cb_emit_point(&out, "normal", pin.normal);
            cb_emit_metres(&out, "distance", pin.distance_m);
        }
        cb_emit_end(&out);
    } else if (pin.found) {
        printf("The wall is %s m away, at %s, facing %s.\n", cb_spell_metres(pin.distance_m).text,
               cb_spell_point(pin.point).text, cb_spell_point(pin.normal).text);
    } else {
        puts("No wall in sight there has room for a body.");
    }
    return pin.found ? CB_OK : CB_ANSWER_NO;
}

// A pin's rays run a little past the radius, and a wall that leans may reach out of its tile.
static cb_status load_around(cb_world *world, const cb_mark_filter *filter, cb_error *error)
{
    const cb_table *table = &cb_world_store(world)->table;
    for (uint32_t zone = 0; zone < table->zone_count; zone++) {
        const cb_zone_entry *entry = &table->zones[zone];
        const double size_m = table->source.tile_size_m, y = filter->centre.y;
        const cb_vec3 corner = {entry->tile_x * size_m, y, entry->tile_z * size_m};
        const cb_box box = cb_box_include(cb_box_include(entry->bounds, corner),
                                          cb_add(corner, (cb_vec3){size_m, 0, size_m}));
        if (entry->role == CB_ZONE_KIND_GAMEPLAY &&
            cb_box_distance(box, filter->centre) <= 1.05 * filter->radius_m + 2) {
            CB_TRY(cb_world_load_zone(world, zone, error));
        }
    }
    return cb_world_update(world, error);
}

static cb_status answer(const cb_arguments *arguments, cb_world *world,
                        const cb_mark_filter *filter, cb_error *error)
{
    CB_TRY(load_around(world, filter, error));
    if (cb_flag_given(arguments, "pin")) {
        return show_pin(arguments, world, filter, error);
    }
    CB_TRY(cb_markup_require(cb_world_zones(world), error));
    const bool wants_one =
        cb_flag_given(arguments, "nearest") || cb_flag_given(arguments, "toward");
    return (wants_one ? show_one : list_all)(arguments, world, filter, error);
}

static cb_status check_flags(const cb_arguments *arguments, cb_error *error)
{
    const bool aims = cb_flag_given(arguments, "toward"), pins = cb_flag_given(arguments, "pin");
    if (aims + pins + cb_flag_given(arguments, "nearest") > 1) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "give only one of --nearest, --toward and --pin");
    }
    if (!aims && (cb_flag_given(arguments, "angle") || cb_flag_given(arguments, "ideal"))) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "--angle and --ideal need --toward");
    }
    if (pins && (cb_flag_given(arguments, "kind") || cb_flag_given(arguments, "drop"))) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "--pin takes neither --kind nor --drop");
    }
    return CB_OK;
}

static cb_status run(const cb_arguments *arguments, cb_error *error)
{
    cb_mark_filter filter = {.struct_size = sizeof filter,
                             .centre = cb_flag_point(arguments, "at"),
                             .radius_m = cb_flag_number(arguments, "radius", 15),
                             .min_drop_m = cb_flag_number(arguments, "drop", 0)};
    CB_TRY(check_flags(arguments, error));
    CB_TRY(read_kinds(arguments, &filter.kinds, error));
    cb_world *world;
    CB_TRY(cb_open_world_in_states(arguments, &world, error));
    const cb_status status = answer(arguments, world, &filter, error);
    cb_world_close(world);
    return status;
}

const cb_command cb_command_markup = {
    .name = "markup",
    .operands = {"WORLD"},
    .summary = "List the ledges, perches, swing points and walls near a point",
    .details = "It lists those that reach into the sphere, nearest first, and an empty list exits "
               "with 0. --nearest, --toward and --pin ask for one answer, and exit with 1 if there "
               "is none.",
    .flags = {{.name = "at",
               .kind = CB_FLAG_POINT,
               .value = "X,Y,Z",
               .help = "The centre of the search.",
               .required = true},
              {.name = "radius",
               .kind = CB_FLAG_NUMBER,
               .value = "METRES",
               .help = "How far to look. Default: 15.",
               .least = 0.001,
               .most = CB_MAX_TYPED_M},
              {.name = "kind",
               .kind = CB_FLAG_TEXT,
               .value = "KIND",
               .help = "Only ledge, perch, swing or wall. Repeatable.",
               .repeatable = true},
              {.name = "drop",
               .kind = CB_FLAG_NUMBER,
               .value = "METRES",
               .help = "Only marks with at least this drop.",
               .most = CB_MAX_TYPED_M},
              {.name = "nearest", .kind = CB_FLAG_SWITCH, .help = "Only the nearest."},
              {.name = "toward",
               .kind = CB_FLAG_POINT,
               .value = "X,Y,Z",
               .help = "Only the best in a cone about this direction."},
              {.name = "angle",
               .kind = CB_FLAG_NUMBER,
               .value = "DEGREES",
               .help = "The cone's half angle. Default: 30.",
               .least = 0.001,
               .most = 180},
              {.name = "ideal",
               .kind = CB_FLAG_NUMBER,
               .value = "METRES",
               .help = "The distance that the cone prefers. Default: 0.",
               .most = CB_MAX_TYPED_M},
              {.name = "pin",
               .kind = CB_FLAG_SWITCH,
               .help = "Find the nearest wall in sight to pin a body to instead."},
              CB_STATE_FLAG},
    .examples =
        {"citybake markup world --at 60,10,70 --radius 30 --kind perch",
         "citybake markup world --at 60,10,70 --radius 60 --kind swing --toward 1,1,0 --ideal 25",
         "citybake markup world --at 60,10,70 --pin"},
    .run = run,
};
