/* Everything before `main`. */
#include "backends/glsl/emitter.h"
#include "core/routine_source.h"
#include "ir/format.h"
#include "ir/target.h"

#include <stdio.h>

/* What tells apart the globals that share a binding. */
static const char *view_name(const Global *global) {
    if (global->space == SPACE_IMAGE && global->own_kind == REFRACT_RESOURCE_RAW_VIEW) {
        return image_format(global->image_format)->name;
    }
    if (global->space == SPACE_TEXTURE && global->declaration->flags & REFRACT_DECLARED_SHADOW) {
        return "shadow";
    }
    return global->space == SPACE_STORAGE ? type_name(global->type) : "";
}

/* A program's stages share one scope for resources, so those names end with the stage. */
void name_globals(GlslEmitter *emitter) {
    static const char *const built_ins[BUILT_IN_COUNT] = {
#define BUILT_IN(name, glsl, ...) [BUILT_IN_##name] = (glsl),
#include "core/builtins.inc"
#undef BUILT_IN
    };
    static const char *const prefixes[] = {
        [SPACE_VARIABLE] = "v", [SPACE_LOCAL] = "local",  [SPACE_SHARED] = "group",
        [SPACE_UNIFORM] = "c",  [SPACE_STORAGE] = "s",    [SPACE_INPUT] = "in",
        [SPACE_OUTPUT] = "out", [SPACE_SELECTOR] = "any", [SPACE_TEXTURE] = "tex",
        [SPACE_IMAGE] = "img",
    };
    const Shader *shader = emitter->shader;
    emitter->names =
        job_allocate(emitter->text->job, shader->globals.count * sizeof *emitter->names);
    for (uint32_t index = 1; index < shader->globals.count; index++) {
        const Global *global = &shader->globals.items[index];
        const char *prefix = prefixes[global->space];
        char *name = emitter->names[index];
        if (!global_is_used(global)) {
            continue;
        }
        if (global->built_in) {
            snprintf(name, GLOBAL_NAME_BYTES, "%s", built_ins[global->built_in]);
        } else if (global->space <= SPACE_SHARED || global->space == SPACE_SELECTOR) {
            snprintf(name, GLOBAL_NAME_BYTES, "%s%u", prefix, index);
        } else if (global->space == SPACE_INPUT || global->space == SPACE_OUTPUT) {
            snprintf(name, GLOBAL_NAME_BYTES, "%s%u%.*s%s", prefix, global->number,
                     global->component != 0, &"xyzw"[global->component],
                     global -> flags &GLOBAL_SECOND_SOURCE ? "_second" : "");
        } else {
            snprintf(name, GLOBAL_NAME_BYTES, "%s%u%s_%u", prefix, global->number,
                     view_name(global), shader->stage);
        }
    }
}

static void put_extensions(const GlslEmitter *emitter) {
    static const char *const subgroup_parts[] = {"_basic", "_vote", "_ballot", "_shuffle"};
    for (Extension extension = 0; extension < EXTENSION_COUNT; extension++) {
        const bool has_parts = extension == KHR_shader_subgroup;
        const size_t count = has_parts ? COUNT_OF(subgroup_parts) : 1;
        for (size_t part = 0; part < count && uses_extension(emitter, extension); part++) {
            text_format(emitter->text, "#extension %s%s : require\n", extension_name(extension),
                        has_parts ? subgroup_parts[part] : "");
        }
    }
    if (emitter->options->workarounds->has[WORKAROUND_FAST_MATH]) {
        put(emitter, "#pragma optionNV(fastmath off)\n");
    }
}

static void put_fragment_layout(const GlslEmitter *emitter, const StageLayout *layout) {
    put(emitter, layout->early_fragment_tests ? "layout(early_fragment_tests) in;\n" : "");
    put(emitter,
        layout->interlock >= INTERLOCK_MARKED ? "layout(pixel_interlock_ordered) in;\n" : "");
    put(emitter,
        layout->origin_upper_left ? "layout(origin_upper_left) in vec4 gl_FragCoord;\n" : "");
}

