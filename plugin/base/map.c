#include "base/map.h"

static uint32_t find_slot(const Map *map, uint64_t key) {
    const uint64_t mixed = (key ^ key >> 32) * 0x9e3779b97f4a7c15U;
    uint32_t slot = (uint32_t)(mixed >> 32) & (map->capacity - 1);
    while (map->keys[slot] && map->keys[slot] != key) {
        slot = (slot + 1) & (map->capacity - 1);
    }
    return slot;
}

static void grow(Job *job, Map *map) {
    Map grown = {.count = map->count, .capacity = map->capacity ? map->capacity * 2 : 128};
    grown.keys = JOB_ARRAY(job, uint64_t, grown.capacity);
    grown.values = JOB_ARRAY(job, uint32_t, grown.capacity);
    for (uint32_t old = 0; old < map->capacity; old++) {
        if (map->keys[old]) {
            const uint32_t slot = find_slot(&grown, map->keys[old]);
            grown.keys[slot] = map->keys[old];
            grown.values[slot] = map->values[old];
        }
    }
    map_release(job, map);
    *map = grown;
}

uint32_t *map_entry(Job *job, Map *map, uint64_t key) {
    if (map->count >= map->capacity / 4 * 3) {
        grow(job, map);
    }
    const uint32_t slot = find_slot(map, key);
    map->count += map->keys[slot] == 0;
    map->keys[slot] = key;
    return &map->values[slot];
}

uint32_t map_find(const Map *map, uint64_t key) {
    return map->capacity ? map->values[find_slot(map, key)] : 0;
}

void map_release(Job *job, Map *map) {
    JOB_RELEASE_ARRAY(job, map->keys, map->capacity);
    JOB_RELEASE_ARRAY(job, map->values, map->capacity);
    *map = (Map){0};
}
