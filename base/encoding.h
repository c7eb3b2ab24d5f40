// Text files however they were saved, as clean UTF-8.
//
// Clean text has no byte order mark, no zero byte, no closing Ctrl-Z, and LF alone at each line's
// end, so line numbers are those that an editor shows. It may come from UTF-8, UTF-16 or UTF-32, in
// either byte order and with or without a mark. Bytes that are not UTF-8 are read as Windows-1252.
#ifndef CB_BASE_ENCODING_H
#define CB_BASE_ENCODING_H

#include "base/bytes.h"

// Fills `text`, which starts zeroed, and puts an uncounted zero byte after it. The caller frees it,
// even after a failure. Fails as cb_file_read and cb_text_clean do.
cb_status cb_text_read(const char *path, size_t max_bytes, cb_writer *text, cb_error *error);

// Does the same in place for bytes already read, which messages call `name`.
//   CB_ERR_INPUT  They are a Git LFS pointer, an archive, or otherwise not text.
cb_status cb_text_clean(const char *name, cb_writer *text, cb_error *error);

// For binary files too: CB_ERR_INPUT if the bytes only stand for the file that was meant, as a Git
// LFS pointer or an archive does.
cb_status cb_content_check(const char *name, cb_bytes content, cb_error *error);

// Appends `bytes` as UTF-8, by the rule above for bytes that are not, and an uncounted zero byte.
void cb_writer_utf8(cb_writer *writer, cb_bytes bytes);

#endif
