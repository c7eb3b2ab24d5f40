#include "cli/info/animation.h"

#include "cli/print.h"

void cb_animation_info_emit(cb_emitter *out, const cb_animation_totals *totals)
{
    cb_emit_array(out, "vertex_animations");
    for (size_t i = 0; i < totals->list.count; i++) {
        const cb_animation_total *total = &totals->list.items[i];
        cb_emit_object(out, NULL);
        cb_emit_text(out, "name", total->name);
        cb_emit_count(out, "frames", total->frames);
        cb_emit_number(out, "frame_rate", total->frame_rate);
        cb_emit_count(out, "parts", total->parts);
        cb_emit_count(out, "vertices", total->vertices);
        cb_emit_count(out, "triangles", total->triangles);
        cb_emit_count(out, "joints", total->joints);
        cb_emit_number(out, "largest_step", total->largest_step);
        cb_emit_count(out, "bytes", total->bytes);
        cb_emit_count(out, "bytes_per_second", (uint64_t)total->bytes_per_second);
        cb_emit_end(out);
    }
    cb_emit_end(out);
}

void cb_animation_info_print(const cb_animation_totals *totals)
{
    for (size_t i = 0; i < totals->list.count; i++) {
        const cb_animation_total *total = &totals->list.items[i];
        cb_print_line(stdout,
                      "%-10s %s: %s frames at %g a second; vertices: %s, triangles: %s, joints: %s "
                      "(%s, read at %s a second)",
                      i ? "" : "Animations", total->name, cb_spell_count(total->frames).text,
                      total->frame_rate, cb_spell_count(total->vertices).text,
                      cb_spell_count(total->triangles).text, cb_spell_count(total->joints).text,
                      cb_spell_bytes(total->bytes).text,
                      cb_spell_bytes((uint64_t)total->bytes_per_second).text);
    }
}
