#include "survey/journal.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void remember(Journal *journal, const char *key, json_t *answer) {
    if (json_is_object(answer)) {
        json_object_set(journal->answers, key, answer);
    } else {
        json_object_del(journal->answers, key);
    }
}

/* A line that was cut short does not parse, and its question is asked again. */
static void read_entries(Journal *journal) {
    ARRAY(char) line = {0};
    for (int byte = 0; byte != EOF;) {
        byte = getc(journal->file);
        if (byte != '\n' && byte != EOF) {
            ARRAY_APPEND(line) = (char)byte;
            continue;
        }
        json_t *entry = json_loadb(line.items, line.count, 0, NULL);
        line.count = 0;
        remember(journal, member_text(entry, "key"), json_object_get(entry, "answer"));
        json_decref(entry);
    }
    free(line.items);
}

static bool cannot_write(const Journal *journal, Problem *problem) {
    problem_raise(problem, "cannot write it: %s", strerror(errno));
    problem_locate(problem, journal->path, 0);
    return false;
}

bool journal_open(Journal *journal, const char *output, bool resume, Problem *problem) {
    *journal = (Journal){.path = format_text("%s.partial", output), .answers = json_object()};
    const int descriptor = open(
        journal->path, O_RDWR | O_CREAT | O_APPEND | O_NOFOLLOW | (resume ? 0 : O_TRUNC), 0666);
    journal->file = descriptor < 0 ? NULL : fdopen(descriptor, "a+");
    if (!journal->file) {
        return cannot_write(journal, problem);
    }
    read_entries(journal);
    return true;
}

void journal_close(Journal *journal, bool keep) {
    if (journal->file) {
        fclose(journal->file);
        if (!keep) {
            remove(journal->path);
        }
    }
    free(journal->path);
    json_decref(journal->answers);
}

bool journal_put(Journal *journal, const char *key, json_t *answer, bool durable,
                 Problem *problem) {
    remember(journal, key, answer);
    json_t *entry = json_pack("{ss sO?}", "key", key, "answer", answer);
    const bool written =
        fputc('\n', journal->file) != EOF && json_dumpf(entry, journal->file, JSON_COMPACT) == 0 &&
        fflush(journal->file) == 0 && (!durable || fdatasync(fileno(journal->file)) == 0);
    json_decref(entry);
    return written || cannot_write(journal, problem);
}
