/* refract cache: looks into a cache folder, and looks after it. */
#include "cli/batch.h"
#include "cli/commands.h"
#include "common/child.h"
#include "common/worker_pool.h"

#include <inttypes.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_CACHE_WORKERS = 64, USUAL_CACHE_WORKERS = 8 };

typedef struct Errand {
    Session session;
    refract_cache cache;
    char **operands; /* after the folder */
    int operand_count;
    uint64_t max_bytes, workers, least_version, unused_days;
    bool binaries;
} Errand;

static bool open_cache(Errand *errand, const char *folder, bool may_be_new, refract_cache *cache,
                       Problem *problem) {
    struct stat status;
    if (!may_be_new && (stat(folder, &status) != 0 || !S_ISDIR(status.st_mode))) {
        return problem_raise(problem, "there is no cache folder '%s'", folder);
    }
    const refract_cache_info info = {sizeof info, .folder = folder, .max_bytes = errand->max_bytes};
    return PLUGIN_CALL(&errand->session.plugin, problem, cache_open, &info, cache);
}

/* A key is any bytes, and may have come from a stranger: none may reach the terminal as it is. */
static void print_key(refract_bytes key) {
    for (const uint8_t *at = key.data; at < (const uint8_t *)key.data + key.count; at++) {
        if (*at < ' ' || *at > '~' || *at == '\\') {
            printf("\\x%02x", *at);
        } else {
            putchar(*at);
        }
    }
}

static void print_entry(const Plugin *plugin, const refract_cache_entry *entry) {
    refract_bytes key;
    refract_bytes user_data;
    plugin->api->blob_bytes(plugin->instance, entry->key, &key);
    plugin->api->blob_bytes(plugin->instance, entry->user_data, &user_data);
    print_key(key);
    printf("\t%" PRIu64 "\t%" PRIu64 "\t%" PRIu64, entry->version, entry->stored_bytes,
           user_data.count);
    char separator = '\t';
    for (uint32_t stage = 0; stage < REFRACT_STAGE_COUNT; stage++) {
        if (entry->stages >> stage & 1) {
            printf("%c%s", separator, scene_stage_names[stage]);
            separator = ',';
        }
    }
    putchar('\n');
    plugin->api->blob_destroy(plugin->instance, entry->key);
    plugin->api->blob_destroy(plugin->instance, entry->user_data);
}

static bool list(Errand *errand, Problem *problem) {
    Plugin *plugin = &errand->session.plugin;
    uint32_t count;
    if (!PLUGIN_CALL(plugin, problem, cache_list, errand->cache, &count)) {
        return false;
    }
    puts("key\tversion\tbytes\tuser bytes\tstages");
    uint32_t unreadable = 0;
    for (uint32_t index = 0; index < count; index++) {
        refract_cache_entry entry = {.size = sizeof entry};
        const refract_status status =
            plugin->api->cache_entry(plugin->instance, errand->cache, index, &entry);
        if (status == REFRACT_ERROR_NOT_FOUND) {
            unreadable++;
        } else if (plugin_check(plugin, status, problem)) {
            print_entry(plugin, &entry);
        } else {
            return false;
        }
    }
    if (unreadable) {
        fprintf(stderr, "refract: %u more could not be read; 'cache verify' says why\n",
                unreadable);
    }
    return true;
}

static void print_contents(const refract_cache_report *report) {
    printf("%u entries, %u binaries, %" PRIu64 " bytes", report->entries, report->binaries,
           report->bytes);
    if (report->newer) {
        printf("; %u files are from a later release", report->newer);
    }
    putchar('\n');
}

static bool verify(Errand *errand, Problem *problem) {
    refract_cache_report report = {.size = sizeof report};
    if (!PLUGIN_CALL(&errand->session.plugin, problem, cache_verify, errand->cache, &report)) {
        return false;
    }
    print_contents(&report);
    return !report.damaged ||
           problem_raise(problem, "%u files are damaged; 'cache prune' removes them",
                         report.damaged);
}

static bool add_scenes(Errand *errand, uint32_t *failures, Problem *problem) {
    const Options scenes = {.operands = errand->operands, .operand_count = errand->operand_count};
    Strings paths = {0};
    const bool found = find_scenes(&scenes, &paths, problem);
    if (found) {
        store_scenes(&errand->session, &paths, errand->cache, failures);
    }
    strings_free(&paths);
    return found;
}

static bool compile_entries(Errand *errand, uint32_t *failures, Problem *problem) {
    const refract_warmup_info info = {
        .size = sizeof info,
        .flags = REFRACT_WARMUP_ANY_VERSION | REFRACT_WARMUP_BINARIES_ONLY,
        .cache = errand->cache,
    };
    refract_progress progress;
    const atomic_bool *interrupted = interrupts_catch();
    if (!warm_cache(&errand->session, &info, interrupted, &progress, problem)) {
        return false;
    }
    printf("%u ready (%u from binaries), %u failed, %u skipped\n", progress.ready,
           progress.from_binary, progress.failed, progress.skipped);
    *failures += progress.failed;
    return !*interrupted || problem_raise(problem, "interrupted; what was ready is kept");
}

static bool warm(Errand *errand, Problem *problem) {
    Session *session = &errand->session;
    WorkerPool *pool = worker_pool_start(&session->plugin, session->device, session->context,
                                         (uint32_t)errand->workers, problem);
    uint32_t failures = 0;
    const bool warmed = pool && add_scenes(errand, &failures, problem) &&
                        compile_entries(errand, &failures, problem);
    worker_pool_stop(pool);
    return warmed && (!failures || problem_raise(problem, "%u could not be compiled", failures));
}

