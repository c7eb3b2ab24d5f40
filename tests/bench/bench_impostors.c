// Each baked impostor beside its source: bench_impostors [SCENE_OR_MESH [PICTURE.png]]. The picture
// shows the worst of them. See docs/performance.md.
#include "base/file.h"
#include "citybake/citybake.h"
#include "inspect/sources/mip_image.h"
#include "tests/bench/measure.h"
#include "tests/builders/impostors/portrait.h"
#include "tests/builders/impostors/survey.h"

#include <stb_image_write.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define MIN_OVERLAP 0.95
#define MAX_COLOR_ERROR 0.08
enum { CITY_SIDE = 4, SHOWN = 8 };

typedef struct pair {
    portrait_faces source, baked;
    portrait_match match;
} pair;

typedef struct contest {
    survey survey;
    cb_image *textures; // The scene's.
    CB_ARRAY(cb_image *) atlases;
    CB_ARRAY(pair) pairs;
} contest;

static cb_error error;

static void need_memory(bool ok)
{
    if (!ok) {
        fputs("error: out of memory\n", stderr);
        exit(1);
    }
}

static const cb_image *texture_of(contest *self, const cb_scene_texture *texture)
{
    cb_image *image = &self->textures[texture - self->survey.scene.textures.items];
    if (!image->texels) {
        cb_writer file = {0};
        const cb_writer *bytes = &texture->image.embedded;
        if (bytes->size == 0) {
            bench_require(cb_file_read(texture->image.name, CB_IMAGE_MAX_BYTES, &file, &error),
                          &error);
            bytes = &file;
        }
        bench_require(cb_image_decode(cb_writer_bytes(bytes), image, &error), &error);
        cb_writer_free(&file);
    }
    return image;
}

static portrait_face source_face(contest *self, const cb_building_face *from)
{
    const cb_scene *scene = &self->survey.scene;
    const cb_instance *instance = from->instance;
    const cb_scene_mesh *mesh = &scene->meshes.items[instance->mesh];
    const cb_triangle *triangle = &mesh->mesh.triangles.items[from->triangle];
    const cb_material *material =
        &scene->materials
             .items[instance->material != CB_NO_MATERIAL ? instance->material
                                                         : mesh->materials[triangle->material]];
    portrait_face face = {.image = material->texture ? texture_of(self, material->texture) : NULL};
    for (int i = 0; i < 3; i++) {
        face.color[i] = material->color[i];
        face.corners[i] = cb_transform_point(&instance->transform,
                                             mesh->mesh.vertices.items[triangle->corners[i]]);
        if (mesh->mesh.looks.count > 0) {
            memcpy(face.uvs[i], mesh->mesh.looks.items[from->triangle].corners[i].uv,
                   sizeof face.uvs[i]);
        }
    }
    return face;
}

static const cb_image *decode_atlas(contest *self, const cb_world *world,
                                    const cb_impostor_block *block)
{
    cb_texture_mips mips = {.struct_size = sizeof mips};
    const bool resident =
        cb_impostor_get_atlas(world, block, CB_IMPOSTOR_COLOR, &mips) == CB_OK && mips.first == 0;
    bench_require(resident ? CB_OK : CB_FAIL(&error, CB_NOT_LOADED, "an atlas is not resident"),
                  &error);
    cb_image *image = calloc(1, sizeof *image);
    need_memory(image && CB_PUSH(self->atlases, image));
    cb_writer file = {0};
    cb_mip_write_png(&mips.mips[0], mips.format, &file);
    bench_require(cb_image_decode(cb_writer_bytes(&file), image, &error), &error);
    cb_writer_free(&file);
    return image;
}

static portrait_face baked_face(const cb_impostor *info, const cb_vec3 own[3],
                                const cb_image *atlas)
{
    const cb_transform frame = {{info->cos_yaw, 0, -info->sin_yaw},
                                {0, 1, 0},
                                {info->sin_yaw, 0, info->cos_yaw},
                                info->origin};
    portrait_face face = {.color = {1, 1, 1}, .image = atlas};
    for (int i = 0; i < 3; i++) {
        face.corners[i] = cb_transform_point(&frame, own[i]);
        cb_impostor_uv(info, own[i], cb_triangle_normal(own[0], own[1], own[2]), face.uvs[i]);
    }
    return face;
}

