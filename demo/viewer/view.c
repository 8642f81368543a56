#include "viewer/view.h"

#include <math.h>
#include <stdlib.h>

/* Of two settings, values that are closer than this differ only slightly. */
#define SLIGHT_DIFFERENCE 0.01

enum { UNCHECKED_GREY = 30 };

typedef enum Likeness {
    LIKENESS_EQUAL,
    LIKENESS_CLOSE,
    LIKENESS_DIFFERENT,
    LIKENESS_COUNT
} Likeness;

static size_t texel_count(const SubjectView *view) {
    return (size_t)view->width * view->height;
}

static size_t layer_bytes(const SubjectView *view) {
    return texel_count(view) * scene_formats[view->format].bytes;
}

static void read_values(const SubjectView *view, const Pane *pane, size_t texel, double values[4]) {
    format_to_values(view->format, pane->texels + texel * scene_formats[view->format].bytes,
                     values);
}

static void frame(SubjectView *view, const SceneTexture *texture, uint32_t level, uint32_t layer) {
    view->levels = texture->levels;
    view->level = level < texture->levels ? level : texture->levels - 1;
    const Extent extent = texture_extent(texture, view->level);
    view->width = extent.width;
    view->height = extent.height;
    view->layers = extent.depth;
    view->layer = layer % extent.depth;
    view->format = texture->format;
    view->checked = (Rectangle){0, 0, extent.width, extent.height};
}

static Pane *add_pane(SubjectView *view, const char *title, const uint8_t *level) {
    Pane *pane = &view->panes[view->pane_count++];
    snprintf(pane->title, sizeof pane->title, "%s", title);
    const size_t bytes = layer_bytes(view);
    pane->texels = memcpy(reallocate(NULL, bytes, 1), level + view->layer * bytes, bytes);
    return pane;
}

/* The channels from `*first` up to the result. */
static uint32_t shown_channels(const SubjectView *view, Lens lens, uint32_t *first) {
    const uint32_t channels = scene_formats[view->format].channels;
    *first = lens.channel ? lens.channel - 1 : 0;
    return lens.channel ? lens.channel : channels < 3 ? channels : 3;
}

static void find_range(SubjectView *view, Lens lens) {
    const ValueEncoding encoding = scene_formats[view->format].encoding;
    const bool is_dull = encoding == ENCODING_DEPTH || encoding == ENCODING_UINT ||
                         encoding == ENCODING_SINT || encoding == ENCODING_PACKED_UINT;
    view->is_stretched = lens.stretches != is_dull;
    view->black = view->is_stretched ? INFINITY : 0;
    view->white = view->is_stretched ? -INFINITY : 1;
    uint32_t first = 0;
    const uint32_t end = shown_channels(view, lens, &first);
    for (uint32_t pane = 0; view->is_stretched && pane < view->pane_count; pane++) {
        for (size_t texel = 0; texel < texel_count(view); texel++) {
            double values[4];
            read_values(view, &view->panes[pane], texel, values);
            for (uint32_t channel = first; channel < end; channel++) {
                if (isfinite(values[channel])) {
                    view->black = fmin(view->black, values[channel]);
                    view->white = fmax(view->white, values[channel]);
                }
            }
        }
    }
    if (!(view->black < view->white)) {
        view->black = isfinite(view->black) ? fmin(view->black, 0) : 0;
        view->white = fmax(view->white, 1);
    }
}

/* One channel is grey, and a NaN is magenta. */
static void shade(const SubjectView *view, Lens lens, Pane *pane) {
    pane->shown = reallocate(NULL, texel_count(view), 4);
    if (view->format == FORMAT_RGBA8 && !lens.channel && !view->is_stretched) {
        memcpy(pane->shown, pane->texels, layer_bytes(view));
        return;
    }
    uint32_t first = 0;
    const bool is_grey = shown_channels(view, lens, &first) == first + 1;
    for (size_t texel = 0; texel < texel_count(view); texel++) {
        double values[4];
        read_values(view, pane, texel, values);
        uint8_t *shown = pane->shown + texel * 4;
        bool has_nan = false;
        for (uint32_t channel = 0; channel < 3; channel++) {
            const double share =
                (values[is_grey ? first : channel] - view->black) / (view->white - view->black);
            shown[channel] = share > 0 ? (uint8_t)(share < 1 ? share * 255 + 0.5 : 255) : 0;
            has_nan |= isnan(share);
        }
        shown[3] = 255;
        if (has_nan) {
            memcpy(shown, (uint8_t[]){255, 0, 255}, 3);
        }
    }
}

