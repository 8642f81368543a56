/* Cache entries. Checksums would stop nearly every input, so most are given sound ones. An input
 * starts with a byte that says what it is, and a byte that says how long the head is. That takes
 * the plugin's internals, which also translate an entry with no GL context. */
#include "cache/entry.h"
#include "cache/upkeep.h"
#include "cache/wire.h"
#include "target.h"
#include "translate/translation.h"
#include "validators.h"

typedef enum Input {
    INPUT_WHOLE_FILE,
    INPUT_FORMAT_1, /* the head and the body */
    INPUT_FORMAT_2, /* the head, the body as a string, and a string for each module */
    INPUT_COUNT
} Input;

static Host host;
static Cache *caches[2];
static char folders[2][32] = {"fuzz-cache-XXXXXX", "fuzz-merged-XXXXXX"};

static void remove_folders(void) {
    for (size_t index = 0; index < COUNT_OF(caches); index++) {
        for (Subfolder subfolder = 0; subfolder < SUBFOLDER_COUNT; subfolder++) {
            remove(cache_path(caches[index], subfolder, NULL).text);
        }
        remove(folders[index]);
    }
}

int LLVMFuzzerInitialize(int *argc, char ***argv) { // NOLINT(readability-non-const-parameter)
    (void)argc;
    (void)argv;
    host = host_from_info(&(refract_instance_info){.flags = REFRACT_INSTANCE_VALIDATE});
    for (size_t index = 0; index < COUNT_OF(caches); index++) {
        EXPECT(mkdtemp(folders[index]) &&
                   cache_open(&host, folders[index], 0, &caches[index]) == REFRACT_OK &&
                   folder_make(cache_path(caches[index], SUBFOLDER_ENTRIES, NULL).text) == 0,
               "cannot make %s", folders[index]);
    }
    return atexit(remove_folders);
}

static Digest name(void) {
    return entry_name(slice_of("key"));
}

static void plant_format_1(Job *job, const Path *path, Slice head, Slice body) {
    Text checked = {.job = job};
    wire_put(&checked, FORMAT_FIRST, 4);
    wire_put(&checked, slice_length(head), 4);
    wire_put(&checked, slice_length(body), 4);
    wire_put_digest(&checked, name());
    wire_put_digest(&checked, digest_of(body.begin, slice_length(body)));
    text_add_bytes(&checked, head.begin, slice_length(head));
    Text start = {.job = job};
    text_add(&start, "Refract\x1a");
    wire_put_digest(&start, digest_of(checked.bytes, checked.count));
    file_create(path->text, (Slice[]){text_slice(&start), text_slice(&checked), body}, 3);
}

/* The modules' names go into the head, after its stages, as far as it has room. */
static void plant_format_2(Job *job, Slice given_head, Reader rest) {
    Text head = {.job = job};
    text_reserve(&head, slice_length(given_head));
    text_add_bytes(&head, given_head.begin, slice_length(given_head));
    const Slice body = wire_get_string(&rest);
    for (size_t at = 4; at + sizeof(Digest) <= head.count && !slice_is_empty(rest.left);
         at += sizeof(Digest)) {
        Slice text = wire_get_string(&rest);
        text = rest.overran ? wire_take(&rest, slice_length(rest.left)) : text;
        const Digest module = digest_of(text.begin, slice_length(text));
        memcpy(head.bytes + at, &module, sizeof module);
        record_write(job, caches[0], SUBFOLDER_MODULES, module, slice_of(""), text, 0);
    }
    record_write(job, caches[0], SUBFOLDER_ENTRIES, name(), text_slice(&head), body, 0);
}

static void plant(Job *job, void *context) {
    Reader reader = {.left = *(const Slice *)context};
    const Input input = (Input)(wire_get(&reader, 1) % INPUT_COUNT);
    const Slice head = wire_take(&reader, wire_get(&reader, 1));
    const Digest digest = name();
    const Path path = cache_path(caches[0], SUBFOLDER_ENTRIES, &digest);
    if (input == INPUT_FORMAT_1) {
        plant_format_1(job, &path, head, reader.left);
    } else if (input == INPUT_FORMAT_2) {
        plant_format_2(job, head, reader);
    } else {
        file_create(path.text, (Slice[]){head, reader.left}, 2);
    }
}

static void check_recipe(const Recipe *recipe) {
    Profile profile = profile_plain();
    profile.extensions[ARB_gl_spirv] = true;
    Translation *translation = NULL;
    const refract_status status = translate(&host, &profile, &recipe->request, &translation);
    EXPECT(status != REFRACT_ERROR_INTERNAL, "a pass leaves invalid code");
    if (status == REFRACT_OK) {
        validate_code(&translation->reflection, translation->code);
        translation_destroy(&host, translation);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t bytes) {
    if (!bytes) {
        return 0;
    }
    const Digest digest = name();
    job_do(&host, plant, &(Slice){(const char *)data, (const char *)data + bytes});
    refract_cache_report verified = {0};
    refract_cache_report merged = {0};
    EXPECT(cache_verify(caches[0], &verified) == REFRACT_OK &&
               cache_merge(caches[1], caches[0], &merged) == REFRACT_OK &&
               merged.changed == verified.entries,
           "merge and verify disagree");

    /* As it was planted, as it was merged, and as the first load has migrated it. */
    Digest first = {0};
    for (size_t load = 0; load < 3; load++) {
        Recipe recipe = {0};
        const bool loads =
            entry_load(caches[load % 2], &host, digest, NULL, &recipe, &(Edition){0}) == REFRACT_OK;
        EXPECT(loads == (verified.entries == 1), "load and verify disagree");
        first = load ? first : recipe_digest(&recipe);
        EXPECT(digest_equal(recipe_digest(&recipe), first), "storing changes a pipeline");
        if (loads && !load) {
            check_recipe(&recipe);
        }
        recipe_release(&host, &recipe);
    }

    for (size_t index = 0; index < COUNT_OF(caches); index++) {
        refract_cache_report pruned = {0};
        refract_cache_report emptied = {0};
        EXPECT(cache_prune(caches[index], &(refract_prune_info){0}, &pruned) == REFRACT_OK &&
                   pruned.entries >= verified.entries,
               "prune removes a sound entry");
        file_remove(cache_path(caches[index], SUBFOLDER_ENTRIES, &digest).text);
        EXPECT(cache_prune(caches[index], &(refract_prune_info){0}, &emptied) == REFRACT_OK &&
                   emptied.bytes == 0,
               "prune leaves an orphan");
    }
    return 0;
}
