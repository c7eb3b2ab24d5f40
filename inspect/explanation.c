#include "inspect/explanation.h"

#include "base/text.h"
#include "inspect/spell.h"
#include "runtime/ground/grid.h"
#include "runtime/world.h"

enum { FIRST_CAUSES = 64 };

const char *cb_cause_name(const cb_nav_cause *cause)
{
    return cause->kind == CB_CAUSE_AREA && !cause->name[0] ? CB_DEFAULT_AREA : cause->name;
}

// What would have to be so, to follow "if".
static char *spell_condition(const cb_nav_cause *cause)
{
    switch (cause->kind) {
    case CB_CAUSE_REGION:
        return cb_format("region \"%s\" were open", cause->name);
    case CB_CAUSE_STATE:
        return cb_format("state \"%s\" were \"%s\"", cause->name, cause->value);
    case CB_CAUSE_AREA:
        return cb_format("area \"%s\" were allowed", cb_cause_name(cause));
    case CB_CAUSE_LINK_KIND:
        return cb_format("links of kind \"%s\" were allowed", cause->name);
    case CB_CAUSE_CUTOUT:
        return cb_format("the obstacle at %s were gone", cb_spell_point(cause->from).text);
    default:
        return cb_format("the one-way link %s\"%s\" from %s to %s led both ways",
                         cause->name[0] ? "" : "of kind ",
                         cause->name[0] ? cause->name : cause->value,
                         cb_spell_point(cause->from).text, cb_spell_point(cause->to).text);
    }
}

static char *spell_gap(const cb_nav_cause *gap)
{
    return cb_format("the two sides come nearest between %s and %s, where the gap is %.2f m wide "
                     "and the goal's side is %.2f m %s",
                     cb_spell_point(gap->from).text, cb_spell_point(gap->to).text, gap->width_m,
                     fabs(gap->rise_m), gap->rise_m < 0 ? "lower" : "higher");
}

static char *spell_why(const cb_nav_why *why, cb_status answer)
{
    if (why->remedy_count == 0) {
        return why->count > 0 ? spell_gap(why->causes)
               : answer == CB_OFF_MESH
                   ? cb_format("an end is over %g m from the navmesh, and no change of region, "
                               "state, cost or obstacle was found to join them",
                               CB_SNAP_M)
                   : cb_format("no cause was found");
    }
    char *text = cb_format("there would be a way");
    for (uint32_t i = 0; text && i < why->count; i++) {
        const cb_nav_cause *cause = &why->causes[i];
        const char *joint = i == 0 ? " if" : cause->remedy == cause[-1].remedy ? " and" : ", or if";
        char *condition = spell_condition(cause);
        char *longer = condition ? cb_format("%s%s %s", text, joint, condition) : NULL;
        free(condition);
        free(text);
        text = longer;
    }
    return text;
}

// An obstacle counts only in a resident zone, and a remedy must not lead into one that did not.
static cb_status load_under_obstacles(cb_world *world, cb_error *error)
{
    const cb_ground *ground = cb_world_ground(world);
    double margin_m = 0;
    for (uint32_t i = 0; i < ground->settings.agent_count; i++) {
        margin_m = fmax(margin_m, ground->settings.agents[i].radius_m + ground->cell_m);
    }
    for (uint32_t i = 0; i < ground->cutouts.capacity; i++) {
        const cb_cutout *cutout = &ground->cutouts.items[i];
        if (cutout->id != 0) {
            const double reach_m = cb_length(cutout->def.size_m) / 2 + cutout->def.radius_m;
            CB_TRY(cb_world_load_near(world, cutout->def.centre, reach_m + 2 * margin_m, error));
        }
    }
    return cb_world_update(world, error);
}

cb_status cb_ask_why(cb_navigator *navigator, cb_vec3 from, cb_vec3 to, cb_status answer,
                     cb_explanation *explanation, cb_error *error)
{
    cb_explanation_free(explanation);
    if (answer == CB_OK) {
        return CB_OK;
    }
    CB_TRY(load_under_obstacles(navigator->world, error));
    cb_nav_why *why = &explanation->why;
    do {
        const uint32_t capacity = CB_MAX(why->count, FIRST_CAUSES);
        free(why->causes);
        *why = (cb_nav_why){sizeof *why, capacity, .causes = calloc(capacity, sizeof *why->causes)};
        const cb_status status = why->causes
                                     ? cb_nav_explain(navigator->query, from, to, why, error)
                                     : CB_FAIL_MEMORY(error);
        if (status < CB_OK) {
            return status;
        }
    } while (why->count > why->capacity);
    explanation->sentence = spell_why(why, answer);
    return explanation->sentence ? CB_OK : CB_FAIL_MEMORY(error);
}

void cb_explanation_free(cb_explanation *explanation)
{
    free(explanation->why.causes);
    free(explanation->sentence);
    explanation->why = (cb_nav_why){0};
    explanation->sentence = NULL;
}
