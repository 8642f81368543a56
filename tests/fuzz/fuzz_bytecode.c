/* IR as text, into the interpreter's bytecode. The interpreter trusts the registers and addresses
 * in it, so they must be in range. The ABI encodes only on a device, so this takes internals. */
#include "backends/interpreter/steps.h"
#include "backends/interpreter/variants.h"
#include "target.h"
#include "translate/split.h"
#include "translate/translation.h"

static Host host;

int LLVMFuzzerInitialize(int *argc, char ***argv) { // NOLINT(readability-non-const-parameter)
    (void)argc;
    (void)argv;
    host = host_from_info(&(refract_instance_info){.flags = REFRACT_INSTANCE_VALIDATE});
    return 0;
}

static void check_step(const Bytecode *bytecode, uint32_t address) {
    const EncodedStep *step = &bytecode->steps[address];
    EXPECT(step->opcode < STEP_OPCODE_COUNT, "step %u has no opcode", address);
    EXPECT(step->result < bytecode->register_count, "step %u writes no register", address);
    for (uint32_t index = 0; index < STEP_OPERANDS; index++) {
        EXPECT(step->registers[index] < bytecode->register_count, "step %u reads no register",
               address);
    }
    if (step->flags & STEP_READS_BLOCK) {
        const uint32_t block = step->constant >> 16;
        EXPECT(block < DATA_BLOCKS && bytecode->blocks[block] != REFRACT_NONE,
               "step %u reads no block", address);
    }
    if (step->opcode == DO_SKIP) {
        EXPECT((step->detail > address && step->detail <= bytecode->step_count) ||
                   step->detail == DISCARD_ADDRESS,
               "step %u skips to %u", address, step->detail);
    } else if (step->opcode == DO_REPEAT) {
        EXPECT(step->detail <= address, "step %u repeats from %u", address, step->detail);
    }
}

static void check_bytecode(const Bytecode *bytecode) {
    bool has_variant = false;
    for (const Variant *variant = variants; variant < variants + VARIANT_COUNT; variant++) {
        has_variant |= variant_runs(variant, bytecode);
    }
    EXPECT(has_variant && bytecode->step_count <= MAX_STEPS, "no variant runs it");
    for (uint32_t address = 0; address < bytecode->step_count; address++) {
        check_step(bytecode, address);
    }
    for (uint32_t word = 0; word < 4 * OUTPUT_SLOTS; word++) {
        EXPECT(bytecode->outputs[word / 4][word % 4] < bytecode->register_count,
               "output %u is in no register", word / 4);
    }
}

static void encode(const Request *request) {
    const Profile profile = profile_plain();
    const Split split = request_split(&host, &profile, request, true);
    for (uint32_t part = 0; part < split.count && !split.obstacle; part++) {
        Translation *translation = NULL;
        const refract_status status =
            translate_to_bytecode(&host, &profile, &split.parts[part], &translation);
        EXPECT(status == REFRACT_OK || status == REFRACT_ERROR_UNSUPPORTED,
               "a valid module is neither encoded nor declined: status %d", status);
        if (translation) {
            check_bytecode(translation->code[__builtin_ctz(translation->reflection.stages)].data);
            translation_destroy(&host, translation);
        }
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t bytes) {
    const Slice text = {(const char *)data, (const char *)data + bytes};
    Request request = {.state = {.loop_limit = 1 + (uint32_t)bytes % 7, .accuracy = bytes / 7 % 2}};
    Module **vertex = &request.modules[REFRACT_STAGE_VERTEX];
    Module **fragment = &request.modules[REFRACT_STAGE_FRAGMENT];
    module_parse(&host, REFRACT_STAGE_FRAGMENT, "input", text, 1, fragment);
    if (module_parse(&host, REFRACT_STAGE_VERTEX, "input", text, 1, vertex) != REFRACT_OK) {
        module_parse(&host, REFRACT_STAGE_VERTEX, "writer",
                     slice_of("SetAttribute Generic0X, 1.0, 0"), 1, vertex);
    }
    encode(&request);
    module_release(&host, *vertex);
    module_release(&host, *fragment);
    return 0;
}
