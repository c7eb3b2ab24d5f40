// Joins the lanes across each junction, and gives its roads their signals.
#include "base/random.h"
#include "builders/lanes/draft.h"

#define AHEAD_COSINE 0.64      // Of 50 degrees: a road within it is straight on.
#define OPPOSITE_COSINE (-0.8) // Two roads that face each other so nearly share a phase.
#define LEAST_LOOP_M 4.0       // The handle of a turn that doubles back.
#define WIDEST_JUNCTION_M 150.0

enum { STEPS_PER_KNOT = 4, MAX_PHASES = 8 };

typedef struct gate {
    uint32_t road;
    uint32_t first_in, in_count, first_out, out_count;
    cb_way_pose pose; // Where its lanes end, facing away.
} gate;

typedef struct joiner {
    cb_lane_draft *draft;
    gate gates[CB_MAX_ARMS];
    size_t count;
} joiner;

// So that like turns come out equal wherever they lie, and share a shape.
static float rounded(double value)
{
    return (float)(round(value * 64) / 64);
}

// Where the two lanes' lines meet ahead, the curve is close to an arc of an ellipse.
static void choose_handles(cb_turn_shape *shape, cb_way_pose from, cb_way_pose to)
{
    const cb_vec3 u = cb_level_unit(from.facing), v = cb_level_unit(to.facing);
    const cb_vec3 chord = cb_sub(to.at, from.at);
    const double chord_m = cb_length(chord), sine = cb_level_cross(u, v),
                 cosine = cb_level_dot(u, v);
    double first = cosine < -0.5 ? fmax(chord_m * 2 / 3, LEAST_LOOP_M) : chord_m / 3,
           second = first;
    if (fabs(sine) > 0.25 && cosine > -0.8) {
        const double a = cb_level_cross(chord, v) / sine, b = cb_level_cross(u, chord) / sine;
        const double half = sqrt((1 + cosine) / 2), share = 4 * half / (3 * (1 + half));
        if (a > 1 && b > 1) {
            first = a * share;
            second = b * share;
        }
    }
    shape->handles_m[0] = rounded(first);
    shape->handles_m[1] = rounded(second);
}

static void measure(cb_turn_shape *shape, const cb_turn *turn, const cb_lanes *graph)
{
    enum { STEPS = CB_TURN_KNOTS * STEPS_PER_KNOT };
    const cb_lane_course course = cb_course_of_turn(graph, turn);
    double along_m[STEPS + 1] = {0};
    cb_vec3 at = course.controls[0], direction = {0};
    for (int i = 1; i <= STEPS; i++) {
        const cb_vec3 next = cb_course_curve(&course, (double)i / STEPS), step = cb_sub(next, at);
        const double bend = i > 1 ? cb_distance(cb_level_unit(step), direction) : 0;
        along_m[i] = along_m[i - 1] + cb_length(step);
        shape->speed_m_s = cb_bend_speed(shape->speed_m_s, cb_length(step), bend);
        direction = cb_level_unit(step);
        at = next;
    }
    shape->speed_m_s = rounded(shape->speed_m_s);
    shape->length_m = rounded(along_m[STEPS]);
    for (size_t i = 1; shape->length_m > 0 && i < CB_TURN_KNOTS; i++) {
        shape->knots[i - 1] =
            (uint8_t)lround(along_m[i * STEPS_PER_KNOT] / along_m[STEPS] * UINT8_MAX);
    }
}

static bool add_turn(joiner *j, const gate *in, uint32_t lane, const gate *out, uint32_t beyond)
{
    cb_lane_draft *draft = j->draft;
    const double limit =
        fmin(cb_road_of(draft, in->road)->speed_m_s, cb_road_of(draft, out->road)->speed_m_s);
    if (!CB_PUSH(draft->shapes,
                 (cb_turn_shape){.speed_m_s = (float)limit, .turns_back = in == out})) {
        return false;
    }
    const cb_lanes graph = cb_lane_draft_graph(draft);
    const cb_turn turn = {.from = in->first_in + lane,
                          .to = out->first_out + CB_MIN(beyond, out->out_count - 1),
                          .junction = graph.junction_count,
                          .shape = graph.shape_count - 1};
    cb_turn_shape *shape = &graph.shapes[turn.shape];
    const cb_lane_course from = cb_course_of(&graph, turn.from), to = cb_course_of(&graph, turn.to);
    choose_handles(shape, cb_course_pose(&from, from.length_m), cb_course_pose(&to, 0));
    measure(shape, &turn, &graph);
    return shape->length_m < 1 || CB_PUSH(draft->turns, turn);
}

