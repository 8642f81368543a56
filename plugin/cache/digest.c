#include "cache/digest.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

static const char digits[] = "0123456789abcdef";

Digest digest_of(const void *data, size_t bytes) {
    XXH128_canonical_t canonical;
    XXH128_canonicalFromHash(&canonical, XXH3_128bits(bytes ? data : "", bytes));
    Digest digest;
    memcpy(&digest, &canonical, sizeof digest);
    return digest;
}

Digest digest_chain(Digest first, const void *data, size_t bytes) {
    const Digest both[] = {first, digest_of(data, bytes)};
    return digest_of(both, sizeof both);
}

void digest_to_text(Digest digest, char text[DIGEST_TEXT_BYTES]) {
    for (size_t index = 0; index < sizeof digest; index++) {
        *text++ = digits[digest.bytes[index] >> 4];
        *text++ = digits[digest.bytes[index] & 15];
    }
    *text = 0;
}

static int digit_value(char digit) {
    return digit <= '9' ? digit - '0' : digit - 'a' + 10;
}

bool digest_from_text(const char *text, Digest *digest) {
    if (strspn(text, digits) != DIGEST_TEXT_BYTES - 1 || text[DIGEST_TEXT_BYTES - 1]) {
        return false;
    }
    for (size_t index = 0; index < sizeof *digest; index++, text += 2) {
        digest->bytes[index] = (uint8_t)(digit_value(text[0]) << 4 | digit_value(text[1]));
    }
    return true;
}
