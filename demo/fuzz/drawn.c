/* The lines in which a vertex or fragment program differs from its twin. */
#include "fuzz/generator.h"

enum { INTERPRETED_GENERICS = 28, DEPTH_REGISTER = CHECKSUM_REGISTER - 1 };

static Term new_word(Generator *generator) {
    return define(generator, REFRACT_TYPE_U32, DOUBT_NONE, false);
}

/* Each vertex is a point on its own pixel. */
static void write_vertex_index(Generator *generator) {
    const char *index = generator->index.text;
    write_only(generator, FORM_DRAWN, "%s = GetAttributeU32 VertexId, 0", index);
    write_only(generator, FORM_DRAWN, "%%column = ConvertF32U32 %s", index);
    write_only(generator, FORM_DRAWN, "%%x = FPFma32 %%column, %.9g, %.9g",
               2.0 / invocation_count(generator), 1.0 / invocation_count(generator) - 1);
    write_only(generator, FORM_DRAWN, "SetAttribute PositionX, %%x, 0");
}

static void write_pixel_index(Generator *generator) {
    const bool reads_varying = chance(generator, 70);
    for (const char *axis = "XY"; *axis; axis++) {
        if (reads_varying) {
            write_only(generator, FORM_DRAWN, "%%centre%c = GetAttribute Generic%u%c, 0", *axis,
                       generator->varyings.pixel, *axis);
        } else {
            write_only(generator, FORM_DRAWN, "%%centre%c = GetAttribute Position%c, 0", *axis,
                       *axis);
        }
        write_only(generator, FORM_DRAWN, "%%pixel%c = ConvertU32F32 %%centre%c", *axis, *axis);
    }
    write_only(generator, FORM_DRAWN, "%%row = IMul32 %%pixelY, %u", TARGET_WIDTH);
    write_only(generator, FORM_DRAWN, "%s = IAdd32 %%row, %%pixelX", generator->index.text);
}

static void write_flat_inputs(Generator *generator) {
    for (uint32_t i = 0; i < MAX_COMPONENTS; i++) {
        const Term value = new_word(generator);
        write_only(generator, FORM_COMPUTE, "%s = GetCbufU32 0, %u", value.text, 4 * i);
        write_only(generator, FORM_DRAWN, "%s = GetAttributeU32 Generic%u%c, 0", value.text,
                   generator->varyings.flat, "XYZW"[i]);
    }
}

/* A vertex array may change a NaN or a denormal, so only the tame input comes from one. */
static Term write_input(Generator *generator, Term start, Input which) {
    const Term offset = APPLY(generator, IAdd32, start, word(4 * (uint64_t)which));
    if (!generator->is_vertex || which != INPUT_TAME) {
        return APPLY(generator, GetCbufU32, word(INPUT_CBUF), offset);
    }
    const Term value = new_word(generator);
    write_only(generator, FORM_COMPUTE, "%s = GetCbufU32 %u, %s", value.text, INPUT_CBUF,
               offset.text);
    write_only(generator, FORM_DRAWN, "%s = GetAttributeU32 Generic0X, 0", value.text);
    return value;
}

static void write_inputs(Generator *generator) {
    const uint32_t kept = generator->available.count;
    const Term start = APPLY(generator, IMul32, generator->index, word(4 * (uint64_t)INPUT_WORDS));
    Term words[INPUT_WORDS];
    for (Input which = 0; which < INPUT_WORDS; which++) {
        words[which] = write_input(generator, start, which);
    }
    generator->available.count = kept; /* these lack what `input` knows about them */
    for (size_t i = 0; i < COUNT_OF(generator->inputs); i++) {
        generator->inputs[i] = use(generator, construct(generator, &words[4 * i], 4));
    }
}

/* A vector's last component starts as 1, and the twin's output as 0. */
static void write_zeros(Generator *generator) {
    const uint32_t vectors = generator->is_vertex ? OUTPUT_BYTES / 16 : REFRACT_MAX_COLORS;
    for (uint32_t i = 0; i < vectors; i++) {
        write_only(generator, FORM_DRAWN,
                   generator->is_vertex ? "SetAttribute Generic%uW, 0.0, 0"
                                        : "SetFragColor %u, 3, 0.0",
                   i);
    }
}

void write_drawn_prologue(Generator *generator) {
    generator->index = new_word(generator);
    write_only(generator, FORM_COMPUTE, "%%id = LocalInvocationId");
    write_only(generator, FORM_COMPUTE, "%s = CompositeExtractU32x3 %%id, 0",
               generator->index.text);
    write_only(generator, FORM_COMPUTE, "%%output = IMul32 %s, %u", generator->index.text,
               OUTPUT_BYTES);
    if (generator->is_vertex) {
        write_vertex_index(generator);
    } else {
        Varyings *varyings = &generator->varyings;
        varyings->pixel = below(generator, INTERPRETED_GENERICS);
        varyings->flat = (varyings->pixel + 1 + below(generator, INTERPRETED_GENERICS - 1)) %
                         INTERPRETED_GENERICS;
        varyings->is_noperspective = chance(generator, 30);
        write_pixel_index(generator);
        write_flat_inputs(generator);
    }
    write_inputs(generator);
    write_zeros(generator);
    generator->instruction_count = 0;
}

