/* How far the driver's approximate functions are from the true values. */
#include "survey/kernel.h"
#include "survey/tasks.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

enum { BINS = 64, SAMPLES_IN_A_BIN = 256, SAMPLES = BINS * SAMPLES_IN_A_BIN };

/* JSON has no infinity, so this stands for the error of a result that is not a finite number. */
#define LARGEST_ERROR 1e30

/* The gap between the floats on either side of a value. */
static double last_place(double value) {
    return ldexp(1, ilogb(fmax(fabs(value), FLT_MIN)) - (FLT_MANT_DIG - 1));
}

static double reciprocal(double x) {
    return 1 / x;
}

static double reciprocal_root(double x) {
    return 1 / sqrt(x);
}

/* The bounds of GLSL 4.50, section 4.7.1, in ULPs. It gives none for the sine and the cosine. */

static double reciprocal_bound(double x) {
    (void)x;
    return 2.5;
}

static double reciprocal_root_bound(double x) {
    (void)x;
    return 2;
}

/* Inherited from 1 / inversesqrt, whose ULP may be twice the result's in proportion. */
static double root_bound(double x) {
    return 2 * reciprocal_root_bound(x) + reciprocal_bound(x);
}

static double power_bound(double x) {
    return 3 + 2 * fabs(x);
}

static double logarithm_bound(double x) {
    return x >= 0.5 && x <= 2 ? 0x1p-21 / last_place(log2(x)) : 3;
}

typedef struct Function {
    const char *name, *expression;
    double (*exact)(double x);
    double (*bound)(double x);
    double from, to;
    bool logarithmic; /* the samples are spread evenly over the exponent */
} Function;

static const Function functions[] = {
    {"reciprocal", "1.0 / a", reciprocal, reciprocal_bound, 0x1p-16, 0x1p16, true},
    {"inversesqrt", "inversesqrt(a)", reciprocal_root, reciprocal_root_bound, 0x1p-16, 0x1p16,
     true},
    {"sqrt", "sqrt(a)", sqrt, root_bound, 0x1p-16, 0x1p16, true},
    {"exp2", "exp2(a)", exp2, power_bound, -16, 16, false},
    {"log2", "log2(a)", log2, logarithm_bound, 0x1p-16, 0x1p16, true},
    {"sin", "sin(a)", sin, NULL, -M_PI, M_PI, false},
    {"cos", "cos(a)", cos, NULL, -M_PI, M_PI, false},
};

json_t *accuracy_heading(size_t index) {
    if (index >= COUNT_OF(functions)) {
        return NULL;
    }
    const Function *function = &functions[index];
    return json_pack("{ss sf sf sb}", "name", function->name, "from", function->from, "to",
                     function->to, "logarithmic", function->logarithmic);
}

/* Each lies at another place in its step, or all would have round fractions. */
static float sample_at(const Function *function, size_t index) {
    const double share = ((double)index + fmod((double)(index + 1) * M_SQRT2, 1)) / SAMPLES;
    return (float)(function->logarithmic
                       ? function->from * pow(function->to / function->from, share)
                       : function->from + (function->to - function->from) * share);
}

static void add_errors(const Function *function, const Operands *operands, const uint32_t *results,
                       json_t *reply) {
    size_t worst = 0;
    double worst_error = 0;
    double absolute_error = 0;
    int beyond_bound = 0;
    for (size_t bin = 0; bin < BINS; bin++) {
        double bin_error = 0;
        double bin_bound = 0;
        for (size_t index = bin * SAMPLES_IN_A_BIN; index < (bin + 1) * SAMPLES_IN_A_BIN; index++) {
            const double x = float_of(operands[index].bits[0]);
            const double exact = function->exact(x);
            const double miss = fmin(fabs(float_of(results[index]) - exact), LARGEST_ERROR);
            const double error = fmin(miss / last_place(exact), LARGEST_ERROR);
            const double bound = function->bound ? function->bound(x) : INFINITY;
            beyond_bound += error > bound;
            absolute_error = fmax(absolute_error, miss);
            bin_error = fmax(bin_error, error);
            bin_bound = fmax(bin_bound, bound);
            if (error > worst_error) {
                worst_error = error;
                worst = index;
            }
        }
        member_append(reply, "errors", json_real(bin_error));
        if (function->bound) {
            member_append(reply, "bounds", json_real(bin_bound));
        }
    }
    const uint32_t operand = operands[worst].bits[0];
    const uint32_t nearest = bits_of((float)function->exact(float_of(operand)));
    json_object_update_new(reply, json_pack("{si si sf s{sf so so so}}", "samples", SAMPLES,
                                            "beyond_bound", beyond_bound, "absolute_error",
                                            absolute_error, "worst", "error", worst_error,
                                            "operand", bits_value(operand, sizeof operand),
                                            "actual", bits_value(results[worst], sizeof *results),
                                            "reference", bits_value(nearest, sizeof nearest)));
}

void task_accuracy(Rig *rig, const json_t *request, json_t *reply, Problem *problem) {
    (void)rig;
    const Function *function = &functions[(size_t)member_number(request, "index")];
    const Kernel kernel = {.expression = function->expression, .operand_type = SCALAR_F32};
    Operands *operands = ALLOCATE(Operands, SAMPLES);
    uint32_t *results = ALLOCATE(uint32_t, SAMPLES);
    for (size_t index = 0; index < SAMPLES; index++) {
        operands[index].bits[0] = bits_of(sample_at(function, index));
    }
    if (kernel_run(&kernel, operands, results, SAMPLES, problem)) {
        add_errors(function, operands, results, reply);
    }
    free(results);
    free(operands);
}
