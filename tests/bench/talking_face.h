// A made-up face that speaks without a pause, with a rig as large as a scanned actor's.
#ifndef CB_TESTS_BENCH_TALKING_FACE_H
#define CB_TESTS_BENCH_TALKING_FACE_H

#include "base/memory.h"

enum {
    FACE_COLUMNS = 125,
    FACE_ROWS = 147,
    FACE_VERTICES = FACE_COLUMNS * FACE_ROWS,
    FACE_TARGETS = 620,
    FACE_JOINTS = 240,
    FACE_RATE = 30,
    FACE_FRAMES = 30 * FACE_RATE + 1
};

typedef struct face_target {
    CB_ARRAY(uint32_t) vertices;
    CB_ARRAY(float) shifts; // Three for each.
} face_target;

typedef struct talking_face {
    float positions[FACE_VERTICES][3], uvs[FACE_VERTICES][2];
    uint32_t
        shuffled[FACE_VERTICES]; // Each point of the grid's vertex: files keep no useful order.
    face_target targets[FACE_TARGETS];
    float weights[FACE_FRAMES][FACE_TARGETS];
} talking_face;

// Fills a zeroed face, and writes it as a GLB.
cb_status talking_face_make(talking_face *face, const char *path, cb_error *error);
void talking_face_free(talking_face *face);

#endif
