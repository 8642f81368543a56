/* refract info: the driver and its profile. */
#include "cli/commands.h"
#include "cli/session.h"
#include "common/files.h"
#include "common/profiles.h"

#include <stdlib.h>

static void print_setting(const refract_setting *setting) {
    if (setting->kind == REFRACT_SETTING_TEXT) {
        printf("  %-10s %s\n", setting->name, setting->text);
    } else if (setting->kind == REFRACT_SETTING_FAULT) {
        printf("  %-22s %-13s %-14s %s\n", setting->name, setting->text,
               setting->active ? "workaround on" : "", setting->summary);
    } else {
        printf("  %-36s %-10s %s\n", setting->name, setting->text, setting->summary);
    }
}

static void print_profile(const Session *session) {
    static const char *const headings[] = {
        [REFRACT_SETTING_TEXT] = "Driver",
        [REFRACT_SETTING_EXTENSION] = "\nExtensions",
        [REFRACT_SETTING_NUMBER] = "\nLimits",
        [REFRACT_SETTING_FAULT] = "\nDriver bugs",
    };
    const Plugin *plugin = &session->plugin;
    for (uint32_t kind = 0; kind < COUNT_OF(headings); kind++) {
        puts(headings[kind]);
        refract_setting setting = {.size = sizeof setting};
        for (uint32_t index = 0; plugin->api->profile_setting(plugin->instance, session->profile,
                                                              index, &setting) == REFRACT_OK;
             index++) {
            if (setting.kind == kind) {
                print_setting(&setting);
            }
        }
    }
}

static bool save_profile(Session *session, const char *path, Problem *problem) {
    char *text = profile_text(&session->plugin, session->profile, problem);
    const bool saved = text && file_write(path, text, strlen(text), problem);
    free(text);
    return saved;
}

int info_command(int argc, char **argv) {
    const char *output = NULL;
    const Option own[] = {
        {"save", "FILE", "also save the profile there, for --profile", 'o', .text = &output},
        {0},
    };
    const Usage usage = {
        .synopsis = "info [OPTION...]",
        .description = "Probes the driver and prints its profile. With --profile it prints that "
                       "one, and needs no GL.",
        .options = own,
    };
    Options options = options_parse(&usage, argc, argv);
    Problem problem = {0};
    Session session;
    if (session_open(&session, &options, options.profile ? SESSION_NO_DRIVER : SESSION_DRIVER,
                     &problem) &&
        (!output || save_profile(&session, output, &problem))) {
        print_profile(&session);
    }
    session_close(&session);
    options_free(&options);
    return exit_status(&problem);
}
