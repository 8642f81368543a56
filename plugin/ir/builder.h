/* Collects declarations and instructions, and makes a module of them. */
#ifndef REFRACT_IR_BUILDER_H
#define REFRACT_IR_BUILDER_H

#include "ir/module.h"

typedef struct ModuleBuilder ModuleBuilder;

/* `host` must outlive the builder. Its first error sticks. */
refract_status builder_create(const Host *host, uint32_t stage, const char *name,
                              ModuleBuilder **builder);
refract_status builder_declare(ModuleBuilder *builder, const refract_declaration *declaration);
refract_status builder_add(ModuleBuilder *builder, const refract_instruction *instruction);
/* Makes an error that the caller has found and logged stick. Returns the builder's status. */
refract_status builder_poison(ModuleBuilder *builder, refract_status status);
/* At most once. The builder must still be destroyed. */
refract_status builder_finish(ModuleBuilder *builder, Module **module);
void builder_destroy(ModuleBuilder *builder);

#endif