static void shade_all(SubjectView *view, Lens lens) {
    find_range(view, lens);
    for (uint32_t pane = 0; pane < view->pane_count; pane++) {
        shade(view, lens, &view->panes[pane]);
    }
}

/* Takes the likenesses, a byte for each texel. What is equal is a faint copy of the second pane. */
static void add_difference(SubjectView *view, uint8_t *likenesses) {
    static const uint8_t colors[LIKENESS_COUNT][3] = {{0}, {160, 120, 30}, {255, 60, 60}};
    Pane *pane = &view->panes[view->pane_count++];
    pane->shown = allocate_zeroed(texel_count(view), 4);
    size_t counts[LIKENESS_COUNT] = {0};
    for (size_t texel = 0; texel < texel_count(view); texel++) {
        const uint8_t *second = view->panes[1].shown + texel * 4;
        counts[likenesses[texel]]++;
        for (size_t channel = 0; channel < 3; channel++) {
            pane->shown[texel * 4 + channel] =
                likenesses[texel] ? colors[likenesses[texel]][channel]
                                  : (uint8_t)(16 + (second[0] + second[1] + second[2]) / 12);
        }
    }
    snprintf(pane->title, sizeof pane->title, "difference: %zu (red), and %zu slight (amber)",
             counts[LIKENESS_DIFFERENT], counts[LIKENESS_CLOSE]);
    free(likenesses);
}

static bool have_same_bits(const SubjectView *view, size_t texel) {
    const size_t bytes = scene_formats[view->format].bytes;
    return memcmp(view->panes[0].texels + texel * bytes, view->panes[1].texels + texel * bytes,
                  bytes) == 0;
}

static uint8_t *compare_sides(const SubjectView *view) {
    uint8_t *likenesses = ALLOCATE(uint8_t, texel_count(view));
    for (size_t texel = 0; texel < texel_count(view); texel++) {
        if (have_same_bits(view, texel)) {
            continue;
        }
        double values[2][4];
        read_values(view, &view->panes[0], texel, values[0]);
        read_values(view, &view->panes[1], texel, values[1]);
        likenesses[texel] = LIKENESS_CLOSE;
        for (size_t channel = 0; channel < 4; channel++) {
            if (!(fabs(values[0][channel] - values[1][channel]) <= SLIGHT_DIFFERENCE)) {
                likenesses[texel] = LIKENESS_DIFFERENT;
            }
        }
    }
    return likenesses;
}

static void take_texture(SubjectView *view, const Scene *scene, Playback *const sides[MOST_SIDES],
                         uint32_t index, Lens lens, Problem *problem) {
    const SceneTexture *texture = &scene->textures.items[index];
    frame(view, texture, lens.level, lens.layer);
    view->is_picture = index == scene->picture && !view->level;
    uint8_t *level = reallocate(NULL, texture_level_bytes(texture, view->level), 1);
    for (uint32_t side = MOST_SIDES; side-- > 0;) {
        if (sides[side] && playback_read_texels(sides[side], index, view->level, level, problem)) {
            add_pane(view, "", level);
        }
    }
    free(level);
    shade_all(view, lens);
    if (view->pane_count == MOST_SIDES) {
        add_difference(view, compare_sides(view));
    }
}

/* Outside the rectangle, and in a channel that may be anything, the actual picture is expected. */
static void take_failed_pixels(SubjectView *view, const Expectation *expectation,
                               const uint8_t *actual, Lens lens) {
    const Rectangle area = view->checked = expectation->rectangle;
    Pane *expected = add_pane(view, "expected", actual);
    add_pane(view, "actual", actual);
    uint8_t *likenesses = ALLOCATE(uint8_t, texel_count(view));
    for (size_t pixel = 0; pixel < (size_t)area.width * area.height; pixel++) {
        const size_t texel =
            (area.y + pixel / area.width) * view->width + area.x + pixel % area.width;
        for (size_t channel = 0; channel < 4; channel++) {
            const double value = expected_channel(expectation, pixel, channel);
            if (!isnan(value)) {
                expected->texels[texel * 4 + channel] = (uint8_t)lrint(value);
            }
        }
        likenesses[texel] = !pixel_matches(expectation, pixel, actual + texel * 4)
                                ? LIKENESS_DIFFERENT
                                : !have_same_bits(view, texel);
    }
    shade_all(view, lens);
    for (size_t texel = 0; texel < texel_count(view); texel++) {
        if (texel % view->width - area.x >= area.width ||
            texel / view->width - area.y >= area.height) {
            memset(expected->shown + texel * 4, UNCHECKED_GREY, 3);
        }
    }
    add_difference(view, likenesses);
}

