#include "builders/pipeline/product.h"

#include "builders/package/chunk_list.h"

enum { OWN_CHUNK_COUNT = 2 };

static void write_unit(const cb_output *output, cb_digest key, cb_writer *unit)
{
    cb_writer_u64(unit, key.low);
    cb_writer_u64(unit, key.high);
    cb_writer_vec3(unit, output->bounds.min);
    cb_writer_vec3(unit, output->bounds.max);
    cb_writer_put(unit, output->summary.data, output->summary.size);
    unit->failed |= output->summary.failed;
}

static cb_status list_chunks(const cb_output *output, const cb_writer *unit,
                             const cb_writer *inputs, cb_chunk_list *list, cb_error *error)
{
    CB_TRY(cb_chunk_list_add(list, CB_CHUNK_UNIT, 1, unit, CB_PACK_FAST, error));
    CB_TRY(cb_chunk_list_add(list, CB_CHUNK_INPUTS, 1, inputs, CB_PACK_FAST, error));
    return cb_chunk_list_add_output(list, output, error);
}

cb_status cb_product_make(const cb_output *output, cb_digest key, const cb_writer *inputs,
                          cb_product *product, cb_error *error)
{
    cb_writer unit = {0};
    cb_chunk_list list = {0};
    write_unit(output, key, &unit);
    const cb_status status = list_chunks(output, &unit, inputs, &list, error);
    if (status == CB_OK) {
        cb_bundle_write(CB_MAGIC_PRODUCT, list.items, list.count, &product->file);
    }
    cb_chunk_list_free(&list);
    cb_writer_free(&unit);
    CB_TRY(status);
    return product->file.failed ? CB_FAIL_MEMORY(error) : cb_product_open(product, key, error);
}

static cb_status read_unit(cb_bytes content, cb_digest key, cb_product *product, cb_error *error)
{
    cb_reader reader = cb_reader_of(content);
    cb_digest found;
    found.low = cb_reader_u64(&reader);
    found.high = cb_reader_u64(&reader);
    product->bounds.min = cb_reader_vec3(&reader);
    product->bounds.max = cb_reader_vec3(&reader);
    if (reader.failed || !cb_digest_equal(found, key)) {
        return CB_FAIL(error, CB_ERR_CORRUPT, "it holds another unit");
    }
    cb_writer_put(&product->summary, reader.data + reader.offset, reader.size - reader.offset);
    return product->summary.failed ? CB_FAIL_MEMORY(error) : CB_OK;
}

cb_status cb_product_open(cb_product *product, cb_digest key, cb_error *error)
{
    cb_bundle bundle;
    cb_chunk unit = {0};
    CB_TRY(cb_bundle_open(cb_writer_bytes(&product->file), CB_MAGIC_PRODUCT, &bundle, error));
    CB_TRY(cb_bundle_unpack(&bundle, CB_CHUNK_UNIT, NULL, &unit, error));
    const cb_status status = read_unit(unit.content, key, product, error);
    cb_chunk_free(NULL, &unit);
    CB_TRY(status);

    cb_bundle_cursor cursor = cb_bundle_begin(&bundle);
    cb_stored_chunk chunk;
    for (size_t i = 0; cb_bundle_next(&cursor, &chunk); i++) {
        if (i >= OWN_CHUNK_COUNT && !CB_PUSH(product->chunks, chunk)) {
            return CB_FAIL_MEMORY(error);
        }
    }
    return CB_OK;
}

void cb_product_shed(cb_product *product)
{
    cb_writer_free(&product->file);
    for (size_t i = 0; i < product->chunks.count; i++) {
        product->chunks.items[i].stored.data = NULL;
    }
}

void cb_product_free(cb_product *product)
{
    cb_writer_free(&product->file);
    cb_writer_free(&product->summary);
    free(product->chunks.items);
    *product = (cb_product){0};
}
