#include "fuzz/program.h"

#include "fuzz/expectations.h"
#include "fuzz/generator.h"
#include "reference/ieee.h"

#include <inttypes.h>

static bool is_interpretable(uint32_t opcode) {
    const Signature *signature = signature_of(opcode);
    const Shape result = shape_of(signature->result);
    const Shape first = shape_of(signature->operands[0]);
    const bool needs_doubles =
        (result.width == 64 || first.width == 64) && (result.is_float || first.is_float);
    return !needs_doubles && !(facilities_of(opcode) & ~(uint32_t)FACILITY_TEXTURES) &&
           signature->family != FAMILY_WARP && opcode != REFRACT_OP_GetInBoundsFromOp &&
           opcode != REFRACT_OP_GetSparseFromOp && opcode != REFRACT_OP_ImageQuerySamples;
}

Fuzzer fuzzer_create(Plugin *plugin, const PipelineOptions *options) {
    Fuzzer fuzzer = {.plugin = plugin, .options = *options, .length = LEAST_INSTRUCTIONS};
    for (uint32_t opcode = 1; opcode < OPERATION_END; opcode++) {
        refract_opcode_info info = {.size = sizeof info};
        plugin->api->opcode_info(plugin->instance, opcode, &info);
        const bool is_drawable =
            info.stages >> REFRACT_STAGE_VERTEX & 1 && is_interpretable(opcode);
        if (is_operation(opcode) && info.stages >> REFRACT_STAGE_COMPUTE & 1 &&
            (is_drawable || !options->interpreted_stages)) {
            ARRAY_APPEND(fuzzer.opcodes) = opcode;
        }
    }
    return fuzzer;
}

void fuzzer_free(Fuzzer *fuzzer) {
    free(fuzzer->opcodes.items);
}

/* Most of a program is cheap to compile, but it also features a few opcodes of any kind. One of
 * them follows from the program's number, so a long enough run of programs features them all. */
static void plan(Generator *generator, const Fuzzer *fuzzer, uint64_t number) {
    static const uint32_t workgroups[][3] = {{8, 1, 1},  {8, 1, 1},  {16, 1, 1}, {16, 1, 1},
                                             {11, 1, 1}, {40, 1, 1}, {3, 2, 2}};
    memcpy(generator->workgroup, RANDOM_ITEM(&generator->random, workgroups),
           sizeof generator->workgroup);
    generator->groups = chance(generator, 10) ? 2 : 1;
    if (is_drawn(generator)) {
        memcpy(generator->workgroup, (uint32_t[]){TARGET_WIDTH * TARGET_HEIGHT, 1, 1},
               sizeof generator->workgroup);
        generator->groups = 1;
        /* They cost the interpreter nothing to compile. */
        generator->theme = ONE_OF(generator, 0, 0, REFRACT_OP_LoadLocal, REFRACT_OP_GetCbufU32);
    }
    /* A vertex program must give the compiled one's open bits too. */
    generator->is_loose = number % 7 == 6 && !generator->is_vertex;
    generator->lead = 4 * below(generator, 16);
    generator->output_bytes = 4;
    generator->feature_count = generator->exact ? 3 : 4;
    for (uint32_t i = 0; i < generator->feature_count; i++) {
        const uint64_t index = i ? random_bits(&generator->random) : number;
        generator->features[i] = fuzzer->opcodes.items[index % fuzzer->opcodes.count];
        generator->facilities |= facilities_of(generator->features[i]);
        if (signature_of(generator->features[i])->family == FAMILY_WARP) {
            generator->theme = generator->features[i];
        }
    }
    if (generator->facilities & FACILITY_SHARED) {
        generator->theme = generator->theme ? generator->theme : REFRACT_OP_Barrier;
        generator->shared_start = chance(generator, 50) ? (32 << 10) - 512 : 0;
    }
}

static Term add_scaled(Generator *generator, Term sum, Term value, uint32_t scale) {
    return APPLY(generator, IAdd32, sum, APPLY(generator, IMul32, value, word(scale)));
}

static Term write_local_index(Generator *generator) {
    const uint32_t *size = generator->workgroup;
    const Term id = apply(generator, REFRACT_OP_LocalInvocationId, NULL, "");
    Term index = extract(generator, id, 0);
    if (size[1] > 1) {
        index = add_scaled(generator, index, extract(generator, id, 1), size[0]);
        index = add_scaled(generator, index, extract(generator, id, 2), size[0] * size[1]);
    }
    return index;
}

