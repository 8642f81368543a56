/* Core code: one stage as the passes and the emitters see it.
 *
 * The guest's IR has hundreds of opcodes and says what every edge case gives. Core code has only
 * what GLSL and SPIR-V both have, typed and scoped as they are, so an emitter only spells it. */
#ifndef REFRACT_CORE_SHADER_H
#define REFRACT_CORE_SHADER_H

#include "ir/module.h"

/* A scalar type, plus eight times the components after the first. */
typedef uint8_t Type;
enum {
    TYPE_VOID,
    TYPE_BOOL,
    TYPE_UINT,
    TYPE_INT,
    TYPE_FLOAT,
    TYPE_DOUBLE,
    TYPE_UINT64, /* these two only pass through atomics */
    TYPE_INT64,
    TYPE_PAIR = TYPE_UINT + 8, /* how 64-bit integers travel, low word first */
    TYPE_FLOAT2 = TYPE_FLOAT + 8,
    TYPE_UINT3 = TYPE_UINT + 16,
    TYPE_FLOAT3 = TYPE_FLOAT + 16,
    TYPE_UINT4 = TYPE_UINT + 24,
    TYPE_FLOAT4 = TYPE_FLOAT + 24,
    TYPE_COUNT = 32,
    MAX_COMPONENTS = 4,
};

static inline Type scalar_of(Type type) {
    return type & 7;
}

static inline uint32_t components_of(Type type) {
    return (uint32_t)(type >> 3) + 1;
}

static inline Type vector_of(Type type, uint32_t components) {
    return (Type)(scalar_of(type) | (components - 1) << 3);
}

static inline bool is_real(Type type) {
    return scalar_of(type) == TYPE_FLOAT || scalar_of(type) == TYPE_DOUBLE;
}

typedef enum Operation {
#define OPERATION(name, ...) OP_##name,
#include "core/operations.inc"
#undef OPERATION
    OPERATION_COUNT
} Operation;

typedef enum Trait {
    TRAIT_PURE = 1 << 0,       /* depends on its operands alone, so equal nodes are one */
    TRAIT_FREE = 1 << 1,       /* may run where it was not asked for, and costs next to nothing */
    TRAIT_ARITHMETIC = 1 << 2, /* may run where it was not asked for */
    TRAIT_COMPONENTWISE = 1 << 3, /* on vectors it is the same operation on each component */
    TRAIT_COMMUTES = 1 << 4,      /* in its first two operands */
    TRAIT_GLOBAL = 1 << 5,        /* `immediate` is a global */
    TRAIT_ORDERED = 1 << 6,       /* keeps its place among these and the effects */
    TRAIT_EFFECT = 1 << 7,        /* stays though nothing uses it */
    TRAIT_CONTROL = 1 << 8,       /* nothing moves across it */
    TRAIT_FUSES = 1 << 9,     /* on floats a driver may fuse or reorder it, unless it is precise */
    TRAIT_LOOKUP = 1 << 10,   /* its operands are in the places that LookupOperand names */
    TRAIT_COMPARES = 1 << 11, /* two numbers */
    TRAIT_ATOMIC = 1 << 12,
    TRAIT_NAMES_OPENER = 1 << 13, /* `immediate` is an IF, an ELSE or a LOOP */
} Trait;

extern const uint16_t operation_traits[OPERATION_COUNT];

/* The most times that a LOOP's body is entered, or one of these. A bound of 1 promises nothing,
 * and only keeps the loop from being unrolled. */
typedef enum LoopBound {
    LOOP_COUNTED = 0,           /* against the shader's `loop_limit` */
    LOOP_CONTENDED = INT32_MAX, /* lanes take turns: once for each, unless others interfere */
} LoopBound;

/* A node's index. Operands come before their users, and 0 is none. */
typedef uint32_t Value;

