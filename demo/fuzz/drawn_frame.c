/* The rest of a drawn program's scene. Its shaders are always compiled, and only carry data. */
#include "fuzz/generator.h"

/* The fragment shader stores each point's varyings. */
static void write_points(const Generator *generator, FILE *text) {
    fputs("shader fragment\n  storage 0 write\n", text);
    for (uint32_t i = 0; i < OUTPUT_BYTES / 16; i++) {
        fprintf(text, "  input %u flat\n", i);
    }
    fprintf(text,
            "  %%x = GetAttribute PositionX, 0\n"
            "  %%index = ConvertU32F32 %%x\n"
            "  %%output = IMul32 %%index, %u\n",
            OUTPUT_BYTES);
    for (uint32_t i = 0; i < OUTPUT_BYTES / 4; i++) {
        fprintf(text, "  %%word%u = GetAttributeU32 Generic%u%c, 0\n", i, i / 4, "XYZW"[i % 4]);
        fprintf(text, "  %%at%u = IAdd32 %%output, %u\n", i, 4 * i);
        fprintf(text, "  WriteStorage32 0, %%at%u, %%word%u\n", i, i);
    }
    fprintf(text,
            "end\n"
            "bind fragment storage 0 out\n"
            "attribute 0 in f32x1 %u %u\n"
            "size %u 1\n"
            "draw points 0 %u\n",
            4 * INPUT_TAME, 4 * INPUT_WORDS, invocation_count(generator),
            invocation_count(generator));
}

/* One that covers the target. */
static void write_triangle(const Varyings *varyings, FILE *text) {
    fputs("shader vertex\n  cbuf 0 size=16\n  %id = GetAttributeU32 VertexId, 0\n", text);
    for (uint32_t i = 0; i < 2; i++) {
        const char axis = "XY"[i];
        fprintf(text, "  %%far%c = IEqual %%id, %u\n", axis, i + 1);
        fprintf(text, "  %%clip%c = SelectF32 %%far%c, 3.0, -1.0\n", axis, axis);
        fprintf(text, "  SetAttribute Position%c, %%clip%c, 0\n", axis, axis);
        fprintf(text, "  %%pixel%c = SelectF32 %%far%c, %d.0, 0.0\n", axis, axis,
                2 * (i ? TARGET_HEIGHT : TARGET_WIDTH));
        fprintf(text, "  SetAttribute Generic%u%c, %%pixel%c, 0\n", varyings->pixel, axis, axis);
    }
    for (uint32_t i = 0; i < MAX_COMPONENTS; i++) {
        fprintf(text, "  %%flat%u = GetCbufF32 0, %u\n", i, 4 * i);
        fprintf(text, "  SetAttribute Generic%u%c, %%flat%u, 0\n", varyings->flat, "XYZW"[i], i);
    }
    fputs("end\nbind vertex cbuf 0 constants\n", text);
    for (uint32_t i = 0; i < REFRACT_MAX_COLORS; i++) {
        fprintf(text, "texture c%u 2d rgba32f %u %u 1 1\n", i, TARGET_WIDTH, TARGET_HEIGHT);
    }
    fputs("target", text);
    for (uint32_t i = 0; i < REFRACT_MAX_COLORS; i++) {
        fprintf(text, " c%u", i);
    }
    fputs("\ndraw triangles 0 3\n", text);
}

/* Joins the halves in the colour targets. The target is the workgroup's z. */
static void write_gather(FILE *text) {
    fprintf(text,
            "shader compute\n"
            "  workgroup %u %u %u\n"
            "  texture 0 2d count=%u\n"
            "  storage 0 write\n"
            "  %%id = LocalInvocationId\n"
            "  %%x = CompositeExtractU32x3 %%id, 0\n"
            "  %%y = CompositeExtractU32x3 %%id, 1\n"
            "  %%target = CompositeExtractU32x3 %%id, 2\n"
            "  %%pixel = CompositeConstructU32x2 %%x, %%y\n"
            "  %%texel = ImageFetch 0[%%target], %%pixel, _, 0, _\n",
            TARGET_WIDTH, TARGET_HEIGHT, REFRACT_MAX_COLORS, REFRACT_MAX_COLORS);
    for (uint32_t i = 0; i < MAX_COMPONENTS; i++) {
        fprintf(text, "  %%number%u = CompositeExtractF32x4 %%texel, %u\n", i, i);
        fprintf(text, "  %%half%u = ConvertU32F32 %%number%u\n", i, i);
    }
    fprintf(text,
            "  %%first = BitFieldInsert %%half0, %%half1, 16, 16\n"
            "  %%second = BitFieldInsert %%half2, %%half3, 16, 16\n"
            "  %%words = CompositeConstructU32x2 %%first, %%second\n"
            "  %%row = IMul32 %%y, %u\n"
            "  %%index = IAdd32 %%row, %%x\n"
            "  %%output = IMul32 %%index, %u\n"
            "  %%within = IMul32 %%target, 8\n"
            "  %%at = IAdd32 %%output, %%within\n"
            "  WriteStorage64 0, %%at, %%words\n"
            "end\n"
            "sampler plain\n"
            "bind compute storage 0 out\n",
            TARGET_WIDTH, OUTPUT_BYTES);
    for (uint32_t i = 0; i < REFRACT_MAX_COLORS; i++) {
        fprintf(text, "bind compute texture %u c%u plain\n", i, i);
    }
    fputs("dispatch 1 1 1\n", text);
}

void write_draw(const Generator *generator, FILE *text) {
    if (generator->is_vertex) {
        write_points(generator, text);
    } else {
        write_triangle(&generator->varyings, text);
        write_gather(text);
    }
}
