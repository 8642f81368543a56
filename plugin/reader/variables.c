/* Gives each variable a home. A global one gets it when it is first used, so one that the entry
 * point never reaches costs nothing. */
#include "reader/importer.h"

static bool needs_addresses(Importer *in, const DataType *type) {
    script_spend(in->script, 1);
    bool needs = type->is_indexed || (type_is_array(type) && needs_addresses(in, type->element));
    for (uint32_t index = 0; type->members && index < type->length && !needs; index++) {
        needs = needs_addresses(in, type->members[index].type);
    }
    return needs;
}

/* Each constant is put in local memory once, at the start. */
static uint32_t table_address(Importer *in, uint32_t id) {
    Script *script = in->script;
    Definition *constant = in->ids[id];
    if (!constant->use.address) {
        const Datum value = constant->value;
        uint32_t word = memory_reserve(in, HOME_LOCAL, value.type);
        constant->use.address = word + 1;
        for (uint32_t index = 0; index < scalars_in(value.type); index++) {
            Atom words[2];
            const uint32_t count = atom_to_words(script, value.atoms[index], words);
            for (uint32_t half = 0; half < count; half++) {
                LIST_APPEND(in->job, script->table) = word++;
                LIST_APPEND(in->job, script->table) = script->lines.items[words[half]].halves[0];
            }
        }
    }
    return constant->use.address - 1;
}

/* The id of the constant that is all the variable ever holds, or 0. */
static uint32_t only_content(Importer *in, const PointerUse *use, bool has_initialiser) {
    const uint32_t id = has_initialiser ? word_at(in, 4) : use->constant;
    if (!id || use->writes != !has_initialiser) {
        return 0;
    }
    const Datum value = in->ids[id]->value;
    uint64_t bits;
    for (uint32_t index = 0; index < scalars_in(value.type); index++) {
        if (!atom_is_constant(in->script, value.atoms[index], &bits)) {
            return 0;
        }
    }
    return id;
}

static const Atom *initialiser_of(Importer *in, const DataVariable *variable) {
    return in->now.count > 4 ? atoms_at(in, 4, scalars_in(variable->type)) : NULL;
}

static void place_private(Importer *in, DataVariable *variable, bool is_global) {
    PointerUse *use = &in->ids[variable->id]->use;
    const Atom *initialiser = initialiser_of(in, variable);
    const uint32_t count = scalars_in(variable->type);
    const bool is_addressed =
        use->is_indexed || (use->is_passed && needs_addresses(in, variable->type));
    const uint32_t content = is_addressed ? only_content(in, use, initialiser) : 0;
    if (content) {
        variable->home = HOME_LOCAL;
        variable->is_table = true;
        variable->start = table_address(in, content);
    } else if (is_addressed && !(is_global && initialiser)) {
        if (!use->address) {
            use->address = memory_reserve(in, HOME_LOCAL, variable->type) + 1;
        }
        variable->home = HOME_LOCAL;
        variable->start = use->address - 1;
    } else {
        variable->start = is_global ? cells_create_global(in->script, count, initialiser)
                                    : cells_create(in->script, count);
    }
}

static void place_resource(Importer *in, DataVariable *variable, Home home) {
    variable->home = home;
    variable->set = decoration_or(in, variable->id, NO_MEMBER, SpvDecorationDescriptorSet, 0);
    variable->binding = decoration_or(in, variable->id, NO_MEMBER, SpvDecorationBinding, 0);
    for (const DataType *type = variable->type; type_is_array(type); type = type->element) {
        if ((uint64_t)type->length * variable->elements > MAX_RESOURCE_ELEMENTS) {
            DECLINE(in, "resource arrays", "an array of resources has at most %d elements",
                    MAX_RESOURCE_ELEMENTS);
        }
        variable->outer_arrays++;
        variable->elements *= type->length;
    }
    if (variable->set >= REFRACT_SET_COUNTERS) {
        DECLINE(in, "descriptor sets", "the last descriptor set is %d", REFRACT_SET_COUNTERS - 1);
    }
}

static const DataType *past_arrays(const DataType *type) {
    while (type_is_array(type)) {
        type = type->element;
    }
    return type;
}

static void place_loose_uniform(Importer *in, DataVariable *variable) {
    const uint32_t location =
        decoration_or(in, variable->id, NO_MEMBER, SpvDecorationLocation, REFRACT_NONE);
    const uint64_t end = (uint64_t)location + variable->type->size[IN_LOCATIONS];
    EXPECT(in, end <= UNIFORM_LOCATIONS, "a uniform outside a block needs locations below %d",
           UNIFORM_LOCATIONS);
    for (uint32_t taken = location; taken < end; taken++) {
        if (in->uniform_locations[taken / 8] >> taken % 8 & 1) {
            DECLINE(in, "uniform locations",
                    "two uniforms meet at location %u; a matrix of over %u bytes takes two", taken,
                    REFRACT_UNIFORM_LOCATION_BYTES);
        }
        in->uniform_locations[taken / 8] |= (uint8_t)(1U << taken % 8);
    }
    if (in->now.count > 4) {
        DECLINE(in, "uniform initialisers",
                "the host must set each uniform, so none may have an initialiser");
    }
    variable->home = HOME_CBUF;
    variable->set = REFRACT_SET_UNIFORMS;
    variable->start = location * REFRACT_UNIFORM_LOCATION_BYTES;
}

