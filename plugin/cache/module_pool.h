/* The modules that a cache has met lately, so that it need not parse or print them again. It says
 * nothing of what is on the disk. Any thread may use it. */
#ifndef REFRACT_CACHE_MODULE_POOL_H
#define REFRACT_CACHE_MODULE_POOL_H

#include "cache/digest.h"
#include "ir/module.h"

typedef struct ModulePool ModulePool;

/* It borrows `host`. Null when memory runs out. */
ModulePool *pool_create(const Host *host);
void pool_destroy(ModulePool *pool);

/* A new reference to the module of that name, or null. */
Module *pool_find_module(ModulePool *pool, Digest name, uint32_t stage);
/* The name of a module that is equal to this one. */
bool pool_find_name(ModulePool *pool, const Module *module, Digest *name);

/* Takes a reference of its own. */
void pool_add_module(ModulePool *pool, Digest name, Module *module);
/* For a module of the host's, which must go when the host destroys it. */
void pool_add_name(ModulePool *pool, Digest name, const Module *module);

#endif
