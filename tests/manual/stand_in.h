// The game that the manual's pieces of C take for granted: its variables, over a live world, and
// its own functions, which do nothing but take their arguments.
#include <citybake/citybake.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MAX_CORNERS = 64, MAX_DRAWS = 1024, MAX_INSTANCES = 65536 };

#define STREET                                                                                     \
    {                                                                                              \
        33, 0, 60                                                                                  \
    }
#define FARTHER                                                                                    \
    {                                                                                              \
        230, 0, 230                                                                                \
    }
#define SKY                                                                                        \
    {                                                                                              \
        33, 40, 60                                                                                 \
    }

static cb_error error;
static cb_world *world;
static cb_streamer *streamer;
static cb_nav_query *query;
static cb_air_query *air_query;
static cb_trip_query *trip_query;
static cb_follower *follower, *followers[1];
static cb_air_mover *mover, *movers[1];
static cb_transition *transition;
static cb_crowd *crowd;
static cb_director *director;
static cb_pedestrians *people;
static cb_traffic *traffic;
static cb_hibernates *hibernates;
static cb_bots *bots;

static cb_vec3 player = STREET, position = STREET, from = STREET, at = STREET, guard = STREET,
               spawn = STREET, centre = STREET, door = STREET, muzzle = STREET, hero = STREET,
               nest = STREET, where_the_bottle_broke = STREET, crates[1] = {STREET};
static cb_vec3 to = FARTHER, target = FARTHER, goal = FARTHER, reef = {130, -3.5, 161};
static cb_vec3 head = {33, 2, 60}, camera = SKY, eye = SKY, object_position = SKY;
static cb_vec3 normal = {0, 1, 0}, aim = {0, 1, 1}, velocity, local, points[256] = {STREET, SKY};
static cb_body body = {STREET, .facing.z = 1}, bodies[1] = {{STREET, .facing.z = 1}},
               *agent = &body;
static cb_tick tick = {sizeof tick, 0.03, {STREET}, SKY, {0, 0, 1}};
static cb_nav_path path = {sizeof path, 256, points};
static cb_trip_leg legs[16] = {{.transition = CB_TRANSITION_TAKE_OFF}, {.first_point = 1}},
                   *leg = legs;
static cb_transition_refusal refusal;
static cb_pose pose = {STREET, {0, 0, 0, 1}};
static cb_bot_id id, victim;
static cb_bot_info info = {.body.position = STREET};
static cb_traffic_obstacle people_on_the_road[1] = {{STREET}};
static cb_texture texture;
static cb_hibernate_draw draws[MAX_DRAWS];
static cb_art_instance instances[MAX_INSTANCES];
static const double planes[24] = {1, 0,  0, 99, -1, 0, 0, 99, 0, 1, 0,  99,
                                  0, -1, 0, 99, 0,  0, 1, 99, 0, 0, -1, 99};
static double dt_s = 0.03, seconds = 0.03, yaw_degrees = 45;
static uint32_t zone, i, first, size = 1, count = 1, crate_count = 1, skipped;
static bool in_air = true, dodged = true, began_a_punch = true, shot_fired = true,
            has_spare_time = true;
static char world_save[4096], save[4096];
static size_t world_size, save_size;

static int take(int unused, ...)
{
    return unused;
}

#define choose_another_target() take(0)
#define clamp_sampler_to_mip(...) take(0, __VA_ARGS__)
#define draw(...) take(0, __VA_ARGS__)
#define draw_car(...) take(0, __VA_ARGS__)
#define draw_instanced(...) take(0, __VA_ARGS__)
#define draw_marker(...) take(0, __VA_ARGS__)
#define filter_mip(...) take(0, __VA_ARGS__)
#define fly_straight_to(...) take(0, __VA_ARGS__)
#define hide_prop(...) take(0, __VA_ARGS__)
#define log_error(...) take(0, __VA_ARGS__)
#define model_for(...) take(0, __VA_ARGS__)
#define plan_crossing(...) take(0, __VA_ARGS__)
#define play_traversal(...) take(0, __VA_ARGS__)
#define pose(...) take(0, __VA_ARGS__)
#define react(...) take(0, __VA_ARGS__)
#define remove_actors(...) take(0, __VA_ARGS__)
#define render_face(...) take(0, __VA_ARGS__)
#define report(...) take(0, __VA_ARGS__)
#define show_prop(...) take(0, __VA_ARGS__)
#define spawn_actor(...) take(0, __VA_ARGS__)
#define start_bot(...) take(0, __VA_ARGS__)
#define steer_towards(...) take(0, __VA_ARGS__)
#define upload(...) take(0, __VA_ARGS__)

