/* A draw or a dispatch, with all that it reads from the context, as the text of a scene. */
#ifndef REFRACT_CAPTURE_CAPTURE_H
#define REFRACT_CAPTURE_CAPTURE_H

#include "base/text.h"
#include "gl/driver.h"
#include "request/request.h"

#include <refract/capture.h>

typedef struct Subject {
    const Gl *gl;
    const Profile *profile;
    const Request *request;
    const refract_reflection *reflection;
    const refract_capture_info *info; /* with a binding for each resource */
    const refract_draw_values *values;
} Subject;

/* Inside job_do, on the context thread. Even if the job fails, GL's state is as it was. */
void capture_print(const Subject *subject, Text *text);

#endif
