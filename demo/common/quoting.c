#include "common/quoting.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#if defined(_WIN32)
/* For both cmd and PowerShell. */
static const char plain[] = "-_+=./:\\", quote[] = "\"", unsafe[] = "\"%!$`";
#else
static const char plain[] = "-_+=./:,", quote[] = "'", unsafe[] = "";
#endif

void print_word(FILE *stream, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *word = format_text_list(format, arguments);
    va_end(arguments);
    bool is_plain = *word;
    for (char *at = word; *at; at++) {
        *at = (char)(iscntrl((unsigned char)*at) || strchr(unsafe, *at) ? '_' : *at);
        is_plain &= isalnum((unsigned char)*at) || strchr(plain, *at);
    }
    fprintf(stream, " %s", is_plain ? "" : quote);
    for (const char *at = word; *at; at++) {
        fprintf(stream, *at == *quote ? "'\\''" : "%c", *at);
    }
    fputs(is_plain ? "" : quote, stream);
    free(word);
}
