/* More programs than the three of ProbeProgram are built only to tell apart the causes of a
 * failure. A probe is a call of report() in glsl_templates/probes, or a result in spirv_probe.c. */
#include "probes/probes.h"

#include "gl/binaries.h"
#include "probes/rig.h"
#include "probes/spirv_probe.h"

static const char common_glsl[] = {
#include "glsl_templates/probes/common.glsl.inc"
};
static const char values_glsl[] = {
#include "glsl_templates/probes/values.glsl.inc"
};
static const char vertex_glsl[] = {
#include "glsl_templates/probes/vertex.glsl.inc"
};
static const char fragment_glsl[] = {
#include "glsl_templates/probes/fragment.glsl.inc"
};

/* The uniform block of values.glsl. The SPIR-V probe reads its words too. */
static const struct Operands {
    uint32_t words[8];
    struct {
        uint32_t nan;
        float negated;
        uint32_t converted, as_int, as_uint;
        float gather_x;
        uint32_t gathered, zero;
    } rows[8];
} operands = {
    {1, 0x007fffff, 0x80000000, 0x7f800001, 0xffffffff, 0x3f800000, 0x7fc00000, 0x12345678},
    {
        /* What is converted: NaN twice, the infinities, 3e9, -3e9, 2^32 and -1.5. */
        {0x7fc00000, 42, 0x7fc00000, 0, 0, 1.5F - 1.0F / 128, 0, 0},
        {0xffc00000, 0, 0xffc00001, 0, 0, 1.5F - 1.0F / 1024, 1, 0},
        {0x7fffffff, 42, 0x7f800000, INT32_MAX, UINT32_MAX, 1.5F, 1, 0},
        {0x7fc00001, 0, 0xff800000, 0x80000000, 0, 1.5F + 1.0F / 1024, 1, 0},
        {0xffffffff, 42, 0x4f32d05e, INT32_MAX, 3000000000, 2, 1, 0},
        {0x7f800001, 0, 0xcf32d05e, 0x80000000, 0, 2.5F - 1.0F / 128, 1, 0},
        {0xff800001, 42, 0x4f800000, INT32_MAX, UINT32_MAX, 2.5F - 1.0F / 1024, 2, 0},
        {0x7fa00000, 0, 0xbfc00000, UINT32_MAX, 0, 2.5F, 2, 0},
    },
};

typedef struct Prober {
    const Gl *gl;
    const Profile *native;
    const Profile *profile;
    ProbeRig rig;
    Programs programs; /* the last that were built */
    Findings findings;
} Prober;

static void add_definitions(Text *text) {
    static const char *const identifiers[] = {
#define WORKAROUND(identifier, ...) #identifier,
#include "workarounds/workarounds.inc"
#undef WORKAROUND
    };
    for (Workaround workaround = 0; workaround < WORKAROUND_COUNT; workaround++) {
        text_format(text, "#define %s %u\n", identifiers[workaround], workaround);
    }
    text_format(text,
                "#define PROBE_RAN %du\n#define PLAIN_FAILED %du\n#define WORKAROUND_FAILED %du\n",
                PROBE_RAN, PLAIN_FAILED, WORKAROUND_FAILED);
    text_format(text, "#define TARGET_SIZE %d.0\n", RIG_TARGET_SIZE);
    for (const uint32_t *word = operands.words; word < operands.words + 8; word += 4) {
        text_format(text, "#define WORDS_%s uvec4(%uu, %uu, %uu, %uu)\n",
                    word == operands.words ? "LOW" : "HIGH", word[0], word[1], word[2], word[3]);
    }
}

static void add_stage(Job *job, Translation *code, uint32_t stage, const char *options,
                      const char *body) {
    Text text = {.job = job};
    text_format(&text, "#version 450\n%s", options);
    add_definitions(&text);
    /* GL does not promise a vertex shader any storage blocks. */
    text_format(&text, "%s%s", stage == REFRACT_STAGE_VERTEX ? "" : common_glsl, body);
    code->code[stage] = (refract_bytes){text.bytes, text.count};
    code->reflection.stages |= 1U << stage;
}