typedef enum LookupOperand {
    LOOKUP_COORDINATE, /* floats, or a FETCH's ints, with the layer last */
    LOOKUP_REFERENCE,  /* of a shadow texture */
    /* SAMPLE: a bias, or none. SAMPLE_LEVEL: the level. SAMPLE_GRADIENT: the gradient in x.
     * GATHER: a constant int, the component, or none for a shadow. FETCH: an int, the level or the
     * sample, or none for a target that has neither. */
    LOOKUP_LOD,
    LOOKUP_GRADIENT_Y,
    LOOKUP_OFFSET, /* ints; constant except in a GATHER or with NV_gpu_shader5 */
    LOOKUP_MIN_LOD,
    LOOKUP_ELEMENT, /* a uniform uint, which any access to an array of textures or images has */
    NODE_OPERANDS
} LookupOperand;

enum {
    NODE_PRECISE = 1 << 0, /* neither fused nor reordered */
    NODE_DEPENDS = 1 << 1, /* on something that is known only when the shader runs */
    /* The rest are notes that core/code.h keeps while it adds nodes. */
    NODE_HIDDEN = 1 << 2,
    NODE_KNOWN_TRUE = 1 << 3,
    NODE_KNOWN_FALSE = 1 << 4,
    NODE_VARIES = 1 << 5,
};

typedef struct Node {
    uint8_t operation;
    Type type;
    uint8_t count; /* of operands, absent ones included; a CONSTANT has none */
    uint8_t flags;
    uint32_t immediate;
    Value operands[NODE_OPERANDS]; /* a CONSTANT keeps its bits in the first two */
    uint32_t source;               /* the index of the guest's instruction */
} Node;

static inline bool node_has(const Node *node, uint32_t traits) {
    return operation_traits[node->operation] & traits;
}

static inline uint64_t constant_bits(const Node *constant) {
    return (uint64_t)constant->operands[1] << 32 | constant->operands[0];
}

/* Of either sign. */
static inline bool node_is_float_zero(const Node *node) {
    return node->operation == OP_CONSTANT && node->type == TYPE_FLOAT &&
           !(constant_bits(node) & INT32_MAX);
}

static inline uint32_t swizzle_component(const Node *swizzle, uint32_t component) {
    return swizzle->immediate >> 2 * component & 3;
}

typedef enum BuiltIn {
    BUILT_IN_NONE,
#define BUILT_IN(name, ...) BUILT_IN_##name,
#include "core/builtins.inc"
#undef BUILT_IN
    BUILT_IN_COUNT
} BuiltIn;

/* Pure functions that are too long to build node by node: glsl_templates/routines/NAME.glsl. */
typedef enum Routine {
#define ROUTINE(identifier, name, ...) ROUTINE_##identifier,
#include "core/routines.inc"
#undef ROUTINE
    ROUTINE_COUNT
} Routine;

typedef uint64_t RoutineSet; /* a bit for each */

typedef struct RoutineInfo {
    const char *name;
    RoutineSet calls;              /* they come before it */
    Type types[1 + NODE_OPERANDS]; /* its result, and then its parameters */
} RoutineInfo;

extern const RoutineInfo routines[ROUTINE_COUNT];

typedef enum Space {
    SPACE_VARIABLE, /* one value, private to the invocation */
    SPACE_LOCAL,    /* an array, private too */
    SPACE_SHARED,
    SPACE_UNIFORM, /* a block whose one member is an array */
    SPACE_STORAGE, /* the same. Several may be views of one binding. */
    SPACE_INPUT,
    SPACE_OUTPUT,
    /* One to four words of a GLOBAL_SELECTABLE buffer, at a pair: its slot and the first word. Out
     * of range they are 0, and stay so. Its accesses become calls, which keeps the code short. */
    SPACE_SELECTOR,
    SPACE_TEXTURE,
    SPACE_IMAGE,
} Space;

enum {
    /* The pass gather-info sets these two. A global with neither is not declared. */
    GLOBAL_READ = 1 << 0,
    GLOBAL_WRITTEN = 1 << 1,
    GLOBAL_FLAT = 1 << 2,
    GLOBAL_NOPERSPECTIVE = 1 << 3,
    GLOBAL_PATCH = 1 << 4,
    GLOBAL_PER_VERTEX = 1 << 5, /* an array over the primitive's vertices, of GL's length */
    GLOBAL_CAPTURED = 1 << 6,   /* by transform feedback, as its declaration says */
    GLOBAL_KEEPS_BITS = 1 << 7, /* a float output that is not interpolated or converted */
    GLOBAL_COHERENT = 1 << 8,
    GLOBAL_SELECTABLE = 1 << 9,
    GLOBAL_CENTROID = 1 << 10,
    GLOBAL_SAMPLE = 1 << 11,
    GLOBAL_SECOND_SOURCE = 1 << 12, /* of its location's blend */
};

