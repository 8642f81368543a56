/* One line of progress on standard error, where that is a terminal. */
#ifndef REFRACT_CLI_PROGRESS_H
#define REFRACT_CLI_PROGRESS_H

#include <stdint.h>

void progress_show(uint32_t done, uint32_t total, const char *path);
/* Call it before printing anything else. */
void progress_hide(void);

#endif
