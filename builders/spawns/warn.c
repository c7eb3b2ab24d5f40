#include "builders/spawns/warn.h"

#include <string.h>

// For spawns, and again for rules.
enum { MAX_LINES = 20, MAX_TERMS = 3 };

// How far over a slot the object that buries it is looked for.
#define KNEE_M 0.5

typedef struct line {
    const cb_blamed_site *site;
    size_t count;
    cb_vec3 slot;
    uint8_t *values; // One state in which it is off.
    const cb_instance *culprit;
} line;

static int compare_sites(const void *left, const void *right)
{
    const cb_blamed_site *a = left, *b = right;
    if (a->rule != b->rule) {
        return a->rule && b->rule ? CB_COMPARE(a->rule, b->rule) : CB_COMPARE(!b->rule, !a->rule);
    }
    const int by_when = CB_COMPARE(a->fault.when, b->fault.when);
    const int by_name = strcmp(a->fault.name, b->fault.name);
    return (a->rule && by_when != 0) || by_name == 0 ? by_when : by_name;
}

// Without slots, it is the site's origin that failed.
static bool names_slot(const cb_scene *scene, const cb_blamed_site *site)
{
    return site->asset != CB_NO_ASSET && cb_site_cause_has_slot(site->fault.cause) &&
           scene->life.assets.items[site->asset].slots.count > 0;
}

static cb_vec3 place_of_slot(const cb_scene *scene, const cb_blamed_site *site)
{
    if (!names_slot(scene, site)) {
        return site->fault.at;
    }
    double sine, cosine;
    cb_sin_cos_degrees(site->yaw_degrees, &sine, &cosine);
    const cb_transform frame = {{cosine, 0, -sine}, {0, 1, 0}, {sine, 0, cosine}, site->fault.at};
    return cb_transform_point(
        &frame, scene->life.assets.items[site->asset].slots.items[site->fault.slot].at);
}

static bool begin_line(const cb_link_input *input, const cb_blamed_site *site, line *out)
{
    *out = (line){site, 1, place_of_slot(input->scene, site),
                  cb_allocate(NULL, input->scene->states.count, 1), NULL};
    if (out->values && site->fault.when != CB_ALWAYS) {
        size_t count;
        const cb_state_test *test = cb_whens_tests(input->whens, site->fault.when, &count);
        do {
            out->values[test->state] = (uint8_t)__builtin_ctzll(test->values);
        } while (!test++->ends_term);
    }
    return out->values != NULL;
}

static double volume_of(const cb_scene *scene, const cb_instance *instance)
{
    const cb_box box = scene->meshes.items[instance->mesh].mesh.bounds;
    const cb_vec3 size = cb_sub(box.max, box.min);
    return fabs(size.x * size.y * size.z * cb_transform_determinant(&instance->transform));
}

// The least object whose bounds hold the slot, which is most likely what took its ground.
static void find_culprits(const cb_scene *scene, line *lines, size_t count)
{
    for (size_t i = 0; count > 0 && i < scene->instances.count; i++) {
        const cb_instance *instance = &scene->instances.items[i];
        const cb_box box =
            cb_transform_box(&instance->transform, scene->meshes.items[instance->mesh].mesh.bounds);
        for (line *each = lines; each < lines + count; each++) {
            const cb_vec3 knee = {each->slot.x, each->slot.y + KNEE_M, each->slot.z};
            if (knee.x >= box.min.x && knee.x <= box.max.x && cb_box_distance(box, knee) == 0 &&
                each->site->fault.cause <= CB_CAUSE_IN_SOLID &&
                instance->affects & (CB_AFFECTS_NAV | CB_AFFECTS_COLLISION) &&
                cb_scene_condition_holds(scene, instance->condition, each->values) &&
                (!each->culprit || volume_of(scene, instance) < volume_of(scene, each->culprit))) {
                each->culprit = instance;
            }
        }
    }
}