/* That the driver refuses a probe is a finding, and so is not logged. */
static bool build(Job *job, Prober *prober, const Translation *code) {
    Host quiet = *job->host;
    quiet.log = NULL;
    Programs *programs = &prober->programs;
    programs_delete(prober->gl, programs);
    *programs = programs_for(&code->reflection);
    refract_status status = REFRACT_OK;
    while (programs->uncompiled && status == REFRACT_OK) {
        status = programs_compile_next(prober->gl, &quiet, programs, code);
    }
    if (status == REFRACT_OK) {
        programs_link(prober->gl, programs, true);
        status = programs_check(prober->gl, &quiet, programs, code);
    }
    if (status != REFRACT_OK && status != REFRACT_ERROR_DRIVER) {
        job_fail(job, status, "a probe could not be built: %s",
                 status == REFRACT_ERROR_MEMORY ? "out of memory" : "the GL context is lost");
    }
    return status == REFRACT_OK;
}

/* Findings of all zeros if it does not build. */
static Findings run(Job *job, Prober *prober, const Translation *code) {
    return build(job, prober, code) ? rig_run(&prober->rig, &prober->programs) : (Findings){0};
}

static void keep(Prober *prober, const Findings *findings) {
    prober->findings.subgroup_size |= findings->subgroup_size;
    prober->findings.dot_differs |= findings->dot_differs;
    for (Workaround workaround = 0; workaround < WORKAROUND_COUNT; workaround++) {
        prober->findings.bugs[workaround] |= findings->bugs[workaround];
    }
}

static Findings run_values(Job *job, Prober *prober, const char *options) {
    Translation code = {0};
    add_stage(job, &code, REFRACT_STAGE_COMPUTE, options, values_glsl);
    return run(job, prober, &code);
}

static void probe_values(Job *job, Prober *prober) {
    const char *ballot = "#extension GL_ARB_shader_ballot : require\n#define WITH_BALLOT\n";
    Findings findings =
        run_values(job, prober, profile_has(prober->native, ARB_shader_ballot) ? ballot : "");
    if (findings.bugs[WORKAROUND_FAST_MATH] & PLAIN_FAILED) {
        const Findings worked_around = run_values(job, prober, "#pragma optionNV(fastmath off)\n");
        if (worked_around.bugs[WORKAROUND_FAST_MATH] == PROBE_RAN) {
            findings.bugs[WORKAROUND_FAST_MATH] = PROBE_RAN | PLAIN_FAILED;
        }
    }
    keep(prober, &findings);
}

static bool has_binding_3(const Gl *gl, const Programs *programs) {
    const GLuint program = programs->items[0].name;
    const GLuint block = gl->GetUniformBlockIndex(program, "Uniform3_5");
    GLint binding = 0;
    if (block != GL_INVALID_INDEX) {
        gl->GetActiveUniformBlockiv(program, block, GL_UNIFORM_BLOCK_BINDING, &binding);
    }
    return binding == 3;
}

/* A round trip of the program that probe_values built. */
static void probe_binaries(Job *job, Prober *prober) {
    const Gl *gl = prober->gl;
    if (!(prober->findings.bugs[WORKAROUND_FTOU] & PROBE_RAN)) {
        return;
    }
    const Host lenient = lenient_host(job->host);
    Binary binary = programs_save(gl, &lenient, &prober->programs);
    Programs loaded = programs_for(&(refract_reflection){.stages = 1U << REFRACT_STAGE_COMPUTE});
    if (binary.bytes && programs_load(gl, &loaded, binary) &&
        programs_check(gl, &lenient, &loaded, NULL) == REFRACT_OK) {
        uint32_t *finding = &prober->findings.bugs[WORKAROUND_BINARY_BINDINGS];
        *finding = PROBE_RAN | (has_binding_3(gl, &loaded) ? 0 : PLAIN_FAILED);
        programs_restore_bindings(gl, &loaded);
        *finding |= has_binding_3(gl, &loaded) ? 0 : WORKAROUND_FAILED;
    }
    programs_delete(gl, &loaded);
    binary_release(job->host, &binary);
}

static bool run_drawing(Job *job, Prober *prober, const char *options) {
    Translation code = {0};
    add_stage(job, &code, REFRACT_STAGE_VERTEX, options, vertex_glsl);
    add_stage(job, &code, REFRACT_STAGE_FRAGMENT, options, fragment_glsl);
    const Findings findings = run(job, prober, &code);
    keep(prober, &findings);
    return findings.bugs[WORKAROUND_ID_CAST] & PROBE_RAN;
}

