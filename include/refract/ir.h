/* The IR as data: what a host gives the builder, and gets back when it walks a module.
 * docs/ir.md says what it means. */
#ifndef REFRACT_IR_H
#define REFRACT_IR_H

#include "base.h"

#define REFRACT_MAX_CBUFS 18
#define REFRACT_MAX_CBUF_BYTES 65536U /* since 1.1 */
#define REFRACT_MAX_STORAGE_BUFFERS 32
#define REFRACT_MAX_TEXTURES 64
#define REFRACT_MAX_IMAGES 64
#define REFRACT_MAX_GENERICS 32
#define REFRACT_MAX_COLORS 8

enum refract_opcode {
#define REFRACT_OPCODE(number, name, ...) REFRACT_OP_##name = (number),
#include "opcodes.inc"
#undef REFRACT_OPCODE
    REFRACT_OP_NONE = 0
};

enum refract_type {
    REFRACT_TYPE_VOID = 0,
    REFRACT_TYPE_U1 = 1,
    REFRACT_TYPE_U8 = 2,
    REFRACT_TYPE_U16 = 3,
    REFRACT_TYPE_U64 = 4,
    REFRACT_TYPE_U32 = 5,
    REFRACT_TYPE_U32X2 = 6,
    REFRACT_TYPE_U32X3 = 7,
    REFRACT_TYPE_U32X4 = 8,
    REFRACT_TYPE_F16 = 9,
    REFRACT_TYPE_F16X2 = 10,
    REFRACT_TYPE_F16X3 = 11,
    REFRACT_TYPE_F16X4 = 12,
    REFRACT_TYPE_F32 = 13,
    REFRACT_TYPE_F32X2 = 14,
    REFRACT_TYPE_F32X3 = 15,
    REFRACT_TYPE_F32X4 = 16,
    REFRACT_TYPE_F64 = 17,
    REFRACT_TYPE_F64X2 = 18,
    REFRACT_TYPE_F64X3 = 19,
    REFRACT_TYPE_F64X4 = 20,
    /* The rest stand only in an opcode's signature. */
    REFRACT_TYPE_ANY = 32,
    REFRACT_TYPE_ATTRIBUTE = 33,
    REFRACT_TYPE_PATCH = 34,
    REFRACT_TYPE_ADDRESS = 35,
    REFRACT_TYPE_OP = 36,
    REFRACT_TYPE_TEXTURE = 37,
    REFRACT_TYPE_IMAGE = 38,
    REFRACT_TYPE_COORD = 39,
    REFRACT_TYPE_TEXEL = 40,
    REFRACT_TYPE_LOD = 41,
    REFRACT_TYPE_OFFSET = 42,
    REFRACT_TYPE_GRADIENT = 43
};

/* A vector's components follow its first. */
enum refract_attribute {
    REFRACT_ATTRIBUTE_PRIMITIVE_ID = 24,
    REFRACT_ATTRIBUTE_LAYER = 25,
    REFRACT_ATTRIBUTE_VIEWPORT_INDEX = 26,
    REFRACT_ATTRIBUTE_POINT_SIZE = 27,
    REFRACT_ATTRIBUTE_POSITION = 28,
    REFRACT_ATTRIBUTE_GENERIC = 32,        /* 32 vectors */
    REFRACT_ATTRIBUTE_COLOR = 160,         /* 4 vectors */
    REFRACT_ATTRIBUTE_CLIP_DISTANCE = 176, /* 8 scalars */
    REFRACT_ATTRIBUTE_POINT_SPRITE = 184,  /* S and T */
    REFRACT_ATTRIBUTE_FOG_COORDINATE = 186,
    REFRACT_ATTRIBUTE_TESSELLATION_POINT = 188, /* U and V */
    REFRACT_ATTRIBUTE_INSTANCE_ID = 190,
    REFRACT_ATTRIBUTE_VERTEX_ID = 191,
    REFRACT_ATTRIBUTE_FIXED_TEXTURE = 192, /* 10 vectors */
    REFRACT_ATTRIBUTE_VIEWPORT_MASK = 232,
    REFRACT_ATTRIBUTE_CULL_DISTANCE = 240, /* 8 scalars; since 1.1 */
    REFRACT_ATTRIBUTE_FRONT_FACE = 255,
    REFRACT_ATTRIBUTE_BASE_INSTANCE = 256,
    REFRACT_ATTRIBUTE_BASE_VERTEX = 257,
    REFRACT_ATTRIBUTE_DRAW_ID = 258
};

enum refract_patch {
    REFRACT_PATCH_OUTER_LEVEL = 0, /* left, top, right, bottom */
    REFRACT_PATCH_INNER_LEVEL = 4, /* U and V */
    REFRACT_PATCH_COMPONENT = 8    /* 120 scalars */
};

