#include "reduce/poison.h"

#include "common/words.h"
#include "reduce/lines.h"

#include <refract/device.h>
#include <stdlib.h>
#include <string.h>

/* Far beyond either end of a colour, so that any threshold lies between them. */
static const char *const poisons[POISON_COUNT] = {"4096.0", "-4096.0"};

/* Each with the comparison that holds, against 0, for an operand that leaves the result open. */
static const struct {
    const char *opcode, *is_undefined;
    int operand;
} functions[] = {
    {"FPDiv32", "FPUnordEqual32", 1},
    {"FPRecip32", "FPUnordEqual32", 0},
    {"FPRecipSqrt32", "FPUnordLessThanEqual32", 0},
    {"FPLog2", "FPUnordLessThan32", 0},
    {"FPSqrt", "FPUnordLessThan32", 0},
};

static const struct {
    const char *opcode;
    bool is_scalar;
} lookups[] = {
    {"ImageSampleImplicitLod", false},
    {"ImageSampleExplicitLod", false},
    {"ImageSampleDrefImplicitLod", true},
    {"ImageSampleDrefExplicitLod", true},
    {"ImageGather", false},
    {"ImageGatherDref", false},
    {"ImageGradient", false},
    {"ImageQueryLod", false},
};

typedef struct Poisoner {
    FILE *file;
    const char *poison;
    bool is_exact;                                 /* then the functions are defined everywhere */
    bool has_integer_color;                        /* whose bits may be those of a NaN */
    uint8_t cube_components[REFRACT_MAX_TEXTURES]; /* of the coordinate; 0 for another target */
    char position[2][40]; /* the last x and y that are set outside any construct */
    uint32_t count;       /* of the instructions so far, which numbers the values that are added */
} Poisoner;

/* The first words of a line: those of an instruction are its result, its opcode and its operands.
 */
typedef struct Words {
    char result[32], opcode[40], operands[3][40];
} Words;

static Words read_words(const char *line) {
    Words words = {0};
    int start = 0;
    sscanf(line, " %31[%0-9] = %n", words.result, &start);
    sscanf(line + start, " %39s %39[^, ]%*[, ]%39[^, ]%*[, ]%39[^, ]", words.opcode,
           words.operands[0], words.operands[1], words.operands[2]);
    return words;
}

/* Writes lines in which '@' starts the name of an added value. */
FORMATS_LIKE_PRINTF(2, 3) static void put(const Poisoner *poisoner, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = format_text_list(format, arguments);
    va_end(arguments);
    for (const char *at = text; *at; at++) {
        if (*at == '@') {
            fprintf(poisoner->file, "%%p%u_", poisoner->count);
        } else {
            fputc(*at, poisoner->file);
        }
    }
    free(text);
}

/* The instruction, with the poison for its result where @undefined holds. */
static void put_poisoned(Poisoner *poisoner, const char *line, const Words *words, bool is_scalar) {
    put(poisoner, "@raw %s\n", strchr(line, '='));
    if (is_scalar) {
        put(poisoner, "%s = SelectF32 @undefined, %s, @raw\n", words->result, poisoner->poison);
    } else {
        for (int part = 0; part < 4; part++) {
            put(poisoner, "@raw%d = CompositeExtractF32x4 @raw, %d\n", part, part);
            put(poisoner, "@new%d = SelectF32 @undefined, %s, @raw%d\n", part, poisoner->poison,
                part);
        }
        put(poisoner, "%s = CompositeConstructF32x4 @new0, @new1, @new2, @new3\n", words->result);
    }
    poisoner->count++;
}

/* Which face it is depends on the driver unless one axis is the longest, as at (0, 0, 0). */
static void put_cube_test(const Poisoner *poisoner, const char *direction, int components) {
    for (int axis = 0; axis < 3; axis++) {
        put(poisoner, "@c%d = CompositeExtractF32x%d %s, %d\n@a%d = FPAbs32 @c%d\n", axis,
            components, direction, axis, axis, axis);
    }
    for (int axis = 0; axis < 3; axis++) {
        put(poisoner, "@m%d = FPMax32 @a%d, @a%d\n@longest%d = FPOrdGreaterThan32 @a%d, @m%d\n",
            axis, (axis + 1) % 3, (axis + 2) % 3, axis, axis, axis);
    }
    put(poisoner, "@either = LogicalOr @longest0, @longest1\n@any = LogicalOr @either, @longest2\n"
                  "@undefined = LogicalNot @any\n");
}

