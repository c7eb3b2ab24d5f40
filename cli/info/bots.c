#include "cli/info/bots.h"

#include "builders/scene/unknown.h"
#include "cli/print.h"
#include "cli/states.h"
#include "inspect/ai_json.h"

#include <string.h>

enum { LINE_COLUMNS = 100, INDENT = 11 };

static void emit_class(cb_emitter *out, const cb_ai_data *data, const cb_ai_class *one)
{
    cb_emit_object(out, NULL);
    cb_emit_text(out, "name", one->name);
    cb_emit_text(out, "faction", data->factions.items[one->faction].name);
    cb_emit_text(out, "archetype", one->archetype);
    cb_emit_text(out, "engaged", one->engaged.name);
    cb_emit_count(out, "combos", one->combos.count);
    cb_emit_end(out);
}

static void emit_names(cb_emitter *out, const char *key, const cb_ai_type *type, cb_ai_list list)
{
    cb_emit_array(out, key);
    for (uint32_t i = 0; i < list.count; i++) {
        cb_emit_text(out, NULL, *cb_ai_name_of(type, cb_ai_item(list, type, i)));
    }
    cb_emit_end(out);
}

void cb_bot_info_emit(cb_emitter *out, const cb_ai_data *data)
{
    if (!data) {
        cb_emit_text(out, "bots", NULL);
        return;
    }
    cb_emit_object(out, "bots");
    emit_names(out, "difficulties", cb_ai_difficulty_type(), cb_ai_get_list(&data->difficulties));
    emit_names(out, "factions", cb_ai_faction_type(), cb_ai_get_list(&data->factions));
    emit_names(out, "swarms", cb_ai_swarm_type(),
               cb_ai_get_list(&data->difficulties.items->swarms));
    cb_emit_array(out, "classes");
    for (uint32_t i = 0; i < cb_ai_class_count(data); i++) {
        emit_class(out, data, cb_ai_class_at(data, data->default_difficulty, i));
    }
    cb_emit_end(out);
    cb_emit_end(out);
}

static void print_faction(const cb_ai_data *data, uint32_t faction)
{
    int column = printf("%*s%s:", INDENT, "", data->factions.items[faction].name);
    for (uint32_t i = 0; i < cb_ai_class_count(data); i++) {
        const cb_ai_class *one = cb_ai_class_at(data, 0, i);
        if (one->faction != faction) {
            continue;
        }
        if ((size_t)column + 1 + strlen(one->name) > LINE_COLUMNS) {
            column = printf("\n%*s", INDENT + 1, "") - 1;
        }
        column += printf(" %s", one->name);
    }
    putchar('\n');
}

void cb_bot_info_print(const cb_ai_data *data)
{
    if (!data) {
        return;
    }
    printf("Bots       classes: %u, difficulties:", cb_ai_class_count(data));
    for (uint32_t i = 0; i < data->difficulties.count; i++) {
        printf(" %s%s", data->difficulties.items[i].name,
               i == data->default_difficulty ? " (default)" : "");
    }
    putchar('\n');
    for (uint32_t i = 0; i < data->factions.count; i++) {
        print_faction(data, i);
    }
    const cb_ai_difficulty *level = &data->difficulties.items[data->default_difficulty];
    for (uint32_t i = 0; i < level->swarms.count; i++) {
        const cb_ai_swarm *swarm = &level->swarms.items[i];
        printf("%-*s%s: arms: %u, tasks: %u\n", INDENT, i == 0 ? "Swarms" : "", swarm->name,
               swarm->arms, swarm->tasks.count);
    }
}

// The flag's value among a list's names, or else what *index holds.
static cb_status choose(const cb_arguments *arguments, const char *flag, const cb_ai_type *type,
                        cb_ai_list list, uint32_t *index, cb_error *error)
{
    const char *name = cb_flag_text(arguments, flag, NULL);
    *index = name ? cb_ai_find_item(list, type, name) : *index;
    if (*index != CB_AI_NOT_FOUND) {
        return CB_OK;
    }
    const char *names[CB_AI_MAX_CLASSES];
    for (uint32_t i = 0; i < list.count; i++) {
        names[i] = *cb_ai_name_of(type, cb_ai_item(list, type, i));
    }
    cb_error_unknown(error, flag, name, names, list.count);
    cb_error_prefix(error, "--%s", flag);
    return CB_ERR_ARGUMENT;
}

