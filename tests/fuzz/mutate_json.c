/* Mutates JSON by values, so that most inputs are still JSON. */
#include "fuzz/random.h"
#include "survey/json.h"
#include "target.h"

#include <string.h>

size_t LLVMFuzzerMutate(uint8_t *data, size_t bytes, size_t room);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t bytes, size_t room, unsigned seed);

/* A member of an object, or an item of an array. */
typedef struct Spot {
    json_t *parent, *value;
    const char *key;
    size_t index;
} Spot;
typedef ARRAY(Spot) Spots;

static Spots list_spots(json_t *root) {
    Spots spots = {0};
    ARRAY_APPEND(spots) = (Spot){.value = root};
    for (uint32_t next = 0; next < spots.count; next++) {
        json_t *parent = spots.items[next].value;
        const char *key = NULL;
        json_t *member = NULL;
        json_object_foreach (parent, key, member) {
            ARRAY_APPEND(spots) = (Spot){parent, member, key, 0};
        }
        EACH_ITEM (item, parent) {
            ARRAY_APPEND(spots) = (Spot){parent, item, NULL, item_index};
        }
    }
    return spots;
}

/* Mostly of the same type. */
static json_t *value_like(const json_t *value, const Spots *spots, Random *random) {
    static const json_int_t numbers[] = {0, 1, -1, 2, 255, 65536, INT32_MAX, UINT32_MAX, INT64_MAX};
    if (json_is_number(value) && random_chance(random, 70)) {
        return random_chance(random, 90) ? json_integer(RANDOM_ITEM(random, numbers))
                                         : json_real(-1e300);
    }
    if (json_is_boolean(value)) {
        return json_boolean(json_is_false(value));
    }
    if (json_is_string(value) && random_chance(random, 40)) {
        char text[256] = {0};
        snprintf(text, sizeof text, "%s", json_string_value(value));
        text[LLVMFuzzerMutate((uint8_t *)text, strlen(text), sizeof text - 1)] = 0;
        return text_value(text);
    }
    const json_t *other = NULL;
    for (int attempt = 0; attempt < 8 && (!other || json_typeof(other) != json_typeof(value));
         attempt++) {
        other = spots->items[random_below(random, spots->count)].value;
    }
    return json_deep_copy(other);
}

static void mutate(Spot spot, const Spots *spots, Random *random) {
    const uint32_t choice = random_below(random, 4);
    if (choice == 0) {
        (void)(spot.key ? json_object_del(spot.parent, spot.key)
                        : json_array_remove(spot.parent, spot.index));
    } else if (spot.key) {
        json_object_set_new(spot.parent, spot.key, value_like(spot.value, spots, random));
    } else if (choice == 1) {
        json_array_append_new(spot.parent, json_deep_copy(spot.value));
    } else {
        json_array_set_new(spot.parent, spot.index, value_like(spot.value, spots, random));
    }
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t bytes, size_t room, unsigned seed) {
    Random random = {seed};
    json_t *root = json_loadb((const char *)data, bytes, 0, NULL);
    Spots spots = list_spots(root);
    if (spots.count < 2 || random_chance(&random, 10)) {
        bytes = LLVMFuzzerMutate(data, bytes, room);
    } else {
        mutate(spots.items[1 + random_below(&random, spots.count - 1)], &spots, &random);
        const size_t needed = json_dumpb(root, NULL, 0, JSON_COMPACT);
        bytes = needed <= room ? json_dumpb(root, (char *)data, room, JSON_COMPACT) : bytes;
    }
    free(spots.items);
    json_decref(root);
    return bytes;
}
