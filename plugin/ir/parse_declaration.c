/* Reads a declaration's words into fields. Whether they suit its kind is the validator's job. */
#include "base/suggest.h"
#include "ir/names.h"
#include "ir/parser.h"

static uint32_t whole_number(Job *job, Slice word) {
    uint64_t number;
    if (!slice_to_number(word, &number) || number > UINT32_MAX) {
        SYNTAX_ERROR(job, "expected a whole number, not '%.*s'", SLICE_ARGUMENTS(word));
    }
    return (uint32_t)number;
}

static uint32_t generic_attribute(Job *job, Slice word) {
    const uint32_t generic = whole_number(job, word);
    if (generic >= REFRACT_MAX_GENERICS) {
        SYNTAX_ERROR(job, "there is no generic %u; the last is %d", generic,
                     REFRACT_MAX_GENERICS - 1);
    }
    return REFRACT_ATTRIBUTE_GENERIC + 4 * generic;
}

static uint32_t output_attribute(Job *job, Slice word) {
    if (slice_is(word, "position")) {
        return REFRACT_ATTRIBUTE_POSITION;
    }
    if (slice_is(word, "point_size")) {
        return REFRACT_ATTRIBUTE_POINT_SIZE;
    }
    if (!slice_take_prefix(&word, "clip_distance")) {
        const bool is_name = !slice_is_empty(word) && lower_case(*word.begin) >= 'a';
        return is_name ? name_require(job, REFRACT_NAMES_ATTRIBUTE, word)
                       : generic_attribute(job, word);
    }
    const uint32_t distance = whole_number(job, word);
    if (distance > 7) {
        SYNTAX_ERROR(job, "there is no clip distance %u; the last is 7", distance);
    }
    return REFRACT_ATTRIBUTE_CLIP_DISTANCE + distance;
}

static uint32_t component_mask(Job *job, Slice word) {
    static const char *const components[] = {"x", "y", "z", "w"};
    uint32_t mask = 0;
    for (uint32_t component = 0; component < 4; component++) {
        mask |= (uint32_t)slice_take_prefix(&word, components[component]) << component;
    }
    if (!mask || !slice_is_empty(word)) {
        SYNTAX_ERROR(job, "components takes letters of xyzw, in that order");
    }
    return mask;
}

static void parse_option(Job *job, Declaration *declaration, Slice name, Slice value) {
    enum { SIZE, COUNT, TAG, ADDRESS, ALIGN, XFB, STREAM, COMPONENTS, OPTION_END };
    static const char *const options[OPTION_END] = {"size",  "count", "tag",    "address",
                                                    "align", "xfb",   "stream", "components"};
    Suggestion suggestion = suggestion_for(name);
    uint32_t option = 0;
    for (; option < OPTION_END && !slice_is(name, options[option]); option++) {
        suggestion_consider(&suggestion, options[option]);
    }
    switch (option) {
    case SIZE: declaration->bytes = whole_number(job, value); break;
    case COUNT: declaration->count = whole_number(job, value); break;
    case ALIGN: declaration->address_alignment = whole_number(job, value); break;
    case STREAM: declaration->xfb_stream = whole_number(job, value); break;
    case COMPONENTS: declaration->components = component_mask(job, value); break;
    case TAG:
        if (!slice_to_number(value, &declaration->tag)) {
            SYNTAX_ERROR(job, "tag takes a whole number, not '%.*s'", SLICE_ARGUMENTS(value));
        }
        break;
    case ADDRESS:
        declaration->flags |= REFRACT_DECLARED_ADDRESS;
        declaration->address_cbuf = whole_number(job, slice_take_until(&value, ':'));
        declaration->address_offset = whole_number(job, value);
        break;
    case XFB:
        declaration->flags |= REFRACT_DECLARED_XFB;
        declaration->xfb_buffer = whole_number(job, slice_take_until(&value, ':'));
        declaration->xfb_offset = whole_number(job, slice_take_until(&value, ':'));
        declaration->xfb_stride = whole_number(job, value);
        break;
    default: suggestion_fail(&suggestion, job, REFRACT_ERROR_SYNTAX, "option");
    }
}