typedef struct gpu_mesh {
    cb_art_vertex *vertices;
    void *indices;
} gpu_mesh;

static gpu_mesh *find_mesh(const uint64_t mesh_id[2])
{
    return NULL;
}

static gpu_mesh *create_mesh(const cb_art_batch *batch)
{
    static gpu_mesh mesh;
    mesh = (gpu_mesh){calloc(batch->vertex_count, sizeof(cb_art_vertex)),
                      calloc(batch->index_count, batch->index_size)};
    return &mesh;
}

static cb_art_instance *create_instances(gpu_mesh *mesh, const cb_art_batch *batch)
{
    return calloc(batch->instance_count, sizeof(cb_art_instance));
}

static cb_status checked(cb_status status, const char *file, int line)
{
    if (status < CB_OK) {
        printf("%s:%d: %s: %s\n", file, line, cb_status_name(status), error.message);
        exit(1);
    }
    return status;
}

#define MUST(call) checked((call) == CB_OK ? CB_OK : CB_ERR_ARGUMENT, __FILE__, __LINE__)

static cb_air_path flight(void)
{
    cb_air_path found = {.struct_size = sizeof found, .capacity = MAX_CORNERS, .points = points};
    MUST(cb_air_find_path(air_query, (cb_vec3)SKY, (cb_vec3){190, 3, 95}, &found));
    return found;
}

// Leaves `zone` at one that has art with a texture.
static void find_texture(void)
{
    cb_art_part part = {sizeof part};
    for (zone = 0; zone < cb_world_zone_count(world); zone++) {
        for (uint32_t batch = 0; cb_art_get_part(world, zone, batch, 0, 0, &part) == CB_OK;
             batch++) {
            if (part.texture.width > 0) {
                texture = part.texture;
                return;
            }
        }
    }
    MUST(CB_NOT_FOUND);
}

static void start_movers(void)
{
    MUST(cb_nav_query_create(world, NULL, &query, &error));
    MUST(cb_air_query_create(world, NULL, &air_query, &error));
    const cb_trip_query_def diver = {sizeof diver, .agent = "diver"};
    MUST(cb_trip_query_create(world, &diver, &trip_query, &error));
    MUST(cb_follower_create(world, NULL, &follower, &error));
    MUST(cb_air_mover_create(world, NULL, &mover, &error));
    MUST(cb_transition_create(world, &transition, &error));
    MUST(cb_crowd_create(world, NULL, &crowd, &error));
    followers[0] = follower;
}

static void start_behaviours(void)
{
    MUST(cb_director_create(world, NULL, &director, &error));
    MUST(cb_pedestrians_create(world, NULL, &people, &error));
    MUST(cb_pedestrians_tick(people, &tick, &error));
    MUST(cb_traffic_create(world, NULL, &traffic, &error));
    MUST(cb_hibernates_create(world, NULL, &hibernates, &error));
    MUST(cb_bots_create(world, NULL, &bots, &error));
    const cb_bot_def bot = {sizeof bot, "dockers_melee", body};
    MUST(cb_bots_add(bots, &bot, &id, &error));
    victim = id;
    MUST(cb_world_save(world, world_save, sizeof world_save, &world_size));
    MUST(cb_director_save(director, save, sizeof save, &save_size));
}

static void open_game(void)
{
    MUST(cb_world_open(&(cb_world_def){sizeof(cb_world_def), "world"}, &world, &error));
    MUST(cb_world_load_near(world, player, INFINITY, &error));
    MUST(cb_world_update(world, &error));
    find_texture();
    start_movers();
    start_behaviours();
}

static void start_streamer(void)
{
    MUST(cb_streamer_create(world, NULL, &streamer, &error));
}

// Each piece gets its own copy of the game.
static bool survives(void (*piece)(void), const char *name)
{
    int status = 1;
    fflush(stdout);
    if (fork() == 0) {
        piece();
        exit(0);
    }
    wait(&status);
    if (status != 0) {
        printf("%s failed\n", name);
    }
    return status == 0;
}
