/* From GL's values to a scene's words. */
#include "capture/parts.h"

typedef struct Spelling {
    GLenum gl;
    const char *word;
} Spelling;

#define SPELLING(value, word, gl) {gl, word},

const char *const stage_words[REFRACT_STAGE_COUNT] = {SCENE_STAGES(SCENE_WORD_AT)};
const char *const resource_words[] = {SCENE_RESOURCES(SCENE_WORD_AT)};

static const char *find_word(const Spelling *spellings, size_t count, GLenum gl) {
    for (size_t index = 0; index < count; index++) {
        if (spellings[index].gl == gl) {
            return spellings[index].word;
        }
    }
    return NULL;
}

const char *comparison_word(GLenum function) {
    static const Spelling spellings[] = {SCENE_COMPARISONS(SPELLING)};
    return find_word(spellings, COUNT_OF(spellings), function);
}

const char *topology_word(GLenum mode) {
    static const Spelling spellings[] = {SCENE_TOPOLOGIES(SPELLING)};
    return find_word(spellings, COUNT_OF(spellings), mode);
}

const char *wrap_word(GLenum mode) {
    static const Spelling spellings[] = {SCENE_WRAPS(SPELLING)};
    return find_word(spellings, COUNT_OF(spellings), mode);
}

const char *state_word(StateArgument kind, GLenum value) {
    static const struct {
        StateArgument kind;
        Spelling spelling;
    } rows[] = {
#define WORD(kind, word, gl) {kind, {GL_##gl, #word}},
#include "scene_format/states.inc"
    };
    /* GL's truth is any value but 0. */
    const GLenum gl = kind == ARGUMENT_BOOLEAN ? value != 0 : value;
    for (size_t index = 0; index < COUNT_OF(rows); index++) {
        if (rows[index].kind == kind && rows[index].spelling.gl == gl) {
            return rows[index].spelling.word;
        }
    }
    return NULL;
}
