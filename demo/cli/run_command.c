/* refract run: plays scenes and checks their expectations. */
#include "cli/commands.h"
#include "cli/progress.h"
#include "cli/reprint.h"
#include "cli/session.h"
#include "cli/statistics.h"
#include "cli/work.h"
#include "common/files.h"
#include "reference/executor.h"

#include <stdlib.h>

typedef struct Run {
    Options options;
    Strings paths, pictures;
    const char *png_folder;
    bool reprint, verbose, no_skips, compile_only;
    uint32_t passed, skipped;
    bool is_checked; /* of the scene that was run last */
    Session session; /* a child's */
} Run;

static Executor *create_executor(Session *session, const Scene *scene, Problem *problem) {
    if (session->options->reference) {
        return reference_create(&session->plugin, scene, &session->options->pipeline, problem);
    }
    const PlayerInfo info = session_player_info(session, scene);
    Player *player = player_create(&info, problem);
    return player ? player_executor(player) : NULL;
}

static bool is_taken(const Strings *paths, const char *path) {
    const Keywords taken = {paths->items, paths->count, sizeof *paths->items};
    return keyword_find(taken, path) >= 0;
}

/* NAME.png; and NAME.2.png and so on where that is taken. Only a file's own name counts, so no
 * scene reaches outside the folder. */
static void name_pictures(Run *run) {
    for (uint32_t item = 0; run->png_folder && item < run->paths.count; item++) {
        const char *name = path_name(run->paths.items[item]);
        const char *dot = strrchr(name, '.');
        const int stem = (int)(dot && dot > name ? (size_t)(dot - name) : strlen(name));
        char *path = format_text("%s/%.*s.png", run->png_folder, stem, name);
        for (uint32_t number = 2; is_taken(&run->pictures, path); number++) {
            free(path);
            path = format_text("%s/%.*s.%u.png", run->png_folder, stem, name, number);
        }
        ARRAY_APPEND(run->pictures) = path;
    }
}

static void save_picture(const Run *run, uint32_t item, const Scene *scene, Executor *executor,
                         Problem *problem) {
    const SceneTexture *texture = scene_picture(scene);
    if (!texture) {
        return;
    }
    uint8_t *picture = scene_read_picture(scene, scene->picture, executor, problem);
    if (picture) {
        file_write_png(run->pictures.items[item], picture, texture->width, texture->height,
                       problem);
    }
    free(picture);
}

static void play(Run *run, uint32_t item, const Scene *scene, Problem *problem) {
    if (run->reprint && !scene->plain_glsl && !check_reprint(&run->session, scene, problem)) {
        return;
    }
    if (run->compile_only) {
        statistics_gather(&run->session, scene, &(Statistics){0}, problem);
        return;
    }
    Executor *executor = create_executor(&run->session, scene, problem);
    if (!executor) {
        return;
    }
    scene_play(scene, executor, problem);
    /* The picture of a failure is the one that people want to see. */
    if (run->png_folder && !problem->feature) {
        save_picture(run, item, scene, executor, problem);
    }
    executor->destroy(executor);
}

static void print_problem(const char *verdict, const char *path, Problem *problem) {
    progress_hide();
    problem_locate(problem, problem->file ? problem->file : path, 0);
    printf("%s ", verdict);
    problem_print(problem, stdout);
}

static void report_scene(void *user, uint32_t item, bool is_lost, Problem *problem) {
    (void)is_lost;
    Run *run = user;
    const char *path = run->paths.items[item];
    if (problem->message) {
        const bool is_skipped = problem->feature && !run->no_skips;
        run->skipped += is_skipped;
        print_problem(is_skipped ? "SKIP" : "FAIL", path, problem);
    } else {
        run->passed++;
        progress_hide();
        if (!run->is_checked) {
            print_inert(stdout, "UNCHECKED %s: it ran, but expects nothing", path);
            putchar('\n');
        } else if (run->verbose) {
            printf("PASS %s\n", path);
        }
    }
    fflush(stdout);
}