static void write_prologue(Generator *generator) {
    const Term local_index = write_local_index(generator);
    generator->index = local_index;
    if (generator->groups > 1) {
        const Term group =
            extract(generator, apply(generator, REFRACT_OP_WorkgroupId, NULL, ""), 0);
        generator->index = add_scaled(generator, local_index, group, group_size(generator));
    }
    generator->output =
        use(generator, APPLY(generator, IMul32, generator->index, word(OUTPUT_BYTES)));
    const Term first = APPLY(generator, IMul32, generator->index, word(4 * (uint64_t)INPUT_WORDS));
    const Term second = APPLY(generator, IAdd32, first, word(16));
    generator->inputs[0] =
        use(generator, APPLY(generator, LoadStorage128, word(SLOT_INPUT), first));
    generator->inputs[1] =
        use(generator, APPLY(generator, LoadStorage128, word(SLOT_INPUT), second));
    if (generator->facilities & FACILITY_SCRATCH) {
        generator->slice =
            use(generator, APPLY(generator, IMul32, generator->index, word(SLICE_BYTES)));
    }
    if (generator->facilities & FACILITY_SHARED) {
        generator->shared_slice =
            add_scaled(generator, word(generator->shared_start), local_index, SLICE_BYTES);
        APPLY(generator, WriteSharedU128, generator->shared_slice, generator->inputs[0]);
    }
    if (generator->facilities & FACILITY_GLOBAL) {
        const Term address =
            APPLY(generator, PackUint2x32,
                  APPLY(generator, GetCbufU32x2, word(0), word(4 * (uint64_t)CBUF_ADDRESSES)));
        generator->guest = use(generator, APPLY(generator, ISub64, address,
                                                immediate(REFRACT_TYPE_U64, generator->lead)));
    }
}

static void write_body(Generator *generator, uint32_t length) {
    write_label(generator);
    (is_drawn(generator) ? write_drawn_prologue : write_prologue)(generator);
    const uint32_t kept = generator->available.count;
    while (generator->instruction_count < length / 3) {
        write_statement(generator);
    }
    while (generator->feature_count) {
        write_operation(generator, generator->features[--generator->feature_count]);
    }
    while (generator->instruction_count + count_unshown(generator) < length) {
        write_statement(generator);
    }
    if (generator->facilities & FACILITY_SHARED) {
        APPLY(generator, LoadSharedU128, generator->shared_slice);
    }
    close_scope(generator, kept);
    write_checksum(generator);
    write_line(generator, "return");
}

/* Whether enough of what the reference computed is certain to be worth comparing. */
static bool is_telling(const Played *played, const Generator *generator) {
    const Bytes output = reference_buffer(played->reference, BUFFER_OUTPUT);
    uint32_t open_checksums = 0;
    for (size_t offset = 0; offset < output.count; offset += OUTPUT_BYTES) {
        open_checksums += bytes_read(bytes_part(output, offset, 4)).open != 0;
    }
    return !reference_report(played->reference)->open_line &&
           open_checksums <= invocation_count(generator) / 4;
}

static void erase_discarded(Bytes output) {
    for (size_t offset = 0; offset < output.count; offset += OUTPUT_BYTES) {
        if (output.bits[offset + DISCARDED_OFFSET]) {
            memset(output.bits + offset, 0, OUTPUT_BYTES);
            memset(output.open + offset, 0, OUTPUT_BYTES);
        }
    }
}

static void write_expectations(FILE *text, const Played *played, const Generator *generator) {
    const Scene *scene = played->scene;
    if (generator->is_fragment) {
        erase_discarded(reference_buffer(played->reference, BUFFER_OUTPUT));
    }
    expect_buffer(text, "out", reference_buffer(played->reference, BUFFER_OUTPUT), OUTPUT_BYTES,
                  generator->output_bytes);
    if (generator->facilities & FACILITY_SCRATCH) {
        expect_buffer(text, "scratch", reference_buffer(played->reference, BUFFER_SCRATCH),
                      SLICE_BYTES, SLICE_BYTES);
    }
    if (generator->facilities & FACILITY_IMAGE) {
        expect_texels(text, "image",
                      reference_texels(played->reference, scene->textures.count - 1, 0));
    }
}

static void write_head(FILE *text, uint64_t number, const Generator *generator, ProgramForm form) {
    fprintf(text, "scene 1\n# Random program %" PRIu64 "\n", number);
    if (form == FORM_DRAWN) {
        fprintf(text, "# Run it with --interpret-only %s.\n",
                generator->is_vertex ? "vertex" : "fragment");
    }
    write_scene(generator, form, text);
}

