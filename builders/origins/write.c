#include "builders/origins/write.h"

#include "base/file.h"
#include "builders/origins/format.h"
#include "builders/scene/loader.h"

#include <string.h>

// Pages follow the scene's order, in which neighbours are usually near each other and alike.
enum { PAGE_OBJECTS = 1024 };

typedef struct page {
    cb_box bounds;
    cb_chunk_list chunk;
} page;

typedef struct scribe {
    const cb_scene *scene;
    cb_whens whens;
    uint32_t *condition_whens;
    page *pages;
    size_t page_count;
} scribe;

static const cb_entry *entry_of(const cb_scene_sources *sources, uint32_t source)
{
    const cb_source *placed = &sources->placed.items[source];
    return &sources->documents.items[placed->document].entries.items[placed->entry];
}

// The outermost prefab use around the source, within the same include, or else the source.
static uint32_t placing_of(const cb_scene_sources *sources, uint32_t source)
{
    for (;;) {
        const uint32_t parent = sources->placed.items[source].parent;
        if (parent == CB_NO_INDEX || entry_of(sources, parent)->type == CB_OBJECT_INCLUDE) {
            return source;
        }
        source = parent;
    }
}

static uint32_t line_of(const cb_scene_sources *sources, uint32_t source)
{
    const uint32_t document = sources->placed.items[source].document;
    return sources->documents.items[document].is_bare_mesh ? 0 : entry_of(sources, source)->line;
}

static void write_name(const cb_scene *scene, uint32_t source, cb_writer *scratch, cb_writer *to)
{
    scratch->size = 0;
    cb_scene_owner_name(scene, source, scratch);
    cb_writer_text(to, scratch->size > 0 ? (const char *)scratch->data : "");
    to->failed |= scratch->failed;
}

static void measure(cb_box box, int64_t fields[CB_ORIGIN_FIELDS])
{
    const double low[] = {box.min.x, box.min.y, box.min.z};
    const double high[] = {box.max.x, box.max.y, box.max.z};
    for (int axis = 0; axis < 3; axis++) {
        const int64_t first = (int64_t)floor(low[axis] * CB_ORIGIN_STEPS_PER_M);
        fields[CB_ORIGIN_MIN + axis] = first;
        fields[CB_ORIGIN_SIZE + axis] = (int64_t)ceil(high[axis] * CB_ORIGIN_STEPS_PER_M) - first;
    }
}

static void describe(const scribe *self, const cb_instance *instance,
                     int64_t fields[CB_ORIGIN_FIELDS])
{
    const cb_scene_sources *sources = self->scene->sources;
    const uint32_t placing = placing_of(sources, instance->source);
    fields[CB_ORIGIN_SHAPE] = instance->mesh;
    fields[CB_ORIGIN_WHEN] = self->condition_whens[instance->condition];
    fields[CB_ORIGIN_FLAGS] = instance->affects |
                              (instance->is_water_volume ? CB_ORIGIN_WATER : 0) |
                              (int)cb_instance_lod(self->scene, instance) << CB_ORIGIN_LOD_SHIFT;
    fields[CB_ORIGIN_FILE] = sources->placed.items[placing].document;
    fields[CB_ORIGIN_LINE] = line_of(sources, placing);
}

static cb_status write_page(void *user, size_t index, cb_error *error)
{
    const scribe *self = user;
    const cb_scene *scene = self->scene;
    const size_t end = CB_MIN((index + 1) * PAGE_OBJECTS, scene->instances.count);
    cb_writer content = {0}, scratch = {0};
    cb_box all = cb_box_empty();
    int64_t before[CB_ORIGIN_FIELDS] = {0}, fields[CB_ORIGIN_FIELDS];
    for (size_t i = index * PAGE_OBJECTS; i < end; i++) {
        const cb_instance *instance = &scene->instances.items[i];
        const cb_box own = scene->meshes.items[instance->mesh].mesh.bounds;
        if (cb_box_is_empty(own)) {
            continue;
        }
        const cb_box box = cb_transform_box(&instance->transform, own);
        all = cb_box_union(all, box);
        measure(box, fields);
        describe(self, instance, fields);
        for (int field = 0; field < CB_ORIGIN_FIELDS; field++) {
            cb_writer_varint(&content, fields[field] - before[field]);
            before[field] = fields[field];
        }
        write_name(scene, instance->source, &scratch, &content);
    }
    self->pages[index].bounds = cb_box_grow(all, 1.0 / CB_ORIGIN_STEPS_PER_M);
    const cb_status status = cb_chunk_list_add(&self->pages[index].chunk, CB_CHUNK_ORIGINS_PAGE,
                                               CB_ORIGINS_VERSION, &content, CB_PACK_FAST, error);
    cb_writer_free(&content);
    cb_writer_free(&scratch);
    return status;
}

