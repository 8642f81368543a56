#include "import/uniforms.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_LOCATIONS = 65536 / REFRACT_UNIFORM_LOCATION_BYTES, FIRST_ALIAS = 0x8000 };

/* One module's declaration. */
typedef struct LooseUniform {
    const ImportModule *module;
    ImportId *variable;
    const ImportId *type;
    uint32_t locations;
    bool is_opaque, is_placed;
} LooseUniform;

/* A binding in SPIR-V is fixed. So a sampler or an image whose unit the scene sets gets a binding
 * far above GL's units, which stands for whichever unit it has at the time. One in a struct goes
 * by its location. */
typedef struct UnitAlias {
    uint32_t kind, set, binding, unit;
} UnitAlias;

typedef struct UniformLinker {
    Scene *scene;
    Problem *problem;
    ARRAY(LooseUniform) uniforms;
    uint32_t locations;
    ARRAY(UnitAlias) aliases;
    CommandList commands;
} UniformLinker;

/* What a name such as `lights[1].color` stands for. */
typedef struct UniformPart {
    const ImportId *type;
    uint32_t location; /* from the variable's; for a sampler or an image, its element */
    uint32_t elements; /* of its array, from it on */
} UniformPart;

static bool is_aggregate(const ImportId *type) {
    return id_opcode(type) == SpvOpTypeStruct || id_opcode(type) == SpvOpTypeArray;
}

static bool is_opaque(const ImportId *type) {
    return id_opcode(type) >= SpvOpTypeImage && id_opcode(type) <= SpvOpTypeSampledImage;
}

/* A scalar, a vector or a matrix, as columns. */
typedef struct Columns {
    uint32_t count, bytes, stride;
} Columns;

static Columns columns_of(const ImportModule *module, const ImportId *type) {
    const bool is_matrix = id_opcode(type) == SpvOpTypeMatrix;
    const uint32_t rows = type_part_count(module, is_matrix ? type_part(module, type, 0) : type);
    const uint32_t bytes = (rows ? rows : 1) * type_scalar_bytes(module, type);
    return (Columns){is_matrix ? type_part_count(module, type) : 1, bytes, bytes > 16 ? 32 : 16};
}

/* It stops counting just past the limit. */
static uint32_t count_locations(const ImportModule *module, const ImportId *type) {
    const uint32_t parts = type_part_count(module, type);
    uint64_t count = 0;
    if (id_opcode(type) == SpvOpTypeStruct) {
        for (uint32_t member = 0; member < parts; member++) {
            count += count_locations(module, type_part(module, type, member));
        }
    } else if (id_opcode(type) == SpvOpTypeArray) {
        count = (uint64_t)parts * count_locations(module, type_part(module, type, 0));
    } else {
        const Columns columns = columns_of(module, type);
        count = (columns.count * columns.stride - 1) / REFRACT_UNIFORM_LOCATION_BYTES + 1;
    }
    return count > MOST_LOCATIONS ? MOST_LOCATIONS + 1 : (uint32_t)count;
}

static void gather(UniformLinker *linker, const ImportModule *module) {
    for (uint32_t index = 0; index < module->variables.count; index++) {
        ImportId *variable = module->variables.items[index];
        const ImportId *type = variable_type(module, variable);
        if (variable_class(variable) == SpvStorageClassUniformConstant) {
            ARRAY_APPEND(linker->uniforms) =
                (LooseUniform){module, variable, type, count_locations(module, type),
                               .is_opaque = is_opaque(type_element(module, type))};
            variable->location = REFRACT_NONE;
        }
    }
}

static bool has_name(const LooseUniform *uniform, const char *name) {
    const size_t length = strcspn(name, ".[");
    return strncmp(uniform->variable->name, name, length) == 0 && !uniform->variable->name[length];
}

static bool is_set(const Scene *scene, const LooseUniform *uniform) {
    for (uint32_t index = 0; index < scene->commands.count; index++) {
        const Command *command = &scene->commands.items[index];
        if (command->kind == COMMAND_UNIFORM && has_name(uniform, command->uniform.name)) {
            return true;
        }
    }
    return false;
}

