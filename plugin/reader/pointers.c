/* Access chains, and the loads and stores that follow them down to scalars. */
#include "reader/importer.h"

static bool has_addresses(const Locator *pointer) {
    return pointer->variable->home >= HOME_LOCAL;
}

static bool has_explicit_layout(const DataVariable *variable) {
    return variable->home >= HOME_CBUF && variable->set != REFRACT_SET_UNIFORMS &&
           variable->set != REFRACT_SET_COUNTERS;
}

static uint32_t required(Importer *in, const DataType *type, uint32_t member,
                         SpvDecoration decoration, const char *name) {
    EXPECT(in, has_decoration(in, type->id, member, decoration),
           "the type %%%u is in a buffer, so it needs the decoration %s", type->id, name);
    return decoration_or(in, type->id, member, decoration, 0);
}

static uint32_t explicit_stride(Importer *in, const Locator *pointer) {
    const DataType *type = pointer->type;
    if (type_is_array(type)) {
        return required(in, type, NO_MEMBER, SpvDecorationArrayStride, "ArrayStride");
    }
    const uint32_t stride =
        type->kind == SpvOpTypeMatrix ? pointer->column_stride : pointer->row_stride;
    EXPECT(in, type->kind != SpvOpTypeMatrix || stride || pointer->row_stride,
           "a matrix in a buffer needs the decoration MatrixStride");
    return stride ? stride : type_leaf(type, 0)->width / 8;
}

/* Where part `index` starts, in the home's unit. For a sequence, part 1 gives the stride. */
static uint32_t start_of(Importer *in, const Locator *pointer, uint32_t index) {
    const DataType *type = pointer->type;
    if (!has_addresses(pointer)) {
        return type_part_start(type, index, IN_SCALARS);
    }
    if (has_explicit_layout(pointer->variable)) {
        return type->members ? required(in, type, index, SpvDecorationOffset, "Offset")
                             : index * explicit_stride(in, pointer);
    }
    if (pointer->variable->set != REFRACT_SET_UNIFORMS) {
        return word_stride(pointer->variable->home) * type_part_start(type, index, IN_WORDS);
    }
    if (type->members || type_is_array(type)) {
        return REFRACT_UNIFORM_LOCATION_BYTES * type_part_start(type, index, IN_LOCATIONS);
    }
    const DataType *part = type->element;
    return index * (type->kind == SpvOpTypeMatrix ? column_bytes(part) : part->width / 8);
}

static Locator pointer_element(Importer *in, Locator pointer, Atom index) {
    Script *script = in->script;
    const DataType *type = pointer.type;
    EXPECT(in, type->length && !type->members, "the type %%%u cannot take this index", type->id);
    if (pointer.outer_arrays) {
        pointer.outer_arrays--;
        pointer.element =
            EMIT(script, IAdd32, EMIT_WITH(script, IMul32, pointer.element, type->length), index);
        pointer.type = type->element;
        return pointer;
    }
    const uint32_t stride = start_of(in, &pointer, 1);
    uint64_t number;
    if (atom_is_constant(script, index, &number)) {
        pointer.offset += stride * (number < type->length ? (uint32_t)number : type->length - 1);
    } else if (has_addresses(&pointer)) {
        const Atom step = EMIT_WITH(script, IMul32, index, stride);
        pointer.address = pointer.address ? EMIT(script, IAdd32, pointer.address, step) : step;
    } else {
        RunTimeIndex *added = JOB_ARRAY(in->job, RunTimeIndex, 1);
        *added = (RunTimeIndex){index, stride, type->length, pointer.indices};
        pointer.indices = added;
    }
    pointer.type = type->element;
    return pointer;
}

static Locator pointer_part(Importer *in, Locator pointer, uint32_t index) {
    const DataType *type = pointer.type;
    script_spend(in->script, 1);
    if (!type->members) {
        return pointer_element(in, pointer, atom_word(in->script, index));
    }
    const DataType *member = type_part(in, type, index);
    pointer.offset += start_of(in, &pointer, index);
    pointer.type = member;
    if (has_explicit_layout(pointer.variable)) {
        const uint32_t stride = decoration_or(in, type->id, index, SpvDecorationMatrixStride, 0);
        const bool is_row_major = has_decoration(in, type->id, index, SpvDecorationRowMajor);
        pointer.column_stride = is_row_major ? 0 : stride;
        pointer.row_stride = is_row_major ? stride : 0;
    }
    return pointer;
}

