#include "common/crew.h"

#include <stdlib.h>

typedef struct Member {
    Plugin *plugin;
    refract_worker worker;
    Context *context;
    pthread_t thread;
    bool has_thread;
} Member;

struct Crew {
    Member *members;
    uint32_t count;
};

static void *work(void *argument) {
    const Member *member = argument;
    const Plugin *plugin = member->plugin;
    if (member->context && !context_make_current(member->context)) {
        /* The device's pump then takes its share of the work back. */
        plugin->api->worker_stop(plugin->instance, member->worker);
        return NULL;
    }
    plugin->api->worker_run(plugin->instance, member->worker);
    if (member->context) {
        context_release(member->context);
    }
    return NULL;
}

static bool start(Member *member, refract_device device, const Context *context, Problem *problem) {
    member->context = context ? context_create_shared(context, problem) : NULL;
    if ((context && !member->context) ||
        !PLUGIN_CALL(member->plugin, problem, worker_create, device,
                     context ? REFRACT_WORKER_CONTEXT : 0, &member->worker)) {
        return false;
    }
    const int error = pthread_create(&member->thread, NULL, work, member);
    member->has_thread = !error;
    return !error || problem_raise(problem, "cannot start a thread: %s", strerror(error));
}

Crew *crew_start(Plugin *plugin, refract_device device, const Context *context, uint32_t count,
                 Problem *problem) {
    Crew *crew = ALLOCATE(Crew, 1);
    crew->members = ALLOCATE(Member, count);
    while (crew->count < count) {
        Member *member = &crew->members[crew->count++];
        member->plugin = plugin;
        if (!start(member, device, context, problem)) {
            crew_stop(crew);
            return NULL;
        }
    }
    return crew;
}

void crew_stop(Crew *crew) {
    if (!crew) {
        return;
    }
    for (const Member *member = crew->members; member < crew->members + crew->count; member++) {
        if (member->has_thread) {
            member->plugin->api->worker_stop(member->plugin->instance, member->worker);
        }
    }
    for (const Member *member = crew->members; member < crew->members + crew->count; member++) {
        if (member->has_thread) {
            pthread_join(member->thread, NULL);
        }
        member->plugin->api->worker_destroy(member->plugin->instance, member->worker);
        context_destroy(member->context);
    }
    free(crew->members);
    free(crew);
}
