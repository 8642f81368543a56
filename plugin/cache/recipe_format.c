/* A stored recipe: the state's words and component types, the overrides, and then for each stage
 * that it has, the IR as text. Text, because that form of the IR is already frozen, and its parser
 * already checks its input. */
#include "cache/recipe.h"
#include "cache/wire.h"

/* Where each stored word lives. The order is the format's. */
#define STATE(field) offsetof(PipelineState, field)
static const size_t state_words[] = {
    STATE(flags),
    STATE(backend),
    STATE(accuracy),
    STATE(loop_limit),
    STATE(alpha_test),
    STATE(alpha_reference),
    STATE(point_size),
    STATE(disabled_inputs),
    STATE(reserved_uniform.first),
    STATE(reserved_uniform.count),
    STATE(reserved_storage.first),
    STATE(reserved_storage.count),
};
/* These follow the modules. An entry may end before any of them, which is then 0. */
static const size_t trailing_words[] = {STATE(primitive), STATE(disabled_clip_distances)};
#define OVERRIDE(field) offsetof(refract_override, field)
static const size_t override_words[] = {
    OVERRIDE(stage), OVERRIDE(kind),    OVERRIDE(slot),
    OVERRIDE(flags), OVERRIDE(binding), OVERRIDE(number),
};
_Static_assert(sizeof(PipelineState) == 4 * (COUNT_OF(state_words) + COUNT_OF(trailing_words)) +
                                            REFRACT_MAX_GENERICS + REFRACT_MAX_COLORS &&
                   sizeof(refract_override) == 4 * (COUNT_OF(override_words) + 2),
               "a new field needs a new RECORD_FORMAT");

/* Among a stored override's flags: its format follows it. */
#define HAS_FORMAT (1U << 31)

static void put_words(Text *text, const void *record, const size_t *offsets, size_t count) {
    for (size_t index = 0; index < count; index++) {
        uint32_t word;
        memcpy(&word, (const char *)record + offsets[index], sizeof word);
        wire_put(text, word, sizeof word);
    }
}

static void get_words(Reader *reader, void *record, const size_t *offsets, size_t count) {
    for (size_t index = 0; index < count; index++) {
        const uint32_t word = wire_get_word(reader);
        memcpy((char *)record + offsets[index], &word, sizeof word);
    }
}

static void get_bytes(Reader *reader, uint8_t *bytes, size_t count) {
    const Slice taken = wire_take(reader, count);
    memcpy(bytes, taken.begin, slice_length(taken));
}

static void put_override(Text *text, refract_override override) {
    override.flags |= override.format ? HAS_FORMAT : 0;
    put_words(text, &override, override_words, COUNT_OF(override_words));
    if (override.format) {
        wire_put(text, override.format, 4);
    }
}

static refract_override get_override(Reader *reader) {
    refract_override override = {.size = sizeof override};
    get_words(reader, &override, override_words, COUNT_OF(override_words));
    override.format = override.flags & HAS_FORMAT ? wire_get_word(reader) : 0;
    override.flags &= ~HAS_FORMAT;
    return override;
}

void recipe_encode(const Recipe *recipe, Text *text) {
    const Request *request = &recipe->request;
    const PipelineState *state = &request->state;
    put_words(text, state, state_words, COUNT_OF(state_words));
    text_add_bytes(text, (const char *)state->input_numbers, sizeof state->input_numbers);
    text_add_bytes(text, (const char *)state->color_numbers, sizeof state->color_numbers);
    wire_put(text, request->override_count, 4);
    for (uint32_t index = 0; index < request->override_count; index++) {
        put_override(text, request->overrides[index]);
    }
    wire_put(text, recipe_stages(recipe), 4);
    for (uint32_t stage = 0; stage < REFRACT_STAGE_COUNT; stage++) {
        if (request->modules[stage]) {
            Text printed = {.job = text->job};
            module_print(request->modules[stage], &printed);
            wire_put_string(text, text_slice(&printed));
            text_release(&printed);
        }
    }
    put_words(text, state, trailing_words, COUNT_OF(trailing_words));
}

static void require(Job *job, refract_status status) {
    if (status != REFRACT_OK) {
        job_fail(job, status, "the entry's pipeline cannot be read");
    }
}

void recipe_decode(Job *job, Slice bytes, Recipe *recipe) {
    Reader reader = {.left = bytes};
    Request *request = &recipe->request;
    PipelineState *state = &request->state;
    get_words(&reader, state, state_words, COUNT_OF(state_words));
    get_bytes(&reader, state->input_numbers, sizeof state->input_numbers);
    get_bytes(&reader, state->color_numbers, sizeof state->color_numbers);
    refract_override *overrides;
    require(job, recipe_reserve_overrides(job->host, recipe, wire_get_word(&reader), &overrides));
    for (uint32_t index = 0; index < request->override_count; index++) {
        overrides[index] = get_override(&reader);
    }
    const uint32_t stages = wire_get_word(&reader);
    for (uint32_t stage = 0; stage < REFRACT_STAGE_COUNT; stage++) {
        if (stages >> stage & 1) {
            Module *module;
            require(job, module_parse(job->host, stage, job->place.name, wire_get_string(&reader),
                                      1, &module));
            request->modules[stage] = module;
        }
    }
    for (size_t index = 0; index < COUNT_OF(trailing_words) && !slice_is_empty(reader.left);
         index++) {
        get_words(&reader, state, &trailing_words[index], 1);
    }
    require(job, wire_ended_well(&reader) && stages == recipe_stages(recipe)
                     ? REFRACT_OK
                     : REFRACT_ERROR_SYNTAX);
}
