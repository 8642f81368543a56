/* What every core must export, and a scene has none of: sound, controls, saved states, cheats and
 * memory. */
#include <libretro.h>

void retro_deinit(void) {
}

void retro_set_audio_sample(retro_audio_sample_t callback) {
    (void)callback;
}

void retro_set_audio_sample_batch(retro_audio_sample_batch_t callback) {
    (void)callback;
}

void retro_set_input_state(retro_input_state_t callback) {
    (void)callback;
}

void retro_set_controller_port_device(unsigned port, unsigned device) {
    (void)port;
    (void)device;
}

size_t retro_serialize_size(void) {
    return 0;
}

bool retro_serialize(void *data, size_t size) {
    (void)data;
    (void)size;
    return false;
}

bool retro_unserialize(const void *data, size_t size) {
    (void)data;
    (void)size;
    return false;
}

void retro_cheat_reset(void) {
}

void retro_cheat_set(unsigned index, bool enabled, const char *code) {
    (void)index;
    (void)enabled;
    (void)code;
}

bool retro_load_game_special(unsigned game_type, const struct retro_game_info *info,
                             size_t num_info) {
    (void)game_type;
    (void)info;
    (void)num_info;
    return false;
}

unsigned retro_get_region(void) {
    return RETRO_REGION_NTSC;
}

void *retro_get_memory_data(unsigned id) {
    (void)id;
    return NULL;
}

size_t retro_get_memory_size(unsigned id) {
    (void)id;
    return 0;
}
