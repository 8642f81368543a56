/* How the queue's work grows with the number of requests. It is counted, not timed: each of the
 * plugin's allocations has pages of its own, which fault when a call first touches them. */
#include "samples.h"

#include <signal.h>
#include <sys/mman.h>
#include <unistd.h>

enum { ARENA_BYTES = 256 << 20, REQUESTS = 2000, MOST_PAGES = 100 };

static char *arena;
static size_t used_bytes, page_bytes;
static volatile sig_atomic_t touched_pages;

static void *REFRACT_CALL allocate_pages(void *user, size_t bytes) {
    (void)user;
    char *memory = arena + used_bytes;
    used_bytes += (bytes + page_bytes - 1) / page_bytes * page_bytes;
    assert_true(used_bytes <= ARENA_BYTES);
    return memory;
}

static void REFRACT_CALL keep_pages(void *user, void *memory, size_t bytes) {
    (void)user;
    (void)memory;
    (void)bytes;
}

static void note_touch(int number, siginfo_t *fault, void *context) {
    (void)context;
    const size_t offset = (uintptr_t)fault->si_addr - (uintptr_t)arena;
    if (offset >= ARENA_BYTES) {
        signal(number, SIG_DFL);
        return;
    }
    mprotect(arena + offset - offset % page_bytes, page_bytes, PROT_READ | PROT_WRITE);
    touched_pages++;
}

static void start_counting(void) {
    sigaction(SIGSEGV, &(struct sigaction){.sa_sigaction = note_touch, .sa_flags = SA_SIGINFO},
              NULL);
    touched_pages = 0;
    assert_int_equal(mprotect(arena, used_bytes, PROT_NONE), 0);
}

static void assert_few_touched(void) {
    assert_int_equal(mprotect(arena, used_bytes, PROT_READ | PROT_WRITE), 0);
    assert_in_range(touched_pages, 1, MOST_PAGES);
}

static void use_paged_instance(void) {
    page_bytes = (size_t)sysconf(_SC_PAGESIZE);
    arena = mmap(NULL, ARENA_BYTES, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    assert_ptr_not_equal(arena, MAP_FAILED);
    refract_instance_info info = fixture_instance_info();
    info.allocate = allocate_pages;
    info.release = keep_pages;
    MUST(device_destroy, fixture.device, REFRACT_CONTEXT_CURRENT);
    fixture.device.id = 0;
    fixture.api->instance_destroy(fixture.instance);
    assert_int_equal(fixture.api->instance_create(&info, &fixture.instance), REFRACT_OK);
    fixture_new_device();
}

TEST(a_call_touches_few_of_the_equal_requests_that_are_pending) {
    use_paged_instance();
    const refract_pipeline_info info = adder(1);
    static refract_pipeline pipelines[REQUESTS];
    for (uint32_t index = 0; index < REQUESTS; index++) {
        MUST(pipeline_submit, fixture.device, &info, NULL, &pipelines[index]);
    }
    refract_pipeline last;
    start_counting();
    MUST(pipeline_submit, fixture.device, &info, NULL, &last);
    assert_few_touched();
    for (uint32_t index = 0; index < REQUESTS; index += REQUESTS / 4) {
        start_counting();
        MUST(pipeline_set_priority, pipelines[index], 1);
        MUST(pipeline_cancel, pipelines[index + 1]);
        MUST(pipeline_destroy, pipelines[index]);
        assert_few_touched();
    }
    MUST(pipeline_wait, last);
    assert_int_equal(run_adder(last), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(a_call_touches_few_of_the_equal_requests_that_are_pending),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
