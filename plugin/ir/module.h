/* A module: one stage's IR as the host gave it, valid and immutable, in one allocation. */
#ifndef REFRACT_IR_MODULE_H
#define REFRACT_IR_MODULE_H

#include "base/text.h"
#include "ir/opcode.h"

#include <stdatomic.h>

enum {
    MAX_INSTRUCTIONS = 1200000,
    MAX_OPERANDS = 6000000,
    MAX_TEXT_BYTES = 1 << 28,
    MAX_DECLARATIONS = 1024,
    MAX_NESTING = 1024,
    MAX_NAME_BYTES = 4096,
    MAX_LOCAL_BYTES = 1 << 19,
    MAX_SHARED_BYTES = 1 << 20,
    MAX_CBUF_BYTES = REFRACT_MAX_CBUF_BYTES,
    ATTRIBUTE_COUNT = 260, /* in whole vectors */
    ATTRIBUTE_VECTORS = ATTRIBUTE_COUNT / 4,
    CLIP_DISTANCES = 8,
    MAX_GEOMETRY_INVOCATIONS = 32,
    XFB_BUFFERS = 4,
    PATCH_COUNT = 128,
    PATCH_VECTORS = PATCH_COUNT / 4,
};

typedef refract_declaration Declaration;
/* In a module, the id in an operand is the instruction's index + 1. */
typedef refract_operand Operand;

/* What validation finds out about an instruction. */
enum {
    INSTRUCTION_REACHABLE = 1 << 0,
    INSTRUCTION_ESCAPES = 1 << 1,     /* used after the `if` or `loop` that holds it */
    INSTRUCTION_GIVES_FLAGS = 1 << 2, /* a Get...FromOp names it */
};

/* A phi's pairs are in the order of its block's edges, those from unreachable blocks last: an
 * `if`'s own end before the other way, a loop's entry before its back edge, and a loop's breaks
 * before its `repeat`. */
typedef struct Instruction {
    uint16_t opcode;
    uint16_t modifiers;
    uint8_t type;
    uint8_t facts;
    uint32_t line;
    uint32_t first_operand;
    uint32_t operand_count;
} Instruction;

/* A module's declarations and body: under construction, or finished. */
typedef struct Body {
    const char *name;
    uint32_t stage;
    uint32_t declaration_count;
    uint32_t instruction_count;
    uint32_t operand_count;
    Declaration *declarations;
    Instruction *instructions;
    Operand *operands;
    uint64_t *ids;                /* by instruction, as the builder got them; null from text */
    uint32_t unresolved_operands; /* so many at the end still hold those ids */
} Body;

/* Which attributes a module declares or names: four bits a vector, x lowest. */
typedef struct Interface {
    uint8_t inputs[ATTRIBUTE_VECTORS];
    uint8_t outputs[ATTRIBUTE_VECTORS];
    uint8_t patch_inputs[PATCH_VECTORS];
    uint8_t patch_outputs[PATCH_VECTORS];
    uint8_t colors[REFRACT_MAX_COLORS];
    uint8_t read_outputs[ATTRIBUTE_VECTORS]; /* by GetOutputAttribute */
    uint8_t read_colors;                     /* a bit for each target that GetFragColor names */
    /* Whether its indexed accesses also reach what the stage on that side uses. */
    bool has_open_inputs, has_open_outputs;
} Interface;

typedef struct Module {
    atomic_uint references;
    size_t bytes;
    Body body;
    Interface interface;
    uint8_t hash[16]; /* of all but the name, the ids and the line numbers */
    /* Of one from SPIR-V: what a cache stores in place of its text. It is an allocation apart. */
    Slice source;
} Module;

/* Modules are shared, by count of references. A new one has one. */
Module *module_retain(Module *module);
void module_release(const Host *host, Module *module);

/* `first_line` is the number of the text's first line in the file `name`. */
refract_status module_parse(const Host *host, uint32_t stage, const char *name, Slice text,
                            uint32_t first_line, Module **module);
/* Inside job_do. Parsing the text gives a module with the same hash. */
void module_print(const Module *module, Text *text);

/* The declaration of `kind` that covers `slot`, or null. The slot is the attribute for inputs,
 * outputs and passthrough, and 0 for kinds that have none. */
