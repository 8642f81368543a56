#include "base/real.h"
#include "ir/module.h"
#include "ir/names.h"
#include "ir/validate.h"

#include <math.h>
#include <stdio.h>

static void print_word(Text *text, uint32_t vocabulary, uint32_t number) {
    text_format(text, " %s", name_of(vocabulary, number));
}

static void print_bit_names(Text *text, const char *prefix, uint32_t vocabulary, uint32_t bits) {
    for (uint32_t bit = 0; bits >> bit; bit++) {
        if (bits >> bit & 1 && name_of(vocabulary, bit)) {
            text_add(text, prefix);
            text_add(text, name_of(vocabulary, bit));
        }
    }
}

static void print_option(Text *text, const char *name, uint64_t value) {
    if (value) {
        text_format(text, " %s=", name);
        text_add_number(text, value);
    }
}

static void print_varying(Text *text, uint32_t attribute) {
    if (attribute_is_generic(attribute)) {
        text_format(text, " %u", (attribute - REFRACT_ATTRIBUTE_GENERIC) / 4);
    } else if (attribute_is_clip_distance(attribute)) {
        text_format(text, " clip_distance%u", attribute - REFRACT_ATTRIBUTE_CLIP_DISTANCE);
    } else if (attribute == REFRACT_ATTRIBUTE_POSITION) {
        text_add(text, " position");
    } else if (attribute == REFRACT_ATTRIBUTE_POINT_SIZE) {
        text_add(text, " point_size");
    } else {
        print_word(text, REFRACT_NAMES_ATTRIBUTE, attribute);
    }
}

static void print_head(Text *text, const Declaration *declaration) {
    switch (declaration->kind) {
    case REFRACT_DECLARE_CBUF:
        text_format(text, " %u size=%u", declaration->slot, declaration->bytes);
        break;
    case REFRACT_DECLARE_STORAGE:
    case REFRACT_DECLARE_COLOR: text_format(text, " %u", declaration->slot); break;
    case REFRACT_DECLARE_TEXTURE:
    case REFRACT_DECLARE_IMAGE:
        text_format(text, " %u", declaration->slot);
        print_word(text, REFRACT_NAMES_TARGET, declaration->target);
        if (declaration->format) {
            print_word(text, REFRACT_NAMES_IMAGE_FORMAT, declaration->format);
        } else if (declaration->kind == REFRACT_DECLARE_IMAGE && !declaration->number) {
            print_word(text, NAMES_NUMBER, REFRACT_NUMBER_FLOAT);
        }
        break;
    case REFRACT_DECLARE_INPUT:
    case REFRACT_DECLARE_OUTPUT: print_varying(text, declaration->attribute); break;
    case REFRACT_DECLARE_LOCAL:
    case REFRACT_DECLARE_SHARED: text_format(text, " %u", declaration->bytes); break;
    case REFRACT_DECLARE_WORKGROUP:
        text_format(text, " %u %u %u", declaration->workgroup[0], declaration->workgroup[1],
                    declaration->workgroup[2]);
        break;
    case REFRACT_DECLARE_OUTPUT_VERTICES:
    case REFRACT_DECLARE_INVOCATIONS: text_format(text, " %u", declaration->count); break;
    case REFRACT_DECLARE_DOMAIN:
        print_word(text, NAMES_DOMAIN, declaration->domain);
        print_word(text, NAMES_SPACING, declaration->spacing);
        text_add(text, declaration->flags & REFRACT_DECLARED_CLOCKWISE ? "" : " ccw");
        break;
    case REFRACT_DECLARE_INPUT_TOPOLOGY:
    case REFRACT_DECLARE_OUTPUT_TOPOLOGY:
        print_word(text, NAMES_TOPOLOGY, declaration->topology);
        break;
    case REFRACT_DECLARE_PASSTHROUGH:
        print_word(text, REFRACT_NAMES_ATTRIBUTE, declaration->attribute);
        break;
    default: break;
    }
}