static void place_interface(Importer *in, DataVariable *variable, bool is_output) {
    const Atom *initialiser = initialiser_of(in, variable);
    interface_declare(in, variable, is_output);
    if (!is_output || in->stage == REFRACT_STAGE_TESS_CONTROL) {
        variable->home = is_output ? HOME_CONTROL_OUTPUT : HOME_INPUT;
    } else {
        variable->start = cells_create_global(in->script, scalars_in(variable->type), initialiser);
        LIST_APPEND(in->job, in->outputs) = variable;
    }
}

static void place(Importer *in, DataVariable *variable, uint32_t storage_class) {
    const DataType *inner = past_arrays(variable->type);
    switch (storage_class) {
    case SpvStorageClassFunction: place_private(in, variable, false); break;
    case SpvStorageClassPrivate: place_private(in, variable, true); break;
    case SpvStorageClassInput: place_interface(in, variable, false); break;
    case SpvStorageClassOutput: place_interface(in, variable, true); break;
    case SpvStorageClassStorageBuffer: place_resource(in, variable, HOME_STORAGE); break;
    case SpvStorageClassUniform:
        place_resource(in, variable,
                       has_decoration(in, inner->id, NO_MEMBER, SpvDecorationBufferBlock)
                           ? HOME_STORAGE
                           : HOME_CBUF);
        break;
    case SpvStorageClassUniformConstant:
        if (has_decoration(in, variable->id, NO_MEMBER, SpvDecorationBuiltIn)) {
            place_interface(in, variable, false); /* as glslang has gl_SubGroupSizeARB */
        } else if (inner->atom || inner->length) {
            place_loose_uniform(in, variable);
        } else {
            place_resource(in, variable, HOME_OPAQUE);
        }
        break;
    case SpvStorageClassPushConstant:
        variable->home = HOME_CBUF;
        variable->set = REFRACT_SET_PUSH_CONSTANTS;
        break;
    case SpvStorageClassAtomicCounter:
        variable->home = HOME_STORAGE;
        variable->set = REFRACT_SET_COUNTERS;
        variable->binding = decoration_or(in, variable->id, NO_MEMBER, SpvDecorationBinding, 0);
        variable->start = decoration_or(in, variable->id, NO_MEMBER, SpvDecorationOffset, 0);
        break;
    case SpvStorageClassWorkgroup:
        if (in->now.count > 4) {
            DECLINE(in, "shared initialisers", "shared memory cannot have an initialiser");
        }
        variable->home = HOME_SHARED;
        variable->start = memory_reserve(in, HOME_SHARED, variable->type);
        break;
    default: decline_name(in, ENUMERATION_StorageClass, storage_class);
    }
}

void define_pointer(Importer *in, Locator pointer) {
    Locator *kept = JOB_ARRAY(in->job, Locator, 1);
    *kept = pointer;
    script_spend(in->script, 1);
    define(in, 2, MEANS_POINTER)->pointer = kept;
}

void read_variable(Importer *in) {
    const DataType *type = type_at(in, 1);
    EXPECT(in, type->kind == SpvOpTypePointer, "a variable's type must be a pointer");
    DataVariable *variable = JOB_ARRAY(in->job, DataVariable, 1);
    *variable = (DataVariable){word_at(in, 2), .type = type->element, .elements = 1};
    definition_of(in, variable->id);
    place(in, variable, word_at(in, 3));
    Locator whole = {variable, variable->type, variable->outer_arrays,
                     .element = atom_word(in->script, 0), .offset = variable->start};
    if (variable->home == HOME_CBUF) {
        variable->extent = pointer_extent(in, whole);
    }
    if (word_at(in, 3) == SpvStorageClassFunction && in->now.count > 4) {
        pointer_store(in, &whole, initialiser_of(in, variable));
    }
    define_pointer(in, whole);
}

const Locator *pointer_at(Importer *in, uint32_t index) {
    const Definition *definition = definition_of(in, word_at(in, index));
    if (definition->meaning == MEANS_VARIABLE) {
        const SpirvInstruction user = in->now;
        go_to(in, definition->word);
        read_variable(in);
        go_to(in, (uint32_t)(user.words - in->words));
        in->now = user;
    }
    return definition_at(in, index, MEANS_POINTER)->pointer;
}

void declare_output(Importer *in, uint32_t index) {
    const Definition *definition = definition_of(in, word_at(in, index));
    const uint32_t *variable = &in->words[definition->word];
    if (definition->meaning == MEANS_VARIABLE && variable[0] >> SpvWordCountShift > 3 &&
        variable[3] == SpvStorageClassOutput) {
        pointer_at(in, index);
    }
}
