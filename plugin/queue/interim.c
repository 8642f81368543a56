#include "queue/interim.h"

#include "base/try.h"
#include "queue/scheduler.h"

#include <stdio.h>

refract_status interim_create(const Host *host, const Host *reporter, const Recipe *recipe,
                              Interim **created) {
    Recipe copy;
    TRY(recipe_copy(reporter, recipe, &copy));
    *created = host_allocate(reporter, sizeof **created);
    if (!*created) {
        recipe_release(host, &copy);
        return REFRACT_ERROR_MEMORY;
    }
    **created = (Interim){.host = host, .recipe = copy};
    return REFRACT_OK;
}

/* The host hears nothing: compiling the stage will tell it whatever is wrong with that. */
static void REFRACT_CALL note_declined(void *user, const refract_diagnostic *diagnostic) {
    InterimPart *part = user;
    if (diagnostic->severity == REFRACT_SEVERITY_ERROR) {
        const char *cause = diagnostic->code == REFRACT_ERROR_MEMORY ? "memory" : "request";
        snprintf(part->declined, sizeof part->declined, "%s",
                 *diagnostic->feature ? diagnostic->feature : cause);
    }
}

static InterimPart encode(const Interim *interim, const Profile *profile, uint32_t index) {
    InterimPart part = {.was_tried = true};
    Host host = *interim->host;
    host.log = note_declined;
    host.log_user = &part;
    const Split split = request_split(&host, profile, &interim->recipe.request, true);
    if (translate_to_bytecode(&host, profile, &split.parts[index], &part.translation) ==
        REFRACT_OK) {
        const refract_reflection *reflection = &part.translation->reflection;
        part.bytecode = part.translation->code[__builtin_ctz(reflection->stages)].data;
        part.plan = bind_plan_create(&host, reflection);
    }
    return part;
}

void interim_encode(Pipeline *pipeline, uint32_t part) {
    Queue *queue = pipeline->queue;
    if (pipeline->is_encoding) {
        pthread_cond_wait(&queue->changed, &queue->lock);
        return;
    }
    pipeline->is_encoding = true;
    queue_unlock(queue);
    Profile profile = pipeline->snapshot->profile;
    variants_impose(&queue->interpreter.pipelines[0]->snapshot->profile, &profile);
    const InterimPart encoded = encode(pipeline->interim, &profile, part);
    queue_lock(queue);
    pipeline->interim->parts[part] = encoded;
    pipeline->is_encoding = false;
    pthread_cond_broadcast(&queue->changed);
}

void interim_delete_buffers(const Gl *gl, Interim *interim) {
    for (uint32_t part = 0; part < MAX_PARTS; part++) {
        gl->DeleteBuffers(1, &interim->loads[part].buffer);
    }
}

void interim_destroy(Interim *interim) {
    if (!interim) {
        return;
    }
    const Host *host = interim->host;
    for (InterimPart *part = interim->parts; part < interim->parts + MAX_PARTS; part++) {
        bind_plan_destroy(host, part->plan);
        if (part->translation) {
            translation_destroy(host, part->translation);
        }
    }
    recipe_release(host, &interim->recipe);
    host_release(host, interim, sizeof *interim);
}
