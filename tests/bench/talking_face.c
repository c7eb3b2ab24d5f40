#include "tests/bench/talking_face.h"

#include "base/maths.h"
#include "base/random.h"
#include "tests/support/morph_file.h"

// The mouth opens between this row of the grid and the next.
enum { LIP_ROW = 40, CELLS = (FACE_COLUMNS - 1) * (FACE_ROWS - 1) };

#define WIDTH_M 0.16
#define HEIGHT_M 0.22
#define MOUTH_Y ((LIP_ROW + 0.5) / (FACE_ROWS - 1) * HEIGHT_M - HEIGHT_M / 2)
#define EYE_Y 0.028
#define LEAST_SHIFT_M 1e-6 // An exporter drops less.

typedef enum driver { SYLLABLES, BLINKS, MOODS } driver;
typedef enum side { BOTH_LIPS, LOWER_LIP, UPPER_LIP } side;

// A pull on the skin that fades as a bell curve, with its mirror image if `x` is not zero.
typedef struct muscle {
    double x, y, reach_x_m, reach_y_m;
    cb_vec3 pull_m;
    driver driver;
    side side;
} muscle;

static const muscle muscles[] = {
    {0, -0.075, 0.06, 0.06, {0, -0.016, -0.005}, SYLLABLES, LOWER_LIP},      // The jaw opens.
    {0, -0.08, 0.06, 0.04, {0.002, 0, 0.002}, SYLLABLES, LOWER_LIP},         // It slides.
    {0.018, MOUTH_Y, 0.02, 0.018, {-0.007, 0, 0.005}, SYLLABLES, BOTH_LIPS}, // The lips pucker.
    {0.026, MOUTH_Y, 0.024, 0.022, {0.006, 0.001, -0.003}, SYLLABLES, BOTH_LIPS}, // They spread.
    {0, MOUTH_Y, 0.024, 0.016, {0, 0.004, 0.001}, SYLLABLES, UPPER_LIP},
    {0, MOUTH_Y, 0.024, 0.014, {0, -0.004, 0.002}, SYLLABLES, LOWER_LIP},
    {0, MOUTH_Y, 0.024, 0.008, {0, 0, -0.003}, SYLLABLES, BOTH_LIPS},        // They press.
    {0.045, -0.035, 0.026, 0.03, {0.002, 0, 0.002}, SYLLABLES, BOTH_LIPS},   // The cheeks fill.
    {0.012, -0.018, 0.012, 0.014, {0.001, 0.0015, 0}, SYLLABLES, BOTH_LIPS}, // The nostrils flare.
    {0.034, -0.03, 0.028, 0.034, {0.004, 0.007, 0}, MOODS, BOTH_LIPS},       // A smile.
    {0.032, 0.012, 0.02, 0.014, {0, 0.003, 0.001}, MOODS, BOTH_LIPS},        // A squint.
    {0.034, 0.055, 0.032, 0.032, {0, 0.007, 0}, MOODS, BOTH_LIPS},           // The brows rise.
    {0.014, 0.046, 0.02, 0.018, {-0.004, -0.003, 0.001}, MOODS, BOTH_LIPS},  // They knit.
    {0.032, EYE_Y + 0.005, 0.014, 0.007, {0, -0.009, 0.002}, BLINKS, BOTH_LIPS},
};
enum { MUSCLES = CB_COUNT_OF(muscles) };

static double bell(double x, double y, double reach_x, double reach_y)
{
    return exp(-x * x / (reach_x * reach_x) - y * y / (reach_y * reach_y));
}

static double depth_at(double x, double y)
{
    return 0.09 * sqrt(fmax(1.05 - pow(x / 0.095, 2) - pow(y / 0.2, 2), 0)) +
           0.022 * bell(x, y + 0.01, 0.012, 0.02) + 0.005 * bell(x, y - MOUTH_Y, 0.024, 0.009) -
           0.009 * bell(fabs(x) - 0.032, y - EYE_Y, 0.02, 0.014) +
           0.008 * bell(fabs(x) - 0.032, y - EYE_Y, 0.012, 0.007) +
           0.006 * bell(x, y + 0.085, 0.022, 0.015);
}

static void shape(talking_face *face, uint64_t *random)
{
    for (uint32_t i = 0; i < FACE_VERTICES; i++) {
        const uint32_t other = cb_random_below(random, i + 1);
        face->shuffled[i] = face->shuffled[other];
        face->shuffled[other] = i;
    }
    for (int i = 0; i < FACE_VERTICES; i++) {
        const int column = i % FACE_COLUMNS, row = i / FACE_COLUMNS;
        const double u = (column + cb_random_between(random, -0.25, 0.25)) / (FACE_COLUMNS - 1);
        const double v = (row + cb_random_between(random, -0.25, 0.25)) / (FACE_ROWS - 1);
        const double y = (v - 0.5) * HEIGHT_M;
        const double x = (u - 0.5) * WIDTH_M * sqrt(1 - pow((y - 0.02) / 0.145, 2));
        cb_vec3_to_floats((cb_vec3){x, y, depth_at(x, y)}, face->positions[face->shuffled[i]]);
        face->uvs[face->shuffled[i]][0] = (float)u;
        face->uvs[face->shuffled[i]][1] = (float)(1 - v);
    }
}