typedef struct Global {
    uint8_t space;
    Type type; /* of an element; of a texel for a texture or an image */
    uint8_t built_in;
    uint8_t component; /* where a varying starts in its location */
    uint8_t own_kind;  /* the refract_resource_kind of a resource of the plugin's own, or 0 */
    uint16_t flags;
    uint16_t uses;   /* the refract_resource_flags that only lowering knows, or see selector_use */
    uint32_t length; /* 0 unless it is an array; 0 too for storage, whose length is what is bound */
    uint32_t number; /* its binding or its location */
    /* The guest's slot or attribute vector; REFRACT_NONE for a buffer of the plugin's own. */
    uint32_t slot;
    union {
        uint32_t initial;      /* a variable's bits in each component */
        uint32_t image_format; /* GL's number, or 0 */
    };
    /* A cbuf's, a texture's or an image's; or a captured output's. */
    const Declaration *declaration;
    const uint32_t *table; /* the words of a local array that is constant; or null */
} Global;

static inline bool global_is_used(const Global *global) {
    return global->flags & (GLOBAL_READ | GLOBAL_WRITTEN);
}

/* Whether only this invocation's loads can see what is stored in it. */
static inline bool global_is_private(const Global *global) {
    return global->space == SPACE_VARIABLE || global->space == SPACE_LOCAL;
}

static inline bool global_is_array(const Global *global) {
    return global->length || global->space == SPACE_STORAGE || global->space == SPACE_SELECTOR ||
           global->flags & GLOBAL_PER_VERTEX;
}

static inline uint32_t global_elements(const Global *global) {
    return global->length ? global->length : 1;
}

/* Whether it is an array of textures or images, of `length` consecutive slots and bindings. */
static inline bool global_has_elements(const Global *global) {
    return global->space >= SPACE_TEXTURE && global->length;
}

/* The pass gather-info puts this in a selector's `uses` for each kind of access to it. */
static inline uint16_t selector_use(Operation access) {
    const uint32_t place = access - OP_LOAD;
    return place <= OP_ATOMIC_COMPARE_EXCHANGE - OP_LOAD ? (uint16_t)(1U << place) : 0;
}

static inline bool selector_reaches(const Global *buffer, Operation access) {
    return buffer->flags & GLOBAL_SELECTABLE &&
           (access == OP_LOAD || buffer->declaration->flags & REFRACT_DECLARED_WRITE);
}

static inline bool global_is_cbuf(const Global *global) {
    return global->declaration && global->declaration->kind == REFRACT_DECLARE_CBUF;
}

/* What an access reaches. An index into a plain vector picks a component. */
static inline Type global_element_type(const Global *global, Value index) {
    const bool picks_component = index && global->space < SPACE_TEXTURE && !global_is_array(global);
    return picks_component ? scalar_of(global->type) : global->type;
}

/* How much of a fragment shader runs in the order of the primitives. */
typedef enum Interlock {
    INTERLOCK_NONE,
    INTERLOCK_BY_FETCH, /* lowering has seen to it */
    INTERLOCK_MARKED,   /* from BEGIN_INTERLOCK to END_INTERLOCK */
    INTERLOCK_WHOLE,
    INTERLOCK_THEN_DISCARD, /* the whole, after which the fragment is discarded */
} Interlock;

/* What a stage declares about itself. Each stage uses only its own fields. */
typedef struct StageLayout {
    uint32_t workgroup[3];
    uint32_t output_vertices;
    uint32_t invocations;
    uint32_t input_topology, output_topology;
    uint32_t domain, spacing;
    bool clockwise, point_mode;
    bool early_fragment_tests, origin_upper_left;
    Interlock interlock;
} StageLayout;

