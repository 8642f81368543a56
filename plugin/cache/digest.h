/* 128-bit hashes: names of files, checksums, and the test for equal requests. */
#ifndef REFRACT_CACHE_DIGEST_H
#define REFRACT_CACHE_DIGEST_H

#include "base/text.h"

typedef struct Digest {
    uint8_t bytes[16];
} Digest;

enum { DIGEST_TEXT_BYTES = 2 * sizeof(Digest) + 1 };

/* The same on every machine. */
Digest digest_of(const void *data, size_t bytes);
/* The digest of `first` and then of `data`. */
Digest digest_chain(Digest first, const void *data, size_t bytes);
void digest_to_text(Digest digest, char text[DIGEST_TEXT_BYTES]);
/* Takes only what digest_to_text gives. */
bool digest_from_text(const char *text, Digest *digest);

static inline bool digest_equal(Digest left, Digest right) {
    return memcmp(&left, &right, sizeof left) == 0;
}

#endif