static void put_layout(const GlslEmitter *emitter) {
    static const char *const domains[] = {"triangles", "quads", "isolines"};
    static const char *const spacings[] = {"equal", "fractional_odd", "fractional_even"};
    static const char *const topologies[] = {
        "points",     "lines",         "lines_adjacency", "triangles", "triangles_adjacency",
        "line_strip", "triangle_strip"};
    const StageLayout *layout = &emitter->shader->layout;
    Text *text = emitter->text;
    switch (emitter->shader->stage) {
    case REFRACT_STAGE_TESS_CONTROL:
        text_format(text, "layout(vertices = %u) out;\n", layout->output_vertices);
        break;
    case REFRACT_STAGE_TESS_EVAL:
        text_format(text, "layout(%s, %s_spacing, %s%s) in;\n", domains[layout->domain],
                    spacings[layout->spacing], layout->clockwise ? "cw" : "ccw",
                    layout->point_mode ? ", point_mode" : "");
        break;
    case REFRACT_STAGE_GEOMETRY:
        text_format(text, "layout(%s, invocations = %u) in;\nlayout(%s, max_vertices = %u) out;\n",
                    topologies[layout->input_topology], layout->invocations,
                    topologies[layout->output_topology], layout->output_vertices);
        break;
    case REFRACT_STAGE_COMPUTE:
        text_format(text, "layout(local_size_x = %u, local_size_y = %u, local_size_z = %u) in;\n",
                    layout->workgroup[0], layout->workgroup[1], layout->workgroup[2]);
        break;
    default: put_fragment_layout(emitter, layout);
    }
}

static const Global *find_built_in(const Shader *shader, Space space, BuiltIn built_in) {
    for (uint32_t index = 1; index < shader->globals.count; index++) {
        const Global *global = &shader->globals.items[index];
        if (global->built_in == built_in && global->space == space && global_is_used(global)) {
            return global;
        }
    }
    return NULL;
}

static void put_members(const GlslEmitter *emitter, const Global *const *members, size_t count,
                        bool are_captured) {
    for (size_t index = 0; index < count; index++) {
        const Global *member = members[index];
        if (!member || ((member->flags & GLOBAL_CAPTURED) != 0) != are_captured) {
            continue;
        }
        if (are_captured) {
            text_format(emitter->text, " layout(xfb_offset = %u)", member->declaration->xfb_offset);
        }
        text_format(emitter->text, member->length ? " %s %s[%u];" : " %s %s;",
                    type_name(member->type),
                    emitter->names[member - emitter->shader->globals.items], member->length);
    }
}

/* The captured members of a block all go to one buffer. They come last, as NVIDIA also captures
 * those that follow one. */
static void put_output_block(const GlslEmitter *emitter) {
    static const BuiltIn built_ins[] = {BUILT_IN_POSITION, BUILT_IN_POINT_SIZE,
                                        BUILT_IN_CLIP_DISTANCE, BUILT_IN_CULL_DISTANCE};
    const Shader *shader = emitter->shader;
    const Global *members[COUNT_OF(built_ins)];
    const Declaration *capture = NULL;
    for (size_t index = 0; index < COUNT_OF(built_ins); index++) {
        const Global *member = members[index] =
            find_built_in(shader, SPACE_OUTPUT, built_ins[index]);
        capture = member && member->flags & GLOBAL_CAPTURED ? member->declaration : capture;
    }
    if (capture) {
        text_format(emitter->text, "layout(xfb_buffer = %u, xfb_stride = %u) ", capture->xfb_buffer,
                    capture->xfb_stride);
    } else if (!emitter->options->separable) {
        return;
    }
    put(emitter, "out gl_PerVertex {");
    put_members(emitter, members, COUNT_OF(members), false);
    put_members(emitter, members, COUNT_OF(members), true);
    put(emitter, shader->stage == REFRACT_STAGE_TESS_CONTROL ? " } gl_out[];\n" : " };\n");
}

