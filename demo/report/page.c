/* The page is its style, its scripts and the comparison as data. Only the scripts read the data,
 * and they make text nodes of it, so no survey can put markup in the page. */
#include "common/files.h"
#include "report/comparison.h"

#include <stdlib.h>

static const unsigned char head[] = {
#include "page/head.html.inc"
};
static const unsigned char style[] = {
#include "page/style.css.inc"
};
static const unsigned char elements[] = {
#include "page/elements.js.inc"
};
static const unsigned char pictures[] = {
#include "page/pictures.js.inc"
};
static const unsigned char plots[] = {
#include "page/plots.js.inc"
};
static const unsigned char tables[] = {
#include "page/tables.js.inc"
};
static const unsigned char evidence[] = {
#include "page/evidence.js.inc"
};
static const unsigned char sections[] = {
#include "page/sections.js.inc"
};

/* JSON has a '<' only inside strings, and with none the data cannot end its element. */
static int print_escaped(const char *json, size_t bytes, void *stream) {
    for (size_t index = 0; index < bytes; index++) {
        if (json[index] == '<') {
            fputs("\\u003c", stream);
        } else {
            putc_unlocked(json[index], stream);
        }
    }
    return 0;
}

bool comparison_write_page(const json_t *comparison, const char *path, Problem *problem) {
    TextStream page;
    text_stream_open(&page);
    fprintf(page.file, "%s<style>\n%s</style>\n<body>\n", head, style);
    fputs("<noscript>This page needs JavaScript, but no network.</noscript>\n"
          "<script type=\"application/json\" id=\"comparison\">",
          page.file);
    json_dump_callback(comparison, print_escaped, page.file, JSON_COMPACT | JSON_REAL_PRECISION(6));
    fprintf(page.file, "</script>\n<script>\n'use strict';\n%s%s%s%s%s%s</script>\n", elements,
            pictures, plots, tables, evidence, sections);
    text_stream_close(&page);
    const bool written = file_replace(path, page.text, page.bytes, problem);
    free(page.text);
    return written;
}