static void parse_flag(Job *job, Declaration *declaration, Slice word) {
    uint32_t bit;
    if (name_find(NAMES_FLAG, word, &bit)) {
        declaration->flags |= 1U << bit;
    } else if (!name_find(NAMES_NUMBER, word, &declaration->number) &&
               !(declaration->kind == REFRACT_DECLARE_DOMAIN && slice_is(word, "ccw"))) {
        Suggestion suggestion = suggestion_for(word);
        names_suggest(&suggestion, NAMES_FLAG);
        names_suggest(&suggestion, NAMES_NUMBER);
        suggestion_fail(&suggestion, job, REFRACT_ERROR_SYNTAX, "option");
    }
}

/* The words that have a fixed place after the kind. */
static void parse_head(Job *job, Declaration *declaration, Slice *line) {
    switch (declaration->kind) {
    case REFRACT_DECLARE_CBUF:
    case REFRACT_DECLARE_STORAGE:
    case REFRACT_DECLARE_COLOR: declaration->slot = whole_number(job, take_word(line)); break;
    case REFRACT_DECLARE_TEXTURE:
    case REFRACT_DECLARE_IMAGE:
        declaration->slot = whole_number(job, take_word(line));
        declaration->target = name_require(job, REFRACT_NAMES_TARGET, take_word(line));
        if (declaration->kind == REFRACT_DECLARE_IMAGE) {
            const Slice format = take_word(line);
            if (!name_find(NAMES_NUMBER, format, &declaration->number)) {
                declaration->format = name_require(job, REFRACT_NAMES_IMAGE_FORMAT, format);
            }
        }
        break;
    case REFRACT_DECLARE_INPUT:
        declaration->attribute = generic_attribute(job, take_word(line));
        break;
    case REFRACT_DECLARE_OUTPUT:
        declaration->attribute = output_attribute(job, take_word(line));
        break;
    case REFRACT_DECLARE_LOCAL:
    case REFRACT_DECLARE_SHARED: declaration->bytes = whole_number(job, take_word(line)); break;
    case REFRACT_DECLARE_WORKGROUP:
        for (size_t axis = 0; axis < COUNT_OF(declaration->workgroup); axis++) {
            declaration->workgroup[axis] = whole_number(job, take_word(line));
        }
        break;
    case REFRACT_DECLARE_OUTPUT_VERTICES:
    case REFRACT_DECLARE_INVOCATIONS:
        declaration->count = whole_number(job, take_word(line));
        break;
    case REFRACT_DECLARE_DOMAIN:
        declaration->domain = name_require(job, NAMES_DOMAIN, take_word(line));
        declaration->spacing = name_require(job, NAMES_SPACING, take_word(line));
        break;
    case REFRACT_DECLARE_INPUT_TOPOLOGY:
    case REFRACT_DECLARE_OUTPUT_TOPOLOGY:
        declaration->topology = name_require(job, NAMES_TOPOLOGY, take_word(line));
        break;
    default: break;
    }
}

void parse_declaration(Draft *draft, uint32_t kind, Slice line) {
    Job *job = draft->job;
    Declaration declaration = {.kind = kind, .line = job->place.line};
    if (kind == REFRACT_DECLARE_PASSTHROUGH) {
        do {
            declaration.attribute = name_require(job, REFRACT_NAMES_ATTRIBUTE, take_word(&line));
            draft_declare(draft, &declaration);
            slice_take_prefix(&line, ",");
        } while (!slice_is_empty(line));
        return;
    }
    parse_head(job, &declaration, &line);
    bool sized = false;
    while (!slice_is_empty(line)) {
        Slice word = take_word(&line);
        if (slice_is_empty(word)) {
            SYNTAX_ERROR(job, "unexpected '%.*s' in a declaration", SLICE_ARGUMENTS(line));
        }
        if (*word.begin == '=' || word.end[-1] == '=' ||
            (!slice_is_empty(line) && *slice_trim(line).begin == '=')) {
            SYNTAX_ERROR(job, "an option is written NAME=VALUE, with no spaces");
        }
        if (memchr(word.begin, '=', slice_length(word))) {
            const Slice name = slice_take_until(&word, '=');
            sized |= slice_is(name, "size");
            parse_option(job, &declaration, name, word);
        } else {
            parse_flag(job, &declaration, word);
        }
    }
    if (kind == REFRACT_DECLARE_CBUF && !sized) {
        SYNTAX_ERROR(job, "a cbuf needs size=BYTES");
    }
    draft_declare(draft, &declaration);
}
