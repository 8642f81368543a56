/* The SPIR-V reader: a front end that fills the same module as the builder does.
 *
 * It runs the entry point symbolically. Calls are inlined as they are met, each value is a row of
 * scalars, and a pointer exists only while reading. */
#ifndef REFRACT_READER_READER_H
#define REFRACT_READER_READER_H

#include "ir/module.h"

#include <refract/spirv.h>

/* `info` has been checked, and has a name. */
refract_status module_from_spirv(const Host *host, const refract_spirv_info *info, Module **module);

#endif
