/* write_test DIR [ROWS]: writes a scene for each opcode that maps operands to a result, and for
 * each atomic. An invocation takes a row of edge values from a buffer; the reference says what it
 * gives. The scenes under DIR/exact need that accuracy, and the others hold under both. Those of
 * floats and conversions end with ROWS rows that are hard to round. DIR/idioms has the same for
 * pairs of operations. */
#include "common/files.h"
#include "fuzz/expectations.h"
#include "fuzz/generator.h"
#include "hard_operands.h"
#include "idioms.h"
#include "reference/access.h"

#include <inttypes.h>

enum { GROUP = 32, MOST_COLUMNS = 8, MOST_COMBINATIONS = 256, CELL_BYTES = 8 };
enum { USUAL_HARD_ROWS = 512, MOST_HARD_ROWS = 1 << 16, IDIOMS_A_TABLE = 10 };

typedef struct Table {
    Generator generator;
    const char *name;
    uint32_t opcode;
    uint32_t hard_rows;
    const Idioms *idioms; /* or null */
    uint32_t inner, first_outer;
    Term row;                    /* the offset of the invocation's operands */
    Shape columns[MOST_COLUMNS]; /* a component of an operand each, in 8 bytes */
    uint32_t column_count;
} Table;

static Term read_component(Table *table, uint32_t type) {
    Generator *generator = &table->generator;
    const Term offset = APPLY(generator, IAdd32, table->row, word(8 * table->column_count));
    table->columns[table->column_count++] = shape_of(type);
    if (shape_of(type).width == 64) {
        const Term pair = APPLY(generator, LoadStorage64, word(SLOT_INPUT), offset);
        return apply(generator,
                     type == REFRACT_TYPE_U64 ? REFRACT_OP_PackUint2x32 : REFRACT_OP_PackDouble2x32,
                     &pair, "");
    }
    const Term bits = APPLY(generator, LoadStorage32, word(SLOT_INPUT), offset);
    switch (type) {
    case REFRACT_TYPE_U1: return APPLY(generator, INotEqual, bits, word(0));
    case REFRACT_TYPE_U8: return APPLY(generator, ConvertU8U32, bits);
    case REFRACT_TYPE_U16: return APPLY(generator, ConvertU16U32, bits);
    case REFRACT_TYPE_F16:
        return APPLY(generator, BitCastF16U16, APPLY(generator, ConvertU16U32, bits));
    case REFRACT_TYPE_F32: return APPLY(generator, BitCastF32U32, bits);
    default: return bits;
    }
}

static Term read_operand(Table *table, uint32_t type) {
    const uint32_t count = shape_of(type).count;
    Term components[MAX_COMPONENTS] = {0};
    for (uint32_t i = 0; i < count; i++) {
        components[i] = read_component(table, type + 1 - count);
    }
    return count == 1 ? components[0] : construct(&table->generator, components, count);
}

/* Stores the last value, each word by itself. */
static void show_last(Generator *generator) {
    last_available(generator)->term.doubt = DOUBT_ANY;
    last_available(generator)->is_used = false;
    close_scope(generator, generator->available.count - 1);
}

static bool takes_modifiers(const Signature *signature) {
    const bool has_floats =
        shape_of(signature->result).is_float || shape_of(signature->operands[0]).is_float;
    return has_floats && (signature->family == FAMILY_FLOAT || strstr(signature->name, "Convert"));
}

static bool rounds(const Signature *signature) {
    return strstr(signature->name, "FPAdd") || strstr(signature->name, "FPMul") ||
           strstr(signature->name, "FPFma") || strstr(signature->name, "ConvertF");
}

static void write_variants(Table *table, const Term operands[]) {
    static const struct {
        const char *modifiers;
        bool needs_exact, needs_rounding;
    } variants[] = {
        {"", false, false},
        {" !ftz", false, false},
        {" !loose", false, false},
        {" !precise", false, true},
        {" !precise !fmz", false, true},
        {" !round_down", true, true},
        {" !round_up", true, true},
        {" !round_zero", true, true},
        {" !ftz !round_up", true, true},
    };
    Generator *generator = &table->generator;
    const Signature *signature = signature_of(table->opcode);
    for (size_t i = 0; i < COUNT_OF(variants); i++) {
        const bool is_loose = strstr(variants[i].modifiers, "loose");
        const bool is_taken =
            !i || takes_modifiers(signature) || (is_loose && signature->family == FAMILY_INTEGER);
        if (!is_taken || (is_loose && generator->exact) ||
            variants[i].needs_exact > generator->exact ||
            variants[i].needs_rounding > rounds(signature)) {
            continue;
        }
        const Term result = apply(generator, table->opcode, operands, variants[i].modifiers);
        show_last(generator);
        if (result.type == REFRACT_TYPE_F16) {
            /* A scene cannot expect any NaN of a half. */
            APPLY(generator, FPIsNan16, result);
            show_last(generator);
        }
    }
}

