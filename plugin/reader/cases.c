#include "reader/cases.h"

typedef struct CaseSearch {
    Importer *in;
    ExitTest *is_exit;
    const void *context;
    SwitchCases cases;
    Map places; /* from a label to its case + 1, or to REFRACT_NONE once a search has seen it */
    LIST(uint32_t) pending;
} CaseSearch;

static void add_case(CaseSearch *search, uint32_t label, Atom matches) {
    Importer *in = search->in;
    uint32_t *place = map_entry(in->job, &search->places, label);
    if (*place) {
        SwitchCase *known = &search->cases.items[*place - 1];
        known->matches = EMIT(in->script, LogicalOr, known->matches, matches);
    } else {
        LIST_APPEND(in->job, search->cases) = (SwitchCase){label, .matches = matches};
        *place = search->cases.count;
    }
}

static void add_cases(CaseSearch *search) {
    Importer *in = search->in;
    Script *script = in->script;
    const DataType *type = value_at(in, 1).type;
    const uint32_t words = type->size[IN_WORDS];
    EXPECT(in, type->kind == SpvOpTypeInt, "a selector must be an integer");
    Atom any = atom_bool(script, false);
    for (uint32_t index = 3; index < in->now.count; index += words + 1) {
        const Atom literal[] = {atom_word(script, word_at(in, index)),
                                words > 1 ? atom_word(script, word_at(in, index + 1)) : 0};
        const Atom matches = apply_binary(in, SpvOpIEqual, type, atom_at(in, 1),
                                          scalar_from_words(in, type, literal));
        any = EMIT(script, LogicalOr, any, matches);
        add_case(search, label_at(in, index + words), matches);
    }
    add_case(search, label_at(in, 2), EMIT(script, LogicalNot, any));
}

static void visit_successor(CaseSearch *search, SwitchCase *own, uint32_t label) {
    Importer *in = search->in;
    if (!label || label == own->label || search->is_exit(search->context, label)) {
        return;
    }
    uint32_t *place = map_entry(in->job, &search->places, label);
    if (!*place) {
        *place = REFRACT_NONE;
        LIST_APPEND(in->job, search->pending) = label;
    } else if (*place != REFRACT_NONE && own->next != &search->cases.items[*place - 1]) {
        SwitchCase *next = &search->cases.items[*place - 1];
        EXPECT(in, !own->next && !next->follows_another,
               "a case can fall through to only one, and from only one");
        own->next = next;
        next->follows_another = true;
    }
}

/* Neither the order of the operands nor that of the blocks says where the default belongs. */
static void find_fall_through(CaseSearch *search, SwitchCase *own) {
    Importer *in = search->in;
    LIST_APPEND(in->job, search->pending) = own->label;
    while (search->pending.count) {
        const Definition *block = definition_of(in, search->pending.items[--search->pending.count]);
        script_spend(in->script, 1);
        for (uint32_t side = 0; block->meaning == MEANS_LABEL && side < 2; side++) {
            visit_successor(search, own, block->block.successors[side]);
        }
    }
}

SwitchCases switch_cases(Importer *in, ExitTest *is_exit, const void *context) {
    CaseSearch search = {in, is_exit, .context = context};
    add_cases(&search);
    for (uint32_t index = 0; index < search.cases.count; index++) {
        if (!is_exit(context, search.cases.items[index].label)) {
            find_fall_through(&search, &search.cases.items[index]);
        }
    }
    map_release(in->job, &search.places);
    return search.cases;
}
