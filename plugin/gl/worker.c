#include "gl/worker.h"

#include "gl/queue.h"

struct Worker {
    Link link;
    Device *device;
    bool uses_context;
    bool is_running, is_stopped;
};

refract_status worker_create(Device *device, bool has_context, Worker **created) {
    Worker *worker = *created = host_allocate(device->host, sizeof *worker);
    if (!worker) {
        return REFRACT_ERROR_MEMORY;
    }
    device_lock(device);
    *worker = (Worker){
        .device = device,
        .uses_context =
            has_context && !profile_remedies(&device->settings->profile, FAULT_WORKER_CONTEXTS),
    };
    link_insert(&device->workers, &worker->link);
    device->workers_lent++;
    device->contexts_lent += worker->uses_context;
    device_unlock(device);
    return REFRACT_OK;
}

static void work(Worker *worker) {
    Device *device = worker->device;
    Rehearsal rehearsal = {0};
    const Performer performer = {.rehearsal = &rehearsal, .is_worker = true, .is_patient = true};
    const uint32_t lanes = LANES_WITHOUT_CONTEXT | (worker->uses_context ? 1U << LANE_COMPILE : 0);
    while (!worker->is_stopped) {
        Task *task = queue_choose(device, lanes);
        if (task) {
            queue_perform(device, task, &performer);
        } else {
            pthread_cond_wait(&device->changed, &device->lock);
        }
    }
    if (!device->lost) {
        device_unlock(device);
        rehearsal_delete(&device->gl, &rehearsal);
        device_lock(device);
    }
}

/* Releases the device's lock. */
static refract_status refuse_running(Device *device) {
    device_unlock(device);
    return host_error(device->host, REFRACT_ERROR_ARGUMENT, "the worker is still running");
}

refract_status worker_enter(Worker *worker) {
    Device *device = worker->device;
    device_lock(device);
    if (worker->is_running) {
        return refuse_running(device);
    }
    worker->is_running = true;
    device->workers_running++;
    device_unlock(device);
    return REFRACT_OK;
}

void worker_run(Worker *worker) {
    Device *device = worker->device;
    device_lock(device);
    work(worker);
    worker->is_running = false;
    device->workers_running--;
    pthread_cond_broadcast(&device->changed);
    device_unlock(device);
}

static void stop(Worker *worker) {
    Device *device = worker->device;
    if (!worker->is_stopped) {
        worker->is_stopped = true;
        device->workers_lent--;
        device->contexts_lent -= worker->uses_context;
        pthread_cond_broadcast(&device->changed);
    }
}

void worker_stop(Worker *worker) {
    Device *device = worker->device;
    device_lock(device);
    stop(worker);
    device_unlock(device);
}

refract_status worker_destroy(Worker *worker) {
    Device *device = worker->device;
    device_lock(device);
    if (worker->is_running) {
        return refuse_running(device);
    }
    stop(worker);
    link_remove(&worker->link);
    device_unlock(device);
    host_release(device->host, worker, sizeof *worker);
    return REFRACT_OK;
}

void workers_free(Device *device) {
    for (Link *link = device->workers; link; link = link->next) {
        stop(CONTAINER_OF(link, Worker, link));
    }
    while (device->workers_running) {
        pthread_cond_wait(&device->changed, &device->lock);
    }
    for (Link *link = device->workers, *next; link; link = next) {
        next = link->next;
        host_release(device->host, CONTAINER_OF(link, Worker, link), sizeof(Worker));
    }
}