// Empty for the ground.
static portrait_faces baked_faces(const cb_world *world, const cb_impostor_block *block,
                                  uint32_t number, const cb_image *atlas)
{
    cb_impostor info = {.struct_size = sizeof info};
    static const cb_error failed = {"an impostor cannot be read"};
    bench_require(cb_impostor_get_info(world, block, number, &info), &failed);
    cb_impostor_vertex *vertices = calloc(info.vertex_count, sizeof *vertices);
    uint16_t *indices = calloc(info.index_count, sizeof *indices);
    need_memory(vertices && indices);
    bench_require(cb_impostor_decode_mesh(world, block, number, vertices, indices), &failed);
    portrait_faces faces = {0};
    for (uint32_t first = 0; first < info.index_count && !info.is_ground; first += 3) {
        cb_vec3 own[3];
        for (uint32_t i = 0; i < 3; i++) {
            const float *at = vertices[indices[first + i]].position;
            own[i] = (cb_vec3){at[0], at[1], at[2]};
        }
        need_memory(CB_PUSH(faces, baked_face(&info, own, atlas)));
    }
    free(vertices);
    free(indices);
    return faces;
}

static double boxes_apart(cb_box a, cb_box b)
{
    return cb_distance(a.min, b.min) + cb_distance(a.max, b.max);
}

// An impostor does not name its source. A lost sliver can move its bounds, so if the one with the
// nearest bounds fits badly, the silhouette decides among its neighbours.
static void judge(contest *self, const cb_building *building, const portrait_faces *impostors,
                  const cb_box *boxes, size_t count)
{
    pair judged = {0};
    for (size_t i = 0; i < building->face_count; i++) {
        need_memory(CB_PUSH(judged.source, source_face(self, &building->faces[i])));
    }
    const cb_box box = portrait_bounds(&judged.source);
    double least = INFINITY;
    for (size_t i = 0; i < count; i++) {
        least = CB_MIN(least, boxes_apart(box, boxes[i]));
    }
    for (size_t turn = 0; turn < 2 * count && judged.match.overlap < MIN_OVERLAP; turn++) {
        const size_t i = turn % count;
        if (boxes_apart(box, boxes[i]) <= (turn < count ? least : cb_distance(box.min, box.max))) {
            const portrait_match match =
                portrait_compare(&judged.source, &impostors[i], !building->is_from_city);
            if (match.overlap > judged.match.overlap) {
                judged.match = match;
                judged.baked = impostors[i];
            }
        }
    }
    need_memory(CB_PUSH(self->pairs, judged));
}

static void judge_all(contest *self, const cb_world *world)
{
    static CB_ARRAY(portrait_faces) impostors;
    static CB_ARRAY(cb_box) boxes;
    cb_impostor_block block = {.struct_size = sizeof block};
    while (cb_impostor_next_block(world, &block)) {
        const cb_image *atlas = decode_atlas(self, world, &block);
        for (uint32_t i = 0; i < block.impostor_count; i++) {
            const portrait_faces faces = baked_faces(world, &block, i, atlas);
            need_memory(CB_PUSH(impostors, faces) && CB_PUSH(boxes, portrait_bounds(&faces)));
        }
    }
    for (size_t i = 0; i < self->survey.buildings.count; i++) {
        judge(self, &self->survey.buildings.items[i], impostors.items, boxes.items, boxes.count);
    }
}

static double remeshing_s(const survey *found)
{
    const bench_time start = bench_now();
    for (size_t i = 0; i < found->buildings.count; i++) {
        cb_remeshed mesh = {0};
        need_memory(cb_remesh(&found->buildings.items[i], &mesh));
        cb_remeshed_free(&mesh);
    }
    return bench_since(start).cpu_s;
}