/* The layers count from the first that has a miss. */
static void take_failed_texels(SubjectView *view, const Expectation *expectation,
                               const uint8_t *actual, Lens lens) {
    const Data *data = &expectation->contents.data;
    const size_t texel_bytes = scene_formats[view->format].bytes;
    uint8_t *expected = memcpy(reallocate(NULL, data->size, 1), data->bytes, data->size);
    uint8_t *likenesses = ALLOCATE(uint8_t, data->size / texel_bytes);
    size_t first_miss = SIZE_MAX;
    for (size_t index = 0, offset = 0; index < data->element_count; index++) {
        const Element element = data->elements[index];
        const size_t bytes = scene_scalars[element.type].bytes;
        uint8_t *likeness = &likenesses[offset / texel_bytes];
        if (!element_matches(element, expected + offset, actual + offset, expectation->tolerance)) {
            *likeness = LIKENESS_DIFFERENT;
            first_miss = first_miss < offset ? first_miss : offset;
        } else if (element.match != MATCH_VALUE) {
            memcpy(expected + offset, actual + offset, bytes);
        } else if (!*likeness && memcmp(expected + offset, actual + offset, bytes) != 0) {
            *likeness = LIKENESS_CLOSE;
        }
        offset += bytes;
    }
    view->layer = (uint32_t)((first_miss / layer_bytes(view) + lens.layer) % view->layers);
    add_pane(view, "expected", expected);
    add_pane(view, "actual", actual);
    shade_all(view, lens);
    add_difference(
        view, memmove(likenesses, likenesses + view->layer * texel_count(view), texel_count(view)));
    free(expected);
}

static void take_failure(SubjectView *view, const Scene *scene, const Checks *checks, Lens lens) {
    const Expectation *expectation = &checks->failed->expectation;
    view->is_failure = true;
    if (checks->failed->kind == COMMAND_EXPECT_BUFFER) {
        table_of_failure(view, checks, lens);
        return;
    }
    frame(view, &scene->textures.items[expectation->contents.object], expectation->contents.level,
          0);
    view->levels = 1;
    if (checks->failed->kind == COMMAND_EXPECT_TEXELS) {
        take_failed_texels(view, expectation, checks->actual, lens);
    } else {
        view->format = FORMAT_RGBA8;
        view->layers = 1;
        take_failed_pixels(view, expectation, checks->actual, lens);
    }
}

SubjectView view_take(const Scene *scene, Playback *const sides[MOST_SIDES], Lens lens,
                      Problem *problem) {
    SubjectView view = {0};
    const Checks *checks = playback_checks(sides[0]);
    if (lens.kind == SUBJECT_BUFFER && lens.index < scene->buffers.count) {
        table_of_buffer(&view, scene, sides, lens, problem);
    } else if (lens.kind == SUBJECT_TEXTURE && lens.index < scene->textures.count &&
               scene->textures.items[lens.index].target != REFRACT_TARGET_BUFFER) {
        take_texture(&view, scene, sides, lens.index, lens, problem);
    } else if (checks->actual && !sides[1]) {
        take_failure(&view, scene, checks, lens);
    } else if (scene->picture != REFRACT_NONE) {
        take_texture(&view, scene, sides, scene->picture, lens, problem);
    }
    return view;
}

void view_free(SubjectView *view) {
    for (uint32_t pane = 0; pane < view->pane_count; pane++) {
        free(view->panes[pane].texels);
        free(view->panes[pane].shown);
    }
    for (uint32_t row = 0; row < view->rows.count; row++) {
        free(view->rows.items[row].text);
    }
    free(view->rows.items);
    free(view->heading);
    *view = (SubjectView){0};
}
