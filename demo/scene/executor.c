#include "scene/executor.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

static uint8_t *read_level(const Scene *scene, uint32_t texture, uint32_t level, Executor *executor,
                           Problem *problem) {
    uint8_t *texels =
        ALLOCATE(uint8_t, texture_level_bytes(&scene->textures.items[texture], level));
    if (!executor->read_texels(executor, texture, level, texels, problem)) {
        free(texels);
        return NULL;
    }
    return texels;
}

uint8_t *scene_read_picture(const Scene *scene, uint32_t texture, Executor *executor,
                            Problem *problem) {
    const SceneTexture *source = &scene->textures.items[texture];
    uint8_t *texels = read_level(scene, texture, 0, executor, problem);
    if (!texels || source->format == FORMAT_RGBA8) {
        return texels;
    }
    const size_t count = (size_t)source->width * source->height;
    uint8_t *picture = allocate_zeroed(count, 4);
    for (size_t index = 0; index < count; index++) {
        format_to_rgba8(source->format, texels + index * scene_formats[source->format].bytes,
                        picture + index * 4);
    }
    free(texels);
    return picture;
}

/* ---- Colours and pixels ---- */

double expected_channel(const Expectation *expectation, size_t pixel, size_t channel) {
    const uint8_t *pixels = expectation->contents.data.bytes;
    return pixels ? pixels[pixel * 4 + channel] : expectation->color[channel] * 255;
}

static const uint8_t *pixel_in(const uint8_t *picture, uint32_t width, Rectangle area,
                               size_t pixel) {
    return picture + ((area.y + pixel / area.width) * width + area.x + pixel % area.width) * 4;
}

bool pixel_matches(const Expectation *expectation, size_t pixel, const uint8_t *actual) {
    for (size_t channel = 0; channel < 4; channel++) {
        const double error = fabs(actual[channel] - expected_channel(expectation, pixel, channel));
        if (error > expectation->tolerance * 255 + 0.5) {
            return false;
        }
    }
    return true;
}

static bool report_pixel(const Expectation *expectation, size_t pixel, const uint8_t *actual,
                         size_t misses, Problem *problem) {
    /* In the units that the scene used: bytes for pixels, 0 to 1 for a colour. */
    const double unit = expectation->contents.data.bytes ? 1 : 255;
    char wanted[4][16];
    for (size_t channel = 0; channel < 4; channel++) {
        const double value = expected_channel(expectation, pixel, channel) / unit;
        snprintf(wanted[channel], sizeof *wanted, isnan(value) ? "*" : "%.3g", value);
    }
    const Rectangle area = expectation->rectangle;
    return problem_raise(
        problem, "pixel %zu,%zu: expected %s %s %s %s, got %.3g %.3g %.3g %.3g (%zu of %u differ)",
        area.x + pixel % area.width, area.y + pixel / area.width, wanted[0], wanted[1], wanted[2],
        wanted[3], actual[0] / unit, actual[1] / unit, actual[2] / unit, actual[3] / unit, misses,
        area.width * area.height);
}

static bool check_picture(const Scene *scene, const Expectation *expectation, Executor *executor,
                          Problem *problem) {
    uint8_t *picture = scene_read_picture(scene, expectation->contents.object, executor, problem);
    if (!picture) {
        return false;
    }
    const uint32_t width = scene->textures.items[expectation->contents.object].width;
    const Rectangle area = expectation->rectangle;
    const size_t count = (size_t)area.width * area.height;
    size_t misses = 0;
    size_t first = 0;
    for (size_t pixel = 0; pixel < count; pixel++) {
        if (!pixel_matches(expectation, pixel, pixel_in(picture, width, area, pixel))) {
            first = misses++ ? first : pixel;
        }
    }
    const bool passed =
        (double)misses <= expectation->outliers * (double)count ||
        report_pixel(expectation, first, pixel_in(picture, width, area, first), misses, problem);
    free(picture);
    return passed;
}

/* ---- Buffers and texels ---- */

bool element_matches(Element element, const uint8_t *expected, const uint8_t *actual,
                     double tolerance) {
    const Scalar *scalar = &scene_scalars[element.type];
    if (element.match == MATCH_ANYTHING ||
        scalar_bits(expected, scalar->bytes) == scalar_bits(actual, scalar->bytes)) {
        return true;
    }
    if (scalar->encoding != ENCODING_FLOAT) {
        return false;
    }
    const double value = scalar_value(actual, scalar->bytes, ENCODING_FLOAT);
    return element.match == MATCH_ANY_NAN
               ? isnan(value)
               : fabs(value - scalar_value(expected, scalar->bytes, ENCODING_FLOAT)) <= tolerance;
}

