/* The validator and OPAQUE, on core code that no module can give. */
#include "core/analysis.h"
#include "core/validate.h"

#include <setjmp.h>
#include <stdio.h>

#include <cmocka.h>

/* The nodes of a small valid shader. */
typedef struct Sample {
    CodeBuilder code;
    Node *nodes;
    Value read, x, condition, branch, sine, yield, end_if, phi, store, loop, exit;
    uint32_t input;
} Sample;

typedef struct Breach {
    const char *rule; /* part of the message; null if the code stays valid */
    void (*commit)(Sample *sample);
} Breach;

static char heard[512];
static const Body body = {.name = "", .stage = REFRACT_STAGE_FRAGMENT};

static void REFRACT_CALL hear(void *user, const refract_diagnostic *diagnostic) {
    (void)user;
    snprintf(heard, sizeof heard, "%s", diagnostic->message);
}

static refract_status run(JobWork *work, void *context) {
    const Host host = host_from_info(&(refract_instance_info){.log = hear});
    *heard = 0;
    return job_do(&host, work, context);
}

static Value latest(const CodeBuilder *code) {
    return code->shader->nodes.count - 1;
}

static Sample build(Job *job, Shader *shader) {
    static const BuilderOptions plain = {0};
    Sample sample = {.code = code_begin(job, shader, &plain, 0)};
    CodeBuilder *code = &sample.code;
    sample.input = code_declare_built_in(code, SPACE_INPUT, BUILT_IN_POINT_SPRITE);
    const uint32_t depth = code_declare_built_in(code, SPACE_OUTPUT, BUILT_IN_FRAGMENT_DEPTH);
    sample.read = code_read(code, sample.input, 0);
    sample.x = code_component(code, sample.read, 0);
    sample.condition = code_unary(code, OP_IS_NAN, sample.x);
    code_if(code, sample.condition);
    sample.branch = latest(code);
    sample.sine = code_unary(code, OP_SINE, sample.x);
    sample.yield = sample.sine + 1;
    sample.phi = code_end_if_with(code, sample.sine, sample.x);
    sample.end_if = sample.phi - 1;
    code_store(code, depth, 0, sample.phi);
    sample.store = latest(code);
    code_loop(code, LOOP_COUNTED);
    sample.loop = latest(code);
    code_break(code, sample.condition);
    sample.exit = latest(code);
    code_end_loop(code);
    sample.nodes = shader->nodes.items;
    return sample;
}

/* BREACH(name, part of the message, what is done to the sample `s`) */
#define BREACHES(BREACH)                                                                           \
    BREACH(nothing, NULL, (void)s)                                                                 \
    BREACH(result_type, "its result has the wrong type", s->nodes[s->sine].type = TYPE_UINT)       \
    BREACH(operand_type, "has the wrong type", s->nodes[s->branch].operands[0] = s->x)             \
    BREACH(operand_width, "has the wrong type", s->nodes[s->condition].operands[0] = s->read)      \
    BREACH(missing_operand, "is missing", s->nodes[s->sine].count = 0)                             \
    BREACH(extra_operand, "has the wrong type", s->nodes[s->store].operands[0] = s->x)             \
    BREACH(later_operand, "does not come before", s->nodes[s->sine].operands[0] = s->phi)          \
    BREACH(escape, "out of scope", s->nodes[s->store].operands[1] = s->sine)                       \
    BREACH(used_yield, "only a phi", s->nodes[s->store].operands[1] = s->yield)                    \
    BREACH(phi_of_value, "not a yield", s->nodes[s->phi].operands[0] = s->x)                       \
    BREACH(phi_of_one_arm, "not a yield", s->nodes[s->phi].operands[1] = s->yield)                 \
    BREACH(stray_phi, "does not directly follow", s->nodes[s->loop] = s->nodes[s->phi])            \
    BREACH(wrong_closer, "innermost scope", s->nodes[s->end_if].immediate = s->branch)             \
    BREACH(open_loop, "never closed", s->code.shader->nodes.count--)                               \
    BREACH(stray_break, "not in a loop", s->nodes[s->store] = s->nodes[s->exit])                   \
    BREACH(no_global, "does not exist", s->nodes[s->read].immediate = 9)                           \
    BREACH(store_to_input, "wrong space", s->nodes[s->store].immediate = s->input)                 \
    BREACH(third_component, "that its operand lacks", s->nodes[s->x].immediate = 2)                \
    BREACH(wrong_stage, "this stage cannot", s->nodes[s->store] = (Node){.operation = OP_BARRIER}) \
    BREACH(removed, "has been removed", s->nodes[s->store] = (Node){0})

#define FUNCTION(name, rule, change) \
    static void name(Sample *s) {    \
        change;                      \
    }
BREACHES(FUNCTION)

static void commit_and_validate(Job *job, void *context) {
    const Breach *breach = context;
    Shader shader = {.stage = body.stage, .body = &body};
    Sample sample = build(job, &shader);
    breach->commit(&sample);
    shader_validate(job, &shader, "culprit");
}

static void validator_names_the_rule(void **state) {
    const Breach *breach = *state;
    assert_int_equal(run(commit_and_validate, *state),
                     breach->rule ? REFRACT_ERROR_INTERNAL : REFRACT_OK);
    if (breach->rule && !(strstr(heard, breach->rule) && strstr(heard, "'culprit'"))) {
        fail_msg("%s", heard);
    }
}

/* Each of these folds or cancels without the OPAQUE. */
static void try_to_see_through(Job *job, void *context) {
    (void)context;
    static const BuilderOptions optimising = {.optimises = true};
    Shader shader = {.stage = body.stage, .body = &body};
    CodeBuilder builder = code_begin(job, &shader, &optimising, 0);
    CodeBuilder *code = &builder;
    const Value four = code_opaque(code, code_uint(code, 4));
    assert_int_equal(code_node(code, code_with(code, OP_EQUAL, four, 4))->operation, OP_EQUAL);
    assert_int_equal(code_node(code, code_with(code, OP_AND, four, 3))->operation, OP_AND);
    assert_int_equal(value_maximum(code, four), UINT32_MAX);
    assert_int_equal(value_trailing_zeros(code, four), 0);

    const Value number = code_opaque(code, code_cast(code, TYPE_FLOAT, four));
    assert_int_not_equal(code_cast(code, TYPE_UINT, number), four);
    assert_false(value_never_nan(code, code_opaque(code, code_float(code, 1))));
    assert_int_equal(code_opaque(code, code_uint(code, 4)), four);
}

static void the_simplifier_does_not_see_through_opaque(void **state) {
    (void)state;
    assert_int_equal(run(try_to_see_through, NULL), REFRACT_OK);
}

int main(void) {
#define CASE(name, rule, change) \
    {#name, validator_names_the_rule, .initial_state = &(Breach){rule, name}},
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_simplifier_does_not_see_through_opaque),
                                       BREACHES(CASE)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