static cb_vec3 pull_at(const muscle *m, double x, double y)
{
    const double blur_m =
        fmax(fabs(x) - 0.02, 0) * 0.8 + 1e-5; // The lips part, and cheeks stretch.
    const double upper = 0.5 + 0.5 * tanh((y - MOUTH_Y) / blur_m);
    const double share = m->side == BOTH_LIPS ? 1 : m->side == UPPER_LIP ? upper : 1 - upper;
    const double right = bell(x - m->x, y - m->y, m->reach_x_m, m->reach_y_m) * share;
    const double left =
        m->x != 0 ? bell(x + m->x, y - m->y, m->reach_x_m, m->reach_y_m) * share : 0;
    return (cb_vec3){m->pull_m.x * (right - left), m->pull_m.y * (right + left),
                     m->pull_m.z * (right + left)};
}

// Past the muscles, each target is a patch of creases where one of them pulls.
static bool sculpt(talking_face *face, int index, uint64_t *random)
{
    const muscle *m = &muscles[index % MUSCLES];
    const double x =
        (index / MUSCLES % 2 ? m->x : -m->x) + cb_random_between(random, -1, 1) * m->reach_x_m;
    const double y = CB_CLAMP(m->y + cb_random_between(random, -1, 1) * m->reach_y_m, -0.09, 0.1);
    const double reach_m = cb_random_between(random, 0.004, 0.012);
    const double angle = cb_random_between(random, 0, CB_PI);
    const double wavenumber = 2 * CB_PI / cb_random_between(random, 0.005, 0.015);
    const cb_vec3 crease_m = {1e-4 * cos(angle), 1e-4 * sin(angle), 2e-4};
    face_target *target = &face->targets[index];
    bool kept = true;
    for (uint32_t i = 0; kept && i < FACE_VERTICES; i++) {
        const float *at = face->positions[i];
        const double wave = sin(wavenumber * ((at[0] - x) * cos(angle) + (at[1] - y) * sin(angle)));
        const cb_vec3 by =
            index < MUSCLES
                ? pull_at(m, at[0], at[1])
                : cb_scale(crease_m, wave * bell(at[0] - x, at[1] - y, reach_m, reach_m));
        kept = cb_length(by) < LEAST_SHIFT_M ||
               (CB_PUSH(target->vertices, i) && CB_PUSH(target->shifts, (float)by.x) &&
                CB_PUSH(target->shifts, (float)by.y) && CB_PUSH(target->shifts, (float)by.z));
    }
    return kept;
}

// It eases from goal to goal. Speech has two goals to a syllable, and four or five of those a
// second.
static void drive(talking_face *face, int index, uint64_t *random)
{
    const driver kind = muscles[index].driver;
    double from = 0, to = 0, began_s = 0, span_s = 0;
    for (int frame = 0, goal = 0; frame < FACE_FRAMES; frame++) {
        const double now_s = (double)frame / FACE_RATE;
        for (; now_s >= began_s + span_s; goal++) {
            began_s += span_s;
            from = to;
            if (kind == BLINKS) {
                to = goal % 3 == 1;
                span_s = goal % 3 == 0 ? cb_random_between(random, 1, 4) : 0.08 * (goal % 3);
            } else {
                to = cb_random_between(random, 0, goal % 2 || kind == MOODS ? 1 : 0.3);
                span_s = cb_random_between(random, 0.08, 0.15) * (kind == MOODS ? 6 : 1);
            }
        }
        const double eased = 0.5 - 0.5 * cos(CB_PI * (now_s - began_s) / span_s);
        const double tremor = cb_random_between(random, -0.01, 0.01); // Of a capture's solver.
        face->weights[frame][index] = (float)(from + (to - from) * eased + tremor);
    }
}

// Creases deepen as their own muscle and one other pull together.
static void drive_creases(talking_face *face, int index, uint64_t *random)
{
    const uint32_t other = cb_random_below(random, MUSCLES);
    for (int frame = 0; frame < FACE_FRAMES; frame++) {
        float *weights = face->weights[frame];
        weights[index] = weights[index % MUSCLES] * (1 + weights[other]) / 2;
    }
}