static uint32_t kind_of(const ImportId *type) {
    enum { SAMPLED_WORD = 7, FOR_STORAGE = 2 };
    return id_opcode(type) == SpvOpTypeImage && type->words[SAMPLED_WORD] == FOR_STORAGE
               ? REFRACT_RESOURCE_IMAGE
               : REFRACT_RESOURCE_TEXTURE;
}

/* Gives one place to all declarations of a name, and tells how many locations the longest has. */
static uint32_t place_all(UniformLinker *linker, const LooseUniform *first) {
    uint32_t most = 0;
    for (uint32_t index = 0; index < linker->uniforms.count; index++) {
        LooseUniform *same = &linker->uniforms.items[index];
        if (same->is_opaque != first->is_opaque || !has_name(same, first->variable->name)) {
            continue;
        }
        if (same->is_opaque) {
            same->variable->binding = FIRST_ALIAS + linker->aliases.count;
        } else {
            same->variable->location = linker->locations;
        }
        same->is_placed = true;
        most = same->locations > most ? same->locations : most;
    }
    return most;
}

static void alias_members(UniformLinker *linker, const ImportModule *module, const ImportId *type,
                          uint32_t location) {
    if (is_opaque(type)) {
        ARRAY_APPEND(linker->aliases) =
            (UnitAlias){kind_of(type), REFRACT_SET_UNIFORMS, location, 0};
    }
    for (uint32_t part = 0; is_aggregate(type) && part < type_part_count(module, type); part++) {
        alias_members(linker, module, type_part(module, type, part), location);
        location += count_locations(module, type_part(module, type, part));
    }
}

/* The text's own locations are replaced, as two pipelines may give one to different names. */
static bool allocate(UniformLinker *linker) {
    for (uint32_t index = 0; index < linker->uniforms.count; index++) {
        const LooseUniform *first = &linker->uniforms.items[index];
        if (first->is_placed || (first->is_opaque && !is_set(linker->scene, first))) {
            continue;
        }
        const uint32_t unit = first->variable->binding;
        const uint32_t count = place_all(linker, first);
        linker->locations += first->is_opaque ? 0 : count;
        for (uint32_t element = 0; first->is_opaque && element < count; element++) {
            const UnitAlias alias = {kind_of(type_element(first->module, first->type)), 0,
                                     FIRST_ALIAS + linker->aliases.count,
                                     unit ? unit + element : 0};
            ARRAY_APPEND(linker->aliases) = alias;
        }
        if (linker->locations > MOST_LOCATIONS || linker->aliases.count > MOST_LOCATIONS) {
            return problem_raise(linker->problem,
                                 "with '%s' the loose uniforms take more than %d locations",
                                 first->variable->name, MOST_LOCATIONS);
        }
        if (!first->is_opaque) {
            alias_members(linker, first->module, first->type, first->variable->location);
        }
    }
    return true;
}

static uint32_t part_offset(const ImportModule *module, const ImportId *type, uint32_t part) {
    if (id_opcode(type) == SpvOpTypeMatrix) {
        return part * columns_of(module, type).stride;
    }
    if (id_opcode(type) == SpvOpTypeVector) {
        return part * type_scalar_bytes(module, type);
    }
    uint32_t locations = 0;
    for (uint32_t before = 0; before < part; before++) {
        locations += count_locations(module, type_part(module, type, before));
    }
    return locations * REFRACT_UNIFORM_LOCATION_BYTES;
}

static void write_constant(const ImportModule *module, const ImportId *constant, uint8_t *bytes) {
    const ImportId *type = &module->ids[constant->words[1]];
    if (id_opcode(constant) == SpvOpConstantComposite) {
        for (uint32_t part = 0; part < type_part_count(module, type); part++) {
            write_constant(module, &module->ids[constant->words[3 + part]],
                           bytes + part_offset(module, type, part));
        }
    } else if (id_opcode(constant) == SpvOpConstant) {
        memcpy(bytes, &constant->words[3], type_scalar_bytes(module, type));
    } else {
        *bytes = id_opcode(constant) == SpvOpConstantTrue;
    }
}

