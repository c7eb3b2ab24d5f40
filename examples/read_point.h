// The examples take points as X,Y,Z.
#ifndef EXAMPLES_READ_POINT_H
#define EXAMPLES_READ_POINT_H

#include <citybake/core.h>

#include <stdio.h>

static inline bool read_point(const char *text, cb_vec3 *point)
{
    int used = 0;
    return sscanf(text, "%lf,%lf,%lf%n", &point->x, &point->y, &point->z, &used) == 3 &&
           text[used] == '\0';
}

#endif