uint32_t pointer_extent(Importer *in, Locator pointer) {
    const DataType *type = pointer.type;
    if (type->kind == SpvOpTypeRuntimeArray) {
        return MAX_CBUF_BYTES;
    }
    uint32_t extent = pointer.offset + type->width / 8;
    for (uint32_t index = type->members || !type->length ? 0 : type->length - 1;
         index < type->length; index++) {
        const uint32_t end = pointer_extent(in, pointer_part(in, pointer, index));
        extent = end > extent ? end : extent;
    }
    return extent;
}

Atom pointer_address(Importer *in, const Locator *pointer) {
    const Atom offset = atom_word(in->script, pointer->offset);
    return pointer->address ? EMIT(in->script, IAdd32, pointer->address, offset) : offset;
}

/* ---- Homes with no addresses ---- */

static Atom read_cell(Importer *in, const Locator *pointer, uint32_t index) {
    const DataVariable *variable = pointer->variable;
    return cell_read(in->script, index, type_leaf(variable->type, index - variable->start)->atom);
}

static Atom pick(Importer *in, const Locator *pointer, ScalarReader *read,
                 const RunTimeIndex *indices, uint32_t offset) {
    if (!indices) {
        return read(in, pointer, offset);
    }
    Atom found = pick(in, pointer, read, indices->outer, offset);
    for (uint32_t place = 1; place < indices->length; place++) {
        const Atom other =
            pick(in, pointer, read, indices->outer, offset + place * indices->stride);
        found = atom_select(in->script, EMIT_WITH(in->script, IEqual, indices->index, place), other,
                            found);
    }
    return found;
}

void pointer_load_with(Importer *in, const Locator *pointer, ScalarReader *read, Atom *atoms) {
    for (uint32_t index = 0; index < scalars_in(pointer->type); index++) {
        atoms[index] = pick(in, pointer, read, pointer->indices, pointer->offset + index);
    }
}

static void put(Importer *in, const Locator *pointer, uint32_t offset, Atom is_chosen,
                const Atom *atoms) {
    Script *script = in->script;
    const bool is_output = pointer->variable->home == HOME_CONTROL_OUTPUT;
    if (is_chosen && is_output) {
        script_if(script, is_chosen);
    }
    for (uint32_t index = 0; index < scalars_in(pointer->type); index++) {
        const uint32_t place = offset + index;
        if (is_output) {
            port_write(in, pointer->variable, place, atoms[index]);
        } else if (is_chosen) {
            const Atom old = read_cell(in, pointer, place);
            cell_write(script, place, atom_select(script, is_chosen, atoms[index], old));
        } else {
            cell_write(script, place, atoms[index]);
        }
    }
    if (is_chosen && is_output) {
        script_end_if(script);
    }
}

static void scatter(Importer *in, const Locator *pointer, const RunTimeIndex *indices,
                    uint32_t offset, Atom is_chosen, const Atom *atoms) {
    if (!indices) {
        put(in, pointer, offset, is_chosen, atoms);
        return;
    }
    for (uint32_t place = 0; place < indices->length; place++) {
        const Atom matches = EMIT_WITH(in->script, IEqual, indices->index, place);
        scatter(in, pointer, indices->outer, offset + place * indices->stride,
                is_chosen ? EMIT(in->script, LogicalAnd, is_chosen, matches) : matches, atoms);
    }
}

/* ---- Any home ---- */

static void load(Importer *in, const Locator *pointer, Atom *atoms) {
    if (!pointer->outer_arrays && !has_addresses(pointer)) {
        pointer_load_with(in, pointer,
                          pointer->variable->home == HOME_CELLS ? read_cell : port_read, atoms);
    } else if (pointer->type->atom) {
        *atoms = memory_load(in, pointer);
    } else {
        for (uint32_t index = 0; index < pointer->type->length; index++) {
            const Locator part = pointer_part(in, *pointer, index);
            load(in, &part, atoms + type_part_start(pointer->type, index, IN_SCALARS));
        }
    }
}

