// citybake(1), made from the table of commands.
#ifndef CB_CLI_USAGE_MAN_PAGE_H
#define CB_CLI_USAGE_MAN_PAGE_H

#include <stdio.h>

void cb_man_page_print(FILE *stream);

#endif
