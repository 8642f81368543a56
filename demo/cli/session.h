/* What a command works with: the plugin, a profile as the options describe it, and a device. */
#ifndef REFRACT_CLI_SESSION_H
#define REFRACT_CLI_SESSION_H

#include "common/context.h"
#include "common/options.h"
#include "import/import.h"
#include "scene/player.h"

typedef enum SessionKind {
    SESSION_NO_DRIVER, /* the profile is --profile's, or plain */
    SESSION_DRIVER     /* a context and a device; the profile is --profile's, or probed */
} SessionKind;

/* Must not move while it is open. */
typedef struct Session {
    const Options *options;
    Plugin plugin;
    refract_profile profile; /* with --set applied; the device has the same */
    Context *context;
    refract_device device;
    double device_created_at; /* by clock_milliseconds, just before */
    double probe_milliseconds;
} Session;

/* Close it whatever the result. */
bool session_open(Session *session, const Options *options, SessionKind kind, Problem *problem);
void session_close(Session *session);

PlayerInfo session_player_info(Session *session, const Scene *scene);

/* The scene files that the operands name, in order. */
bool find_scenes(const Options *options, Strings *paths, Problem *problem);
/* Prints and clears the problem, if there is one, and gives the exit status for it. */
int exit_status(Problem *problem);
/* Prints and clears a scene's problem, and counts it unless the driver only lacked a feature. */
void leave_scene_out(const char *path, Problem *problem, uint32_t *failures);

#endif
