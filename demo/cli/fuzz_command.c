/* refract fuzz: random programs on the driver, against the reference. */
#include "cli/commands.h"
#include "cli/progress.h"
#include "cli/session.h"
#include "cli/work.h"
#include "common/files.h"
#include "fuzz/program.h"

#include <inttypes.h>
#include <stdlib.h>

typedef enum Trial { TRIAL_REFERENCE, TRIAL_OPTIMISED, TRIAL_UNOPTIMISED } Trial;

/* If the interpreter declines more of the programs than this, too little of it has been tried. */
enum { MOST_SKIPPED_PERCENT = 10 };

/* What a child tells this process. */
typedef struct Findings {
    bool usable[OPERATION_END];
    /* Of the latest program. */
    bool reached[OPERATION_END];
    Trial last_trial;
    bool was_interpreted; /* in that trial */
    bool is_unsaved;      /* though it should have been */
} Findings;

typedef struct Campaign {
    Options options;
    uint64_t seed, count, length, jobs;
    const char *folder;
    bool keeps_all, skips_unoptimised;
    Findings findings;
    bool reached[OPERATION_END]; /* by a program that matched */
    uint32_t passed, failed, skipped;
    uint32_t lost_item;
    /* A child's. */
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

/* Gives what the interpreter must then pass, for the caller to free; or null with a problem. */
static char *run_compiled(PlayerInfo info, const RandomProgram *program, Problem *problem) {
    info.options.interpreted_stages = 0;
    Player *player = player_create(&info, problem);
    char *text = NULL;
    if (player && scene_play(info.scene, player_executor(player), problem)) {
        text = program->stage == REFRACT_STAGE_VERTEX
                   ? program_expect_same_bits(program->text, info.scene, player_executor(player),
                                              problem)
                   : format_text("%s", program->text);
    }
    player_destroy(player);
    return text;
}

/* After a mismatch, the program's text is the one that shows it. */
static bool run_trial(Campaign *campaign, PlayerInfo info, RandomProgram *program,
                      Problem *problem) {
    if (program->stage == REFRACT_STAGE_COMPUTE) {
        return player_run(&info, problem);
    }
    char *text = run_compiled(info, program, problem);
    campaign->findings.was_interpreted = text != NULL;
    Scene *scene = text ? scene_parse(info.scene->path, text, strlen(text), problem) : NULL;
    info.scene = scene;
    info.options.interpreted_stages = 1U << program->stage;
    const bool passed = scene && player_run(&info, problem);
    scene_free(scene);
    if (text && !passed) {
        free(program->text);
        program->text = text;
    } else {
        free(text);
    }
    return passed;
}

/* Optimised, unless the options say -O0, and then at -O0. Says which came last. */
static Trial run_on_driver(Campaign *campaign, const Scene *scene, RandomProgram *program,
                           Problem *problem) {
    PlayerInfo info = session_player_info(&campaign->session, scene);
    if (!(info.options.flags & REFRACT_PIPELINE_UNOPTIMISED) &&
        (!run_trial(campaign, info, program, problem) || campaign->skips_unoptimised)) {
        return TRIAL_OPTIMISED;
    }
    info.options.flags |= REFRACT_PIPELINE_UNOPTIMISED;
    run_trial(campaign, info, program, problem);
    return TRIAL_UNOPTIMISED;
}

static void run_program(void *user, uint32_t item, Problem *problem) {
    Campaign *campaign = user;
    Findings *findings = &campaign->findings;
    char *path = scene_path(campaign, item);
    progress_show(item, (uint32_t)campaign->count, path_name(path));
    RandomProgram program;
    Scene *scene =
        fuzzer_generate(&campaign->fuzzer, campaign->seed + item, path, &program, problem)
            ? scene_parse(path, program.text, strlen(program.text), problem)
            : NULL;
    findings->was_interpreted = false;
    findings->last_trial =
        scene ? run_on_driver(campaign, scene, &program, problem) : TRIAL_REFERENCE;
    scene_free(scene);
    for (uint32_t opcode = 0; opcode < OPERATION_END; opcode++) {
        findings->reached[opcode] = !problem->message && program.report.reached[opcode];
    }
    const bool failed = problem->message && !problem->feature;
    findings->is_unsaved = (failed || campaign->keeps_all) && !save(campaign, path, program.text);
    free(program.text);
    free(path);
}

static Fuzzer create_fuzzer(const Campaign *campaign, Plugin *plugin) {
    Fuzzer fuzzer = fuzzer_create(plugin, &campaign->options.pipeline);
    fuzzer.length = (uint32_t)campaign->length;
    return fuzzer;
}

static bool open_session(void *user, Problem *problem) {
    Campaign *campaign = user;
    Session *session = &campaign->session;
    if (!session_open(session, &campaign->options, SESSION_DRIVER, problem)) {
        return false;
    }

    campaign->fuzzer = create_fuzzer(campaign, &session->plugin);
    for (uint32_t i = 0; i < campaign->fuzzer.opcodes.count; i++) {
        campaign->findings.usable[campaign->fuzzer.opcodes.items[i]] = true;
    }
    return true;
}

static void close_session(void *user) {
    Campaign *campaign = user;
    fuzzer_free(&campaign->fuzzer);
    session_close(&campaign->session);
}

static void carry_campaign(Parcel *parcel, void *user) {
    const Campaign *campaign = user;
    options_carry(parcel, &campaign->options);
    carry_text(parcel, &campaign->folder);
}

static void save_lost_program(void *user, uint32_t item, Problem *problem) {
    (void)item;
    const Campaign *campaign = user;
    Plugin plugin = {0};
    if (plugin_open(&plugin, NULL, problem)) {
        char *path = scene_path(campaign, campaign->lost_item);
        Fuzzer fuzzer = create_fuzzer(campaign, &plugin);
        RandomProgram program;
        fuzzer_generate(&fuzzer, campaign->seed + campaign->lost_item, path, &program, problem);
        save(campaign, path, program.text);
        free(program.text);
        fuzzer_free(&fuzzer);
        free(path);
    }
    plugin_close(&plugin);
}

/* A program that went down with its child is generated again in another, since the generator may
 * have been the cause. */
static void recover_program(Campaign *campaign, uint32_t item) {
    campaign->lost_item = item;
    const Work work = {.user = campaign,
                       .user_bytes = sizeof *campaign,
                       .carry = carry_campaign,
                       .item_count = 1,
                       .jobs = 1,
                       .seconds = campaign->options.seconds,
                       .run = save_lost_program};
    Problem problem = {0};
    if (!work_run(&work, &problem)) {
        fprintf(stderr, "refract: cannot generate the program again: %s\n", problem.message);
    }
    problem_clear(&problem);
}

static void report_program(void *user, uint32_t item, bool is_lost, Problem *problem) {
    static const char *const trials[] = {[TRIAL_REFERENCE] = "on the reference: ",
                                         [TRIAL_OPTIMISED] = "optimised: ",
                                         [TRIAL_UNOPTIMISED] = "at -O0: "};
    Campaign *campaign = user;
    const Findings *findings = &campaign->findings;
    if (problem->message) {
        char *path = scene_path(campaign, item);
        progress_hide();
        problem_locate(problem, path, 0);
        printf("%s %s%s", problem->feature ? "SKIP" : "FAIL",
               !is_lost && findings->was_interpreted ? "interpreted, " : "",
               is_lost ? "" : trials[findings->last_trial]);
        problem_print(problem, stdout);
        fflush(stdout);
        free(path);
    }
    if (is_lost) {
        campaign->failed++;
        recover_program(campaign, item);
        return;
    }
    for (uint32_t opcode = 0; opcode < OPERATION_END; opcode++) {
        campaign->reached[opcode] |= findings->reached[opcode];
    }
    if (findings->is_unsaved || (problem->message && !problem->feature)) {
        campaign->failed++;
    } else if (problem->message) {
        campaign->skipped++;
    } else {
        campaign->passed++;
    }
}

static void print_coverage(const Campaign *campaign) {
    enum { MOST_NAMES = 20 };
    const Findings *findings = &campaign->findings;
    uint32_t usable = 0;
    uint32_t reached = 0;
    for (uint32_t opcode = 0; opcode < OPERATION_END; opcode++) {
        usable += findings->usable[opcode];
        reached += findings->usable[opcode] && campaign->reached[opcode];
    }
    printf("%u of %u %s opcodes reached", reached, usable,
           campaign->options.pipeline.interpreted_stages ? "interpretable" : "compute");
    const char *separator = "; not ";
    for (uint32_t opcode = 0; usable - reached <= MOST_NAMES && opcode < OPERATION_END; opcode++) {
        if (findings->usable[opcode] && !campaign->reached[opcode]) {
            printf("%s%s", separator, signature_of(opcode)->name);
            separator = ", ";
        }
    }
    putchar('\n');
}

static int run_campaign(Campaign *campaign) {
    const Work work = {
        .user = campaign,
        .user_bytes = sizeof *campaign,
        .carry = carry_campaign,
        .item_count = (uint32_t)campaign->count,
        .jobs = (uint32_t)campaign->jobs,
        .seconds = campaign->options.seconds,
        .result = &campaign->findings,
        .result_bytes = sizeof campaign->findings,
        .open = open_session,
        .run = run_program,
        .close = close_session,
        .report = report_program,
    };
    Problem problem = {0};
    const bool finished = work_run(&work, &problem);
    progress_hide();
    const int status = exit_status(&problem);
    if (finished) {
        print_coverage(campaign);
    }
    printf("%u passed, %u failed, %u skipped\n", campaign->passed, campaign->failed,
           campaign->skipped);
    const bool skipped_too_many =
        campaign->options.pipeline.interpreted_stages &&
        100 * (uint64_t)campaign->skipped > MOST_SKIPPED_PERCENT * campaign->count;
    if (skipped_too_many) {
        fprintf(stderr, "refract: over %d%% of the programs were skipped\n", MOST_SKIPPED_PERCENT);
    }
    const bool passed = campaign->passed && !campaign->failed && !skipped_too_many;
    return status == EXIT_SUCCESS && !passed ? EXIT_FAILURE : status;
}

int fuzz_command(int argc, char **argv) {
    setenv("REFRACT_VALIDATE", "1", true);
    Campaign campaign = {
        .seed = 1, .count = 100, .length = LEAST_INSTRUCTIONS, .jobs = 1, .folder = "."};
    const Option own[] = {
        {"seed", "N", "the first program's number (1)", .number = &campaign.seed},
        {"count", "N", "how many programs to run (100)", .number = &campaign.count},
        {"length", "N", "the fewest instructions in a program (100)", .number = &campaign.length},
        {"out", "DIR", "where to save each mismatch as a scene (.)", .text = &campaign.folder},
        {"optimised-only", NULL, "skip the run at -O0", .flag = &campaign.skips_unoptimised},
        {"keep", NULL, "save the programs that match too", .flag = &campaign.keeps_all},
        {"jobs", "N", "child processes; 0 runs in this one (1)", 'j', .number = &campaign.jobs},
        {0},
    };
    const Usage usage = {
        .synopsis = "fuzz [OPTION...]",
        .description =
            "Compares the driver, optimised and at -O0, with the reference on random programs.\n"
            "They are compute programs, or those of the stages that are interpreted.",
        .options = own,
        .shared = OPTIONS_PIPELINE | OPTIONS_INTERPRET | OPTIONS_TIME_LIMIT,
    };
    campaign.options = options_parse(&usage, argc, argv);
    if (!campaign.count || campaign.count > INT32_MAX) {
        usage_fail(&usage, "--count is from 1 to %d", INT32_MAX);
    }
    if (campaign.length < LEAST_INSTRUCTIONS || campaign.length > MOST_INSTRUCTIONS) {
        usage_fail(&usage, "--length is from %d to %d", LEAST_INSTRUCTIONS, MOST_INSTRUCTIONS);
    }
    if (campaign.jobs > MOST_JOBS) {
        usage_fail(&usage, "--jobs is at most %d", MOST_JOBS);
    }
    const int status = run_campaign(&campaign);
    options_free(&campaign.options);
    return status;
}
