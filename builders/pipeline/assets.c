#include "builders/pipeline/assets.h"

#include <stdarg.h>
#include <stdio.h>

enum { MAX_NAME_SIZE = 512 };

bool cb_assets_add(cb_assets *assets, cb_asset asset, const char *name_format, ...)
{
    char name[MAX_NAME_SIZE];
    va_list arguments;
    va_start(arguments, name_format);
    size_t length = (size_t)vsnprintf(name, sizeof name, name_format, arguments);
    va_end(arguments);
    if (length >= sizeof name) { // Drop the last character, which may have been cut in two.
        length = sizeof name - 2;
        while (length > 0 && (name[length] & 0xC0) == 0x80) {
            length--;
        }
    }
    asset.name = cb_format("%.*s", (int)length, name);
    if (asset.name && CB_PUSH(*assets, asset)) {
        return true;
    }
    free(asset.name);
    return false;
}

static int compare_assets(const void *left, const void *right)
{
    const cb_asset *a = left, *b = right;
    return a->type != b->type ? CB_COMPARE(a->type, b->type) : CB_COMPARE(a->source, b->source);
}

void cb_assets_sort(cb_assets *assets)
{
    cb_sort(assets->items, assets->count, sizeof *assets->items, compare_assets);
}

void cb_assets_free(cb_assets *assets)
{
    for (size_t i = 0; i < assets->count; i++) {
        free(assets->items[i].name);
    }
    free(assets->items);
    *assets = (cb_assets){0};
}

const cb_asset *cb_assets_find(const cb_assets *assets, cb_chunk_type type, uint32_t source)
{
    const cb_asset wanted = {.type = type, .source = source};
    return assets->count > 0
               ? bsearch(&wanted, assets->items, assets->count, sizeof wanted, compare_assets)
               : NULL;
}

bool cb_uses_add(cb_uses *uses, const cb_asset *asset, cb_destination to)
{
    const size_t count = uses->count;
    const bool repeats =
        count > 0 && uses->items[count - 1].asset == asset && uses->items[count - 1].to == to;
    return !asset || repeats || CB_PUSH(*uses, (cb_use){asset, to});
}

static int compare_uses(const void *left, const void *right)
{
    const cb_use *a = left, *b = right;
    const int by_id = cb_digest_compare(a->asset->id, b->asset->id);
    return by_id != 0 ? by_id : CB_COMPARE(a->to, b->to);
}

void cb_uses_settle(cb_uses *uses)
{
    uses->count = cb_sort_unique(uses->items, uses->count, sizeof *uses->items, compare_uses);
}
