#include "runtime/scenery/impostors/format.h"

#include "base/status.h"
#include "runtime/scenery/texture_format.h"

enum { RECORD_BYTES = 62 + 8 * CB_IMPOSTOR_SIDES, VERTEX_BYTES = 6, INDEX_BYTES = 2 };

static size_t mip_bytes(const cb_atlas_sheet *sheet, uint32_t level)
{
    const cb_texture_tier tier = {
        .width = sheet->width, .height = sheet->height, .format = CB_TEXTURE_BC1};
    return cb_texture_mip_bytes(&tier, level);
}

static size_t bytes_before(const cb_atlas_sheet *sheet, uint32_t layer)
{
    size_t count = 0;
    for (uint32_t i = 0; i < layer; i++) {
        count += sheet->layers >> i & 1;
    }
    return count * (mip_bytes(sheet, sheet->first_mip) + mip_bytes(sheet, sheet->first_mip + 1));
}

void cb_atlas_sheet_mips(const cb_atlas_sheet *sheet, cb_impostor_layer layer,
                         cb_texture_mip mips[CB_IMPOSTOR_MIPS])
{
    const uint8_t *blocks = sheet->blocks + bytes_before(sheet, layer);
    for (uint32_t level = sheet->first_mip; level < sheet->first_mip + CB_SHEET_MIPS; level++) {
        mips[level].blocks = blocks;
        mips[level].size = mip_bytes(sheet, level);
        blocks += mips[level].size;
    }
}

void cb_atlas_sheet_write(const cb_atlas_sheet *sheet, cb_writer *content)
{
    cb_writer_u64(content, sheet->id.low);
    cb_writer_u64(content, sheet->id.high);
    cb_writer_u32(content, sheet->width);
    cb_writer_u32(content, sheet->height);
    cb_writer_u32(content, sheet->layers);
    cb_writer_put(content, sheet->blocks, bytes_before(sheet, CB_IMPOSTOR_LAYERS));
}

static bool is_side(uint32_t side)
{
    return side > 0 && side <= CB_SHEET_MAX_SIDE && side % CB_SHEET_CELL == 0;
}

static cb_atlas_sheet read_sheet(cb_reader *from, uint32_t first_mip)
{
    cb_atlas_sheet sheet = {.first_mip = first_mip};
    sheet.id.low = cb_reader_u64(from);
    sheet.id.high = cb_reader_u64(from);
    sheet.width = cb_reader_u32(from);
    sheet.height = cb_reader_u32(from);
    sheet.layers = cb_reader_u32(from);
    from->failed |= !is_side(sheet.width) || !is_side(sheet.height) ||
                    !(sheet.layers & 1 << CB_IMPOSTOR_COLOR) || sheet.layers >> CB_IMPOSTOR_LAYERS;
    if (!from->failed) {
        sheet.blocks = cb_reader_take(from, bytes_before(&sheet, CB_IMPOSTOR_LAYERS), 1);
    }
    return sheet;
}

bool cb_impostor_atlas_open(cb_bytes content, cb_atlas_sheet *sheet)
{
    cb_reader from = cb_reader_of(content);
    *sheet = read_sheet(&from, 0);
    return cb_reader_done(&from);
}

void cb_impostor_record_write(const cb_impostor_record *record, cb_writer *records)
{
    const cb_impostor *info = &record->info;
    cb_writer_vec3(records, info->origin);
    cb_writer_f32(records, info->cos_yaw);
    cb_writer_f32(records, info->sin_yaw);
    for (int axis = 0; axis < 3; axis++) {
        cb_writer_f32(records, info->size_m[axis]);
    }
    cb_writer_u32(records, info->vertex_count);
    cb_writer_u32(records, info->index_count);
    cb_writer_u32(records, record->mesh_start);
    cb_writer_u8(records, (uint8_t)info->layers);
    cb_writer_u8(records, info->is_ground);
    cb_writer_put(records, record->first_tile, 2);
    cb_writer_put(records, record->last_tile, 2);
    for (int i = 0; i < CB_IMPOSTOR_SIDES; i++) {
        cb_writer_u16(records, info->sides[i].left);
        cb_writer_u16(records, info->sides[i].top);
        cb_writer_f32(records, info->sides[i].texels_per_m);
    }
}

