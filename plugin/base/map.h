/* A hash map from non-zero 64-bit keys to 32-bit values. All zeros is an empty one. */
#ifndef REFRACT_BASE_MAP_H
#define REFRACT_BASE_MAP_H

#include "base/job.h"

typedef struct Map {
    uint64_t *keys;
    uint32_t *values;
    uint32_t count, capacity;
} Map;

/* The key's value, which starts as 0. The pointer lasts until the next call. */
uint32_t *map_entry(Job *job, Map *map, uint64_t key);
/* The key's value, or 0. */
uint32_t map_find(const Map *map, uint64_t key);
void map_release(Job *job, Map *map);

#endif
