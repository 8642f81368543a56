/* Lays an input or an output out over locations, built-ins and transform feedback buffers. */
#include "reader/importer.h"

/* Where the next scalar goes. Each decoration moves it, from the variable's inwards. */
typedef struct Cursor {
    Port port;
    uint32_t location, component;
    uint32_t buffer, stride, stream;
    uint32_t offset; /* REFRACT_NONE if it is not captured */
} Cursor;

typedef struct PortLayout {
    Importer *in;
    Port *next;
    bool is_output;
} PortLayout;

static void apply_decorations(const Importer *in, uint32_t id, uint32_t member, Cursor *at) {
    static const struct {
        SpvDecoration decoration;
        uint32_t flag;
    } interpolations[] = {
        {SpvDecorationFlat, REFRACT_DECLARED_FLAT},
        {SpvDecorationNoPerspective, REFRACT_DECLARED_NOPERSPECTIVE},
        {SpvDecorationCentroid, REFRACT_DECLARED_CENTROID},
        {SpvDecorationSample, REFRACT_DECLARED_SAMPLE},
    };
    Port *port = &at->port;
    for (size_t row = 0; row < COUNT_OF(interpolations); row++) {
        const bool has_it = has_decoration(in, id, member, interpolations[row].decoration);
        port->flags |= has_it ? interpolations[row].flag : 0;
    }
    port->is_patch |= has_decoration(in, id, member, SpvDecorationPatch);
    port->is_built_in |= has_decoration(in, id, member, SpvDecorationBuiltIn);
    port->built_in = decoration_or(in, id, member, SpvDecorationBuiltIn, port->built_in);
    at->location = decoration_or(in, id, member, SpvDecorationLocation, at->location);
    at->component = decoration_or(in, id, member, SpvDecorationComponent, at->component);
    at->buffer = decoration_or(in, id, member, SpvDecorationXfbBuffer, at->buffer);
    at->stride = decoration_or(in, id, member, SpvDecorationXfbStride, at->stride);
    at->stream = decoration_or(in, id, member, SpvDecorationStream, at->stream);
    at->offset = decoration_or(in, id, member, SpvDecorationOffset, at->offset);
}

/* Neighbours in a vector and in the buffer make one run. */
static void capture_word(Importer *in, const Cursor *at, uint32_t attribute) {
    Script *script = in->script;
    const bool is_vector = attribute_is_vector(attribute);
    Declaration *last = script->declarations.count ? &LIST_LAST(script->declarations) : NULL;
    if (last && last->flags & REFRACT_DECLARED_XFB && is_vector && attribute % 4 &&
        last->xfb_buffer == at->buffer) {
        const AttributeRun run = declaration_run(last);
        if (run.first + run.count == attribute && last->xfb_offset + 4 * run.count == at->offset) {
            last->components |= 1U << attribute % 4;
            return;
        }
    }
    script_declare(script, (Declaration){.kind = REFRACT_DECLARE_OUTPUT,
                                         .flags = REFRACT_DECLARED_XFB,
                                         .attribute = is_vector ? attribute / 4 * 4 : attribute,
                                         .components = is_vector ? 1U << attribute % 4 : 1,
                                         .xfb_buffer = at->buffer,
                                         .xfb_offset = at->offset,
                                         .xfb_stride = at->stride,
                                         .xfb_stream = at->stream});
}

static void lay_out_scalar(PortLayout *layout, const DataType *type, Cursor *at) {
    Importer *in = layout->in;
    const uint32_t words = type->size[IN_WORDS];
    if (!at->port.is_built_in) {
        EXPECT(in, at->location != REFRACT_NONE, "an input or an output has no Location");
        if (at->location >= REFRACT_MAX_GENERICS) {
            job_fail(in->job, REFRACT_ERROR_LIMIT, "the last location is %d",
                     REFRACT_MAX_GENERICS - 1);
        }
        EXPECT(in, at->component <= 4 - words, "a Component is past its location's end");
        at->port.index = 4 * at->location + at->component;
    }
    if (layout->is_output && at->offset != REFRACT_NONE && at->buffer != REFRACT_NONE) {
        if (type->width < 32) {
            DECLINE(in, "StorageInputOutput16", "a 16-bit output cannot be captured");
        }
        at->offset = (at->offset + 4 * words - 1) / (4 * words) * (4 * words);
        for (uint32_t word = 0; word < words; word++, at->offset += 4) {
            capture_word(in, at, port_attribute(&at->port) + word);
        }
    }
    *layout->next++ = at->port;
    at->port.index++;
    at->component += words;
}

static void lay_out_vector(PortLayout *layout, const DataType *type, Cursor *at) {
    const uint32_t component = at->component;
    for (uint32_t index = 0; index < scalars_in(type); index++) {
        if (index && at->component == 4) {
            at->location++;
            at->component = 0;
        }
        lay_out_scalar(layout, type_leaf(type, index), at);
    }
    at->location += at->location != REFRACT_NONE;
    at->component = component;
}

static void lay_out(PortLayout *layout, const DataType *type, Cursor *at) {
    Importer *in = layout->in;
    if (type->atom || type->kind == SpvOpTypeVector) {
        lay_out_vector(layout, type, at);
        return;
    }
    for (uint32_t index = 0; index < type->length; index++) {
        script_spend(in->script, 1);
        if (!type->members) {
            lay_out(layout, type->element, at);
            /* Each block of an array is captured to a buffer of its own. */
            at->buffer += at->buffer != REFRACT_NONE &&
                          has_decoration(in, type->element->id, NO_MEMBER, SpvDecorationBlock);
            continue;
        }
        Cursor member = *at;
        apply_decorations(in, type->id, index, &member);
        if (at->offset != REFRACT_NONE &&
            !has_decoration(in, type->id, NO_MEMBER, SpvDecorationBlock)) {
            member.offset = at->offset;
        }
        lay_out(layout, type->members[index].type, &member);
        at->location = member.location;
        at->offset = at->offset == REFRACT_NONE ? REFRACT_NONE : member.offset;
    }
}

static bool is_of_each_vertex(const Importer *in, const DataType *type, const Port *port,
                              bool is_output) {
    const bool has_vertices = in->stage == REFRACT_STAGE_TESS_CONTROL ||
                              (!is_output && (in->stage == REFRACT_STAGE_TESS_EVAL ||
                                              in->stage == REFRACT_STAGE_GEOMETRY));
    const DataType *inner = type;
    while (type_is_array(inner)) {
        inner = inner->element;
    }
    return has_vertices && type_is_array(type) && !port->is_patch &&
           !has_decoration(in, inner->id, 0, SpvDecorationPatch) &&
           (!port->is_built_in || port->built_in <= SpvBuiltInCullDistance);
}

void interface_declare(Importer *in, DataVariable *variable, bool is_output) {
    Cursor at = {.location = REFRACT_NONE, .buffer = REFRACT_NONE, .offset = REFRACT_NONE};
    const DataType *type = variable->type;
    apply_decorations(in, variable->id, NO_MEMBER, &at);
    if (is_of_each_vertex(in, type, &at.port, is_output)) {
        variable->outer_arrays = 1;
        type = type->element;
    }
    script_spend(in->script, (uint64_t)4 * scalars_in(type));
    Port *ports = JOB_ARRAY(in->job, Port, scalars_in(type));
    variable->ports = ports;
    lay_out(&(PortLayout){in, ports, is_output}, type, &at);
}