static bool leads_to(const joiner *j, const gate *in, const gate *out)
{
    return in != out && out->out_count > 0 && cb_roads_coexist(j->draft, in->road, out->road);
}

static bool is_ahead(const gate *in, const gate *out)
{
    return -cb_level_dot(in->pose.facing, out->pose.facing) > AHEAD_COSINE;
}

// Lane for lane, and from the outermost to those that the road ahead adds.
static bool carry_on(joiner *j, const gate *in, uint32_t lane, const gate *out)
{
    bool ok = add_turn(j, in, lane, out, lane);
    for (uint32_t i = lane + 1; ok && lane + 1 == in->in_count && i < out->out_count; i++) {
        ok = add_turn(j, in, lane, out, i);
    }
    return ok;
}

// Where a road goes on ahead, only its outermost lane turns right and its innermost left.
// Otherwise each half of the lanes takes its own side, and all take a road that is the only one.
static bool join_lane(joiner *j, const gate *in, uint32_t lane)
{
    bool goes_ahead = false, sides[2] = {false, false};
    for (const gate *out = j->gates; out < j->gates + j->count; out++) {
        if (leads_to(j, in, out)) {
            goes_ahead = goes_ahead || is_ahead(in, out);
            sides[cb_level_cross(in->pose.facing, out->pose.facing) > 0] = true;
        }
    }
    const uint32_t from_outside = in->in_count - 1 - lane;
    const uint32_t turning = goes_ahead ? 1 : (in->in_count + 1) / 2;
    bool ok = true;
    for (const gate *out = j->gates; ok && out < j->gates + j->count; out++) {
        const bool is_left = cb_level_cross(in->pose.facing, out->pose.facing) > 0;
        if (!leads_to(j, in, out)) {
            continue;
        }
        if (is_ahead(in, out) || (!goes_ahead && !sides[!is_left])) {
            ok = carry_on(j, in, lane, out);
        } else if (is_left && lane < turning) {
            ok = add_turn(j, in, lane, out, lane);
        } else if (!is_left && from_outside < turning) {
            ok = add_turn(j, in, lane, out,
                          out->out_count - 1 - CB_MIN(from_outside, out->out_count - 1));
        }
    }
    const bool may_turn_back = in->out_count > 0 && (lane == 0 || j->count <= 2);
    return ok && (!may_turn_back || add_turn(j, in, lane, in, lane));
}

// Roads that face each other share a phase. One that only leads away has none of its own.
static int number_phases(const joiner *j, int *phases)
{
    int count = 0;
    for (size_t i = 0; i < j->count; i++) {
        phases[i] = -1;
    }
    for (size_t i = 0; i < j->count; i++) {
        if (phases[i] >= 0 || j->gates[i].in_count == 0) {
            continue;
        }
        for (size_t k = 0; k < j->count; k++) {
            const double cosine = cb_level_dot(j->gates[i].pose.facing, j->gates[k].pose.facing);
            if (phases[k] < 0 && (k == i || cosine < OPPOSITE_COSINE || cosine > 0.99)) {
                phases[k] = count % MAX_PHASES;
            }
        }
        count++;
    }
    return CB_MIN(count, MAX_PHASES);
}

