/* refract drivers: what --driver can pick. */
#include "cli/commands.h"
#include "cli/session.h"
#include "cli/work.h"
#include "common/hardware.h"

#include <glad/gl.h>
#include <stdlib.h>

typedef struct Inquiry {
    const char *name;
    Context *context; /* the child's */
    struct {
        uint32_t device_count;
        char description[1024];
    } found;
} Inquiry;

static void count_devices(void *user, uint32_t item, Problem *problem) {
    (void)item;
    (void)problem;
    ((Inquiry *)user)->found.device_count = context_device_count();
}

static void describe_driver(void *user, uint32_t item, Problem *problem) {
    (void)item;
    Inquiry *inquiry = user;
    inquiry->context = context_create(inquiry->name, problem);
    if (inquiry->context) {
        snprintf(inquiry->found.description, sizeof inquiry->found.description,
                 "%-9s %s; OpenGL %s", context_is_hardware() ? "hardware" : "software",
                 (const char *)glGetString(GL_RENDERER), (const char *)glGetString(GL_VERSION));
    }
}

static void close_driver(void *user) {
    context_destroy(((Inquiry *)user)->context);
}

static void print_problem(void *user, uint32_t item, bool is_lost, Problem *problem) {
    (void)item;
    const char *name = ((const Inquiry *)user)->name;
    if (is_lost && name) {
        fprintf(stderr, "refract: cannot open the driver '%s': %s\n", name, problem->message);
    } else if (is_lost) {
        fprintf(stderr, "refract: cannot list EGL's devices: %s\n", problem->message);
    } else {
        exit_status(problem);
    }
}

static void carry_inquiry(Parcel *parcel, void *user) {
    carry_text(parcel, &((Inquiry *)user)->name);
}

/* A process keeps to its first driver, and a broken one may crash it, so each gets its own. */
static void inquire(Inquiry *inquiry, void (*run)(void *, uint32_t, Problem *), uint32_t seconds) {
    const Work work = {
        .user = inquiry,
        .user_bytes = sizeof *inquiry,
        .carry = carry_inquiry,
        .item_count = 1,
        .jobs = 1,
        .seconds = seconds,
        .result = &inquiry->found,
        .result_bytes = sizeof inquiry->found,
        .run = run,
        .close = close_driver,
        .report = print_problem,
    };
    Problem problem = {0};
    work_run(&work, &problem);
    exit_status(&problem);
}

int drivers_command(int argc, char **argv) {
    const Usage usage = {
        .synopsis = "drivers [OPTION...]",
        .description = "Lists the drivers that --driver can pick. Standard error says why any "
                       "other is out of reach.",
        .shared = OPTIONS_NO_DRIVER | OPTIONS_TIME_LIMIT,
    };
    Options options = options_parse(&usage, argc, argv);
    Inquiry devices = {0};
    inquire(&devices, count_devices, options.seconds);
    Strings names = context_driver_names(devices.found.device_count);
    bool any_works = false;
    for (uint32_t index = 0; index < names.count; index++) {
        Inquiry driver = {.name = names.items[index]};
        inquire(&driver, describe_driver, options.seconds);
        if (*driver.found.description) {
            printf("%-9s %s\n", driver.name, driver.found.description);
            any_works = true;
        }
    }
    strings_free(&names);
    options_free(&options);
    return any_works ? EXIT_SUCCESS : EXIT_FAILURE;
}