static void write_pure(Table *table) {
    const Signature *signature = signature_of(table->opcode);
    const uint32_t count = signature_operand_count(signature);
    const uint32_t components = shape_of(signature->operands[0]).count;
    const bool has_index = strstr(signature->name, "Composite") && components > 1;
    Term operands[REFRACT_MAX_OPERANDS];
    for (uint32_t i = 0; i < count - has_index; i++) {
        operands[i] = read_operand(table, signature->operands[i]);
    }
    for (uint32_t index = 0; index < (has_index ? components : 1); index++) {
        operands[count - has_index] = word(index);
        write_variants(table, operands);
    }
}

/* A row's first operand is what the memory holds, and its second the atomic's own. */
static void write_atomic(Table *table) {
    Generator *generator = &table->generator;
    const Signature *signature = signature_of(table->opcode);
    const uint32_t last = signature_operand_count(signature) - 1;
    const Shape data = shape_of(signature->operands[last]);
    const MemoryAccess access = access_of(table->opcode);
    Term old = {0};
    if (data.is_float && data.count == 2) {
        old = APPLY(generator, PackFloat2x16, read_operand(table, REFRACT_TYPE_F16X2));
    } else if (data.is_float) {
        old = APPLY(generator, BitCastU32F32, read_operand(table, REFRACT_TYPE_F32));
    } else {
        old = read_operand(table, access.bytes == 8 ? REFRACT_TYPE_U64 : REFRACT_TYPE_U32);
    }
    const Term cell = access.bytes == 8 ? APPLY(generator, UnpackUint2x32, old)
                                        : construct(generator, (Term[]){old, word(0x55555555)}, 2);
    Term operands[REFRACT_MAX_OPERANDS] = {word(SLOT_OUTPUT), generator->output};
    if (access.space == SPACE_SHARED) {
        operands[0] = APPLY(generator, IMul32, generator->index, word(CELL_BYTES));
        APPLY(generator, WriteSharedU64, operands[0], cell);
    } else {
        APPLY(generator, WriteStorage64, operands[0], operands[1], cell);
        generator->output_bytes = CELL_BYTES;
    }
    if (access.space == SPACE_GLOBAL) {
        const Term base =
            APPLY(generator, PackUint2x32, APPLY(generator, GetCbufU32x2, word(0), word(0)));
        operands[0] =
            APPLY(generator, IAdd64, base, APPLY(generator, ConvertU64U32, generator->output));
        if (signature->operands[0] == REFRACT_TYPE_U32X2) {
            operands[0] = APPLY(generator, UnpackUint2x32, operands[0]);
        }
    }
    operands[last] = signature->operands[last] == REFRACT_TYPE_U32X2
                         ? APPLY(generator, UnpackUint2x32, read_operand(table, REFRACT_TYPE_U64))
                         : read_operand(table, signature->operands[last]);
    if (strstr(signature->name, "Compare")) {
        operands[last - 1] = read_operand(table, signature->operands[last]);
    }
    apply(generator, table->opcode, operands, "");
    show_last(generator);
    if (access.space == SPACE_SHARED) {
        APPLY(generator, LoadSharedU64, operands[0]);
        show_last(generator);
    }
}

/* It reads its operands anew, so that a driver shares nothing with the one before. */
static Term write_idiom_of(Table *table, const char *outer) {
    Generator *generator = &table->generator;
    write_line(generator, "# at byte %u: %s", generator->output_bytes, outer);
    table->column_count = 0;
    Term operands[IDIOM_OPERANDS];
    for (uint32_t i = 0; i < IDIOM_OPERANDS; i++) {
        operands[i] = read_operand(table, signature_of(table->opcode)->result);
    }
    return idiom_write(generator, table->idioms->inners[table->inner], outer, operands);
}

/* A driver compiles a branch's condition in another way, and negates that of an empty first arm.
 * The reference does not follow open bits through a branch, so both ways store a 0 that is open
 * where `twin`, an equal condition, is. */
