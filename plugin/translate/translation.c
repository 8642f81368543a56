#include "translate/translation.h"

refract_status translate(const Host *host, const Profile *profile, const Request *request,
                         Translation **translation) {
    (void)profile;
    (void)request;
    *translation = NULL;
    return host_error(host, REFRACT_ERROR_UNSUPPORTED, "this build has no emitter");
}

void translation_destroy(const Host *host, Translation *translation) {
    host_release(host, translation, translation->bytes);
}
