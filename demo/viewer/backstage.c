#include "viewer/backstage.h"

#include <stdlib.h>

typedef enum TurnState { TURN_NONE, TURN_SENT, TURN_OVER, TURN_LAST } TurnState;

struct Backstage {
    const Toolkit *toolkit;
    Window *window;
    pthread_t thread;
    pthread_mutex_t lock;
    pthread_cond_t changed;
    TurnState state; /* the rest belongs to the show's thread while this is SENT */
    const Strings *settings;
    Problem *problem; /* of opening */
    Show show;
    char *path;
    Wishes wishes;
    Sight sight;
};

static void set_state(Backstage *backstage, TurnState state) {
    pthread_mutex_lock(&backstage->lock);
    backstage->state = state;
    pthread_cond_broadcast(&backstage->changed);
    pthread_mutex_unlock(&backstage->lock);
}

/* `states` has a bit for each. */
static TurnState await(Backstage *backstage, unsigned states) {
    pthread_mutex_lock(&backstage->lock);
    while (!(states >> backstage->state & 1)) {
        pthread_cond_wait(&backstage->changed, &backstage->lock);
    }
    const TurnState state = backstage->state;
    pthread_mutex_unlock(&backstage->lock);
    return state;
}

static void *run_show(void *argument) {
    Backstage *backstage = argument;
    const Toolkit *toolkit = backstage->toolkit;
    if (toolkit->lend_context(backstage->window, CONTEXT_OF_SHOW)) {
        renderer_open(&backstage->show.renderer, toolkit, backstage->window, backstage->settings,
                      backstage->problem);
    } else {
        problem_raise(backstage->problem, "the driver gives no second GL context");
    }
    set_state(backstage, TURN_NONE);
    while (await(backstage, 1U << TURN_SENT | 1U << TURN_LAST) == TURN_SENT) {
        backstage->sight = show_turn(&backstage->show, backstage->path, &backstage->wishes);
        set_state(backstage, TURN_OVER);
        toolkit->wake(backstage->window);
    }
    show_close(&backstage->show);
    toolkit->lend_context(backstage->window, CONTEXT_NONE);
    return NULL;
}

Backstage *backstage_open(const Toolkit *toolkit, Window *window, const Strings *settings,
                          Problem *problem) {
    Backstage *backstage = ALLOCATE(Backstage, 1);
    *backstage =
        (Backstage){toolkit, window, .state = TURN_SENT, .settings = settings, .problem = problem};
    pthread_mutex_init(&backstage->lock, NULL);
    pthread_cond_init(&backstage->changed, NULL);
    const int error = pthread_create(&backstage->thread, NULL, run_show, backstage);
    if (error) {
        problem_raise(problem, "cannot start a thread: %s", strerror(error));
        free(backstage);
        return NULL;
    }
    await(backstage, 1U << TURN_NONE);
    if (problem->message) {
        backstage_close(backstage);
        return NULL;
    }
    return backstage;
}

void backstage_close(Backstage *backstage) {
    if (!backstage) {
        return;
    }
    await(backstage, ~(1U << TURN_SENT));
    set_state(backstage, TURN_LAST);
    pthread_join(backstage->thread, NULL);
    pthread_cond_destroy(&backstage->changed);
    pthread_mutex_destroy(&backstage->lock);
    free(backstage->path);
    free(backstage);
}

const Renderer *backstage_renderer(const Backstage *backstage) {
    return &backstage->show.renderer;
}

void backstage_send(Backstage *backstage, const char *path, const Wishes *wishes) {
    free(backstage->path);
    backstage->path = format_text("%s", path);
    backstage->wishes = *wishes;
    set_state(backstage, TURN_SENT);
}

bool backstage_take(Backstage *backstage, bool waits, Sight *sight) {
    if (await(backstage, waits ? ~(1U << TURN_SENT) : ~0U) != TURN_OVER) {
        return false;
    }
    *sight = backstage->sight;
    set_state(backstage, TURN_NONE);
    return true;
}
