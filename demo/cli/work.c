#include "cli/work.h"

#include "common/child.h"

#include <refract/base.h>
#include <stdlib.h>

/* Opening a driver runs the probes, which a limit that suits small scenes would cut short. */
enum { LEAST_SETUP_SECONDS = 60 };

/* A step is an item's number, or one of these. */
#define STEP_OPEN REFRACT_NONE
#define STEP_CLOSE (REFRACT_NONE - 1)

typedef struct Dealer {
    const Work *work;
    Child children[MOST_JOBS];
    uint32_t steps[MOST_JOBS]; /* what each is doing */
    uint32_t next_item;
    Problem *problem;
} Dealer;

static void take_step(const Work *work, uint32_t step, Problem *problem) {
    if (step != STEP_OPEN) {
        work->run(work->user, step, problem);
    } else if (work->open) {
        work->open(work->user, problem);
    }
}

/* Clears `found`. */
static void report_step(const Work *work, uint32_t step, bool is_lost, Problem *found,
                        Problem *problem) {
    if (step < work->item_count && work->report) {
        work->report(work->user, step, is_lost, found);
    } else if (!problem->message) {
        *problem = *found;
        *found = (Problem){0};
    }
    problem_clear(found);
}

static bool is_stopped(const Work *work) {
    return work->stop && *work->stop;
}

static void close_work(const Work *work) {
    if (work->close) {
        work->close(work->user);
    }
}

static void run_here(const Work *work, Problem *problem) {
    take_step(work, STEP_OPEN, problem);
    for (uint32_t item = 0; item < work->item_count && !problem->message && !is_stopped(work);
         item++) {
        Problem found = {0};
        take_step(work, item, &found);
        report_step(work, item, false, &found, problem);
    }
    close_work(work);
}

static void answer(void *user, Message *request, Message *reply) {
    const Work *work = user;
    uint32_t step = 0;
    message_take(request, &step, sizeof step);
    Problem problem = {0};
    take_step(work, step, &problem);
    message_put(reply, work->result, work->result_bytes);
    message_put(reply, &(bool){is_stopped(work)}, sizeof(bool));
    message_put_problem(reply, &problem);
    problem_clear(&problem);
}

static void finish(void *user) {
    close_work(user);
}

static void carry_work(Parcel *parcel, void *object) {
    const Work *work = object;
    carry_bytes(parcel, &work->user, work->user_bytes);
    work->carry(parcel, work->user);
    carry_bytes(parcel, &work->result, work->result_bytes);
    CARRY(parcel, work->stop);
}

static void begin_step(Dealer *dealer, size_t job, uint32_t step) {
    const Work *work = dealer->work;
    const bool is_setup = step >= work->item_count;
    const uint32_t seconds =
        is_setup && work->seconds < LEAST_SETUP_SECONDS ? LEAST_SETUP_SECONDS : work->seconds;
    dealer->steps[job] = step;
    if (step == STEP_CLOSE) {
        child_finish(&dealer->children[job], seconds);
    } else {
        const Message request = {(char *)&step, sizeof step, 0};
        child_send(&dealer->children[job], &request, seconds, dealer->problem);
    }
}

static Problem read_reply(const Work *work, uint32_t step, Reply *reply) {
    Problem found = {0};
    bool stops = false;
    const char *subject = step == STEP_OPEN    ? "opening the driver"
                          : step == STEP_CLOSE ? "closing the driver"
                                               : "it";
    switch (reply->kind) {
    case REPLY_ANSWER:
        message_take(&reply->answer, work->result, work->result_bytes);
        message_take(&reply->answer, &stops, sizeof stops);
        if (stops) {
            *work->stop = true;
        }
        found = message_take_problem(&reply->answer);
        message_clear(&reply->answer);
        break;
    case REPLY_CRASH: problem_raise(&found, "%s crashed (%s)", subject, reply->cause); break;
    case REPLY_HANG:
        problem_raise(&found, "%s hung (%s; --time-limit allows more)", subject, reply->cause);
        break;
    case REPLY_EXIT: break;
    }
    return found;
}

static void end_step(Dealer *dealer, size_t job, Reply *reply) {
    const Work *work = dealer->work;
    const uint32_t step = dealer->steps[job];
    Problem found = read_reply(work, step, reply);
    const bool is_lost = reply->kind != REPLY_ANSWER;
    /* A child that could not open is not replaced, as the next would fare no better. */
    const bool goes_on = dealer->next_item < work->item_count && step != STEP_CLOSE &&
                         !(step == STEP_OPEN && found.message);
    report_step(work, step, is_lost, &found, dealer->problem);
    if (goes_on && !is_stopped(work)) {
        begin_step(dealer, job, is_lost ? STEP_OPEN : dealer->next_item++);
    } else if (!is_lost) {
        begin_step(dealer, job, STEP_CLOSE);
    }
}

static void run_in_children(const Work *work, Problem *problem) {
    Dealer dealer = {.work = work, .problem = problem};
    const size_t jobs = work->jobs < work->item_count ? work->jobs : work->item_count;
    for (size_t job = 0; job < jobs; job++) {
        dealer.children[job] =
            (Child){answer, finish, (void *)work, sizeof *work, .carry = carry_work};
        begin_step(&dealer, job, STEP_OPEN);
    }
    Reply reply;
    for (const Child *child; (child = children_wait(dealer.children, jobs, &reply));) {
        end_step(&dealer, (size_t)(child - dealer.children), &reply);
    }
}

bool work_run(const Work *work, Problem *problem) {
    (work->jobs ? run_in_children : run_here)(work, problem);
    return !problem->message;
}