static void write_mesh(const talking_face *face, morph_file *file)
{
    static uint32_t corners[6 * CELLS];
    size_t count = 0;
    for (uint32_t cell = 0; cell < CELLS; cell++) {
        const uint32_t row = cell / (FACE_COLUMNS - 1), at = cell + row, up = at + FACE_COLUMNS;
        const uint32_t points[] = {at, at + 1, up + 1, at, up + 1, up};
        const bool is_mouth =
            row == LIP_ROW && fabsf(face->positions[face->shuffled[at]][0]) < 0.022F;
        for (int k = 0; !is_mouth && k < 6; k++) {
            corners[count++] = face->shuffled[points[k]];
        }
    }
    const int positions = morph_add_floats(file, face->positions[0], FACE_VERTICES, 3);
    const int uvs = morph_add_floats(file, face->uvs[0], FACE_VERTICES, 2);
    cb_writer_format(&file->body,
                     "'meshes':[{'primitives':[{'attributes':{'POSITION':%d,'TEXCOORD_0':%d},"
                     "'indices':%d,'targets':[",
                     positions, uvs, morph_add_indices(file, corners, count));
    for (int i = 0; i < FACE_TARGETS; i++) {
        const face_target *target = &face->targets[i];
        cb_writer_format(&file->body, "%s{'POSITION':%d}", i ? "," : "",
                         morph_add_sparse(file, FACE_VERTICES, target->vertices.items,
                                          target->shifts.items, target->vertices.count));
    }
    cb_writer_format(&file->body, "]}]}],'nodes':[{'name':'face','mesh':0,'skin':0}");
    for (int i = 0; i < FACE_JOINTS; i++) {
        cb_writer_format(&file->body, ",{'name':'joint %d'}", i);
    }
    cb_writer_format(&file->body, "],'skins':[{'joints':[1");
    for (int i = 1; i < FACE_JOINTS; i++) {
        cb_writer_format(&file->body, ",%d", i + 1);
    }
    cb_writer_format(&file->body, "]}]");
}

// Every joint moves and turns in every frame, with one of the targets.
static int add_joint_keys(const talking_face *face, morph_file *file, int joint, size_t width)
{
    static float keys[4 * FACE_FRAMES];
    const float *at = face->positions[joint];
    for (size_t frame = 0; frame < FACE_FRAMES; frame++) {
        const float weight = face->weights[frame][joint];
        for (size_t k = 0; k < 3; k++) {
            keys[frame * width + k] = width == 3 ? at[k] * (1 + weight / 20) : at[k] * weight;
        }
        if (width == 4) {
            const cb_vec3 axis = cb_vec3_of_floats(&keys[4 * frame]);
            keys[4 * frame + 3] = (float)sqrt(1 - cb_dot(axis, axis));
        }
    }
    return morph_add_floats(file, keys, FACE_FRAMES, width);
}

static void write_animation(const talking_face *face, morph_file *file)
{
    float times_s[FACE_FRAMES];
    for (int i = 0; i < FACE_FRAMES; i++) {
        times_s[i] = (float)i / FACE_RATE;
    }
    const int times = morph_add_floats(file, times_s, FACE_FRAMES, 1);
    cb_writer_format(
        &file->body, ",'animations':[{'samplers':[{'input':%d,'output':%d}", times,
        morph_add_floats(file, face->weights[0], (size_t)FACE_FRAMES * FACE_TARGETS, 1));
    for (int i = 0; i < 2 * FACE_JOINTS; i++) {
        cb_writer_format(&file->body, ",{'input':%d,'output':%d}", times,
                         add_joint_keys(face, file, i / 2, i % 2 ? 4 : 3));
    }
    cb_writer_format(&file->body,
                     "],'channels':[{'sampler':0,'target':{'node':0,'path':'weights'}}");
    for (int i = 0; i < 2 * FACE_JOINTS; i++) {
        cb_writer_format(&file->body, ",{'sampler':%d,'target':{'node':%d,'path':'%s'}}", i + 1,
                         i / 2 + 1, i % 2 ? "rotation" : "translation");
    }
    cb_writer_format(&file->body, "]}]");
}

cb_status talking_face_make(talking_face *face, const char *path, cb_error *error)
{
    uint64_t random = 1;
    shape(face, &random);
    for (int i = 0; i < FACE_TARGETS; i++) {
        if (!sculpt(face, i, &random)) {
            return CB_FAIL_MEMORY(error);
        }
        (i < MUSCLES ? drive : drive_creases)(face, i, &random);
    }
    morph_file file = {0};
    write_mesh(face, &file);
    write_animation(face, &file);
    return morph_save(&file, path, error);
}

void talking_face_free(talking_face *face)
{
    for (int i = 0; i < FACE_TARGETS; i++) {
        free(face->targets[i].vertices.items);
        free(face->targets[i].shifts.items);
    }
}
