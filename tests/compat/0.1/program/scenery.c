// What a renderer asks for.
#include "tour.h"

KEEPS(cb_hibernates)
KEEPS(cb_probe_cache)
KEEPS(cb_vertex_player)

// Reads the last byte of each mip that is there, and counts them.
static uint32_t count_mips(const cb_texture_mips *mips)
{
    uint32_t count = 0;
    for (uint32_t i = mips->first; i < mips->count; i++) {
        const volatile uint8_t *blocks = mips->mips[i].blocks;
        (void)blocks[mips->mips[i].size - 1];
        count++;
    }
    return count;
}

static cb_status draw_batch(tour *t, uint32_t zone, uint32_t index, uint32_t *poster_mips)
{
    SIZED(cb_art_batch, batch, );
    TRY(cb_art_get_batch(t->world, zone, index, &batch));
    void *vertices = tour_buffer(0, (uint64_t)batch.vertex_count * sizeof(cb_art_vertex));
    void *indices = tour_buffer(1, (uint64_t)batch.index_count * batch.index_size);
    void *instances = tour_buffer(2, (uint64_t)batch.instance_count * sizeof(cb_art_instance));
    TRY(vertices && indices ? cb_art_decode_mesh(t->world, zone, index, vertices, indices) : CB_OK);
    TRY(instances ? cb_art_decode_instances(t->world, zone, index, instances) : CB_OK);
    for (uint32_t i = 0; i < batch.part_count; i++) {
        SIZED(cb_art_part, part, );
        SIZED(cb_texture_mips, mips, );
        TRY(cb_art_get_part(t->world, zone, index, batch.level_count - 1, i, &part));
        if (cb_texture_get_mips(t->world, &part.texture, &mips) == CB_OK) {
            EXPECT(strcmp(part.material, "poster") == 0);
            *poster_mips = count_mips(&mips);
        }
    }
    return CB_OK;
}

static cb_status draw_art(tour *t)
{
    uint32_t poster_mips = 0;
    for (uint32_t zone = 0; zone < cb_world_zone_count(t->world); zone++) {
        uint32_t count = 0;
        cb_art_batch_count(t->world, zone, &count);
        for (uint32_t i = 0; i < count; i++) {
            TRY(draw_batch(t, zone, i, &poster_mips));
        }
    }
    EXPECT(poster_mips == 4);
    return CB_OK;
}

static cb_status draw_impostors(tour *t)
{
    double top_m = 0;
    SIZED(cb_impostor_block, block, );
    while (cb_impostor_next_block(t->world, &block)) {
        SIZED(cb_texture_mips, mips, );
        EXPECT(cb_impostor_get_atlas(t->world, &block, CB_IMPOSTOR_COLOR, &mips) == CB_OK &&
               count_mips(&mips) == CB_IMPOSTOR_MIPS);
        for (uint32_t i = 0; i < block.impostor_count; i++) {
            SIZED(cb_impostor, info, );
            TRY(cb_impostor_get_info(t->world, &block, i, &info));
            void *vertices =
                tour_buffer(0, (uint64_t)info.vertex_count * sizeof(cb_impostor_vertex));
            void *indices = tour_buffer(1, (uint64_t)info.index_count * sizeof(uint16_t));
            if (vertices && indices) {
                TRY(cb_impostor_decode_mesh(t->world, &block, i, vertices, indices));
            }
            top_m = fmax(top_m, info.origin.y + info.size_m[1]);
        }
    }
    EXPECT(NEAR(top_m, 16, 0.5));
    return CB_OK;
}

static cb_status wake_props(tour *t)
{
    cb_hibernates *hibernates;
    const SIZED(cb_hibernates_def, def, .max_awake = 16, .wake_m = 5);
    TRY(cb_hibernates_create(t->world, &def, &hibernates, &t->error));
    keep_cb_hibernates(t, hibernates);
    TRY(cb_hibernates_update(hibernates, AT(40, 3, 12), &t->error));
    SIZED(cb_hibernate_event, event, );
    EXPECT(cb_hibernates_get_event(hibernates, 0, &event) && NEAR(event.centre.x, 40, 0.1));
    cb_hibernate_draw draws[8];
    cb_art_instance instances[8];
    const SIZED(cb_hibernate_view, view, );
    SIZED(cb_hibernate_list, list, .draws = draws, .instances = instances, .draw_capacity = 8,
          .instance_capacity = 8);
    EXPECT(cb_hibernates_cull(hibernates, &view, &list) == CB_OK && list.instance_count >= 2);
    return CB_OK;
}

static cb_status shade(tour *t)
{
    cb_light_cube day, night;
    EXPECT(cb_light_sample(t->world, AT(46, 3, 4), NULL, &day) == CB_OK &&
           NEAR(day.faces[2][2], 1, 0.15));
    TRY(tour_set_state(t, "time", "night"));
    EXPECT(cb_light_sample(t->world, AT(46, 3, 4), NULL, &night) == CB_OK &&
           night.faces[2][2] < 0.2);
    for (int i = 0; i < 16; i++) {
        cb_light_sample(t->world, AT(4 * i, i % 3 * 4, 11 + i % 4 * 5), &AT(0, 1, 0), &night);
    }
    SIZED(cb_sky, sky, );
    EXPECT(cb_light_get_sky(t->world, &sky) == CB_OK && sky.lamps == 1);

    cb_probe_cache *probes;
    TRY(cb_probe_cache_create(t->world, NULL, &probes, &t->error));
    keep_cb_probe_cache(t, probes);
    TRY(cb_probe_cache_update(probes, AT(10, 2, 18)));
    SIZED(cb_probe_step, step, );
    EXPECT(cb_probe_cache_next_step(probes, &step) == CB_OK && NEAR(step.position.z, 18, 0.1));
    return CB_OK;
}

static cb_status play_face(tour *t)
{
    cb_vertex_player *player;
    const SIZED(cb_vertex_player_def, def, .name = "nod");
    TRY(cb_vertex_player_create(t->world, &def, &player, &t->error));
    keep_cb_vertex_player(t, player);
    float positions[9], normals[9], tangents[12];
    cb_pose joints[1] = {0};
    const SIZED(cb_vertex_frame, frame, .vertex_capacity = 3, .joint_capacity = 1,
                .positions = positions, .normals = normals, .tangents = tangents, .joints = joints);
    const double times_s[] = {0.1, 0.3, 1, 0.4};
    for (int i = 0; i < 4; i++) {
        TRY(cb_vertex_player_sample(player, times_s[i], &frame, &t->error));
        EXPECT(NEAR(positions[8], times_s[i] / 2, 0.001));
        EXPECT(NEAR(joints[0].position.y, 2 * times_s[i], 0.001));
    }
    return CB_OK;
}

const tour_leg tour_scenery[] = {
    {"art", draw_art}, {"impostors", draw_impostors},   {"hibernates", wake_props},
    {"light", shade},  {"vertex animation", play_face}, {NULL, NULL}};
