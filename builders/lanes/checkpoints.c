// Finds the parts of the ways that lie in each checkpoint.
#include "builders/lanes/draft.h"

#define STEP_M 0.1
#define BUMPER_M 0.5 // Above the road, so that a box which stands on it is met.

static cb_vec3 bumper_at(const cb_lanes *graph, const cb_lane_course *course, double along_m)
{
    return cb_add(cb_course_point(course, along_m),
                  cb_add(graph->origin, (cb_vec3){0, BUMPER_M, 0}));
}

// From the first place within it to the last. False if there is none.
static bool find_span(const cb_lane_draft *draft, const cb_lanes *graph,
                      const cb_lane_course *course, const cb_extent *extent, cb_way_span *span)
{
    bool is_found = false;
    for (double along_m = 0; along_m <= course->length_m;) {
        const cb_vec3 at = bumper_at(graph, course, along_m);
        if (cb_extent_holds(draft->life, extent, at)) {
            span->from_m = is_found ? span->from_m : (float)along_m;
            span->to_m = (float)along_m;
            is_found = true;
        }
        along_m += fmax(cb_box_distance(extent->bounds, at), STEP_M);
    }
    return is_found;
}

static bool add_spans(cb_lane_draft *draft, const cb_lanes *graph, uint32_t way, bool *is_met)
{
    const cb_lane_course course = cb_course_of(graph, way);
    const cb_vec3 start = bumper_at(graph, &course, 0);
    for (size_t i = 0; i < draft->life->checkpoints.count; i++) {
        const cb_scene_checkpoint *checkpoint = &draft->life->checkpoints.items[i];
        cb_way_span span = {.way = way, .speed_m_s = (float)checkpoint->speed_m_s};
        const cb_vec3 reach = {course.length_m, course.length_m, course.length_m};
        if (cb_boxes_meet(checkpoint->extent.bounds,
                          (cb_box){cb_sub(start, reach), cb_add(start, reach)}) &&
            find_span(draft, graph, &course, &checkpoint->extent, &span)) {
            is_met[i] = true;
            if (!cb_whens_add_condition(draft->input->whens, draft->input->scene,
                                        checkpoint->condition, &span.when) ||
                !CB_PUSH(draft->spans, span)) {
                return false;
            }
        }
    }
    return true;
}

bool cb_lane_draft_checkpoints(cb_lane_draft *draft)
{
    const cb_lanes graph = cb_lane_draft_graph(draft);
    const size_t count = draft->life->checkpoints.count;
    bool *is_met = cb_allocate(NULL, count, sizeof *is_met);
    bool ok = is_met != NULL;
    for (uint32_t way = 0; ok && count > 0 && way < cb_way_count(&graph); way++) {
        ok = add_spans(draft, &graph, way, is_met);
    }
    for (size_t i = 0; ok && i < count; i++) {
        const cb_scene_checkpoint *checkpoint = &draft->life->checkpoints.items[i];
        const cb_box bounds = checkpoint->extent.bounds;
        ok = is_met[i] || cb_lane_draft_warn(
                              draft, checkpoint->source,
                              "this checkpoint meets no lane, so it changes nothing; it must hold "
                              "a lane's middle, 0.5 m above the road",
                              cb_lerp(bounds.min, bounds.max, 0.5));
    }
    free(is_met);
    return ok;
}