static void show_by_branch(Generator *generator, Term condition, Term twin, bool in_else) {
    const Term offset = APPLY(generator, IAdd32, generator->output, word(generator->output_bytes));
    const Term number = APPLY(generator, SelectU32, twin, word(1), word(0));
    const Term zero = APPLY(generator, BitwiseXor32, number, number);
    APPLY(generator, WriteStorage32, word(SLOT_OUTPUT), offset, zero);
    write_line(generator, "if %s", condition.text);
    if (in_else) {
        write_line(generator, "else");
    }
    APPLY(generator, WriteStorage32, word(SLOT_OUTPUT), offset,
          APPLY(generator, BitwiseXor32, zero, word(1)));
    write_line(generator, "endif");
    generator->output_bytes += 4;
}

static void write_idioms(Table *table) {
    const Idioms *idioms = table->idioms;
    for (uint32_t outer = table->first_outer;
         outer < idioms->outer_count && outer < table->first_outer + IDIOMS_A_TABLE; outer++) {
        const Term result = write_idiom_of(table, idioms->outers[outer]);
        show_last(&table->generator);
        for (int in_else = 0; result.type == REFRACT_TYPE_U1 && in_else < 2; in_else++) {
            show_by_branch(&table->generator, write_idiom_of(table, idioms->outers[outer]), result,
                           in_else);
        }
    }
}

static void write_shader(Table *table) {
    Generator *generator = &table->generator;
    generator->index =
        extract(generator, apply(generator, REFRACT_OP_LocalInvocationId, NULL, ""), 0);
    const Term group = extract(generator, apply(generator, REFRACT_OP_WorkgroupId, NULL, ""), 0);
    const Term row =
        APPLY(generator, IAdd32, generator->index, APPLY(generator, IMul32, group, word(GROUP)));
    table->row = APPLY(generator, IMul32, row, word(8 * MOST_COLUMNS));
    generator->output = APPLY(generator, IMul32, row, word(OUTPUT_BYTES));
    if (table->idioms) {
        write_idioms(table);
    } else if (signature_of(table->opcode)->family == FAMILY_ATOMIC) {
        write_atomic(table);
    } else {
        write_pure(table);
    }
    write_line(generator, "return");
}

static uint32_t power(uint32_t base, uint32_t exponent) {
    uint32_t result = 1;
    while (exponent--) {
        result *= base;
    }
    return result;
}

static uint64_t random_cell(Random *random, Shape shape, bool is_plain) {
    if (!is_plain) {
        return random_edge(random, shape);
    }
    return shape.is_float ? random_tame(random, shape.width)
                          : random_below(random, 40) & low_bits(shape.width);
}

/* First every combination of as many edge values as fit, then random and hard ones. Gives the
 * count. */
static uint32_t put_rows(Table *table, FILE *text) {
    const Signature *signature = signature_of(table->opcode);
    const uint32_t columns = table->column_count;
    uint32_t edges = columns ? edge_count(table->columns[0]) : 1;
    while (power(edges, columns < 4 ? columns : 4) > MOST_COMBINATIONS) {
        edges--;
    }
    const bool only_moves = signature->family == FAMILY_MOVE && columns != 1;
    const uint32_t combinations = only_moves ? 0 : power(edges, columns);
    const uint32_t extra = only_moves ? 0 : (rounds(signature) || columns > 2 ? 8 : 2) * GROUP;
    const uint32_t first_hard = (combinations + extra) / GROUP * GROUP + GROUP;
    const uint32_t rows = first_hard + table->hard_rows / GROUP * GROUP;
    fprintf(text, "buffer in %u\n", rows * 8 * MOST_COLUMNS);
    for (uint32_t row = 0; columns && row < rows; row++) {
        fprintf(text, "write in %u u64", row * 8 * MOST_COLUMNS);
        Random *random = &table->generator.random;
        uint64_t hard[HARD_OPERANDS] = {0};
        if (row >= first_hard) {
            hard_operands(random, table->opcode, hard);
        }
        for (uint32_t i = 0; i < columns; i++) {
            const Shape shape = table->columns[i];
            const bool is_plain =
                shape.is_float ? row % 4 == 0 : random_chance(random, i ? 50 : 10);
            fprintf(text, " %#" PRIx64,
                    row < combinations ? edge_at(shape, row / power(edges, i) % edges)
                    : row < first_hard ? random_cell(random, shape, is_plain)
                                       : hard[i]);
        }
        fputc('\n', text);
    }
    return rows;
}

