#include "tests/runtime/collision/jumble.h"

enum { GROUND_SIDE = 12, OBJECT_COUNT = 60 };

cb_vec3 random_vector(uint64_t *seed, double reach)
{
    cb_vec3 v;
    v.x = cb_random_between(seed, -reach, reach);
    v.y = cb_random_between(seed, -reach, reach);
    v.z = cb_random_between(seed, -reach, reach);
    return v;
}

static void save(const char *path, cb_writer *text)
{
    cb_writer_u8(text, 0);
    assert_false(text->failed);
    write_scene(path, (const char *)text->data);
    cb_writer_free(text);
}

static void write_ground(uint64_t *seed)
{
    cb_writer text = {0};
    const double step = 2 * JUMBLE_REACH_M / GROUND_SIDE;
    for (int z = 0; z <= GROUND_SIDE; z++) {
        for (int x = 0; x <= GROUND_SIDE; x++) {
            cb_writer_format(&text, "v %.4f %.4f %.4f\n", x * step - JUMBLE_REACH_M,
                             cb_random_between(seed, -6, -4), z * step - JUMBLE_REACH_M);
        }
    }
    for (int i = 0; i < GROUND_SIDE * GROUND_SIDE; i++) {
        const int a = 1 + i + i / GROUND_SIDE, b = a + GROUND_SIDE + 1;
        cb_writer_format(&text, "usemtl %s\nf %d %d %d\nf %d %d %d\n", i % 3 ? "grass" : "mud", a,
                         b, b + 1, a, b + 1, a + 1);
    }
    save("ground.obj", &text);
}

// Loose triangles, away from the mesh's zero. Some are water.
static void write_rock(uint64_t *seed)
{
    cb_writer text = {0};
    for (int i = 0; i < 20; i++) {
        const cb_vec3 middle = cb_add(random_vector(seed, 0.7), (cb_vec3){3, 0, 0});
        for (int corner = 0; corner < 3; corner++) {
            const cb_vec3 at = cb_add(middle, random_vector(seed, 0.6));
            cb_writer_format(&text, "v %.5f %.5f %.5f\n", at.x, at.y, at.z);
        }
        cb_writer_format(&text, "usemtl %s\nf -3 -2 -1\n",
                         i % 5 == 0 ? "pool"
                         : i % 2    ? "stone"
                                    : "moss");
    }
    save("rock.obj", &text);
}

void write_jumble(uint64_t seed, cb_vec3 centre)
{
    write_ground(&seed);
    write_rock(&seed);
    cb_writer text = {0};
    cb_writer_format(&text,
                     "{'version':1,'settings':{'tile_size':16},'materials':{'paint':{},'wood':{},'"
                     "pool':{'water':true}},"
                     "'objects':[{'type':'mesh','file':'ground.obj','position':[%.3f,%.3f,%.3f]}",
                     centre.x, centre.y, centre.z);
    static const char *const kinds[] = {
        "'type':'mesh','file':'rock.obj'", "'type':'mesh','file':'rock.obj','material':'paint'",
        "'type':'box','size':[2,2,2],'material':'wood'", "'type':'mesh','file':'rock.obj'",
        "'type':'box','size':[2,2,2],'affects':['art']"};
    for (size_t i = 0; i < OBJECT_COUNT; i++) {
        const cb_vec3 at = random_vector(&seed, 0.8 * JUMBLE_REACH_M);
        const cb_vec3 turn = random_vector(&seed, 1), scale = random_vector(&seed, 2);
        cb_writer_format(&text,
                         ",{%s,'position':[%.4f,%.4f,%.4f],'rotation':[%.4f,%.4f,%.4f,0.5],"
                         "'scale':[%.4f,%.4f,%.4f]}",
                         kinds[i % CB_COUNT_OF(kinds)], centre.x + at.x, centre.y + at.y / 5,
                         centre.z + at.z, turn.x, turn.y, turn.z, scale.x + copysign(0.2, scale.x),
                         scale.y + copysign(0.2, scale.y), scale.z + copysign(0.2, scale.z));
    }
    cb_writer_format(&text, "]}");
    save("scene.json", &text);
}

cb_world *bake_collision(void)
{
    bake_products("scene.json", "world", "collision");
    return open_world("world");
}
