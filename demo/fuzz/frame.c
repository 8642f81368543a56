/* The scene round a random shader: declarations, data and bindings. */
#include "fuzz/generator.h"

#include <inttypes.h>
#include <string.h>

enum { GUEST_ALIGNMENT = 64, TEXTURE_SIZE = 4, TEXTURE_LEVELS = 3, IMAGE_ROWS = 3 };
/* The interpreter declines a program unless it would end soon with every loop at its limit. */
enum { DRAWN_LOOP_LIMIT = 10 };

static uint32_t scratch_bytes(const Generator *generator) {
    return invocation_count(generator) * SLICE_BYTES + COMMON_BYTES;
}

static const char *stage_name(const Generator *generator, ProgramForm form) {
    return form == FORM_COMPUTE ? "compute" : generator->is_vertex ? "vertex" : "fragment";
}

static void write_declarations(Generator *generator, ProgramForm form, FILE *text) {
    const uint32_t *size = generator->workgroup;
    const Varyings *varyings = &generator->varyings;
    if (form == FORM_COMPUTE) {
        fprintf(text, "  workgroup %u %u %u\n", size[0], size[1], size[2]);
    } else if (generator->is_fragment) {
        fprintf(text, "  input %u%s\n  input %u flat\n", varyings->pixel,
                varyings->is_noperspective ? " noperspective" : "", varyings->flat);
    }
    fprintf(text, "  local %u\n", LOCAL_BYTES);
    fprintf(text, "  cbuf 0 size=%u\n  cbuf %u size=%u\n", 4 * CBUF_WORDS, SECOND_CBUF,
            4 * SECOND_CBUF_WORDS);
    fputs(form == FORM_COMPUTE ? "  storage 0\n  storage 1 write\n" : "", text);
    if (is_drawn(generator)) {
        fprintf(text, "  cbuf %u size=%u\n", INPUT_CBUF,
                invocation_count(generator) * 4 * INPUT_WORDS);
    }
    if (generator->facilities & FACILITY_GLOBAL) {
        fprintf(text, "  storage 2 write address=0:%u align=%u%s\n", 4 * CBUF_ADDRESSES,
                GUEST_ALIGNMENT, chance(generator, 30) ? " unsized" : "");
    } else if (generator->facilities & FACILITY_SCRATCH) {
        fputs("  storage 2 write\n", text);
    }
    if (generator->facilities & FACILITY_SHARED) {
        fprintf(text, "  shared %u\n",
                generator->shared_start + group_size(generator) * SLICE_BYTES);
    }
    if (generator->facilities & FACILITY_TEXTURES) {
        fputs("  texture 0 2d\n  texture 1 2d shadow\n", text);
        fputs(is_drawn(generator) ? "" : "  texture 2 2d multisample\n", text);
    }
    if (generator->facilities & FACILITY_IMAGE) {
        fputs("  image 0 2d r32ui read write\n", text);
    }
}

void put_lines(const Generator *generator, ProgramForm form, FILE *text) {
    static const char *const openers[] = {"if", "else", "loop"};
    static const char *const closers[] = {"endif", "else", "repeat"};
    int depth = 1;
    for (uint32_t i = 0; i < generator->lines.count; i++) {
        if (!(generator->forms.items[i] & form)) {
            continue;
        }
        const char *line = generator->lines.items[i];
        int opens = 0;
        for (size_t k = 0; k < COUNT_OF(openers); k++) {
            opens += strncmp(line, openers[k], strlen(openers[k])) == 0;
            depth -= strncmp(line, closers[k], strlen(closers[k])) == 0;
        }
        fprintf(text, "%*s%s\n", 2 * depth, "", line);
        depth += opens;
    }
}

static void put_word(FILE *text, uint64_t bits) {
    fprintf(text, " %#" PRIx32, (uint32_t)bits);
}

/* Each letter is a kind of value: `i`nteger, `s`mall, `t`ame, `f`loat, two `h`alves, `d`ouble. */
static void put_values(Generator *generator, FILE *text, const char *kinds, uint32_t times) {
    for (size_t i = 0; i < times * strlen(kinds); i++) {
        uint64_t bits = 0;
        switch (kinds[i % strlen(kinds)]) {
        case 'i': bits = random_component(generator, shape_of(REFRACT_TYPE_U32)); break;
        case 's': bits = below(generator, 40); break;
        case 't': bits = random_tame(&generator->random, 32); break;
        case 'f': bits = random_component(generator, shape_of(REFRACT_TYPE_F32)); break;
        case 'h':
            bits = random_component(generator, shape_of(REFRACT_TYPE_F16));
            bits |= random_component(generator, shape_of(REFRACT_TYPE_F16)) << 16;
            break;
        default:
            bits = random_component(generator, shape_of(REFRACT_TYPE_F64));
            put_word(text, bits);
            bits >>= 32;
        }
        put_word(text, bits);
    }
}

