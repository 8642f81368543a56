/* Pumping, workers and warm-ups. */
#include "api/instance.h"

#include "queue/warmup.h"
#include "queue/worker.h"

refract_status api_device_pump(refract_instance *instance, refract_device handle,
                               uint64_t budget_nanoseconds) {
    RESOLVE(Device, device, HANDLE_DEVICE, handle);
    return queue_pump(device->queue, budget_nanoseconds);
}

refract_status api_device_pace(refract_instance *instance, refract_device handle,
                               int64_t spare_nanoseconds) {
    RESOLVE(Device, device, HANDLE_DEVICE, handle);
    return queue_pace(device->queue, spare_nanoseconds);
}

refract_status api_worker_create(refract_instance *instance, refract_device device_handle,
                                 uint32_t flags, refract_worker *handle) {
    OUTPUT_HANDLE(handle);
    REQUIRE_FLAGS(flags, REFRACT_WORKER_CONTEXT);
    RESOLVE(Device, device, HANDLE_DEVICE, device_handle);
    Worker *worker;
    TRY(worker_create(device->queue, flags & REFRACT_WORKER_CONTEXT, &worker));
    const refract_status status = handles_add(&instance->handles, &instance->host, HANDLE_WORKER,
                                              worker, device, &handle->id);
    if (status != REFRACT_OK) {
        worker_destroy(worker);
    }
    return status;
}

static refract_status enter_worker(refract_instance *instance, refract_worker handle,
                                   Worker **entered) {
    RESOLVE(Worker, worker, HANDLE_WORKER, handle);
    *entered = worker;
    return worker_enter(worker);
}

/* The device may be destroyed just as the thread starts. With the table locked, either the handle
 * is stale or the device knows to wait. */
refract_status api_worker_run(refract_instance *instance, refract_worker handle) {
    REQUIRE_POINTER(instance);
    Worker *worker = NULL;
    handles_lock(&instance->handles);
    const refract_status status = enter_worker(instance, handle, &worker);
    handles_unlock(&instance->handles);
    if (status == REFRACT_OK) {
        worker_run(worker);
    }
    return status;
}

refract_status api_worker_stop(refract_instance *instance, refract_worker handle) {
    RESOLVE(Worker, worker, HANDLE_WORKER, handle);
    worker_stop(worker);
    return REFRACT_OK;
}

refract_status api_worker_destroy(refract_instance *instance, refract_worker handle) {
    if (instance && !handle.id) {
        return REFRACT_OK;
    }
    RESOLVE(Worker, worker, HANDLE_WORKER, handle);
    TRY(worker_destroy(worker));
    handles_remove(&instance->handles, HANDLE_WORKER, handle.id);
    return REFRACT_OK;
}

refract_status api_warmup_create(refract_instance *instance, refract_device device_handle,
                                 const refract_warmup_info *theirs, refract_warmup *handle) {
    OUTPUT_HANDLE(handle);
    RESOLVE(Device, device, HANDLE_DEVICE, device_handle);
    READ_STRUCT(refract_warmup_info, info, theirs);
    REQUIRE_FLAGS(info.flags, REFRACT_WARMUP_ANY_VERSION | REFRACT_WARMUP_BINARIES_ONLY);
    REQUIRE_FLAGS(info.reserved, 0);
    RESOLVE(Cache, cache, HANDLE_CACHE, info.cache);
    Warmup *warmup;
    TRY(warmup_create(device->queue, cache, &info, &warmup));
    const refract_status status = handles_add(&instance->handles, &instance->host, HANDLE_WARMUP,
                                              warmup, device, &handle->id);
    if (status != REFRACT_OK) {
        warmup_release(warmup);
    }
    return status;
}

refract_status api_warmup_poll(refract_instance *instance, refract_warmup handle,
                               refract_progress *theirs) {
    RESOLVE(Warmup, warmup, HANDLE_WARMUP, handle);
    const refract_progress progress = warmup_poll(warmup);
    TRY(theirs ? WRITE_STRUCT(refract_progress, theirs, progress) : REFRACT_OK);
    return progress.ready + progress.failed + progress.skipped < progress.total ? REFRACT_PENDING
                                                                                : REFRACT_OK;
}

refract_status api_warmup_cancel(refract_instance *instance, refract_warmup handle) {
    RESOLVE(Warmup, warmup, HANDLE_WARMUP, handle);
    warmup_cancel(warmup);
    return REFRACT_OK;
}

refract_status api_warmup_destroy(refract_instance *instance, refract_warmup warmup) {
    return instance_dispose(instance, HANDLE_WARMUP, warmup.id);
}