const Declaration *body_declaration(const Body *body, uint32_t kind, uint32_t slot);
/* For a Place. The last instruction may be malformed. */
void body_quote(const Host *host, const void *body, uint32_t instruction, Quote *quote);
/* It borrows `body`. */
Place body_place(const Body *body, uint32_t instruction);
Interface body_interface(const Body *body);
bool body_passes_through(const Body *body);
bool body_captures(const Body *body);

static inline bool attribute_is_generic(uint32_t attribute) {
    return attribute >= REFRACT_ATTRIBUTE_GENERIC && attribute < REFRACT_ATTRIBUTE_COLOR;
}

static inline bool attribute_is_clip_distance(uint32_t attribute) {
    return attribute >= REFRACT_ATTRIBUTE_CLIP_DISTANCE &&
           attribute < REFRACT_ATTRIBUTE_POINT_SPRITE;
}

static inline bool attribute_is_cull_distance(uint32_t attribute) {
    return attribute - REFRACT_ATTRIBUTE_CULL_DISTANCE < CLIP_DISTANCES;
}

/* Whether it is a component of a position, a generic, a colour or a texture coordinate. */
static inline bool attribute_is_vector(uint32_t attribute) {
    return (attribute >= REFRACT_ATTRIBUTE_POSITION &&
            attribute < REFRACT_ATTRIBUTE_CLIP_DISTANCE) ||
           (attribute >= REFRACT_ATTRIBUTE_FIXED_TEXTURE &&
            attribute < REFRACT_ATTRIBUTE_VIEWPORT_MASK);
}

/* Whether SetAttribute can write it. */
static inline bool attribute_is_output(uint32_t attribute) {
    return (attribute >= REFRACT_ATTRIBUTE_PRIMITIVE_ID &&
            attribute < REFRACT_ATTRIBUTE_POINT_SPRITE) ||
           attribute == REFRACT_ATTRIBUTE_FOG_COORDINATE || attribute_is_cull_distance(attribute) ||
           (attribute >= REFRACT_ATTRIBUTE_FIXED_TEXTURE &&
            attribute <= REFRACT_ATTRIBUTE_VIEWPORT_MASK);
}

/* `vectors` is one of an Interface's arrays. */
static inline bool attribute_is_in(const uint8_t *vectors, uint32_t attribute) {
    return vectors[attribute / 4] >> attribute % 4 & 1;
}

/* A bit for each clip or cull distance that is written; `first` says which kind. */
static inline uint32_t interface_distances(const Interface *interface, uint32_t first) {
    const uint8_t *vectors = &interface->outputs[first / 4];
    return vectors[0] | (uint32_t)vectors[1] << 4;
}

/* A bit for each colour target that is written or read. */
static inline uint32_t interface_targets(const Interface *interface) {
    uint32_t targets = interface->read_colors;
    for (uint32_t target = 0; target < REFRACT_MAX_COLORS; target++) {
        targets |= interface->colors[target] ? 1U << target : 0;
    }
    return targets;
}

/* Whether it picks a layer or a viewport. */
static inline bool interface_routes(const Interface *interface) {
    return attribute_is_in(interface->outputs, REFRACT_ATTRIBUTE_LAYER) ||
           attribute_is_in(interface->outputs, REFRACT_ATTRIBUTE_VIEWPORT_INDEX);
}

/* Neighbouring attributes of one vector. */
typedef struct AttributeRun {
    uint32_t first, count;
} AttributeRun;

static inline AttributeRun declaration_run(const Declaration *output) {
    const uint32_t all = attribute_is_vector(output->attribute) ? 0xf : 1;
    const uint32_t components = output->components ? output->components : all;
    return (AttributeRun){output->attribute + (uint32_t)__builtin_ctz(components),
                          (uint32_t)__builtin_popcount(components)};
}

static inline const Operand *body_operands(const Body *body, const Instruction *instruction) {
    return body->operands + instruction->first_operand;
}

static inline uint32_t operand_index(const Operand *operand) {
    return (uint32_t)operand->value - 1;
}

static inline bool operand_names_value(const Operand *operand) {
    return operand->kind == REFRACT_OPERAND_VALUE || operand->kind == REFRACT_OPERAND_ELEMENT;
}

/* The slot of a Texture or Image operand, or the one that its index counts from. */
static inline uint32_t operand_slot(const Operand *operand) {
    return operand->kind == REFRACT_OPERAND_ELEMENT ? operand->slot : (uint32_t)operand->value;
}

/* How many slots a resource's declaration covers. */
static inline uint32_t declaration_slots(const Declaration *declaration) {
    return declaration->count ? declaration->count : 1;
}

#endif
