/* A module from SPIR-V is stored as that SPIR-V and read anew, so that a fix to the reader reaches
 * the pipelines that are in a cache. */
#ifndef REFRACT_CACHE_MODULE_SOURCE_H
#define REFRACT_CACHE_MODULE_SOURCE_H

#include "reader/reader.h"

/* As module_from_spirv, but the module keeps its source. */
refract_status module_read_and_keep(const Host *host, const refract_spirv_info *info,
                                    Module **module);

/* Otherwise it is IR text. */
bool is_module_source(Slice stored);
/* `name` is for diagnostics. */
refract_status module_from_source(const Host *host, uint32_t stage, const char *name, Slice source,
                                  Module **module);

#endif
