// The cost of one frame of each kind of procedural motion, at 60 frames a second.
#include "citybake/chains.h"
#include "citybake/sync.h"
#include "runtime/motion/chain/chain.h"
#include "tests/bench/measure.h"

#include <stdio.h>

enum { FRAMES = 6000, ROUNDS = 5, JOINTS = 21, ARM_BONES = 30, GUESTS = 4 };

typedef struct stage {
    cb_whip *whip;
    cb_blanket *blanket;
    cb_bone bones[ARM_BONES];
    double camera_m;
    uint64_t casts;
    cb_error error;
} stage;

static cb_pose circling(int frame)
{
    const cb_quat turn = cb_quat_about((cb_vec3){0, 1, 0}, frame * 3);
    return cb_pose_at(cb_quat_turn(turn, (cb_vec3){1, 0, 0}), turn);
}

static void hold_out(const cb_pose *host, cb_pose *joints)
{
    const cb_quat turn = cb_pose_rotation(host);
    for (int i = 0; i < JOINTS; i++) {
        const cb_vec3 out = cb_quat_turn(turn, (cb_vec3){0.5, 1, 0.1 * i});
        joints[i] = cb_pose_at(cb_add(host->position, out), turn);
    }
}

static void lay_arm(stage *s, int frame)
{
    cb_vec3 joints[ARM_BONES + 1] = {{frame % 7, 2, 5}};
    cb_chain_restore((cb_chain){joints, s->bones, ARM_BONES}, (cb_vec3){0, 0, 1});
}

static void swing_whip(stage *s, int frame)
{
    const cb_whip_input input = {.struct_size = sizeof input,
                                 .dt_s = 1.0 / 60,
                                 .host = circling(frame),
                                 .capsule_radius_m = 0.4,
                                 .capsule_height_m = 1.8,
                                 .ground_normal = {0, 1, 0},
                                 .camera_distance_m = s->camera_m};
    cb_pose joints[JOINTS];
    hold_out(&input.host, joints);
    bench_require(cb_whip_update(s->whip, &input, joints, &s->error), &s->error);
}

static void align_whip(stage *s, int frame)
{
    cb_pose joints[JOINTS];
    hold_out(&(cb_pose){0}, joints);
    const cb_chain_alignment alignment = {.struct_size = sizeof alignment,
                                          .animated = joints[JOINTS - 1],
                                          .target.position = circling(frame).position};
    bench_require(cb_chain_align(&alignment, joints, JOINTS, &s->error), &s->error);
}

// A plate a metre wide, just behind the blanket. Most joints must wrap to find it.
static cb_status cast(void *user, cb_vec3 from, cb_vec3 to, double radius_m, cb_collision_hit *hit)
{
    const double share = (from.z + 0.2 - radius_m) / (from.z - to.z);
    hit->position = cb_lerp(from, to, share);
    hit->normal = (cb_vec3){0, 0, 1};
    hit->blocked =
        share >= 0 && share <= 1 && fabs(hit->position.x) < 0.5 && fabs(hit->position.y) < 0.5;
    ((stage *)user)->casts++;
    return CB_OK;
}

static void settle_blanket(stage *s, int frame)
{
    const cb_tick tick = {.struct_size = sizeof tick, .dt_s = 1.0 / 60, .cast = cast, .user = s};
    cb_blanket_state state = {.struct_size = sizeof state};
    if (frame % 30 == 0) {
        cb_blanket_throw(s->blanket, &(cb_pose){0});
    }
    bench_require(cb_blanket_update(s->blanket, NULL, &tick, &state, &s->error), &s->error);
}

static void sync_guests(stage *s, int frame)
{
    const cb_sync_step step = {.struct_size = sizeof step, .from_s = 0.5, .to_s = 0.5 + 1.0 / 60};
    cb_pose host = circling(frame);
    cb_sync_guest guests[GUESTS];
    for (int i = 0; i < GUESTS; i++) {
        guests[i] = (cb_sync_guest){
            .pose.position = {i, 0, 4}, .joint.position = {i, 0, 1}, .sync_s = 1, .release_s = 2};
    }
    bench_require(cb_sync_advance(&step, &host, guests, GUESTS, &s->error), &s->error);
}

static void report(const char *name, void (*play)(stage *, int), stage *s)
{
    bench_time best = {0};
    for (int round = 0; round < ROUNDS; round++) {
        const bench_time start = bench_now();
        for (int frame = 0; frame < FRAMES; frame++) {
            play(s, frame);
        }
        best = bench_best(best, bench_since(start));
    }
    printf("%-32s %6.2f\n", name, best.cpu_s * 1e6 / FRAMES);
}

int main(void)
{
    stage s = {0};
    const cb_whip_def def = {.struct_size = sizeof def, .joint_count = JOINTS, .trail = 0.5};
    bench_require(cb_whip_create(&def, &s.whip, &s.error), &s.error);
    bench_require(cb_blanket_create(NULL, &s.blanket, &s.error), &s.error);
    for (int i = 0; i < ARM_BONES; i++) {
        s.bones[i] = cb_bone_make(0.3, 10);
    }
    puts("Microseconds a frame");
    report("Laying 30 bones within limits", lay_arm, &s);
    report("A whip of 21 joints, near", swing_whip, &s);
    s.camera_m = 100;
    report("The same, far", swing_whip, &s);
    report("Aligning it to a target", align_whip, &s);
    report("A blanket that is settling", settle_blanket, &s);
    report("A host and four guests", sync_guests, &s);
    printf("The blanket casts %.0f rays from its throw to its lock.\n",
           (double)s.casts * 30 / (ROUNDS * FRAMES));
    cb_whip_destroy(s.whip);
    cb_blanket_destroy(s.blanket);
    return 0;
}