// Such as "when act=2|3 and gate=shut, or war=on".
static void tell_when(const cb_link_input *input, uint32_t when, cb_writer *text)
{
    size_t count = 0, terms = 0;
    const cb_state_test *tests =
        when == CB_ALWAYS ? NULL : cb_whens_tests(input->whens, when, &count);
    const char *joint = "when ";
    for (size_t i = 0; i < count && terms < MAX_TERMS; i++) {
        const cb_state *state = &input->scene->states.items[tests[i].state];
        cb_writer_format(text, "%s%s", joint, state->name);
        joint = "=";
        for (size_t k = 0; k < state->values.count; k++) {
            if (tests[i].values >> k & 1) {
                cb_writer_format(text, "%s%s", joint, state->values.items[k]);
                joint = "|";
            }
        }
        joint = tests[i].ends_term ? ", or " : " and ";
        terms += tests[i].ends_term;
        cb_writer_format(text, "%s",
                         terms == MAX_TERMS && i + 1 < count ? ", and in other states" : "");
    }
    cb_writer_format(text, "%s", count == 0 ? "in every state" : "");
}

static void tell_cause(const cb_scene *scene, const line *told, cb_writer *text)
{
    const cb_blamed_site *site = told->site;
    if (names_slot(scene, site)) {
        const cb_scene_asset *asset = &scene->life.assets.items[site->asset];
        cb_writer_format(text, "slot %u (\"%s\") of \"%s\"", site->fault.slot + 1U,
                         asset->slots.items[site->fault.slot].role, asset->name);
    } else {
        cb_writer_format(text, "it");
    }
    cb_writer_format(text, ", at %.2f,%.2f,%.2f, %s", told->slot.x, told->slot.y, told->slot.z,
                     cb_site_cause_text(site->fault.cause));
    if (told->culprit) {
        cb_writer_format(text, "; it lies within the bounds of ");
        cb_scene_describe(scene, told->culprit->source, text);
    }
}

static bool tell(const cb_link_input *input, const line *told, cb_strings *warnings)
{
    const cb_blamed_site *site = told->site;
    cb_writer text = {0};
    cb_scene_describe(input->scene, site->source, &text);
    cb_writer_format(&text, ": site \"%s\" ", site->fault.name);
    if (told->count > 1) {
        cb_writer_format(&text, "and %zu more of its sites ", told->count - 1);
    }
    cb_writer_format(&text, "%s off ", told->count > 1 ? "are" : "is");
    tell_when(input, site->fault.when, &text);
    cb_writer_format(&text, "%s", told->count > 1 ? "; for the first, " : ": ");
    tell_cause(input->scene, told, &text);
    const bool kept = !text.failed && cb_strings_add(warnings, "%s", (const char *)text.data);
    cb_writer_free(&text);
    return kept;
}

bool cb_sites_warn(const cb_link_input *input, cb_blamed_site *sites, size_t count,
                   cb_strings *warnings)
{
    cb_sort(sites, count, sizeof *sites, compare_sites);
    line lines[2 * MAX_LINES];
    size_t line_count = 0, by_kind[2] = {0}, untold = 0;
    bool kept = true;
    for (size_t i = 0; kept && i < count; i++) {
        const cb_blamed_site *site = &sites[i],
                             *last = line_count ? lines[line_count - 1].site : NULL;
        if (last && site->rule && site->rule == last->rule &&
            site->fault.when == last->fault.when) {
            lines[line_count - 1].count++;
        } else if (by_kind[site->rule != NULL]++ < MAX_LINES) {
            kept = begin_line(input, site, &lines[line_count++]);
        } else {
            untold++;
        }
    }
    find_culprits(input->scene, lines, kept ? line_count : 0);
    for (size_t i = 0; i < line_count; i++) {
        kept = kept && tell(input, &lines[i], warnings);
        free(lines[i].values);
    }
    return kept &&
           (untold == 0 ||
            cb_strings_add(
                warnings,
                "%zu more times, a site is off in some states; `citybake spawns --off` lists them",
                untold));
}
