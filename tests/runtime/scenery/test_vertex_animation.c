// A game plays what the glTF file says, in any order, and damage is refused.
#include "base/file.h"
#include "base/random.h"
#include "base/rotation.h"
#include "runtime/scenery/animation/player.h"
#include "tests/runtime/scenery/morph_tube.h"
#include "tests/support/game.h"
#include "tests/support/morph_file.h"

#include <stdio.h>

static tube_frame frame;
static cb_error error;

static cb_vertex_player *play(void)
{
    cb_world *world = open_world("world");
    cb_vertex_player *player = tube_play(world);
    cb_world_close(world);
    return player;
}

static cb_vertex_player *bake_and_play(const char *interpolation, const char *keys)
{
    tube_write("tube.glb", interpolation);
    tube_bake("tube.glb", keys);
    return play();
}

static void assert_at(const float *found, cb_vec3 wanted, double tolerance)
{
    assert_near(cb_distance(cb_vec3_of_floats(found), wanted), 0, tolerance);
}

static void assert_follows(cb_vertex_player *player, const char *interpolation, double time_s)
{
    assert_ok(tube_sample(player, time_s, &frame, &error), error);
    for (int i = 0; i < TUBE_VERTICES; i++) {
        cb_vertex_part part = {.struct_size = sizeof part};
        assert_int_equal(cb_vertex_player_get_part(player, (uint32_t)i / TUBE_HALF, &part), CB_OK);
        const cb_vec3 exact = tube_offset(interpolation, i, time_s);
        const double wanted[] = {exact.x, exact.y, exact.z};
        for (int axis = 0; axis < 3; axis++) {
            assert_near(frame.offsets[i][axis], wanted[axis], 0.5001 * part.step);
            assert_true(part.step < 1e-4); // No offset reaches 5 cm.
        }
        assert_at(frame.positions[i], cb_add(tube_rest(i), cb_vec3_of_floats(frame.offsets[i])),
                  1e-7);
    }
}

// With one key frame, any drift has the whole animation to grow in.
TEST(every_frame_is_within_half_a_step_of_the_source)
{
    const char *const modes[] = {"STEP", "LINEAR", "CUBICSPLINE"};
    for (int m = 0; m < 3; m++) {
        const char *path = m == 1 ? "tube.gltf" : "tube.glb";
        tube_write(path, modes[m]);
        tube_bake(path, m == 0 ? "" : ",'key_interval':60");
        cb_vertex_player *player = play();
        cb_vertex_player_info info = {.struct_size = sizeof info};
        assert_int_equal(cb_vertex_player_get_info(player, &info), CB_OK);
        assert_int_equal(info.frame_count, TUBE_FRAMES);
        assert_int_equal(info.vertex_count, TUBE_VERTICES);
        for (int f = 0; f < TUBE_FRAMES; f++) {
            assert_follows(player, modes[m], f / 30.0);
        }
        cb_vertex_player_destroy(player);
    }
}

TEST(joints_come_in_the_skins_order_and_turn_evenly)
{
    cb_vertex_player *player = bake_and_play("LINEAR", ",'frame_rate':24");
    assert_string_equal(cb_vertex_player_joint_name(player, 0), "neck");
    assert_string_equal(cb_vertex_player_joint_name(player, 1), "jaw");
    assert_string_equal(cb_vertex_player_joint_name(player, 2), "prop");
    assert_null(cb_vertex_player_joint_name(player, 3));
    cb_vertex_part part = {.struct_size = sizeof part};
    assert_int_equal(cb_vertex_player_get_part(player, 1, &part), CB_OK);
    assert_true(part.node == 0 && part.primitive == 1 && part.joint_count == 2);
    assert_int_equal(part.first_vertex, TUBE_HALF);
    for (int i = 0; i <= 100; i++) {
        const double share = i / 100.0, angle = share * TUBE_JAW_DEGREES * CB_PI / 180;
        assert_ok(tube_sample(player, 3 * share, &frame, &error), error);
        const cb_vec3 up = cb_quat_turn(cb_pose_rotation(&frame.joints[1]), (cb_vec3){0, 1, 0});
        assert_near(cb_distance(up, (cb_vec3){0, cos(angle), sin(angle)}), 0, 5e-5);
        assert_near(frame.joints[1].position.y, 1, 0);
        assert_near(frame.joints[2].position.z, 3 * share, 1e-6);
    }
    const cb_vec3 ahead = cb_quat_turn(cb_pose_rotation(&frame.joints[0]), (cb_vec3){0, 0, 1});
    assert_near(ahead.x, 1, 1e-6);
    assert_near(cb_distance(frame.joints[0].position, (cb_vec3){5, 6, 7}), 0, 0);
    assert_near(cb_distance(frame.scales[0], (cb_vec3){2, 3, 4}), 0, 0);
    cb_vertex_player_destroy(player);
}

