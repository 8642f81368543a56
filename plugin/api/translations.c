#include "api/instance.h"

#include "translate/translation.h"

static PipelineState state_of(const refract_pipeline_info *info) {
    PipelineState state = {
        .flags = info->flags,
        .backend = info->backend,
        .accuracy = info->accuracy,
        .loop_limit = info->loop_limit,
        .alpha_test = info->alpha_test,
        .alpha_reference = info->alpha_reference,
        .point_size = info->point_size,
        .disabled_inputs = info->disabled_inputs,
        .reserved_uniform = {info->reserved_uniform_first, info->reserved_uniform_count},
        .reserved_storage = {info->reserved_storage_first, info->reserved_storage_count},
        .primitive = info->primitive,
        .disabled_clip_distances = info->disabled_clip_distances,
    };
    memcpy(state.input_numbers, info->input_numbers, sizeof state.input_numbers);
    memcpy(state.color_numbers, info->color_numbers, sizeof state.color_numbers);
    return state;
}

static refract_status read_modules(refract_instance *instance, const refract_pipeline_info *info,
                                   Recipe *recipe) {
    for (uint32_t stage = 0; stage < REFRACT_STAGE_COUNT; stage++) {
        if (info->modules[stage].id) {
            RESOLVE(Module, module, HANDLE_MODULE, info->modules[stage]);
            recipe->request.modules[stage] = module_retain(module);
        }
    }
    return REFRACT_OK;
}

static refract_status read_overrides(refract_instance *instance, const refract_pipeline_info *info,
                                     Recipe *recipe) {
    REQUIRE(info->overrides || !info->override_count, "info.overrides is null");
    refract_override *overrides;
    TRY(recipe_reserve_overrides(&instance->host, recipe, info->override_count, &overrides));
    for (uint32_t index = 0; index < info->override_count; index++) {
        const char *theirs = (const char *)info->overrides + (size_t)index * info->override_stride;
        uint32_t size;
        memcpy(&size, theirs, sizeof size);
        REQUIRE(size <= info->override_stride,
                "info.override_stride is %u, but override %u has a size of %u",
                info->override_stride, index, size);
        TRY(struct_read(instance, LAYOUT_OF(refract_override), &overrides[index], theirs));
    }
    return REFRACT_OK;
}

refract_status recipe_from_info(refract_instance *instance, const refract_pipeline_info *theirs,
                                Recipe *recipe) {
    READ_STRUCT(refract_pipeline_info, info, theirs);
    REQUIRE_FLAGS(info.reserved, 0);
    *recipe = (Recipe){.request.state = state_of(&info)};
    refract_status status = read_modules(instance, &info, recipe);
    if (status == REFRACT_OK) {
        request_simplify(&recipe->request);
        status = read_overrides(instance, &info, recipe);
    }
    if (status != REFRACT_OK) {
        recipe_release(&instance->host, recipe);
    }
    return status;
}

static refract_status translate_info(refract_instance *instance, refract_profile profile,
                                     const refract_pipeline_info *info, const char *pass,
                                     refract_translation *handle) {
    RESOLVE(const DescribedProfile, described, HANDLE_PROFILE, profile);
    Recipe recipe;
    TRY(recipe_from_info(instance, info, &recipe));
    Translation *translation;
    const refract_status status = translate_to_core(&instance->host, &described->partial.profile,
                                                    &recipe.request, pass, &translation);
    recipe_release(&instance->host, &recipe);
    TRY(status);
    return instance_adopt(instance, HANDLE_TRANSLATION, translation, &handle->id);
}

refract_status api_translate(refract_instance *instance, refract_profile profile,
                             const refract_pipeline_info *info, refract_translation *handle) {
    OUTPUT_HANDLE(handle);
    return translate_info(instance, profile, info, NULL, handle);
}

refract_status api_translate_to_core(refract_instance *instance, refract_profile profile,
                                     const refract_pipeline_info *info, const char *pass,
                                     refract_translation *handle) {
    OUTPUT_HANDLE(handle);
    REQUIRE_POINTER(pass);
    return translate_info(instance, profile, info, pass, handle);
}

refract_status api_translation_code(refract_instance *instance, refract_translation handle,
                                    uint32_t stage, refract_bytes *code) {
    REQUIRE_POINTER(code);
    REQUIRE(stage < REFRACT_STAGE_COUNT, "there is no stage %u", stage);
    RESOLVE(const Translation, translation, HANDLE_TRANSLATION, handle);
    *code = translation->code[stage];
    return code->data ? REFRACT_OK : REFRACT_ERROR_NOT_FOUND;
}

refract_status api_translation_reflect(refract_instance *instance, refract_translation handle,
                                       refract_reflection *reflection) {
    RESOLVE(const Translation, translation, HANDLE_TRANSLATION, handle);
    return WRITE_STRUCT(refract_reflection, reflection, translation->reflection);
}

refract_status api_translation_destroy(refract_instance *instance,
                                       refract_translation translation) {
    return instance_dispose(instance, HANDLE_TRANSLATION, translation.id);
}
