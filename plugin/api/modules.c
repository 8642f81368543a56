/* Names, builders and modules. */
#include "api/instance.h"

#include "cache/module_source.h"
#include "ir/builder.h"
#include "ir/names.h"

refract_status api_name_find(refract_instance *instance, uint32_t vocabulary, const char *name,
                             uint32_t *number) {
    REQUIRE_POINTER(name);
    REQUIRE_POINTER(number);
    REQUIRE(vocabulary < NAMES_PUBLIC_END, "there is no vocabulary %u", vocabulary);
    return name_find(vocabulary, slice_of(name), number) ? REFRACT_OK : REFRACT_ERROR_NOT_FOUND;
}

const char *api_name_of(refract_instance *instance, uint32_t vocabulary, uint32_t number) {
    (void)instance; /* so that a failed instance_create's status has a name too */
    return vocabulary < NAMES_PUBLIC_END ? name_of(vocabulary, number) : NULL;
}

refract_status api_opcode_info(refract_instance *instance, uint32_t opcode,
                               refract_opcode_info *info) {
    REQUIRE_POINTER(info);
    if (!opcode_exists(opcode)) {
        return REFRACT_ERROR_NOT_FOUND;
    }
    const refract_opcode_info found = opcode_info(opcode);
    return WRITE_STRUCT(refract_opcode_info, info, found);
}

refract_status api_builder_create(refract_instance *instance, uint32_t stage, const char *name,
                                  refract_builder *handle) {
    OUTPUT_HANDLE(handle);
    REQUIRE(stage < REFRACT_STAGE_COUNT, "there is no stage %u", stage);
    ModuleBuilder *builder;
    TRY(builder_create(&instance->host, stage, name ? name : "", &builder));
    return instance_adopt(instance, HANDLE_BUILDER, builder, &handle->id);
}

refract_status api_builder_declare(refract_instance *instance, refract_builder handle,
                                   const refract_declaration *theirs) {
    RESOLVE(ModuleBuilder, builder, HANDLE_BUILDER, handle);
    refract_declaration declaration;
    const refract_status status =
        struct_read(instance, LAYOUT_OF(refract_declaration), &declaration, theirs);
    return status == REFRACT_OK ? builder_declare(builder, &declaration)
                                : builder_poison(builder, status);
}

static refract_status read_instruction(refract_instance *instance,
                                       const refract_instruction *theirs,
                                       refract_instruction *instruction) {
    if (theirs && theirs->size == sizeof *theirs) {
        *instruction = *theirs;
    } else {
        TRY(struct_read(instance, LAYOUT_OF(refract_instruction), instruction, theirs));
    }
    REQUIRE(instruction->operands || !instruction->operand_count,
            "refract_instruction.operands is null");
    return REFRACT_OK;
}

refract_status api_builder_add(refract_instance *instance, refract_builder handle,
                               const refract_instruction *theirs) {
    RESOLVE(ModuleBuilder, builder, HANDLE_BUILDER, handle);
    refract_instruction instruction;
    const refract_status status = read_instruction(instance, theirs, &instruction);
    return status == REFRACT_OK ? builder_add(builder, &instruction)
                                : builder_poison(builder, status);
}

static refract_status finish(refract_instance *instance, ModuleBuilder *builder,
                             refract_module *handle) {
    REQUIRE_POINTER(handle);
    Module *module;
    TRY(builder_finish(builder, &module));
    return instance_adopt(instance, HANDLE_MODULE, module, &handle->id);
}

refract_status api_builder_finish(refract_instance *instance, refract_builder handle,
                                  refract_module *module) {
    if (module) {
        module->id = 0;
    }
    RESOLVE(ModuleBuilder, builder, HANDLE_BUILDER, handle);
    const refract_status status = finish(instance, builder, module);
    instance_dispose(instance, HANDLE_BUILDER, handle.id);
    return status;
}

refract_status api_builder_destroy(refract_instance *instance, refract_builder builder) {
    return instance_dispose(instance, HANDLE_BUILDER, builder.id);
}

