/* The passes over a scene's lines: its commands, its declarations, and any plain GLSL. */
#include "reduce/lines.h"
#include "reduce/reduce.h"

#include <stdlib.h>
#include <string.h>

typedef struct Listing {
    Reduction *reduction;
    Strings lines;
    bool *dropped;
    uint32_t *ends; /* for each line that may go, the end of what goes with it; else 0 */
} Listing;

/* Instructions are shrink_shaders' job. They start with a mark, a capital or a keyword. */
static bool is_declaration(const char *line) {
    static const char *const keywords[] = {"if",     "else",  "endif",  "loop",
                                           "repeat", "break", "return", "unreachable"};
    line += strspn(line, " ");
    bool found = *line >= 'a' && *line <= 'z';
    for (size_t index = 0; index < COUNT_OF(keywords); index++) {
        found &= !line_is(line, keywords[index]);
    }
    return found;
}

/* Without these, a difference that GL allows could be taken for the failure. */
static bool is_pinned(const Reduction *reduction, const char *line) {
    return (reduction->judge.witness && line_expects(line) && !line_is(line, "expect")) ||
           (line_is(line, "accuracy") && !reduction_knows_freedoms(reduction));
}

static void find_units(Listing *listing) {
    const char *const *lines = (const char *const *)listing->lines.items;
    for (uint32_t index = 0; index < listing->lines.count; index++) {
        const uint32_t first = index;
        const bool is_glsl = line_is(lines[first], "glsl");
        if (is_glsl || line_is(lines[first], "shader")) {
            while (!line_is(lines[++index], "end")) {
                listing->ends[index] = is_glsl || is_declaration(lines[index]) ? index + 1 : 0;
            }
        }
        listing->ends[first] = is_pinned(listing->reduction, lines[first]) ? 0 : index + 1;
    }
}

static bool unit_is_present(void *user, uint32_t line) {
    const Listing *listing = user;
    return listing->ends[line] && !listing->dropped[line];
}

static void try_without_units(void *user, const uint32_t *units, uint32_t count) {
    Listing *listing = user;
    bool *dropped = ALLOCATE(bool, listing->lines.count);
    memcpy(dropped, listing->dropped, listing->lines.count);
    for (uint32_t index = 0; index < count; index++) {
        memset(&dropped[units[index]], true, listing->ends[units[index]] - units[index]);
    }
    if (reduction_offer(listing->reduction, lines_join(&listing->lines, dropped))) {
        memcpy(listing->dropped, dropped, listing->lines.count);
    }
    free(dropped);
}

void drop_commands(Reduction *reduction) {
    Listing listing = {.reduction = reduction, .lines = lines_split(reduction->best)};
    listing.dropped = ALLOCATE(bool, listing.lines.count);
    listing.ends = ALLOCATE(uint32_t, listing.lines.count);
    find_units(&listing);
    bisect(
        &(Bisection){reduction, &listing, listing.lines.count, unit_is_present, try_without_units});
    free(listing.ends);
    free(listing.dropped);
    strings_free(&listing.lines);
}

/* Takes over `line`. */
static bool offer_line(Listing *listing, uint32_t index, char *line) {
    char *before = listing->lines.items[index];
    listing->lines.items[index] = line;
    const bool kept = reduction_offer(listing->reduction, lines_join(&listing->lines, NULL));
    listing->lines.items[index] = kept ? line : before;
    free(kept ? before : line);
    return kept;
}

/* Tries the least that makes sense, and then ever smaller multiples of it. */
static void shrink_number(Listing *listing, uint32_t index, int at, unsigned long least) {
    for (bool is_first = true;; is_first = false) {
        const char *line = listing->lines.items[index];
        char *rest = NULL;
        const unsigned long number = strtoul(line + at, &rest, 0);
        const unsigned long smaller = is_first ? least : number / 2 / least * least;
        if (!smaller || smaller >= number ||
            (!offer_line(listing, index, format_text("%.*s%lu%s", at, line, smaller, rest)) &&
             !is_first)) {
            return;
        }
    }
}

static void shrink_numbers(Listing *listing, uint32_t index) {
    static const struct {
        const char *keyword;
        unsigned long least;
    } sizes[] = {{"workgroup", 1}, {"dispatch", 1}, {"draw", 1}, {"buffer", 16},
                 {"local", 4},     {"shared", 4},   {"cbuf", 16}};
    for (size_t row = 0; row < COUNT_OF(sizes); row++) {
        if (!line_is(listing->lines.items[index], sizes[row].keyword)) {
            continue;
        }
        for (int at = 1; listing->lines.items[index][at]; at++) {
            const char *place = listing->lines.items[index] + at;
            if (strchr(" \t=", place[-1]) && *place >= '0' && *place <= '9') {
                shrink_number(listing, index, at, sizes[row].least);
            }
        }
    }
}

/* Cuts data off the end of a `write`, at a space or between the words of a run of hex digits. */
static void shrink_data(Listing *listing, uint32_t index) {
    for (size_t cut = strlen(listing->lines.items[index]) / 2; cut;) {
        const char *line = listing->lines.items[index];
        const size_t length = strlen(line);
        const char *space = cut < length ? memrchr(line, ' ', length - cut) : NULL;
        const size_t word = space ? (size_t)(space - line) : 0;
        const size_t digits =
            space && strstr(line, " hex ") ? (length - cut - word - 1) / 8 * 8 : 0;
        const int kept = (int)(digits ? word + 1 + digits : word);
        if (!kept || !offer_line(listing, index, format_text("%.*s", kept, line))) {
            cut /= 2;
        }
    }
}

void shrink_commands(Reduction *reduction) {
    enum { FEW_LINES = 100 }; /* until then most data is better dropped whole */
    Listing listing = {.reduction = reduction, .lines = lines_split(reduction->best)};
    for (uint32_t index = listing.lines.count; index--;) {
        if (!line_is(listing.lines.items[index], "write")) {
            shrink_numbers(&listing, index);
        } else if (listing.lines.count < FEW_LINES) {
            shrink_data(&listing, index);
        }
    }
    strings_free(&listing.lines);
}
