/* Refract's ABI: one exported symbol that returns this table. loader.h finds it with dlopen.
 *
 * A function may be called on any thread unless it says "context thread": there the device's
 * context must be current. None changes GL state unless it says so. Destroying a handle whose id is
 * 0 does nothing.
 */
#ifndef REFRACT_REFRACT_H
#define REFRACT_REFRACT_H

#include "cache.h"
#include "capture.h"
#include "spirv.h"

#ifdef __cplusplus
extern "C" {
#endif

#define REFRACT_VERSION_MAJOR 1U
#define REFRACT_VERSION_MINOR 1U
#define REFRACT_VERSION (REFRACT_VERSION_MAJOR << 16 | REFRACT_VERSION_MINOR)

typedef struct refract_api {
    uint32_t size;
    uint32_t version;

    /* ---- Instances ---- */

    /* `info` may be null. */
    refract_status(REFRACT_CALL *instance_create)(const refract_instance_info *info,
                                                  refract_instance **instance);
    /* Frees every handle that is left, with no GL call: a device ends as if its context were lost.
     */
    void(REFRACT_CALL *instance_destroy)(refract_instance *instance);

    refract_status(REFRACT_CALL *blob_bytes)(refract_instance *instance, refract_blob blob,
                                             refract_bytes *bytes);
    refract_status(REFRACT_CALL *blob_destroy)(refract_instance *instance, refract_blob blob);

    /* ---- Names ---- */

    /* Ignores letter case. NOT_FOUND for a name that the vocabulary lacks. */
    refract_status(REFRACT_CALL *name_find)(refract_instance *instance, uint32_t vocabulary,
                                            const char *name, uint32_t *number);
    /* Null for a number with no name. The name lasts as long as the instance. */
    const char *(REFRACT_CALL *name_of)(refract_instance *instance, uint32_t vocabulary,
                                        uint32_t number);
    /* Opcodes count from 1 with no gaps; NOT_FOUND past the last. */
    refract_status(REFRACT_CALL *opcode_info)(refract_instance *instance, uint32_t opcode,
                                              refract_opcode_info *info);

    /* ---- Modules: valid, immutable, and independent of any context ---- */

    /* A builder belongs to one thread at a time. Its first error sticks, and every later call
     * returns it, so checking builder_finish is enough. `name` may be null. */
    refract_status(REFRACT_CALL *builder_create)(refract_instance *instance, uint32_t stage,
                                                 const char *name, refract_builder *builder);
    refract_status(REFRACT_CALL *builder_declare)(refract_instance *instance,
                                                  refract_builder builder,
                                                  const refract_declaration *declaration);
    refract_status(REFRACT_CALL *builder_add)(refract_instance *instance, refract_builder builder,
                                              const refract_instruction *instruction);
    /* Resolves ids and validates. The builder is gone afterwards, whatever the result. */
    refract_status(REFRACT_CALL *builder_finish)(refract_instance *instance,
                                                 refract_builder builder, refract_module *module);
    refract_status(REFRACT_CALL *builder_destroy)(refract_instance *instance,
                                                  refract_builder builder);

    refract_status(REFRACT_CALL *module_parse)(refract_instance *instance,
                                               const refract_parse_info *info,
                                               refract_module *module);
    refract_status(REFRACT_CALL *module_print)(refract_instance *instance, refract_module module,
                                               refract_blob *text);
    refract_status(REFRACT_CALL *module_info)(refract_instance *instance, refract_module module,
                                              refract_module_info *info);
    /* A walk gives what the builder takes. Phis stand inside their loop, and an instruction's
     * operands belong to the module. NOT_FOUND past the last. */
    refract_status(REFRACT_CALL *module_declaration)(refract_instance *instance,
                                                     refract_module module, uint32_t index,
                                                     refract_declaration *declaration);
    refract_status(REFRACT_CALL *module_instruction)(refract_instance *instance,
                                                     refract_module module, uint32_t index,
                                                     refract_instruction *instruction);
    /* Pipelines that were made from it are not affected. */
    refract_status(REFRACT_CALL *module_destroy)(refract_instance *instance, refract_module module);

    /* ---- Profiles: one must not change while another thread reads it ---- */

    /* Plain GL 4.5: no extensions, the limits that desktop drivers share, no bug probed. */
    refract_status(REFRACT_CALL *profile_create)(refract_instance *instance,
                                                 refract_profile *profile);
    /* Reads what profile_print wrote. `name` is for diagnostics, and may be null. */
    refract_status(REFRACT_CALL *profile_parse)(refract_instance *instance, const char *name,
                                                const char *text, uint64_t text_bytes,
                                                refract_profile *profile);
    refract_status(REFRACT_CALL *profile_print)(refract_instance *instance, refract_profile profile,
                                                refract_blob *text);
    /* Extensions and bugs also take "on" and "off"; the names "extensions" and "faults" set all.
     */
    refract_status(REFRACT_CALL *profile_set)(refract_instance *instance, refract_profile profile,
                                              const char *name, const char *value);
    /* NOT_FOUND past the last. */
    refract_status(REFRACT_CALL *profile_setting)(refract_instance *instance,
                                                  refract_profile profile, uint32_t index,
                                                  refract_setting *setting);
    refract_status(REFRACT_CALL *profile_destroy)(refract_instance *instance,
                                                  refract_profile profile);

    /* ---- Translation: the same inputs give the same bytes ---- */

    refract_status(REFRACT_CALL *translate)(refract_instance *instance, refract_profile profile,
                                            const refract_pipeline_info *info,
                                            refract_translation *translation);
    /* GLSL text or SPIR-V words. NOT_FOUND for a stage that it lacks. */
    refract_status(REFRACT_CALL *translation_code)(refract_instance *instance,
                                                   refract_translation translation, uint32_t stage,
                                                   refract_bytes *code);
    refract_status(REFRACT_CALL *translation_reflect)(refract_instance *instance,
                                                      refract_translation translation,
                                                      refract_reflection *reflection);
    refract_status(REFRACT_CALL *translation_destroy)(refract_instance *instance,
                                                      refract_translation translation);

    /* ---- Devices ---- */

    /* Context thread. Needs GL 4.5, core or compatibility. */
    refract_status(REFRACT_CALL *device_create)(refract_instance *instance,
                                                const refract_device_info *info,
                                                refract_device *device);
    /* Context thread, with no query, conditional rendering or transform feedback active. Runs the
     * probes of the bugs that are still unknown, and records what they find in the profile. */
    refract_status(REFRACT_CALL *device_probe)(refract_instance *instance, refract_device device);
    /* A copy, which the host destroys. */
    refract_status(REFRACT_CALL *device_get_profile)(refract_instance *instance,
                                                     refract_device device,
                                                     refract_profile *profile);
    /* For pipelines submitted from now on. */
    refract_status(REFRACT_CALL *device_set_profile)(refract_instance *instance,
                                                     refract_device device,
                                                     refract_profile profile);
    /* Context thread, unless the context is lost. Stops its workers and waits for them to return,
     * and writes what is due to caches. The handles of its pipelines, workers and warm-ups go
     * stale. */
    refract_status(REFRACT_CALL *device_destroy)(refract_instance *instance, refract_device device,
                                                 uint32_t teardown);

    /* ---- Pipelines ---- */

    /* Context thread. Submits and waits, for a host that draws next: there is no warm-up
     * draw. `submit` may be null. */
    refract_status(REFRACT_CALL *pipeline_create)(refract_instance *instance, refract_device device,
                                                  const refract_pipeline_info *info,
                                                  const refract_submit_info *submit,
                                                  refract_pipeline *pipeline);
    /* Available before the compile ends: it translates on this thread if nothing has yet. */
    refract_status(REFRACT_CALL *pipeline_reflect)(refract_instance *instance,
                                                   refract_pipeline pipeline,
                                                   refract_reflection *reflection);
    /* Context thread. It gives what pipeline_poll does until the pipeline is ready. So do the
     * binding functions, unless the device draws at once. */
    refract_status(REFRACT_CALL *pipeline_programs)(refract_instance *instance,
                                                    refract_pipeline pipeline,
                                                    refract_programs *programs);
    /* Context thread. Cancels one that is not ready, and never waits. */
    refract_status(REFRACT_CALL *pipeline_destroy)(refract_instance *instance,
                                                   refract_pipeline pipeline);

    /* ---- Binding: context thread; only the interpreter makes any of it allocate ---- */

    /* Makes the pipeline current, and binds `bindings`, one for each of the reflection's declared
     * resources, and the plugin's own. Changes the current program, the bound program pipeline and
     * the binding points in the reflection. `values` may be null. As with glUseProgram, transform
     * feedback must be off or paused. */
    refract_status(REFRACT_CALL *bind)(refract_instance *instance, refract_pipeline pipeline,
                                       const refract_binding *bindings, uint32_t binding_count,
                                       const refract_draw_values *values);
    /* For a host that binds by itself: changes only the binding points of the plugin's own. It
     * looks at those of the host's resources that are REFRACT_RESOURCE_DESCRIBED. On a device that
     * draws at once it also makes the pipeline current. */
    refract_status(REFRACT_CALL *bind_private)(refract_instance *instance,
                                               refract_pipeline pipeline,
                                               const refract_draw_values *values);
    /* For the same host: what to bind to a resource that it has nothing for. */
    refract_status(REFRACT_CALL *unbound_binding)(refract_instance *instance,
                                                  refract_pipeline pipeline, uint32_t resource,
                                                  refract_binding *binding);

    /* ---- The queue: equal requests share one compile ---- */

    /* Only queues the request. `submit` may be null. */
    refract_status(REFRACT_CALL *pipeline_submit)(refract_instance *instance, refract_device device,
                                                  const refract_pipeline_info *info,
                                                  const refract_submit_info *submit,
                                                  refract_pipeline *pipeline);
    /* The same for the entry with that key in that cache. The pipeline ends as NOT_FOUND if the
     * entry is missing, damaged or of another version. The call reads the start of the entry's
     * file, to see whether a warm-up has it ready. */
    refract_status(REFRACT_CALL *pipeline_submit_stored)(refract_instance *instance,
                                                         refract_device device,
                                                         const refract_submit_info *submit,
                                                         refract_pipeline *pipeline);
    /* Context thread. OK once it is ready, PENDING, or why it failed. It never compiles. */
    refract_status(REFRACT_CALL *pipeline_poll)(refract_instance *instance,
                                                refract_pipeline pipeline);
    /* Context thread. Does on this thread whatever no worker has begun. */
    refract_status(REFRACT_CALL *pipeline_wait)(refract_instance *instance,
                                                refract_pipeline pipeline);
    /* It ends as CANCELLED, unless it has ended already. It must still be destroyed. */
    refract_status(REFRACT_CALL *pipeline_cancel)(refract_instance *instance,
                                                  refract_pipeline pipeline);
    refract_status(REFRACT_CALL *pipeline_set_priority)(refract_instance *instance,
                                                        refract_pipeline pipeline,
                                                        int32_t priority);
    /* Context thread. Does the work that the device's workers cannot, in steps: at least one, and
     * none begun past the budget. PENDING while any work is left, also the workers'. */
    refract_status(REFRACT_CALL *device_pump)(refract_instance *instance, refract_device device,
                                              uint64_t budget_nanoseconds);

    /* From now until it is stopped, device_pump leaves to the worker what it can do. */
    refract_status(REFRACT_CALL *worker_create)(refract_instance *instance, refract_device device,
                                                uint32_t flags, refract_worker *worker);
    /* Works, or sleeps, on the calling thread until the worker is stopped. */
    refract_status(REFRACT_CALL *worker_run)(refract_instance *instance, refract_worker worker);
    /* For good, also if worker_run has yet to be called. It finishes the pipeline in hand. */
    refract_status(REFRACT_CALL *worker_stop)(refract_instance *instance, refract_worker worker);
    /* Not while worker_run is running. */
    refract_status(REFRACT_CALL *worker_destroy)(refract_instance *instance, refract_worker worker);

    /* ---- Caches: threads and processes may share a folder ---- */

    /* Reads nothing yet. */
    refract_status(REFRACT_CALL *cache_open)(refract_instance *instance,
                                             const refract_cache_info *info, refract_cache *cache);
    /* NOT_FOUND if the entry is missing, or is damaged and so removed. */
    refract_status(REFRACT_CALL *cache_find)(refract_instance *instance, refract_cache cache,
                                             refract_bytes key, refract_cache_entry *entry);
    /* Numbers the entries that there are now, for cache_entry. */
    refract_status(REFRACT_CALL *cache_list)(refract_instance *instance, refract_cache cache,
                                             uint32_t *count);
    /* NOT_FOUND past the last, and for one that is damaged or has gone since. */
    refract_status(REFRACT_CALL *cache_entry)(refract_instance *instance, refract_cache cache,
                                              uint32_t index, refract_cache_entry *entry);
    /* Reads every file. Here and below, `report` may be null, and a file that cannot be read or
     * removed gives FILE once the others are done. */
    refract_status(REFRACT_CALL *cache_verify)(refract_instance *instance, refract_cache cache,
                                               refract_cache_report *report);
    /* Copies the sound entries of `source` that `cache` lacks or has a lower version of. */
    refract_status(REFRACT_CALL *cache_merge)(refract_instance *instance, refract_cache cache,
                                              refract_cache source, refract_cache_report *report);
    /* `info` may be null. */
    refract_status(REFRACT_CALL *cache_prune)(refract_instance *instance, refract_cache cache,
                                              const refract_prune_info *info,
                                              refract_cache_report *report);
    /* Pipelines that were submitted with it still use it. */
    refract_status(REFRACT_CALL *cache_destroy)(refract_instance *instance, refract_cache cache);

    /* Submits the cache's entries. */
    refract_status(REFRACT_CALL *warmup_create)(refract_instance *instance, refract_device device,
                                                const refract_warmup_info *info,
                                                refract_warmup *warmup);
    /* Context thread. PENDING until it is over. `progress` may be null. */
    refract_status(REFRACT_CALL *warmup_poll)(refract_instance *instance, refract_warmup warmup,
                                              refract_progress *progress);
    /* What is ready stays so. */
    refract_status(REFRACT_CALL *warmup_cancel)(refract_instance *instance, refract_warmup warmup);
    /* Context thread. */
    refract_status(REFRACT_CALL *warmup_destroy)(refract_instance *instance, refract_warmup warmup);

    /* ---- Capture ---- */

    /* Context thread, with all GL state set for the draw or the dispatch, and just before it. Gives
     * a scene's text, and waits for the GPU to do so. State that a scene cannot hold is named in a
     * warning and in a comment. */
    refract_status(REFRACT_CALL *capture)(refract_instance *instance, refract_device device,
                                          const refract_capture_info *info, refract_blob *scene);

    /* ---- Since 1.1 ---- */

    /* As translate, but each stage's code is the compiler's own, as text, after the pass of that
     * name. It is for reading: the names and the text may change in any release. */
    refract_status(REFRACT_CALL *translate_to_core)(refract_instance *instance,
                                                    refract_profile profile,
                                                    const refract_pipeline_info *info,
                                                    const char *pass,
                                                    refract_translation *translation);
    /* Context thread. OK once all of the interpreter has compiled, PENDING until then, or why there
     * is none. It never compiles. */
    refract_status(REFRACT_CALL *interpreter_poll)(refract_instance *instance,
                                                   refract_device device);
    /* Context thread. Fails as the pipeline has, if it has. */
    refract_status(REFRACT_CALL *pipeline_tier)(refract_instance *instance,
                                                refract_pipeline pipeline, refract_tier_info *info);
    /* Context thread. device_pump for the end of a frame that leaves so much time, or is late by as
     * much if that is negative. Until the next device_pump, a stage goes on being interpreted where
     * compiling it would hold up the host for longer than that costs. */
    refract_status(REFRACT_CALL *device_pace)(refract_instance *instance, refract_device device,
                                              int64_t spare_nanoseconds);
    /* Any thread. What Refract cannot run is UNSUPPORTED, and the diagnostic's feature names it. */
    refract_status(REFRACT_CALL *module_from_spirv)(refract_instance *instance,
                                                    const refract_spirv_info *info,
                                                    refract_module *module);
} refract_api;

/* The plugin's one export. Null unless the major version matches and the minor is one it has. */
typedef const refract_api *(REFRACT_CALL *refract_get_api_function)(uint32_t version);
#define REFRACT_GET_API_SYMBOL "refract_get_api"

#ifdef __cplusplus
}
#endif

#endif
