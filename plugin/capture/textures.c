/* Textures and samplers. A scene has no views, so it gets the texels as the shader sees them. */
#include "capture/parts.h"

static const GLint no_swizzle[4] = {GL_RED, GL_GREEN, GL_BLUE, GL_ALPHA};

static const struct {
    const char *word;
    GLint plain, multisampled;
} targets[] = {
#define TARGET(target, word, plain, multisampled, ...) [target] = {word, plain, multisampled},
    SCENE_TARGETS(TARGET)
#undef TARGET
};

/* A buffer texture has no shape of its own, so it is never the answer. */
static uint32_t scene_target(GLint gl) {
    for (uint32_t target = 0; target < COUNT_OF(targets); target++) {
        if (target != REFRACT_TARGET_BUFFER &&
            (targets[target].plain == gl || targets[target].multisampled == gl)) {
            return target;
        }
    }
    return REFRACT_TARGET_2D;
}

View texture_view(const Gl *gl, GLuint texture, uint32_t level) {
    const uint32_t target = scene_target(texture_parameter(gl, texture, GL_TEXTURE_TARGET));
    const GLint depth = level_parameter(gl, texture, (GLint)level, GL_TEXTURE_DEPTH);
    return (View){
        .object = texture,
        .target = target,
        .first_level = level,
        .levels = 1,
        .width = (uint32_t)level_parameter(gl, texture, (GLint)level, GL_TEXTURE_WIDTH),
        .height = (uint32_t)level_parameter(gl, texture, (GLint)level, GL_TEXTURE_HEIGHT),
        .depth = target == REFRACT_TARGET_CUBE ? 6 : (uint32_t)depth,
        .samples = (uint32_t)level_parameter(gl, texture, (GLint)level, GL_TEXTURE_SAMPLES),
    };
}

static bool has_next_level(const Gl *gl, const View *view) {
    const View last = view_level(*view, view->levels - 1);
    const View next = view_level(*view, view->levels);
    if (view->samples || view->target == REFRACT_TARGET_RECT ||
        (next.width == last.width && next.height == last.height && next.depth == last.depth) ||
        (GLint)next.first_level > texture_parameter(gl, view->object, GL_TEXTURE_MAX_LEVEL)) {
        return false;
    }
    const View stored = texture_view(gl, view->object, next.first_level);
    return stored.width == next.width && stored.height == next.height && stored.depth == next.depth;
}

View sampled_view(const Gl *gl, GLuint texture) {
    const GLint base = texture_parameter(gl, texture, GL_TEXTURE_BASE_LEVEL);
    const GLint fixed_levels = texture_parameter(gl, texture, GL_TEXTURE_IMMUTABLE_LEVELS);
    const GLint first = fixed_levels && base >= fixed_levels ? fixed_levels - 1 : base;
    View view = texture_view(gl, texture, (uint32_t)first);
    while (view.width && has_next_level(gl, &view)) {
        view.levels++;
    }
    GLint swizzle[4];
    gl->GetTextureParameteriv(texture, GL_TEXTURE_SWIZZLE_RGBA, swizzle);
    view.is_swizzled = memcmp(swizzle, no_swizzle, sizeof swizzle) != 0;
    return view;
}

static void write_level(Capture *capture, uint32_t index, uint32_t level, TexelFormat format) {
    const View view = view_level(capture->textures.items[index], level);
    const size_t bytes = (size_t)view.width * view.height * view.depth * format.bytes;
    uint8_t *texels = allocate_contents(capture, bytes);
    view_read(capture->gl, &view, format, texels, bytes);
    if (view.is_swizzled && format.layout != GL_DEPTH_COMPONENT) {
        GLint swizzle[4];
        capture->gl->GetTextureParameteriv(view.object, GL_TEXTURE_SWIZZLE_RGBA, swizzle);
        format_swizzle(format, swizzle, texels, bytes);
    }
    if (!all_zeros(texels, bytes)) {
        const bool uniform = memcmp(texels, texels + format.bytes, bytes - format.bytes) == 0;
        text_format(capture->text, "%s texture%u %u", uniform ? "fill" : "texels", index, level);
        write_data(capture, texels, uniform ? format.bytes : bytes);
    }
    job_release(capture->job, texels, bytes);
}

static TexelFormat choose_format(Capture *capture, uint32_t index) {
    const View *view = &capture->textures.items[index];
    const GLenum internal = view_internal_format(capture->gl, view);
    TexelFormat format;
    if (view->is_swizzled || !format_exact(internal, &format)) {
        format = view_widened_format(capture->gl, view);
        text_format(capture->text, "# Converted from GL's format 0x%x%s.\n", internal,
                    view->is_swizzled ? ", through its swizzle" : "");
    }
    if (view->is_swizzled && format.layout == GL_DEPTH_COMPONENT) {
        write_omission(capture, "the swizzle of texture%u, which holds depth", index);
    }
    if (view->samples > 1) {
        write_omission(capture, "how the samples of texture%u differ", index);
    }
    return format;
}

