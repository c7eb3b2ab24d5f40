// Bots, the swarm, and motion over the game's own poses.
#include "tour.h"

KEEPS(cb_bots)
KEEPS(cb_swarm)
KEEPS(cb_whip)
KEEPS(cb_blanket)

static cb_status fight_class(tour *t, const char *class_name, double easy_health)
{
    cb_bots *bots;
    const SIZED(cb_bots_def, def, .max_bots = 2, .max_nodes = 1024);
    TRY(cb_bots_create(t->world, &def, &bots, &t->error));
    keep_cb_bots(t, bots);
    const SIZED(cb_bot_def, bot, .class_name = class_name, .body = {.position = {30, 0, 14}},
                .target = CB_BOT_PLAYER);
    cb_bot_id id;
    TRY(cb_bots_add(bots, &bot, &id, &t->error));
    TRY(cb_bots_set_difficulty(bots, "easy", &t->error));
    const cb_tick tick = tour_tick(AT(34, 0, 15));
    bool was_hit = false;
    for (int i = 0; i < 60 && !was_hit; i++) {
        TRY(cb_bots_tick(bots, &tick, &t->error));
        SIZED(cb_event, event, );
        while (cb_bots_poll(bots, &event)) {
            was_hit |= event.kind == CB_EVENT_ATTACK_HIT && event.who == id;
        }
    }
    EXPECT(was_hit);
    SIZED(cb_bot_info, info, );
    EXPECT(cb_bots_get_info(bots, id, &info) == CB_OK && info.health == easy_health);
    char text[2048];
    EXPECT(cb_bots_explain(bots, id, text, sizeof text, NULL) == CB_OK && strstr(text, class_name));
    return CB_OK;
}

static cb_status fight(tour *t)
{
    return fight_class(t, "thug", 50);
}

static cb_status hunt(tour *t)
{
    return fight_class(t, "heron", 100);
}

static cb_status swarm_round(tour *t)
{
    cb_swarm *swarm;
    const SIZED(cb_swarm_def, def, .max_targets = 1, .max_arms = 4);
    TRY(cb_swarm_create(t->world, &def, &swarm, &t->error));
    keep_cb_swarm(t, swarm);
    TRY(cb_swarm_scan(swarm, AT(8, -1, 17), AT(9, 1, 18), NULL, NULL, &t->error));
    TRY(cb_swarm_set_fighting(swarm, true));
    const cb_tick tick = tour_tick(AT(28, 0, 22));
    bool began = false;
    for (int i = 0; i < 100 && !began; i++) {
        TRY(cb_swarm_tick(swarm, &tick, &t->error));
        SIZED(cb_event, event, );
        while (cb_swarm_poll(swarm, &event)) {
            began |= event.kind == CB_EVENT_TASK_STARTED;
        }
    }
    EXPECT(began);
    cb_pose poses[CB_SWARM_JOINTS];
    EXPECT(cb_swarm_get_poses(swarm, 1, NULL, 0, poses) == CB_OK);
    return CB_OK;
}

static cb_status swing_and_wrap(tour *t)
{
    cb_whip *whip;
    const SIZED(cb_whip_def, def, .joint_count = 3, .allocator = t->def.allocator);
    TRY(cb_whip_create(&def, &whip, &t->error));
    keep_cb_whip(t, whip);
    cb_pose joints[3];
    for (int i = 0; i < 3; i++) {
        const SIZED(cb_whip_input, input, .dt_s = 0.1);
        for (int k = 0; k < 3; k++) {
            joints[k] = (cb_pose){.position = {0, 5, k}};
        }
        TRY(cb_whip_update(whip, &input, joints, &t->error));
    }
    EXPECT(joints[2].position.y < 5 &&
           NEAR(hypot(joints[1].position.y - 5, joints[1].position.z), 1, 0.01));

    cb_blanket *blanket;
    const SIZED(cb_blanket_def, web, .allocator = t->def.allocator);
    TRY(cb_blanket_create(&web, &blanket, &t->error));
    keep_cb_blanket(t, blanket);
    TRY(cb_blanket_throw(blanket, &(cb_pose){.position = {20, 8, 24.2}}));
    const cb_tick tick = tour_tick(AT(0, 0, 0));
    SIZED(cb_blanket_state, state, );
    for (int i = 0; i < 3; i++) {
        TRY(cb_blanket_update(blanket, t->world, &tick, &state, &t->error));
    }
    EXPECT(NEAR(state.joints[0].position.z, 24, 0.05));
    return CB_OK;
}

static cb_status sync_and_warp(tour *t)
{
    cb_pose host = {0};
    cb_sync_guest guest = {.pose = {.position = {0, 0, 3}},
                           .joint = {.position = {0, 0, 1}},
                           .sync_s = 0.5,
                           .release_s = 1};
    const SIZED(cb_sync_step, step, .to_s = 0.5);
    TRY(cb_sync_advance(&step, &host, &guest, 1, &t->error));
    EXPECT(NEAR(host.position.z, 2, 0.01));

    const cb_root_key keys[] = {{0, {0, 0, 0}}, {1, {0, 0, 2}}};
    const SIZED(cb_root_motion, motion, .key_count = 2, .keys = keys);
    const SIZED(cb_warp_def, def, .motion = &motion);
    SIZED(cb_warp, warp, );
    EXPECT(cb_warp_advance(&def, &warp, AT(0, 0, 3), 1, &t->error) >= 0 && warp.is_impact &&
           NEAR(warp.offset.z, 3, 0.01));
    return CB_OK;
}

const tour_leg tour_creatures[] = {{"bots", fight},
                                   {"hunter", hunt},
                                   {"swarm", swarm_round},
                                   {"chains", swing_and_wrap},
                                   {"sync and warp", sync_and_warp},
                                   {NULL, NULL}};