static void write_limits(const cb_check_limits *limits, cb_writer *head)
{
    cb_writer_f64(head, limits->island_area_m2);
    cb_writer_f64(head, limits->island_gap_m);
    cb_writer_f64(head, limits->island_rise_m);
    cb_writer_f64(head, limits->doorway_depth_m);
    cb_writer_f64(head, limits->doorway_detour_m);
    cb_writer_f64(head, limits->triangles_per_m2);
    cb_writer_f64(head, limits->triangles_allowed);
    cb_writer_f64(head, limits->far_triangles);
}

static void write_states(const scribe *self, cb_writer *head)
{
    cb_states states = {0};
    if (cb_whens_publish(&self->whens, self->scene, &states)) {
        cb_states_write(&states, head);
    } else {
        head->failed = true;
    }
    cb_states_free(NULL, &states);
}

// The loader makes each path by appending to the top file's folder, unless it is absolute.
static void write_files(const cb_scene_sources *sources, cb_writer *head)
{
    const char *top = sources->documents.items[0].path;
    const size_t folder = (size_t)(cb_path_name(top) - top);
    cb_writer_u32(head, (uint32_t)sources->documents.count);
    for (size_t i = 0; i < sources->documents.count; i++) {
        const char *path = sources->documents.items[i].path;
        cb_writer_text(head, strncmp(path, top, folder) == 0 ? path + folder : path);
    }
}

// A list that is counted as it is written.
typedef struct counted {
    cb_writer bytes;
    uint32_t count;
} counted;

static void end_list(counted *list, cb_writer *head)
{
    cb_writer_u32(head, list->count);
    cb_writer_put(head, list->bytes.data, list->bytes.size);
    head->failed |= list->bytes.failed;
    cb_writer_free(&list->bytes);
}

static void write_barred_materials(const cb_scene *scene, cb_writer *head)
{
    counted list = {0};
    for (size_t i = 0; i < scene->materials.count; i++) {
        const cb_material *material = &scene->materials.items[i];
        if (!material->walkable || material->water) {
            cb_writer_text(&list.bytes, material->name);
            list.count++;
        }
    }
    end_list(&list, head);
}

static void write_shapes(const cb_scene *scene, cb_writer *head)
{
    const char **names = cb_allocate(NULL, scene->meshes.count, sizeof *names);
    if (!names) {
        head->failed = true;
        return;
    }
    for (size_t i = 0; i < scene->instances.count; i++) {
        const cb_instance *instance = &scene->instances.items[i];
        if (!names[instance->mesh]) {
            names[instance->mesh] = cb_scene_shape_name(scene, instance->source);
        }
    }
    cb_writer_u32(head, (uint32_t)scene->meshes.count);
    for (size_t i = 0; i < scene->meshes.count; i++) {
        cb_writer_text(head, names[i] ? names[i] : "");
        cb_writer_u32(head, (uint32_t)cb_mesh_visible_count(&scene->meshes.items[i].mesh));
    }
    free(names);
}

static void add_named(const cb_scene *scene, uint32_t source, cb_vec3 at, counted *list)
{
    const uint32_t placing = placing_of(scene->sources, source);
    cb_writer name = {0};
    const bool has_name = cb_scene_full_name(scene, source, &name) && !name.failed;
    cb_writer_text(&list->bytes, cb_object_type_names[entry_of(scene->sources, source)->type]);
    cb_writer_text(&list->bytes, has_name ? (const char *)name.data : "");
    cb_writer_u32(&list->bytes, scene->sources->placed.items[placing].document);
    cb_writer_u32(&list->bytes, line_of(scene->sources, placing));
    cb_writer_vec3(&list->bytes, at);
    list->bytes.failed |= name.failed;
    list->count++;
    cb_writer_free(&name);
}

static bool is_known_by_name(const cb_entry *entry)
{
    return entry->name != CB_NO_INDEX && entry->type != CB_OBJECT_BOX &&
           entry->type != CB_OBJECT_MESH && entry->type != CB_OBJECT_PREFAB &&
           entry->type != CB_OBJECT_INCLUDE && entry->type != CB_OBJECT_LINK &&
           entry->type != CB_OBJECT_ROUTE && entry->type != CB_OBJECT_SPAWN;
}