enum refract_modifier {
    REFRACT_MODIFIER_PRECISE = 1 << 0,
    REFRACT_MODIFIER_FTZ = 1 << 1,
    REFRACT_MODIFIER_FMZ = 1 << 2,
    REFRACT_MODIFIER_ROUND_DOWN = 1 << 3,
    REFRACT_MODIFIER_ROUND_UP = 1 << 4,
    REFRACT_MODIFIER_ROUND_ZERO = 1 << 5,
    REFRACT_MODIFIER_BIAS = 1 << 6,
    REFRACT_MODIFIER_LOD_CLAMP = 1 << 7,
    REFRACT_MODIFIER_RELAXED = 1 << 8,
    REFRACT_MODIFIER_COMPONENT_SHIFT = 9, /* two bits: the component that ImageGather reads */
    REFRACT_MODIFIER_COMPONENT_MASK = 3 << 9,
    /* Since 1.1. */
    REFRACT_MODIFIER_UNIFORM = 1 << 11, /* all invocations pick the same texture or image */
    REFRACT_MODIFIER_LOOSE = 1 << 12    /* what GLSL and SPIR-V leave undefined is open */
};

enum refract_operand_kind {
    REFRACT_OPERAND_ABSENT = 0,
    REFRACT_OPERAND_VALUE = 1,     /* `value` is an instruction's id */
    REFRACT_OPERAND_IMMEDIATE = 2, /* `value` is the bits, zero-extended; or an attribute, a patch
                                      or a texture's or image's slot */
    REFRACT_OPERAND_LABEL = 3,     /* `value` is a Label instruction's id */
    REFRACT_OPERAND_ELEMENT = 4    /* SLOT[%index]: `slot`, and the index's id in `value` */
};

/* Never grows. */
typedef struct refract_operand {
    uint32_t kind;
    uint32_t slot;
    uint64_t value;
} refract_operand;

/* One line of a module's body: an operation, a label or a line of control flow. */
typedef struct refract_instruction {
    uint32_t size;
    uint32_t opcode;
    /* How operands name this result or label: any number but 0 that is unique in the module, such
     * as a pointer. Operands may name an id before it is added. A walk gives index + 1. */
    uint64_t id;
    uint32_t type; /* of the result; the builder needs it only for a Phi */
    uint32_t modifiers;
    uint32_t line; /* for diagnostics and annotated output; optional */
    uint32_t operand_count;
    const refract_operand *operands; /* a Phi's are pairs: value, label */
} refract_instruction;

enum refract_declaration_kind {
    REFRACT_DECLARE_CBUF = 1,       /* slot, bytes, tag */
    REFRACT_DECLARE_STORAGE = 2,    /* slot, WRITE, ADDRESS, UNSIZED, address_*, tag */
    REFRACT_DECLARE_TEXTURE = 3,    /* slot, target, SHADOW, MULTISAMPLE, number, count, tag */
    REFRACT_DECLARE_IMAGE = 4,      /* slot, target, format or number, READ, WRITE, count, tag */
    REFRACT_DECLARE_INPUT = 5,      /* attribute, FLAT, NOPERSPECTIVE, CENTROID, SAMPLE, number */
    REFRACT_DECLARE_OUTPUT = 6,     /* attribute, components, XFB, xfb_* */
    REFRACT_DECLARE_COLOR = 7,      /* slot, number */
    REFRACT_DECLARE_LOCAL = 8,      /* bytes */
    REFRACT_DECLARE_SHARED = 9,     /* bytes */
    REFRACT_DECLARE_WORKGROUP = 10, /* workgroup */
    REFRACT_DECLARE_OUTPUT_VERTICES = 11, /* count */
    REFRACT_DECLARE_INVOCATIONS = 12,     /* count */
    REFRACT_DECLARE_DOMAIN = 13,          /* domain, spacing, CLOCKWISE, POINT_MODE */
    REFRACT_DECLARE_INPUT_TOPOLOGY = 14,  /* topology */
    REFRACT_DECLARE_OUTPUT_TOPOLOGY = 15, /* topology */
    REFRACT_DECLARE_PASSTHROUGH = 16,     /* attribute: one component */
    REFRACT_DECLARE_EARLY_FRAGMENT_TESTS = 17,
    /* Since 1.1. */
    REFRACT_DECLARE_DUAL_SOURCE = 18,
    REFRACT_DECLARE_ORIGIN_UPPER_LEFT = 19
};

enum refract_declaration_flag {
    REFRACT_DECLARED_READ = 1 << 0,
    REFRACT_DECLARED_WRITE = 1 << 1,
    REFRACT_DECLARED_ADDRESS = 1 << 2,
    REFRACT_DECLARED_UNSIZED = 1 << 3,
    REFRACT_DECLARED_SHADOW = 1 << 4,
    REFRACT_DECLARED_MULTISAMPLE = 1 << 5,
    REFRACT_DECLARED_FLAT = 1 << 6,
    REFRACT_DECLARED_NOPERSPECTIVE = 1 << 7,
    REFRACT_DECLARED_XFB = 1 << 8,
    REFRACT_DECLARED_CLOCKWISE = 1 << 9,
    /* Since 1.1. */
    REFRACT_DECLARED_CENTROID = 1 << 10,
    REFRACT_DECLARED_SAMPLE = 1 << 11,
    REFRACT_DECLARED_POINT_MODE = 1 << 12
};

