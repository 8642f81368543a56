/* One walk over the nodes. Core code is in SSA form and structured, so each is spelled in place. */

#include "backends/spirv/emitter.h"
#include "ir/names.h"

static Id call(SpirvEmitter *emitter, const Node *node) {
    const Callee *callee = &emitter->callees[node->immediate];
    Id operands[1 + NODE_OPERANDS] = {callee->function};
    for (uint32_t index = 0; index < node->count; index++) {
        const Id argument = id_of(emitter, node->operands[index]);
        if (callee->variables[index]) {
            perform(emitter, SpvOpStore, WORDS(callee->variables[index], argument));
        }
        operands[1 + index] = callee->variables[index] ? callee->variables[index] : argument;
    }
    return compute(emitter, SpvOpFunctionCall, node->type, (Words){operands, 1U + node->count});
}

static Id spell(SpirvEmitter *emitter, const Node *node) {
    switch ((Operation)node->operation) {
    case OP_NOTHING:
    case OP_CONSTANT: return 0;
    case OP_COPY:
    case OP_BITCAST:
    case OP_CONSTRUCT:
    case OP_SWIZZLE:
    case OP_INDEX:
    case OP_SELECT:
    case OP_CONVERT: return spirv_move(emitter, node);
    case OP_CALL: return call(emitter, node);
    case OP_READ:
    case OP_INTERPOLATE:
    case OP_LOAD:
    case OP_STORE:
    case OP_LENGTH:
    case OP_ATOMIC_ADD:
    case OP_ATOMIC_MINIMUM:
    case OP_ATOMIC_MAXIMUM:
    case OP_ATOMIC_AND:
    case OP_ATOMIC_OR:
    case OP_ATOMIC_XOR:
    case OP_ATOMIC_EXCHANGE:
    case OP_ATOMIC_COMPARE_EXCHANGE: return spirv_access(emitter, node);
    case OP_SAMPLE:
    case OP_SAMPLE_LEVEL:
    case OP_SAMPLE_GRADIENT:
    case OP_GATHER:
    case OP_FETCH: return spirv_lookup(emitter, node);
    case OP_SIZE:
    case OP_LEVELS:
    case OP_SAMPLES:
    case OP_QUERY_LEVEL: return spirv_query(emitter, node);
    case OP_BALLOT:
    case OP_VOTE_ALL:
    case OP_VOTE_ANY:
    case OP_SHUFFLE:
    case OP_READ_LANE:
    case OP_DEMOTE:
    case OP_BARRIER:
    case OP_WARP_BARRIER:
    case OP_WORKGROUP_FENCE:
    case OP_DEVICE_FENCE:
    case OP_EMIT_VERTEX:
    case OP_END_PRIMITIVE: return spirv_group(emitter, node);
    case OP_IF:
    case OP_ELSE:
    case OP_END_IF:
    case OP_YIELD:
    case OP_PHI:
    case OP_LOOP:
    case OP_BREAK:
    case OP_END_LOOP:
    case OP_RETURN:
    case OP_DISCARD: return spirv_flow(emitter, node);
    default: return spirv_arithmetic(emitter, node);
    }
}

/* The line of the IR that was cited last. The file is called after the stage, as a module's own
 * name must not shape its code. */
typedef struct Citation {
    Id file;
    uint32_t line;
} Citation;

static void cite(SpirvEmitter *emitter, Citation *citation, const Node *node) {
    if (node_has(node, TRAIT_CONTROL)) {
        citation->line = 0; /* a citation ends with its block */
    } else if (node->operation > OP_CONSTANT && node->operation != OP_YIELD &&
               node->operation != OP_PHI &&
               node->source < emitter->shader->body->instruction_count) {
        const uint32_t line = body_place(emitter->shader->body, node->source).line;
        if (line && line != citation->line) {
            perform(emitter, SpvOpLine, WORDS(citation->file, line, 0));
            citation->line = line;
        }
    }
}

static void spell_all(SpirvEmitter *emitter, Id file) {
    Citation citation = {.file = file};
    const Node *end = emitter->nodes + emitter->shader->nodes.count;
    for (const Node *node = emitter->nodes; node < end;) {
        if (file) {
            cite(emitter, &citation, node);
        }
        const Id result = spell(emitter, node);
        emitter->values[node - emitter->nodes] = result;
        node = emitter->flow.block ? node + 1 : spirv_scope_end(emitter, node);
    }
    if (emitter->flow.block) {
        perform(emitter, SpvOpReturn, NO_WORDS);
    }
    perform(emitter, SpvOpFunctionEnd, NO_WORDS);
}

static Id begin_main(SpirvEmitter *emitter) {
    Writer *writer = emitter->writer;
    const Id nothing = spirv_type(writer, TYPE_VOID);
    const Id signature = spirv_declare(writer, SpvOpTypeFunction, 0, WORDS(nothing));
    const Id function = spirv_add_result(writer, SECTION_VARIABLES, SpvOpFunction, nothing,
                                         WORDS(SpvFunctionControlMaskNone, signature));
    emitter->flow.block = spirv_new_id(writer);
    spirv_add(writer, SECTION_VARIABLES, SpvOpLabel, WORDS(emitter->flow.block));
    return function;
}

void spirv_emit(const Shader *shader, const EmitOptions *options, Text *text) {
    enum { USUAL_WORDS_A_NODE = 5 };
    Job *job = text->job;
    Writer writer = {.job = job, .stage = shader->stage, .workarounds = options->workarounds};
    SpirvEmitter emitter = {
        .writer = &writer,
        .shader = shader,
        .options = options,
        .stage = shader->stage,
        .nodes = shader->nodes.items,
        .values = JOB_ARRAY(job, Id, shader->nodes.count),
        .variables = JOB_ARRAY(job, Variable, shader->globals.count),
    };
    spirv_reserve(&writer, SECTION_CODE, shader->nodes.count * USUAL_WORDS_A_NODE);
    spirv_require(&writer, SpvCapabilityShader);

    const Id entry_point = begin_main(&emitter);
    Id file = 0;
    if (options->annotate) {
        file = spirv_new_id(&writer);
        spirv_add_string(&writer, SECTION_NAMES, SpvOpString, WORDS(file),
                         name_of(REFRACT_NAMES_STAGE, emitter.stage), NO_WORDS);
        spirv_name(&writer, entry_point, "main");
    }
    spirv_declare_resources(&emitter);
    spirv_declare_interface(&emitter, entry_point);
    spirv_declare_modes(&emitter, entry_point);
    if (shader->routines) {
        spirv_link(&writer, shader->routines, options->annotate, emitter.callees);
    }
    spell_all(&emitter, file);
    spirv_define_selectors(&emitter);

    LIST_RELEASE(job, emitter.flow.constructs);
    JOB_RELEASE_ARRAY(job, emitter.variables, shader->globals.count);
    JOB_RELEASE_ARRAY(job, emitter.values, shader->nodes.count);
    spirv_finish(&writer, text);
}