static void write_named(const cb_scene *scene, cb_writer *head)
{
    counted list = {0};
    for (uint32_t source = 0; source < scene->sources->placed.count; source++) {
        if (is_known_by_name(entry_of(scene->sources, source))) {
            add_named(scene, source, (cb_vec3){0, 0, 0}, &list);
        }
    }
    for (size_t i = 0; i < scene->links.count; i++) {
        add_named(scene, scene->links.items[i].source, scene->links.items[i].from, &list);
    }
    for (size_t i = 0; i < scene->routes.count; i++) {
        const cb_scene_route *route = &scene->routes.items[i];
        add_named(scene, route->source, cb_lerp(route->from, route->to, 0.5), &list);
    }
    for (size_t i = 0; i < scene->life.spawns.count; i++) {
        add_named(scene, scene->life.spawns.items[i].source, scene->life.spawns.items[i].at, &list);
    }
    end_list(&list, head);
}

static void write_zones(const cb_layout *layout, cb_writer *head)
{
    cb_writer_u32(head, (uint32_t)layout->zones.count);
    for (size_t i = 0; i < layout->zones.count; i++) {
        const cb_laid_zone *zone = &layout->zones.items[i];
        cb_writer_u32(head, (uint32_t)zone->assets.count);
        for (size_t k = 0; k < zone->assets.count; k++) {
            cb_writer_u32(head, zone->assets.items[k]);
        }
    }
}

static cb_status add_head(const scribe *self, const cb_layout *layout, cb_chunk_list *chunks,
                          cb_error *error)
{
    cb_writer head = {0};
    write_limits(&self->scene->settings.check, &head);
    write_states(self, &head);
    write_files(self->scene->sources, &head);
    write_barred_materials(self->scene, &head);
    write_shapes(self->scene, &head);
    write_named(self->scene, &head);
    write_zones(layout, &head);
    cb_writer_u32(&head, (uint32_t)self->page_count);
    for (size_t i = 0; i < self->page_count; i++) {
        cb_writer_vec3(&head, self->pages[i].bounds.min);
        cb_writer_vec3(&head, self->pages[i].bounds.max);
    }
    const cb_status status = cb_chunk_list_add(chunks, CB_CHUNK_ORIGINS_HEAD, CB_ORIGINS_VERSION,
                                               &head, CB_PACK_FAST, error);
    cb_writer_free(&head);
    return status;
}

static cb_status make_chunks(scribe *self, const cb_layout *layout, const cb_crew *crew,
                             cb_chunk_list *chunks, cb_error *error)
{
    for (uint32_t i = 0; i < self->scene->conditions.count; i++) {
        if (!cb_whens_add_condition(&self->whens, self->scene, i, &self->condition_whens[i])) {
            return CB_FAIL_MEMORY(error);
        }
    }
    CB_TRY(cb_crew_run(crew, NULL, self->page_count, write_page, self, error));
    CB_TRY(add_head(self, layout, chunks, error));
    for (size_t i = 0; i < self->page_count; i++) {
        if (!CB_PUSH(*chunks, self->pages[i].chunk.items[0])) {
            return CB_FAIL_MEMORY(error);
        }
        self->pages[i].chunk.count = 0;
    }
    return CB_OK;
}

cb_status cb_origins_make(const cb_scene *scene, const cb_layout *layout, const cb_crew *crew,
                          cb_chunk_list *chunks, cb_error *error)
{
    scribe self = {.scene = scene,
                   .page_count = (scene->instances.count + PAGE_OBJECTS - 1) / PAGE_OBJECTS};
    self.condition_whens = cb_allocate(NULL, scene->conditions.count, sizeof(uint32_t));
    self.pages = cb_allocate(NULL, self.page_count, sizeof *self.pages);
    const cb_status status = self.condition_whens && self.pages
                                 ? make_chunks(&self, layout, crew, chunks, error)
                                 : CB_FAIL_MEMORY(error);
    for (size_t i = 0; self.pages && i < self.page_count; i++) {
        cb_chunk_list_free(&self.pages[i].chunk);
    }
    free(self.pages);
    free(self.condition_whens);
    cb_whens_free(&self.whens);
    return status;
}
