/* Comments, numbers and data, as a scene spells them. */
#include "capture/parts.h"

#include "base/real.h"

#include <math.h>
#include <stdio.h>

/* This leaves room for the rest of a scene, in a file of at most 256 MiB. */
#define MOST_TEXT_BYTES (UINT64_C(255) << 20)

void write_omission(Capture *capture, const char *format, ...) {
    char what[160];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(what, sizeof what, format, arguments);
    va_end(arguments);
    text_format(capture->text, "# Left out: %s.\n", what);
    job_warn(capture->job, "", "the capture leaves out %s", what);
}

void write_comment(Capture *capture, const char *prefix, Slice lines) {
    while (!slice_is_empty(lines)) {
        const Slice line = slice_trim(slice_take_until(&lines, '\n'));
        text_add(capture->text, prefix);
        for (const char *at = line.begin; at < line.end; at++) {
            text_add_char(capture->text, (char)((unsigned char)*at < ' ' ? ' ' : *at));
        }
        text_add_char(capture->text, '\n');
    }
}

void write_reals(Capture *capture, const char *command, const float *reals, size_t count) {
    for (size_t index = 0; index < count; index++) {
        if (!isfinite(reals[index])) {
            write_omission(capture, "%s, which is not finite", command);
            return;
        }
    }
    text_add(capture->text, command);
    for (size_t index = 0; index < count; index++) {
        text_add_char(capture->text, ' ');
        real_print(capture->text, bits_of_float(reals[index]), 32);
    }
    text_add_char(capture->text, '\n');
}

void write_state(Capture *capture, StateName name, const GLint *values) {
    static const struct {
        const char *command;
        StateArgument arguments[STATE_ARGUMENTS];
    } states[] = {
#define STATE(name, ...) {#name, {__VA_ARGS__}},
#include "scene_format/states.inc"
    };
    const char *command = states[name].command;
    const StateArgument *arguments = states[name].arguments;
    const char *words[STATE_ARGUMENTS];
    size_t count = 0;
    for (; count < STATE_ARGUMENTS && arguments[count] != NO_ARGUMENT; count++) {
        words[count] = state_word(arguments[count], (GLenum)values[count]);
        if (!words[count]) {
            write_omission(capture, "%s, which uses GL's 0x%x", command, (unsigned)values[count]);
            return;
        }
    }
    text_add(capture->text, command);
    for (size_t index = 0; index < count; index++) {
        text_format(capture->text, " %s", words[index]);
    }
    text_add_char(capture->text, '\n');
}

void write_data(Capture *capture, const uint8_t *bytes, size_t count) {
    static const char digits[] = "0123456789abcdef";
    Text *text = capture->text;
    if (text->count + 2 * (uint64_t)count > MOST_TEXT_BYTES) {
        job_fail(capture->job, REFRACT_ERROR_LIMIT,
                 "what is bound does not fit in a scene file, which has at most 256 MiB");
    }
    text_add(text, " hex ");
    for (size_t index = 0; index < count; index++) {
        text_add_bytes(text, (char[]){digits[bytes[index] >> 4], digits[bytes[index] & 15]}, 2);
    }
    text_add_char(text, '\n');
}

bool all_zeros(const uint8_t *bytes, size_t count) {
    return !count || (!bytes[0] && memcmp(bytes, bytes + 1, count - 1) == 0);
}

uint8_t *allocate_contents(Capture *capture, uint64_t bytes) {
    if (bytes > SCENE_MAX_RESOURCE_BYTES) {
        job_fail(capture->job, REFRACT_ERROR_LIMIT,
                 "a bound buffer or texture is larger than the 1 GiB that a scene may have");
    }
    return job_allocate(capture->job, (size_t)bytes);
}
