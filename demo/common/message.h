/* Bytes that pass between a process and its child. Both are the same program, so a structure with
 * no pointers can go as it is. */
#ifndef REFRACT_COMMON_MESSAGE_H
#define REFRACT_COMMON_MESSAGE_H

#include "common/problem.h"

/* All zeros is an empty one. Things are taken in the order in which they were put. */
typedef struct Message {
    char *data;
    size_t bytes, taken;
} Message;

void message_put(Message *message, const void *data, size_t bytes);
/* Changes nothing, and returns false, if too few bytes are left. */
bool message_take(Message *message, void *data, size_t bytes);

/* The text may be null. What is taken is for the caller to free. */
void message_put_text(Message *message, const char *text);
char *message_take_text(Message *message);

void message_put_problem(Message *message, const Problem *problem);
Problem message_take_problem(Message *message);

void message_clear(Message *message);

#endif