static Data initial_values(const UniformLinker *linker) {
    const size_t size = (size_t)linker->locations * REFRACT_UNIFORM_LOCATION_BYTES;
    uint8_t *bytes = ARRAY_APPEND(linker->scene->owned) = ALLOCATE(uint8_t, size);
    for (uint32_t index = 0; index < linker->uniforms.count; index++) {
        const LooseUniform *uniform = &linker->uniforms.items[index];
        const ImportId *variable = uniform->variable;
        if (id_word_count(variable) > 4) {
            write_constant(uniform->module, &uniform->module->ids[variable->words[4]],
                           bytes + (size_t)variable->location * REFRACT_UNIFORM_LOCATION_BYTES);
        }
    }
    return (Data){.bytes = bytes, .size = size};
}

/* An array stands for its first element. False if the type has no such part. */
static bool find_part(const LooseUniform *uniform, const char *name, UniformPart *part) {
    const ImportModule *module = uniform->module;
    *part = (UniformPart){uniform->type, .elements = 1};
    for (name += strcspn(name, ".["); is_aggregate(part->type);) {
        const uint32_t count = type_part_count(module, part->type);
        const bool is_array = id_opcode(part->type) == SpvOpTypeArray;
        const size_t length = *name ? strcspn(name + 1, ".[") : 0;
        uint64_t index = is_array && !*name ? 0 : REFRACT_NONE;
        if (is_array && *name == '[' && name[length] == ']') {
            index = strtoull(name + 1, NULL, 10);
        } else if (!is_array && *name == '.') {
            index = type_find_member(module, part->type, name + 1, length);
        }
        if (index >= count) {
            return false;
        }
        name += *name ? length + 1 : 0;
        part->location +=
            part_offset(module, part->type, (uint32_t)index) / REFRACT_UNIFORM_LOCATION_BYTES;
        part->elements = is_array ? count - (uint32_t)index : 1;
        part->type = type_part(module, part->type, (uint32_t)index);
    }
    return !*name;
}

static bool data_suits(const ImportModule *module, const ImportId *type, Data data) {
    while (type_part_count(module, type)) {
        type = type_part(module, type, 0);
    }
    return data_holds(data, id_opcode(type) == SpvOpTypeFloat, type_scalar_bytes(module, type));
}

static bool is_at_unit(const Bind *bind, const UnitAlias *alias) {
    return bind->kind == alias->kind && !bind->set && bind->slot + bind->element == alias->unit;
}

/* What is bound to an alias's unit is bound to the alias too. */
static void follow_unit(UniformLinker *linker, const UnitAlias *alias, uint32_t line) {
    Bind bind = {SCENE_ALL_STAGES, alias->kind, .object = REFRACT_NONE, .sampler = REFRACT_NONE};
    for (uint32_t index = 0; index < linker->commands.count; index++) {
        const Command *command = &linker->commands.items[index];
        if (command->kind == COMMAND_BIND && is_at_unit(&command->bind, alias)) {
            bind = command->bind;
        }
    }
    bind.set = alias->set;
    bind.slot = alias->binding;
    bind.element = 0;
    ARRAY_APPEND(linker->commands) = (Command){COMMAND_BIND, line, .bind = bind};
}

static void set_units(UniformLinker *linker, const LooseUniform *uniform, UniformPart part,
                      const Command *command) {
    const Data data = command->uniform.data;
    const uint32_t set = uniform->is_opaque ? 0 : REFRACT_SET_UNIFORMS;
    const uint32_t first =
        part.location + (set ? uniform->variable->location : uniform->variable->binding);
    for (uint32_t index = 0; index < linker->aliases.count; index++) {
        UnitAlias *alias = &linker->aliases.items[index];
        const size_t element = alias->binding - first;
        if (alias->set == set && element < part.elements && element < data.size / 4) {
            alias->unit = (uint32_t)scalar_bits(data.bytes + element * 4, 4);
            follow_unit(linker, alias, command->line);
        }
    }
}

