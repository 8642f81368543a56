#include "cache/recipe_format.h"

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
/* These come last. An entry may end before any of them, which is then 0. */
static const size_t trailing_words[] = {STATE(primitive), STATE(disabled_clip_distances)};
#define OVERRIDE(field) offsetof(refract_override, field)
static const size_t override_words[] = {
    OVERRIDE(stage), OVERRIDE(kind),    OVERRIDE(slot),
    OVERRIDE(flags), OVERRIDE(binding), OVERRIDE(number),
};
_Static_assert(sizeof(PipelineState) == 4 * (COUNT_OF(state_words) + COUNT_OF(trailing_words)) +
                                            REFRACT_MAX_GENERICS + REFRACT_MAX_COLORS &&
                   sizeof(refract_override) == 4 * (COUNT_OF(override_words) + 2),
               "a new field needs a new RecordFormat");

/* Among a stored override's flags: its format follows it. */
#define HAS_FORMAT (1U << 31)

static uint32_t word_at(const void *record, size_t offset) {
    uint32_t word;
    memcpy(&word, (const char *)record + offset, sizeof word);
    return word;
}

static void put_words(Text *text, const void *record, const size_t *offsets, size_t count) {
    for (size_t index = 0; index < count; index++) {
        wire_put(text, word_at(record, offsets[index]), 4);
    }
}

static void get_words(Reader *reader, void *record, const size_t *offsets, size_t count) {
    for (size_t index = 0; index < count; index++) {
        const uint32_t word = wire_get_word(reader);
        memcpy((char *)record + offsets[index], &word, sizeof word);
    }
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

static void put_modules(Text *text, const ModuleFiles *modules) {
    wire_put(text, modules->stages, 4);
    for (uint32_t stage = 0; stage < REFRACT_STAGE_COUNT; stage++) {
        if (has_stage(modules, stage)) {
            wire_put_string(text, modules->by_stage[stage].text);
        }
    }
}

static void get_modules(Reader *reader, ModuleFiles *modules) {
    modules->stages = wire_get_word(reader);
    for (uint32_t stage = 0; stage < REFRACT_STAGE_COUNT; stage++) {
        if (has_stage(modules, stage)) {
            const Slice text = wire_get_string(reader);
            modules->by_stage[stage] =
                (ModuleFile){digest_of(text.begin, slice_length(text)), .text = text};
        }
    }
}

/* Zeros at the end are left out, so that an entry with no key has the name that 1.0 gave it. */
static void put_trailing_words(Text *text, const PipelineState *state) {
    size_t count = COUNT_OF(trailing_words);
    while (count && !word_at(state, trailing_words[count - 1])) {
        count--;
    }
    put_words(text, state, trailing_words, count);
}

Slice recipe_encode(Job *job, const Recipe *recipe, const ModuleFiles *inlined) {
    const Request *request = &recipe->request;
    const PipelineState *state = &request->state;
    Text text = {.job = job};
    put_words(&text, state, state_words, COUNT_OF(state_words));
    text_add_bytes(&text, (const char *)state->input_numbers, sizeof state->input_numbers);
    text_add_bytes(&text, (const char *)state->color_numbers, sizeof state->color_numbers);
    wire_put(&text, request->override_count, 4);
    for (uint32_t index = 0; index < request->override_count; index++) {
        put_override(&text, request->overrides[index]);
    }
    if (inlined) {
        put_modules(&text, inlined);
    }
    put_trailing_words(&text, state);
    return text_slice(&text);
}

static void require(Job *job, refract_status status) {
    if (status != REFRACT_OK) {
        job_fail(job, status, "the entry's pipeline cannot be read");
    }
}

void recipe_decode(Job *job, Slice bytes, Recipe *recipe, ModuleFiles *inlined) {
    Reader reader = {.left = bytes};
    Request *request = &recipe->request;
    PipelineState *state = &request->state;
    get_words(&reader, state, state_words, COUNT_OF(state_words));
    wire_get_bytes(&reader, state->input_numbers, sizeof state->input_numbers);
    wire_get_bytes(&reader, state->color_numbers, sizeof state->color_numbers);
    refract_override *overrides;
    require(job, recipe_reserve_overrides(job->host, recipe, wire_get_word(&reader), &overrides));
    for (uint32_t index = 0; index < request->override_count; index++) {
        overrides[index] = get_override(&reader);
    }
    if (inlined) {
        get_modules(&reader, inlined);
    }
    for (size_t index = 0; index < COUNT_OF(trailing_words) && !slice_is_empty(reader.left);
         index++) {
        get_words(&reader, state, &trailing_words[index], 1);
    }
    require(job, wire_ended_well(&reader) ? REFRACT_OK : REFRACT_ERROR_SYNTAX);
}
