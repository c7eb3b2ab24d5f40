// Meshes with far more triangles than their size, or their distance from any player, can show. A
// mesh is judged by the placing that best excuses it.
#include "inspect/check/ground_survey.h"
#include "inspect/check/wording.h"

// For 1,080 lines over 60 degrees: how many pixels a metre covers from a metre away.
static const double focal_pixels = 935;

typedef struct mesh_use {
    cb_culprit largest, nearest;
    double surface_m2;         // Of the largest's bounds.
    double pixels, distance_m; // That the one which looks largest can cover, and from how far.
    uint8_t *holds;            // By setting: it is placed there.
} mesh_use;

typedef struct judge {
    cb_checker *checker;
    cb_origins origins;
    mesh_use *uses;           // By shape.
    CB_ARRAY(cb_box) grounds; // The bounds of each tile's reached ground.
} judge;

static double surface_of(cb_box box)
{
    const cb_vec3 size = cb_sub(box.max, box.min);
    return 2 * (size.x * size.y + size.y * size.z + size.z * size.x);
}

static int compare_boxes(const void *a, const void *b)
{
    const cb_box *left = a, *right = b;
    const cb_vec3 low = cb_sub(left->min, right->min), high = cb_sub(left->max, right->max);
    const double differences[] = {low.x, low.z, low.y, high.x, high.z, high.y};
    for (size_t i = 0; i < CB_COUNT_OF(differences); i++) {
        if (differences[i] != 0) {
            return CB_COMPARE(differences[i], 0);
        }
    }
    return 0;
}

static cb_status note_ground(void *user, const cb_ground_survey *survey, cb_error *error)
{
    judge *self = user;
    for (size_t i = 0; i < survey->shores->tiles.count; i++) {
        cb_box box = survey->shores->tiles.items[i].reached;
        box.max.y += survey->agent->height_m;
        if (!cb_box_is_empty(box) && !CB_PUSH(self->grounds, box)) {
            return CB_FAIL_MEMORY(error);
        }
    }
    self->grounds.count =
        cb_sort_unique(self->grounds.items, self->grounds.count, sizeof(cb_box), compare_boxes);
    return CB_OK;
}

// It errs on the near side. Without any ground it is zero.
static double distance_from_ground(const judge *self, cb_box box)
{
    const cb_vec3 half = cb_scale(cb_sub(box.max, box.min), 0.5), middle = cb_box_middle(box);
    double least_m = self->grounds.count > 0 ? INFINITY : 0;
    for (size_t i = 0; least_m > 0 && i < self->grounds.count; i++) {
        const cb_box ground = self->grounds.items[i];
        const cb_box grown = {cb_sub(ground.min, half), cb_add(ground.max, half)};
        least_m = fmin(least_m, cb_box_distance(grown, middle));
    }
    return least_m;
}

static bool note_settings(const judge *self, const cb_origin *object, mesh_use *use)
{
    const size_t count = self->checker->setting_count;
    use->holds = use->holds ? use->holds : cb_allocate(NULL, count, 1);
    for (size_t i = 0; use->holds && i < count; i++) {
        use->holds[i] |= cb_when_holds(&self->origins.head.states, object->when,
                                       self->checker->settings[i].values);
    }
    return use->holds != NULL;
}

static cb_status note_object(void *user, const cb_origin *object, cb_error *error)
{
    const judge *self = user;
    const cb_check_limits *limits = &self->origins.head.limits;
    if (!(object->affects & CB_AFFECTS_ART) ||
        object->triangles <= CB_MIN(limits->triangles_allowed, limits->far_triangles)) {
        return CB_OK;
    }
    mesh_use *use = &self->uses[object->shape];
    if (!note_settings(self, object, use)) {
        return CB_FAIL_MEMORY(error);
    }
    const double surface_m2 = surface_of(object->bounds);
    if (!use->largest.asset || surface_m2 > use->surface_m2) {
        use->surface_m2 = surface_m2;
        CB_TRY(cb_culprit_set(&use->largest, object, error));
    }
    if (object->triangles <= limits->far_triangles || use->pixels >= object->triangles) {
        return CB_OK;
    }
    // At most half of a box's surface faces the eye.
    const double distance_m = distance_from_ground(self, object->bounds);
    const double pixels =
        distance_m > 0 ? surface_m2 / 2 * pow(focal_pixels / distance_m, 2) : INFINITY;
    if (use->nearest.asset && pixels <= use->pixels) {
        return CB_OK;
    }
    use->pixels = pixels;
    use->distance_m = distance_m;
    return cb_culprit_set(&use->nearest, object, error);
}

