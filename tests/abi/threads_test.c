/* Threads that use one instance at once. This also runs under ThreadSanitizer. */
#include "samples.h"

enum { THREADS = 8, ROUNDS = 24 };

typedef struct Errand {
    pthread_t thread;
    uint32_t index;
    refract_pipeline pipelines[ROUNDS];
    char *code;
} Errand;

static refract_cache cache;
static refract_profile profile;
static refract_pipeline_info shared;
static atomic_uint running;

static char *translated(void) {
    refract_translation translation;
    refract_bytes code;
    MUST(translate, profile, &shared, &translation);
    MUST(translation_code, translation, REFRACT_STAGE_COMPUTE, &code);
    char *copy = strdup(code.data);
    MUST(translation_destroy, translation);
    return copy;
}

/* Threads overlap, so that some requests are equal. */
static uint32_t number_of(const Errand *errand, uint32_t round) {
    return errand->index + round;
}

static void *translate_and_submit(void *argument) {
    Errand *errand = argument;
    for (uint32_t round = 0; round < ROUNDS; round++) {
        free(errand->code);
        errand->code = translated();
        const char key[] = {(char)('A' + number_of(errand, round)), 0};
        const refract_submit_info how = keyed(cache, key, 0);
        refract_cache_entry entry = {.size = offsetof(refract_cache_entry, key)};
        const refract_pipeline pipeline = errand->pipelines[round] =
            CALL(cache_find, cache, how.key, &entry) == REFRACT_OK
                ? stored(cache, key, 0)
                : submitted(adder(number_of(errand, round)), &how);
        switch (round % 4) {
        case 0: MUST(pipeline_cancel, pipeline); break;
        case 1: MUST(pipeline_set_priority, pipeline, (int32_t)round); break;
        case 2: assert_int_equal(reflection_of(pipeline).resource_count, 2); break;
        default: MUST(cache_list, cache, &(uint32_t){0});
        }
    }
    running--;
    return NULL;
}

static void check_pipelines(const Errand *errand) {
    for (uint32_t round = 0; round < ROUNDS; round++) {
        const refract_status status = CALL(pipeline_wait, errand->pipelines[round]);
        if (status != REFRACT_ERROR_CANCELLED || round % 4) {
            assert_int_equal(run_adder(errand->pipelines[round]), number_of(errand, round));
        }
        MUST(pipeline_destroy, errand->pipelines[round]);
    }
}

static void run_errands(uint32_t worker_flags) {
    Errand errands[THREADS] = {0};
    Lent workers[3];
    cache = fixture_cache("cache", 1 << 24);
    shared = adder(1);
    shared.backend = REFRACT_BACKEND_GLSL;
    MUST(profile_create, &profile);
    lend(workers, COUNT_OF(workers), worker_flags);
    running = THREADS;
    for (uint32_t index = 0; index < THREADS; index++) {
        errands[index].index = index;
        pthread_create(&errands[index].thread, NULL, translate_and_submit, &errands[index]);
    }
    while (running) {
        refract_warmup warmup;
        MUST(warmup_create, fixture.device,
             &(refract_warmup_info){sizeof(refract_warmup_info), .cache = cache}, &warmup);
        CALL(device_pump, fixture.device, 1000000);
        CALL(warmup_poll, warmup, NULL);
        MUST(warmup_destroy, warmup);
    }
    char *code = translated();
    for (Errand *errand = errands; errand < errands + THREADS; errand++) {
        pthread_join(errand->thread, NULL);
        check_pipelines(errand);
        assert_string_equal(errand->code, code);
        free(errand->code);
    }
    free(code);
    take_back(workers, COUNT_OF(workers));
    assert_int_equal(verified(cache).damaged, 0);
}

TEST(eight_threads_translate_and_submit_while_workers_compile) {
    run_errands(REFRACT_WORKER_CONTEXT);
}

TEST(eight_threads_translate_and_submit_while_the_pump_compiles) {
    run_errands(0);
}

static void *reflect_each(void *pipelines) {
    for (uint32_t round = 0; round < ROUNDS; round++) {
        assert_int_equal(reflection_of(((refract_pipeline *)pipelines)[round]).color_outputs, 1);
    }
    return NULL;
}

TEST(threads_reflect_while_pipelines_move_up_their_tiers) {
    Lent workers[2];
    pthread_t threads[3];
    refract_pipeline pipelines[ROUNDS];
    new_device_at_once((refract_cache){0});
    fixture_drain();
    for (uint32_t round = 0; round < ROUNDS; round++) {
        pipelines[round] = submitted(painter(round), NULL);
    }
    for (size_t index = 0; index < COUNT_OF(threads); index++) {
        pthread_create(&threads[index], NULL, reflect_each, pipelines);
    }
    lend(workers, COUNT_OF(workers), REFRACT_WORKER_CONTEXT);
    for (uint32_t compiled = 0; compiled < ROUNDS;) {
        compiled = 0;
        for (uint32_t round = 0; round < ROUNDS; round++) {
            MUST(bind, pipelines[round], NULL, 0, NULL);
            compiled += tier_of(pipelines[round]).tier == REFRACT_TIER_COMPILED;
        }
    }
    for (size_t index = 0; index < COUNT_OF(threads); index++) {
        pthread_join(threads[index], NULL);
    }
    take_back(workers, COUNT_OF(workers));
    assert_int_equal(run_painter(pipelines[7]), 7);
}

TEST(a_device_may_go_just_as_its_workers_start) {
    for (uint32_t round = 0; round < 100; round++) {
        Lent workers[4];
        submitted(adder(round), NULL);
        lend(workers, COUNT_OF(workers), 0);
        fixture_new_device();
        take_back(workers, COUNT_OF(workers));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(eight_threads_translate_and_submit_while_workers_compile),
        FIXTURE_TEST(eight_threads_translate_and_submit_while_the_pump_compiles),
        FIXTURE_TEST(threads_reflect_while_pipelines_move_up_their_tiers),
        FIXTURE_TEST(a_device_may_go_just_as_its_workers_start),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