refract_status api_module_parse(refract_instance *instance, const refract_parse_info *theirs,
                                refract_module *handle) {
    OUTPUT_HANDLE(handle);
    READ_STRUCT(refract_parse_info, info, theirs);
    REQUIRE_FLAGS(info.flags, 0);
    REQUIRE(info.stage < REFRACT_STAGE_COUNT, "there is no stage %u", info.stage);
    REQUIRE(info.text || !info.text_bytes, "info.text is null");
    Module *module;
    TRY(module_parse(&instance->host, info.stage, info.name ? info.name : "",
                     slice_of_file(info.text ? info.text : "", (size_t)info.text_bytes),
                     info.first_line ? info.first_line : 1, &module));
    return instance_adopt(instance, HANDLE_MODULE, module, &handle->id);
}

refract_status api_module_from_spirv(refract_instance *instance, const refract_spirv_info *theirs,
                                     refract_module *handle) {
    OUTPUT_HANDLE(handle);
    READ_STRUCT(refract_spirv_info, info, theirs);
    REQUIRE_FLAGS(info.flags, REFRACT_SPIRV_OPENGL);
    REQUIRE_FLAGS(info.stages, (1U << REFRACT_STAGE_COUNT) - 1);
    REQUIRE(info.code, "info.code is null");
    REQUIRE(info.specialisations || !info.specialisation_count, "info.specialisations is null");
    for (uint32_t index = 0; index < info.specialisation_count; index++) {
        REQUIRE_FLAGS(info.specialisations[index].reserved, 0);
    }
    info.name = info.name ? info.name : "";
    Module *module;
    TRY(module_read_and_keep(&instance->host, &info, &module));
    return instance_adopt(instance, HANDLE_MODULE, module, &handle->id);
}

static void print_module(const void *module, Text *text) {
    module_print(module, text);
}

refract_status api_module_print(refract_instance *instance, refract_module handle,
                                refract_blob *text) {
    OUTPUT_HANDLE(text);
    RESOLVE(const Module, module, HANDLE_MODULE, handle);
    return blob_print(instance, print_module, module, text);
}

refract_status api_module_info(refract_instance *instance, refract_module handle,
                               refract_module_info *theirs) {
    RESOLVE(const Module, module, HANDLE_MODULE, handle);
    refract_module_info info = {
        .stage = module->body.stage,
        .declaration_count = module->body.declaration_count,
        .instruction_count = module->body.instruction_count,
        .name = module->body.name,
    };
    memcpy(info.hash, module->hash, sizeof info.hash);
    return WRITE_STRUCT(refract_module_info, theirs, info);
}

refract_status api_module_declaration(refract_instance *instance, refract_module handle,
                                      uint32_t index, refract_declaration *declaration) {
    RESOLVE(const Module, module, HANDLE_MODULE, handle);
    if (index >= module->body.declaration_count) {
        return REFRACT_ERROR_NOT_FOUND;
    }
    return WRITE_STRUCT(refract_declaration, declaration, module->body.declarations[index]);
}

refract_status api_module_instruction(refract_instance *instance, refract_module handle,
                                      uint32_t index, refract_instruction *theirs) {
    RESOLVE(const Module, module, HANDLE_MODULE, handle);
    if (index >= module->body.instruction_count) {
        return REFRACT_ERROR_NOT_FOUND;
    }
    const Instruction *stored = &module->body.instructions[index];
    const refract_instruction instruction = {
        .opcode = stored->opcode,
        .id = (uint64_t)index + 1,
        .type = stored->type,
        .modifiers = stored->modifiers,
        .line = stored->line,
        .operand_count = stored->operand_count,
        .operands = body_operands(&module->body, stored),
    };
    return WRITE_STRUCT(refract_instruction, theirs, instruction);
}

refract_status api_module_destroy(refract_instance *instance, refract_module module) {
    return instance_dispose(instance, HANDLE_MODULE, module.id);
}
