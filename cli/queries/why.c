#include "cli/queries/why.h"

#include <stdio.h>

static const char *const kind_names[] = {[CB_CAUSE_REGION] = "region",
                                         [CB_CAUSE_STATE] = "state",
                                         [CB_CAUSE_ONE_WAY] = "one_way",
                                         [CB_CAUSE_AREA] = "area",
                                         [CB_CAUSE_LINK_KIND] = "link_kind",
                                         [CB_CAUSE_CUTOUT] = "obstacle",
                                         [CB_CAUSE_GAP] = "gap"};

static void emit_cause(cb_emitter *out, const cb_nav_cause *cause)
{
    cb_emit_object(out, NULL);
    cb_emit_text(out, "kind", kind_names[cause->kind]);
    if (cause->kind == CB_CAUSE_GAP) {
        cb_emit_metres(out, "width", cause->width_m);
        cb_emit_metres(out, "height", cause->rise_m);
    } else {
        cb_emit_count(out, "remedy", cause->remedy);
    }
    if (cb_cause_name(cause)[0]) {
        cb_emit_text(out, "name", cb_cause_name(cause));
    }
    if (cause->kind == CB_CAUSE_STATE || cause->kind == CB_CAUSE_ONE_WAY) {
        cb_emit_text(out, cause->kind == CB_CAUSE_STATE ? "value" : "link_kind", cause->value);
    }
    cb_emit_point(out, "at", cb_lerp(cause->from, cause->to, 0.5));
    if (cause->kind == CB_CAUSE_GAP || cause->kind == CB_CAUSE_ONE_WAY ||
        cause->kind == CB_CAUSE_LINK_KIND) {
        cb_emit_point(out, "from", cause->from);
        cb_emit_point(out, "to", cause->to);
    }
    cb_emit_end(out);
}

void cb_emit_why(cb_emitter *out, const cb_explanation *explanation)
{
    if (!explanation->sentence) {
        cb_emit_text(out, "why", NULL);
        return;
    }
    cb_emit_object(out, "why");
    cb_emit_text(out, "text", explanation->sentence);
    cb_emit_array(out, "causes");
    for (uint32_t i = 0; i < explanation->why.count; i++) {
        emit_cause(out, &explanation->why.causes[i]);
    }
    cb_emit_end(out);
    cb_emit_end(out);
}

static void label(const cb_nav_cause *cause, char *text, size_t size)
{
    switch (cause->kind) {
    case CB_CAUSE_REGION:
        snprintf(text, size, "Closed: %.48s", cause->name);
        break;
    case CB_CAUSE_STATE:
        snprintf(text, size, "Needs %.26s = %.26s", cause->name, cause->value);
        break;
    case CB_CAUSE_ONE_WAY:
        snprintf(text, size, "One way: %.48s", cause->name[0] ? cause->name : cause->value);
        break;
    case CB_CAUSE_CUTOUT:
        snprintf(text, size, "Obstacle");
        break;
    case CB_CAUSE_GAP:
        snprintf(text, size, "Gap: %.2f m wide, %.2f m %s", cause->width_m, fabs(cause->rise_m),
                 cause->rise_m < 0 ? "down" : "up");
        break;
    default:
        snprintf(text, size, "Not allowed: %.48s", cb_cause_name(cause));
    }
}

cb_callout *cb_explanation_callouts(const cb_explanation *explanation)
{
    cb_callout *callouts = cb_allocate(NULL, explanation->why.count, sizeof *callouts);
    for (uint32_t i = 0; callouts && i < explanation->why.count; i++) {
        const cb_nav_cause *cause = &explanation->why.causes[i];
        callouts[i] = (cb_callout){.from = cause->from, .to = cause->to};
        label(cause, callouts[i].text, sizeof callouts[i].text);
    }
    return callouts;
}
