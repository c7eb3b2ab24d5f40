// Introsort: quicksort, with heapsort for ranges that split badly and insertion for short ones.
#include "base/sort.h"

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

enum { SHORT_RANGE = 10 };

typedef struct range {
    uint8_t *items;
    size_t count, item_size;
    int (*compare)(const void *, const void *);
} range;

static inline bool is_less(range r, size_t a, size_t b)
{
    return r.compare(r.items + a * r.item_size, r.items + b * r.item_size) < 0;
}

static inline void swap(range r, size_t a, size_t b)
{
    uint8_t *left = r.items + a * r.item_size, *right = r.items + b * r.item_size;
    size_t done = 0;
    for (uint64_t words[2]; done + sizeof *words <= r.item_size; done += sizeof *words) {
        memcpy(&words[0], left + done, sizeof *words);
        memcpy(&words[1], right + done, sizeof *words);
        memcpy(left + done, &words[1], sizeof *words);
        memcpy(right + done, &words[0], sizeof *words);
    }
    for (; done < r.item_size; done++) {
        const uint8_t byte = left[done];
        left[done] = right[done];
        right[done] = byte;
    }
}

static void sort_by_insertion(range r)
{
    for (size_t i = 1; i < r.count; i++) {
        for (size_t at = i; at > 0 && is_less(r, at, at - 1); at--) {
            swap(r, at, at - 1);
        }
    }
}

static void sift_down(range r, size_t at)
{
    for (size_t child = 2 * at + 1; child < r.count; at = child, child = 2 * at + 1) {
        child += child + 1 < r.count && is_less(r, child, child + 1);
        if (!is_less(r, at, child)) {
            break;
        }
        swap(r, at, child);
    }
}

static void sort_by_heap(range r)
{
    for (size_t i = r.count / 2; i > 0; i--) {
        sift_down(r, i - 1);
    }
    while (r.count > 1) {
        swap(r, 0, --r.count);
        sift_down(r, 0);
    }
}

// Of the quartiles, since the ends are poor samples of an outline, which rises and then falls.
static size_t choose_pivot(range r)
{
    const size_t a = r.count / 4, b = r.count / 2, c = r.count - 1 - a;
    const bool rises = is_less(r, a, b);
    if (rises == is_less(r, b, c)) {
        return b;
    }
    return rises == is_less(r, a, c) ? c : a;
}

// Returns where the pivot ends. Both scans stop at equal items, so a run of those splits in half.
static size_t partition(range r)
{
    swap(r, 0, choose_pivot(r));
    for (size_t low = 1, high = r.count - 1;; low++, high--) {
        while (low <= high && is_less(r, low, 0)) {
            low++;
        }
        while (low <= high && is_less(r, 0, high)) {
            high--;
        }
        if (low >= high) {
            swap(r, 0, high);
            return high;
        }
        swap(r, low, high);
    }
}

static void sort_range(range r, unsigned splits_left)
{
    while (r.count > SHORT_RANGE) {
        if (splits_left == 0) {
            sort_by_heap(r);
            return;
        }
        const size_t pivot = partition(r);
        sort_range((range){r.items, pivot, r.item_size, r.compare}, --splits_left);
        r.items += (pivot + 1) * r.item_size;
        r.count -= pivot + 1;
    }
    sort_by_insertion(r);
}

void cb_sort_in_place(void *items, size_t count, size_t item_size,
                      int (*compare)(const void *, const void *))
{
    unsigned splits = 0;
    for (size_t rest = count; rest > 1; rest /= 2) {
        splits += 2;
    }
    sort_range((range){items, count, item_size, compare}, splits);
}