TEST(seeking_equals_playing_and_times_between_frames_blend)
{
    static tube_frame played[2 * TUBE_FRAMES];
    cb_vertex_player *player = bake_and_play("CUBICSPLINE", ",'key_interval':0.25");
    for (int i = 0; i < 2 * TUBE_FRAMES; i++) {
        assert_ok(tube_sample(player, i / 60.0, &played[i], &error), error);
    }
    for (int i = 1; i + 1 < 2 * TUBE_FRAMES; i += 2) {
        for (int v = 0; v < TUBE_NODE; v++) {
            assert_at(played[i].offsets[v],
                      cb_lerp(cb_vec3_of_floats(played[i - 1].offsets[v]),
                              cb_vec3_of_floats(played[i + 1].offsets[v]), 0.5),
                      1e-8);
        }
    }
    uint64_t random = 1;
    for (uint32_t i = 0, at = 0; i < 600; i++) {
        // Mostly a little way back or on.
        at = (at + 2 * TUBE_FRAMES - 4 + cb_random_below(&random, i % 4 ? 9 : 200)) %
             (2 * TUBE_FRAMES);
        assert_ok(tube_sample(player, at / 60.0, &frame, &error), error);
        assert_memory_equal(&frame, &played[at], sizeof frame);
    }
    assert_ok(tube_sample(player, -INFINITY, &frame, &error), error);
    assert_memory_equal(&frame, &played[0], sizeof frame);
    assert_ok(tube_sample(player, 1e300, &frame, &error), error);
    assert_memory_equal(&frame, &played[2 * TUBE_FRAMES - 2], sizeof frame);
    assert_int_equal(tube_sample(player, NAN, &frame, NULL), CB_ERR_ARGUMENT);
    const cb_vertex_frame small = {.struct_size = sizeof small, .offsets = frame.offsets[0]};
    assert_int_equal(cb_vertex_player_sample(player, 0, &small, NULL), CB_ERR_NO_ROOM);
    cb_vertex_player_destroy(player);
}

// The second node is a cone whose radius grows by 0.05 for each unit of height. Its facets lean
// their mean normal by about 0.013, while a cylinder's would be out by 0.05 and one side's by 0.26.
TEST(normals_and_tangents_follow_the_moved_surface_across_seams)
{
    cb_vertex_player *player = bake_and_play("LINEAR", "");
    assert_ok(tube_sample(player, 1, &frame, &error), error);
    for (int i = TUBE_NODE + TUBE_RING; i < 2 * TUBE_NODE - TUBE_RING; i++) {
        const cb_vec3 at = tube_rest(i), out = {10 * at.x, -0.05, 10 * at.z};
        assert_at(frame.normals[i], cb_unit_or(out, out), 0.015);
        assert_at(frame.tangents[i], (cb_vec3){10 * at.z, 0, -10 * at.x}, 0.015);
        assert_near(frame.tangents[i][3], 1, 0); // Normal x tangent points up the image.
    }
    for (int side = 0; side < TUBE_RING; side++) {
        const int below = TUBE_HALF - TUBE_RING + side, above = TUBE_HALF + side;
        assert_memory_equal(frame.positions[below], frame.positions[above], 3 * sizeof(float));
        assert_memory_equal(frame.normals[below], frame.normals[above], 3 * sizeof(float));
        assert_memory_equal(frame.tangents[below], frame.tangents[above], 4 * sizeof(float));
    }
    assert_memory_equal(frame.normals[0], frame.normals[TUBE_SIDES], 3 * sizeof(float));
    cb_vertex_player_destroy(player);
}

