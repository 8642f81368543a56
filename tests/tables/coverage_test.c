/* coverage_test PATH...: proves that for each opcode of the table some scene runs it on run-time
 * operands and checks what it does. The proof is that the scene passes, and misses an expectation
 * once that one instruction gives a constant or is left out. Compute scenes are judged by the
 * reference, once the driver's profile has accepted them, and the others by the driver. */
#include "common/context.h"
#include "common/files.h"
#include "fuzz/expectations.h"
#include "fuzz/generator.h"
#include "reference/program.h"
#include "scene/player.h"

typedef struct Coverage {
    Plugin plugin;
    refract_device device;
    refract_profile profile;
    bool proven[OPERATION_END];
    char *lacking[OPERATION_END]; /* the feature that a scene with this opcode was refused for */
} Coverage;

typedef struct Candidate {
    uint32_t opcode, type, line;
} Candidate;
typedef ARRAY(Candidate) Candidates;

static const PipelineOptions options = {.loop_limit = DEFAULT_LOOP_LIMIT};

static bool is_computed(const Signature *signature) {
    const OpcodeFamily family = signature->family;
    return family == FAMILY_MOVE || family == FAMILY_INTEGER || family == FAMILY_FLOAT ||
           family == FAMILY_CONVERT || family == FAMILY_FLAG;
}

/* Those with no operand, or with operands that only name what is read. */
static bool needs_no_value(const refract_instruction *instruction) {
    const Signature *signature = signature_of(instruction->opcode);
    const bool reads = instruction->type != REFRACT_TYPE_VOID;
    return !instruction->operand_count || signature->family == FAMILY_STAGE ||
           (reads && (signature->family == FAMILY_VARIABLE ||
                      instruction->opcode == REFRACT_OP_GetFragColor ||
                      instruction->opcode == REFRACT_OP_ImageSize ||
                      instruction->opcode == REFRACT_OP_ImageQuerySamples ||
                      signature->operands[0] == REFRACT_TYPE_PATCH ||
                      signature->operands[0] == REFRACT_TYPE_ATTRIBUTE));
}

static void find_candidates(const Coverage *coverage, const Program *program,
                            Candidates *candidates) {
    bool *is_constant = ALLOCATE(bool, program->step_count);
    for (uint32_t i = 0; i < program->step_count; i++) {
        const refract_instruction *instruction = &program->steps[i].instruction;
        bool takes_run_time_value = false;
        for (uint32_t k = 0; k < instruction->operand_count; k++) {
            const refract_operand operand = instruction->operands[k];
            takes_run_time_value |=
                operand.kind == REFRACT_OPERAND_VALUE && !is_constant[operand.value - 1];
        }
        is_constant[i] = !takes_run_time_value && is_computed(signature_of(instruction->opcode));
        if (is_operation(instruction->opcode) && !coverage->proven[instruction->opcode] &&
            (takes_run_time_value || needs_no_value(instruction))) {
            ARRAY_APPEND(*candidates) =
                (Candidate){instruction->opcode, instruction->type, instruction->line};
        }
    }
    free(is_constant);
}

/* Lists the instructions that could prove something new. A problem may be the profile's refusal. */
static bool survey(Coverage *coverage, const Scene *scene, Candidates *candidates,
                   Problem *problem) {
    Plugin *plugin = &coverage->plugin;
    SceneModules modules = {0};
    bool ok = scene_modules_parse(&modules, plugin, scene, problem);
    for (uint32_t i = 0; ok && i < scene->shaders.count; i++) {
        Program *program = program_load(plugin, modules.handles[i], problem);
        ok = program != NULL;
        if (ok) {
            find_candidates(coverage, program, candidates);
        }
        program_free(program);
    }
    for (uint32_t i = 0; ok && candidates->count && i < scene->pipelines.count; i++) {
        const refract_pipeline_info info = scene_pipeline_info(&modules, i, &options);
        refract_translation translation = {0};
        ok = PLUGIN_CALL(plugin, problem, translate, coverage->profile, &info, &translation) &&
             PLUGIN_CALL(plugin, problem, translation_destroy, translation);
    }
    scene_modules_free(&modules);
    return ok;
}

static bool is_expectation(const Scene *scene, uint32_t line) {
    bool found = false;
    for (uint32_t i = 0; i < scene->commands.count; i++) {
        found |= scene->commands.items[i].line == line &&
                 scene->commands.items[i].kind >= COMMAND_EXPECT_COLOR;
    }
    return found;
}

/* True if it missed an expectation, rather than passed or could not run. */
static bool misses(Coverage *coverage, const char *path, const char *text, Problem *problem) {

    Played played = {0};
    if (!play_on_reference(&played, &coverage->plugin, path, text, &options, problem) &&
        problem->feature) {
        problem_clear(problem);
        player_run(&(PlayerInfo){.scene = played.scene,
                                 .plugin = &coverage->plugin,
                                 .device = coverage->device,
                                 .options = options},
                   problem);
    }
    const bool missed =
        played.scene && problem->message && is_expectation(played.scene, problem->line);
    played_free(&played);
    return missed;
}

