#include "cli/info/octree.h"

#include "cli/print.h"

// Returns how many there are.
static size_t media_of(const cb_air_agent *agent, const char *words[3])
{
    const bool has[] = {agent->walks, agent->flies, agent->swims};
    static const char *const all[] = {"ground", "air", "water"};
    size_t count = 0;
    for (size_t i = 0; i < 3; i++) {
        if (has[i]) {
            words[count++] = all[i];
        }
    }
    return count;
}

static void emit_agent(cb_emitter *out, const cb_air_settings *settings, const cb_air_agent *agent)
{
    const char *media[3];
    const size_t count = media_of(agent, media);
    cb_emit_object(out, NULL);
    cb_emit_text(out, "name", agent->name);
    cb_emit_number(out, "radius", settings->radii_m[agent->radius]);
    cb_emit_array(out, "media");
    for (size_t i = 0; i < count; i++) {
        cb_emit_text(out, NULL, media[i]);
    }
    cb_emit_end(out);
    cb_emit_end(out);
}

void cb_octree_info_emit(cb_emitter *out, const cb_air_source *source, const cb_air_totals *totals)
{
    const cb_air_settings *settings = &source->settings;
    if (settings->agent_count == 0) {
        cb_emit_text(out, "svo", NULL);
        return;
    }
    cb_emit_object(out, "svo");
    cb_emit_number(out, "voxel_size", source->voxel_m);
    cb_emit_count(out, "cells", totals->cells);
    cb_emit_count(out, "leaves", totals->leaves);
    cb_emit_count(out, "bytes", totals->bytes);
    cb_emit_array(out, "bounds");
    cb_emit_point(out, NULL, settings->bounds.min);
    cb_emit_point(out, NULL, settings->bounds.max);
    cb_emit_end(out);
    cb_emit_array(out, "agents");
    for (uint32_t i = 0; i < settings->agent_count; i++) {
        emit_agent(out, settings, &settings->agents[i]);
    }
    cb_emit_end(out);
    cb_emit_end(out);
}

void cb_octree_info_print(const cb_air_source *source, const cb_air_totals *totals)
{
    const cb_air_settings *settings = &source->settings;
    if (settings->agent_count == 0) {
        puts("Octree     none");
        return;
    }
    printf("Octree     %s cell%s, %s lea%s (%s), in voxels of %g m\n",
           cb_spell_count(totals->cells).text, totals->cells == 1 ? "" : "s",
           cb_spell_count(totals->leaves).text, totals->leaves == 1 ? "f" : "ves",
           cb_spell_bytes(totals->bytes).text, source->voxel_m);
    printf("Flight     %s to %s\n", cb_spell_point(settings->bounds.min).text,
           cb_spell_point(settings->bounds.max).text);
    for (uint32_t i = 0; i < settings->agent_count; i++) {
        const cb_air_agent *agent = &settings->agents[i];
        const char *media[3] = {"", "", ""};
        const size_t count = media_of(agent, media);
        cb_print_line(stdout, "%-10s %s: radius %g m, %s%s%s%s%s", "", agent->name,
                      settings->radii_m[agent->radius], media[0], count > 1 ? ", " : "", media[1],
                      count > 2 ? ", " : "", media[2]);
    }
}
