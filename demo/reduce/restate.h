/* A smaller scene computes other values, so its expectations only say where to look. Restating them
 * fills in what a trusted side finds there. */
#ifndef REFRACT_REDUCE_RESTATE_H
#define REFRACT_REDUCE_RESTATE_H

#include "reference/executor.h"
#include "scene/player.h"

/* Both give the scene's text with each expectation restated, as up to `pieces` narrower ones, for
 * the caller to free; or null with a problem. */

/* If it is guarded, it expects nothing that depends on what GL leaves undefined; see poison.h. */
char *restate_on_driver(const PlayerInfo *info, const char *text, uint32_t pieces, bool is_guarded,
                        Problem *problem);
/* Expects only what every correct driver must give: no open bits, and nothing that changes when the
 * invocations run in the opposite order. */
char *restate_on_reference(const PlayerInfo *info, const char *text, uint32_t pieces,
                           Problem *problem);

#endif
