/* What only scenes of other people's shaders have: SPIR-V, and the names in GLSL. */
#include "scene/parser.h"

#include <string.h>

static void take_constants(Parser *parser, refract_spirv_info *spirv) {
    const char *option = take_option(parser, "specialise");
    if (!option) {
        return;
    }
    const size_t length = strlen(option);
    char *list = memcpy(parser_allocate(parser, length + 2), option, length);
    refract_specialisation *constants =
        parser_allocate(parser, (length / 2 + 1) * sizeof *constants);
    spirv->specialisations = constants;
    while (*list) {
        char *item = list;
        list += strcspn(list, ",");
        *list++ = 0;
        if (!word_to_specialisation(item, &constants[spirv->specialisation_count++])) {
            parser_fail(parser, "expected ID=VALUE, such as 3=1 or 4=0.5, not '%.60s'", item);
        }
    }
}

void parse_spirv(Parser *parser) {
    static const char *const clients[] = {"vulkan", "opengl"};
    SceneShader shader = begin_shader(parser, LANGUAGE_SPIRV, 1);
    const Data code = take_hex(parser);
    shader.spirv = (refract_spirv_info){
        .size = sizeof shader.spirv,
        .flags = option_keyword(parser, "client", KEYWORDS(clients), 0) * REFRACT_SPIRV_OPENGL,
        .code = code.bytes,
        .code_bytes = code.size,
    };
    shader.spirv.entry_point = take_option(parser, "entry");
    take_constants(parser, &shader.spirv);
    add_shader(parser, shader);
}

void parse_uniform(Parser *parser) {
    Command *command = add_command(parser, COMMAND_UNIFORM);
    SceneUniform *uniform = &command->uniform;
    uniform->name = take_word(parser, "name");
    if (!take_live(parser, command, &uniform->data)) {
        uniform->data = take_data(parser, false);
    }
}

void parse_location(Parser *parser) {
    SceneLocation place = {.name = take_word(parser, "name"), .line = parser->line};
    place.location = take_number(parser, "location", 0, REFRACT_MAX_GENERICS - 1);
    ARRAY_APPEND(parser->scene->locations) = place;
}

/* GL cannot tell a misspelt name from one that the compiler has dropped, so the text must. */
static void check_name(Parser *parser, const char *name, uint32_t line) {
    const Scene *scene = parser->scene;
    const size_t length = strcspn(name, ".[");
    for (uint32_t index = 0; scene->plain_glsl && index < scene->shaders.count; index++) {
        if (identifier_find(scene->shaders.items[index].text, name, length)) {
            return;
        }
    }
    parser->line = line;
    parser_fail(parser, "no 'glsl' block has the name '%.60s'", name);
}

void check_names(Parser *parser) {
    const Scene *scene = parser->scene;
    for (uint32_t index = 0; index < scene->locations.count; index++) {
        check_name(parser, scene->locations.items[index].name, scene->locations.items[index].line);
    }
    for (uint32_t index = 0; index < scene->commands.count; index++) {
        const Command *command = &scene->commands.items[index];
        if (command->kind == COMMAND_UNIFORM) {
            check_name(parser, command->uniform.name, command->line);
        }
    }
}
