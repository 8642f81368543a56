/* What the files of the GLSL emitter share. */
#ifndef REFRACT_BACKENDS_GLSL_EMITTER_H
#define REFRACT_BACKENDS_GLSL_EMITTER_H

#include "backends/glsl/glsl.h"

/* How a node is written. */
typedef struct Form {
    /* Of a YIELD: its PHI. Of an IF: its END_IF. Of any other: its last user. */
    Value partner;
    uint8_t uses;    /* 0, 1, or 2 for more */
    uint8_t depth;   /* of the expression, with what is nested in it */
    bool is_nested;  /* written where it is used, with no temporary */
    bool is_precise; /* it is, or something that is nested in it */
    /* Of a CONSTANT that has been written: where in the text. Spelling a float is slow. */
    uint32_t spelling, spelling_bytes;
} Form;

enum { GLOBAL_NAME_BYTES = 32 };

typedef struct GlslEmitter {
    const Shader *shader;
    const EmitOptions *options;
    const Node *nodes;
    Text *text;
    Form *forms;
    char (*names)[GLOBAL_NAME_BYTES]; /* by global */
    uint32_t indent;
    uint32_t cited; /* the guest's line that the latest annotation gave */
} GlslEmitter;

static inline void put(const GlslEmitter *emitter, const char *string) {
    text_add(emitter->text, string);
}

static inline const Global *global_of(const GlslEmitter *emitter, const Node *node) {
    return &emitter->shader->globals.items[node->immediate];
}

static inline bool uses_extension(const GlslEmitter *emitter, Extension extension) {
    return emitter->shader->extensions >> extension & 1;
}

/* nesting.c */
void choose_forms(GlslEmitter *emitter);

/* declarations.c */
void name_globals(GlslEmitter *emitter);
void put_declarations(const GlslEmitter *emitter);

/* expressions.c */
const char *type_name(Type type);
void put_constant(const GlslEmitter *emitter, Type scalar, uint64_t bits);
void put_temporary(const GlslEmitter *emitter, Value value);
/* What the node computes; and a use of it, which may be its temporary. */
void put_expression(const GlslEmitter *emitter, const Node *node);
void put_value(const GlslEmitter *emitter, Value value);
/* ", " and the value, unless it is none. */
void put_argument(const GlslEmitter *emitter, Value value);

/* functions.c: writes the node and what is nested in it as `dot` or `pow`, if it can. */
bool put_as_function(const GlslEmitter *emitter, const Node *node);

/* accesses.c: any node of TRAIT_GLOBAL. */
void put_access(const GlslEmitter *emitter, const Node *node);
/* What follows "atomic" in its function's name. */
const char *atomic_suffix(Operation atomic);

/* selectors.c */
void put_selector_functions(const GlslEmitter *emitter, uint32_t selector);
void put_selector_call(const GlslEmitter *emitter, const Node *node);

#endif
