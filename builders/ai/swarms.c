#include "builders/ai/sheets.h"

#include <string.h>

static cb_status check_task(const cb_json *definition, const cb_ai_swarm *swarm,
                            const cb_ai_task *task)
{
    if (task->targets.count == 0) {
        return CB_JSON_FAIL(definition, "its task \"%.80s\" has no \"targets\"; add some",
                            task->name);
    }
    if (task->arms > swarm->arms) {
        return CB_JSON_FAIL(definition, "its task \"%.80s\" takes %u arms, and its pool has %u",
                            task->name, task->arms, swarm->arms);
    }
    for (uint32_t i = 0; i < task->targets.count; i++) {
        const char *kind = task->targets.items[i].name;
        if (!kind[0] || strlen(kind) > CB_AI_MAX_KIND_BYTES) {
            return CB_JSON_FAIL(definition,
                                "its task \"%.80s\" needs targets whose names have 1 to %d bytes",
                                task->name, CB_AI_MAX_KIND_BYTES);
        }
        if (task->type == CB_AI_TASK_SEIZE && strcmp(kind, CB_AI_PLAYER_KIND) == 0) {
            return CB_JSON_FAIL(definition,
                                "its task \"%.80s\" cannot seize the player; remove that target",
                                task->name);
        }
    }
    return CB_OK;
}

static cb_status resolve_swarm(const cb_json *definition, cb_ai_swarm *swarm)
{
    *swarm = cb_ai_default_swarm();
    swarm->name = definition->node->string;
    CB_TRY(cb_ai_apply(definition, cb_ai_swarm_type(), NULL, swarm));
    if (swarm->arm.height_m <= swarm->arm.radius_m) {
        return CB_JSON_FAIL(definition, "its arms would scrape the floor; make \"height_m\" more "
                                        "than \"radius_m\"");
    }
    for (uint32_t i = 0; i < swarm->tasks.count; i++) {
        CB_TRY(check_task(definition, swarm, &swarm->tasks.items[i]));
    }
    return CB_OK;
}

static int compare_swarms(const void *a, const void *b)
{
    return strcmp(((const cb_ai_swarm *)a)->name, ((const cb_ai_swarm *)b)->name);
}

cb_status cb_ai_resolve_swarms(cb_ai_sheets *sheets, cb_ai_difficulty *difficulty)
{
    const size_t count = sheets->swarms.definitions.count;
    cb_ai_swarm *swarms = cb_arena_take(&sheets->arena, count, sizeof *swarms);
    if (!swarms) {
        return CB_FAIL_MEMORY(sheets->error);
    }
    for (size_t i = 0; i < count; i++) {
        CB_TRY(resolve_swarm(sheets->swarms.definitions.items[i], &swarms[i]));
    }
    cb_sort(swarms, count, sizeof *swarms, compare_swarms);
    cb_ai_set_list(&difficulty->swarms, (cb_ai_list){swarms, (uint32_t)count});
    return CB_OK;
}
