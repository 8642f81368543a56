#include "ir/parser.h"

#include "base/real.h"
#include "ir/names.h"
#include "ir/validate.h"

#include <math.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

typedef struct Parser {
    Job *job;
    Draft draft;
    Slice whole_line, line; /* `line` is what is left of it */
    Map words;              /* opcodes and attributes that have been looked up: number + 1 */
    LIST(Operand) operands;
} Parser;

static bool ends_word(char character) {
    return is_blank(character) || character == ',' || character == '[' || character == ']';
}

Slice take_word(Slice *line) {
    *line = slice_trim(*line);
    const char *begin = line->begin;
    while (!slice_is_empty(*line) && !ends_word(*line->begin)) {
        line->begin++;
    }
    return (Slice){begin, line->begin};
}

static bool is_digit(char character) {
    return character >= '0' && character <= '9';
}

/* For an error that a comma between two digits would explain, unless they end a name. */
static const char *comma_hint(const Parser *parser) {
    for (Slice rest = parser->whole_line; !slice_is_empty(rest); rest.begin++) {
        const Slice word = take_word(&rest);
        if (slice_length(rest) < 2) {
            break;
        }
        if (!slice_is_empty(word) && *word.begin != '%' && is_digit(word.end[-1]) &&
            rest.begin[0] == ',' && is_digit(rest.begin[1])) {
            return "; write a decimal point, not a comma";
        }
    }
    return "";
}

static bool take_mark(Parser *parser, const char *mark) {
    parser->line = slice_trim(parser->line);
    return slice_take_prefix(&parser->line, mark);
}

static void expect_mark(Parser *parser, const char *mark) {
    if (!take_mark(parser, mark)) {
        SYNTAX_ERROR(parser->job, "expected '%s' before '%.*s'", mark,
                     SLICE_ARGUMENTS(parser->line));
    }
}

static uint64_t hash_of(Slice word, uint32_t seed) {
    return XXH3_64bits_withSeed(word.begin, slice_length(word), seed) | 1U;
}

static uint32_t look_up(Parser *parser, uint32_t vocabulary, Slice word) {
    uint32_t *known = map_entry(parser->job, &parser->words, hash_of(word, vocabulary));
    if (!*known) {
        *known = name_require(parser->job, vocabulary, word) + 1;
    }
    return *known - 1;
}

/* A name's id is its hash, sigil included, so it can be used before it is defined. */
static uint64_t id_of(Parser *parser, Slice name, char sigil) {
    bool valid = slice_length(name) > 1 && *name.begin == sigil;
    for (size_t at = 1; valid && at < slice_length(name); at++) {
        const char character = lower_case(name.begin[at]);
        valid = (character >= 'a' && character <= 'z') || is_digit(character) || character == '_';
    }
    if (!valid) {
        SYNTAX_ERROR(parser->job,
                     "expected '%c' and a name of letters, digits and '_', not '%.*s'%s", sigil,
                     SLICE_ARGUMENTS(name), comma_hint(parser));
    }
    return hash_of(name, 0);
}

static bool parse_integer(Slice word, uint32_t width, uint64_t *bits) {
    const uint64_t all = UINT64_MAX >> (64 - width);
    const bool negative = !slice_take_prefix(&word, "+") && slice_take_prefix(&word, "-");
    if (!slice_to_number(word, bits) || *bits > (negative ? all / 2 + 1 : all)) {
        return false;
    }
    *bits = (negative ? 0 - *bits : *bits) & all;
    return true;
}

static bool parse_float(Slice word, uint32_t width, uint64_t *bits) {
    const uint64_t infinity = width == 16 ? 0x7c00 : width == 32 ? 0x7f800000 : 0x7ffULL << 52;
    if (slice_take_prefix(&word, "nan:")) {
        return parse_integer(word, width, bits) && isnan(real_value(*bits, width));
    }
    if (slice_is(word, "inf") || slice_is(word, "-inf")) {
        *bits = infinity | (uint64_t)(*word.begin == '-') << (width - 1);
        return true;
    }
    return real_parse(word, width, bits);
}

static uint64_t parse_immediate(Parser *parser, Slice word, uint32_t signature) {
    const uint32_t type = immediate_type(signature);
    uint64_t bits = slice_is(word, "true");
    bool valid = false;
    switch (type) {
    case REFRACT_TYPE_ATTRIBUTE: return look_up(parser, REFRACT_NAMES_ATTRIBUTE, word);
    case REFRACT_TYPE_PATCH: return look_up(parser, REFRACT_NAMES_PATCH, word);
    case REFRACT_TYPE_VOID: break;
    case REFRACT_TYPE_U1: valid = bits || slice_is(word, "false"); break;
    default:
        valid = (type_is_float(type) ? parse_float : parse_integer)(word, type_bits(type), &bits);
    }
    if (!valid) {
        SYNTAX_ERROR(parser->job, "'%.*s' is not a valid %s%s", SLICE_ARGUMENTS(word),
                     name_of(REFRACT_NAMES_TYPE, type ? type : signature), comma_hint(parser));
    }
    return bits;
}

