/* A loop's phis are scalar variables, even where the vectoriser has made their values one vector.
 * This makes such variables one too, so that no iteration takes it apart and puts it together. */
#include "base/map.h"
#include "passes/passes.h"

typedef struct Bundle {
    uint32_t members[MAX_COMPONENTS]; /* variables, by component */
    uint32_t sources[MAX_COMPONENTS]; /* the components that were stored in them */
    uint32_t count;
    uint32_t variable;          /* the new one */
    Value held[MAX_COMPONENTS]; /* stored, but not yet in the new one */
    uint32_t stretch;           /* in which a later store was seen */
} Bundle;

typedef struct Bundles {
    LIST(Bundle) list; /* 0 is none */
    uint32_t *of;      /* by variable */
    bool *is_followed; /* by STORE: another to its bundle comes before anything can look */
} Bundles;

static bool is_scalar_variable(const Global *global) {
    return global->space == SPACE_VARIABLE && global->type >= TYPE_UINT &&
           global->type <= TYPE_DOUBLE;
}

static void join(const Shader *shader, Bundles *bundles, uint32_t index, uint32_t variable,
                 uint32_t source) {
    Bundle *bundle = &bundles->list.items[index];
    const Global *globals = shader->globals.items;
    if (bundle->count == MAX_COMPONENTS ||
        (bundle->count && globals[bundle->members[0]].initial != globals[variable].initial)) {
        return;
    }
    uint32_t place = bundle->count++;
    for (; place && bundle->sources[place - 1] > source; place--) {
        bundle->members[place] = bundle->members[place - 1];
        bundle->sources[place] = bundle->sources[place - 1];
    }
    bundle->members[place] = variable;
    bundle->sources[place] = source;
    bundles->of[variable] = index;
}

static uint32_t place_in(const Bundle *bundle, uint32_t variable) {
    uint32_t place = 0;
    while (bundle->members[place] != variable) {
        place++;
    }
    return place;
}

/* A key for the vector that a value is a component of, or will be; or 0. */
static uint64_t vector_of_value(const Shader *shader, const Bundles *bundles, Value value,
                                uint32_t stretch, uint32_t *component) {
    const Component source = shader_trace(shader, (Component){value, 0});
    const Node *node = &shader->nodes.items[source.value];
    const uint32_t loaded = node->operation == OP_LOAD ? bundles->of[node->immediate] : 0;
    *component = loaded ? place_in(&bundles->list.items[loaded], node->immediate) : source.index;
    if (loaded) {
        return (uint64_t)stretch << 32 | loaded;
    }
    return components_of(node->type) > 1 ? source.value : 0;
}

/* Gives whether any has several members. */
static bool find_bundles(Job *job, const Shader *shader, Bundles *bundles) {
    Map by_vector = {0};
    uint32_t open_loops = 0;
    uint32_t stretch = 0;
    bool has_found = false;
    for (Value value = 1; value < shader->nodes.count; value++) {
        const Node *node = &shader->nodes.items[value];
        stretch += node_has(node, TRAIT_CONTROL);
        open_loops += node->operation == OP_LOOP;
        open_loops -= node->operation == OP_END_LOOP;
        if (!open_loops || node->operation != OP_STORE || bundles->of[node->immediate] ||
            !is_scalar_variable(&shader->globals.items[node->immediate])) {
            continue;
        }
        uint32_t component;
        const uint64_t vector =
            vector_of_value(shader, bundles, node->operands[1], stretch, &component);
        if (vector) {
            uint32_t *index = map_entry(job, &by_vector, vector);
            if (!*index) {
                *index = bundles->list.count;
                LIST_APPEND(job, bundles->list) = (Bundle){0};
            }
            join(shader, bundles, *index, node->immediate, component);
            has_found |= bundles->list.items[*index].count > 1;
        }
    }
    map_release(job, &by_vector);
    return has_found;
}

static Bundle *bundle_accessed(const Bundles *bundles, const Node *node) {
    const bool accesses = node->operation == OP_LOAD || node->operation == OP_STORE;
    Bundle *bundle = &bundles->list.items[accesses ? bundles->of[node->immediate] : 0];
    return bundle->count > 1 ? bundle : NULL;
}

static void find_followed_stores(const Shader *shader, const Bundles *bundles) {
    uint32_t stretch = 1;
    for (Value value = shader->nodes.count; value-- > 1;) {
        const Node *node = &shader->nodes.items[value];
        Bundle *bundle = bundle_accessed(bundles, node);
        stretch += node_has(node, TRAIT_CONTROL);
        if (bundle) {
            bundles->is_followed[value] = bundle->stretch == stretch;
            bundle->stretch = node->operation == OP_STORE ? stretch : 0;
        }
    }
}

static void store_held(CodeBuilder *code, Bundle *bundle) {
    Component components[MAX_COMPONENTS];
    for (uint32_t index = 0; index < bundle->count; index++) {
        components[index] = bundle->held[index]
                                ? (Component){bundle->held[index], 0}
                                : (Component){code_load(code, bundle->variable, 0), index};
        bundle->held[index] = 0;
    }
    code_store(code, bundle->variable, 0, code_gather(code, components, bundle->count));
}

static Value visit(Rewrite *rewrite, Value old, Node node, void *data) {
    const Bundles *bundles = data;
    CodeBuilder *code = &rewrite->code;
    Bundle *bundle = bundle_accessed(bundles, &node);
    if (!bundle) {
        return code_add(code, node);
    }
    if (!bundle->variable) {
        const Global member = *code_global(code, node.immediate);
        bundle->variable =
            code_variable(code, vector_of(member.type, bundle->count), member.initial);
    }
    const uint32_t component = place_in(bundle, node.immediate);
    if (node.operation == OP_LOAD) {
        return code_component(code, code_load(code, bundle->variable, 0), component);
    }
    bundle->held[component] = node.operands[1];
    if (!bundles->is_followed[old]) {
        store_held(code, bundle);
    }
    return 0;
}

bool pack_variables(const PassContext *context, Shader *shader) {
    Job *job = context->job;
    if (!shader_has_loop(shader)) {
        return false;
    }
    Bundles bundles = {.of = JOB_ARRAY(job, uint32_t, shader->globals.count)};
    LIST_APPEND(job, bundles.list) = (Bundle){0};
    if (!find_bundles(job, shader, &bundles)) {
        return false;
    }
    bundles.is_followed = JOB_ARRAY(job, bool, shader->nodes.count);
    find_followed_stores(shader, &bundles);
    return rewrite_each(context, shader, visit, &bundles);
}
