/* GL's state, to see what a call has changed. */
#ifndef REFRACT_TESTS_SNAPSHOT_H
#define REFRACT_TESTS_SNAPSHOT_H

#include "common/memory.h"

/* "NAME[index] = values", for each piece of state. */
typedef Strings Snapshot;

Snapshot snapshot_take(void);
/* The names of what differs now, each followed by a space, for the caller to free. The snapshot
 * becomes one of the present. */
char *snapshot_changes(Snapshot *snapshot);

#endif