static void print_declaration(Text *text, const Declaration *declaration) {
    text_add(text, name_of(NAMES_DECLARATION, declaration->kind));
    print_head(text, declaration);
    if (declaration->number) {
        print_word(text, NAMES_NUMBER, declaration->number);
    }
    print_bit_names(text, " ", NAMES_FLAG, declaration->flags);
    if (declaration->kind == REFRACT_DECLARE_TEXTURE ||
        declaration->kind == REFRACT_DECLARE_IMAGE) {
        print_option(text, "count", declaration->count);
    }
    if (declaration->flags & REFRACT_DECLARED_ADDRESS) {
        text_format(text, " address=%u:%u", declaration->address_cbuf, declaration->address_offset);
    }
    if (declaration->flags & REFRACT_DECLARED_XFB) {
        text_format(text, " xfb=%u:%u:%u", declaration->xfb_buffer, declaration->xfb_offset,
                    declaration->xfb_stride);
    }
    if (declaration->components) {
        text_format(text, " components=%.*s", __builtin_popcount(declaration->components),
                    &"xyzw"[__builtin_ctz(declaration->components)]);
    }
    print_option(text, "align", declaration->address_alignment);
    print_option(text, "stream", declaration->xfb_stream);
    print_option(text, "tag", declaration->tag);
    text_add_char(text, '\n');
}

static void print_float(Text *text, uint64_t bits, uint32_t width) {
    const double value = real_value(bits, width);
    if (isnan(value)) {
        text_format(text, "nan:%#llx", (unsigned long long)bits);
    } else if (isinf(value)) {
        text_add(text, value < 0 ? "-inf" : "inf");
    } else {
        real_print(text, bits, width);
    }
}

static void print_integer(Text *text, uint64_t bits) {
    if (bits > MAX_CBUF_BYTES) {
        text_format(text, "%#llx", (unsigned long long)bits);
    } else {
        text_add_number(text, bits);
    }
}

static void print_immediate(Text *text, uint32_t type, uint64_t bits) {
    type = immediate_fits(type, bits) ? type : REFRACT_TYPE_U64;
    if (type == REFRACT_TYPE_ATTRIBUTE || type == REFRACT_TYPE_PATCH) {
        text_add(text,
                 name_of(type == REFRACT_TYPE_PATCH ? REFRACT_NAMES_PATCH : REFRACT_NAMES_ATTRIBUTE,
                         (uint32_t)bits));
    } else if (type == REFRACT_TYPE_U1) {
        text_add(text, bits ? "true" : "false");
    } else if (type_is_float(type)) {
        print_float(text, bits, type_bits(type));
    } else {
        print_integer(text, bits);
    }
}

/* Values and labels are named by their numbers, or in an excerpt by the host's ids. */
static void print_name(Text *text, char sigil, const uint64_t *ids, uint32_t index) {
    text_add_char(text, sigil);
    if (ids) {
        print_integer(text, ids[index]);
    } else {
        text_add_number(text, index + 1);
    }
}

static void print_reference(Text *text, const Body *body, const uint64_t *ids,
                            const Operand *operand) {
    const char sigil = operand->kind == REFRACT_OPERAND_LABEL ? '$' : '%';
    if (operand < body->operands + body->operand_count - body->unresolved_operands) {
        print_name(text, sigil, ids, operand_index(operand));
    } else {
        print_name(text, sigil, &operand->value, 0);
    }
}

static void print_operand(Text *text, const Body *body, const uint64_t *ids, const Operand *operand,
                          uint32_t signature) {
    switch (operand->kind) {
    case REFRACT_OPERAND_ABSENT: text_add_char(text, '_'); break;
    case REFRACT_OPERAND_IMMEDIATE:
        print_immediate(text, immediate_type(signature), operand->value);
        break;
    case REFRACT_OPERAND_ELEMENT:
        text_format(text, "%u[", operand->slot);
        print_reference(text, body, ids, operand);
        text_add_char(text, ']');
        break;
    case REFRACT_OPERAND_VALUE:
    case REFRACT_OPERAND_LABEL: print_reference(text, body, ids, operand); break;
    default: text_add_char(text, '?');
    }
}