static cJSON *heading(const char *name, const cb_ai_difficulty *level)
{
    cJSON *json = cb_json_with(cJSON_CreateObject(), "name", cJSON_CreateString(name));
    return cb_json_with(json, "difficulty", cJSON_CreateString(level->name));
}

static cb_status describe_class(const cb_arguments *arguments, const cb_store *store,
                                const cb_ai_data *data, uint32_t difficulty, cJSON **json,
                                cb_error *error)
{
    const cb_ai_difficulty *level = &data->difficulties.items[difficulty];
    uint32_t index = 0;
    CB_TRY(choose(arguments, "class", cb_ai_class_type(), cb_ai_get_list(&level->classes), &index,
                  error));
    const cb_ai_class *one = &level->classes.items[index];
    const cb_ai_timings *timings =
        cb_ai_timings_at(data, difficulty, one->faction, cb_ai_act_in(data, store));
    *json = cb_json_with(heading(one->name, level), "class",
                         cb_ai_record_json(data, cb_ai_class_type(), one));
    *json = cb_json_with(*json, "timings", cb_ai_record_json(data, cb_ai_timings_type(), timings));
    *json =
        cb_json_with(*json, "rings", cb_ai_record_json(data, cb_ai_rings_type(), &level->rings));
    return CB_OK;
}

static cb_status describe_swarm(const cb_arguments *arguments, const cb_ai_data *data,
                                uint32_t difficulty, cJSON **json, cb_error *error)
{
    const cb_ai_difficulty *level = &data->difficulties.items[difficulty];
    uint32_t index = 0;
    CB_TRY(choose(arguments, "swarm", cb_ai_swarm_type(), cb_ai_get_list(&level->swarms), &index,
                  error));
    const cb_ai_swarm *one = &level->swarms.items[index];
    *json = cb_json_with(heading(one->name, level), "swarm",
                         cb_ai_record_json(data, cb_ai_swarm_type(), one));
    return CB_OK;
}

static cb_status show(const cb_arguments *arguments, const cb_store *store, const cb_ai_data *data,
                      cb_error *error)
{
    uint32_t difficulty = data->default_difficulty;
    CB_TRY(choose(arguments, "difficulty", cb_ai_difficulty_type(),
                  cb_ai_get_list(&data->difficulties), &difficulty, error));
    cJSON *json = NULL;
    CB_TRY(cb_flag_given(arguments, "swarm")
               ? describe_swarm(arguments, data, difficulty, &json, error)
               : describe_class(arguments, store, data, difficulty, &json, error));
    char *text =
        cb_flag_given(arguments, "json") ? cJSON_PrintUnformatted(json) : cJSON_Print(json);
    cJSON_Delete(json);
    if (!text) {
        return CB_FAIL_MEMORY(error);
    }
    puts(text);
    cJSON_free(text);
    return CB_OK;
}

cb_status cb_bot_info_show_one(const cb_arguments *arguments, cb_error *error)
{
    if (cb_flag_given(arguments, "class") == cb_flag_given(arguments, "swarm")) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "give either --class or --swarm");
    }
    cb_store store;
    CB_TRY(cb_open_store_in_states(arguments, &store, error));
    cb_ai_held held;
    cb_status status = cb_ai_data_load(&store, &held, error);
    if (status == CB_OK) {
        status = held.data
                     ? show(arguments, &store, held.data, error)
                     : CB_FAIL(error, CB_ERR_INPUT,
                               "%s has no bots; list their files under \"bots\" in its scene, "
                               "and build \"ai\"",
                               store.path);
    }
    cb_ai_data_free(&held);
    cb_store_close(&store);
    return status;
}
