#include "import/glsl_text.h"

#include "common/words.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* The next such word outside comments, or null. */
static const char *find_word(const char *text, const char *word) {
    const size_t length = strlen(word);
    while (*text) {
        size_t span = 0;
        while (isalnum((unsigned char)text[span]) || text[span] == '_') {
            span++;
        }
        if (span == length && strncmp(text, word, length) == 0) {
            return text;
        }
        if (text[0] == '/' && text[1] == '/') {
            span = strcspn(text, "\n");
        } else if (text[0] == '/' && text[1] == '*') {
            const char *end = strstr(text + 2, "*/");
            span = end ? (size_t)(end + 2 - text) : strlen(text);
        }
        text += span ? span : 1;
    }
    return NULL;
}

/* The next # with that word after it, or null. */
static char *find_directive(const char *text, const char *word) {
    for (const char *at = text; (at = find_word(at, word)); at += strlen(word)) {
        size_t start = (size_t)(at - text);
        while (start && isblank((unsigned char)text[start - 1])) {
            start--;
        }
        if (start && text[start - 1] == '#') {
            return (char *)text + start - 1;
        }
    }
    return NULL;
}

bool glsl_has_function(const char *text, const char *name) {
    while ((text = find_word(text, name))) {
        text += strlen(name);
        if (text[strspn(text, " \t\n")] == '(') {
            return true;
        }
    }
    return false;
}

/* It errs towards yes: the names may be anywhere, even in a comment. */
bool glsl_may_include(const char *text) {
    char *joined = format_text("%s", text);
    char *end = joined;
    for (const char *at = text; *at; at++) {
        if (at[0] == '\\' && at[1] == '\n') {
            at++;
        } else {
            *end++ = *at;
        }
    }
    *end = 0;
    const bool includes = has_identifier(joined, "include") &&
                          (has_identifier(joined, "GL_GOOGLE_include_directive") ||
                           has_identifier(joined, "GL_ARB_shading_language_include"));
    free(joined);
    return includes;
}

unsigned long glsl_version(const char *text) {
    const char *version = find_directive(text, "version");
    return version ? strtoul(version + strcspn(version, "0123456789\n"), NULL, 10) : 0;
}

void glsl_drop_version(char *text) {
    char *version = find_directive(text, "version");
    if (version) {
        memset(version, ' ', strcspn(version, "/\n"));
    }
}

void glsl_soften_requirements(char *text) {
    while ((text = find_directive(text, "extension"))) {
        text += strcspn(text, ":\n");
        text += *text == ':' ? 1 + strspn(text + 1, " \t") : 0;
        if (strncmp(text, "require", strlen("require")) == 0) {
            memcpy(text, (const char[]){'e', 'n', 'a', 'b', 'l', 'e', ' '}, strlen("require"));
        }
    }
}