static void print_instruction(Text *text, const Body *body, const uint64_t *ids, uint32_t index) {
    const Instruction *instruction = &body->instructions[index];
    const Operand *operands = body_operands(body, instruction);
    const uint32_t opcode = instruction->opcode;
    const bool is_phi = opcode == REFRACT_OP_Phi;
    if (opcode == REFRACT_OP_Label) {
        print_name(text, '$', ids, index);
        text_add_char(text, ':');
        return;
    }
    if (opcodes[opcode].result != REFRACT_TYPE_VOID) {
        print_name(text, '%', ids, index);
        text_add(text, " = ");
    }
    text_add(text, opcode_name(opcode));
    if (is_phi) {
        print_word(text, REFRACT_NAMES_TYPE, instruction->type);
    }
    for (uint32_t number = 0; number < instruction->operand_count; number++) {
        const uint32_t signature = !is_phi && number < REFRACT_MAX_OPERANDS
                                       ? opcode_operand_type(opcode, number)
                                       : instruction->type;
        text_add(text, number ? ", " : " ");
        text_add(text, is_phi && number % 2 == 0 ? "[" : "");
        print_operand(text, body, ids, &operands[number], signature);
        text_add(text, is_phi && number % 2 == 1 ? "]" : "");
    }
    print_bit_names(text, " !", NAMES_MODIFIER, instruction->modifiers);
    if (instruction->modifiers & REFRACT_MODIFIER_COMPONENT_MASK) {
        text_format(text, " !component=%d",
                    (instruction->modifiers & REFRACT_MODIFIER_COMPONENT_MASK) >>
                        REFRACT_MODIFIER_COMPONENT_SHIFT);
    }
}

void module_print(const Module *module, Text *text) {
    enum { DEEPEST_INDENT = 32 };
    const Body *body = &module->body;
    for (uint32_t index = 0; index < body->declaration_count; index++) {
        print_declaration(text, &body->declarations[index]);
    }
    uint32_t depth = 0;
    for (uint32_t index = 0; index < body->instruction_count; index++) {
        const uint32_t opcode = body->instructions[index].opcode;
        depth -=
            opcode == REFRACT_OP_Else || opcode == REFRACT_OP_EndIf || opcode == REFRACT_OP_Repeat;
        for (uint32_t level = 0; level < depth && level < DEEPEST_INDENT; level++) {
            text_add(text, "  ");
        }
        print_instruction(text, body, NULL, index);
        text_add_char(text, '\n');
        depth += opcode == REFRACT_OP_If || opcode == REFRACT_OP_Else || opcode == REFRACT_OP_Loop;
    }
}

typedef struct Excerpt {
    const Body *body;
    uint32_t instruction;
    Quote *quote;
} Excerpt;

static void print_excerpt(Job *job, void *context) {
    enum { AROUND = 3, LINE_BYTES = sizeof(Quote){0}.excerpt / (2 * AROUND + 1) };
    const Excerpt *excerpt = context;
    const Body *body = excerpt->body;
    const uint32_t own = excerpt->instruction;
    char *room = excerpt->quote->excerpt;
    for (uint32_t index = own > AROUND ? own - AROUND : 0;
         index <= own + AROUND && index < body->instruction_count; index++) {
        Text line = {.job = job};
        text_add(&line, index == own ? "> " : "  ");
        if (opcode_exists(body->instructions[index].opcode)) {
            print_instruction(&line, body, body->ids, index);
        } else {
            text_add_char(&line, '?');
        }
        const size_t shown = line.count < LINE_BYTES ? line.count : LINE_BYTES - sizeof "...\n";
        room += snprintf(room, LINE_BYTES + 1, "%.*s%s\n", (int)shown, line.bytes,
                         shown < line.count ? "..." : "");
    }
}

void body_quote(const Host *host, const void *body, uint32_t instruction, Quote *quote) {
    Excerpt excerpt = {body, instruction, quote};
    if (instruction < excerpt.body->instruction_count) {
        quote->id = excerpt.body->ids ? excerpt.body->ids[instruction] : 0;
        /* If memory runs out, the excerpt is short and the first error stands. */
        const Host quiet = filtered_host(host, NULL, NULL);
        job_do(&quiet, print_excerpt, &excerpt);
    }
}
