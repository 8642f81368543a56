#include "modules.h"

#include <stdlib.h>
#include <sys/resource.h>

/* Each starts from %v0 and leaves its result in %v followed by the count. */

static void write_chain(FILE *text, uint32_t count) {
    static const char *const opcodes[] = {"IAdd32", "BitwiseXor32", "IMul32"};
    for (uint32_t at = 0; at < count; at++) {
        fprintf(text, "%%v%u = %s %%v%u, %%v%u\n", at + 1, opcodes[at % 3], at, at / 2);
    }
}

/* One loop, whose phis pass their values round. */
static void write_phis(FILE *text, uint32_t count) {
    fputs("$entry:\nloop\n$body:\n", text);
    for (uint32_t at = 0; at < count; at++) {
        fprintf(text, "%%p%u = Phi U32 [%u, $entry], [%%v%u, $body]\n", at, at,
                (at + 1) % count + 1);
    }
    for (uint32_t at = 0; at < count; at++) {
        fprintf(text, "%%v%u = BitwiseXor32 %%v%u, %%p%u\n", at + 1, at, at);
    }
    fprintf(text, "%%again = ULessThan %%v%u, 9\nrepeat %%again\n", count);
}

enum { DEPTH = 1000 };

/* As many nests, each as deep as may be, as the count takes. */
static void write_nests(FILE *text, uint32_t count) {
    for (uint32_t first = 0; first < count; first += DEPTH) {
        const uint32_t end = first + DEPTH < count ? first + DEPTH : count;
        fprintf(text, "%%r%u = IAdd32 %%v%u, 1\n", first, first);
        for (uint32_t at = first; at < end; at++) {
            fprintf(text, "$in%u:\n%%c%u = ULessThan %u, %%r%u\nif %%c%u\n", at, at, at, first, at);
        }
        fprintf(text, "$out%u_%u:\n%%m%u_%u = IMul32 %%r%u, 3\n", first, end, first, end, first);
        for (uint32_t at = end; at-- > first;) {
            fprintf(text,
                    "endif\n$out%u_%u:\n%%m%u_%u = Phi U32 [%%m%u_%u, $out%u_%u], [%u, $in%u]\n",
                    first, at, first, at, first, at + 1, first, at + 1, at, at);
        }
        fprintf(text, "%%v%u = IAdd32 %%m%u_%u, 1\n", end, first, first);
    }
}

/* The innermost value is used after them all. */
static void write_loop_nests(FILE *text, uint32_t count) {
    for (uint32_t first = 0; first < count; first += DEPTH) {
        const uint32_t end = first + DEPTH < count ? first + DEPTH : count;
        for (uint32_t at = first; at < end; at++) {
            fprintf(text, "loop\n%%v%u = StorageAtomicIAdd32 0, 4, %%v%u\n", at + 1, at);
        }
        for (uint32_t at = end; at > first; at--) {
            fprintf(text, "%%c%u = ULessThan %%v%u, %%v%u\nrepeat %%c%u\n", at, at, end, at);
        }
    }
}

static void write_blocks(FILE *text, uint32_t count) {
    fputs("$b0:\n", text);
    for (uint32_t at = 0; at < count; at++) {
        fprintf(text,
                "%%c%u = ULessThan %%v%u, %u\nif %%c%u\n$t%u:\n%%t%u = LoadStorage32 0, %%v%u\n"
                "endif\n$b%u:\n%%v%u = Phi U32 [%%t%u, $t%u], [%%v%u, $b%u]\n",
                at, at, at, at, at, at, at, at + 1, at + 1, at, at, at, at);
    }
}

/* One loop with that many ways out, and a phi that lists them all. */
static void write_breaks(FILE *text, uint32_t count) {
    fputs("loop\n", text);
    for (uint32_t at = 0; at < count; at++) {
        fprintf(text,
                "$b%u:\n%%t%u = LoadStorage32 0, %u\n%%c%u = IEqual %%t%u, %%v0\nbreak %%c%u\n", at,
                at, 4 * at, at, at, at);
    }
    fprintf(text, "$last:\nrepeat %%c0\n%%v%u = Phi U32 [0, $last]", count);
    for (uint32_t at = 0; at < count; at++) {
        fprintf(text, ", [%%t%u, $b%u]", at, at);
    }
    fputc('\n', text);
}