cb_impostor_record cb_impostor_page_record(const cb_impostor_page *page, uint32_t index)
{
    cb_reader from =
        cb_reader_of((cb_bytes){page->records + (size_t)index * RECORD_BYTES, RECORD_BYTES});
    cb_impostor_record record = {0};
    cb_impostor *info = &record.info;
    info->origin = cb_reader_vec3(&from);
    info->cos_yaw = cb_reader_f32(&from);
    info->sin_yaw = cb_reader_f32(&from);
    for (int axis = 0; axis < 3; axis++) {
        info->size_m[axis] = cb_reader_f32(&from);
    }
    info->vertex_count = cb_reader_u32(&from);
    info->index_count = cb_reader_u32(&from);
    record.mesh_start = cb_reader_u32(&from);
    info->layers = cb_reader_u8(&from);
    info->is_ground = cb_reader_u8(&from) != 0;
    for (int i = 0; i < 4; i++) {
        (i < 2 ? record.first_tile : record.last_tile)[i % 2] = (int8_t)cb_reader_u8(&from);
    }
    for (int i = 0; i < CB_IMPOSTOR_SIDES; i++) {
        info->sides[i].left = cb_reader_u16(&from);
        info->sides[i].top = cb_reader_u16(&from);
        info->sides[i].texels_per_m = cb_reader_f32(&from);
    }
    return record;
}

void cb_impostor_page_write(const cb_impostor_page *page, cb_writer *content)
{
    cb_atlas_sheet_write(&page->sheet, content);
    cb_writer_i32(content, page->tile_x);
    cb_writer_i32(content, page->tile_z);
    cb_writer_vec3(content, page->bounds.min);
    cb_writer_vec3(content, page->bounds.max);
    cb_writer_f32(content, page->emission_scale);
    cb_writer_u32(content, page->count);
    cb_writer_put(content, page->records, (size_t)page->count * RECORD_BYTES);
    cb_writer_u32(content, (uint32_t)page->meshes.size);
    cb_writer_put(content, page->meshes.data, page->meshes.size);
}

bool cb_impostor_page_open(cb_bytes content, cb_impostor_page *page)
{
    cb_reader from = cb_reader_of(content);
    page->sheet = read_sheet(&from, CB_SHEET_MIPS);
    page->tile_x = cb_reader_i32(&from);
    page->tile_z = cb_reader_i32(&from);
    page->bounds.min = cb_reader_vec3(&from);
    page->bounds.max = cb_reader_vec3(&from);
    page->emission_scale = cb_reader_f32(&from);
    page->count = cb_reader_u32(&from);
    page->records = cb_reader_take(&from, page->count, RECORD_BYTES);
    page->meshes.size = cb_reader_u32(&from);
    page->meshes.data = cb_reader_take(&from, page->meshes.size, 1);
    return cb_reader_done(&from);
}

void cb_impostor_page_mesh(const cb_impostor_page *page, const cb_impostor_record *record,
                           cb_impostor_vertex *vertices, uint16_t *indices)
{
    cb_reader from = {page->meshes.data, page->meshes.size, record->mesh_start, false};
    for (size_t i = 0; i < 3 * (size_t)record->info.vertex_count; i++) {
        vertices[i / 3].position[i % 3] =
            (float)cb_reader_u16(&from) / CB_IMPOSTOR_STEPS * record->info.size_m[i % 3];
    }
    for (uint32_t i = 0; i < record->info.index_count; i++) {
        indices[i] = cb_reader_u16(&from);
    }
}

static bool is_amount(float value)
{
    return isfinite(value) && value >= 0;
}

