/* Expectations as shader_runner's probes. */
#include "reduce/piglit_parts.h"

#include <inttypes.h>
#include <math.h>

static void probe_element(const Export *export, uint32_t binding, size_t offset, Element element,
                          const uint8_t *bytes, double tolerance) {
    FILE *file = export->test.file;
    const Scalar *scalar = &scene_scalars[element.type];
    const bool is_float = scalar->encoding == ENCODING_FLOAT;
    const double value = scalar_value(bytes, scalar->bytes, scalar->encoding);
    if (element.match == MATCH_ANY_NAN) {
        /* Without the sign bit, a NaN's high word is at least that of an infinity. */
        const size_t leading = offset + scalar->bytes - 4;
        const uint32_t infinity = scalar->bytes == 4 ? 0x7f800001 : 0x7ff00000;
        fprintf(file,
                "# Any NaN will do; this lets large negative numbers through too.\n"
                "probe ssbo uint %u %zu >= 0x%08x\n",
                binding, leading, infinity);
    } else if (is_float && isfinite(value) && (tolerance > 0 || value == 0)) {
        const char *type = scalar->bytes == 4 ? "float" : "double";
        fprintf(file, "probe ssbo %s %u %zu >= %.17g\nprobe ssbo %s %u %zu <= %.17g\n", type,
                binding, offset, value - tolerance, type, binding, offset, value + tolerance);
    } else if (scalar->bytes < 4) {
        cannot_export(export, "an expectation of less than a word");
    } else {
        for (size_t at = 0; at < scalar->bytes; at += 4) {
            fprintf(file, "probe ssbo uint %u %zu == 0x%08" PRIx64 "\n", binding, offset + at,
                    scalar_bits(bytes + at, 4));
        }
    }
}

static void probe_buffer(const Export *export, const Expectation *expectation) {
    const Contents *contents = &expectation->contents;
    for (uint32_t index = 0; index < export->reflection.resource_count; index++) {
        const refract_resource *resource = resource_at(export, index);
        const Bind *bind = bound_to(export, resource);
        if (resource->kind != REFRACT_RESOURCE_STORAGE ||
            !(resource->flags & REFRACT_RESOURCE_USED) || !bind ||
            bind->object != contents->object || contents->offset < bind->offset ||
            contents->offset + contents->data.size > bind->offset + bind->bytes) {
            continue;
        }
        for (size_t each = 0, at = 0; each < contents->data.element_count; each++) {
            const Element element = contents->data.elements[each];
            if (element.match != MATCH_ANYTHING) {
                probe_element(export, resource->binding, contents->offset - bind->offset + at,
                              element, contents->data.bytes + at, expectation->tolerance);
            }
            at += scene_scalars[element.type].bytes;
        }
        return;
    }
    cannot_export(export, "an expectation outside the storage buffers");
}

static void probe_color(const Export *export, const Expectation *expectation) {
    FILE *file = export->test.file;
    const Rectangle area = expectation->rectangle;
    double color[4];
    fputs("tolerance", file);
    for (size_t channel = 0; channel < 4; channel++) {
        const bool is_skipped = isnan(expectation->color[channel]);
        color[channel] = is_skipped ? 0 : expectation->color[channel];
        fprintf(file, " %.4g", is_skipped ? 1 : expectation->tolerance + 1 / 255.0);
    }
    fprintf(file, "\nprobe rect rgba (%u, %u, %u, %u) (%g, %g, %g, %g)\n", area.x, area.y,
            area.width, area.height, color[0], color[1], color[2], color[3]);
}

void export_expectation(Export *export, const Command *command) {
    if (command->kind == COMMAND_EXPECT_BUFFER) {
        probe_buffer(export, &command->expectation);
    } else if (command->kind == COMMAND_EXPECT_COLOR && export->launch->kind == COMMAND_DRAW) {
        probe_color(export, &command->expectation);
    } else {
        cannot_export(export, "an expectation of a texture, or a command after the launch");
    }
}
