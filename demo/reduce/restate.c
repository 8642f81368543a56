#include "reduce/restate.h"

#include "fuzz/expectations.h"
#include "reduce/lines.h"
#include "reduce/poison.h"

#include <inttypes.h>
#include <math.h>

typedef struct Witness {
    const Scene *scene;
    Executor *executor;
    Executor *backwards; /* the reference's second run; null for a driver */
    uint32_t pieces;
    FILE *text;
    Problem *problem;
    /* For a driver, optional: what each command observed with each poison. */
    Bytes *poisoned[POISON_COUNT];
} Witness;

static size_t divide_up(size_t count, size_t parts) {
    return (count + parts - 1) / parts;
}

static Bytes held_by(const Executor *reference, const Command *command) {
    const Contents *place = &command->expectation.contents;
    return command->kind == COMMAND_EXPECT_BUFFER
               ? reference_buffer(reference, place->object)
               : reference_texels(reference, place->object, place->level);
}

/* A byte of a picture may move by the one step that rounding explains. */
static void open_what_moved(Bytes seen, Bytes other, int most_steps) {
    for (size_t at = 0; at < seen.count; at++) {
        seen.open[at] |= abs(seen.bits[at] - other.bits[at]) > most_steps ? UINT8_MAX : 0;
    }
}

/* All of the buffer or the level that the command looks at. */
static Bytes observe(const Witness *witness, const Command *command) {
    const Contents *place = &command->expectation.contents;
    const bool is_buffer = command->kind == COMMAND_EXPECT_BUFFER;
    const Scene *scene = witness->scene;
    Executor *executor = witness->executor;
    const Bytes seen = bytes_create(
        is_buffer ? scene->buffers.items[place->object].bytes
                  : texture_level_bytes(&scene->textures.items[place->object], place->level));
    if (is_buffer) {
        executor->read_buffer(executor, place->object, 0, seen.count, seen.bits, witness->problem);
    } else {
        executor->read_texels(executor, place->object, place->level, seen.bits, witness->problem);
    }
    if (witness->backwards) {
        const Bytes first = held_by(executor, command);
        const Bytes second = held_by(witness->backwards, command);
        for (size_t at = 0; at < seen.count; at += 4) {
            const size_t count = seen.count - at < 4 ? seen.count - at : 4;
            ScalarValue word = bytes_read(bytes_part(first, at, count));
            const ScalarValue other = bytes_read(bytes_part(second, at, count));
            word.open = word.bits == other.bits ? word.open | other.open : UINT32_MAX;
            bytes_write(bytes_part(seen, at, count), word);
        }
    }
    for (size_t poison = 0; poison < POISON_COUNT && witness->poisoned[poison]; poison++) {
        open_what_moved(seen, witness->poisoned[poison][command - scene->commands.items],
                        command->kind <= COMMAND_EXPECT_PIXELS);
    }
    return seen;
}

/* In the types that the scene used, which decide whether the tolerance applies. */
static size_t put_elements(FILE *text, const Element *elements, size_t count, Bytes seen,
                           size_t offset) {
    for (size_t index = 0; index < count; index++) {
        const Scalar *scalar = &scene_scalars[elements[index].type];
        const ScalarValue value = bytes_read(bytes_part(seen, offset, scalar->bytes));
        if (!index || elements[index].type != elements[index - 1].type) {
            fprintf(text, " %s", scalar->name);
        }
        if (value.open || elements[index].match == MATCH_ANYTHING) {
            fputs(" *", text);
        } else if (scalar->encoding == ENCODING_FLOAT) {
            const double number = scalar_value(seen.bits + offset, scalar->bytes, ENCODING_FLOAT);
            fprintf(text, " %.*g", 2 * scalar->bytes + 1, isnan(number) ? NAN : number);
        } else {
            fprintf(text, elements[index].type == SCALAR_HEX ? " %02" PRIx64 : " %#" PRIx64,
                    value.bits);
        }
        offset += scalar->bytes;
    }
    fputc('\n', text);
    return offset;
}

static void restate_buffer(const Witness *witness, const Contents *place, Bytes seen) {
    const char *name = witness->scene->buffers.items[place->object].name;
    const size_t end = 4 * divide_up(place->offset + place->data.size, 4);
    if (witness->backwards && end <= seen.count) {
        const size_t first = place->offset / 4 * 4;
        const size_t step = 4 * divide_up((end - first) / 4, witness->pieces);
        for (size_t at = first; at < end; at += step) {
            expect_range(witness->text, name, seen, at, end - at < step ? end - at : step);
        }
        return;
    }
    const size_t count = place->data.element_count;
    const size_t step = divide_up(count, witness->pieces);
    for (size_t index = 0, offset = place->offset; index < count; index += step) {
        fprintf(witness->text, "expect buffer %s %zu", name, offset);
        offset = put_elements(witness->text, place->data.elements + index,
                              count - index < step ? count - index : step, seen, offset);
    }
}

