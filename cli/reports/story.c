#include "cli/reports/story.h"

#include "cli/emit.h"
#include "cli/print.h"

static cb_vec3 vector_of(const int32_t v[3])
{
    return (cb_vec3){v[0], v[1], v[2]};
}

static cb_vec3 bytes_of(const cb_corner_story *corner)
{
    return (cb_vec3){(double)corner->bytes[0], (double)corner->bytes[1], (double)corner->bytes[2]};
}

// Steps are finer than the tenth of a millimetre that cb_emit_point keeps.
static void emit_vector(cb_emitter *out, const char *key, cb_vec3 v)
{
    cb_emit_array(out, key);
    cb_emit_number(out, NULL, v.x);
    cb_emit_number(out, NULL, v.y);
    cb_emit_number(out, NULL, v.z);
    cb_emit_end(out);
}

static void emit_source(cb_emitter *out, const cb_corner_story *corner)
{
    cb_emit_array(out, "targets");
    for (size_t i = 0; i < corner->terms.count; i++) {
        const cb_morph_term *term = &corner->terms.items[i];
        cb_emit_object(out, NULL);
        cb_emit_count(out, "index", term->target);
        cb_emit_text(out, "name", term->name);
        cb_emit_number(out, "weight", term->weight);
        emit_vector(out, "shift", term->shift);
        cb_emit_end(out);
    }
    cb_emit_end(out);
    emit_vector(out, "exact_offset", corner->exact);
}

static void emit_corner(cb_emitter *out, const cb_triangle_story *story,
                        const cb_corner_story *corner)
{
    cb_emit_object(out, NULL);
    cb_emit_count(out, "vertex", corner->vertex);
    emit_vector(out, "rest", corner->rest);
    if (story->has_source) {
        emit_source(out, corner);
    }
    emit_vector(out, "steps", vector_of(corner->steps));
    emit_vector(out, "delta", vector_of(corner->delta));
    cb_emit_array(out, "leads");
    for (int axis = 0; axis < 3; axis++) {
        cb_emit_number(out, NULL, corner->leads[axis] < 0 ? (double)NAN : corner->leads[axis]);
    }
    cb_emit_end(out);
    emit_vector(out, "stored", vector_of(corner->stored));
    emit_vector(out, "bytes", bytes_of(corner));
    cb_emit_count(out, "bit", corner->slot % 8);
    emit_vector(out, "offset", corner->offset);
    emit_vector(out, "position", corner->position);
    emit_vector(out, "normal", corner->normal);
    cb_emit_array(out, "tangent");
    for (int i = 0; i < 4; i++) {
        cb_emit_number(out, NULL, corner->tangent[i]);
    }
    cb_emit_end(out);
    cb_emit_count(out, "normal_twins", corner->normal_twins);
    cb_emit_count(out, "tangent_twins", corner->tangent_twins);
    cb_emit_end(out);
}

void cb_story_emit(const cb_triangle_story *story)
{
    const cb_animation_head *head = &story->stream->head;
    cb_emitter out = {0};
    cb_emit_object(&out, NULL);
    cb_emit_number(&out, "time", story->frame / head->frame_rate);
    cb_emit_count(&out, "key_frame", story->key_frame);
    cb_emit_object(&out, "part");
    cb_emit_text(&out, "name", story->part->name);
    cb_emit_count(&out, "node", story->part->node);
    cb_emit_count(&out, "primitive", story->part->primitive);
    cb_emit_count(&out, "first_vertex", story->part->first_vertex);
    cb_emit_count(&out, "first_triangle", story->part->first_triangle);
    cb_emit_number(&out, "step", story->part->step);
    cb_emit_end(&out);
    cb_emit_object(&out, "record");
    cb_emit_text(&out, "file", story->stream->file_name.text);
    cb_emit_count(&out, "at", story->record.at);
    cb_emit_count(&out, "bytes", story->record.size);
    cb_emit_count(&out, "unpacked_bytes", cb_frame_size(head));
    cb_emit_count(&out, "plane_bytes", cb_frame_plane_size(head));
    cb_emit_end(&out);
    cb_emit_number(&out, "area", story->area);
    emit_vector(&out, "normal", story->normal);
    cb_emit_array(&out, "corners");
    for (int k = 0; k < 3; k++) {
        emit_corner(&out, story, &story->corners[k]);
    }
    cb_emit_end(&out);
    cb_emit_end(&out);
}

