#include "reduce/write_up.h"

#include "reduce/sides.h"

#include <stdlib.h>

void print_failure(const Outcome *outcome, FILE *stream) {
    static const char *const symptoms[] = {[ENDING_MISSED] = "A wrong result",
                                           [ENDING_REFUSED] = "A refused shader",
                                           [ENDING_FAILED] = "An error",
                                           [ENDING_CRASHED] = "A crash",
                                           [ENDING_HUNG] = "A hang"};
    print_inert(stream, "%s: %.*s", symptoms[outcome->ending], (int)strcspn(outcome->text, "\r\n"),
                outcome->text);
    fputc('\n', stream);
}

static void print_side(const char *title, const Runner *runner, FILE *stream) {
    print_inert(stream, "# %s: %s", title, runner->driver);
    fputs("\n#   with: refract run", stream);
    side_print(runner->side.options, stream);
    fputc('\n', stream);
}

char *write_heading(const Reduction *reduction) {
    const Judge *judge = &reduction->judge;
    TextStream stream;
    FILE *file = text_stream_open(&stream);
    fputs("# Reduced by Refract " REFRACT_RELEASE ".\n# ", file);
    print_failure(&reduction->evidence.outcome, file);
    print_side("Fails on", &judge->subject, file);
    if (judge->witness == &judge->reference) {
        fputs("# The expected result is from Refract's reference, on the CPU.\n", file);
    }
    if (judge->baseline.driver) {
        print_side("Compared with", &judge->baseline, file);
    }
    if (judge->witness == &judge->baseline && !judge->is_guarded) {
        fputs("# Warning: the result depends on what GL leaves undefined, so both may be right.\n",
              file);
    }
    return text_stream_close(&stream);
}

/* Of the settings, a scene can hold one. */
static char *with_commands(const char *scene, const Options *side, const char *setting) {
    const int first_line = (int)strcspn(scene, "\n") + 1;
    TextStream stream;
    FILE *file = text_stream_open(&stream);
    fprintf(file, "%.*s", first_line, scene);
    side_print_commands(side, file);
    if (setting) {
        const int name = (int)strcspn(setting, "=");
        fprintf(file, "remedy %.*s %s\n", name, setting, setting + name + 1);
    }
    fputs(scene + first_line, file);
    return text_stream_close(&stream);
}

char *make_self_contained(Reduction *reduction) {
    Judge *judge = &reduction->judge;
    const Options *side = judge->subject.side.options;
    const Options plain = side_plain(side);
    Runner runner = {.side = {judge->subject.side.open, &plain}};
    char *scene = NULL;
    /* As it is, then with the options, then with each setting too. */
    for (uint32_t attempt = 0; !scene && attempt < 2 + side->settings.count; attempt++) {
        scene = with_commands(reduction->evidence.scene, attempt ? side : &plain,
                              attempt < 2 ? NULL : side->settings.items[attempt - 2]);
        if (!judge_repeats_on(judge, &runner, scene)) {
            free(scene);
            scene = NULL;
        }
    }
    runner_stop(&runner);
    return scene;
}
