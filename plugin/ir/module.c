#include "ir/module.h"

Module *module_retain(Module *module) {
    atomic_fetch_add_explicit(&module->references, 1, memory_order_relaxed);
    return module;
}

void module_release(const Host *host, Module *module) {
    if (module && atomic_fetch_sub_explicit(&module->references, 1, memory_order_acq_rel) == 1) {
        host_release(host, (void *)module->source.begin, slice_length(module->source));
        host_release(host, module, module->bytes);
    }
}

const Declaration *body_declaration(const Body *body, uint32_t kind, uint32_t slot) {
    const bool is_array = kind == REFRACT_DECLARE_TEXTURE || kind == REFRACT_DECLARE_IMAGE;
    for (uint32_t index = 0; index < body->declaration_count; index++) {
        const Declaration *declaration = &body->declarations[index];
        const uint32_t first = declaration->slot + declaration->attribute; /* one of them is 0 */
        if (declaration->kind == kind &&
            slot - first < (is_array ? declaration_slots(declaration) : 1)) {
            return declaration;
        }
    }
    return NULL;
}

Place body_place(const Body *body, uint32_t instruction) {
    const uint32_t line =
        instruction < body->instruction_count ? body->instructions[instruction].line : 0;
    return (Place){body->name, body->stage, instruction, line, body_quote, body};
}

bool body_passes_through(const Body *body) {
    for (uint32_t index = 0; index < body->declaration_count; index++) {
        if (body->declarations[index].kind == REFRACT_DECLARE_PASSTHROUGH) {
            return true;
        }
    }
    return false;
}

bool body_captures(const Body *body) {
    for (uint32_t index = 0; index < body->declaration_count; index++) {
        if (body->declarations[index].flags & REFRACT_DECLARED_XFB) {
            return true;
        }
    }
    return false;
}
