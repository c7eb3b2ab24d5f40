// Folds web/report/ and the facts into one file.
#ifndef CB_INSPECT_REPORT_PAGE_H
#define CB_INSPECT_REPORT_PAGE_H

#include "base/bytes.h"

void cb_page_write(cb_writer *page, const char *json);

// Appends a "data:" URL, and an uncounted zero byte.
void cb_page_data_url(cb_writer *writer, const char *type, cb_bytes content);

#endif
