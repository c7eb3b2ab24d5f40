#include "cli/info/spawns.h"

#include "cli/print.h"

// Those that are on in the store's state, of one kind or of CB_SPAWN_NONE for all.
static uint64_t count_on(const cb_spawn_tree *tree, const cb_store *store, uint32_t kind)
{
    uint64_t count = 0;
    for (uint32_t site = 0; site < tree->site_count; site++) {
        count += (kind == CB_SPAWN_NONE || tree->keys[site].kind == kind) &&
                 cb_spawn_is_on(tree, store, site);
    }
    return count;
}

static void emit_names(cb_emitter *out, const char *key, const cb_spawn_names *names)
{
    cb_emit_array(out, key);
    for (uint32_t i = 0; i < names->count; i++) {
        cb_emit_text(out, NULL, names->items[i]);
    }
    cb_emit_end(out);
}

void cb_spawn_info_emit(cb_emitter *out, const cb_spawn_tree *tree, const cb_store *store)
{
    if (!tree) {
        cb_emit_text(out, "spawns", NULL);
        return;
    }
    cb_emit_object(out, "spawns");
    cb_emit_count(out, "sites", tree->names[CB_SUBJECT_SITE].count);
    cb_emit_count(out, "on", count_on(tree, store, CB_SPAWN_NONE));
    cb_emit_array(out, "kinds");
    for (uint32_t kind = 0; kind < tree->names[CB_SUBJECT_KIND].count; kind++) {
        cb_emit_object(out, NULL);
        cb_emit_text(out, "name", cb_spawn_name(tree, CB_SUBJECT_KIND, kind));
        cb_emit_count(out, "on", count_on(tree, store, kind));
        cb_emit_end(out);
    }
    cb_emit_end(out);
    emit_names(out, "assets", &tree->names[CB_SUBJECT_ASSET]);
    emit_names(out, "factions", &tree->names[CB_SUBJECT_FACTION]);
    emit_names(out, "tags", &tree->tags);
    emit_names(out, "districts", &tree->districts);
    cb_emit_count(out, "bytes", tree->chunk.content.size);
    cb_emit_end(out);
}

static void print_names(const char *title, const cb_spawn_names *names)
{
    char line[512] = "";
    size_t length = 0;
    for (uint32_t i = 0; i < names->count; i++) {
        length += (size_t)snprintf(line + length, sizeof line - length, " %.80s", names->items[i]);
        if (length > 60 || i + 1 == names->count) {
            cb_print_line(stdout, "           %s:%s", title, line);
            length = 0;
        }
    }
}

void cb_spawn_info_print(const cb_spawn_tree *tree, const cb_store *store)
{
    if (!tree) {
        return;
    }
    printf("Sites      %s (%s), with %s on in this state\n",
           cb_spell_count(tree->names[CB_SUBJECT_SITE].count).text,
           cb_spell_bytes(tree->chunk.content.size).text,
           cb_spell_count(count_on(tree, store, CB_SPAWN_NONE)).text);
    for (uint32_t kind = 0; kind < tree->names[CB_SUBJECT_KIND].count; kind++) {
        cb_print_line(stdout, "           %s: %s on", cb_spawn_name(tree, CB_SUBJECT_KIND, kind),
                      cb_spell_count(count_on(tree, store, kind)).text);
    }
    print_names("tags", &tree->tags);
    print_names("districts", &tree->districts);
}
