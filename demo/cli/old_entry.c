#include "cli/old_entry.h"

#include "common/files.h"

#include <stdlib.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

static void put_word(FILE *file, uint64_t word) {
    for (int shift = 0; shift < 32; shift += 8) {
        fputc((int)(word >> shift & 0xff), file);
    }
}

static void put_float(FILE *file, float number) {
    uint32_t word;
    memcpy(&word, &number, sizeof word);
    put_word(file, word);
}

static void put_string(FILE *file, refract_bytes string) {
    put_word(file, string.count);
    if (string.count) {
        fwrite(string.data, 1, string.count, file);
    }
}

static XXH128_hash_t put_hash(FILE *file, const void *data, size_t bytes) {
    const XXH128_hash_t hash = XXH3_128bits(data, bytes);
    XXH128_canonical_t canonical;
    XXH128_canonicalFromHash(&canonical, hash);
    fwrite(&canonical, sizeof canonical, 1, file);
    return hash;
}

static uint32_t stages_of(const OldEntry *entry) {
    uint32_t stages = 0;
    for (uint32_t stage = 0; stage < REFRACT_STAGE_COUNT; stage++) {
        stages |= (uint32_t)(entry->texts[stage].count != 0) << stage;
    }
    return stages;
}

static void put_head(FILE *file, const OldEntry *entry) {
    put_word(file, entry->version);
    put_word(file, entry->version >> 32);
    put_word(file, stages_of(entry));
    put_string(file, entry->key);
    put_string(file, (refract_bytes){0});
}

static void put_body(FILE *file, const OldEntry *entry) {
    const refract_pipeline_info *state = &entry->state;
    put_word(file, state->flags);
    put_word(file, state->backend);
    put_word(file, state->accuracy);
    put_word(file, state->loop_limit);
    put_word(file, state->alpha_test);
    put_float(file, state->alpha_reference);
    put_float(file, state->point_size);
    put_word(file, state->disabled_inputs);
    put_word(file, state->reserved_uniform_first);
    put_word(file, state->reserved_uniform_count);
    put_word(file, state->reserved_storage_first);
    put_word(file, state->reserved_storage_count);
    fwrite(state->input_numbers, sizeof state->input_numbers, 1, file);
    fwrite(state->color_numbers, sizeof state->color_numbers, 1, file);
    put_word(file, 0);
    put_word(file, stages_of(entry));
    for (uint32_t stage = 0; stage < REFRACT_STAGE_COUNT; stage++) {
        if (entry->texts[stage].count) {
            put_string(file, entry->texts[stage]);
        }
    }
}

bool old_entry_write(const OldEntry *entry, const char *cache_folder, Problem *problem) {
    TextStream head;
    TextStream body;
    put_head(text_stream_open(&head), entry);
    put_body(text_stream_open(&body), entry);
    text_stream_close(&head);
    text_stream_close(&body);

    TextStream checked;
    put_word(text_stream_open(&checked), 1);
    put_word(checked.file, head.bytes);
    put_word(checked.file, body.bytes);
    const refract_bytes key =
        entry->key.count ? entry->key : (refract_bytes){body.text, body.bytes};
    const XXH128_hash_t name = put_hash(checked.file, key.data, key.count);
    put_hash(checked.file, body.text, body.bytes);
    fwrite(head.text, 1, head.bytes, checked.file);
    text_stream_close(&checked);

    TextStream whole;
    fputs("Refract\x1a", text_stream_open(&whole));
    put_hash(whole.file, checked.text, checked.bytes);
    fwrite(checked.text, 1, checked.bytes, whole.file);
    fwrite(body.text, 1, body.bytes, whole.file);
    text_stream_close(&whole);

    char *folder = format_text("%s/entries", cache_folder);
    char *path = format_text("%s/%016llx%016llx", folder, (unsigned long long)name.high64,
                             (unsigned long long)name.low64);
    const bool written =
        folder_make(folder, problem) && file_write(path, whole.text, whole.bytes, problem);
    free(path);
    free(folder);
    free(whole.text);
    free(checked.text);
    free(body.text);
    free(head.text);
    return written;
}