static void parse_operand(Parser *parser, uint32_t signature) {
    const Slice word = take_word(&parser->line);
    Operand operand = {0};
    if (slice_is_empty(word)) {
        SYNTAX_ERROR(parser->job, "operand %u is missing", parser->operands.count + 1);
    }
    if (*word.begin == '%') {
        operand = (Operand){.kind = REFRACT_OPERAND_VALUE, .value = id_of(parser, word, '%')};
    } else if (!slice_is(word, "_")) {
        operand = (Operand){.kind = REFRACT_OPERAND_IMMEDIATE,
                            .value = parse_immediate(parser, word, signature)};
        if (take_mark(parser, "[")) {
            operand = (Operand){REFRACT_OPERAND_ELEMENT, (uint32_t)operand.value,
                                id_of(parser, take_word(&parser->line), '%')};
            expect_mark(parser, "]");
        }
    }
    LIST_APPEND(parser->job, parser->operands) = operand;
}

static bool at_operands_end(Parser *parser) {
    parser->line = slice_trim(parser->line);
    return slice_is_empty(parser->line) || *parser->line.begin == '!';
}

static void parse_phi_pairs(Parser *parser, uint32_t type) {
    while (!at_operands_end(parser)) {
        if (parser->operands.count) {
            expect_mark(parser, ",");
        }
        draft_check_room(&parser->draft, parser->operands.count + 2);
        expect_mark(parser, "[");
        parse_operand(parser, type);
        expect_mark(parser, ",");
        const uint64_t label = id_of(parser, take_word(&parser->line), '$');
        LIST_APPEND(parser->job, parser->operands) =
            (Operand){.kind = REFRACT_OPERAND_LABEL, .value = label};
        expect_mark(parser, "]");
    }
}

static void parse_operands(Parser *parser, uint32_t opcode) {
    const uint32_t count = opcode_operand_count(opcode);
    for (uint32_t number = 0; !at_operands_end(parser); number++) {
        if (number == count) {
            SYNTAX_ERROR(parser->job, "%s takes %s, and '%.*s' is left over%s", opcode_name(opcode),
                         opcode_operand_list(opcode).text, SLICE_ARGUMENTS(parser->line),
                         comma_hint(parser));
        }
        if (number) {
            expect_mark(parser, ",");
        }
        parse_operand(parser, opcode_operand_type(opcode, number));
    }
}

static uint32_t parse_modifiers(Parser *parser) {
    uint32_t modifiers = 0;
    while (!slice_is_empty(slice_trim(parser->line))) {
        expect_mark(parser, "!");
        Slice word = take_word(&parser->line);
        uint64_t component;
        if (!slice_take_prefix(&word, "component=")) {
            modifiers |= 1U << name_require(parser->job, NAMES_MODIFIER, word);
        } else if (slice_to_number(word, &component) && component < 4) {
            modifiers |= (uint32_t)component << REFRACT_MODIFIER_COMPONENT_SHIFT;
        } else {
            SYNTAX_ERROR(parser->job, "!component takes 0 to 3, not '%.*s'", SLICE_ARGUMENTS(word));
        }
    }
    return modifiers;
}

static void refuse_foreign_opcode(Job *job, Slice word) {
    static const char *const dropped[] = {"Identity", "ConditionRef", "Reference", "Void",
                                          "Join",     "Prologue",     "Epilogue"};
    Slice rest = word;
    if (slice_take_prefix(&rest, "BoundImage") || slice_take_prefix(&rest, "BindlessImage")) {
        SYNTAX_ERROR(job, "%.*s needs guest memory: the front end must resolve it to a slot",
                     SLICE_ARGUMENTS(word));
    }
    for (size_t index = 0; index < COUNT_OF(dropped); index++) {
        if (slice_is(word, dropped[index])) {
            SYNTAX_ERROR(job, "%s is not part of the IR: the front end must leave it out",
                         dropped[index]);
        }
    }
}

