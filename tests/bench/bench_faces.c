// The bandwidth, error and cost of a streamed face. `bench_faces FILE.glb` only writes the face.
// See docs/performance.md.
#include "base/file.h"
#include "base/random.h"
#include "runtime/scenery/animation/player.h"
#include "tests/bench/measure.h"
#include "tests/bench/talking_face.h"

#include <stdio.h>
#include <string.h>

enum { SEEKS = 200 };

#define SECONDS ((double)FACE_FRAMES / FACE_RATE)
#define TARGET_MB_S 0.5

// A float holds an offset of up to 1,023 steps to this share of one.
#define FLOAT_ROUNDING 1e-4

static talking_face face;
static double exact[FACE_VERTICES][3];
static float offsets[FACE_VERTICES][3], earlier[FACE_VERTICES][3];
static float positions[FACE_VERTICES][3], normals[FACE_VERTICES][3], tangents[FACE_VERTICES][4];
static cb_pose joints[FACE_JOINTS];

static void sample(cb_vertex_player *player, double time_s, cb_vertex_frame frame)
{
    cb_error error;
    frame.struct_size = sizeof frame;
    frame.vertex_capacity = FACE_VERTICES;
    frame.joint_capacity = FACE_JOINTS;
    frame.joints = joints;
    bench_require(cb_vertex_player_sample(player, time_s, &frame, &error), &error);
}

// In steps, from the generator's own targets and weights.
static double worst_error(int frame, double step)
{
    memset(exact, 0, sizeof exact);
    for (int t = 0; t < FACE_TARGETS; t++) {
        const face_target *target = &face.targets[t];
        for (size_t i = 0; i < target->shifts.count; i++) {
            exact[target->vertices.items[i / 3]][i % 3] +=
                (double)face.weights[frame][t] * target->shifts.items[i];
        }
    }
    double worst = 0;
    for (int i = 0; i < 3 * FACE_VERTICES; i++) {
        worst = fmax(worst, fabs(offsets[i / 3][i % 3] - exact[i / 3][i % 3]) / step);
    }
    return worst;
}

static bool measure_stream(cb_vertex_player *player)
{
    const cb_vertex_stream *stream = &player->stream;
    const double step = stream->head.parts[0].shown.step;
    double worst = 0, worst_at_end = 0, moved = 0, second_bytes = 0, busiest_bytes = 0;
    for (int frame = 0; frame < FACE_FRAMES; frame++) {
        memcpy(earlier, offsets, sizeof earlier);
        sample(player, (double)frame / FACE_RATE, (cb_vertex_frame){.offsets = offsets[0]});
        const double error = worst_error(frame, step);
        worst = fmax(worst, error);
        worst_at_end = frame < FACE_FRAMES - FACE_RATE ? 0 : fmax(worst_at_end, error);
        for (int i = 0; i < FACE_VERTICES; i++) {
            moved += cb_distance(cb_vec3_of_floats(offsets[i]), cb_vec3_of_floats(earlier[i])) > 0;
        }
        second_bytes = (frame % FACE_RATE ? second_bytes : 0) + (double)stream->newer.record.size;
        busiest_bytes = fmax(busiest_bytes, second_bytes);
    }
    printf("%d vertices, %d targets, %d joints, %d frames\n", FACE_VERTICES, FACE_TARGETS,
           FACE_JOINTS, FACE_FRAMES);
    printf("  vertices that move in a frame  %.0f%%\n", 100 * moved / FACE_FRAMES / FACE_VERTICES);
    printf("  a step                         %.1f micrometres\n", step * 1e6);
    printf("  worst error                    %.4f steps, and %.4f in the last second\n", worst,
           worst_at_end);
    printf("  frames                         %.3f MB/s, and %.3f in the busiest second\n",
           (double)(stream->file_size - stream->keys_at) / SECONDS / 1e6, busiest_bytes / 1e6);
    const double whole_mb_s = (double)stream->file_size / SECONDS / 1e6;
    printf("  with the mesh, of %.2f MB       %.3f MB/s (target %.1f)\n",
           (double)stream->keys_at / 1e6, whole_mb_s, TARGET_MB_S);
    return whole_mb_s <= TARGET_MB_S && worst <= 0.5 + FLOAT_ROUNDING;
}

static void time_playing(cb_vertex_player *player, const char *label, cb_vertex_frame arrays)
{
    const bench_time start = bench_now();
    for (int frame = 0; frame < FACE_FRAMES; frame++) {
        sample(player, (frame + 0.5) / FACE_RATE, arrays);
    }
    printf("  %-30s %.2f ms\n", label, bench_since(start).cpu_s * 1e3 / FACE_FRAMES);
}

static void measure_costs(cb_vertex_player *player)
{
    time_playing(player, "a frame's positions", (cb_vertex_frame){.positions = positions[0]});
    time_playing(player, "with normals and tangents",
                 (cb_vertex_frame){
                     .positions = positions[0], .normals = normals[0], .tangents = tangents[0]});
    uint64_t random = 1;
    const bench_time start = bench_now();
    for (int i = 0; i < SEEKS; i++) {
        sample(player, cb_random_between(&random, 0, SECONDS),
               (cb_vertex_frame){.positions = positions[0]});
    }
    printf("  a seek                         %.2f ms\n", bench_since(start).cpu_s * 1e3 / SEEKS);
    printf("  the player's memory            %.2f MB\n", (double)player->stream.memory_bytes / 1e6);
}

int main(int count, char **words)
{
    static const char scene[] = "{\"version\": 1, \"objects\": [], \"vertex_animations\": "
                                "[{\"name\": \"speech\", \"file\": \"face.glb\"}]}";
    cb_error error;
    if (count > 1) {
        bench_require(talking_face_make(&face, words[1], &error), &error);
        talking_face_free(&face);
        return 0;
    }
    bench_enter_scratch();
    bench_require(talking_face_make(&face, "face.glb", &error), &error);
    const cb_bytes text = {(const uint8_t *)scene, sizeof scene - 1};
    bench_require(cb_file_write("scene.json", text, false, &error), &error);
    const bench_build build =
        bench_run_build(&(cb_build_def){.input = "scene.json", .output = "world"});

    cb_world *world;
    cb_vertex_player *player;
    const cb_world_def def = {.struct_size = sizeof def, .path = "world"};
    const cb_vertex_player_def speech = {.struct_size = sizeof speech, .name = "speech"};
    bench_require(cb_world_open(&def, &world, &error), &error);
    bench_require(cb_vertex_player_create(world, &speech, &player, &error), &error);
    const bool is_met = measure_stream(player);
    measure_costs(player);
    printf("  the build                      %.2f s\n", build.time.cpu_s);
    cb_vertex_player_destroy(player);
    cb_world_close(world);
    talking_face_free(&face);
    return is_met ? 0 : 1;
}