// A strip on the floor and a fan on the wall meet along X. The wall's texture is mirrored.
TEST(a_hard_edge_stays_hard)
{
    morph_file file = {0};
    morph_add_floats(&file, (const float[]){0, 0, 0, 0, 0, 1, 1, 0, 0, 1, 0, 1}, 4, 3);
    morph_add_floats(&file, (const float[]){0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0}, 4, 3);
    morph_add_floats(&file, (const float[]){0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0}, 4, 3);
    morph_add_floats(&file, (const float[]){0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1}, 4, 3);
    morph_add_floats(&file, (const float[]){1, 1, 0, 1, 0, 0, 1, 0}, 4, 2);
    morph_add_floats(&file, (const float[]){0}, 1, 1);
    cb_writer_format(&file.body,
                     "'nodes':[{'mesh':0}],'meshes':[{'primitives':["
                     "{'mode':5,'attributes':{'POSITION':0,'NORMAL':1},'targets':[{'POSITION':0}]},"
                     "{'mode':6,'attributes':{'POSITION':2,'NORMAL':3,'TEXCOORD_0':4}}]}],"
                     "'animations':[{'samplers':[{'input':5,'output':5}],"
                     "'channels':[{'sampler':0,'target':{'node':0,'path':'weights'}}]}]");
    assert_ok(morph_save(&file, "edge.glb", &error), error);
    tube_bake("edge.glb", "");
    cb_vertex_player *player = play();
    assert_ok(tube_sample(player, 0, &frame, &error), error);
    for (int i = 0; i < 4; i++) {
        assert_at(frame.normals[i], (cb_vec3){0, 1, 0}, 1e-6);
        assert_at(frame.normals[4 + i], (cb_vec3){0, 0, 1}, 1e-6);
        assert_at(frame.tangents[4 + i], (cb_vec3){-1, 0, 0}, 1e-6);
        assert_near(frame.tangents[4 + i][3], -1, 0);
    }
    cb_vertex_player_destroy(player);
}

// Two triangles share an edge at rest, and no normals tell them apart. One of them drops away.
TEST(lips_that_part_do_not_share_normals)
{
    morph_file file = {0};
    morph_add_floats(&file, (const float[]){0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 1, 1, 0, 0},
                     6, 3);
    morph_add_sparse(&file, 6, (const uint32_t[]){3, 4, 5},
                     (const float[]){0, -1, 0, 0, -1, 0, 0, -1, 0}, 3);
    morph_add_floats(&file, (const float[]){0, 1}, 2, 1);
    cb_writer_format(&file.body,
                     "'nodes':[{'mesh':0}],'meshes':[{'primitives':["
                     "{'attributes':{'POSITION':0},'targets':[{'POSITION':1}]}]}],"
                     "'animations':[{'samplers':[{'input':2,'output':2}],"
                     "'channels':[{'sampler':0,'target':{'node':0,'path':'weights'}}]}]");
    assert_ok(morph_save(&file, "lips.glb", &error), error);
    tube_bake("lips.glb", "");
    cb_vertex_player *player = play();
    assert_ok(tube_sample(player, 1, &frame, &error), error);
    assert_at(frame.normals[0], (cb_vec3){0, 0, 1}, 1e-6);
    assert_at(frame.normals[3], (cb_vec3){0, 1, 0}, 1e-6);
    cb_vertex_player_destroy(player);
}

// The game counts its allocations and reads together.
TEST(playing_takes_one_read_a_frame_and_survives_any_failure)
{
    tube_write("tube.glb", "LINEAR");
    tube_bake("tube.glb", "");
    game g = {.failing_call = -1};
    cb_world *world;
    cb_vertex_player *player = NULL;
    assert_int_equal(game_open_world(&g, &world), CB_OK);
    const cb_vertex_player_def def = {sizeof def, "tube"}, unknown = {sizeof def, "tuba"};
    assert_int_equal(cb_vertex_player_create(world, &unknown, &player, NULL), CB_NOT_FOUND);
    const int held = g.held;
    for (int failing = 0; !player; failing++) {
        g.failing_call = g.calls + failing;
        const cb_status status = cb_vertex_player_create(world, &def, &player, &error);
        assert_true(status == CB_OK ? g.calls <= g.failing_call : g.held == held && !player);
    }
    cb_world_close(world);
    g.failing_call = -1;
    g.calls = 0;
    for (int i = 0; i < 4 * TUBE_FRAMES; i++) {
        assert_ok(tube_sample(player, i / 120.0, &frame, &error), error);
    }
    assert_int_equal(g.calls, 1 + TUBE_FRAMES);
    g.calls = 0;
    assert_follows(player, "LINEAR", 2 / 30.0);
    assert_follows(player, "LINEAR", 62 / 30.0);
    assert_int_equal(g.calls, 2 * (1 + 3)); // Back and on: a line of the keys, and three frames.
    for (int failing = 0; failing < 4; failing++) {
        g.failing_call = g.calls + failing;
        assert_int_equal(tube_sample(player, 1.2, &frame, &error), CB_ERR_IO);
        assert_follows(player, "LINEAR", 1.2);
        assert_follows(player, "LINEAR", 2.5);
    }
    cb_vertex_player_destroy(player);
    assert_int_equal(g.held, 0);
}