static void run_scene(void *user, uint32_t item, Problem *problem) {
    Run *run = user;
    progress_show(item, run->paths.count, run->paths.items[item]);
    Scene *scene = scene_open(run->paths.items[item], run->options.pipeline.imports, problem);
    if (scene) {
        run->is_checked = run->compile_only || scene_checks_anything(scene);
        play(run, item, scene, problem);
    }
    scene_free(scene);
}

static bool open_session(void *user, Problem *problem) {
    Run *run = user;
    return session_open(&run->session, &run->options,
                        run->options.reference ? SESSION_NO_DRIVER : SESSION_DRIVER, problem);
}

static void close_session(void *user) {
    session_close(&((Run *)user)->session);
}

static void carry_run(Parcel *parcel, void *user) {
    const Run *run = user;
    options_carry(parcel, &run->options);
    carry_strings(parcel, &run->paths);
    carry_strings(parcel, &run->pictures);
    carry_text(parcel, &run->png_folder);
}

static int run_all(Run *run, uint32_t jobs) {
    Problem problem = {0};
    uint32_t unreadable = 0;
    for (int index = 0; index < run->options.operand_count; index++) {
        const char *operand = run->options.operands[index];
        if (!files_find(operand, ".scene", &run->paths, &problem)) {
            print_problem("FAIL", operand, &problem);
            problem_clear(&problem);
            unreadable++;
        }
    }
    name_pictures(run);
    const Work work = {
        .user = run,
        .user_bytes = sizeof *run,
        .carry = carry_run,
        .item_count = run->paths.count,
        .jobs = jobs,
        .seconds = run->options.seconds,
        .result = &run->is_checked,
        .result_bytes = sizeof run->is_checked,
        .open = open_session,
        .run = run_scene,
        .close = close_session,
        .report = report_scene,
    };
    work_run(&work, &problem);
    /* Scenes that no child could run have failed too. */
    const uint32_t failed = unreadable + run->paths.count - run->passed - run->skipped;
    if (!failed && !run->passed) {
        problem_raise(&problem, "every scene was skipped, so nothing was checked");
    }
    progress_hide();
    const int status = exit_status(&problem);
    printf("%u passed, %u failed, %u skipped\n", run->passed, failed, run->skipped);
    return status == EXIT_SUCCESS && failed ? EXIT_FAILURE : status;
}

int run_command(int argc, char **argv) {
    Run run = {0};
    uint64_t jobs = 1;
    const Option own[] = {
        {"png", "DIR", "save each scene's picture there", .text = &run.png_folder},
        {"reprint", NULL, "also check that printed and parsed modules give the same code",
         .flag = &run.reprint},
        {"compile-only", NULL, "make every draw, but check no expectation",
         .flag = &run.compile_only},
        {"no-skips", NULL, "count a skipped scene as failed", .flag = &run.no_skips},
        {"jobs", "N", "child processes; 0 runs in this one, for a debugger (1)", 'j',
         .number = &jobs},
        {"verbose", NULL, "also list the scenes that pass", 'v', .flag = &run.verbose},
        {0},
    };
    const Usage usage = {
        .synopsis = "run [OPTION...] PATH...",
        .description = "Runs scenes, or all those below a folder, and checks what they expect. A "
                       "fragment shader in GLSL is a scene too.",
        .options = own,
        .shared = OPTIONS_IMPORT | OPTIONS_PIPELINE | OPTIONS_INTERPRET | OPTIONS_REFERENCE |
                  OPTIONS_TIME_LIMIT,
        .least_operands = 1,
        .most_operands = -1,
    };
    run.options = options_parse(&usage, argc, argv);
    if (jobs > MOST_JOBS) {
        usage_fail(&usage, "--jobs is at most %d", MOST_JOBS);
    }
    if (run.compile_only && (run.options.reference || run.png_folder)) {
        usage_fail(&usage, "--compile-only needs a driver, and gives no picture");
    }
    if (run.compile_only) {
        statistics_prepare(false);
    }
    Problem problem = {0};
    const int status = !run.png_folder || folder_make(run.png_folder, &problem)
                           ? run_all(&run, (uint32_t)jobs)
                           : exit_status(&problem);
    strings_free(&run.paths);
    strings_free(&run.pictures);
    options_free(&run.options);
    return status;
}