static void print_figures(const contest *self)
{
    portrait_match worst = {1, 0}, mean = {0, 0};
    size_t source = 0, baked = 0, thin = 0, miscoloured = 0, over = 0;
    for (const pair *p = self->pairs.items; p < self->pairs.items + self->pairs.count; p++) {
        worst.overlap = CB_MIN(worst.overlap, p->match.overlap);
        worst.color_error = CB_MAX(worst.color_error, p->match.color_error);
        mean.overlap += p->match.overlap / (double)self->pairs.count;
        mean.color_error += p->match.color_error / (double)self->pairs.count;
        thin += p->match.overlap < MIN_OVERLAP;
        miscoloured += p->match.color_error > MAX_COLOR_ERROR;
        over += p->baked.count > CB_MAX(100, p->source.count / 10);
        source += p->source.count;
        baked += p->baked.count;
    }
    printf("%zu buildings, %zu triangles from %zu, %zu over budget\n", self->pairs.count, baked,
           source, over);
    printf("silhouette IoU: mean %.3f, worst %.3f, %zu below %.2f\n", mean.overlap, worst.overlap,
           thin, MIN_OVERLAP);
    printf("colour error: mean %.1f%%, worst %.1f%%, %zu above %.0f%%\n", 100 * mean.color_error,
           100 * worst.color_error, miscoloured, 100 * MAX_COLOR_ERROR);
}

static double shortfall(const pair *p)
{
    return CB_MAX((1 - p->match.overlap) / (1 - MIN_OVERLAP),
                  p->match.color_error / MAX_COLOR_ERROR);
}

static int worst_first(const void *a, const void *b)
{
    return CB_COMPARE(shortfall(b), shortfall(a));
}

// A column for each building: source and impostor from one side, then both from another.
static void write_picture(contest *self, const char *path)
{
    enum { SIDE = PORTRAIT_SIDE };
    static uint8_t pixels[4 * SIDE][SHOWN * SIDE][3];
    static portrait picture;
    cb_sort(self->pairs.items, self->pairs.count, sizeof(pair), worst_first);
    for (size_t i = 0; i < 4 * CB_MIN(self->pairs.count, SHOWN); i++) {
        const pair *p = &self->pairs.items[i / 4];
        portrait_draw(i & 1 ? &p->baked : &p->source, portrait_bounds(&p->source), i & 2 ? 8 : 1,
                      false, &picture);
        for (size_t at = 0; at < SIDE * SIDE; at++) {
            for (int c = 0; c < 3 && picture.depths[at] < INFINITY; c++) {
                pixels[i % 4 * SIDE + at / SIDE][i / 4 * SIDE + at % SIDE][c] =
                    (uint8_t)(255 * portrait_srgb(CB_MIN(picture.colors[at][c], 1)));
            }
        }
    }
    const bool written = stbi_write_png(path, SHOWN * SIDE, 4 * SIDE, 3, pixels, 0);
    bench_require(written ? CB_OK : CB_FAIL(&error, CB_ERR_IO, "cannot write %s", path), &error);
}

int main(int argc, char **argv)
{
    static contest self;
    char *input = argc > 1 ? realpath(argv[1], NULL) : NULL, *home = realpath(".", NULL);
    if (!home || (argc > 1 && !input)) {
        perror(home ? argv[1] : ".");
        return 1;
    }
    bench_enter_scratch();
    if (!input) {
        bench_generate("city", CITY_SIDE, CITY_SIDE);
    }
    const cb_build_def def = {
        .input = input ? input : "city/city.json", .output = "world", .only = "impostors"};
    const bench_build build = bench_run_build(&def);
    cb_world *world = NULL;
    const cb_world_def world_def = {.struct_size = sizeof world_def, .path = "world"};
    bench_require(cb_world_open(&world_def, &world, &error), &error);
    bench_require(cb_world_load_near(world, (cb_vec3){0}, INFINITY, &error), &error);
    bench_require(cb_world_update(world, &error), &error);
    bench_require(survey_take(def.input, &self.survey, &error), &error);
    self.textures = cb_allocate(NULL, self.survey.scene.textures.count, sizeof *self.textures);
    need_memory(self.textures);
    printf("build: %.2f CPU s, of which remeshing %.2f\n", build.time.cpu_s,
           remeshing_s(&self.survey));
    judge_all(&self, world);
    print_figures(&self);
    if (argc > 2) {
        bench_require(
            chdir(home) == 0 ? CB_OK : CB_FAIL(&error, CB_ERR_IO, "cannot enter %s", home), &error);
        write_picture(&self, argv[2]);
    }
    cb_world_close(world);
    free(input);
    free(home);
    return 0;
}
