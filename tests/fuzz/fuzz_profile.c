/* Saved profiles: one that parses survives being saved, and steers translation safely. */
#include "promises.h"

/* They ask for some of everything that a profile limits or offers. */
static const char *const modules[REFRACT_STAGE_COUNT] = {
    [REFRACT_STAGE_VERTEX] = "cbuf 0 size=65536\n cbuf 17 size=16\n"
                             "%id = GetAttributeU32 BaseVertex, 0\n"
                             "%a = GetCbufF32 %id, %id\n"
                             "%b = GetAttribute Generic3X, 0\n"
                             "%c = FPMin32 %a, %b\n"
                             "SetAttribute Generic9Y, %c, 0\n",
    [REFRACT_STAGE_FRAGMENT] = "texture 0 2d count=3\n"
                               "%a = GetAttribute Generic9Y, 0\n"
                               "%i = ConvertU32F32 %a\n"
                               "%at = CompositeConstructF32x2 %a, %a\n"
                               "%texel = ImageGather 0[%i], %at, _, _\n"
                               "%red = CompositeExtractF32x4 %texel, 0\n"
                               "%dark = FPOrdLessThan32 %red, 0.5\n"
                               "if %dark\n DemoteToHelperInvocation\n endif\n"
                               "SetFragColor 0, 0, %red\n",
    [REFRACT_STAGE_COMPUTE] = "workgroup 64 1 1\n shared 64\n storage 0 write\n"
                              "image 0 1d r32ui\n"
                              "loop\n"
                              "%lane = LaneId\n"
                              "%other = ShuffleIndex %lane, 1, 31, 0\n"
                              "%wide = ConvertU64U32 %other\n"
                              "%old = StorageAtomicIAdd64 0, 8, %wide\n"
                              "%texel = ImageAtomicIAdd32 0, %lane, 1\n"
                              "%word = SharedAtomicIAdd32 %texel, 1\n"
                              "%zero = IEqual %word, 0\n"
                              "%all = VoteAll %zero\n"
                              "repeat %all\n",
};

static void translate_stages(refract_profile profile, uint32_t first, uint32_t last,
                             uint64_t choices) {
    refract_pipeline_info info = {
        .size = sizeof info,
        .flags = choices & 2 ? REFRACT_PIPELINE_ALLOW_DEGRADED : 0,
        .backend = choices & 1 ? REFRACT_BACKEND_SPIRV : REFRACT_BACKEND_GLSL,
    };
    for (uint32_t stage = first; stage <= last; stage++) {
        if (modules[stage]) {
            const refract_parse_info source = {.size = sizeof source,
                                               .stage = stage,
                                               .text = modules[stage],
                                               .text_bytes = strlen(modules[stage])};
            MUST(module_parse, &source, &info.modules[stage]);
        }
    }
    const refract_status status = check_translation(profile, &info);
    EXPECT(status == REFRACT_OK || status == REFRACT_ERROR_UNSUPPORTED,
           "valid modules do not translate: status %d", status);
    for (uint32_t stage = first; stage <= last; stage++) {
        MUST(module_destroy, info.modules[stage]);
    }
}

static void check_saving(refract_profile profile) {
    refract_blob blobs[2];
    refract_bytes texts[2];
    refract_profile copy;
    MUST(profile_print, profile, &blobs[0]);
    MUST(blob_bytes, blobs[0], &texts[0]);
    MUST(profile_parse, NULL, texts[0].data, texts[0].count, &copy);
    MUST(profile_print, copy, &blobs[1]);
    MUST(blob_bytes, blobs[1], &texts[1]);
    EXPECT(strcmp(texts[0].data, texts[1].data) == 0, "saving changes the profile");
    MUST(profile_destroy, copy);
    MUST(blob_destroy, blobs[0]);
    MUST(blob_destroy, blobs[1]);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t bytes) {
    refract_profile profile;
    if (accepts(
            plugin.api->profile_parse(plugin.instance, NULL, (const char *)data, bytes, &profile),
            NULL)) {
        const uint64_t choices = choices_for(data, bytes);
        check_saving(profile);
        restrict_to_validators(profile);
        translate_stages(profile, REFRACT_STAGE_VERTEX, REFRACT_STAGE_FRAGMENT, choices);
        translate_stages(profile, REFRACT_STAGE_COMPUTE, REFRACT_STAGE_COMPUTE, choices);
        MUST(profile_destroy, profile);
    }
    return 0;
}