static void write_twin_result(Generator *generator, uint32_t offset, Term value) {
    const uint32_t id = ++generator->last_id;
    write_only(generator, FORM_COMPUTE, "%%%u = IAdd32 %%output, %u", id, offset);
    write_only(generator, FORM_COMPUTE, "WriteStorage32 %u, %%%u, %s", SLOT_OUTPUT, id, value.text);
}

/* A compiler must keep the bits only of what the position depends on. The depth stays tiny. */
static void add_to_position(Generator *generator, Term value) {
    const uint32_t id = ++generator->last_id;
    write_only(generator, FORM_DRAWN, "%%old%u = GetRegister %u", id, DEPTH_REGISTER);
    write_only(generator, FORM_DRAWN, "%%sum%u = IAdd32 %%old%u, %s", id, id, value.text);
    write_only(generator, FORM_DRAWN, "SetRegister %u, %%sum%u", DEPTH_REGISTER, id);
    write_only(generator, FORM_DRAWN, "%%small%u = ShiftRightLogical32 %%sum%u, 3", id, id);
    write_only(generator, FORM_DRAWN, "%%z%u = BitCastF32U32 %%small%u", id, id);
    write_only(generator, FORM_DRAWN, "SetAttribute PositionZ, %%z%u, 0", id);
}

/* A flat varying keeps every bit. A colour target need not, so it takes a word as two numbers. */
void write_drawn_result(Generator *generator, uint32_t offset, Term value) {
    write_twin_result(generator, offset, use(generator, value));
    generator->instruction_count += 2;
    if (generator->is_vertex) {
        const uint32_t id = ++generator->last_id;
        write_only(generator, FORM_DRAWN, "%%%u = BitCastF32U32 %s", id, value.text);
        write_only(generator, FORM_DRAWN, "SetAttribute Generic%u%c, %%%u, 0", offset / 16,
                   "XYZW"[offset / 4 % 4], id);
        add_to_position(generator, value);
        return;
    }
    for (uint32_t half = 0; half < 2; half++) {
        const uint32_t id = ++generator->last_id;
        write_only(generator, FORM_DRAWN, "%%half%u = BitFieldUExtract %s, %u, 16", id, value.text,
                   16 * half);
        write_only(generator, FORM_DRAWN, "%%%u = ConvertF32U32 %%half%u", id, id);
        write_only(generator, FORM_DRAWN, "SetFragColor %u, %u, %%%u", offset / 8,
                   offset / 2 % 4 + half, id);
    }
}

/* Few are discarded, or the rest of the program would test little. */
void write_discard(Generator *generator) {
    const Term few = want_masked(generator, 15);
    const Term condition =
        use(generator, APPLY(generator, IEqual, few, word(below(generator, 16))));
    write_line(generator, "if %s", condition.text);
    write_twin_result(generator, DISCARDED_OFFSET, word(1));
    write_only(generator, FORM_DRAWN, "DemoteToHelperInvocation");
    write_line(generator, "endif");
    write_label(generator);
    generator->instruction_count += 3;
    generator->has_demoted = true;
}

/* The twin subtracts the values of two lanes. */
static Term differentiate(Generator *generator, Term value, bool is_vertical, const char *grain) {
    const uint32_t step = is_vertical ? TARGET_WIDTH : 1;
    const char *index = generator->index.text;
    const Term result = define(generator, REFRACT_TYPE_F32, DOUBT_AS_BITS, true);
    const uint32_t id = result.id;
    write_only(generator, FORM_DRAWN, "%s = DPd%c%s %s", result.text, is_vertical ? 'y' : 'x',
               grain, use(generator, value).text);
    write_only(generator, FORM_COMPUTE, "%%bits%u = BitCastU32F32 %s", id, value.text);
    write_only(generator, FORM_COMPUTE, "%%lane%u_0 = BitwiseAnd32 %s, %#x", id, index, ~step);
    write_only(generator, FORM_COMPUTE, "%%lane%u_1 = BitwiseOr32 %s, %u", id, index, step);
    for (uint32_t side = 0; side < 2; side++) {
        write_only(generator, FORM_COMPUTE,
                   "%%bits%u_%u = ShuffleIndex %%bits%u, %%lane%u_%u, 31, 0", id, side, id, id,
                   side);
        write_only(generator, FORM_COMPUTE, "%%side%u_%u = BitCastF32U32 %%bits%u_%u", id, side, id,
                   side);
    }
    write_only(generator, FORM_COMPUTE, "%%minus%u = FPNeg32 %%side%u_0", id, id);
    write_only(generator, FORM_COMPUTE, "%s = FPAdd32 %%side%u_1, %%minus%u", result.text, id, id);
    generator->instruction_count++;
    return result;
}

/* A coarse one may take either row or column of its quad, so its operand is the same in both. */
void write_derivative(Generator *generator) {
    const bool is_vertical = chance(generator, 50);
    const Term fine = differentiate(generator, want_tame(generator), is_vertical, "Fine");
    if (chance(generator, 40)) {
        differentiate(generator, fine, !is_vertical, "Coarse");
    }
}