// Adding zero turns -0 into 0.
static void print_row(const char *label, cb_vec3 v, const char *note)
{
    cb_print_line(stdout, "  %-16s %14.7g %14.7g %14.7g%s%s", label, v.x + 0.0, v.y + 0.0,
                  v.z + 0.0, *note ? "   " : "", note);
}

static void print_source(const cb_corner_story *corner)
{
    for (size_t i = 0; i < corner->terms.count; i++) {
        const cb_morph_term *term = &corner->terms.items[i];
        char note[128];
        snprintf(note, sizeof note, "target %u%s%.80s", term->target, term->name ? ", " : "",
                 term->name ? term->name : "");
        char label[32];
        snprintf(label, sizeof label, "+ %.5g x", term->weight);
        print_row(label, term->shift, note);
    }
    print_row("Exact offset", corner->exact, "");
}

static void print_corner(const cb_triangle_story *story, const cb_corner_story *corner)
{
    char note[96];
    printf("\nVertex %u (%u of its primitive)\n", corner->vertex,
           corner->vertex - story->part->first_vertex);
    print_row("At rest", corner->rest, "");
    if (story->has_source) {
        print_source(corner);
    }
    print_row("Steps", vector_of(corner->steps), "");
    print_row("Delta", vector_of(corner->delta),
              story->frame == story->key_frame ? "from rest" : "from the frame before");
    print_row("Lead", vector_of(corner->leads), "a vertex that moves alike, or -1");
    print_row("Stored", vector_of(corner->stored), "the delta, less the lead's");
    snprintf(note, sizeof note, "bit %u, in ten planes %zu bytes apart", corner->slot % 8,
             cb_frame_plane_size(&story->stream->head));
    print_row("Unpacked byte", bytes_of(corner), note);
    print_row("Offset", corner->offset, "");
    if (story->has_source) {
        print_row("Error, in steps",
                  cb_scale(cb_sub(corner->offset, corner->exact), 1.0 / story->part->step), "");
    }
    print_row("Position", corner->position, "");
    snprintf(note, sizeof note, "twins across seams: %u", corner->normal_twins);
    print_row("Normal", corner->normal, corner->normal_twins > 0 ? note : "");
    snprintf(note, sizeof note, "w = %g", corner->tangent[3]);
    print_row("Tangent", cb_vec3_of_floats(corner->tangent), note);
}

void cb_story_print(const cb_triangle_story *story)
{
    const cb_animation_head *head = &story->stream->head;
    const cb_vertex_part *part = story->part;
    cb_print_line(
        stdout, "Triangle   %u: number %u of primitive %u of node %u \"%s\", with an area of %.4g",
        story->triangle, story->triangle - part->first_triangle, part->primitive, part->node,
        part->name, story->area);
    printf("Frame      %u, at %.4f s, decoded from key frame %u\n", story->frame,
           story->frame / head->frame_rate, story->key_frame);
    printf("Step       %.7g\n", part->step);
    printf("Record     %s bytes from byte %s of %s\n", cb_spell_count(story->record.size).text,
           cb_spell_count(story->record.at).text, story->stream->file_name.text);
    printf("Unpacked   %s bytes, of which the first %s are joints\n\n",
           cb_spell_count(cb_frame_size(head)).text,
           cb_spell_count(cb_frame_planes_at(head, 0)).text);
    printf("  %-16s %14s %14s %14s\n", "", "X", "Y", "Z");
    print_row("Face normal", story->normal, "");
    for (int k = 0; k < 3; k++) {
        print_corner(story, &story->corners[k]);
    }
    if (!story->has_source) {
        puts("\n--source FILE adds the morph targets, their weights and the exact offsets.");
    }
}