static bool merge(Errand *errand, Problem *problem) {
    for (int index = 0; index < errand->operand_count; index++) {
        refract_cache source = {0};
        refract_cache_report report = {.size = sizeof report};
        if (!open_cache(errand, errand->operands[index], false, &source, problem) ||
            !PLUGIN_CALL(&errand->session.plugin, problem, cache_merge, errand->cache, source,
                         &report)) {
            return false;
        }
        printf("%s: %u of %u entries added, %u damaged, %u from a later release\n",
               errand->operands[index], report.changed, report.entries, report.damaged,
               report.newer);
    }
    return true;
}

static bool prune(Errand *errand, Problem *problem) {
    const uint64_t day = 24 * 60 * 60;
    const refract_prune_info info = {
        .size = sizeof info,
        .flags = errand->binaries ? REFRACT_PRUNE_BINARIES : 0,
        .least_version = errand->least_version,
        .unused_seconds = errand->unused_days > UINT64_MAX / day ? 0 : errand->unused_days * day,
    };
    refract_cache_report report = {.size = sizeof report};
    if (!PLUGIN_CALL(&errand->session.plugin, problem, cache_prune, errand->cache, &info,
                     &report)) {
        return false;
    }
    printf("%u files removed; left: ", report.changed);
    print_contents(&report);
    return true;
}

typedef struct Action {
    const char *name;
    bool (*run)(Errand *errand, Problem *problem);
    SessionKind kind;
    Usage usage;
} Action;

static int run_action(const Action *action, Errand *errand, int argc, char **argv) {
    Options options = options_parse(&action->usage, argc, argv);
    if (errand->workers > MOST_CACHE_WORKERS) {
        usage_fail(&action->usage, "--workers takes at most %d", MOST_CACHE_WORKERS);
    }
    errand->operands = options.operands + 1;
    errand->operand_count = options.operand_count - 1;
    Problem problem = {0};
    /* With further operands there is something to put in a new cache. */
    if (session_open(&errand->session, &options, action->kind, &problem) &&
        open_cache(errand, options.operands[0], errand->operand_count > 0, &errand->cache,
                   &problem)) {
        action->run(errand, &problem);
    }
    session_close(&errand->session);
    options_free(&options);
    return exit_status(&problem);
}

int cache_command(int argc, char **argv) {
    const long cores = sysconf(_SC_NPROCESSORS_ONLN);
    Errand errand = {.workers = cores > 0 && cores < USUAL_CACHE_WORKERS ? (uint64_t)cores
                                                                         : USUAL_CACHE_WORKERS};
    const Option cap = {"max-bytes", "N", "keep the cache within this size",
                        .number = &errand.max_bytes};
    const Option for_warm[] = {
        {"workers", "N", "threads with a shared context each (one a core, up to 8)",
         .number = &errand.workers},
        cap,
        {0},
    };
    const Option for_merge[] = {cap, {0}};
    const Option for_prune[] = {
        {"binaries", NULL, "remove all program binaries", .flag = &errand.binaries},
        {"least-version", "N", "remove entries of a lower version",
         .number = &errand.least_version},
        {"unused-days", "N", "remove what has not been used for this long",
         .number = &errand.unused_days},
        cap,
        {0},
    };
    const Action actions[] = {
        {"list",
         list,
         SESSION_NO_DRIVER,
         {"cache list FOLDER", "Prints a line for each entry.", NULL, 0, 1, 1}},
        {"verify",
         verify,
         SESSION_NO_DRIVER,
         {"cache verify FOLDER", "Reads every file, and names those that are damaged.", NULL, 0, 1,
          1}},
        {"warm",
         warm,
         SESSION_DRIVER,
         {"cache warm [OPTION...] FOLDER [SCENE...]",
          "Adds the scenes' pipelines, and compiles every entry for this driver.", for_warm,
          OPTIONS_PIPELINE, 1, -1}},
        {"merge",
         merge,
         SESSION_NO_DRIVER,
         {"cache merge [OPTION...] FOLDER SOURCE...", "Adds the entries of other caches.",
          for_merge, 0, 2, -1}},
        {"prune",
         prune,
         SESSION_NO_DRIVER,
         {"cache prune [OPTION...] FOLDER",
          "Removes damaged files and what the options say, and shrinks old entries.", for_prune, 0,
          1, 1}},
    };
    const Usage usage = {.synopsis = "cache list|verify|warm|merge|prune [OPTION...] FOLDER"};
    if (argc < 2) {
        usage_fail(&usage, "say what to do with the cache");
    }
    if (strcmp(argv[1], "--help") == 0 || strcmp(argv[1], "-h") == 0) {
        printf("usage: refract %s\n\nMaintains a disk cache.\n\n", usage.synopsis);
        for (size_t index = 0; index < COUNT_OF(actions); index++) {
            printf("  %-8s%s\n", actions[index].name, actions[index].usage.description);
        }
        puts("\n'refract cache ACTION --help' lists an action's options.");
        return EXIT_SUCCESS;
    }
    if (strcmp(argv[1], "--version") == 0) {
        print_version();
        return EXIT_SUCCESS;
    }
    Problem problem = {0};
    const int row = keyword_require(KEYWORDS(actions), argv[1], "cache action", &problem);
    if (row < 0) {
        usage_fail(&usage, "%s", problem.message);
    }
    return run_action(&actions[row], &errand, argc - 1, argv + 1);
}
