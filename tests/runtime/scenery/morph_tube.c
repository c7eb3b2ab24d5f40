#include "tests/runtime/scenery/morph_tube.h"

#include "tests/support/morph_file.h"

#include <stdio.h>

enum { KEYS = 5, TARGETS = 3, IN = 0, VALUE, OUT };

// The second and third lie on frames, and as floats a little after them.
static const float times_s[KEYS] = {0.05F, 0.4F, 1.1F, 2.01F, 3};
static const float weight_keys[KEYS][3][TARGETS] = {{{9, 9, 9}, {0, 0, 0}, {1, -2, 0}},
                                                    {{2, 0.5F, 0}, {1, 0.25F, 1}, {-1, 3, 0}},
                                                    {{0, 1, 0}, {-0.5F, 1, 0}, {0.5F, 0, 0}},
                                                    {{-2, 1, 0}, {0.75F, -0.25F, 1}, {4, -1, 0}},
                                                    {{1, 2, 0}, {0.125F, 0.5F, 0}, {9, 9, 9}}};
static const double own_weights[TARGETS] = {0.5, 0, 1}, mesh_weights[TARGETS] = {0, -1, 0};

static int level_of(int vertex)
{
    return vertex % TUBE_NODE / TUBE_HALF * 2 + vertex % TUBE_HALF / TUBE_RING;
}

cb_vec3 tube_rest(int vertex)
{
    const double angle = 2 * CB_PI * (vertex % TUBE_RING % TUBE_SIDES) / TUBE_SIDES;
    return (cb_vec3){(float)(0.1 * sin(angle)), level_of(vertex) / 16.0, (float)(0.1 * cos(angle))};
}

// The first makes it a cone, the second lifts one side, and the third has no positions.
static cb_vec3 shift_of(int target, int vertex)
{
    const cb_vec3 at = tube_rest(vertex);
    if (target == 0) {
        return (cb_vec3){(float)(at.x * at.y), 0, (float)(at.z * at.y)};
    }
    return (cb_vec3){0, target == 1 && vertex % TUBE_RING == 3 ? 1.0 / 128 : 0, 0};
}

static double weight_at(const char *interpolation, int target, double time_s)
{
    int k = 0;
    while (k + 1 < KEYS && times_s[k + 1] < time_s + 1e-6) {
        k++;
    }
    if (k + 1 == KEYS || time_s < times_s[0] || strcmp(interpolation, "STEP") == 0) {
        return weight_keys[k][VALUE][target];
    }
    const double span_s = (double)times_s[k + 1] - times_s[k], t = (time_s - times_s[k]) / span_s;
    const double from = weight_keys[k][VALUE][target], to = weight_keys[k + 1][VALUE][target];
    if (strcmp(interpolation, "LINEAR") == 0) {
        return (1 - t) * from + t * to;
    }
    // The same cubic as a Bezier curve.
    const double first = from + span_s * weight_keys[k][OUT][target] / 3;
    const double second = to - span_s * weight_keys[k + 1][IN][target] / 3;
    return pow(1 - t, 3) * from + 3 * pow(1 - t, 2) * t * first + 3 * (1 - t) * t * t * second +
           pow(t, 3) * to;
}

cb_vec3 tube_offset(const char *interpolation, int vertex, double time_s)
{
    cb_vec3 sum = {0};
    for (int t = 0; t < TARGETS; t++) {
        const double weights[] = {weight_at(interpolation, t, time_s), own_weights[t],
                                  mesh_weights[t]};
        sum = cb_add(sum, cb_scale(shift_of(t, vertex), weights[vertex / TUBE_NODE]));
    }
    return sum;
}

static void write_half(morph_file *file, int half)
{
    float positions[TUBE_HALF][3], uvs[TUBE_HALF][2], cone[TUBE_HALF][3], lift[3][3];
    uint32_t corners[2 * TUBE_SIDES][6];
    const uint32_t lifted[] = {3, 3 + TUBE_RING, 3 + 2 * TUBE_RING};
    for (int i = 0; i < TUBE_HALF; i++) {
        const int vertex = half * TUBE_HALF + i;
        cb_vec3_to_floats(tube_rest(vertex), positions[i]);
        cb_vec3_to_floats(shift_of(0, vertex), cone[i]);
        cb_vec3_to_floats(shift_of(1, 3), lift[i % 3]);
        uvs[i][0] = (float)(i % TUBE_RING) / TUBE_SIDES;
        uvs[i][1] = 1 - (float)level_of(vertex) / 4;
    }
    for (uint32_t i = 0; i < 2 * TUBE_SIDES; i++) {
        const uint32_t at = i + i / TUBE_SIDES, up = at + TUBE_RING;
        memcpy(corners[i], (const uint32_t[]){at, at + 1, up + 1, at, up + 1, up},
               sizeof corners[i]);
    }
    const int first = morph_add_floats(file, positions[0], TUBE_HALF, 3);
    morph_add_floats(file, uvs[0], TUBE_HALF, 2);
    morph_add_indices(file, corners[0], sizeof corners / sizeof corners[0][0]);
    morph_add_floats(file, cone[0], TUBE_HALF, 3);
    morph_add_sparse(file, TUBE_HALF, lifted, lift[0], 3);
    cb_writer_format(&file->body,
                     "%s{'attributes':{'POSITION':%d,'TEXCOORD_0':%d},'indices':%d,"
                     "'targets':[{'POSITION':%d},{'POSITION':%d},{'NORMAL':%d}]}",
                     half ? "," : "", first, first + 1, first + 2, first + 3, first + 4, first);
}

