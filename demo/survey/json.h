/* Short ways to build and read Jansson's values. */
#ifndef REFRACT_SURVEY_JSON_H
#define REFRACT_SURVEY_JSON_H

#include "common/memory.h"

#include <jansson.h>

/* Declares `item`, and `item_index`, for each of an array's. Anything but an array has none. */
#define EACH_ITEM(item, array)                                                   \
    for (size_t item##_index = 0, item##_once = 1; item##_once; item##_once = 0) \
        for (json_t * item; (item = json_array_get(array, item##_index)); item##_index++)

/* A string from anywhere: unless it is UTF-8, each byte past ASCII becomes a question mark. */
json_t *text_value(const char *text);
/* Bits as hexadecimal digits, two for each byte. */
json_t *bits_value(uint64_t bits, size_t bytes);
/* 32 hexadecimal digits that stand for the data. */
json_t *digest_value(const void *data, size_t bytes);

/* A missing member reads as "", 0 or false. */
const char *member_text(const json_t *object, const char *key);
double member_number(const json_t *object, const char *key);
bool member_flag(const json_t *object, const char *key);
bool member_is(const json_t *object, const char *key, const char *text);
/* Whether two objects agree on a member, or both lack it. */
bool members_agree(const json_t *object, const json_t *other, const char *key);
/* Does nothing with a null `text`. */
void member_set_text(json_t *object, const char *key, const char *text);
/* Appends to the member, which is made if it is missing, and takes `item` over. */
void member_append(json_t *object, const char *key, json_t *item);

/* The first object in the array whose member `key` is `text`, or null. */
json_t *item_with(const json_t *array, const char *key, const char *text);

#endif