/* What a texture, an image, a vertex input or a colour target holds. */
enum refract_number {
    REFRACT_NUMBER_DEFAULT = 0, /* float in a declaration; the module's in an override */
    REFRACT_NUMBER_FLOAT = 1,
    REFRACT_NUMBER_UINT = 2,
    REFRACT_NUMBER_SINT = 3
};

enum refract_target {
    REFRACT_TARGET_2D = 0,
    REFRACT_TARGET_2D_ARRAY = 1,
    REFRACT_TARGET_1D = 2,
    REFRACT_TARGET_1D_ARRAY = 3,
    REFRACT_TARGET_3D = 4,
    REFRACT_TARGET_CUBE = 5,
    REFRACT_TARGET_CUBE_ARRAY = 6,
    REFRACT_TARGET_RECT = 7,
    REFRACT_TARGET_BUFFER = 8
};

enum refract_domain {
    REFRACT_DOMAIN_TRIANGLES = 0,
    REFRACT_DOMAIN_QUADS = 1,
    REFRACT_DOMAIN_ISOLINES = 2
};

enum refract_spacing {
    REFRACT_SPACING_EQUAL = 0,
    REFRACT_SPACING_FRACTIONAL_ODD = 1,
    REFRACT_SPACING_FRACTIONAL_EVEN = 2
};

enum refract_topology {
    REFRACT_TOPOLOGY_POINTS = 0,
    REFRACT_TOPOLOGY_LINES = 1,
    REFRACT_TOPOLOGY_LINES_ADJACENCY = 2,
    REFRACT_TOPOLOGY_TRIANGLES = 3,
    REFRACT_TOPOLOGY_TRIANGLES_ADJACENCY = 4,
    REFRACT_TOPOLOGY_LINE_STRIP = 5,
    REFRACT_TOPOLOGY_TRIANGLE_STRIP = 6
};

/* Each kind lists its fields above; the others must be 0. */
typedef struct refract_declaration {
    uint32_t size;
    uint32_t kind;
    uint64_t tag; /* the host's own; comes back in the reflection */
    uint32_t line;
    uint32_t flags;
    uint32_t slot;
    uint32_t attribute; /* a vector's first component, or a scalar */
    uint32_t bytes;
    uint32_t count; /* 0 is 1 for a texture or an image */
    uint32_t target;
    uint32_t format; /* a GL internal format such as GL_RGBA8; 0 when only `number` is known */
    uint32_t number;
    uint32_t address_cbuf;
    uint32_t address_offset;
    uint32_t address_alignment;
    uint32_t components; /* a run of bits, x lowest; 0 is all */
    uint32_t xfb_buffer;
    uint32_t xfb_offset;
    uint32_t xfb_stride;
    uint32_t xfb_stream;
    uint32_t workgroup[3];
    uint32_t domain;
    uint32_t spacing;
    uint32_t topology;
    uint32_t reserved;
} refract_declaration;

#define REFRACT_MAX_OPERANDS 5

typedef struct refract_opcode_info {
    uint32_t size;
    uint32_t result;
    const char *name;       /* as the text form spells it */
    uint32_t operand_count; /* 0 for a Phi, which has any number */
    uint32_t optional;      /* a bit for each operand that may be absent */
    uint32_t operands[REFRACT_MAX_OPERANDS];
    uint32_t stages; /* a bit for each stage that may use it */
} refract_opcode_info;

/* The sets of names that name_find and name_of know, as the text form spells them. */
enum refract_vocabulary {
    REFRACT_NAMES_STATUS = 0,
    REFRACT_NAMES_STAGE = 1,
    REFRACT_NAMES_OPCODE = 2,
    REFRACT_NAMES_TYPE = 3,
    REFRACT_NAMES_ATTRIBUTE = 4,
    REFRACT_NAMES_PATCH = 5,
    REFRACT_NAMES_TARGET = 6,
    REFRACT_NAMES_IMAGE_FORMAT = 7
};

typedef struct refract_parse_info {
    uint32_t size;
    uint32_t stage;
    const char *name; /* for diagnostics, usually the file's; optional */
    const char *text;
    uint64_t text_bytes;
    uint32_t first_line; /* the number of the text's first line in that file; 0 is 1 */
    uint32_t flags;      /* none yet */
} refract_parse_info;

typedef struct refract_module_info {
    uint32_t size;
    uint32_t stage;
    uint32_t declaration_count;
    uint32_t instruction_count;
    const char *name;
    uint8_t hash[16]; /* of all but the name, the ids and the line numbers */
} refract_module_info;

#endif