/* Values that are left over are ignored, as they are in GL. */
static Contents spread(Scene *scene, const LooseUniform *uniform, UniformPart part,
                       const Command *command) {
    const Columns columns = columns_of(uniform->module, part.type);
    const size_t step =
        (size_t)count_locations(uniform->module, part.type) * REFRACT_UNIFORM_LOCATION_BYTES;
    const Data data = command->uniform.data;
    const size_t most = command->is_live ? 1 : (size_t)part.elements * columns.count;
    uint8_t *bytes = ARRAY_APPEND(scene->owned) =
        ALLOCATE(uint8_t, (data.size / columns.bytes / columns.count + 1) * step);
    size_t end = 0;
    for (size_t column = 0; column < most && column * columns.bytes < data.size; column++) {
        const size_t left = data.size - column * columns.bytes;
        const size_t start =
            column / columns.count * step + column % columns.count * columns.stride;
        end = start + (left < columns.bytes ? left : columns.bytes);
        memcpy(bytes + start, data.bytes + column * columns.bytes, end - start);
    }
    return (Contents){
        .object = scene->buffers.count,
        .offset =
            (size_t)(uniform->variable->location + part.location) * REFRACT_UNIFORM_LOCATION_BYTES,
        .data = {.bytes = bytes, .size = end},
    };
}

static bool lower_uniform(UniformLinker *linker, const Command *command) {
    const SceneUniform value = command->uniform;
    Command write = *command;
    write.kind = COMMAND_WRITE;
    write.contents = (Contents){0};
    for (uint32_t index = 0; index < linker->uniforms.count; index++) {
        const LooseUniform *uniform = &linker->uniforms.items[index];
        UniformPart part;
        if (!has_name(uniform, value.name) || !find_part(uniform, value.name, &part)) {
            continue;
        }
        if (!data_suits(uniform->module, part.type, value.data)) {
            problem_raise(linker->problem, "the values of the uniform '%s' do not suit its type",
                          value.name);
            problem_locate(linker->problem, linker->scene->path, command->line);
            return false;
        }
        if (is_opaque(part.type)) {
            set_units(linker, uniform, part, command);
        } else {
            const Contents own = spread(linker->scene, uniform, part, command);
            write.contents = own.data.size > write.contents.data.size ? own : write.contents;
        }
    }
    if (write.contents.data.size) {
        ARRAY_APPEND(linker->commands) = write;
    }
    return true;
}

static bool lower_command(UniformLinker *linker, const Command *command) {
    if (command->kind == COMMAND_UNIFORM) {
        return lower_uniform(linker, command);
    }
    ARRAY_APPEND(linker->commands) = *command;
    for (uint32_t index = 0; command->kind == COMMAND_BIND && index < linker->aliases.count;
         index++) {
        if (is_at_unit(&command->bind, &linker->aliases.items[index])) {
            follow_unit(linker, &linker->aliases.items[index], command->line);
        }
    }
    return true;
}

static bool lower_commands(UniformLinker *linker) {
    Scene *scene = linker->scene;
    const Data initial = initial_values(linker);
    if (initial.size) {
        const uint32_t buffer = scene->buffers.count;
        ARRAY_APPEND(linker->commands) =
            (Command){COMMAND_WRITE, .contents = {buffer, .data = initial}};
        ARRAY_APPEND(linker->commands) = (Command){
            COMMAND_BIND, .bind = {SCENE_ALL_STAGES, REFRACT_RESOURCE_CBUF, 0, buffer, REFRACT_NONE,
                                   .bytes = initial.size, .set = REFRACT_SET_UNIFORMS}};
    }
    uint32_t frame_start =
        scene->frame_start == REFRACT_NONE ? REFRACT_NONE : linker->commands.count;
    for (uint32_t index = 0; index < scene->commands.count; index++) {
        if (!lower_command(linker, &scene->commands.items[index])) {
            return false;
        }
        frame_start = index + 1 == scene->frame_start ? linker->commands.count : frame_start;
    }
    if (initial.size) {
        ARRAY_APPEND(scene->buffers) = (SceneBuffer){"(uniforms)", initial.size};
    }
    const CommandList old = scene->commands;
    scene->commands = linker->commands;
    linker->commands = old;
    scene->frame_start = frame_start;
    return true;
}

bool uniforms_link(Scene *scene, ImportModule *modules, Problem *problem) {
    UniformLinker linker = {.scene = scene, .problem = problem};
    for (uint32_t index = 0; index < scene->shaders.count; index++) {
        gather(&linker, &modules[index]);
    }
    const bool linked = allocate(&linker) && lower_commands(&linker);
    free(linker.uniforms.items);
    free(linker.aliases.items);
    free(linker.commands.items);
    return linked;
}