static void write_constants(Generator *generator, const char *stage, FILE *text) {
    /* A range that crosses 4 GB shows a lost carry. */
    const uint64_t address =
        (UINT64_C(7) << 32) - (uint64_t)GUEST_ALIGNMENT * below(generator, 4) + generator->lead;
    fprintf(text, "buffer constants %u\nwrite constants 0 u32", 4 * CBUF_WORDS);
    put_values(generator, text, "i", CBUF_FLOATS - CBUF_INTEGERS);
    put_values(generator, text, "f", CBUF_TAME - CBUF_FLOATS);
    put_values(generator, text, "t", CBUF_DOUBLES - CBUF_TAME);
    put_values(generator, text, "d", (CBUF_ADDRESSES - CBUF_DOUBLES) / 2);
    put_word(text, address);
    put_word(text, address >> 32);
    put_word(text,
             scratch_bytes(generator) - generator->lead - ONE_OF(generator, 0, COMMON_BYTES + 12));
    fputs("\nbuffer more 32\nwrite more 0 u32", text);
    put_values(generator, text, "if", 4);
    fprintf(text, "\nbind %s cbuf 0 constants\nbind %s cbuf %u more\n", stage, stage, SECOND_CBUF);
}

static void write_storage(Generator *generator, ProgramForm form, FILE *text) {
    const uint32_t count = invocation_count(generator);
    fprintf(text, "buffer in %u\n", count * 4 * INPUT_WORDS);
    for (uint32_t i = 0; i < count; i++) {
        fprintf(text, "write in %u u32", i * 4 * INPUT_WORDS);
        put_values(generator, text, "istffhd", 1);
        fputc('\n', text);
    }
    fprintf(text, "buffer out %u\n", count * OUTPUT_BYTES);
    if (form == FORM_COMPUTE) {
        fputs("bind compute storage 0 in\nbind compute storage 1 out\n", text);
    }
    if (is_drawn(generator)) {
        fprintf(text, "bind %s cbuf %u in\n", stage_name(generator, form), INPUT_CBUF);
    }
    if (generator->facilities & FACILITY_SCRATCH) {
        fprintf(text, "buffer scratch %u\nwrite scratch 0 u32", scratch_bytes(generator));
        put_values(generator, text, "iifh", scratch_bytes(generator) / 16);
        fputs("\nbind compute storage 2 scratch\n", text);
    }
}

static void write_texture(Generator *generator, const char *stage, FILE *text, uint32_t slot) {
    fprintf(text, "texture t%u 2d %s %u %u 1 %u\n", slot, slot ? "depth32f" : "rgba32f",
            TEXTURE_SIZE, TEXTURE_SIZE, TEXTURE_LEVELS);
    for (uint32_t level = 0; level < TEXTURE_LEVELS; level++) {
        fprintf(text, "texels t%u %u f32", slot, level);
        for (int i = (TEXTURE_SIZE * TEXTURE_SIZE >> 2 * level) * (slot ? 1 : 4); i; i--) {
            fprintf(text, " %g", (1 + 2 * below(generator, 32)) / 64.0);
        }
        fputc('\n', text);
    }
    /* llvmpipe compiles the interpreter again for each state of the samplers. With no mipmaps, a
     * fragment's implicit level is its twin's. */
    static const char *const wraps[] = {"clamp", "repeat", "mirror"};
    fprintf(text, "sampler s%u mip=%s wrap=%s%s\nbind %s texture %u t%u s%u\n", slot,
            generator->is_fragment ? "none" : "nearest",
            is_drawn(generator) ? wraps[1 + slot] : RANDOM_ITEM(&generator->random, wraps),
            slot ? " compare=less" : "", stage, slot, slot, slot);
}

void write_scene(const Generator *original, ProgramForm form, FILE *text) {
    Generator copy = *original; /* for its random numbers */
    Generator *generator = &copy;
    const char *stage = stage_name(generator, form);
    fputs(generator->exact ? "accuracy exact\n" : "", text);
    if (chance(generator, 20)) {
        fprintf(text, "loop_limit %u\n", 1 + below(generator, 5));
    } else if (is_drawn(generator)) {
        fprintf(text, "loop_limit %u\n", DRAWN_LOOP_LIMIT);
    }
    fprintf(text, "shader %s\n", stage);
    write_declarations(generator, form, text);
    put_lines(generator, form, text);
    fputs("end\n", text);
    write_constants(generator, stage, text);
    write_storage(generator, form, text);
    if (generator->facilities & FACILITY_TEXTURES) {
        write_texture(generator, stage, text, 0);
        write_texture(generator, stage, text, 1);
        fputs(is_drawn(generator)
                  ? ""
                  : "texture samples 2d rgba8 2 2 1 1 samples=4\nbind compute texture 2 samples\n",
              text);
    }
    if (generator->facilities & FACILITY_IMAGE) {
        fprintf(text, "texture image 2d r32ui %u %u 1 1\ntexels image 0 u32",
                invocation_count(generator), IMAGE_ROWS);
        put_values(generator, text, "i", invocation_count(generator) * IMAGE_ROWS);
        fputs("\nbind compute image 0 image\n", text);
    }
    if (form == FORM_COMPUTE) {
        fprintf(text, "dispatch %u 1 1\n", generator->groups);
    } else {
        write_draw(generator, text);
    }
}
