#include "ir/format.h"
#include "ir/names.h"
#include "ir/target.h"
#include "ir/validate.h"

enum {
    VERTEX = 1 << REFRACT_STAGE_VERTEX,
    CONTROL = 1 << REFRACT_STAGE_TESS_CONTROL,
    EVALUATION = 1 << REFRACT_STAGE_TESS_EVAL,
    GEOMETRY = 1 << REFRACT_STAGE_GEOMETRY,
    FRAGMENT = 1 << REFRACT_STAGE_FRAGMENT,
    COMPUTE = 1 << REFRACT_STAGE_COMPUTE,
    PRE_RASTER = VERTEX | CONTROL | EVALUATION | GEOMETRY,
    EVERY = PRE_RASTER | FRAGMENT | COMPUTE,
};

enum {
    MAX_PATCH_VERTICES = 32,
    MAX_EMITTED_VERTICES = 1024,
    MAX_WORKGROUP = 1024,
    MAX_XFB_STRIDE = 2048
};

static const struct Rule {
    uint32_t stages;
    uint32_t flags;
    uint32_t slots;
} rules[] = {
    [REFRACT_DECLARE_CBUF] = {EVERY, 0, REFRACT_MAX_CBUFS},
    [REFRACT_DECLARE_STORAGE] = {EVERY,
                                 REFRACT_DECLARED_WRITE | REFRACT_DECLARED_ADDRESS |
                                     REFRACT_DECLARED_UNSIZED,
                                 REFRACT_MAX_STORAGE_BUFFERS},
    [REFRACT_DECLARE_TEXTURE] = {EVERY, REFRACT_DECLARED_SHADOW | REFRACT_DECLARED_MULTISAMPLE,
                                 REFRACT_MAX_TEXTURES},
    [REFRACT_DECLARE_IMAGE] = {EVERY, REFRACT_DECLARED_READ | REFRACT_DECLARED_WRITE,
                               REFRACT_MAX_IMAGES},
    [REFRACT_DECLARE_INPUT] = {PRE_RASTER | FRAGMENT,
                               REFRACT_DECLARED_FLAT | REFRACT_DECLARED_NOPERSPECTIVE |
                                   REFRACT_DECLARED_CENTROID | REFRACT_DECLARED_SAMPLE,
                               0},
    [REFRACT_DECLARE_OUTPUT] = {PRE_RASTER, REFRACT_DECLARED_XFB, 0},
    [REFRACT_DECLARE_COLOR] = {FRAGMENT, 0, REFRACT_MAX_COLORS},
    [REFRACT_DECLARE_LOCAL] = {EVERY, 0, 0},
    [REFRACT_DECLARE_SHARED] = {COMPUTE, 0, 0},
    [REFRACT_DECLARE_WORKGROUP] = {COMPUTE, 0, 0},
    [REFRACT_DECLARE_OUTPUT_VERTICES] = {CONTROL | GEOMETRY, 0, 0},
    [REFRACT_DECLARE_INVOCATIONS] = {GEOMETRY, 0, 0},
    [REFRACT_DECLARE_DOMAIN] = {EVALUATION,
                                REFRACT_DECLARED_CLOCKWISE | REFRACT_DECLARED_POINT_MODE, 0},
    [REFRACT_DECLARE_INPUT_TOPOLOGY] = {GEOMETRY, 0, 0},
    [REFRACT_DECLARE_OUTPUT_TOPOLOGY] = {GEOMETRY, 0, 0},
    [REFRACT_DECLARE_PASSTHROUGH] = {GEOMETRY, 0, 0},
    [REFRACT_DECLARE_EARLY_FRAGMENT_TESTS] = {FRAGMENT, 0, 0},
    [REFRACT_DECLARE_DUAL_SOURCE] = {FRAGMENT, 0, 0},
    [REFRACT_DECLARE_ORIGIN_UPPER_LEFT] = {FRAGMENT, 0, 0},
};

/* Each field that the kind has is moved from `given` to `kept`, so what is left is out of place. */
typedef struct Check {
    Job *job;
    const Body *earlier;
    const char *kind;
    Declaration given, kept;
} Check;