static cb_status play_through(const cb_world *world)
{
    const cb_vertex_player_def def = {sizeof def, "tube"};
    cb_vertex_player *player;
    CB_TRY(cb_vertex_player_create(world, &def, &player, &error));
    const cb_status status = cb_vertex_stream_check(&player->stream, &error);
    cb_vertex_player_destroy(player);
    return status;
}

TEST(damage_and_truncation_are_refused)
{
    cb_vertex_player *player = bake_and_play("LINEAR", ",'frame_rate':2");
    char path[64];
    snprintf(path, sizeof path, "world/%s", player->stream.file_name.text);
    cb_vertex_player_destroy(player);
    cb_world *world = open_world("world");
    cb_writer file = {0};
    assert_ok(cb_file_read(path, SIZE_MAX, &file, &error), error);
    enum { USES_AT = 96, USES_SIZE = 17 }; // The player has no need of that chunk.
    FILE *stream = fopen(path, "r+b");
    assert_non_null(stream);
    for (size_t at = 0; at < file.size; at += at == USES_AT - 1 ? USES_SIZE + 1 : 5) {
        for (int flip = 1; flip >= 0; flip--) {
            assert_true(fseek(stream, (long)at, SEEK_SET) == 0 &&
                        fputc(file.data[at] ^ flip << at % 8, stream) != EOF &&
                        fflush(stream) == 0);
            assert_true(!flip || play_through(world) == CB_ERR_CORRUPT);
        }
        assert_contains(error.message, path);
    }
    fclose(stream);
    assert_ok(play_through(world), error);
    write_bytes(path, file.data, file.size - 1);
    assert_int_equal(play_through(world), CB_ERR_CORRUPT);
    cb_writer_free(&file);
    cb_world_close(world);
}

// Checksums can be forged, so whatever head is accepted must be safe to play. Sanitizers judge
// that.
TEST(a_forged_head_is_refused_or_harmless)
{
    cb_vertex_player *player = bake_and_play("LINEAR", "");
    assert_ok(tube_sample(player, 1, &frame, &error), error);
    const cb_animation_head real = player->stream.head, *forged = &player->stream.head;
    cb_writer bytes = {0};
    cb_animation_head_write(&real, &bytes);
    uint64_t random = 1;
    int refused = 0;
    for (uint32_t i = 0; i < 1000; i++) {
        const size_t at = i < 400 ? i : cb_random_below(&random, (uint32_t)bytes.size);
        bytes.data[at] ^= 0x90;
        const cb_status status =
            cb_animation_head_read(cb_writer_bytes(&bytes), NULL, &player->stream.head, NULL);
        refused += status == CB_ERR_CORRUPT;
        if (status == CB_OK && forged->frame_rate == real.frame_rate) {
            cb_frame_decode(forged, NULL, player->stream.plain, &player->stream.older.coded);
            assert_ok(tube_sample(player, 1, &frame, &error), error);
        }
        cb_animation_head_free(NULL, &player->stream.head);
        bytes.data[at] ^= 0x90;
    }
    assert_true(refused > 300);
    player->stream.head = real;
    cb_writer_free(&bytes);
    cb_vertex_player_destroy(player);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(every_frame_is_within_half_a_step_of_the_source),
        scratch_test(joints_come_in_the_skins_order_and_turn_evenly),
        scratch_test(seeking_equals_playing_and_times_between_frames_blend),
        scratch_test(normals_and_tangents_follow_the_moved_surface_across_seams),
        scratch_test(a_hard_edge_stays_hard),
        scratch_test(lips_that_part_do_not_share_normals),
        scratch_test(playing_takes_one_read_a_frame_and_survives_any_failure),
        scratch_test(damage_and_truncation_are_refused),
        scratch_test(a_forged_head_is_refused_or_harmless),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