/* A separable program must declare the blocks that GL's own varyings are in. */
static void put_vertex_blocks(const GlslEmitter *emitter) {
    const Shader *shader = emitter->shader;
    const uint32_t stage = shader->stage;
    const bool writes_position = find_built_in(shader, SPACE_OUTPUT, BUILT_IN_POSITION);
    if (emitter->options->separable && find_built_in(shader, SPACE_INPUT, BUILT_IN_POSITION)) {
        put(emitter, "in gl_PerVertex { vec4 gl_Position; } gl_in[];\n");
    }
    if (writes_position) {
        put_output_block(emitter);
    }
    if (writes_position && stage != REFRACT_STAGE_TESS_CONTROL && !shader->is_loose) {
        put(emitter, "invariant gl_Position;\n");
    }
}

static void put_qualifiers(const GlslEmitter *emitter, const Global *global) {
    put(emitter, global->flags & GLOBAL_FLAT ? "flat " : "");
    put(emitter, global->flags & GLOBAL_NOPERSPECTIVE ? "noperspective " : "");
    put(emitter, global->flags & GLOBAL_CENTROID ? "centroid " : "");
    put(emitter, global->flags & GLOBAL_SAMPLE ? "sample " : "");
    put(emitter, global->flags & GLOBAL_PATCH ? "patch " : "");
    const bool is_fetched =
        emitter->shader->stage == REFRACT_STAGE_FRAGMENT && global->flags & GLOBAL_READ;
    put(emitter, global->space == SPACE_INPUT ? "in" : is_fetched ? "inout" : "out");
}

static void put_varying(const GlslEmitter *emitter, const Global *global, const char *name) {
    const Declaration *capture = global->declaration;
    text_format(emitter->text, "layout(location = %u", global->number);
    if (global->component) {
        text_format(emitter->text, ", component = %u", global->component);
    }
    if (global->flags & GLOBAL_CAPTURED) {
        text_format(emitter->text, ", xfb_buffer = %u, xfb_offset = %u, xfb_stride = %u",
                    capture->xfb_buffer, capture->xfb_offset, capture->xfb_stride);
        if (capture->xfb_stream) {
            text_format(emitter->text, ", stream = %u", capture->xfb_stream);
        }
    }
    put(emitter, global->flags & GLOBAL_SECOND_SOURCE ? ", index = 1) " : ") ");
    put_qualifiers(emitter, global);
    text_format(emitter->text, " %s %s%s;\n", type_name(global->type), name,
                global->flags & GLOBAL_PER_VERTEX ? "[]" : "");
}

static void put_array(const GlslEmitter *emitter, const Global *global, const char *name) {
    text_format(emitter->text, "%s %s[%.0u];", type_name(global->type), name, global->length);
}

static void put_memory(const GlslEmitter *emitter, const Global *global, const char *name) {
    put(emitter, global->space == SPACE_SHARED ? "shared " : "");
    put_array(emitter, global, name);
    put(emitter, "\n");
}

/* Only the fragment stage's are, so that no two uniforms have one name. */
static bool is_uniform_table(const GlslEmitter *emitter, const Global *table) {
    enum { MOST_WORDS = 384 }; /* NVIDIA spends four of at least 2,048 components on each */
    const Shader *shader = emitter->shader;
    if (shader->stage != REFRACT_STAGE_FRAGMENT ||
        !emitter->options->workarounds->has[WORKAROUND_LOCAL_TABLES]) {
        return false;
    }
    uint32_t words = 0;
    for (const Global *global = shader->globals.items; global <= table && words <= MOST_WORDS;
         global++) {
        words += global->table ? global->length : 0;
    }
    return words <= MOST_WORDS;
}

static void put_table(const GlslEmitter *emitter, const Global *global, const char *name) {
    text_format(emitter->text, "%s uint %s[] = {",
                is_uniform_table(emitter, global) ? "uniform" : "const", name);
    for (uint32_t word = 0; word < global->length; word++) {
        put_constant(emitter, TYPE_UINT, global->table[word]);
        put(emitter, word + 1 < global->length ? ", " : "};\n");
    }
}

