#include "capture/parts.h"

static void check_draw(Job *job, const refract_capture_info *info) {
    if (!topology_word(info->mode)) {
        job_fail(job, REFRACT_ERROR_ARGUMENT, "0x%x is not one of core GL's modes", info->mode);
    }
    if (info->index_type && info->index_type != GL_UNSIGNED_BYTE &&
        info->index_type != GL_UNSIGNED_SHORT && info->index_type != GL_UNSIGNED_INT) {
        job_fail(job, REFRACT_ERROR_ARGUMENT, "0x%x is not a type of index", info->index_type);
    }
}

static void write_dispatch(Capture *capture) {
    const uint32_t *groups = capture->subject->info->groups;
    if (groups[0] > SCENE_MAX_GROUPS || groups[1] > SCENE_MAX_GROUPS ||
        groups[2] > SCENE_MAX_GROUPS) {
        job_fail(capture->job, REFRACT_ERROR_LIMIT,
                 "a scene dispatches at most %d groups along an axis", SCENE_MAX_GROUPS);
    }
    text_format(capture->text, "dispatch %u %u %u\n", groups[0], groups[1], groups[2]);
}

static void write_profile(Capture *capture) {
    Text profile = {.job = capture->job};
    profile_print(&(PartialProfile){.profile = *capture->subject->profile}, &profile);
    text_add(capture->text, "\n# The driver that it was captured on:\n");
    write_comment(capture, "#| ", (Slice){profile.bytes, profile.bytes + profile.count});
}

void capture_print(const Subject *subject, Text *text) {
    Capture capture = {.job = text->job, .gl = subject->gl, .subject = subject, .text = text};
    const bool draws = !subject->request->modules[REFRACT_STAGE_COMPUTE];
    subject->gl->MemoryBarrier(GL_ALL_BARRIER_BITS);
    if (draws) {
        check_draw(capture.job, subject->info);
        add_vertex_ranges(&capture);
    }
    add_resource_ranges(&capture);

    write_comment(&capture, "# ", slice_of(subject->info->notes ? subject->info->notes : ""));
    text_format(text, "scene %d\n", SCENE_VERSION);
    write_pipeline(&capture);
    write_buffers(&capture);
    write_resources(&capture);
    if (draws) {
        write_attributes(&capture);
        write_target(&capture);
        write_fixed_state(&capture);
        write_blending(&capture);
        write_draw(&capture);
    } else {
        write_dispatch(&capture);
    }
    write_profile(&capture);
}