static void add_signals(joiner *j, cb_vec3 centre)
{
    bool is_asked = false;
    for (size_t i = 0; i < j->count; i++) {
        is_asked = is_asked || cb_road_of(j->draft, j->gates[i].road)->signals;
    }
    int phases[CB_MAX_ARMS];
    const int count = number_phases(j, phases);
    if (!is_asked || j->count < 3 || count < 2) {
        return;
    }
    const uint64_t offset_s =
        cb_scramble((uint64_t)llround(centre.x) << 32 ^ (uint64_t)llround(centre.z)) >> 8;
    for (size_t i = 0; i < j->count; i++) {
        const gate *g = &j->gates[i];
        const cb_signal signal = {(uint8_t)count,
                                  (uint8_t)((offset_s + (uint64_t)phases[i] * CB_PHASE_S) %
                                            ((uint64_t)count * CB_PHASE_S))};
        for (uint32_t k = 0; phases[i] >= 0 && k < g->in_count + g->out_count; k++) {
            const bool is_in = k < g->in_count;
            j->draft->lanes.items[is_in ? g->first_in + k : g->first_out + k - g->in_count]
                .signals[is_in] = signal;
        }
    }
}

static gate gate_of(const cb_lane_draft *draft, cb_junction_arm arm)
{
    const cb_draft_stretch *s = &draft->stretches.items[arm.stretch];
    return (gate){s->road,
                  s->first_lanes[!arm.end],
                  s->lane_counts[!arm.end],
                  s->first_lanes[arm.end],
                  s->lane_counts[arm.end],
                  cb_arm_pose(draft, arm, s->setbacks_m[arm.end])};
}

static bool add_junction(joiner *j, uint32_t first_turn)
{
    cb_lane_draft *draft = j->draft;
    cb_vec3 centre = {0};
    for (size_t i = 0; i < j->count; i++) {
        centre = cb_add(centre, cb_scale(j->gates[i].pose.at, 1.0 / (double)j->count));
    }
    cb_junction junction = {.first_turn = first_turn,
                            .turn_count = (uint32_t)draft->turns.count - first_turn};
    if (junction.turn_count > CB_MAX_JUNCTION_TURNS) {
        draft->turns.count = first_turn;
        return cb_road_warn(draft, j->gates[0].road, CB_ROAD_TANGLED, centre);
    }
    double reach_m = 0;
    for (size_t i = 0; i < j->count; i++) {
        const cb_scene_road *road = cb_road_of(draft, j->gates[i].road);
        reach_m = fmax(reach_m, cb_distance(j->gates[i].pose.at, centre) +
                                    fmax(cb_road_width_m(road, 0), cb_road_width_m(road, 1)));
    }
    junction.reach_m = (float)reach_m;
    cb_vec3_to_floats(cb_sub(centre, draft->origin), junction.at);
    add_signals(j, centre);
    return CB_PUSH(draft->junctions, junction) &&
           (2 * reach_m < WIDEST_JUNCTION_M ||
            cb_road_warn(draft, j->gates[0].road, CB_ROAD_SPRAWLS, centre));
}

static bool join_node(cb_lane_draft *draft, const cb_junction_arm *arms, size_t count)
{
    if (count > CB_MAX_ARMS) {
        const gate g = gate_of(draft, arms[0]);
        return cb_road_warn(draft, g.road, CB_ROAD_TANGLED, g.pose.at);
    }
    joiner j = {.draft = draft, .count = count};
    for (size_t i = 0; i < count; i++) {
        j.gates[i] = gate_of(draft, arms[i]);
    }
    const uint32_t first_turn = (uint32_t)draft->turns.count;
    for (const gate *in = j.gates; in < j.gates + count; in++) {
        for (uint32_t lane = 0; lane < in->in_count; lane++) {
            const size_t before = draft->turns.count;
            if (!join_lane(&j, in, lane) ||
                (count > 1 && draft->turns.count == before &&
                 !cb_road_warn(draft, in->road, CB_ROAD_TRAPS, in->pose.at))) {
                return false;
            }
        }
    }
    return add_junction(&j, first_turn);
}

bool cb_lane_draft_join(cb_lane_draft *draft)
{
    draft->shapes.count = draft->turns.count = draft->junctions.count = 0;
    bool ok = true;
    for (size_t i = 0, count; ok && i < draft->arms.count; i += count) {
        count = cb_arms_of_node(draft, i);
        ok = join_node(draft, &draft->arms.items[i], count);
    }
    return ok;
}
