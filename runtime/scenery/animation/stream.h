// Reads a vertex animation's file in pieces, and holds the last two frames that it decoded.
#ifndef CB_RUNTIME_SCENERY_ANIMATION_STREAM_H
#define CB_RUNTIME_SCENERY_ANIMATION_STREAM_H

#include "runtime/scenery/animation/catalogue.h"
#include "runtime/scenery/animation/frame.h"

#define CB_NO_FRAME UINT32_MAX

enum { CB_ANIMATION_KEY_SIZE = 8, CB_RECORD_HEAD_SIZE = 8, CB_RECORD_TAIL_SIZE = 8 };

typedef struct cb_file_span {
    uint64_t at, size;
} cb_file_span;

typedef struct cb_held_frame {
    cb_coded_frame coded;
    uint32_t number;     // Or CB_NO_FRAME.
    cb_file_span record; // Where it was read.
    uint32_t next_size;  // Of the record after it.
} cb_held_frame;

typedef struct cb_vertex_stream {
    cb_allocator allocator;
    cb_file_system files;
    void *file;
    bool is_open;
    char *label; // The file and the animation, for messages.
    cb_zone_file_name file_name;
    uint64_t keys_at, records_at, file_size;
    cb_animation_head head;
    cb_held_frame older, newer;
    uint8_t *record, *plain; // The latest frame, as stored and decompressed.
    size_t record_capacity;
    uint64_t memory_bytes;
} cb_vertex_stream;

// It needs nothing of the store afterwards. The caller closes it, even after a failure.
cb_status cb_vertex_stream_open(const cb_store *store, const char *name, cb_vertex_stream *stream,
                                cb_error *error);
void cb_vertex_stream_close(cb_vertex_stream *stream);

// Makes `number` the newer frame, by reading on or from the key frame before it. Unless it is a key
// frame that was jumped to, the older one is then the frame before.
cb_status cb_vertex_stream_reach(cb_vertex_stream *stream, uint32_t number, cb_error *error);

// Reads every frame, and checks that the key frames are where their table says.
cb_status cb_vertex_stream_check(cb_vertex_stream *stream, cb_error *error);

#endif
