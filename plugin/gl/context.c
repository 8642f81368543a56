#include "gl/context.h"

#include "base/try.h"

refract_status context_load(const Host *host, const refract_device_info *info, GlContext *context) {
    memset(context, 0, sizeof *context);
    TRY(driver_load(host, info, &context->gl));
    context->native = driver_profile(&context->gl);
    samplers_load(&context->gl, &context->samplers);
    /* From the driver's own strings, as the profile's copies may be cut short. */
    for (Identity identity = 0; identity < IDENTITY_COUNT; identity++) {
        const char *string = driver_string(&context->gl, identity);
        context->driver = digest_chain(context->driver, string, strlen(string));
    }
    return driver_check_alive(&context->gl, host);
}

void context_delete_objects(GlContext *context) {
    placeholders_delete(&context->gl, &context->placeholders);
    samplers_delete(&context->gl, &context->samplers);
    warm_draw_delete(&context->gl, &context->warm_draw);
}