/* Leaves the text null, and raises no problem, if this attempt is of no use. */
static bool attempt(const Fuzzer *fuzzer, uint64_t number, const char *path, Generator *generator,
                    RandomProgram *program, Problem *problem) {
    plan(generator, fuzzer, number);
    write_body(generator, fuzzer->length);
    if (generator->instruction_count < fuzzer->length ||
        generator->instruction_count > fuzzer->length * 3 / 2) {
        return true;
    }
    TextStream text;
    write_head(text_stream_open(&text), number, generator, FORM_COMPUTE);
    program->text = text_stream_close(&text);

    Played played = {0};
    const bool ran =
        play_on_reference(&played, fuzzer->plugin, path, program->text, &fuzzer->options, problem);
    const bool is_kept = ran && is_telling(&played, generator);
    if (is_kept) {
        free(program->text);
        write_head(text_stream_open(&text), number, generator,
                   is_drawn(generator) ? FORM_DRAWN : FORM_COMPUTE);
        write_expectations(text.file, &played, generator);
        program->text = text_stream_close(&text);
        program->instruction_count = generator->instruction_count;
        program->report = *reference_report(played.reference);
    }
    played_free(&played);
    if (ran && !is_kept) {
        free(program->text);
        program->text = NULL;
    }
    return ran;
}

static uint32_t stage_of(const Fuzzer *fuzzer, uint64_t number) {
    switch (fuzzer->options.interpreted_stages) {
    case 0: return REFRACT_STAGE_COMPUTE;
    case 1U << REFRACT_STAGE_VERTEX: return REFRACT_STAGE_VERTEX;
    case 1U << REFRACT_STAGE_FRAGMENT: return REFRACT_STAGE_FRAGMENT;
    default: return number % 2 ? REFRACT_STAGE_FRAGMENT : REFRACT_STAGE_VERTEX;
    }
}

bool fuzzer_generate(const Fuzzer *fuzzer, uint64_t number, const char *path,
                     RandomProgram *program, Problem *problem) {
    Random random = {number};
    const uint32_t stage = stage_of(fuzzer, number);
    /* Much exact arithmetic needs doubles, which the interpreter lacks. */
    const bool exact = random_chance(&random, stage == REFRACT_STAGE_COMPUTE ? 33 : 0) ||
                       fuzzer->options.accuracy == REFRACT_ACCURACY_EXACT;
    bool ran = true;
    for (*program = (RandomProgram){.stage = stage}; ran && !program->text;) {
        Generator generator = {.random = {random_bits(&random)},
                               .exact = exact,
                               .is_vertex = stage == REFRACT_STAGE_VERTEX,
                               .is_fragment = stage == REFRACT_STAGE_FRAGMENT};
        ran = attempt(fuzzer, number, path, &generator, program, problem);
        generator_free(&generator);
    }
    return ran;
}

/* Those that two compilations may differ in, if the word holds a float or two halves. A driver
 * keeps a denormal that it works out itself, and may swap the zeros of a minimum. */
static uint64_t unstable_bits(uint64_t bits) {
    if (ieee_is_nan(bits, 32)) {
        return ieee_nan_bits(32);
    }
    if (!ieee_magnitude(bits, 32)) {
        return ieee_sign(32);
    }
    if (ieee_is_denormal(bits, 32)) {
        return ieee_smallest_normal(32) - 1;
    }
    return ieee_is_nan(bits & 0xffff, 16) || ieee_is_nan(bits >> 16, 16) ? UINT32_MAX : 0;
}

char *program_expect_same_bits(const char *text, const Scene *scene, Executor *compiled,
                               Problem *problem) {
    const Bytes output = bytes_create(scene->buffers.items[BUFFER_OUTPUT].bytes);
    char *longer = NULL;
    if (compiled->read_buffer(compiled, BUFFER_OUTPUT, 0, output.count, output.bits, problem)) {
        for (size_t offset = 0; offset < output.count; offset += 4) {
            const Bytes place = bytes_part(output, offset, 4);
            const uint64_t bits = bytes_read(place).bits;
            bytes_write(place, (ScalarValue){bits, unstable_bits(bits)});
        }
        TextStream stream;
        fprintf(text_stream_open(&stream), "%s# What the compiled program gave.\n", text);
        expect_buffer(stream.file, "out", output, OUTPUT_BYTES, OUTPUT_BYTES);
        longer = text_stream_close(&stream);
    }
    bytes_free(output);
    return longer;
}