static uint32_t keep(const Check *check, uint32_t *given, uint32_t *kept, const char *field,
                     uint32_t least, uint32_t most) {
    REQUIRE(check->job, *given >= least && *given <= most, "%s: %s is %u; it must be from %u to %u",
            check->kind, field, *given, least, most);
    *kept = *given;
    *given = 0;
    return *kept;
}

#define KEEP(check, field, least, most) \
    keep(check, &(check)->given.field, &(check)->kept.field, #field, least, most)

static bool has(const Check *check, uint32_t flags) {
    return (check->kept.flags & flags) == flags;
}

static void keep_number(Check *check) {
    if (KEEP(check, number, 0, REFRACT_NUMBER_SINT) == REFRACT_NUMBER_FLOAT) {
        check->kept.number = REFRACT_NUMBER_DEFAULT;
    }
}

static void check_storage(Check *check) {
    if (!has(check, REFRACT_DECLARED_ADDRESS)) {
        REQUIRE(check->job, !has(check, REFRACT_DECLARED_UNSIZED),
                "storage: unsized needs an address");
        return;
    }
    KEEP(check, address_cbuf, 0, REFRACT_MAX_CBUFS - 1);
    REQUIRE(check->job, KEEP(check, address_offset, 0, MAX_CBUF_BYTES - 8) % 4 == 0,
            "storage: the address's offset must be a multiple of 4");
    const uint32_t alignment = KEEP(check, address_alignment, 0, MAX_CBUF_BYTES);
    REQUIRE(check->job, (alignment & (alignment - 1)) == 0,
            "storage: align must be a power of two");
}

static void keep_target_and_count(Check *check) {
    KEEP(check, target, 0, REFRACT_TARGET_BUFFER);
    keep_number(check);
    if (KEEP(check, count, 0, rules[check->kept.kind].slots - check->kept.slot) == 1) {
        check->kept.count = 0;
    }
}

static void check_texture(Check *check) {
    keep_target_and_count(check);
    const uint32_t target = check->kept.target;
    if (has(check, REFRACT_DECLARED_MULTISAMPLE)) {
        REQUIRE(check->job, target == REFRACT_TARGET_2D || target == REFRACT_TARGET_2D_ARRAY,
                "texture: only 2d and 2d_array can be multisample");
    }
    if (has(check, REFRACT_DECLARED_SHADOW)) {
        REQUIRE(check->job,
                target != REFRACT_TARGET_3D && target != REFRACT_TARGET_BUFFER &&
                    !check->kept.number && !has(check, REFRACT_DECLARED_MULTISAMPLE),
                "texture: a 3d, buffer, multisample or integer texture cannot be shadow");
    }
}

static void check_image(Check *check) {
    keep_target_and_count(check);
    if (KEEP(check, format, 0, UINT32_MAX)) {
        const ImageFormat *format = image_format(check->kept.format);
        REQUIRE(check->job, format, "image: %#x is not a GL image format", check->kept.format);
        REQUIRE(check->job, !check->kept.number || check->kept.number == format->number,
                "image: %s holds another kind of number", format->name);
        check->kept.number = REFRACT_NUMBER_DEFAULT;
    }
}

static void check_input(Check *check) {
    const uint32_t attribute = KEEP(check, attribute, 0, UINT32_MAX);
    REQUIRE(check->job, attribute_is_generic(attribute) && attribute % 4 == 0,
            "input: it must name one of the %d generics", REFRACT_MAX_GENERICS);
    REQUIRE(check->job, !has(check, REFRACT_DECLARED_FLAT | REFRACT_DECLARED_NOPERSPECTIVE),
            "input: it cannot be both flat and noperspective");
    REQUIRE(check->job, !has(check, REFRACT_DECLARED_CENTROID | REFRACT_DECLARED_SAMPLE),
            "input: it cannot be both centroid and sample");
    keep_number(check);
}

static uint32_t captured_bytes(const Declaration *output) {
    return 4 * declaration_run(output).count;
}

static void check_capture(Check *check) {
    const Declaration *kept = &check->kept;
    KEEP(check, xfb_buffer, 0, XFB_BUFFERS - 1);
    KEEP(check, xfb_stream, 0, check->earlier->stage == REFRACT_STAGE_GEOMETRY ? 3 : 0);
    KEEP(check, xfb_stride, 4, MAX_XFB_STRIDE);
    const uint32_t end = KEEP(check, xfb_offset, 0, MAX_XFB_STRIDE) + captured_bytes(kept);
    REQUIRE(
        check->job, (kept->xfb_offset | kept->xfb_stride) % 4 == 0 && end <= kept->xfb_stride,
        "output: offset and stride must be multiples of 4, and the run must end within the stride");
    for (uint32_t index = 0; index < check->earlier->declaration_count; index++) {
        const Declaration *other = &check->earlier->declarations[index];
        if (other->flags & REFRACT_DECLARED_XFB && other->xfb_buffer == kept->xfb_buffer) {
            REQUIRE(check->job,
                    other->xfb_stride == kept->xfb_stride && other->xfb_stream == kept->xfb_stream,
                    "output: buffer %u already has another stride or stream", kept->xfb_buffer);
            REQUIRE(check->job,
                    other->xfb_offset >= end ||
                        other->xfb_offset + captured_bytes(other) <= kept->xfb_offset,
                    "output: it overlaps another run in buffer %u", kept->xfb_buffer);
        }
    }
}

static void check_output(Check *check) {
    const uint32_t attribute = KEEP(check, attribute, 0, UINT32_MAX);
    const bool is_vector = attribute_is_vector(attribute);
    REQUIRE(check->job, attribute_is_output(attribute) && (!is_vector || attribute % 4 == 0),
            "output: it must name a scalar that a shader can write, or a vector's first component");
    const uint32_t all = is_vector ? 0xf : 1;
    const uint32_t components = KEEP(check, components, 0, all);
    const uint32_t past_run = components + (components & -components);
    REQUIRE(check->job, (past_run & components) == 0, "output: the components must be neighbours");
    if (components == all) {
        check->kept.components = 0;
    }
    if (has(check, REFRACT_DECLARED_XFB)) {
        check_capture(check);
    }
}

static void check_workgroup(Check *check) {
    const uint32_t invocations = KEEP(check, workgroup[0], 1, MAX_WORKGROUP) *
                                 KEEP(check, workgroup[1], 1, MAX_WORKGROUP) *
                                 KEEP(check, workgroup[2], 1, MAX_WORKGROUP);
    REQUIRE(check->job, invocations <= 2 * MAX_WORKGROUP,
            "workgroup: %u invocations; the most is %d", invocations, 2 * MAX_WORKGROUP);
}

static void check_output_topology(Check *check) {
    const uint32_t topology = KEEP(check, topology, 0, REFRACT_TOPOLOGY_TRIANGLE_STRIP);
    REQUIRE(check->job,
            topology == REFRACT_TOPOLOGY_POINTS || topology >= REFRACT_TOPOLOGY_LINE_STRIP,
            "output_topology: it must be points, line_strip or triangle_strip");
}

static void check_fields(Check *check) {
    const bool is_geometry = check->earlier->stage == REFRACT_STAGE_GEOMETRY;
    switch (check->kept.kind) {
    case REFRACT_DECLARE_CBUF: KEEP(check, bytes, 0, MAX_CBUF_BYTES); break;
    case REFRACT_DECLARE_STORAGE: check_storage(check); break;
    case REFRACT_DECLARE_TEXTURE: check_texture(check); break;
    case REFRACT_DECLARE_IMAGE: check_image(check); break;
    case REFRACT_DECLARE_INPUT: check_input(check); break;
    case REFRACT_DECLARE_OUTPUT: check_output(check); break;
    case REFRACT_DECLARE_COLOR: keep_number(check); break;
    case REFRACT_DECLARE_LOCAL: KEEP(check, bytes, 0, MAX_LOCAL_BYTES); break;
    case REFRACT_DECLARE_SHARED: KEEP(check, bytes, 0, MAX_SHARED_BYTES); break;
    case REFRACT_DECLARE_WORKGROUP: check_workgroup(check); break;
    case REFRACT_DECLARE_OUTPUT_VERTICES:
        KEEP(check, count, !is_geometry, is_geometry ? MAX_EMITTED_VERTICES : MAX_PATCH_VERTICES);
        break;
    case REFRACT_DECLARE_INVOCATIONS: KEEP(check, count, 1, MAX_GEOMETRY_INVOCATIONS); break;
    case REFRACT_DECLARE_DOMAIN:
        KEEP(check, domain, 0, REFRACT_DOMAIN_ISOLINES);
        KEEP(check, spacing, 0, REFRACT_SPACING_FRACTIONAL_EVEN);
        break;
    case REFRACT_DECLARE_INPUT_TOPOLOGY:
        KEEP(check, topology, 0, REFRACT_TOPOLOGY_TRIANGLES_ADJACENCY);
        break;
    case REFRACT_DECLARE_OUTPUT_TOPOLOGY: check_output_topology(check); break;
    case REFRACT_DECLARE_PASSTHROUGH:
        REQUIRE(check->job, attribute_is_output(KEEP(check, attribute, 0, UINT32_MAX)),
                "passthrough: a shader cannot write attribute %u, so leave it out",
                check->kept.attribute);
        break;
    default: break;
    }
}

static void check_unique(const Check *check) {
    const Declaration *kept = &check->kept;
    const bool has_slots = rules[kept->kind].slots != 0;
    for (uint32_t element = 0; element < (has_slots ? declaration_slots(kept) : 1); element++) {
        const Declaration *other =
            body_declaration(check->earlier, kept->kind, kept->slot + kept->attribute + element);
        REQUIRE(check->job, !other || kept->kind == REFRACT_DECLARE_OUTPUT,
                "%s: it is already declared, on line %u", check->kind, other->line);
    }
}

Declaration validate_declaration(Job *job, const Body *earlier, const Declaration *declaration) {
    Check check = {job,
                   earlier,
                   name_of(NAMES_DECLARATION, declaration->kind),
                   *declaration,
                   {.size = sizeof(Declaration)}};
    REQUIRE(job, check.kind, "there is no kind of declaration %u", declaration->kind);
    const struct Rule *rule = &rules[KEEP(&check, kind, 0, UINT32_MAX)];
    REQUIRE(job, rule->stages >> earlier->stage & 1, "a %s shader cannot declare %s",
            name_of(REFRACT_NAMES_STAGE, earlier->stage), check.kind);
    REQUIRE(job, !(KEEP(&check, flags, 0, UINT32_MAX) & ~rule->flags),
            "%s: it has an option that belongs to another kind of declaration", check.kind);
    KEEP(&check, line, 0, UINT32_MAX);
    if (rule->slots) {
        KEEP(&check, slot, 0, rule->slots - 1);
        check.kept.tag = check.given.tag;
        check.given.tag = 0;
    }
    check_fields(&check);
    check.given.size = 0;
    REQUIRE(job, memcmp(&check.given, &(Declaration){0}, sizeof check.given) == 0,
            "%s: it has an option that does not apply to it", check.kind);
    check_unique(&check);
    return check.kept;
}

static void require_declared(Job *job, const Body *body, uint32_t kind) {
    REQUIRE(job, body_declaration(body, kind, 0), "a %s shader must declare %s",
            name_of(REFRACT_NAMES_STAGE, body->stage), name_of(NAMES_DECLARATION, kind));
}

void validate_required_declarations(Job *job, const Body *body) {
    job->place = body_place(body, 0);
    job->place.instruction = REFRACT_NONE;
    switch (body->stage) {
    case REFRACT_STAGE_TESS_CONTROL:
        require_declared(job, body, REFRACT_DECLARE_OUTPUT_VERTICES);
        break;
    case REFRACT_STAGE_TESS_EVAL: require_declared(job, body, REFRACT_DECLARE_DOMAIN); break;
    case REFRACT_STAGE_COMPUTE: require_declared(job, body, REFRACT_DECLARE_WORKGROUP); break;
    case REFRACT_STAGE_GEOMETRY:
        require_declared(job, body, REFRACT_DECLARE_INPUT_TOPOLOGY);
        if (!body_passes_through(body)) {
            require_declared(job, body, REFRACT_DECLARE_OUTPUT_TOPOLOGY);
            require_declared(job, body, REFRACT_DECLARE_OUTPUT_VERTICES);
        }
        break;
    default: break;
    }
}
