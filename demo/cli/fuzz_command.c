/* refract fuzz: random programs on the driver, against the reference. */
#include "cli/commands.h"
#include "cli/progress.h"
#include "cli/session.h"
#include "cli/workers.h"
#include "common/files.h"
#include "fuzz/program.h"

#include <errno.h>
#include <inttypes.h>
#include <sys/mman.h>

/* What the workers find out, in memory that they share with this process. */
typedef struct Findings {
    atomic_uint warp_width;
    atomic_bool usable[OPERATION_END];  /* in a compute shader */
    atomic_bool reached[OPERATION_END]; /* by a program that matched */
} Findings;

typedef struct Campaign {
    Options options;
    uint64_t seed, count, length, jobs;
    const char *folder;
    bool keeps_all, skips_unoptimised;
    Findings *findings;
    /* A worker's. */
    Session session;
    Fuzzer fuzzer;
} Campaign;

static char *scene_path(const Campaign *campaign, uint32_t item) {
    return format_text("%s/fuzz-%" PRIu64 ".scene", campaign->folder, campaign->seed + item);
}

static bool save(const Campaign *campaign, const char *path, const char *text) {
    Problem problem = {0};
    const bool saved =
        folder_make(campaign->folder, &problem) && file_write(path, text, strlen(text), &problem);
    exit_status(&problem);
    return saved;
}

/* Optimised, unless the options say -O0, and then at -O0. Gives how the last run was made. */
static const char *run_on_driver(Campaign *campaign, const Scene *scene, Problem *problem) {
    PlayerInfo info = session_player_info(&campaign->session, scene);
    if (!(info.options.flags & REFRACT_PIPELINE_UNOPTIMISED) &&
        (!player_run(&info, problem) || campaign->skips_unoptimised)) {
        return "optimised";
    }
    info.options.flags |= REFRACT_PIPELINE_UNOPTIMISED;
    player_run(&info, problem);
    return "at -O0";
}

static Verdict compare(Campaign *campaign, uint32_t item, const char *path,
                       RandomProgram *program) {
    Problem problem = {0};
    Scene *scene =
        fuzzer_generate(&campaign->fuzzer, campaign->seed + item, path, program, &problem)
            ? scene_parse(path, program->text, strlen(program->text), &problem)
            : NULL;
    const char *how = scene ? run_on_driver(campaign, scene, &problem) : "on the reference";
    scene_free(scene);
    if (!problem.message) {
        return VERDICT_PASSED;
    }
    const Verdict verdict = problem.feature ? VERDICT_SKIPPED : VERDICT_FAILED;
    progress_hide();
    problem_locate(&problem, path, 0);
    printf("%s %s: ", verdict == VERDICT_SKIPPED ? "SKIP" : "FAIL", how);
    problem_print(&problem, stdout);
    fflush(stdout);
    problem_clear(&problem);
    return verdict;
}

static Verdict run_program(void *user, uint32_t item) {
    Campaign *campaign = user;
    char *path = scene_path(campaign, item);
    progress_show(item, (uint32_t)campaign->count, path_name(path));
    RandomProgram program;
    Verdict verdict = compare(campaign, item, path, &program);
    for (uint32_t opcode = 0; verdict == VERDICT_PASSED && opcode < OPERATION_END; opcode++) {
        if (program.report.reached[opcode]) {
            campaign->findings->reached[opcode] = true;
        }
    }
    if ((verdict == VERDICT_FAILED || campaign->keeps_all) && !save(campaign, path, program.text)) {
        verdict = VERDICT_FAILED;
    }
    free(program.text);
    free(path);
    return verdict;
}

static Fuzzer create_fuzzer(const Campaign *campaign, Plugin *plugin) {
    const ReferenceOptions options = {campaign->options.pipeline, campaign->findings->warp_width};
    Fuzzer fuzzer = fuzzer_create(plugin, &options);
    fuzzer.length = (uint32_t)campaign->length;
    return fuzzer;
}

static bool open_worker(void *user, Problem *problem) {
    Campaign *campaign = user;
    Session *session = &campaign->session;
    if (!session_open(session, &campaign->options, SESSION_DRIVER, problem)) {
        return false;
    }
    campaign->findings->warp_width = reference_warp_width(&session->plugin, session->profile);
    campaign->fuzzer = create_fuzzer(campaign, &session->plugin);
    for (uint32_t i = 0; i < campaign->fuzzer.opcodes.count; i++) {
        campaign->findings->usable[campaign->fuzzer.opcodes.items[i]] = true;
    }
    return true;
}

static void close_worker(void *user) {
    Campaign *campaign = user;
    fuzzer_free(&campaign->fuzzer);
    session_close(&campaign->session);
}

