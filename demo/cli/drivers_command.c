/* refract drivers: what --driver can pick. */
#include "cli/commands.h"
#include "cli/session.h"

#include <glad/gl.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

static bool print_driver(const char *name) {
    Problem problem = {0};
    Context *context = context_create(name, &problem);
    if (context) {
        printf("%-9s %-9s %s; OpenGL %s\n", name, context_is_hardware() ? "hardware" : "software",
               (const char *)glGetString(GL_RENDERER), (const char *)glGetString(GL_VERSION));
    }
    context_destroy(context);
    return exit_status(&problem) == EXIT_SUCCESS;
}

/* A process keeps to its first driver, and a broken one may crash it, so each gets its own. */
static bool print_in_child(const char *name) {
    fflush(NULL);
    const pid_t process = fork();
    if (process == 0) {
        const bool done = print_driver(name);
        _exit(fflush(stdout) == 0 && done ? EXIT_SUCCESS : EXIT_FAILURE);
    }
    int status = 0;
    if (process < 0 || waitpid(process, &status, 0) < 0) {
        perror("refract: cannot start a process");
        return false;
    }
    if (WIFSIGNALED(status)) {
        fprintf(stderr, "refract: the driver '%s' crashed: %s\n", name,
                strsignal(WTERMSIG(status)));
    }
    return status == 0;
}

int drivers_command(int argc, char **argv) {
    const Usage usage = {
        .synopsis = "drivers",
        .description = "Lists the drivers that --driver can pick. Standard error says why any "
                       "other is out of reach.",
        .shared = OPTIONS_NO_DRIVER,
    };
    Options options = options_parse(&usage, argc, argv);
    Strings names = context_driver_names();
    bool found = false;
    for (uint32_t index = 0; index < names.count; index++) {
        found |= print_in_child(names.items[index]);
    }
    strings_free(&names);
    options_free(&options);
    return found ? EXIT_SUCCESS : EXIT_FAILURE;
}