static bool is_placed(const cb_impostor_record *record)
{
    const cb_impostor *info = &record->info;
    bool good = cb_is_finite(info->origin) &&
                fabsf(info->cos_yaw * info->cos_yaw + info->sin_yaw * info->sin_yaw - 1) < 1e-4F &&
                is_amount(info->size_m[0]) && is_amount(info->size_m[1]) &&
                is_amount(info->size_m[2]);
    for (int i = 0; i < 2; i++) {
        good &= -CB_IMPOSTOR_MAX_SPREAD <= record->first_tile[i] &&
                record->first_tile[i] <= record->last_tile[i] &&
                record->last_tile[i] <= CB_IMPOSTOR_MAX_SPREAD;
    }
    return good;
}

static bool is_painted(const cb_impostor *info, const cb_atlas_sheet *sheet)
{
    bool good = (info->layers & 1 << CB_IMPOSTOR_COLOR) && !(info->layers & ~sheet->layers);
    for (int i = 0; i < CB_IMPOSTOR_SIDES; i++) {
        const cb_impostor_side side = info->sides[i];
        const float across = info->size_m[i / 2 == 0 ? 2 : 0] * side.texels_per_m;
        const float down = info->size_m[i / 2 == 1 ? 2 : 1] * side.texels_per_m;
        good &= is_amount(side.texels_per_m) && (float)side.left + across <= (float)sheet->width &&
                (float)side.top + down <= (float)sheet->height;
    }
    return good;
}

// Meshes follow each other without a gap, so no byte is checked twice.
static bool take_mesh(const cb_impostor_record *record, cb_reader *meshes)
{
    const cb_impostor *info = &record->info;
    bool good = record->mesh_start == meshes->offset && info->index_count > 0 &&
                info->index_count % 3 == 0 && info->vertex_count <= CB_IMPOSTOR_MAX_VERTICES &&
                info->index_count <= meshes->size / INDEX_BYTES &&
                cb_reader_take(meshes, info->vertex_count, VERTEX_BYTES);
    for (uint32_t i = 0; good && i < info->index_count; i++) {
        good = cb_reader_u16(meshes) < info->vertex_count;
    }
    return good && !meshes->failed;
}

static cb_status check_page(cb_bytes content, cb_error *error)
{
    cb_impostor_page page;
    if (!cb_impostor_page_open(content, &page) || !cb_is_finite(page.bounds.min) ||
        !cb_is_finite(page.bounds.max) || !is_amount(page.emission_scale)) {
        return CB_FAIL(error, CB_ERR_CORRUPT, "a block of its impostors is damaged");
    }
    cb_reader meshes = cb_reader_of(page.meshes);
    for (uint32_t i = 0; i < page.count; i++) {
        const cb_impostor_record record = cb_impostor_page_record(&page, i);
        const char *fault = !is_placed(&record)                      ? "frame"
                            : !is_painted(&record.info, &page.sheet) ? "place in the atlas"
                            : !take_mesh(&record, &meshes)           ? "mesh"
                                                                     : NULL;
        if (fault) {
            return CB_FAIL(error, CB_ERR_CORRUPT, "impostor %u of tile (%d, %d) has a damaged %s",
                           i, page.tile_x, page.tile_z, fault);
        }
    }
    return cb_reader_done(&meshes)
               ? CB_OK
               : CB_FAIL(error, CB_ERR_CORRUPT, "the impostors of tile (%d, %d) leave bytes over",
                         page.tile_x, page.tile_z);
}

cb_status cb_impostor_chunk_check(const cb_chunk *chunk, cb_error *error)
{
    CB_TRY(cb_chunk_check_version(chunk, CB_IMPOSTORS_VERSION, "its impostor data", error));
    if (chunk->type == CB_CHUNK_IMPOSTORS) {
        return check_page(chunk->content, error);
    }
    cb_atlas_sheet sheet;
    return cb_impostor_atlas_open(chunk->content, &sheet)
               ? CB_OK
               : CB_FAIL(error, CB_ERR_CORRUPT, "its impostors' atlas is damaged");
}