/* The program went down with its worker, so it is generated again. */
static void report_crash(void *user, uint32_t item, const char *cause) {
    const Campaign *campaign = user;
    char *path = scene_path(campaign, item);
    progress_hide();
    printf("FAIL %s: the process that ran it ended: %s\n", path, cause);
    fflush(stdout);
    Plugin plugin = {0};
    Problem problem = {0};
    if (plugin_open(&plugin, NULL, &problem)) {
        Fuzzer fuzzer = create_fuzzer(campaign, &plugin);
        RandomProgram program;
        fuzzer_generate(&fuzzer, campaign->seed + item, path, &program, &problem);
        save(campaign, path, program.text);
        free(program.text);
        fuzzer_free(&fuzzer);
    }
    exit_status(&problem);
    plugin_close(&plugin);
    free(path);
}

static void print_coverage(const Findings *findings) {
    enum { MOST_NAMES = 20 };
    uint32_t usable = 0;
    uint32_t reached = 0;
    for (uint32_t opcode = 0; opcode < OPERATION_END; opcode++) {
        usable += findings->usable[opcode];
        reached += findings->reached[opcode];
    }
    printf("%u of %u compute opcodes reached", reached, usable);
    const char *separator = "; not ";
    for (uint32_t opcode = 0; usable - reached <= MOST_NAMES && opcode < OPERATION_END; opcode++) {
        if (findings->usable[opcode] && !findings->reached[opcode]) {
            printf("%s%s", separator, signature_of(opcode)->name);
            separator = ", ";
        }
    }
    putchar('\n');
}

static bool run_campaign(Campaign *campaign, Problem *problem) {
    campaign->findings =
        mmap(NULL, sizeof(Findings), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (campaign->findings == MAP_FAILED) {
        return problem_raise(problem, "cannot share memory: %s", strerror(errno));
    }
    const Work work = {.user = campaign,
                       .item_count = (uint32_t)campaign->count,
                       .worker_count = (uint32_t)campaign->jobs,
                       .open = open_worker,
                       .run = run_program,
                       .close = close_worker,
                       .crashed = report_crash};
    uint32_t verdicts[VERDICT_COUNT] = {0};
    const bool finished = workers_run(&work, verdicts, problem);
    progress_hide();
    if (finished) {
        print_coverage(campaign->findings);
    }
    printf("%u passed, %u failed, %u skipped\n", verdicts[VERDICT_PASSED], verdicts[VERDICT_FAILED],
           verdicts[VERDICT_SKIPPED]);
    munmap(campaign->findings, sizeof(Findings));
    return finished && verdicts[VERDICT_PASSED] && !verdicts[VERDICT_FAILED];
}

int fuzz_command(int argc, char **argv) {
    Campaign campaign = {
        .seed = 1, .count = 100, .length = LEAST_INSTRUCTIONS, .jobs = 1, .folder = "."};
    const Option own[] = {
        {"seed", "N", "the first program's number (1)", .number = &campaign.seed},
        {"count", "N", "how many programs to run (100)", .number = &campaign.count},
        {"length", "N", "the fewest instructions in a program (100)", .number = &campaign.length},
        {"out", "DIR", "where to save each mismatch as a scene (.)", .text = &campaign.folder},
        {"optimised-only", NULL, "skip the run at -O0", .flag = &campaign.skips_unoptimised},
        {"keep", NULL, "save the programs that match too", .flag = &campaign.keeps_all},
        {"jobs", "N", "worker processes; 0 runs in this one (1)", 'j', .number = &campaign.jobs},
        {0},
    };
    const Usage usage = {
        .synopsis = "fuzz [OPTION...]",
        .description =
            "Compares the driver, optimised and at -O0, with the reference on random programs.",
        .options = own,
        .shared = OPTIONS_PIPELINE,
    };
    campaign.options = options_parse(&usage, argc, argv);
    if (!campaign.count || campaign.count > INT32_MAX) {
        usage_fail(&usage, "--count is from 1 to %d", INT32_MAX);
    }
    if (campaign.length < LEAST_INSTRUCTIONS || campaign.length > MOST_INSTRUCTIONS) {
        usage_fail(&usage, "--length is from %d to %d", LEAST_INSTRUCTIONS, MOST_INSTRUCTIONS);
    }
    if (campaign.jobs > MOST_WORKERS) {
        usage_fail(&usage, "--jobs is at most %d", MOST_WORKERS);
    }
    Problem problem = {0};
    const bool passed = run_campaign(&campaign, &problem);
    options_free(&campaign.options);
    exit_status(&problem);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