static void note_declaration(Poisoner *poisoner, const char *line, const Words *words) {
    const unsigned long slot = strtoul(words->operands[0], NULL, 10);
    if (line_is(line, "shader")) {
        memset(poisoner->cube_components, 0, sizeof poisoner->cube_components);
        memcpy(poisoner->position, (char[2][40]){"0.0", "0.0"}, sizeof poisoner->position);
    } else if (line_is(line, "texture") && *line == ' ' && slot < REFRACT_MAX_TEXTURES &&
               strncmp(words->operands[1], "cube", strlen("cube")) == 0) {
        poisoner->cube_components[slot] = strcmp(words->operands[1], "cube") == 0 ? 3 : 4;
    }
}

/* A vertex with x, y and w of 0 is no point at all. */
static void put_position(Poisoner *poisoner, const char *line, const Words *words) {
    const char axis = words->operands[0][strlen("Position")];
    const char *value = words->operands[1];
    if (axis == 'W') {
        put(poisoner,
            "@x = FPOrdEqual32 %s, 0.0\n@y = FPOrdEqual32 %s, 0.0\n@w = FPOrdEqual32 %s, 0.0\n"
            "@xy = LogicalAnd @x, @y\n@undefined = LogicalAnd @xy, @w\n"
            "@new = SelectF32 @undefined, %s, %s\nSetAttribute PositionW, @new, %s\n",
            poisoner->position[0], poisoner->position[1], value, poisoner->poison, value,
            words->operands[2]);
        poisoner->count++;
        return;
    }
    if (axis != 'Z' && strspn(line, " ") == 2) {
        memcpy(poisoner->position[axis == 'Y'], value, sizeof *poisoner->position);
    }
    fprintf(poisoner->file, "%s\n", line);
}

static void put_line(Poisoner *poisoner, const char *line) {
    const Words words = read_words(line);
    const int function = poisoner->is_exact ? -1 : keyword_find(KEYWORDS(functions), words.opcode);
    const int lookup = keyword_find(KEYWORDS(lookups), words.opcode);
    const unsigned long slot = strtoul(words.operands[0], NULL, 10) % REFRACT_MAX_TEXTURES;
    note_declaration(poisoner, line, &words);
    if (function >= 0) {
        put(poisoner, "@undefined = %s %s, 0.0\n", functions[function].is_undefined,
            words.operands[functions[function].operand]);
        put_poisoned(poisoner, line, &words, true);
    } else if (lookup >= 0 && poisoner->cube_components[slot]) {
        const bool has_no_layer = strcmp(words.opcode, "ImageQueryLod") == 0;
        put_cube_test(poisoner, words.operands[1],
                      has_no_layer ? 3 : poisoner->cube_components[slot]);
        put_poisoned(poisoner, line, &words, lookups[lookup].is_scalar);
    } else if (strcmp(words.opcode, "SetFragColor") == 0 && !poisoner->has_integer_color) {
        /* A NaN may become any colour. */
        put(poisoner, "@undefined = FPIsNan32 %s\n@color = SelectF32 @undefined, %s, %s\n",
            words.operands[2], poisoner->poison, words.operands[2]);
        put(poisoner, "SetFragColor %s, %s, @color\n", words.operands[0], words.operands[1]);
        poisoner->count++;
    } else if (strcmp(words.opcode, "SetAttribute") == 0 &&
               strncmp(words.operands[0], "Position", strlen("Position")) == 0) {
        put_position(poisoner, line, &words);
    } else {
        fprintf(poisoner->file, "%s\n", line);
    }
}

char *tighten_scene(const char *text) {
    static const char modifier[] = " !loose";
    TextStream stream;
    FILE *file = text_stream_open(&stream);
    for (const char *found; (found = strstr(text, modifier)); text = found + strlen(modifier)) {
        fwrite(text, 1, (size_t)(found - text), file);
    }
    fputs(text, file);
    return text_stream_close(&stream);
}

char *poison_scene(const char *text, bool is_exact, unsigned poison) {
    TextStream stream;
    Poisoner poisoner = {
        .file = text_stream_open(&stream), .poison = poisons[poison], .is_exact = is_exact};
    char *tight = tighten_scene(text);
    const bool was_loose = strlen(tight) != strlen(text);
    Strings lines = lines_split(tight);
    free(tight);
    for (uint32_t index = 0; index < lines.count; index++) {
        const char *line = lines.items[index];
        poisoner.has_integer_color |=
            (line_is(line, "color") || line_is(line, "color_type")) && strstr(line, "int");
    }
    for (uint32_t index = 0; index < lines.count; index++) {
        put_line(&poisoner, lines.items[index]);
    }
    strings_free(&lines);
    char *poisoned = text_stream_close(&stream);
    if (!poisoner.count && !was_loose) {
        free(poisoned);
        return NULL;
    }
    return poisoned;
}
