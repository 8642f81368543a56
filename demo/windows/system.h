/* What the Windows halves of the platform layer share. */
#ifndef REFRACT_WINDOWS_SYSTEM_H
#define REFRACT_WINDOWS_SYSTEM_H

#include "common/problem.h"

/* Raises "cannot ACTION" with what GetLastError says, at `path` unless that is null. Returns false.
 */
bool windows_problem(Problem *problem, const char *path, const char *action);
/* If this process was started as a child, serves its parent and exits. */
void serve_if_child(void);

#endif