static void write_animations(morph_file *file, const char *interpolation)
{
    float values[KEYS][TARGETS];
    for (int k = 0; k < KEYS; k++) {
        memcpy(values[k], weight_keys[k][VALUE], sizeof values[k]);
    }
    // The turn's end is the far one of the two quaternions that mean it.
    const double half_turn = TUBE_JAW_DEGREES * CB_PI / 360;
    const float turns[] = {0, 0, 0, 1, (float)-sin(half_turn), 0, 0, (float)-cos(half_turn)};
    const bool is_cubic = strcmp(interpolation, "CUBICSPLINE") == 0;
    const int first = morph_add_floats(file, times_s, KEYS, 1);
    morph_add_floats(file, is_cubic ? weight_keys[0][0] : values[0],
                     (is_cubic ? sizeof weight_keys : sizeof values) / sizeof(float), 1);
    morph_add_floats(file, (const float[]){0, 3}, 2, 1);
    morph_add_floats(file, turns, 2, 4);
    morph_add_floats(file, (const float[]){0, 0, 0, 0, 0, 3}, 2, 3);
    cb_writer_format(
        &file->body,
        "'animations':[{'name':'talk','samplers':[{'input':%d,'output':%d,'interpolation':'%s'}],"
        "'channels':[{'sampler':0,'target':{'node':0,'path':'weights'}}]},"
        "{'name':'nod','samplers':[{'input':%d,'output':%d},{'input':%d,'output':%d}],"
        "'channels':[{'sampler':0,'target':{'node':4,'path':'rotation'}},"
        "{'sampler':1,'target':{'node':3,'path':'translation'}}]}]",
        first, first + 1, interpolation, first + 2, first + 3, first + 2, first + 4);
}

void tube_write(const char *path, const char *interpolation)
{
    morph_file file = {0};
    cb_writer_format(&file.body,
                     "'nodes':[{'name':'speaker','mesh':0,'skin':0},{'mesh':0,'weights':[0.5,0,1]},"
                     "{'mesh':0},{'name':'prop'},{'name':'jaw','translation':[0,1,0]},"
                     "{'name':'neck','children':[4],'matrix':[0,0,-2,0,0,3,0,0,4,0,0,0,5,6,7,1]}],"
                     "'skins':[{'joints':[5,4]}],'meshes':[{'weights':[0,-1,0],"
                     "'extras':{'targetNames':['cone','lift','shine']},'primitives':[");
    write_half(&file, 0);
    write_half(&file, 1);
    cb_writer_format(&file.body, "]}],");
    write_animations(&file, interpolation);
    cb_error error;
    assert_ok(morph_save(&file, path, &error), error);
}

void tube_bake(const char *path, const char *keys)
{
    char scene[256];
    snprintf(scene, sizeof scene,
             "{'version':1,'objects':[],'vertex_animations':[{'name':'tube','file':'%s'%s}]}", path,
             keys);
    write_scene("scene.json", scene);
    bake_products("scene.json", "world", "animations");
}

cb_vertex_player *tube_play(const cb_world *world)
{
    const cb_vertex_player_def def = {sizeof def, "tube"};
    cb_vertex_player *player;
    cb_error error;
    assert_ok(cb_vertex_player_create(world, &def, &player, &error), error);
    return player;
}

cb_status tube_sample(cb_vertex_player *player, double time_s, tube_frame *frame, cb_error *error)
{
    const cb_vertex_frame arrays = {.struct_size = sizeof arrays,
                                    .vertex_capacity = TUBE_VERTICES,
                                    .joint_capacity = TUBE_JOINTS,
                                    .offsets = frame->offsets[0],
                                    .positions = frame->positions[0],
                                    .normals = frame->normals[0],
                                    .tangents = frame->tangents[0],
                                    .joints = frame->joints,
                                    .joint_scales = frame->scales};
    return cb_vertex_player_sample(player, time_s, &arrays, error);
}
