#include "fuzz/expectations.h"

#include "reference/ieee.h"

#include <inttypes.h>
#include <math.h>

static ScalarValue float_at(Bytes bytes, size_t offset, uint32_t width) {
    return offset % (width / 8) ? certain(0) : bytes_read(bytes_part(bytes, offset, width / 8));
}

static bool is_any_nan(ScalarValue number, uint32_t width) {
    return number.open == ieee_nan_bits(width) && ieee_is_nan(number.bits, width);
}

static void put_words(FILE *text, Bytes bytes) {
    const char *current = "";
    for (size_t offset = 0; offset < bytes.count; offset += 4) {
        const ScalarValue word = float_at(bytes, offset, 32);
        const bool is_any_zero = word.open == ieee_sign(32) && !ieee_magnitude(word.bits, 32);
        const bool is_double_nan = is_any_nan(float_at(bytes, offset, 64), 64);
        const char *type = is_any_zero || is_any_nan(word, 32) ? " f32" : " u32";
        type = is_double_nan ? " f64" : type;
        fputs(strcmp(type, current) != 0 ? type : "", text);
        current = type;
        if (is_double_nan || is_any_nan(word, 32)) {
            fputs(" nan", text);
        } else if (word.open) {
            fputs(is_any_zero ? " 0" : " *", text);
        } else {
            fprintf(text, " %#" PRIx64, word.bits);
        }
        offset += is_double_nan ? 4 : 0;
    }
    fputc('\n', text);
}

/* A word of which only the low bits are open lies in an interval, if it is read as a float. That
 * serves for each half of a double too. */
static void expect_interval(FILE *text, const char *name, Bytes bytes, size_t offset) {
    const ScalarValue number = float_at(bytes, offset, 32);
    const bool is_low_run = number.open && !(number.open & (number.open + 1));
    if (is_low_run && ieee_magnitude(number.bits | number.open, 32) < ieee_infinity(32)) {
        const double first = ieee_to_double(number.bits & ~number.open, 32);
        const double last = ieee_to_double(number.bits | number.open, 32);
        fprintf(text, "tolerance %.17g\nexpect buffer %s %zu f32 %.9g\n", fabs(last - first), name,
                offset, ieee_to_double(number.bits, 32));
    }
}

void expect_range(FILE *text, const char *name, Bytes bytes, size_t offset, size_t count) {
    fprintf(text, "tolerance 0\nexpect buffer %s %zu", name, offset);
    put_words(text, bytes_part(bytes, offset, count));
    for (size_t at = offset; at < offset + count; at += 4) {
        expect_interval(text, name, bytes, at);
    }
}

void expect_buffer(FILE *text, const char *name, Bytes bytes, size_t stride, size_t row_bytes) {
    for (size_t offset = 0; offset < bytes.count; offset += stride) {
        expect_range(text, name, bytes, offset, row_bytes);
    }
}

void expect_texels(FILE *text, const char *name, Bytes bytes) {
    fprintf(text, "tolerance 0\nexpect texels %s 0", name);
    put_words(text, bytes);
}

bool play_on_reference(Played *played, Plugin *plugin, const char *name, const char *text,
                       const PipelineOptions *options, Problem *problem) {
    played->scene = scene_parse(name, text, strlen(text), problem);
    played->reference =
        played->scene ? reference_create(plugin, played->scene, options, problem) : NULL;
    return played->reference && scene_play(played->scene, played->reference, problem);
}

void played_free(Played *played) {
    if (played->reference) {
        played->reference->destroy(played->reference);
    }
    scene_free(played->scene);
    *played = (Played){0};
}