static void restate_texels(const Witness *witness, const Contents *place, Bytes seen) {
    fprintf(witness->text, "expect texels %s %u",
            witness->scene->textures.items[place->object].name, place->level);
    put_elements(witness->text, place->data.elements, place->data.element_count, seen, 0);
}

/* False, with nothing written, if a pixel is open. */
static bool put_pixels(const Witness *witness, const Expectation *expectation, Rectangle area,
                       Bytes seen) {
    const SceneTexture *texture = &witness->scene->textures.items[expectation->contents.object];
    const size_t texel_bytes = scene_formats[texture->format].bytes;
    const size_t count = (size_t)area.width * area.height;
    uint8_t(*pixels)[4] = allocate_zeroed(count, sizeof *pixels);
    bool is_certain = true;
    bool is_plain = true;
    for (size_t index = 0; index < count; index++) {
        const size_t at = texel_bytes * ((area.y + index / area.width) * texture->width + area.x +
                                         index % area.width);
        format_to_rgba8(texture->format, seen.bits + at, pixels[index]);
        is_plain &= memcmp(pixels[index], pixels[0], sizeof *pixels) == 0;
        for (size_t byte = 0; byte < texel_bytes; byte++) {
            is_certain &= seen.open[at + byte] <= 1; /* the tolerance covers one step */
        }
    }
    if (is_certain) {
        fprintf(witness->text, "expect %s %u %u %u %u%s", is_plain ? "color" : "pixels", area.x,
                area.y, area.width, area.height, is_plain ? "" : " hex ");
        for (size_t byte = 0; byte < 4 * (is_plain ? 1 : count); byte++) {
            if (!is_plain) {
                fprintf(witness->text, "%02x", pixels[byte / 4][byte % 4]);
            } else if (isnan(expectation->color[byte])) {
                fputs(" *", witness->text);
            } else {
                fprintf(witness->text, " %.4g", pixels[0][byte] / 255.0);
            }
        }
        fputc('\n', witness->text);
    }
    free(pixels);
    return is_certain;
}

/* Halves the area, at most `splits` times over, to leave out only the parts with open pixels. */
static void put_certain_pixels(const Witness *witness, const Expectation *expectation,
                               Rectangle area, Bytes seen, uint32_t splits) {
    if (put_pixels(witness, expectation, area, seen) || !splits || area.width * area.height == 1) {
        return;
    }
    Rectangle rest = area;
    if (area.width > area.height) {
        area.width /= 2;
        rest.x += area.width;
        rest.width -= area.width;
    } else {
        area.height /= 2;
        rest.y += area.height;
        rest.height -= area.height;
    }
    put_certain_pixels(witness, expectation, area, seen, splits - 1);
    put_certain_pixels(witness, expectation, rest, seen, splits - 1);
}

/* In bands of rows, and a single row in runs of pixels. */
static void restate_picture(const Witness *witness, const Expectation *expectation, Bytes seen) {
    enum { MOST_SPLITS = 8 };
    const Rectangle whole = expectation->rectangle;
    const bool by_rows = whole.height > 1;
    const uint32_t count = by_rows ? whole.height : whole.width;
    const uint32_t step = (uint32_t)divide_up(count, witness->pieces);
    for (uint32_t at = 0; at < count; at += step) {
        Rectangle piece = whole;
        *(by_rows ? &piece.y : &piece.x) += at;
        *(by_rows ? &piece.height : &piece.width) = count - at < step ? count - at : step;
        put_certain_pixels(witness, expectation, piece, seen, MOST_SPLITS);
    }
}

static void restate_expectation(const Witness *witness, const Command *command) {
    const Expectation *expectation = &command->expectation;
    const Bytes seen = observe(witness, command);
    fprintf(witness->text, "tolerance %.9g\noutliers %.9g\n", expectation->tolerance,
            expectation->outliers);
    if (command->kind == COMMAND_EXPECT_BUFFER) {
        restate_buffer(witness, &expectation->contents, seen);
    } else if (command->kind == COMMAND_EXPECT_TEXELS) {
        restate_texels(witness, &expectation->contents, seen);
    } else {
        restate_picture(witness, expectation, seen);
    }
    bytes_free(seen);
}

