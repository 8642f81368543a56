/* The sections before the functions, and the choice of an entry point. */
#include "reader/importer.h"

#include <stdio.h>

typedef struct Reading {
    const Host *host;
    Importer importer;
    Script script;
    uint32_t entry_points; /* that fit */
    Module *module;
} Reading;

static void consider_entry_point(Reading *reading) {
    Importer *in = &reading->importer;
    const refract_spirv_info *info = in->info;
    const uint32_t stage = word_at(in, 1); /* the first six execution models */
    if (stage < REFRACT_STAGE_COUNT && (!info->stages || info->stages >> stage & 1) &&
        (!info->entry_point || strcmp(info->entry_point, string_at(in, 3, NULL)) == 0)) {
        EXPECT(in, !reading->entry_points++,
               "several entry points fit, so name one or give its stage");
        in->job->place.stage = in->stage = stage;
        in->entry_point = word_in_hand(in);
    }
}

/* False at the first function. */
static bool read_global(Reading *reading) {
    Importer *in = &reading->importer;
    switch (in->now.opcode) {
    case SpvOpFunction: return false;
    case SpvOpCapability: read_capability(in); break;
    case SpvOpEntryPoint: consider_entry_point(reading); break;
    case SpvOpExtInstImport: define(in, 1, MEANS_IMPORT)->name = string_at(in, 2, NULL); break;
    case SpvOpVariable: define(in, 2, MEANS_VARIABLE); break;
    case SpvOpDecorate:
    case SpvOpMemberDecorate:
    case SpvOpGroupDecorate:
    case SpvOpGroupMemberDecorate: read_decoration(in); break;
    case SpvOpSourceContinued:
    case SpvOpSource:
    case SpvOpSourceExtension:
    case SpvOpName:
    case SpvOpMemberName:
    case SpvOpString:
    case SpvOpModuleProcessed:
    case SpvOpExtension:
    case SpvOpMemoryModel:
    case SpvOpExecutionMode:
    case SpvOpExecutionModeId:
    case SpvOpDecorationGroup:
    case SpvOpDecorateId:
    case SpvOpDecorateString:
    case SpvOpMemberDecorateString: break;
    case SpvOpLine:
    case SpvOpNoLine:
    case SpvOpNop:
    case SpvOpExtInst: read_instruction(in); break;
    default:
        if (!read_constant(in)) {
            read_type(in);
        }
    }
    return true;
}

static void read_module(Job *job, void *context) {
    Reading *reading = context;
    Importer *in = &reading->importer;
    const refract_spirv_info *info = in->info;
    in->job = job;
    in->script = &reading->script;
    job->place = NOWHERE;
    job->place.name = info->name;
    script_begin(in->script, job);
    binary_open(in);
    while (go_on(in) && read_global(reading)) {
    }
    const uint32_t functions = word_in_hand(in);
    EXPECT(in, in->now.opcode == SpvOpFunction, "the module ends before any function");
    if (!reading->entry_points) {
        job_fail(job, REFRACT_ERROR_ARGUMENT,
                 "no entry point%s%.256s has a stage that was asked for",
                 info->entry_point ? " named " : "", info->entry_point ? info->entry_point : "");
    }
    survey_functions(in);
    read_modes(in, functions);

    go_to(in, in->entry_point);
    uint32_t interface;
    string_at(in, 3, &interface);
    for (; interface < in->now.count; interface++) {
        declare_output(in, interface);
    }
    read_entry_point(in, 2);
    reading->module = script_finish(in->script, in->stage, info->name);
}

/* Whatever fails, and wherever, the host hears which word it came from. */
static void REFRACT_CALL log_with_word(void *user, const refract_diagnostic *diagnostic) {
    const Reading *reading = user;
    const Script *script = &reading->script;
    refract_diagnostic located = *diagnostic;
    const bool is_of_ir = diagnostic->instruction < script->words.count;
    char message[1024];
    if (diagnostic->code != REFRACT_ERROR_ARGUMENT && diagnostic->code != REFRACT_ERROR_MEMORY) {
        snprintf(message, sizeof message, "SPIR-V word %u: %s",
                 is_of_ir ? script->words.items[diagnostic->instruction] : script->provenance.word,
                 diagnostic->message);
        located.message = message;
        located.line = diagnostic->line ? diagnostic->line : script->provenance.line;
        located.instruction = REFRACT_NONE;
    }
    host_report(reading->host, &located);
}

refract_status module_from_spirv(const Host *host, const refract_spirv_info *info,
                                 Module **module) {
    Reading reading = {host, .importer.info = info};
    const Host locating = filtered_host(host, log_with_word, &reading);
    const refract_status status = job_do(&locating, read_module, &reading);
    *module = reading.module;
    return status;
}
