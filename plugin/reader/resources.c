/* Slots, which go to descriptors in the order of their first use. A tag names the descriptor as
 * refract/spirv.h says, so variables that alias share a slot. */
#include "reader/importer.h"

enum { MAX_BINDING = 0xffff };

static uint32_t descriptor_bits(Importer *in, const DataVariable *variable, uint32_t element) {
    if (variable->binding > MAX_BINDING) {
        DECLINE(in, "bindings", "the last binding is %d", MAX_BINDING);
    }
    return variable->set << 26 | element << 16 | variable->binding;
}

static uint64_t tag_of(uint32_t descriptor, uint32_t sampler) {
    return (uint64_t)sampler << 32 | descriptor;
}

static Declaration *declare_in_next_slot(Importer *in, Declaration declaration) {
    static const struct {
        uint32_t count;
        const char *name;
    } slots[] = {
        [REFRACT_DECLARE_CBUF] = {REFRACT_MAX_CBUFS, "uniform buffers"},
        [REFRACT_DECLARE_STORAGE] = {REFRACT_MAX_STORAGE_BUFFERS, "storage buffers"},
        [REFRACT_DECLARE_TEXTURE] = {REFRACT_MAX_TEXTURES, "pairs of a texture and a sampler"},
        [REFRACT_DECLARE_IMAGE] = {REFRACT_MAX_IMAGES, "images"},
    };
    const uint32_t kind = declaration.kind;
    declaration.slot = in->slots[kind];
    in->slots[kind] += declaration_slots(&declaration);
    if (in->slots[kind] > slots[kind].count) {
        job_fail(in->job, REFRACT_ERROR_LIMIT, "a stage uses at most %u %s", slots[kind].count,
                 slots[kind].name);
    }
    return script_declare(in->script, declaration);
}

static bool is_constant_element(const Importer *in, const Locator *resource, uint32_t *element) {
    uint64_t bits;
    const bool is_constant = atom_is_constant(in->script, resource->element, &bits);
    *element = is_constant && bits < resource->variable->elements ? (uint32_t)bits : 0;
    return is_constant;
}

/* An array's buffers take consecutive slots. */
Atom buffer_slot(Importer *in, const Locator *pointer, bool writes) {
    Script *script = in->script;
    const DataVariable *variable = pointer->variable;
    const bool is_cbuf = variable->home == HOME_CBUF;
    const uint32_t kind = is_cbuf ? REFRACT_DECLARE_CBUF : REFRACT_DECLARE_STORAGE;
    const uint32_t bits = descriptor_bits(in, variable, 0);
    uint32_t *first =
        map_entry(in->job, &in->buffers, (uint64_t)bits << 32 | variable->elements << 8 | kind);
    if (!*first) {
        *first = script->declarations.count + 1;
        for (uint32_t element = 0; element < variable->elements; element++) {
            const uint32_t own = descriptor_bits(in, variable, element);
            declare_in_next_slot(in, (Declaration){.kind = kind, .tag = tag_of(own, own)});
        }
    }
    if (variable->extent > MAX_CBUF_BYTES) {
        job_fail(in->job, REFRACT_ERROR_LIMIT, "a uniform block has at most %d bytes",
                 MAX_CBUF_BYTES);
    }
    Declaration *buffers = &script->declarations.items[*first - 1];
    const uint32_t bytes = (variable->extent + 15) / 16 * 16;
    for (Declaration *buffer = buffers; buffer < buffers + variable->elements; buffer++) {
        buffer->flags |= writes ? REFRACT_DECLARED_WRITE : 0U;
        buffer->bytes = bytes > buffer->bytes ? bytes : buffer->bytes;
    }
    const uint32_t slot = buffers->slot;
    uint32_t element;
    return is_constant_element(in, pointer, &element)
               ? atom_word(script, slot + element)
               : EMIT_WITH(script, IAdd32, pointer->element, slot);
}

static uint64_t resource_tag(Importer *in, const Locator *resource, uint32_t element) {
    const uint32_t own = descriptor_bits(in, resource->variable, element);
    if (resource->sampler && !is_constant_element(in, resource->sampler, &element)) {
        DECLINE(in, "sampler arrays", "an array of separate samplers needs a constant index");
    }
    return tag_of(own, resource->sampler ? descriptor_bits(in, resource->sampler->variable, element)
                                         : own);
}

static Declaration *find_resource(Script *script, const Declaration *wanted) {
    enum { ACCESS = REFRACT_DECLARED_READ | REFRACT_DECLARED_WRITE };
    for (uint32_t index = 0; index < script->declarations.count; index++) {
        Declaration *known = &script->declarations.items[index];
        if (known->tag == wanted->tag && known->kind == wanted->kind &&
            known->count == wanted->count && known->target == wanted->target &&
            known->format == wanted->format && known->number == wanted->number &&
            !((known->flags ^ wanted->flags) & ~(uint32_t)ACCESS)) {
            return known;
        }
    }
    return NULL;
}

/* A constant index takes a slot for that element alone, unless the whole array has slots. */
Atom emit_on_resource(Importer *in, const Locator *resource, Declaration wanted, uint32_t opcode,
                      Atom operands[REFRACT_MAX_OPERANDS]) {
    Script *script = in->script;
    uint32_t element;
    const bool is_constant = is_constant_element(in, resource, &element);
    wanted.tag = resource_tag(in, resource, 0);
    wanted.count = resource->variable->elements;
    Declaration *declaration = find_resource(script, &wanted);
    if (!declaration && is_constant) {
        wanted.tag = resource_tag(in, resource, element);
        wanted.count = 1;
        element = 0;
        declaration = find_resource(script, &wanted);
    }
    declaration = declaration ? declaration : declare_in_next_slot(in, wanted);
    declaration->flags |= wanted.flags;
    const uint32_t slot = declaration->slot;
    script->modifiers |= is_constant || in->has_nonuniform_indices ? 0U : REFRACT_MODIFIER_UNIFORM;
    operands[0] = is_constant ? atom_word(script, element) : resource->element;
    const Atom result = script_emit(script, opcode, operands);
    script->lines.items[result].slot = (uint8_t)slot;
    return result;
}
