/* Makes a reduced scene fit to be sent to a driver's makers. */
#ifndef REFRACT_REDUCE_WRITE_UP_H
#define REFRACT_REDUCE_WRITE_UP_H

#include "reduce/reduce.h"

/* Comments that name the driver, the options and the failure; for the caller to free. */
char *write_heading(const Reduction *reduction);
/* One line: the kind of failure, and its message. */
void print_failure(const Outcome *outcome, FILE *stream);

/* The reduced scene, with any commands that it needs to fail with no option but the driver; for the
 * caller to free. Null if no commands do that. */
char *make_self_contained(Reduction *reduction);

#endif