uint32_t write_texture(Capture *capture, View view) {
    for (uint32_t index = 0; index < capture->textures.count; index++) {
        if (memcmp(&capture->textures.items[index], &view, sizeof view) == 0) {
            return index;
        }
    }
    const uint32_t index = capture->textures.count;
    LIST_APPEND(capture->job, capture->textures) = view;
    const TexelFormat format = choose_format(capture, index);
    text_format(capture->text, "texture texture%u %s %s %u %u %u %u", index,
                targets[view.target].word, format.name, view.width, view.height, view.depth,
                view.levels);
    if (view.samples) {
        text_format(capture->text, " samples=%u", view.samples < 2 ? 2 : view.samples);
    }
    text_add_char(capture->text, '\n');
    for (uint32_t level = 0; level < view.levels; level++) {
        write_level(capture, index, level, format);
    }
    return index;
}

/* A sampler object, or without one the texture's own settings. */
typedef struct Sampling {
    const Gl *gl;
    GLuint texture, sampler;
} Sampling;

static float setting(Sampling sampling, GLenum name) {
    float value = 0;
    if (sampling.sampler) {
        sampling.gl->GetSamplerParameterfv(sampling.sampler, name, &value);
    } else {
        sampling.gl->GetTextureParameterfv(sampling.texture, name, &value);
    }
    return value;
}

static const char *read_wrap(Capture *capture, Sampling sampling, GLenum axis) {
    const GLenum mode = (GLenum)setting(sampling, axis);
    const char *word = wrap_word(mode);
    if (!word) {
        write_omission(capture, "sampler%u's wrap mode 0x%x", capture->sampler_count, mode);
    }
    return word ? word : wrap_word(GL_CLAMP_TO_EDGE);
}

/* The option `name`, and `mip` too if GL's filter has one. */
static void write_filter(Capture *capture, const char *name, GLenum filter) {
    static const struct {
        const char *word;
        GLenum plain, with_mip[2];
    } filters[] = {
#define FILTER(value, word, plain, ...) {word, plain, {__VA_ARGS__}},
        SCENE_FILTERS(FILTER)
#undef FILTER
    };
    for (size_t row = 0; row < COUNT_OF(filters); row++) {
        if (filters[row].plain == filter) {
            text_format(capture->text, " %s=%s", name, filters[row].word);
        }
        for (size_t mip = 0; mip < COUNT_OF(filters); mip++) {
            if (filters[row].with_mip[mip] == filter) {
                text_format(capture->text, " %s=%s mip=%s", name, filters[row].word,
                            filters[mip].word);
            }
        }
    }
}

uint32_t write_sampler(Capture *capture, GLuint texture, GLuint sampler) {
    const Gl *gl = capture->gl;
    const Sampling sampling = {gl, texture, sampler};
    const uint32_t index = capture->sampler_count;
    const float last_level = (float)(sampled_view(gl, texture).levels - 1);
    if (setting(sampling, GL_TEXTURE_LOD_BIAS) != 0 || setting(sampling, GL_TEXTURE_MIN_LOD) > 0 ||
        setting(sampling, GL_TEXTURE_MAX_LOD) < last_level) {
        write_omission(capture, "sampler%u's bias and range of levels", index);
    }
    if (driver_offers(gl, "GL_ARB_texture_filter_anisotropic") &&
        setting(sampling, GL_TEXTURE_MAX_ANISOTROPY) > 1) {
        write_omission(capture, "sampler%u's anisotropy", index);
    }
    const char *wrap_s = read_wrap(capture, sampling, GL_TEXTURE_WRAP_S);
    const char *wrap_t = read_wrap(capture, sampling, GL_TEXTURE_WRAP_T);
    const char *wrap_r = read_wrap(capture, sampling, GL_TEXTURE_WRAP_R);
    text_format(capture->text, "sampler sampler%u", index);
    write_filter(capture, "min", (GLenum)setting(sampling, GL_TEXTURE_MIN_FILTER));
    write_filter(capture, "mag", (GLenum)setting(sampling, GL_TEXTURE_MAG_FILTER));
    text_format(capture->text, " wrap=%s wrap_t=%s wrap_r=%s", wrap_s, wrap_t, wrap_r);
    if (setting(sampling, GL_TEXTURE_COMPARE_MODE) != GL_NONE) {
        text_format(capture->text, " compare=%s",
                    comparison_word((GLenum)setting(sampling, GL_TEXTURE_COMPARE_FUNC)));
    }
    text_add_char(capture->text, '\n');
    return capture->sampler_count++;
}
