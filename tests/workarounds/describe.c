/* Prints the table of workarounds for the scripts here. With no argument it is the manual's table.
 * With a setting's name it is that row's identifier, code, detection and back ends, a line each. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct Row {
    const char *name, *identifier, *code, *detection, *backends, *bug, *workaround, *drivers;
} Row;

static const Row rows[] = {
#define WORKAROUND(identifier, name, code, detection, backends, harm, ...) \
    {name, #identifier, #code, #detection, #backends, __VA_ARGS__},
#include "workarounds/workarounds.inc"
};

static const char *when_on(const Row *row) {
    if (strcmp(row->code, "BUILT_IN") == 0) {
        return "fixed";
    }
    switch (*row->detection) {
    case 'P': return "probed";
    case 'O': return "default";
    case 'L': return "listed";
    default: return "always";
    }
}

int main(int argc, char **argv) {
    if (argc == 1) {
        puts("| setting | on | the bug | drivers |\n| --- | --- | --- | --- |");
    }
    for (const Row *row = rows; row < rows + sizeof rows / sizeof *rows; row++) {
        if (argc == 1) {
            printf("| `%s` | %s | %s | %s |\n", row->name, when_on(row), row->bug, row->drivers);
        } else if (strcmp(argv[1], row->name) == 0) {
            printf("%s\n%s\n%s\n%s\n", row->identifier, row->code, row->detection, row->backends);
        }
    }
    return EXIT_SUCCESS;
}
