/* The page is its style, its scripts and the comparison as data. Only the scripts read the data,
 * and they make text nodes of it, so no survey can put markup in the page. */
#include "common/files.h"
#include "report/comparison.h"
#include "report/distance.h"

#include <stdlib.h>
#include <string.h>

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
static const unsigned char terms[] = {
#include "page/terms.js.inc"
};
static const unsigned char sections[] = {
#include "page/sections.js.inc"
};

/* JSON has a '<' only inside strings, and with none the data cannot end its element. */
static int print_escaped(const char *json, size_t bytes, void *stream) {
    for (const char *end = json + bytes, *mark; json < end; json = mark ? mark + 1 : end) {
        mark = memchr(json, '<', (size_t)(end - json));
        fwrite(json, 1, (size_t)((mark ? mark : end) - json), stream);
        if (mark) {
            fputs("\\u003c", stream);
        }
    }
    return 0;
}

/* What several surveys may have alike stands once. */
typedef struct Exhibits {
    json_t *pictures; /* by digest */
    json_t *scenes;
    json_t *places; /* in `scenes`, by a record's address */
} Exhibits;

static void exhibit_pictures(const Exhibits *exhibits, const json_t *survey, const json_t *scene) {
    static const char *const keys[] = {"picture", "expected_picture", "actual_picture"};
    EACH_ITEM (run, json_object_get(scene, "runs")) {
        for (size_t index = 0; index < COUNT_OF(keys); index++) {
            const char *digest = member_text(run, keys[index]);
            json_object_set(exhibits->pictures, digest,
                            json_object_get(json_object_get(survey, "pictures"), digest));
        }
    }
}

/* Gives its place. */
static json_t *exhibit_scene(const Exhibits *exhibits, json_t *scene) {
    json_t *place = json_object_getn(exhibits->places, (const char *)&scene, sizeof scene);
    if (!place) {
        place = json_integer((json_int_t)json_array_size(exhibits->scenes));
        json_object_setn_new_nocheck(exhibits->places, (const char *)&scene, sizeof scene, place);
        json_array_append_new(exhibits->scenes,
                              json_pack("{sO sO*}", "runs", json_object_get(scene, "runs"),
                                        "unchecked", json_object_get(scene, "unchecked")));
    }
    return place;
}

/* Only a scene with a difference keeps its pictures, and its text, which moves to its row. */
static void keep_what_is_shown(json_t *comparison) {
    const Exhibits exhibits = {json_object(), json_array(), json_object()};
    EACH_ITEM (difference, json_object_get(comparison, "differences")) {
        const json_t *index = json_object_get(difference, "row");
        json_t *row = index ? json_array_get(json_object_get(comparison, "rows"),
                                             (size_t)json_integer_value(index))
                            : NULL;
        for (size_t survey = 0; survey < survey_count(comparison); survey++) {
            const json_t *scene = scene_in(comparison, row, survey);
            json_object_set(row, "text", json_object_get(scene, "text"));
            exhibit_pictures(&exhibits, survey_at(comparison, survey), scene);
        }
    }
    EACH_ITEM (survey, json_object_get(comparison, "surveys")) {
        json_t *places = json_array();
        EACH_ITEM (scene, json_object_get(survey, "scenes")) {
            json_array_append(places, exhibit_scene(&exhibits, scene));
        }
        json_object_set_new(survey, "scenes", places);
        json_object_del(survey, "pictures");
        json_object_del(survey, "path");
    }
    json_decref(exhibits.places);
    json_object_update_new(comparison,
                           json_pack("{so so si}", "pictures", exhibits.pictures, "scenes",
                                     exhibits.scenes, "noise_steps", NOISE_STEPS));
}

bool comparison_write_page(json_t *comparison, const char *path, Problem *problem) {
    keep_what_is_shown(comparison);
    TextStream page;
    text_stream_open(&page);
    fprintf(page.file, "%s<style>\n%s</style>\n<body>\n", head, style);
    fputs("<noscript>This page needs JavaScript, but no network.</noscript>\n"
          "<script type=\"application/json\" id=\"comparison\">",
          page.file);
    json_dump_callback(comparison, print_escaped, page.file, JSON_COMPACT | JSON_REAL_PRECISION(6));
    fprintf(page.file, "</script>\n<script>\n'use strict';\n%s%s%s%s%s%s%s</script>\n", elements,
            pictures, plots, tables, evidence, terms, sections);
    text_stream_close(&page);
    const bool written = file_replace(path, page.text, page.bytes, problem);
    free(page.text);
    return written;
}
