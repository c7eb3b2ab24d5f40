#include "builders/lanes/lane_builder.h"

#include "builders/lanes/draft.h"

#define MAX_ROADS_KM 20000.0

static uint32_t layer_count(const cb_scene *scene)
{
    (void)scene;
    return 0;
}

static double total_km(const cb_life *life)
{
    double total_m = 0;
    for (size_t i = 0; i < life->roads.count; i++) {
        const cb_scene_road *road = &life->roads.items[i];
        const cb_vec3 *points = &life->points.items[road->first_point];
        for (uint32_t k = 1; k < road->point_count; k++) {
            total_m += cb_distance(points[k - 1], points[k]) * (road->lanes[0] + road->lanes[1]);
        }
    }
    return total_m / 1000;
}

static bool make_ways(cb_lane_draft *draft)
{
    bool ok;
    do {
        ok = cb_lane_draft_set_back(draft) && cb_lane_draft_lay(draft) &&
             cb_lane_draft_join(draft) && cb_lane_draft_separate(draft);
        draft->round++;
    } while (ok && draft->must_lay_again);
    return ok;
}

static bool write_graph(const cb_lane_draft *draft, cb_output *output)
{
    if (draft->lanes.count == 0) {
        return true;
    }
    const cb_lanes graph = cb_lane_draft_graph(draft);
    cb_writer *content = cb_output_add(output, CB_CHUNK_LANES, CB_LANES_VERSION);
    if (content) {
        cb_lanes_write(&graph, content);
    }
    return content && !content->failed;
}

static cb_status link_lanes(const cb_link_input *input, cb_output *output, cb_strings *warnings,
                            cb_error *error)
{
    cb_lane_draft draft = {.input = input, .life = &input->scene->life, .warnings = warnings};
    const double km = total_km(draft.life);
    if (km > MAX_ROADS_KM) {
        return CB_FAIL(error, CB_ERR_INPUT,
                       "the roads have %.0f km of lanes, and the limit is %.0f", km, MAX_ROADS_KM);
    }
    const bool ok = cb_lane_draft_cut(&draft) && make_ways(&draft) &&
                    cb_lane_draft_checkpoints(&draft) && cb_lane_draft_share(&draft) &&
                    write_graph(&draft, output);
    cb_lane_draft_free(&draft);
    if (draft.is_too_tangled) {
        return CB_FAIL(error, CB_ERR_INPUT,
                       "the roads meet in more than %d places; look for many copies of one road",
                       CB_MAX_ROAD_MEETINGS);
    }
    return ok ? CB_OK : CB_FAIL_MEMORY(error);
}

const cb_builder cb_lane_builder = {
    .name = "lanes",
    .version = 1,
    .layer_count = layer_count,
    .link = link_lanes,
};