/* A line with no result may have been meant as a declaration. */
static void check_first_word(Job *job, Slice word, bool has_result) {
    uint32_t opcode;
    if (name_find(REFRACT_NAMES_OPCODE, word, &opcode) || slice_is_empty(word)) {
        return;
    }
    refuse_foreign_opcode(job, word);
    Suggestion suggestion = suggestion_for(word);
    names_suggest(&suggestion, REFRACT_NAMES_OPCODE);
    if (!has_result) {
        names_suggest(&suggestion, NAMES_DECLARATION);
    }
    suggestion_fail(&suggestion, job, REFRACT_ERROR_SYNTAX,
                    has_result ? "opcode" : "opcode or declaration");
}

static void parse_instruction(Parser *parser, uint64_t id, Slice word) {
    if (!*map_entry(parser->job, &parser->words, hash_of(word, REFRACT_NAMES_OPCODE))) {
        check_first_word(parser->job, word, id != 0);
    }
    refract_instruction instruction = {.opcode = look_up(parser, REFRACT_NAMES_OPCODE, word),
                                       .id = id,
                                       .line = parser->job->place.line};
    if (id && opcodes[instruction.opcode].result == REFRACT_TYPE_VOID) {
        SYNTAX_ERROR(parser->job, "%s has no result to name", opcode_name(instruction.opcode));
    }
    parser->operands.count = 0;
    if (instruction.opcode == REFRACT_OP_Phi) {
        instruction.type = look_up(parser, REFRACT_NAMES_TYPE, take_word(&parser->line));
        parse_phi_pairs(parser, instruction.type);
    } else {
        parse_operands(parser, instruction.opcode);
    }
    instruction.modifiers = parse_modifiers(parser);
    instruction.operands = parser->operands.items;
    instruction.operand_count = parser->operands.count;
    draft_add(&parser->draft, &instruction);
}

static void parse_label(Parser *parser) {
    if (parser->line.end[-1] != ':') {
        SYNTAX_ERROR(parser->job, "a label stands alone on its line, and ends with ':'");
    }
    const Slice name = slice_trim((Slice){parser->line.begin, parser->line.end - 1});
    draft_add(&parser->draft, &(refract_instruction){.opcode = REFRACT_OP_Label,
                                                     .id = id_of(parser, name, '$'),
                                                     .line = parser->job->place.line});
}

static void parse_line(Parser *parser) {
    if (*parser->line.begin == '$') {
        parse_label(parser);
        return;
    }
    uint64_t id = 0;
    if (*parser->line.begin == '%') {
        id = id_of(parser, slice_trim(slice_take_until(&parser->line, '=')), '%');
    }
    const Slice word = take_word(&parser->line);
    uint32_t kind;
    if (id || !name_find(NAMES_DECLARATION, word, &kind)) {
        parse_instruction(parser, id, word);
    } else if (parser->draft.instructions.count) {
        SYNTAX_ERROR(parser->job, "declarations come before the first instruction");
    } else {
        parse_declaration(&parser->draft, kind, parser->line);
    }
}

/* Nothing but a comment holds anything past ASCII, and these would not show in a message. */
static void check_characters(Job *job, Slice line) {
    for (const char *at = line.begin; at < line.end; at++) {
        const unsigned char byte = (unsigned char)*at;
        if (byte > '~' || (byte < ' ' && !is_blank(*at))) {
            SYNTAX_ERROR(job,
                         "byte 0x%02x after '%.*s' is not plain text; is it a no-break space, "
                         "a typographic minus, or UTF-16?",
                         byte, SLICE_ARGUMENTS(((Slice){line.begin, at})));
        }
    }
}

typedef struct Parse {
    uint32_t stage;
    const char *name;
    Slice text;
    uint32_t first_line;
    Module **module;
} Parse;

static void parse(Job *job, void *context) {
    const Parse *request = context;
    Parser parser = {.job = job};
    draft_begin(&parser.draft, job, request->stage, request->name);
    Slice text = slice_of_file(request->text.begin, slice_length(request->text));
    if (slice_length(text) > MAX_TEXT_BYTES) {
        job_fail(job, REFRACT_ERROR_LIMIT, "a module's text has at most %d MiB",
                 MAX_TEXT_BYTES >> 20);
    }
    for (uint32_t number = request->first_line ? request->first_line : 1; !slice_is_empty(text);
         number++) {
        Slice line = slice_take_line(&text);
        parser.whole_line = parser.line = slice_trim(slice_take_until(&line, '#'));
        job->place.line = number;
        job->place.instruction = REFRACT_NONE;
        if (!slice_is_empty(parser.line)) {
            check_characters(job, parser.line);
            parse_line(&parser);
        }
    }
    *request->module = draft_finish(&parser.draft);
}

refract_status module_parse(const Host *host, uint32_t stage, const char *name, Slice text,
                            uint32_t first_line, Module **module) {
    return job_do(host, parse, &(Parse){stage, name, text, first_line, module});
}
