#include "cli/reports/site_faults.h"

#include "base/maths.h"
#include "cli/emit.h"
#include "cli/print.h"
#include "inspect/sources/site_faults.h"

static void keep_those_asked_for(const cb_arguments *arguments, const cb_world *world,
                                 cb_site_faults *faults)
{
    size_t kept = 0;
    for (size_t i = 0; i < faults->count; i++) {
        const double distance_m = cb_distance(faults->items[i].at, cb_flag_point(arguments, "at"));
        if (distance_m <= cb_flag_number(arguments, "radius", 0) &&
            distance_m >= cb_flag_number(arguments, "beyond", 0) &&
            cb_site_fault_holds(world, &faults->items[i])) {
            faults->items[kept++] = faults->items[i];
        }
    }
    faults->count = kept;
}

static void emit_faults(const cb_site_faults *faults)
{
    cb_emitter out = {0};
    cb_emit_object(&out, NULL);
    cb_emit_array(&out, "spawns");
    for (size_t i = 0; i < faults->count; i++) {
        cb_error cause;
        cb_site_fault_spell(&faults->items[i], &cause);
        cb_emit_object(&out, NULL);
        cb_emit_text(&out, "name", faults->items[i].name);
        cb_emit_point(&out, "position", faults->items[i].at);
        cb_emit_text(&out, "cause", cause.message);
        cb_emit_end(&out);
    }
    cb_emit_end(&out);
    cb_emit_end(&out);
}

static void print_faults(const cb_site_faults *faults)
{
    if (faults->count == 0) {
        puts("No site there failed its checks in this state.");
    }
    for (size_t i = 0; i < faults->count; i++) {
        cb_error cause;
        cb_site_fault_spell(&faults->items[i], &cause);
        cb_print_line(stdout, "%s at %s: %s", faults->items[i].name,
                      cb_spell_point(faults->items[i].at).text, cause.message);
    }
}

cb_status cb_answer_site_faults(const cb_arguments *arguments, const cb_world *world,
                                cb_error *error)
{
    if (cb_flag_given(arguments, "kind") || cb_flag_given(arguments, "district") ||
        cb_flag_given(arguments, "tag")) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "--off: it takes no --kind, --district or --tag");
    }
    cb_world_faults faults = {0};
    const cb_status status = cb_world_faults_read(world, &faults, error);
    if (status == CB_OK) {
        keep_those_asked_for(arguments, world, &faults.list);
        (cb_flag_given(arguments, "json") ? emit_faults : print_faults)(&faults.list);
    }
    cb_world_faults_free(&faults);
    return status;
}
