/* What the files of the GLSL emitter share. */
#ifndef REFRACT_GLSL_EMITTER_H
#define REFRACT_GLSL_EMITTER_H

#include "glsl/glsl.h"

/* How a node is written. */
typedef struct Form {
    /* Of a YIELD: its PHI. Of an IF: its END_IF. Of any other: its last user. */
    Value partner;
    uint8_t uses;    /* 0, 1, or 2 for more */
    uint8_t depth;   /* of the expression, with what is nested in it */
    bool is_nested;  /* written where it is used, with no temporary */
    bool is_precise; /* it is, or something that is nested in it */
} Form;

enum { GLOBAL_NAME_BYTES = 32 };

typedef struct Emitter {
    const Shader *shader;
    const Target *target;
    const Node *nodes;
    Text *text;
    Form *forms;
    char (*names)[GLOBAL_NAME_BYTES]; /* by global */
    uint32_t indent;
    uint32_t cited; /* the guest's line that the latest annotation gave */
} Emitter;

static inline void put(const Emitter *emitter, const char *string) {
    text_add(emitter->text, string);
}

static inline const Global *global_of(const Emitter *emitter, const Node *node) {
    return &emitter->shader->globals.items[node->immediate];
}

static inline bool uses_extension(const Emitter *emitter, Extension extension) {
    return emitter->shader->extensions >> extension & 1;
}

/* nesting.c */
void choose_forms(Emitter *emitter);

/* declarations.c */
void name_globals(Emitter *emitter);
void put_declarations(const Emitter *emitter);

/* expressions.c */
const char *type_name(Type type);
void put_constant(const Emitter *emitter, Type scalar, uint64_t bits);
void put_temporary(const Emitter *emitter, Value value);
/* What the node computes; and a use of it, which may be its temporary. */
void put_expression(const Emitter *emitter, const Node *node);
void put_value(const Emitter *emitter, Value value);
/* ", " and the value, unless it is none. */
void put_argument(const Emitter *emitter, Value value);

/* accesses.c: any node of TRAIT_GLOBAL. */
void put_access(const Emitter *emitter, const Node *node);

#endif
