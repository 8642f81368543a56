#include "survey/json.h"

#define XXH_INLINE_ALL
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

json_t *text_value(const char *text) {
    json_t *value = json_string(text);
    if (!value) {
        char *plain = format_text("%s", text);
        for (char *at = plain; *at; at++) {
            *at = (char)(*at & 0x80 ? '?' : *at);
        }
        value = json_string(plain);
        free(plain);
    }
    return value;
}

json_t *bits_value(uint64_t bits, size_t bytes) {
    return json_sprintf("%0*" PRIx64, (int)bytes * 2, bits);
}

json_t *digest_value(const void *data, size_t bytes) {
    const XXH128_hash_t digest = XXH3_128bits(data, bytes);
    return json_sprintf("%016" PRIx64 "%016" PRIx64, digest.high64, digest.low64);
}

const char *member_text(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

double member_number(const json_t *object, const char *key) {
    return json_number_value(json_object_get(object, key));
}

bool member_flag(const json_t *object, const char *key) {
    return json_is_true(json_object_get(object, key));
}

bool member_is(const json_t *object, const char *key, const char *text) {
    return strcmp(member_text(object, key), text) == 0;
}

bool members_agree(const json_t *object, const json_t *other, const char *key) {
    const json_t *first = json_object_get(object, key);
    const json_t *second = json_object_get(other, key);
    return first == second || json_equal(first, second);
}

void member_set_text(json_t *object, const char *key, const char *text) {
    if (text) {
        json_object_set_new(object, key, text_value(text));
    }
}

void member_append(json_t *object, const char *key, json_t *item) {
    if (!json_object_get(object, key)) {
        json_object_set_new(object, key, json_array());
    }
    json_array_append_new(json_object_get(object, key), item);
}

json_t *item_with(const json_t *array, const char *key, const char *text) {
    EACH_ITEM (item, array) {
        if (member_is(item, key, text)) {
            return item;
        }
    }
    return NULL;
}
