#include "inspect/export/export.h"
#include "base/file.h"
#include "cli/print.h"
#include "cli/views/art.h"
#include "cli/views/far.h"
#include "cli/views/octree.h"

#include <string.h>

static void report(const cb_arguments *arguments, const char *if_empty, const char *output,
                   uint64_t triangles)
{
    if (triangles == 0) {
        cb_print_warning(if_empty);
    }
    if (cb_flag_given(arguments, "json")) {
        cb_emitter out = {0};
        cb_emit_object(&out, NULL);
        cb_emit_text(&out, "file", output);
        cb_emit_count(&out, "triangles", triangles);
        cb_emit_end(&out);
    } else {
        cb_print_line(stdout, "Wrote %s: %s triangles", output, cb_spell_count(triangles).text);
    }
}

static cb_status export_nav(const cb_nav_source *source, const char *output, uint64_t *triangles,
                            cb_error *error)
{
    CB_TRY(cb_nav_source_require(source, error));
    return cb_path_has_extension(output, ".glb")
               ? cb_export_nav_glb(source, output, triangles, error)
               : cb_export_nav_obj(source, output, triangles, error);
}

static cb_status run(const cb_arguments *arguments, cb_error *error)
{
    const char *what = cb_flag_text(arguments, "what", "nav");
    const char *output = cb_flag_text(arguments, "output", "");
    uint64_t triangles = 0;
    if (strcmp(what, "art") == 0) {
        CB_TRY(cb_art_export(arguments, &triangles, error));
        report(arguments, "there is no art there, so the file holds no triangles", output,
               triangles);
        return CB_OK;
    }
    const bool octree = strcmp(what, "svo") == 0, far = strcmp(what, "impostors") == 0;
    if (!octree && !far && strcmp(what, "nav") != 0) {
        return CB_FAIL(error, CB_ERR_ARGUMENT,
                       "--what takes nav, svo, art or impostors, not \"%s\"", what);
    }
    if (!cb_path_has_extension(output, ".obj") && !cb_path_has_extension(output, ".glb")) {
        return CB_FAIL(error, CB_ERR_ARGUMENT, "%s: the name must end in .obj or .glb", output);
    }
    if (far) {
        CB_TRY(cb_far_export_file(arguments, &triangles, error));
        report(arguments, "there are no impostors there, so the file holds no triangles", output,
               triangles);
        return CB_OK;
    }
    CB_TRY(cb_refuse_flags(arguments, (const char *const[]){"level", NULL},
                           "applies to --what art or impostors", error));
    if (octree) {
        CB_TRY(cb_check_view_flags(arguments, error));
        return cb_answer_for_agent_aloft(arguments, cb_octree_export, error);
    }
    static const char *const of_octree[] = {"from",  "to",    "at",      "radius", "slice",
                                            "above", "below", "heading", "medium", NULL};
    CB_TRY(cb_refuse_flags(arguments, of_octree, "applies to --what svo", error));
    cb_store store;
    CB_TRY(cb_open_store_in_states(arguments, &store, error));
    cb_nav_source source;
    cb_status status =
        cb_nav_source_open(&store, cb_flag_text(arguments, "agent", NULL), &source, error);
    if (status == CB_OK) {
        status = export_nav(&source, output, &triangles, error);
    }
    if (status == CB_OK) {
        report(arguments, "the navmesh is empty, so the file holds no triangles", output,
               triangles);
    }
    cb_nav_source_close(&source);
    cb_store_close(&store);
    return status;
}

const cb_command cb_command_export = {
    .name = "export",
    .operands = {"WORLD"},
    .summary = "Write the navmesh, octree, art or impostors as an OBJ or GLB file",
    .details =
        "The mesh is in the scene's own coordinates, with a material for each area, so it "
        "lies over the source in a modelling tool. Links are lines. The octree comes as named "
        "objects: its solid, blocked and water voxels, its free leaves, and with a path the "
        "expanded nodes and the raw, pulled and smooth path. An OBJ gets an MTL file "
        "beside it. Art goes to a GLB only, with its instances, materials and textures. Impostors "
        "come with their atlases, the hibernates and the backdrop.",
    .flags = {{.name = "output",
               .letter = 'o',
               .kind = CB_FLAG_TEXT,
               .value = "FILE",
               .help = "The file to write. Its name ends in .obj or .glb.",
               .required = true},
              {.name = "what",
               .kind = CB_FLAG_TEXT,
               .value = "PRODUCT",
               .help = "What to export: nav, which is the default, svo, art or impostors. The "
                       "flags from --at to "
                       "--medium are for svo, and the first two for art and impostors as well."},
              {.name = "level",
               .kind = CB_FLAG_INTEGER,
               .value = "N",
               .help = "The art's level of detail, or the mip of the impostors' atlases. What "
                       "lacks it gives its last. Default: "
                       "0, the finest.",
               .most = CB_ART_MAX_LEVELS - 1},
              {.name = "at",
               .kind = CB_FLAG_POINT,
               .value = "X,Y,Z",
               .help = "Take the square around this point. Default: the whole world."},
              CB_VIEW_RADIUS_FLAG(CB_MAX_TYPED_M),
              {.name = "slice",
               .kind = CB_FLAG_NUMBER,
               .value = "Y",
               .help = "Take only the layer of voxels at this height."},
              {.name = "below",
               .kind = CB_FLAG_NUMBER,
               .value = "Y",
               .help = "Leave out what is higher than this."},
              {.name = "above",
               .kind = CB_FLAG_NUMBER,
               .value = "Y",
               .help = "Leave out what is lower than this."},
              CB_VIEW_PATH_FLAGS,
              CB_HEADING_FLAG,
              CB_MEDIUM_FLAG,
              CB_STATE_FLAG,
              CB_AGENT_FLAG},
    .examples =
        {"citybake export world --what nav -o navmesh.glb",
         "citybake export world --what art --level 2 -o city.glb",
         "citybake export world --what impostors -o skyline.glb",
         "citybake export world --what svo -o air.glb --at 40,0,8 --from -3,9,2 --to 90,9,12"},
    .run = run,
};
