// The pages under web/, as cmake/Web.cmake compiles them in.
#ifndef CB_INSPECT_WEB_FILES_H
#define CB_INSPECT_WEB_FILES_H

#include <stddef.h>
#include <string.h>

typedef struct cb_web_file {
    const char *name; // Without its folder.
    size_t size;
    const char *text; // An uncounted zero byte follows it.
} cb_web_file;

// One for each folder of web/. Each ends with a row that has no name.
extern const cb_web_file cb_web_report_files[], cb_web_view_files[];

// NULL if there is none of that name.
static inline const cb_web_file *cb_web_file_named(const cb_web_file *files, const char *name)
{
    while (files->name && strcmp(files->name, name) != 0) {
        files++;
    }
    return files->name ? files : NULL;
}

#endif
