#include "cache/module_pool.h"

#include <pthread.h>

enum { MAX_POOL_ITEMS = 2048, MAX_POOL_BYTES = 32 << 20 };

typedef struct PoolItem {
    Digest name;
    Digest hash; /* from Module.hash, which may differ between releases and so cannot be the name */
    Module *module; /* or null */
} PoolItem;

struct ModulePool {
    const Host *host;
    pthread_mutex_t lock;
    size_t module_bytes;
    uint32_t count;
    PoolItem items[MAX_POOL_ITEMS]; /* the most recently used first */
};

ModulePool *pool_create(const Host *host) {
    ModulePool *pool = host_allocate(host, sizeof *pool);
    if (pool) {
        memset(pool, 0, offsetof(ModulePool, items));
        pool->host = host;
        pthread_mutex_init(&pool->lock, NULL);
    }
    return pool;
}

static size_t bytes_of(const Module *module) {
    return module->bytes + slice_length(module->source);
}

static void drop_module(ModulePool *pool, PoolItem *item) {
    if (item->module) {
        pool->module_bytes -= bytes_of(item->module);
        module_release(pool->host, item->module);
        item->module = NULL;
    }
}

void pool_destroy(ModulePool *pool) {
    for (uint32_t index = 0; index < pool->count; index++) {
        drop_module(pool, &pool->items[index]);
    }
    pthread_mutex_destroy(&pool->lock);
    host_release(pool->host, pool, sizeof *pool);
}

/* Two sources that give one module today may not once the reader is fixed. */
static Digest hash_of(const Module *module) {
    Digest hash;
    memcpy(&hash, module->hash, sizeof hash);
    return slice_is_empty(module->source)
               ? hash
               : digest_chain(hash, module->source.begin, slice_length(module->source));
}

static PoolItem *move_to_front(ModulePool *pool, uint32_t index) {
    const PoolItem item = pool->items[index];
    memmove(pool->items + 1, pool->items, index * sizeof item);
    pool->items[0] = item;
    return pool->items;
}

Module *pool_find_module(ModulePool *pool, Digest name, uint32_t stage) {
    Module *found = NULL;
    pthread_mutex_lock(&pool->lock);
    for (uint32_t index = 0; index < pool->count && !found; index++) {
        const PoolItem *item = &pool->items[index];
        /* The text does not say its stage, so one file may serve two. */
        if (digest_equal(item->name, name) && item->module && item->module->body.stage == stage) {
            found = module_retain(move_to_front(pool, index)->module);
        }
    }
    pthread_mutex_unlock(&pool->lock);
    return found;
}

/* The count, if there is none. */
static uint32_t index_of(const ModulePool *pool, Digest hash) {
    uint32_t index = 0;
    while (index < pool->count && !digest_equal(pool->items[index].hash, hash)) {
        index++;
    }
    return index;
}

bool pool_find_name(ModulePool *pool, const Module *module, Digest *name) {
    const Digest hash = hash_of(module);
    pthread_mutex_lock(&pool->lock);
    const uint32_t index = index_of(pool, hash);
    const bool is_found = index < pool->count;
    if (is_found) {
        *name = move_to_front(pool, index)->name;
    }
    pthread_mutex_unlock(&pool->lock);
    return is_found;
}

static PoolItem *add_item(ModulePool *pool, Digest name, Digest hash) {
    uint32_t index = index_of(pool, hash);
    if (index == MAX_POOL_ITEMS) {
        drop_module(pool, &pool->items[--index]);
    } else if (index == pool->count) {
        pool->items[pool->count++].module = NULL;
    }
    PoolItem *item = move_to_front(pool, index);
    item->name = name;
    item->hash = hash;
    return item;
}

void pool_add_module(ModulePool *pool, Digest name, Module *module) {
    const Digest hash = hash_of(module);
    pthread_mutex_lock(&pool->lock);
    PoolItem *item = add_item(pool, name, hash);
    if (!item->module && bytes_of(module) <= MAX_POOL_BYTES) {
        item->module = module_retain(module);
        pool->module_bytes += bytes_of(module);
    }
    for (uint32_t index = pool->count; pool->module_bytes > MAX_POOL_BYTES;) {
        drop_module(pool, &pool->items[--index]);
    }
    pthread_mutex_unlock(&pool->lock);
}

void pool_add_name(ModulePool *pool, Digest name, const Module *module) {
    const Digest hash = hash_of(module);
    pthread_mutex_lock(&pool->lock);
    add_item(pool, name, hash);
    pthread_mutex_unlock(&pool->lock);
}