static void probe_drawing(Job *job, Prober *prober) {
#define WITH(workaround) "#define WITH_" #workaround "\n"
    if (run_drawing(job, prober, WITH(SPLIT_VARYINGS) WITH(PRECISE_SHADOW)) ||
        !run_drawing(job, prober, "")) {
        return;
    }
    /* It builds with both workarounds, so each form that stops it building has its bug. */
    if (!run_drawing(job, prober, WITH(SPLIT_VARYINGS))) {
        prober->findings.bugs[WORKAROUND_SPLIT_VARYINGS] = PROBE_RAN | PLAIN_FAILED;
    }
    if (!run_drawing(job, prober, WITH(PRECISE_SHADOW))) {
        prober->findings.bugs[WORKAROUND_PRECISE_SHADOW] = PROBE_RAN | PLAIN_FAILED;
    }
#undef WITH
}

static void probe_computing(Job *job, Prober *prober) {
    probe_values(job, prober);
    probe_binaries(job, prober);
}

static bool build_spirv(Job *job, Prober *prober, bool with_view) {
    const Translation code = spirv_probe_code(job, with_view);
    return build(job, prober, &code);
}

static void probe_spirv(Job *job, Prober *prober) {
    if (profile_has(prober->native, ARB_gl_spirv) &&
        (build_spirv(job, prober, true) || build_spirv(job, prober, false))) {
        Findings findings = rig_run(&prober->rig, &prober->programs);
        spirv_probe_judge(&findings);
        keep(prober, &findings);
    }
}

static bool is_needed(ProbeProgram program, const Profile *profile) {
    bool needed = program == PROBE_VALUES && !profile->limits[LIMIT_SUBGROUP_SIZE] &&
                  profile_has(profile, ARB_shader_ballot);
    for (Workaround workaround = 0; workaround < WORKAROUND_COUNT; workaround++) {
        needed |= workarounds[workaround].probe == program &&
                  profile->bugs[workaround] == REFRACT_FAULT_UNKNOWN;
    }
    return needed;
}

static void run_needed(Job *job, void *context) {
    static void (*const programs[PROBE_PROGRAM_COUNT])(Job *, Prober *) = {
        [PROBE_VALUES] = probe_computing,
        [PROBE_DRAWING] = probe_drawing,
        [PROBE_SPIRV] = probe_spirv};
    Prober *prober = context;
    for (ProbeProgram program = PROBE_NONE + 1; program < PROBE_PROGRAM_COUNT; program++) {
        if (is_needed(program, prober->profile)) {
            programs[program](job, prober);
        }
    }
}

/* A probe that has reported nothing is inconclusive. */
static uint32_t verdict(uint32_t finding) {
    if (finding & PROBE_RAN && !(finding & PLAIN_FAILED)) {
        return REFRACT_FAULT_ABSENT;
    }
    return finding == (PROBE_RAN | PLAIN_FAILED) ? REFRACT_FAULT_PRESENT
                                                 : REFRACT_FAULT_INCONCLUSIVE;
}

static void record_findings(const Findings *findings, Profile *profile) {
    for (Workaround workaround = 0; workaround < WORKAROUND_COUNT; workaround++) {
        if (workarounds[workaround].probe && profile->bugs[workaround] == REFRACT_FAULT_UNKNOWN) {
            profile->bugs[workaround] = verdict(findings->bugs[workaround]);
        }
    }
    if (!profile->limits[LIMIT_SUBGROUP_SIZE]) {
        profile->limits[LIMIT_SUBGROUP_SIZE] = findings->subgroup_size;
    }
    if (findings->dot_differs) {
        profile->limits[LIMIT_FUSED_DOT] = 0;
    }
}

refract_status probes_run(const Gl *gl, const Host *host, const Profile *native, Profile *profile) {
    Prober prober = {.gl = gl, .native = native, .profile = profile};
    if (!rig_set_up(&prober.rig, gl, &operands, sizeof operands)) {
        return host_error(host, REFRACT_ERROR_ARGUMENT,
                          "probes cannot run while transform feedback is active, or while the "
                          "current program is a deleted or unlinked one");
    }
    const refract_status status = job_do(host, run_needed, &prober);
    rig_take_down(&prober.rig);
    programs_delete(gl, &prober.programs);
    if (status == REFRACT_OK) {
        record_findings(&prober.findings, profile);
    }
    return status;
}
