#include "common/problem.h"

#include <stdlib.h>
#include <string.h>

bool problem_raise(Problem *problem, const char *format, ...) {
    if (!problem->message) {
        va_list arguments;
        va_start(arguments, format);
        problem->message = format_text_list(format, arguments);
        va_end(arguments);
    }
    return false;
}

bool problem_lack(Problem *problem, const char *feature, const char *format, ...) {
    if (!problem->message) {
        va_list arguments;
        va_start(arguments, format);
        problem->message = format_text_list(format, arguments);
        va_end(arguments);
        problem->feature = format_text("%s", feature);
    }
    return false;
}

bool problem_blame_usage(Problem *problem) {
    problem->is_mistake = problem->message != NULL;
    return !problem->message;
}

void problem_locate(Problem *problem, const char *file, uint32_t line) {
    if (problem->message && !problem->line) {
        char *copy = format_text("%s", file);
        free(problem->file);
        problem->file = copy;
        problem->line = line;
    }
}

void print_inert(FILE *stream, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = format_text_list(format, arguments);
    va_end(arguments);
    for (const unsigned char *at = (unsigned char *)text; *at; at++) {
        const bool wide_control = at[0] == 0xc2 && at[1] >= 0x80 && at[1] < 0xa0;
        at += wide_control;
        fputc(wide_control || (*at < ' ' && *at != '\t') || *at == 0x7f ? '?' : *at, stream);
    }
    free(text);
}

static void print_lines(const char *text, bool numbered, FILE *stream) {
    for (unsigned number = 1; *text; number++) {
        const size_t length = strcspn(text, "\n");
        if (numbered) {
            fprintf(stream, "%5u", number);
        }
        print_inert(stream, "  %.*s", (int)(length - (length && text[length - 1] == '\r')), text);
        fputc('\n', stream);
        text += length + (text[length] == '\n');
    }
}

void problem_print(const Problem *problem, FILE *stream) {
    if (problem->file && problem->line) {
        print_inert(stream, "%s:%u: ", problem->file, problem->line);
    } else if (problem->file) {
        print_inert(stream, "%s: ", problem->file);
    }
    print_inert(stream, "%s", problem->message);
    if (problem->feature && !strstr(problem->message, problem->feature)) {
        fprintf(stream, " (needs %s)", problem->feature);
    }
    fputc('\n', stream);
    if (problem->driver_log) {
        fputs("The driver's log:\n", stream);
        print_lines(problem->driver_log, false, stream);
    }
    if (problem->source) {
        fputs("The source:\n", stream);
        print_lines(problem->source, true, stream);
    }
}

static char *copy_of(const char *text) {
    return text ? format_text("%s", text) : NULL;
}

Problem problem_copy(const Problem *problem) {
    return (Problem){
        copy_of(problem->message), copy_of(problem->file), problem->line,
        copy_of(problem->feature), problem->is_mistake,    copy_of(problem->driver_log),
        copy_of(problem->source)};
}

void problem_clear(Problem *problem) {
    free(problem->message);
    free(problem->file);
    free(problem->feature);
    free(problem->driver_log);
    free(problem->source);
    *problem = (Problem){0};
}
