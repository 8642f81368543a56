/* Compute modules of any size, each in a shape that tempts a compiler to be quadratic. */
#ifndef REFRACT_TESTS_SUPPORT_MODULES_H
#define REFRACT_TESTS_SUPPORT_MODULES_H

#include "common/plugin.h"

typedef struct ModuleShape {
    const char *name;
    void (*write)(FILE *text, uint32_t count);
    uint32_t lines; /* for each of the count */
} ModuleShape;

enum {
    SHAPE_CHAIN,
    SHAPE_PHIS,
    SHAPE_NESTS,
    SHAPE_LOOP_NESTS,
    SHAPE_BLOCKS,
    SHAPE_BREAKS,
    SHAPE_VARIABLES,
    SHAPE_STORES,
    SHAPE_VECTORS,
    SHAPE_COUNT
};
extern const ModuleShape shapes[SHAPE_COUNT];

/* About `instructions` long. For the caller to free. */
char *module_text(const ModuleShape *shape, uint32_t instructions);
/* `head`, that many of `middle`, and `tail`. For the caller to free. */
char *repeated(const char *head, const char *middle, size_t count, const char *tail);

refract_status parse_text(const Plugin *plugin, uint32_t stage, const char *name, const char *text,
                          refract_module *module);

/* No allocation may take the process past 2 GB. */
void cap_memory(void);

#endif
