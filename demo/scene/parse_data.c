/* DATA: a type, and values of it until the next type. */
#include "scene/parser.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static uint64_t parse_integer(Parser *parser, const char *word, const Scalar *scalar) {
    const bool negative = *word == '-';
    const char *digits = word + (negative || *word == '+');
    uint64_t magnitude = 0;
    if (!word_to_unsigned(digits, &magnitude)) {
        fail_number(parser, word, "an integer", scalar->name);
    }
    const uint64_t ones = UINT64_MAX >> (64 - 8 * scalar->bytes);
    /* Hexadecimal may spell out a signed value's bits. */
    const bool as_bits = scalar->encoding == ENCODING_UINT || strncasecmp(digits, "0x", 2) == 0;
    const uint64_t most_negative = scalar->encoding == ENCODING_SINT ? ones / 2 + 1 : 0;
    if (magnitude > (negative ? most_negative : as_bits ? ones : ones / 2)) {
        parser_fail(parser, "%s does not fit in %s", word, scalar->name);
    }
    return (negative ? 0 - magnitude : magnitude) & ones;
}

static uint64_t parse_nan(Parser *parser, const char *digits, const Scalar *scalar) {
    const Scalar pattern = {scalar->name, scalar->bytes, ENCODING_UINT};
    const uint64_t bits = parse_integer(parser, digits, &pattern);
    if (!isnan(scalar_value((const uint8_t *)&bits, scalar->bytes, ENCODING_FLOAT))) {
        parser_fail(parser, "%s is not the bit pattern of an %s NaN", digits, scalar->name);
    }
    return bits;
}

static uint64_t parse_float(Parser *parser, const char *word, const Scalar *scalar) {
    if (strncasecmp(word, "nan:", 4) == 0) {
        return parse_nan(parser, word + 4, scalar);
    }
    char *end = NULL;
    uint64_t bits = 0;
    errno = 0;
    if (scalar->bytes == sizeof(float)) {
        memcpy(&bits, &(float){strtof(word, &end)}, sizeof(float));
    } else {
        memcpy(&bits, &(double){strtod(word, &end)}, sizeof(double));
    }
    if (*end) {
        fail_number(parser, word, "a number", scalar->name);
    }
    if (errno && isinf(scalar_value((const uint8_t *)&bits, scalar->bytes, ENCODING_FLOAT))) {
        parser_fail(parser, "%.60s does not fit in %s", word, scalar->name);
    }
    return bits;
}

uint64_t parse_scalar(Parser *parser, const char *word, ScalarType type) {
    const Scalar *scalar = &scene_scalars[type];
    return scalar->encoding == ENCODING_FLOAT ? parse_float(parser, word, scalar)
                                              : parse_integer(parser, word, scalar);
}

typedef struct DataWriter {
    uint8_t *bytes;
    Element *elements;
    size_t size, count;
    bool inside_byte; /* a byte's two hex digits may stand in two words */
} DataWriter;

static void put(DataWriter *writer, ScalarType type, Match match, uint64_t bits) {
    memcpy(writer->bytes + writer->size, &bits, scene_scalars[type].bytes);
    writer->size += scene_scalars[type].bytes;
    writer->elements[writer->count++] = (Element){.type = (uint8_t)type, .match = (uint8_t)match};
}

static void put_hex(Parser *parser, DataWriter *writer, const char *word) {
    if (word[strspn(word, "0123456789abcdefABCDEF")]) {
        parser_fail(parser, "expected hexadecimal digits with no 0x, not '%.60s'", word);
    }
    for (; *word; word++) {
        const unsigned digit = *word <= '9' ? (unsigned)(*word - '0') : ((unsigned)*word & 7) + 9;
        if (writer->inside_byte) {
            writer->bytes[writer->size - 1] |= (uint8_t)digit;
        } else {
            put(writer, SCALAR_HEX, MATCH_VALUE, digit << 4);
        }
        writer->inside_byte = !writer->inside_byte;
    }
}

static DataWriter writer_for_line(Parser *parser) {
    size_t hex_bytes = 0;
    for (uint32_t index = parser->next_word; index < parser->words.count; index++) {
        hex_bytes += strlen(parser->words.items[index]) / 2;
    }
    const size_t words = parser->words.count - parser->next_word;
    return (DataWriter){
        .bytes = parser_allocate(parser, hex_bytes + words * sizeof(uint64_t)),
        .elements = parser_allocate(parser, (hex_bytes + words) * sizeof(Element)),
    };
}

static Data finish_data(Parser *parser, const DataWriter *writer) {
    if (writer->inside_byte) {
        parser_fail(parser, "the hex data has an odd number of digits");
    }
    if (!writer->count) {
        parser_fail(parser, "'%s' is missing its values", parser->words.items[0]);
    }
    return (Data){writer->bytes, writer->size, writer->elements, writer->count};
}

Data take_hex(Parser *parser) {
    DataWriter writer = writer_for_line(parser);
    put_hex(parser, &writer, take_word(parser, "hexadecimal digits"));
    return finish_data(parser, &writer);
}

Data take_data(Parser *parser, bool wildcards) {
    ScalarType type = take_keyword(parser, KEYWORDS(scene_scalars), "data type");
    DataWriter writer = writer_for_line(parser);
    while (has_word(parser)) {
        const char *word = take_word(parser, "values");
        /* "f32" and "f64" are hex digits too, so nothing follows `hex`. */
        const int next_type = type == SCALAR_HEX ? -1 : keyword_find(KEYWORDS(scene_scalars), word);
        if (next_type >= 0) {
            type = (ScalarType)next_type;
        } else if (wildcards && strcmp(word, "*") == 0 && !writer.inside_byte) {
            put(&writer, type, MATCH_ANYTHING, 0);
        } else if (type == SCALAR_HEX) {
            put_hex(parser, &writer, word);
        } else {
            const bool any_nan = wildcards && strcasecmp(word, "nan") == 0;
            put(&writer, type, any_nan ? MATCH_ANY_NAN : MATCH_VALUE,
                parse_scalar(parser, word, type));
        }
    }
    return finish_data(parser, &writer);
}

Data repeat_data(Parser *parser, Data data, size_t times) {
    const size_t element_bytes = data.element_count * sizeof(Element);
    parser_charge(parser, (data.size + element_bytes) * times);
    uint8_t *bytes = parser_allocate(parser, data.size * times);
    Element *elements = parser_allocate(parser, element_bytes * times);
    for (size_t copy = 0; copy < times; copy++) {
        memcpy(bytes + copy * data.size, data.bytes, data.size);
        memcpy(elements + copy * data.element_count, data.elements, element_bytes);
    }
    return (Data){bytes, data.size * times, elements, data.element_count * times};
}