static void put_block(const GlslEmitter *emitter, const Global *global, const char *name) {
    if (global->space == SPACE_UNIFORM) {
        text_format(emitter->text, "layout(std140, binding = %u) uniform Uniform%u_%u { ",
                    global->number, global->number, emitter->shader->stage);
    } else {
        text_format(emitter->text, "layout(std430, binding = %u) %sbuffer Storage_%s { ",
                    global->number, global->flags & GLOBAL_COHERENT ? "coherent " : "", name);
    }
    put_array(emitter, global, name);
    put(emitter, " };\n");
}

static bool is_loaded(const Shader *shader, const Global *global) {
    for (Value value = 1; value < shader->nodes.count; value++) {
        const Node *node = &shader->nodes.items[value];
        if ((node->operation == OP_LOAD || node->operation == OP_FETCH) &&
            &shader->globals.items[node->immediate] == global) {
            return true;
        }
    }
    return false;
}

static void put_unit(const GlslEmitter *emitter, const Global *global, const char *name) {
    static const char *const shapes[] = {"2D",   "2D",   "1D",     "1D",    "3D",
                                         "Cube", "Cube", "2DRect", "Buffer"};
    const Declaration *declaration = global->declaration;
    const bool is_image = global->space == SPACE_IMAGE;
    const ImageFormat *format = is_image ? image_format(global->image_format) : NULL;
    const bool is_write_only = is_image && !format && !is_loaded(emitter->shader, global);
    /* The first letter of uint or int. */
    const int prefix_letters = is_real(global->type) ? 0 : 1;
    text_format(emitter->text, "layout(binding = %u%s%s) %s%suniform %.*s%s%s%s%s%s %s",
                global->number, format ? ", " : "", format ? format->name : "",
                global->flags & GLOBAL_COHERENT ? "coherent " : "",
                is_write_only ? "writeonly " : "", prefix_letters, type_name(global->type),
                is_image ? "image" : "sampler", shapes[declaration->target],
                declaration->flags & REFRACT_DECLARED_MULTISAMPLE ? "MS" : "",
                target_is_array(declaration->target) ? "Array" : "",
                declaration->flags & REFRACT_DECLARED_SHADOW ? "Shadow" : "", name);
    text_format(emitter->text, global->length ? "[%u];\n" : ";\n", global->length);
}

static void put_global(const GlslEmitter *emitter, const Global *global, const char *name) {
    switch (global->space) {
    case SPACE_LOCAL:
    case SPACE_SHARED: (global->table ? put_table : put_memory)(emitter, global, name); break;
    case SPACE_UNIFORM:
    case SPACE_STORAGE: put_block(emitter, global, name); break;
    case SPACE_INPUT:
    case SPACE_OUTPUT: put_varying(emitter, global, name); break;
    case SPACE_TEXTURE:
    case SPACE_IMAGE: put_unit(emitter, global, name); break;
    default: break;
    }
}

void put_declarations(const GlslEmitter *emitter) {
    const Shader *shader = emitter->shader;
    put(emitter, "#version 450\n");
    put_extensions(emitter);
    put_layout(emitter);
    put_vertex_blocks(emitter);
    for (uint32_t index = 1; index < shader->globals.count; index++) {
        const Global *global = &shader->globals.items[index];
        if (global_is_used(global) && !global->built_in) {
            put_global(emitter, global, emitter->names[index]);
        }
    }
    for (uint32_t index = 1; index < shader->globals.count; index++) {
        if (shader->globals.items[index].space == SPACE_SELECTOR) {
            put_selector_functions(emitter, index);
        }
    }
    for (uint32_t routine = 0; routine < ROUTINE_COUNT; routine++) {
        put(emitter, shader->routines >> routine & 1 ? routine_sources[routine] : "");
    }
}
