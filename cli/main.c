#include "citybake/core.h"

#include <stdio.h>
#include <string.h>

int main(int argc, char **argv)
{
    if (argc == 2 && strcmp(argv[1], "--version") == 0) {
        printf("citybake %s\n", cb_version());
        return 0;
    }
    fputs("usage: citybake --version\n", stderr);
    return 2;
}
