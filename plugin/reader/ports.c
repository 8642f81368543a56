/* Reads and writes the scalars of inputs and outputs, which the IR has as the bits of floats. */
#include "reader/importer.h"

#include <GLSL.std.450.h>

static const DataType *scalar_of_port(const DataVariable *variable, uint32_t index) {
    return type_leaf(variable->outer_arrays ? variable->type->element : variable->type, index);
}

static uint32_t number_of(const DataType *scalar) {
    if (scalar->atom == REFRACT_TYPE_F32) {
        return REFRACT_NUMBER_DEFAULT;
    }
    return scalar->is_signed && scalar->width < 64 ? REFRACT_NUMBER_SINT : REFRACT_NUMBER_UINT;
}

static void declare_input(Importer *in, const Port *port, const DataType *scalar) {
    Declaration input = {.kind = REFRACT_DECLARE_INPUT, .attribute = port_attribute(port) / 4 * 4};
    if (in->stage == REFRACT_STAGE_VERTEX) {
        input.number = number_of(scalar);
    } else if (in->stage == REFRACT_STAGE_FRAGMENT) {
        const bool is_flat = port->flags & REFRACT_DECLARED_FLAT || number_of(scalar);
        input.flags = is_flat ? REFRACT_DECLARED_FLAT : port->flags;
    }
    if (!port->is_built_in && (input.number || input.flags)) {
        script_declaration(in->script, input);
    }
}

/* REFRACT_NONE for a port that is not the patch's. */
static uint32_t port_patch(const Port *port) {
    if (!port->is_built_in) {
        return port->is_patch ? REFRACT_PATCH_COMPONENT + port->index : REFRACT_NONE;
    }
    switch (port->built_in) {
    case SpvBuiltInTessLevelOuter: return REFRACT_PATCH_OUTER_LEVEL + port->index % 4;
    case SpvBuiltInTessLevelInner: return REFRACT_PATCH_INNER_LEVEL + port->index % 2;
    default: return REFRACT_NONE;
    }
}

static Atom attribute_of(Importer *in, const Port *port, uint32_t word) {
    const uint32_t attribute = port_attribute(port);
    if (attribute == REFRACT_NONE) {
        decline_name(in, ENUMERATION_BuiltIn, port->built_in);
    }
    return atom_word(in->script, attribute + word);
}

static Atom read_word(Importer *in, const Locator *pointer, const Port *port, uint32_t word,
                      bool is_float) {
    Script *script = in->script;
    const uint32_t patch = port_patch(port);
    Atom bits;
    if (patch != REFRACT_NONE) {
        bits = EMIT(script, GetPatch, atom_word(script, patch + word));
    } else if (pointer->variable->home == HOME_CONTROL_OUTPUT) {
        bits = EMIT(script, GetOutputAttribute, attribute_of(in, port, word), pointer->element);
    } else if (is_float) {
        bits = EMIT(script, GetAttribute, attribute_of(in, port, word), pointer->element);
    } else {
        return EMIT(script, GetAttributeU32, attribute_of(in, port, word), pointer->element);
    }
    return is_float ? bits : EMIT(script, BitCastU32F32, bits);
}

Atom port_read(Importer *in, const Locator *pointer, uint32_t index) {
    const Port *port = &pointer->variable->ports[index];
    const DataType *scalar = scalar_of_port(pointer->variable, index);
    const Atom special = port->is_built_in ? built_in_read(in, port) : 0;
    if (special) {
        const bool is_mask = scalar->width == 64; /* ARB_shader_ballot's */
        return is_mask ? EMIT(in->script, ConvertU64U32, special) : special;
    }
    declare_input(in, port, scalar);
    if (scalar->atom == REFRACT_TYPE_F32) {
        return fit_to(in, scalar, read_word(in, pointer, port, 0, true));
    }
    Atom words[2];
    for (uint32_t word = 0; word < scalar->size[IN_WORDS]; word++) {
        words[word] = read_word(in, pointer, port, word, false);
    }
    return scalar_from_words(in, scalar, words);
}

/* For the OpExtInst in hand. */
Atom port_interpolate(Importer *in, const Locator *pointer, uint32_t index) {
    Script *script = in->script;
    const Port *port = &pointer->variable->ports[index];
    const Atom attribute = attribute_of(in, port, 0);
    declare_input(in, port, scalar_of_port(pointer->variable, index));
    switch (word_at(in, 4)) {
    case GLSLstd450InterpolateAtCentroid: return EMIT(script, InterpolateAtCentroid, attribute);
    case GLSLstd450InterpolateAtSample:
        return EMIT(script, InterpolateAtSample, attribute, index_at(in, 6));
    default:
        return EMIT(script, InterpolateAtOffset, attribute,
                    atom_vector(script, atoms_at(in, 6, 2), 2));
    }
}

static void write_color(Importer *in, const DataVariable *variable, const Port *port,
                        const DataType *scalar, Atom bits) {
    Script *script = in->script;
    const uint32_t source = decoration_or(in, variable->id, NO_MEMBER, SpvDecorationIndex, 0);
    const uint32_t target = port->index / 4 + source;
    if (source) {
        script_declaration(script, (Declaration){.kind = REFRACT_DECLARE_DUAL_SOURCE});
    }
    if (number_of(scalar)) {
        script_declaration(script, (Declaration){.kind = REFRACT_DECLARE_COLOR,
                                                 .slot = target,
                                                 .number = number_of(scalar)});
    }
    EMIT(script, SetFragColor, atom_word(script, target), atom_word(script, port->index % 4), bits);
}

void port_write(Importer *in, const DataVariable *variable, uint32_t index, Atom atom) {
    Script *script = in->script;
    const Port *port = &variable->ports[index];
    const DataType *scalar = scalar_of_port(variable, index);
    if (port->is_built_in && port->built_in == SpvBuiltInFragDepth) {
        EMIT(script, SetFragDepth, atom);
        return;
    }
    if (port->is_built_in && port->built_in == SpvBuiltInSampleMask) {
        if (!port->index) {
            EMIT(script, SetSampleMask, atom);
        }
        return;
    }
    Atom words[2];
    const uint32_t count =
        scalar->atom == REFRACT_TYPE_F32
            ? 1
            : atom_to_words(script, scalar->is_signed ? sign_extended(in, scalar, atom) : atom,
                            words);
    for (uint32_t word = 0; word < count; word++) {
        const Atom bits =
            scalar->atom == REFRACT_TYPE_F32 ? atom : EMIT(script, BitCastF32U32, words[word]);
        if (port_patch(port) != REFRACT_NONE) {
            EMIT(script, SetPatch, atom_word(script, port_patch(port) + word), bits);
        } else if (in->stage == REFRACT_STAGE_FRAGMENT && !port->is_built_in) {
            write_color(in, variable, port, scalar, bits);
        } else {
            EMIT(script, SetAttribute, attribute_of(in, port, word), bits, atom_word(script, 0));
        }
    }
}

/* So outputs keep their values across a vertex, as much GLSL assumes. */
void outputs_flush(Importer *in) {
    for (uint32_t output = 0; output < in->outputs.count; output++) {
        const DataVariable *variable = in->outputs.items[output];
        for (uint32_t index = 0; index < scalars_in(variable->type); index++) {
            const uint32_t type = scalar_of_port(variable, index)->atom;
            port_write(in, variable, index, cell_read(in->script, variable->start + index, type));
        }
    }
}