/* An instruction that gives a constant of that type: all zeros, or not. */
static void put_constant(FILE *text, uint32_t type, bool is_zero) {
    const Shape shape = shape_of(type);
    const uint64_t bits = is_zero ? 0 : UINT64_C(0x3f2a3b2b3f2c3b2d) & low_bits(shape.width);
    const Term constant = immediate(type + 1 - shape.count, bits);
    if (shape.count == 1) {
        fprintf(text, " Select%s true, %s, %s", type_name(type), constant.text, constant.text);
        return;
    }
    fprintf(text, " CompositeConstruct%s", type_name(type));
    for (uint32_t i = 0; i < shape.count; i++) {
        fprintf(text, "%s %s", i ? "," : "", constant.text);
    }
}

static char *spoil(const char *original, Candidate candidate, bool is_zero) {
    const char *start = original;
    for (uint32_t line = 1; line < candidate.line; line++) {
        start = strchrnul(start, '\n') + 1;
    }
    char *spoiled = NULL;
    size_t bytes = 0;
    FILE *text = open_memstream(&spoiled, &bytes);
    const size_t name = strcspn(start, "=\n");
    const bool has_result = candidate.type != REFRACT_TYPE_VOID && start[name] == '=';
    fwrite(original, 1, (size_t)(start - original) + (has_result ? name + 1 : 0), text);
    if (has_result) {
        put_constant(text, candidate.type, is_zero);
    }
    fputs(strchrnul(start, '\n'), text);
    fclose(text);
    return spoiled;
}

static bool is_checked(Coverage *coverage, const char *path, const char *text,
                       Candidate candidate) {
    /* No outcome can be relied on to show that one of these is missing; they need only run. */
    bool missed = candidate.opcode == REFRACT_OP_WorkgroupMemoryBarrier ||
                  candidate.opcode == REFRACT_OP_DeviceMemoryBarrier ||
                  candidate.opcode == REFRACT_OP_BeginInterlock ||
                  candidate.opcode == REFRACT_OP_EndInterlock;
    for (int is_zero = 0; !missed && is_zero <= (candidate.type != REFRACT_TYPE_VOID); is_zero++) {
        Problem problem = {0};
        char *spoiled = spoil(text, candidate, is_zero);
        missed = misses(coverage, path, spoiled, &problem);
        problem_clear(&problem);
        free(spoiled);
    }
    return missed;
}

static void examine(Coverage *coverage, const char *path) {
    Problem problem = {0};
    Candidates candidates = {0};
    size_t bytes = 0;
    char *text = file_read(path, &bytes, &problem);
    Scene *scene = text ? scene_parse(path, text, bytes, &problem) : NULL;
    if (scene && !scene->plain_glsl && survey(coverage, scene, &candidates, &problem) &&
        candidates.count) {
        misses(coverage, path, text, &problem);
    }
    for (uint32_t i = 0; i < candidates.count; i++) {
        const uint32_t opcode = candidates.items[i].opcode;
        if (!problem.message && !coverage->proven[opcode]) {
            coverage->proven[opcode] = is_checked(coverage, path, text, candidates.items[i]);
        } else if (problem.feature && !coverage->lacking[opcode]) {
            coverage->lacking[opcode] = format_text("%s", problem.feature);
        }
    }
    problem_clear(&problem);
    free(candidates.items);
    scene_free(scene);
    free(text);
}

/* True if no opcode is left without a scene. */
static bool report(Coverage *coverage) {
    uint32_t proven = 0;
    uint32_t refused = 0;
    uint32_t all = 0;
    for (uint32_t opcode = 1; opcode < OPERATION_END; opcode++) {
        if (!is_operation(opcode)) {
            continue;
        }
        all++;
        const char *name = signature_of(opcode)->name;
        if (coverage->proven[opcode]) {
            proven++;
        } else if (coverage->lacking[opcode]) {
            refused++;
            printf("%s: this driver cannot run its scenes, which need %s\n", name,
                   coverage->lacking[opcode]);
        } else {
            printf("%s: no passing scene checks it with run-time operands\n", name);
        }
        free(coverage->lacking[opcode]);
    }
    printf("%u of %u opcodes are checked, and %u more cannot run here\n", proven, all, refused);
    return proven + refused == all;
}

int main(int argc, char **argv) {
    static Coverage coverage;
    Plugin *plugin = &coverage.plugin;
    const refract_device_info info = {.size = sizeof info,
                                      .get_proc_address = context_get_proc_address};
    Problem problem = {0};
    Strings paths = {0};
    Context *context = context_create(NULL, &problem);
    bool ok = context && plugin_open(plugin, NULL, &problem) &&
              PLUGIN_CALL(plugin, &problem, device_create, &info, &coverage.device) &&
              PLUGIN_CALL(plugin, &problem, device_probe, coverage.device) &&
              PLUGIN_CALL(plugin, &problem, device_get_profile, coverage.device, &coverage.profile);
    for (int i = 1; ok && i < argc; i++) {
        ok = files_find(argv[i], ".scene", &paths, &problem);
    }
    for (uint32_t i = 0; ok && i < paths.count; i++) {
        examine(&coverage, paths.items[i]);
    }
    if (!ok) {
        problem_print(&problem, stderr);
    }
    ok = ok && report(&coverage);
    problem_clear(&problem);
    strings_free(&paths);
    plugin_close(plugin);
    context_destroy(context);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