/* As a front end with no SSA writes branches. */
static void write_variables(FILE *text, uint32_t count) {
    for (uint32_t at = 0; at < count; at++) {
        fprintf(
            text,
            "%%c%u = ULessThan %%v%u, %u\nSetGotoVariable %u, %%c%u\n%%g%u = GetGotoVariable %u\n"
            "if %%g%u\nSetRegister %u, %%v%u\nendif\n%%r%u = GetRegister %u\n"
            "%%v%u = IAdd32 %%r%u, %%v%u\n",
            at, at, at, at, at, at, at / 2, at, at % 255, at, at, at * 7 % 255, at + 1, at, at);
    }
}

static void write_stores(FILE *text, uint32_t count) {
    for (uint32_t at = 0; at < count; at++) {
        fprintf(text,
                "WriteLocal %u, %%v%u\n%%l%u = LoadLocal %%v%u\nWriteStorage32 0, %u, %%l%u\n"
                "%%v%u = LoadStorage32 0, %%l%u\n",
                at % 64, at, at, at, 4 * at, at, at + 1, at);
    }
}

/* Four parallel chains, which end in one store. */
static void write_vectors(FILE *text, uint32_t count) {
    for (uint32_t component = 0; component < 4; component++) {
        fprintf(text, "%%f0_%u = GetCbufF32 0, %u\n", component, 4 * component);
        for (uint32_t at = 0; at < count; at++) {
            fprintf(text, "%%f%u_%u = FPFma32 %%f%u_%u, %%f%u_%u, %u.5\n", at + 1, component, at,
                    component, at / 2, component, at);
        }
        fprintf(text, "%%u%u = BitCastU32F32 %%f%u_%u\n", component, count, component);
    }
    fprintf(text,
            "%%all = CompositeConstructU32x4 %%u0, %%u1, %%u2, %%u3\n"
            "WriteStorage128 0, 16, %%all\n%%v%u = IAdd32 %%v0, 1\n",
            count);
}

const ModuleShape shapes[SHAPE_COUNT] = {
    [SHAPE_CHAIN] = {"long chain", write_chain, 1},
    [SHAPE_PHIS] = {"many phis", write_phis, 2},
    [SHAPE_NESTS] = {"deep ifs", write_nests, 6},
    [SHAPE_LOOP_NESTS] = {"deep loops", write_loop_nests, 4},
    [SHAPE_BLOCKS] = {"many blocks", write_blocks, 7},
    [SHAPE_BREAKS] = {"many breaks", write_breaks, 4},
    [SHAPE_VARIABLES] = {"many variables", write_variables, 8},
    [SHAPE_STORES] = {"many stores", write_stores, 4},
    [SHAPE_VECTORS] = {"parallel chains", write_vectors, 4},
};

char *module_text(const ModuleShape *shape, uint32_t instructions) {
    char *text = NULL;
    size_t bytes = 0;
    FILE *file = open_memstream(&text, &bytes);
    const uint32_t count = instructions / shape->lines;
    fputs("workgroup 1 1 1\ncbuf 0 size=16\nstorage 0 write\nlocal 256\n%v0 = GetCbufU32 0, 0\n",
          file);
    shape->write(file, count);
    fprintf(file, "WriteStorage32 0, 0, %%v%u\n", count);
    fclose(file);
    return text;
}

char *repeated(const char *head, const char *middle, size_t count, const char *tail) {
    const size_t step = strlen(middle);
    char *text = allocate_zeroed(strlen(head) + count * step + strlen(tail) + 1, 1);
    char *end = stpcpy(text, head);
    for (; count; count--) {
        end = mempcpy(end, middle, step);
    }
    stpcpy(end, tail);
    return text;
}

refract_status parse_text(const Plugin *plugin, uint32_t stage, const char *name, const char *text,
                          refract_module *module) {
    const refract_parse_info info = {.size = sizeof info,
                                     .stage = stage,
                                     .name = name,
                                     .text = text,
                                     .text_bytes = strlen(text)};
    return plugin->api->module_parse(plugin->instance, &info, module);
}

void cap_memory(void) {
    setrlimit(RLIMIT_AS, &(struct rlimit){2000000000, 2000000000});
}
