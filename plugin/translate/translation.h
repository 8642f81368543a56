/* Translation: a pure function from a request and a profile to code and reflection. */
#ifndef REFRACT_TRANSLATE_TRANSLATION_H
#define REFRACT_TRANSLATE_TRANSLATION_H

#include "profile/profile.h"
#include "request/request.h"

/* Immutable, in one allocation. */
typedef struct Translation {
    size_t bytes;
    uint32_t nodes; /* of core code in all stages: a measure of the driver's work */
    refract_reflection reflection;
    /* Null for a stage that it lacks. GLSL is followed by a 0. A cbuf's or the draw values' uniform
     * block is named Uniform<binding>_<stage>, with both as numbers. */
    refract_bytes code[REFRACT_STAGE_COUNT];
} Translation;

/* Errors and warnings go to the host's log. */
refract_status translate(const Host *host, const Profile *profile, const Request *request,
                         Translation **translation);
/* The same, but its code is the core code after that pass, as text, unless `pass` is null. */
refract_status translate_to_core(const Host *host, const Profile *profile, const Request *request,
                                 const char *pass, Translation **translation);
/* Of a REQUEST_STAGE_AT_ONCE. Its code is a Bytecode. What the interpreter declines is UNSUPPORTED.
 */
refract_status translate_to_bytecode(const Host *host, const Profile *profile,
                                     const Request *request, Translation **translation);
/* One with no code, whose reflection is that of a pipeline of these stages. Null when memory runs
 * out. */
Translation *translation_merge(const Host *host, const refract_reflection *const *stages,
                               uint32_t count);
void translation_destroy(const Host *host, Translation *translation);

#endif
