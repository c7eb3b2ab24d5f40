#include "builders/impostors/block.h"

#include "builders/texture/mips.h"
#include "builders/texture/texture.h"

typedef struct sections {
    cb_writer records, meshes;
    cb_writer mips[2]; // The larger half of each layer's, and the smaller.
} sections;

static void write_coordinate(double value, float size_m, cb_writer *meshes)
{
    const double share = size_m > 0 ? CB_CLAMP(value / size_m, 0, 1) : 0;
    cb_writer_u16(meshes, (uint16_t)round(share * CB_IMPOSTOR_STEPS));
}

static void write_subject(const cb_subject *subject, sections *to, cb_box *bounds)
{
    cb_impostor_record record = subject->record;
    record.mesh_start = (uint32_t)to->meshes.size;
    cb_impostor_record_write(&record, &to->records);
    for (size_t i = 0; i < subject->mesh.vertices.count; i++) {
        const cb_vec3 vertex = subject->mesh.vertices.items[i];
        const cb_vec3 at = cb_subject_turn(subject, cb_sub(vertex, record.info.origin));
        write_coordinate(at.x, record.info.size_m[0], &to->meshes);
        write_coordinate(at.y, record.info.size_m[1], &to->meshes);
        write_coordinate(at.z, record.info.size_m[2], &to->meshes);
        *bounds = cb_box_include(*bounds, vertex);
    }
    for (size_t i = 0; i < subject->mesh.indices.count; i++) {
        cb_writer_u16(&to->meshes, (uint16_t)subject->mesh.indices.items[i]);
    }
}

static bool write_layer(cb_image *image, sections *to)
{
    cb_mip_chain chain = {.mips = {*image}};
    for (size_t i = 0; i < (size_t)image->width * image->height; i++) {
        image->texels[4 * i + 3] = UINT8_MAX;
    }
    const cb_texture_tier tier = {
        .width = image->width, .height = image->height, .format = CB_TEXTURE_BC1};
    image->texels = NULL;
    bool kept = cb_mip_chain_fill(&chain, 0);
    for (uint32_t level = 0; kept && level < CB_IMPOSTOR_MIPS; level++) {
        uint8_t *blocks =
            cb_writer_extend(&to->mips[level / CB_SHEET_MIPS], cb_texture_mip_bytes(&tier, level));
        kept = blocks != NULL;
        if (kept) {
            cb_mip_compress(&chain.mips[level], CB_TEXTURE_BC1, blocks);
        }
    }
    cb_mip_chain_free(&chain);
    return kept;
}

static cb_digest id_of(const sections *all, const cb_impostor_page *page)
{
    const cb_digest parts[] = {cb_hash128(all->records.data, all->records.size),
                               cb_hash128(all->meshes.data, all->meshes.size),
                               cb_hash128(all->mips[0].data, all->mips[0].size),
                               cb_hash128(all->mips[1].data, all->mips[1].size),
                               cb_hash128(&page->emission_scale, sizeof page->emission_scale)};
    return cb_hash128(parts, sizeof parts);
}

static bool write_chunks(const sections *all, cb_impostor_page page, cb_output *output)
{
    page.sheet.id = id_of(all, &page);
    page.sheet.blocks = all->mips[0].data;
    cb_writer *atlas = cb_output_add(output, CB_CHUNK_IMPOSTOR_ATLAS, CB_IMPOSTORS_VERSION);
    if (!atlas) {
        return false;
    }
    cb_atlas_sheet_write(&page.sheet, atlas);
    cb_built_chunk *block =
        atlas->failed
            ? NULL
            : cb_output_add_to(output, CB_TO_BACKGROUND, CB_CHUNK_IMPOSTORS, CB_IMPOSTORS_VERSION);
    if (!block) {
        return false;
    }
    page.sheet.first_mip = CB_SHEET_MIPS;
    page.sheet.blocks = all->mips[1].data;
    page.records = all->records.data;
    page.meshes = cb_writer_bytes(&all->meshes);
    cb_impostor_page_write(&page, &block->content);
    output->bounds = page.bounds;
    return !block->content.failed;
}

bool cb_impostor_block_write(const cb_unit *unit, const cb_subjects *subjects, cb_atlas_sheet sheet,
                             cb_capture_canvas *canvas, cb_output *output)
{
    cb_impostor_page page = {.sheet = sheet,
                             .tile_x = unit->tile_x,
                             .tile_z = unit->tile_z,
                             .bounds = cb_box_empty(),
                             .emission_scale = canvas->emission_scale,
                             .count = (uint32_t)subjects->count};
    sections all = {0};
    for (size_t i = 0; i < subjects->count; i++) {
        write_subject(&subjects->items[i], &all, &page.bounds);
    }
    bool kept = !all.records.failed && !all.meshes.failed;
    for (int layer = 0; kept && layer < CB_IMPOSTOR_LAYERS; layer++) {
        kept = !canvas->layers[layer].texels || write_layer(&canvas->layers[layer], &all);
    }
    kept = kept && write_chunks(&all, page, output);
    cb_writer_free(&all.records);
    cb_writer_free(&all.meshes);
    cb_writer_free(&all.mips[0]);
    cb_writer_free(&all.mips[1]);
    return kept;
}
