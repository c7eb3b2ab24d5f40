// Gives each name that a file uses its meaning, once every file has been read.
#include "builders/scene/conditions.h"
#include "builders/scene/emit_life.h"
#include "builders/scene/materials.h"
#include "builders/scene/unknown.h"
#include "builders/scene/zones.h"

#include <string.h>

// The first two documents that define a prefab.
typedef struct definers {
    uint32_t first, second;
} definers;

typedef struct prefab_index {
    cb_intern names;
    CB_ARRAY(definers) definers;
} prefab_index;

static cb_status gather_prefabs(const cb_loader *loader, prefab_index *prefabs)
{
    for (uint32_t d = 0; d < loader->sources->documents.count; d++) {
        const cb_intern *own = &cb_loader_document(loader, d)->prefab_names;
        for (uint32_t i = 0; i < cb_intern_count(own); i++) {
            const uint32_t index = cb_intern_add_text(&prefabs->names, cb_intern_text(own, i));
            if (index < prefabs->definers.count) {
                definers *known = &prefabs->definers.items[index];
                known->second = CB_MIN(known->second, d);
            } else if (index == CB_NO_INDEX ||
                       !CB_PUSH(prefabs->definers, (definers){d, CB_NO_INDEX})) {
                return CB_FAIL_MEMORY(loader->error);
            }
        }
    }
    return CB_OK;
}

// For a prefab that the user's own file lacks: the top file, or else the only one that has it.
static cb_status find_definer(const cb_loader *loader, const prefab_index *prefabs,
                              const char *name, uint32_t *document)
{
    const uint32_t index = cb_intern_find_text(&prefabs->names, name);
    if (index >= prefabs->definers.count) {
        cb_error_undefined(loader->error, "prefab", name, &prefabs->names, "prefabs");
        return CB_ERR_INPUT;
    }
    const definers found = prefabs->definers.items[index];
    if (found.first != 0 && found.second != CB_NO_INDEX) {
        return CB_FAIL(loader->error, CB_ERR_INPUT,
                       "both %s and %s define the prefab \"%.80s\"; rename one",
                       cb_loader_document(loader, found.first)->path,
                       cb_loader_document(loader, found.second)->path, name);
    }
    *document = found.first;
    return CB_OK;
}

static cb_status resolve_prefab(const cb_loader *loader, const prefab_index *prefabs, uint32_t user,
                                const char *name, cb_reference *reference)
{
    reference->target = user;
    if (cb_intern_find_text(&cb_loader_document(loader, user)->prefab_names, name) == CB_NO_INDEX) {
        CB_TRY(find_definer(loader, prefabs, name, &reference->target));
    }
    const cb_document *definer = cb_loader_document(loader, reference->target);
    reference->list = 1 + cb_intern_find_text(&definer->prefab_names, name);
    return CB_OK;
}

static cb_status resolve_material(cb_loader *loader, const char *name, cb_reference *reference)
{
    reference->target = cb_intern_find_text(&loader->material_names, name);
    if (reference->target == CB_NO_INDEX) {
        cb_error_undefined(loader->error, "material", name, &loader->material_names, "materials");
        return CB_ERR_INPUT;
    }
    return cb_intern_add_text(&loader->used_material_names, name) == CB_NO_INDEX
               ? CB_FAIL_MEMORY(loader->error)
               : CB_OK;
}

static cb_status resolve_agent(const cb_loader *loader, const char *name, cb_reference *reference)
{
    const cb_scene *scene = loader->scene;
    const char *walkers[CB_MAX_AGENTS];
    size_t count = 0;
    for (size_t i = 0; i < scene->agents.count; i++) {
        const cb_agent *agent = &scene->agents.items[i];
        if (!(agent->media & CB_MEDIUM_GROUND)) {
            continue;
        }
        if (strcmp(agent->name, name) == 0) {
            reference->bits |= (uint64_t)1 << i;
            return CB_OK;
        }
        walkers[count++] = agent->name;
    }
    cb_error_unknown(loader->error, "ground agent", name, walkers, count);
    return CB_ERR_INPUT;
}

static cb_status resolve_labels(cb_strings *labels, const char *plural, cb_reference *reference,
                                cb_error *error)
{
    for (const char *name = (const char *)reference->text.data; *name; name += strlen(name) + 1) {
        CB_TRY(cb_label_add(labels, plural, name, &reference->bits, error));
    }
    return CB_OK;
}

static cb_status resolve(cb_loader *loader, const prefab_index *prefabs, uint32_t user,
                         uint32_t index)
{
    const cb_document *document = cb_loader_document(loader, user);
    cb_reference *reference = &document->references.items[index];
    const char *name = cb_reference_text(document, index);
    reference->text = cb_reference_bytes(document, index);
    switch (reference->kind) {
    case CB_REFERENCE_PREFAB:
        return resolve_prefab(loader, prefabs, user, name, reference);
    case CB_REFERENCE_MATERIAL:
        return resolve_material(loader, name, reference);
    case CB_REFERENCE_STATE:
        return cb_state_find(loader, name, &reference->target);
    case CB_REFERENCE_ZONE:
        return cb_zone_find(loader, name, &reference->target);
    case CB_REFERENCE_KIND:
        reference->target = cb_intern_add_text(&loader->kinds, name);
        return reference->target == CB_NO_INDEX ? CB_FAIL_MEMORY(loader->error) : CB_OK;
    case CB_REFERENCE_AGENTS:
        for (; *name; name += strlen(name) + 1) {
            CB_TRY(resolve_agent(loader, name, reference));
        }
        return CB_OK;
    case CB_REFERENCE_TAGS:
        return resolve_labels(&loader->scene->life.tags, "tags", reference, loader->error);
    case CB_REFERENCE_DISTRICTS:
        return resolve_labels(&loader->scene->life.districts, "districts", reference,
                              loader->error);
    case CB_REFERENCE_WHEN:
        return cb_condition_read(loader, reference->text, &reference->target);
    default: // Files got their targets as they were found, and the rest need only their text.
        return CB_OK;
    }
}

static cb_status resolve_all(cb_loader *loader, prefab_index *prefabs)
{
    CB_TRY(gather_prefabs(loader, prefabs));
    for (uint32_t d = 0; d < loader->sources->documents.count; d++) {
        const cb_document *document = cb_loader_document(loader, d);
        for (uint32_t i = 0; i < document->references.count; i++) {
            const cb_status status = resolve(loader, prefabs, d, i);
            if (status != CB_OK) {
                cb_error_prefix(loader->error, "%s", document->references.items[i].place);
                return status;
            }
        }
    }
    return CB_OK;
}

cb_status cb_resolve_names(cb_loader *loader)
{
    CB_TRY(cb_states_gather(loader));
    CB_TRY(cb_zones_gather(loader));
    CB_TRY(cb_materials_gather(loader));
    prefab_index prefabs = {0};
    const cb_status status = resolve_all(loader, &prefabs);
    cb_intern_free(&prefabs.names);
    free(prefabs.definers.items);
    return status;
}