void pointer_store(Importer *in, const Locator *pointer, const Atom *atoms) {
    const Home home = pointer->variable->home;
    EXPECT(in,
           home != HOME_INPUT && home != HOME_CBUF && home != HOME_OPAQUE && !pointer->outer_arrays,
           "the variable %%%u cannot be written like this", pointer->variable->id);
    if (pointer->variable->is_table) {
        return;
    }
    if (!has_addresses(pointer)) {
        scatter(in, pointer, pointer->indices, pointer->offset, 0, atoms);
    } else if (pointer->type->atom) {
        memory_store(in, pointer, *atoms);
    } else {
        for (uint32_t index = 0; index < pointer->type->length; index++) {
            const Locator part = pointer_part(in, *pointer, index);
            pointer_store(in, &part, atoms + type_part_start(pointer->type, index, IN_SCALARS));
        }
    }
}

/* An image or a sampler in a uniform struct has no binding, so its location stands for one. */
static Locator opaque_member(Importer *in, const Locator *member) {
    if (member->variable->set != REFRACT_SET_UNIFORMS || member->address) {
        DECLINE(in, "opaque members",
                "an image or a sampler in a struct must be a uniform, with constant indices");
    }
    DataVariable *variable = JOB_ARRAY(in->job, DataVariable, 1);
    *variable = (DataVariable){member->variable->id,
                               HOME_OPAQUE,
                               member->type,
                               .set = REFRACT_SET_UNIFORMS,
                               .binding = member->offset / REFRACT_UNIFORM_LOCATION_BYTES,
                               .elements = 1};
    return (Locator){variable, member->type, .element = atom_word(in->script, 0)};
}

static void read_load(Importer *in) {
    const Locator *pointer = pointer_at(in, 3);
    if (pointer->variable->home == HOME_OPAQUE) {
        define(in, 2, MEANS_POINTER)->pointer = pointer;
    } else if (type_is_opaque(pointer->type)) {
        define_pointer(in, opaque_member(in, pointer));
    } else {
        load(in, pointer, define_atoms(in, scalars_in(pointer->type)));
    }
}

static void read_copy(Importer *in) {
    const Locator *source = pointer_at(in, 2);
    const Locator *target = pointer_at(in, 1);
    EXPECT(in, scalars_in(source->type) == scalars_in(target->type), "the two types differ");
    Atom *atoms = atoms_allocate(in, scalars_in(source->type));
    load(in, source, atoms);
    pointer_store(in, target, atoms);
}

static void read_chain(Importer *in) {
    Locator pointer = *pointer_at(in, 3);
    for (uint32_t index = 4; index < in->now.count; index++) {
        pointer = pointer.type->members ? pointer_part(in, pointer, number_at(in, index))
                                        : pointer_element(in, pointer, index_at(in, index));
    }
    define_pointer(in, pointer);
}

static void read_array_length(Importer *in) {
    Script *script = in->script;
    const Locator array = pointer_part(in, *pointer_at(in, 3), word_at(in, 4));
    EXPECT(in, array.variable->home == HOME_STORAGE && type_is_array(array.type),
           "OpArrayLength takes an array in a storage buffer");
    const Atom bound = EMIT(script, StorageLength, buffer_slot(in, &array, false));
    const Atom bytes =
        EMIT_WITH(script, ISub32, EMIT_WITH(script, UMax32, bound, array.offset), array.offset);
    *define_atoms(in, 1) = EMIT_WITH(script, UDiv32, bytes, start_of(in, &array, 1));
}

bool read_access(Importer *in) {
    switch (in->now.opcode) {
    case SpvOpLoad: read_load(in); break;
    case SpvOpStore: {
        const Locator *pointer = pointer_at(in, 1);
        pointer_store(in, pointer, atoms_at(in, 2, scalars_in(pointer->type)));
        break;
    }
    case SpvOpCopyMemory: read_copy(in); break;
    case SpvOpAccessChain:
    case SpvOpInBoundsAccessChain: read_chain(in); break;
    case SpvOpArrayLength: read_array_length(in); break;
    default: return false;
    }
    return true;
}