static void put_scene(Table *table, FILE *text) {
    const char *name = signature_of(table->opcode)->name;
    const bool is_global = strstr(name, "Global");
    fprintf(text, "scene 1\n# %s: each row of `in` gives a row of `out`\n%s",
            table->idioms ? table->idioms->inners[table->inner] : name,
            table->generator.exact ? "accuracy exact\n" : "");
    fprintf(text, "shader compute\n  workgroup %u 1 1\n  storage 0\n  storage 1 write%s\n", GROUP,
            is_global ? " address=0:0 unsized\n  cbuf 0 size=16" : "");
    if (strstr(name, "Shared")) {
        fprintf(text, "  shared %u\n", GROUP * CELL_BYTES);
    }
    put_lines(&table->generator, FORM_COMPUTE, text);
    fputs("end\n", text);
    if (is_global) {
        fputs("buffer address 16\nwrite address 0 u64 0x7fffff000\nbind compute cbuf 0 address\n",
              text);
    }
    const uint32_t rows = put_rows(table, text);
    fprintf(
        text,
        "buffer out %u\nbind compute storage 0 in\nbind compute storage 1 out\ndispatch %u 1 1\n",
        rows * OUTPUT_BYTES, rows / GROUP);
}

static bool write_table(Plugin *plugin, const char *folder, Table table, Problem *problem) {
    table.generator.random = (Random){table.opcode};
    char *path = format_text("%s/%s.scene", folder, table.name);
    char *contents = NULL;
    size_t bytes = 0;
    FILE *text = open_memstream(&contents, &bytes);
    write_shader(&table);
    put_scene(&table, text);
    fflush(text);
    Played played = {0};
    const bool ran =
        play_on_reference(&played, plugin, path, contents, &(PipelineOptions){0}, problem);
    if (ran) {
        expect_buffer(text, "out",
                      reference_buffer(played.reference, played.scene->buffers.count - 1),
                      OUTPUT_BYTES, table.generator.output_bytes);
    }
    fclose(text);
    const bool written =
        ran && folder_make(folder, problem) && file_write(path, contents, bytes, problem);
    played_free(&played);
    generator_free(&table.generator);
    free(contents);
    free(path);
    return written;
}

static bool write_tables(Plugin *plugin, const char *root, uint32_t hard_rows, Problem *problem) {
    static const char *const folders[FAMILY_WARP + 1] = {[FAMILY_MOVE] = "move",
                                                         [FAMILY_CONVERT] = "convert",
                                                         [FAMILY_FLOAT] = "float",
                                                         [FAMILY_INTEGER] = "integer",
                                                         [FAMILY_ATOMIC] = "atomic"};
    bool written = true;
    for (uint32_t opcode = 1; opcode < OPERATION_END; opcode++) {
        const Signature *signature = signature_of(opcode);
        const bool has_exact = takes_modifiers(signature) || strstr(signature->name, "Half");
        for (int exact = 0; written && folders[signature->family] && exact <= has_exact; exact++) {
            char *folder = format_text("%s/%s", root, exact ? "exact" : folders[signature->family]);
            const Table table = {.generator.exact = exact,
                                 .name = signature->name,
                                 .opcode = opcode,
                                 .hard_rows = has_exact ? hard_rows : 0};
            written = write_table(plugin, folder, table, problem);
            free(folder);
        }
    }
    return written;
}

static bool write_idiom_tables(Plugin *plugin, const char *root, const Idioms *idioms,
                               Problem *problem) {
    char *folder = format_text("%s/idioms", root);
    Table table = {.opcode = idioms->opcode, .idioms = idioms};
    bool written = true;
    for (; table.inner < idioms->inner_count; table.inner++) {
        for (table.first_outer = 0; written && table.first_outer < idioms->outer_count;
             table.first_outer += IDIOMS_A_TABLE) {
            char *name = format_text("%s-%02u-%02u", idioms->name, table.inner, table.first_outer);
            table.name = name;
            written = write_table(plugin, folder, table, problem);
            free(name);
        }
    }
    free(folder);
    return written;
}

int main(int argc, char **argv) {
    char *rest = "";
    const unsigned long hard_rows = argc == 3 ? strtoul(argv[2], &rest, 10) : USUAL_HARD_ROWS;
    if (argc < 2 || argc > 3 || *rest || hard_rows > MOST_HARD_ROWS) {
        fprintf(stderr, "usage: write_test DIR [ROWS, up to %d]\n", MOST_HARD_ROWS);
        return EXIT_FAILURE;
    }
    Plugin plugin = {0};
    Problem problem = {0};
    bool written = plugin_open(&plugin, NULL, &problem) &&
                   write_tables(&plugin, argv[1], (uint32_t)hard_rows, &problem);
    for (uint32_t set = 0; written && set < IDIOM_SETS; set++) {
        written = write_idiom_tables(&plugin, argv[1], &idiom_sets[set], &problem);
    }
    if (!written) {
        problem_print(&problem, stderr);
    }
    problem_clear(&problem);
    plugin_close(&plugin);
    return written ? EXIT_SUCCESS : EXIT_FAILURE;
}
