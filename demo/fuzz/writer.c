/* Lines of IR, and what is known about the values that they define. */
#include "fuzz/generator.h"
#include "reference/ieee.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

void generator_free(Generator *generator) {
    strings_free(&generator->lines);
    free(generator->forms.items);
    free(generator->available.items);
}

static void add_line(Generator *generator, uint32_t forms, char *line) {
    ARRAY_APPEND(generator->lines) = line;
    ARRAY_APPEND(generator->forms) = forms;
}

void write_line(Generator *generator, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_line(generator, FORM_COMPUTE | FORM_DRAWN, format_text_list(format, arguments));
    va_end(arguments);
}

void write_only(Generator *generator, ProgramForm form, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_line(generator, form, format_text_list(format, arguments));
    va_end(arguments);
}

const char *type_name(uint32_t type) {
    static const char *const names[] = {"",      "U1",    "U8",    "U16",   "U64",   "U32",
                                        "U32x2", "U32x3", "U32x4", "F16",   "F16x2", "F16x3",
                                        "F16x4", "F32",   "F32x2", "F32x3", "F32x4", "F64",
                                        "F64x2", "F64x3", "F64x4"};
    return names[type];
}

Term immediate(uint32_t type, uint64_t bits) {
    const Shape shape = shape_of(type);
    Term term = {.type = type};
    if (type == REFRACT_TYPE_U1) {
        snprintf(term.text, sizeof term.text, "%s", bits ? "true" : "false");
    } else if (!shape.is_float) {
        snprintf(term.text, sizeof term.text, bits < 1000 ? "%" PRIu64 : "%#" PRIx64, bits);
    } else if (ieee_is_nan(bits, shape.width)) {
        snprintf(term.text, sizeof term.text, "nan:%#" PRIx64, bits);
    } else {
        snprintf(term.text, sizeof term.text, "%#.*g", shape.width == 64 ? 18 : 10,
                 ieee_to_double(bits, shape.width));
    }
    return term;
}

Term word(uint64_t bits) {
    return immediate(REFRACT_TYPE_U32, (uint32_t)bits);
}

Term absent(void) {
    return (Term){.text = "_"};
}

Term define(Generator *generator, uint32_t type, Doubt doubt, bool is_tame) {
    Term term = {.type = type, .id = ++generator->last_id, .doubt = doubt, .is_tame = is_tame};
    snprintf(term.text, sizeof term.text, "%%%u", term.id);
    ARRAY_APPEND(generator->available) = (Available){.term = term, .line = generator->lines.count};
    return term;
}

Term use(Generator *generator, Term term) {
    for (uint32_t i = 0; i < generator->available.count; i++) {
        generator->available.items[i].is_used |= generator->available.items[i].term.id == term.id;
    }
    return term;
}

Available *last_available(Generator *generator) {
    return &generator->available.items[generator->available.count - 1];
}

bool is_approximate(uint32_t opcode) {
    return (opcode >= REFRACT_OP_FPRecip32 && opcode <= REFRACT_OP_FPLog2) ||
           (opcode >= REFRACT_OP_FPDiv32 && opcode <= REFRACT_OP_FPSqrt64);
}

static Doubt doubt_of(uint32_t opcode, Doubt of_operands) {
    const Signature *signature = signature_of(opcode);
    if (is_approximate(opcode) || signature->family == FAMILY_TEXTURE) {
        return DOUBT_ANY;
    }
    if (signature->family == FAMILY_MOVE || signature->family == FAMILY_CBUF) {
        return of_operands;
    }
    const bool takes_floats = shape_of(signature->operands[0]).is_float;
    if (of_operands > (takes_floats ? DOUBT_AS_BITS : DOUBT_NONE)) {
        return DOUBT_ANY;
    }
    const bool gives_floats =
        shape_of(signature->result).is_float || opcode == REFRACT_OP_PackHalf2x16;
    return gives_floats ? DOUBT_AS_BITS : DOUBT_NONE;
}

Term apply(Generator *generator, uint32_t opcode, const Term operands[], const char *modifiers) {
    const Signature *signature = signature_of(opcode);
    char list[REFRACT_MAX_OPERANDS * (sizeof operands->text + 2)] = "";
    Doubt doubt = DOUBT_NONE;
    bool has_tame = false;
    bool is_read = signature->family == FAMILY_CBUF;
    bool has_wild = is_approximate(opcode);
    for (uint32_t i = 0, end = 0; i < signature_operand_count(signature); i++) {
        const Term operand = use(generator, operands[i]);
        end +=
            (uint32_t)snprintf(list + end, sizeof list - end, "%s %s", i ? "," : "", operand.text);
        doubt = operand.doubt > doubt ? operand.doubt : doubt;
        has_tame |= operand.is_tame;
        is_read |= operand.is_read && operand.type != REFRACT_TYPE_U1;
        has_wild |= !operand.is_tame && shape_of(operand.type).is_float;
    }
    generator->instruction_count++;
    const bool is_loose = generator->is_loose && !strstr(signature->name, "Local") &&
                          !strstr(signature->name, "Shared");
    const char *loose = is_loose ? " !loose" : "";
    if (signature->result == REFRACT_TYPE_VOID) {
        write_line(generator, "%s%s%s", signature->name, list, loose);
        return absent();
    }
    const bool is_tame = has_tame && !has_wild &&
                         (shape_of(signature->result).is_float || signature->family == FAMILY_MOVE);
    Term result = define(generator, signature->result, doubt_of(opcode, doubt), is_tame);
    last_available(generator)->term.is_read = result.is_read = is_read;
    last_available(generator)->is_repeatable = !strstr(signature->name, "Atomic");
    write_line(generator, "%s = %s%s%s%s", result.text, signature->name, list, modifiers, loose);
    return result;
}

/* The table has nine composite opcodes for each type, and each kind by size. */
static uint32_t composite_opcode(uint32_t of_pair_of_words, uint32_t scalar_type, uint32_t count) {
    return of_pair_of_words + (scalar_type - REFRACT_TYPE_U32) / 4 * 9 + count - 2;
}

Term extract(Generator *generator, Term vector, uint32_t component) {
    const uint32_t count = shape_of(vector.type).count;
    return apply(generator,
                 composite_opcode(REFRACT_OP_CompositeExtractU32x2, vector.type + 1 - count, count),
                 (Term[]){vector, word(component)}, "");
}

Term construct(Generator *generator, const Term components[], uint32_t count) {
    return apply(generator,
                 composite_opcode(REFRACT_OP_CompositeConstructU32x2, components[0].type, count),
                 components, "");
}
