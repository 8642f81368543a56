/* Cache entries. Checksums would stop nearly every input, so most are given sound ones: an input is
 * a byte that says how long the head is, the head and the body; or 0 and a whole file. That takes
 * the plugin's internals, which also translate an entry with no GL context. */
#include "cache/entry.h"
#include "cache/upkeep.h"
#include "target.h"
#include "translate/translation.h"
#include "validators.h"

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

static void plant(Job *job, void *context) {
    const Slice *input = context;
    const size_t head_bytes = (uint8_t)*input->begin;
    const Slice rest = {input->begin + 1, input->end};
    const Digest digest = name();
    if (head_bytes && head_bytes <= slice_length(rest)) {
        const char *split = rest.begin + head_bytes;
        record_write(job, caches[0], SUBFOLDER_ENTRIES, digest, (Slice){rest.begin, split},
                     (Slice){split, rest.end}, 0);
    } else {
        file_create(cache_path(caches[0], SUBFOLDER_ENTRIES, &digest).text, &rest, 1);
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
    Recipe recipe = {0};
    const bool loads = entry_load(caches[0], &host, digest, NULL, &recipe) == REFRACT_OK;
    if (loads) {
        check_recipe(&recipe);
    }
    recipe_release(&host, &recipe);

    refract_cache_report verified = {0};
    refract_cache_report merged = {0};
    refract_cache_report pruned = {0};
    EXPECT(cache_verify(caches[0], &verified) == REFRACT_OK && verified.entries <= loads,
           "a sound entry does not load");
    EXPECT(cache_merge(caches[1], caches[0], &merged) == REFRACT_OK &&
               merged.changed == verified.entries,
           "merge and verify disagree");
    EXPECT(cache_prune(caches[0], &(refract_prune_info){0}, &pruned) == REFRACT_OK &&
               pruned.entries >= verified.entries,
           "prune removes a sound entry");
    for (size_t index = 0; index < COUNT_OF(caches); index++) {
        file_remove(cache_path(caches[index], SUBFOLDER_ENTRIES, &digest).text);
    }
    return 0;
}