enum { WARP_LANES = 32 };

/* What the pass lockstep must do for a stage. */
typedef enum Lockstep {
    LOCKSTEP_NONE,
    LOCKSTEP_BARRIERS, /* bring all of the workgroup to each barrier */
    LOCKSTEP_WARPS,    /* that, and emulate warps: a lane is the local index modulo 32 */
} Lockstep;

typedef struct Shader {
    uint32_t stage;
    const Body *body; /* the guest's, for each node's line; null if the pipeline lacks the stage */
    /* Null, or by instruction: 1 + the next of those that were packed with it. 1 + itself at the
     * end of such a chain, and 0 outside one. */
    uint32_t *packed_with;
    StageLayout layout;
    bool uses_subgroups; /* ballots and votes are those of KHR_shader_subgroup, not the ARB ones */
    bool is_loose; /* all its float instructions are, so NaNs and invariance are left to the driver
                    */
    bool stays_rolled; /* unrolling its loops would cost the driver more than it saves */
    Lockstep lockstep;
    uint32_t loop_limit;
    LIST(Node) nodes;
    LIST(Global) globals;               /* 0 is none */
    uint32_t built_ins[BUILT_IN_COUNT]; /* the globals of the inputs that are declared so far */
    /* The pass gather-info sets these. The first three have a bit for each that is used. */
    uint32_t extensions;
    RoutineSet routines; /* with those that they call */
    uint32_t streams;
    bool has_opaque;
} Shader;

static inline bool stores_privately(const Shader *shader, const Node *node) {
    return node->operation == OP_STORE &&
           global_is_private(&shader->globals.items[node->immediate]);
}

static inline bool compares_reals(const Shader *shader, const Node *node) {
    return node_has(node, TRAIT_COMPARES) && is_real(shader->nodes.items[node->operands[0]].type);
}

static inline uint32_t workgroup_invocations(const Shader *shader) {
    const uint32_t *size = shader->layout.workgroup;
    return size[0] * size[1] * size[2];
}

/* What a lookup gives, unless it asks for residency. */
static inline Type lookup_texel_type(const Shader *shader, const Node *lookup) {
    const bool compares_once = lookup->operands[LOOKUP_REFERENCE] && lookup->operation != OP_GATHER;
    return compares_once ? TYPE_FLOAT : shader->globals.items[lookup->immediate].type;
}

/* Whether only EXT_texture_shadow_lod has a form that takes this level or bias. */
bool lookup_needs_shadow_lod(Operation operation, const Value *operands, uint32_t target);

const char *space_name(Space space);
/* By global: whether a node names it. The caller releases it. */
bool *shader_accessed_globals(Job *job, const Shader *shader);

typedef struct Component {
    Value value;
    uint32_t index;
} Component;

/* Where a component comes from, seen through swizzles and constructs. */
Component shader_trace(const Shader *shader, Component component);
/* The axis of a vector of ints that is 1 there and 0 elsewhere; or REFRACT_NONE. */
uint32_t shader_unit_axis(const Shader *shader, Value vector);
/* A CONSTANT, or a CONSTRUCT of them. */
static inline bool shader_is_constant(const Shader *shader, Value value) {
    const Node *node = &shader->nodes.items[value];
    if (node->operation != OP_CONSTRUCT) {
        return node->operation == OP_CONSTANT;
    }
    for (uint32_t index = 0; index < node->count; index++) {
        if (shader->nodes.items[node->operands[index]].operation != OP_CONSTANT) {
            return false;
        }
    }
    return true;
}

/* Whether it can run where it was not asked for. A branch may be what keeps an index in range. */
static inline bool may_run_anyway(const Shader *shader, const Node *node) {
    if (node->operation == OP_READ) {
        return !node->operands[0] || shader_is_constant(shader, node->operands[0]);
    }
    return node->operation == OP_NOTHING || node_has(node, TRAIT_FREE | TRAIT_ARITHMETIC);
}

/* The vertices of a primitive that a geometry shader takes. */
uint32_t topology_vertices(uint32_t topology);

#endif
