#include "common/message.h"

#include <stdlib.h>
#include <string.h>

void message_put(Message *message, const void *data, size_t bytes) {
    if (bytes) {
        message->data = reallocate(message->data, message->bytes + bytes, 1);
        memcpy(message->data + message->bytes, data, bytes);
        message->bytes += bytes;
    }
}

bool message_take(Message *message, void *data, size_t bytes) {
    if (bytes > message->bytes - message->taken) {
        return false;
    }
    if (bytes) {
        memcpy(data, message->data + message->taken, bytes);
        message->taken += bytes;
    }
    return true;
}

void message_put_text(Message *message, const char *text) {
    const size_t bytes = text ? strlen(text) + 1 : 0;
    message_put(message, &bytes, sizeof bytes);
    message_put(message, text, bytes);
}

char *message_take_text(Message *message) {
    size_t bytes = 0;
    message_take(message, &bytes, sizeof bytes);
    char *text = bytes ? ALLOCATE(char, bytes) : NULL;
    message_take(message, text, bytes);
    return text;
}

void message_put_problem(Message *message, const Problem *problem) {
    message_put_text(message, problem->message);
    message_put_text(message, problem->file);
    message_put(message, &problem->line, sizeof problem->line);
    message_put_text(message, problem->feature);
    message_put(message, &problem->is_mistake, sizeof problem->is_mistake);
    message_put_text(message, problem->driver_log);
    message_put_text(message, problem->source);
}

Problem message_take_problem(Message *message) {
    Problem problem = {0};
    problem.message = message_take_text(message);
    problem.file = message_take_text(message);
    message_take(message, &problem.line, sizeof problem.line);
    problem.feature = message_take_text(message);
    message_take(message, &problem.is_mistake, sizeof problem.is_mistake);
    problem.driver_log = message_take_text(message);
    problem.source = message_take_text(message);
    return problem;
}

void message_clear(Message *message) {
    free(message->data);
    *message = (Message){0};
}