static void step(const Witness *witness, const Command *command) {
    if (command->kind >= COMMAND_EXPECT_COLOR) {
        restate_expectation(witness, command);
    } else if (scene_step(witness->scene, command, witness->executor, witness->problem) &&
               witness->backwards) {
        const ReferenceReport *report = reference_report(witness->executor);
        /* The default limit on iterations is near a driver's own, so a candidate may not rely on
         * it. */
        if (report->met_loop_limit && command->kind == COMMAND_DISPATCH &&
            !witness->scene->pipelines.items[command->launch.pipeline].state.loop_limit) {
            problem_lack(witness->problem, "loops that end", "only the loop limit ends a loop");
        }
        if (report->open_line) {
            problem_lack(witness->problem, "certain control flow",
                         "a branch or an address depends on bits that drivers may differ in");
        }
        if (!witness->problem->message) {
            scene_step(witness->scene, command, witness->backwards, witness->problem);
        }
    }
}

static char *restate(Witness witness, const char *text) {
    const Scene *scene = witness.scene;
    Strings lines = lines_split(text);
    TextStream stream;
    witness.text = text_stream_open(&stream);
    for (uint32_t index = 0, next = 0; index < lines.count && !witness.problem->message; index++) {
        if (!line_expects(lines.items[index])) {
            fprintf(witness.text, "%s\n", lines.items[index]);
        }
        for (; next < scene->commands.count && scene->commands.items[next].line <= index + 1;
             next++) {
            step(&witness, &scene->commands.items[next]);
        }
    }
    strings_free(&lines);
    char *restated = text_stream_close(&stream);
    if (witness.problem->message) {
        free(restated);
        return NULL;
    }
    return restated;
}

static bool is_exact(const PlayerInfo *info) {
    bool exact = true;
    for (uint32_t index = 0; index < info->scene->pipelines.count; index++) {
        exact &= info->scene->pipelines.items[index].state.accuracy == REFRACT_ACCURACY_EXACT;
    }
    return exact || info->options.accuracy == REFRACT_ACCURACY_EXACT;
}

/* What each of the scene's expectations finds with that poison. Null if it has no place for any. */
static Bytes *observe_poisoned(PlayerInfo info, const char *text, unsigned poison,
                               Problem *problem) {
    char *poisoned = info.scene->plain_glsl ? NULL : poison_scene(text, is_exact(&info), poison);
    Scene *scene = poisoned ? scene_parse("", poisoned, strlen(poisoned), problem) : NULL;
    info.scene = scene;
    Player *player = scene ? player_create(&info, problem) : NULL;
    Bytes *seen = player ? ALLOCATE(Bytes, scene->commands.count) : NULL;
    for (uint32_t index = 0; player && index < scene->commands.count && !problem->message;
         index++) {
        const Witness witness = {scene, player_executor(player), .problem = problem};
        const Command *command = &scene->commands.items[index];
        if (command->kind >= COMMAND_EXPECT_COLOR) {
            seen[index] = observe(&witness, command);
        } else {
            scene_step(scene, command, witness.executor, problem);
        }
    }
    player_destroy(player);
    scene_free(scene);
    free(poisoned);
    return seen;
}

char *restate_on_driver(const PlayerInfo *info, const char *text, uint32_t pieces, bool is_guarded,
                        Problem *problem) {
    Witness witness = {info->scene, .pieces = pieces, .problem = problem};
    for (unsigned poison = 0; is_guarded && poison < POISON_COUNT && !problem->message; poison++) {
        witness.poisoned[poison] = observe_poisoned(*info, text, poison, problem);
    }
    Player *player = problem->message ? NULL : player_create(info, problem);
    witness.executor = player ? player_executor(player) : NULL;
    char *restated = player ? restate(witness, text) : NULL;
    player_destroy(player);
    for (unsigned poison = 0; poison < POISON_COUNT && witness.poisoned[poison]; poison++) {
        for (uint32_t index = 0; index < info->scene->commands.count; index++) {
            bytes_free(witness.poisoned[poison][index]);
        }
        free(witness.poisoned[poison]);
    }
    return restated;
}

char *restate_on_reference(const PlayerInfo *info, const char *text, uint32_t pieces,
                           Problem *problem) {
    const PipelineOptions options = info->options;
    Executor *forwards = reference_create(info->plugin, info->scene, &options, problem);
    if (!forwards) {
        return NULL;
    }
    Executor *backwards = reference_create(info->plugin, info->scene, &options, problem);
    reference_reverse(backwards);
    char *restated =
        restate((Witness){info->scene, forwards, backwards, pieces, .problem = problem}, text);
    backwards->destroy(backwards);
    forwards->destroy(forwards);
    return restated;
}