// Frees the message, which may be NULL if memory ran out.
static cb_status report(const judge *self, size_t shape, const cb_culprit *placing, char *message,
                        cb_error *error)
{
    const cb_sighting sighting = {.subject = self->origins.head.shapes.items[shape].asset,
                                  .message = message,
                                  .severity = CB_SEVERITY_WARNING,
                                  .has_place = true,
                                  .at = cb_box_middle(placing->bounds),
                                  .asset = placing->asset,
                                  .source = placing->source};
    cb_status status = message ? CB_OK : CB_FAIL_MEMORY(error);
    for (size_t i = 0; status == CB_OK && i < self->checker->setting_count; i++) {
        if (self->uses[shape].holds[i]) {
            status = cb_checker_report(self->checker, &sighting, i, error);
        }
    }
    free(message);
    return status;
}

static cb_status judge_shape(const judge *self, size_t index, cb_error *error)
{
    const cb_check_limits *limits = &self->origins.head.limits;
    const cb_origin_shape *shape = &self->origins.head.shapes.items[index];
    const mesh_use *use = &self->uses[index];
    const double allowed =
        CB_MAX(limits->triangles_allowed, limits->triangles_per_m2 * use->surface_m2);
    if (use->largest.asset && shape->triangles > allowed) {
        const cb_vec3 size = cb_sub(use->largest.bounds.max, use->largest.bounds.min);
        char *message =
            cb_format("%s has a mesh of %u triangles that is at most %.2g m across, "
                      "where %.0f are allowed.",
                      shape->asset, shape->triangles, fmax(size.x, fmax(size.y, size.z)), allowed);
        return report(self, index, &use->largest, message, error);
    }
    if (use->nearest.asset && shape->triangles > use->pixels) {
        char *message = cb_format("%s has a mesh of %u triangles, but from the nearest ground that "
                                  "can be reached, %.0f m away, it covers at most %.0f pixels.",
                                  shape->asset, shape->triangles, use->distance_m, use->pixels);
        return report(self, index, &use->nearest, message, error);
    }
    return CB_OK;
}

static cb_status judge_all(judge *self, cb_writer *covered, cb_error *error)
{
    CB_TRY(cb_origins_open(self->checker->store, &self->origins, error));
    const cb_origins_head *head = &self->origins.head;
    self->uses = cb_allocate(NULL, head->shapes.count, sizeof *self->uses);
    if (!self->uses) {
        return CB_FAIL_MEMORY(error);
    }
    size_t placed = 0, surveys = 0;
    bool has_heavy = false;
    for (size_t i = 0; i < head->shapes.count; i++) {
        placed += *head->shapes.items[i].asset != 0;
        has_heavy |= head->shapes.items[i].triangles > head->limits.far_triangles;
    }
    if (has_heavy) {
        CB_TRY(cb_ground_survey_run(self->checker, &self->origins, INFINITY, note_ground, self,
                                    &surveys, error));
    }
    CB_TRY(cb_origins_visit(&self->origins, NULL, NULL, note_object, self, error));
    for (size_t i = 0; i < head->shapes.count; i++) {
        CB_TRY(judge_shape(self, i, error));
    }
    if (self->origins.is_present) {
        cb_write_count(covered, placed, "mesh", "meshes");
    } else {
        cb_writer_format(covered, "nothing: the world has no file of origins");
    }
    return CB_OK;
}

static cb_status run(cb_checker *checker, cb_writer *covered, cb_error *error)
{
    judge self = {.checker = checker};
    const cb_status status = judge_all(&self, covered, error);
    for (size_t i = 0; self.uses && i < self.origins.head.shapes.count; i++) {
        cb_culprit_free(&self.uses[i].largest);
        cb_culprit_free(&self.uses[i].nearest);
        free(self.uses[i].holds);
    }
    free(self.uses);
    free(self.grounds.items);
    cb_origins_close(&self.origins);
    return status;
}

const cb_check cb_detail_check = {"detail",
                                  "A mesh that is far too detailed for its size or distance", run};
