#include "reader/importer.h"

enum { MAX_TYPE_DEPTH = 64, MAX_MEMBERS = 16383 };

DataType *type_at(Importer *in, uint32_t index) {
    return definition_at(in, index, MEANS_TYPE)->type;
}

static uint32_t saturated(uint64_t number) {
    return number < UINT32_MAX ? (uint32_t)number : UINT32_MAX;
}

static void make_scalar(DataType *type, uint32_t atom, uint32_t width) {
    type->atom = atom;
    type->width = width;
    type->size[IN_SCALARS] = type->size[IN_LOCATIONS] = 1;
    type->size[IN_WORDS] = width == 64 ? 2 : 1;
}

static void read_number(Importer *in, DataType *type) {
    const uint32_t width = word_at(in, 2);
    const bool is_float = type->kind == SpvOpTypeFloat;
    EXPECT(in, width == 16 || width == 32 || width == 64 || (width == 8 && !is_float),
           "there is no such type of %u bits", width);
    if (is_float) {
        make_scalar(type, width == 64 ? REFRACT_TYPE_F64 : REFRACT_TYPE_F32, width);
    } else {
        make_scalar(type, width == 64 ? REFRACT_TYPE_U64 : REFRACT_TYPE_U32, width);
        type->is_signed = word_at(in, 3);
    }
}

static DataType *inner_type(Importer *in, DataType *outer, uint32_t index) {
    DataType *inner = type_at(in, index);
    if (inner->depth == MAX_TYPE_DEPTH) {
        job_fail(in->job, REFRACT_ERROR_LIMIT, "types nest at most %d deep", MAX_TYPE_DEPTH);
    }
    outer->depth = inner->depth < outer->depth ? outer->depth : inner->depth + 1;
    return inner;
}

static void read_sequence(Importer *in, DataType *type, uint32_t length) {
    const bool is_array = type_is_array(type);
    const DataType *element = type->element = inner_type(in, type, 2);
    EXPECT(in, length && (is_array || (length >= 2 && length <= MAX_VECTOR)),
           "Op%s cannot have a length of %u", enumerant_name(ENUMERATION_Op, type->kind), length);
    EXPECT(in,
           is_array || (type->kind == SpvOpTypeVector ? element->atom != REFRACT_TYPE_VOID
                                                      : element->kind == SpvOpTypeVector),
           "a vector is made of scalars, and a matrix of vectors");
    type->length = length;
    for (SizeUnit unit = 0; unit < UNIT_COUNT; unit++) {
        type->size[unit] = saturated((uint64_t)element->size[unit] * length);
    }
    if (!is_array) {
        const uint32_t bytes = type->kind == SpvOpTypeMatrix ? length * column_bytes(element) : 0;
        type->size[IN_LOCATIONS] = bytes > REFRACT_UNIFORM_LOCATION_BYTES ? 2 : 1;
    }
}

static void read_struct(Importer *in, DataType *type) {
    type->length = in->now.count - 2;
    EXPECT(in, type->length <= MAX_MEMBERS, "a struct has at most %d members", MAX_MEMBERS);
    type->members = JOB_ARRAY(in->job, DataMember, type->length);
    for (uint32_t index = 0; index < type->length; index++) {
        DataMember *member = &type->members[index];
        member->type = inner_type(in, type, 2 + index);
        for (SizeUnit unit = 0; unit < UNIT_COUNT; unit++) {
            member->start[unit] = type->size[unit];
            type->size[unit] = saturated((uint64_t)type->size[unit] + member->type->size[unit]);
        }
    }
}

void read_type(Importer *in) {
    enum { IMAGE_FORMAT_WORD = 8 };
    DataType *type = JOB_ARRAY(in->job, DataType, 1);
    *type = (DataType){in->now.opcode, .word = word_in_hand(in)};
    switch (type->kind) {
    case SpvOpTypeVoid:
    case SpvOpTypeFunction:
    case SpvOpTypeSampler: break;
    case SpvOpTypeBool: make_scalar(type, REFRACT_TYPE_U1, 32); break;
    case SpvOpTypeInt:
    case SpvOpTypeFloat: read_number(in, type); break;
    case SpvOpTypeVector:
    case SpvOpTypeMatrix: read_sequence(in, type, word_at(in, 3)); break;
    case SpvOpTypeArray: read_sequence(in, type, number_at(in, 3)); break;
    case SpvOpTypeRuntimeArray: read_sequence(in, type, UINT32_MAX); break;
    case SpvOpTypeStruct: read_struct(in, type); break;
    case SpvOpTypePointer: type->element = type_at(in, 3); break;
    case SpvOpTypeSampledImage: type->element = type_at(in, 2); break;
    case SpvOpTypeImage:
        word_at(in, IMAGE_FORMAT_WORD);
        type->element = type_at(in, 2);
        break;
    default: decline_name(in, ENUMERATION_Op, type->kind);
    }
    type->size[IN_LOCATIONS] += type_is_opaque(type);
    type->id = word_at(in, 1);
    define(in, 1, MEANS_TYPE)->type = type;
}

static const DataMember *member_with(const DataType *type, uint32_t scalar) {
    uint32_t low = 0;
    for (uint32_t high = type->length; high - low > 1;) {
        const uint32_t middle = (low + high) / 2;
        *(type->members[middle].start[IN_SCALARS] <= scalar ? &low : &high) = middle;
    }
    return &type->members[low];
}

const DataType *type_leaf(const DataType *type, uint32_t index) {
    while (type->length && scalars_in(type)) {
        const DataMember *member = type->members ? member_with(type, index) : NULL;
        type = member ? member->type : type->element;
        index = member ? index - member->start[IN_SCALARS] : index % scalars_in(type);
    }
    return type;
}

const DataType *type_part(const Importer *in, const DataType *composite, uint32_t index) {
    EXPECT(in, index < composite->length, "the type %%%u has no part %u", composite->id, index);
    return composite->members ? composite->members[index].type : composite->element;
}

uint32_t type_part_start(const DataType *composite, uint32_t index, SizeUnit unit) {
    return composite->members ? composite->members[index].start[unit]
                              : index * composite->element->size[unit];
}
