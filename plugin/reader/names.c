#include "reader/importer.h"

static const struct SpirvName {
    SpirvEnumeration enumeration;
    uint32_t number;
    const char *name;
} names[] = {
#define SPIRV_NAME(enumeration, name, number) {ENUMERATION_##enumeration, number, #name},
#include "spirv_names.inc" /* which the build makes from spirv.h */
#undef SPIRV_NAME
};

const char *enumerant_name(SpirvEnumeration enumeration, uint32_t number) {
    for (const struct SpirvName *row = names; row < names + COUNT_OF(names); row++) {
        if (row->enumeration == enumeration && row->number == number) {
            return row->name;
        }
    }
    return "Unknown";
}

void decline_name(const Importer *in, SpirvEnumeration enumeration, uint32_t number) {
    static const char *const kinds[] = {
        [ENUMERATION_Op] = "instruction Op",
        [ENUMERATION_Capability] = "capability ",
        [ENUMERATION_BuiltIn] = "built-in ",
        [ENUMERATION_ExecutionMode] = "execution mode ",
        [ENUMERATION_StorageClass] = "storage class ",
    };
    const char *name = enumerant_name(enumeration, number);
    DECLINE(in, name, "Refract does not take the %s%s (%u) here", kinds[enumeration], name, number);
}
