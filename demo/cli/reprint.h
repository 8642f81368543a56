#ifndef REFRACT_CLI_REPRINT_H
#define REFRACT_CLI_REPRINT_H

#include "cli/session.h"

/* Checks that each pipeline gives the same code once its modules are printed and parsed again. */
bool check_reprint(Session *session, const Scene *scene, Problem *problem);

#endif