char *describe_element(Element element, const uint8_t *bytes) {
    const Scalar *scalar = &scene_scalars[element.type];
    const uint64_t bits = scalar_bits(bytes, scalar->bytes);
    const int digits = scalar->bytes * 2;
    if (element.type == SCALAR_HEX) {
        return format_text("0x%02" PRIx64, bits);
    }
    if (scalar->encoding == ENCODING_FLOAT) {
        return format_text("%.*g (0x%0*" PRIx64 ")", digits + 1,
                           scalar_value(bytes, scalar->bytes, ENCODING_FLOAT), digits, bits);
    }
    const uint64_t sign = UINT64_C(1) << (scalar->bytes * 8 - 1);
    const bool negative = scalar->encoding == ENCODING_SINT && (bits & sign);
    return format_text("%s%" PRIu64 " (0x%0*" PRIx64 ")", negative ? "-" : "",
                       negative ? sign * 2 - bits : bits, digits, bits);
}

char *expectation_place(const Scene *scene, const Command *command, size_t offset) {
    const Contents *contents = &command->expectation.contents;
    if (command->kind == COMMAND_EXPECT_BUFFER) {
        return format_text("buffer '%s' at byte %zu", scene->buffers.items[contents->object].name,
                           contents->offset + offset);
    }
    const SceneTexture *texture = &scene->textures.items[contents->object];
    const Extent extent = texture_extent(texture, contents->level);
    const size_t texel_bytes = scene_formats[texture->format].bytes;
    const size_t texel = offset / texel_bytes;
    return format_text("texel %zu,%zu,%zu of '%s' at byte %zu", texel % extent.width,
                       texel / extent.width % extent.height, texel / extent.width / extent.height,
                       texture->name, offset % texel_bytes);
}

static bool compare_data(const Scene *scene, const Command *command, const uint8_t *actual,
                         Problem *problem) {
    const Data *data = &command->expectation.contents.data;
    size_t misses = 0;
    size_t first = 0;
    size_t first_offset = 0;
    for (size_t index = 0, offset = 0; index < data->element_count; index++) {
        const Element element = data->elements[index];
        if (!element_matches(element, data->bytes + offset, actual + offset,
                             command->expectation.tolerance) &&
            !misses++) {
            first = index;
            first_offset = offset;
        }
        offset += scene_scalars[element.type].bytes;
    }
    if (misses) {
        char *place = expectation_place(scene, command, first_offset);
        char *wanted = describe_element(data->elements[first], data->bytes + first_offset);
        char *got = describe_element(data->elements[first], actual + first_offset);
        problem_raise(problem, "%s: expected %s, got %s (value %zu; %zu of %zu differ)", place,
                      wanted, got, first + 1, misses, data->element_count);
        free(place);
        free(wanted);
        free(got);
    }
    return !misses;
}

uint8_t *expectation_read(const Command *command, Executor *executor, Problem *problem) {
    const Contents *contents = &command->expectation.contents;
    uint8_t *actual = ALLOCATE(uint8_t, contents->data.size);
    const bool read =
        command->kind == COMMAND_EXPECT_BUFFER
            ? executor->read_buffer(executor, contents->object, contents->offset,
                                    contents->data.size, actual, problem)
            : executor->read_texels(executor, contents->object, contents->level, actual, problem);
    if (!read) {
        free(actual);
        return NULL;
    }
    return actual;
}

static bool check_data(const Scene *scene, const Command *command, Executor *executor,
                       Problem *problem) {
    uint8_t *actual = expectation_read(command, executor, problem);
    const bool passed = actual && compare_data(scene, command, actual, problem);
    free(actual);
    return passed;
}

bool scene_step(const Scene *scene, const Command *command, Executor *executor, Problem *problem) {
    bool done = false;
    switch (command->kind) {
    case COMMAND_EXPECT_COLOR:
    case COMMAND_EXPECT_PIXELS:
        done = check_picture(scene, &command->expectation, executor, problem);
        break;
    case COMMAND_EXPECT_BUFFER:
    case COMMAND_EXPECT_TEXELS: done = check_data(scene, command, executor, problem); break;
    default: done = executor->execute(executor, command, problem); break;
    }
    if (!done) {
        problem_locate(problem, scene->path, command->line);
    }
    return done;
}

bool scene_play_kinds(const Scene *scene, CommandKind first, CommandKind last, Executor *executor,
                      Problem *problem) {
    for (uint32_t index = 0; index < scene->commands.count; index++) {
        const Command *command = &scene->commands.items[index];
        if (command->kind >= first && command->kind <= last &&
            !scene_step(scene, command, executor, problem)) {
            return false;
        }
    }
    return true;
}

bool scene_play(const Scene *scene, Executor *executor, Problem *problem) {
    return scene_play_kinds(scene, COMMAND_WRITE, COMMAND_EXPECT_TEXELS, executor, problem);
}
