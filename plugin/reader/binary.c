/* Words, instructions, ids and decorations. */
#include "reader/importer.h"

enum { HEADER_WORDS = 5, LATEST_VERSION = 0x10600, MAX_BOUND = 4194303 };

void binary_open(Importer *in) {
    const uint64_t bytes = in->info->code_bytes;
    if (bytes > MAX_TEXT_BYTES) {
        job_fail(in->job, REFRACT_ERROR_LIMIT, "SPIR-V has at most %d bytes", MAX_TEXT_BYTES);
    }
    EXPECT(in, bytes >= HEADER_WORDS * sizeof(uint32_t), "%u bytes are too few for SPIR-V's header",
           (uint32_t)bytes);
    uint32_t *words = memcpy(job_allocate(in->job, (size_t)bytes), in->info->code, (size_t)bytes);
    in->words = words;
    in->word_count = (uint32_t)(bytes / sizeof *words);
    const bool is_swapped = words[0] == __builtin_bswap32(SpvMagicNumber);
    for (uint32_t index = 0; is_swapped && index < in->word_count; index++) {
        words[index] = __builtin_bswap32(words[index]);
    }
    EXPECT(in, words[0] == SpvMagicNumber, "this is not SPIR-V: it lacks the magic number");
    in->script->provenance.word = in->word_count;
    EXPECT(in, bytes % sizeof *words == 0, "the module ends inside a word");
    in->script->provenance.word = 1;
    if (words[1] < 0x10000 || words[1] > LATEST_VERSION) {
        DECLINE(in, "SPIR-V version", "the version is %u.%u; Refract reads 1.0 to 1.6",
                words[1] >> 16, words[1] >> 8 & 0xff);
    }
    in->script->provenance.word = 3;
    in->bound = words[3];
    EXPECT(in, in->bound <= MAX_BOUND, "the bound on ids is over %d", MAX_BOUND);
    in->ids = JOB_ARRAY(in->job, Definition *, in->bound);
    in->now = (SpirvInstruction){words, HEADER_WORDS, SpvOpNop};
}

void go_to(Importer *in, uint32_t word) {
    const uint32_t first = in->words[word];
    in->now =
        (SpirvInstruction){in->words + word, first >> SpvWordCountShift, first & SpvOpCodeMask};
    in->script->provenance.word = word;
    EXPECT(in, in->now.count, "an instruction has a length of 0");
    EXPECT(in, in->now.count <= in->word_count - word, "Op%s runs past the end of the module",
           enumerant_name(ENUMERATION_Op, in->now.opcode));
    script_spend(in->script, 1 + in->now.count / 16);
}

bool go_on(Importer *in) {
    const uint32_t next = word_in_hand(in) + in->now.count;
    if (next < in->word_count) {
        go_to(in, next);
    }
    return next < in->word_count;
}

uint32_t word_at(const Importer *in, uint32_t index) {
    EXPECT(in, index < in->now.count, "Op%s has too few operands",
           enumerant_name(ENUMERATION_Op, in->now.opcode));
    return in->now.words[index];
}

const char *string_at(const Importer *in, uint32_t index, uint32_t *next) {
    uint32_t end = index;
    while (word_at(in, end++) >> 24) {
    }
    char *string = job_allocate(in->job, (size_t)4 * (end - index));
    for (uint32_t byte = 0; byte < 4 * (end - index); byte++) {
        string[byte] = (char)(in->now.words[index + byte / 4] >> byte % 4 * 8);
    }
    if (next) {
        *next = end;
    }
    return string;
}

Definition *definition_of(Importer *in, uint32_t id) {
    EXPECT(in, id && id < in->bound, "the id %u is 0, or not below the bound of %u", id, in->bound);
    if (!in->ids[id]) {
        in->ids[id] = JOB_ARRAY(in->job, Definition, 1);
    }
    return in->ids[id];
}

Definition *definition_at(Importer *in, uint32_t index, Meaning meaning) {
    static const char *const names[] = {
        [MEANS_NOTHING] = "undefined here",
        [MEANS_TYPE] = "a type",
        [MEANS_VALUE] = "a value",
        [MEANS_POINTER] = "a pointer, an image or a sampler",
        [MEANS_VARIABLE] = "a variable",
        [MEANS_TEXEL] = "a pointer to a texel",
        [MEANS_LABEL] = "a label",
        [MEANS_FUNCTION] = "a function",
        [MEANS_IMPORT] = "an instruction set",
    };
    Definition *definition = definition_of(in, word_at(in, index));
    EXPECT(in, definition->meaning == meaning, "%%%u is %s, where Op%s takes %s",
           in->now.words[index], names[definition->meaning],
           enumerant_name(ENUMERATION_Op, in->now.opcode), names[meaning]);
    return definition;
}

uint32_t label_at(Importer *in, uint32_t index) {
    definition_at(in, index, MEANS_LABEL);
    return word_at(in, index);
}

Definition *define(Importer *in, uint32_t index, Meaning meaning) {
    Definition *definition = definition_of(in, word_at(in, index));
    EXPECT(in, !definition->word || definition->word == word_in_hand(in),
           "%%%u is already defined, at word %u", in->now.words[index], definition->word);
    definition->meaning = meaning;
    definition->word = word_in_hand(in);
    return definition;
}

static uint64_t decoration_key(uint32_t id, uint32_t member, uint32_t decoration) {
    return (uint64_t)id << 32 | (member & 0xffff) << 16 | (decoration & 0xffff);
}

/* `decoration` is its place in the instruction in hand. One with no operand gets its own number. */
static void decorate(Importer *in, uint32_t id, uint32_t member, uint32_t decoration) {
    definition_of(in, id);
    in->has_invariants |= word_at(in, decoration) == SpvDecorationInvariant;
    in->has_precise_results |= word_at(in, decoration) == SpvDecorationNoContraction;
    *map_entry(in->job, &in->decorations, decoration_key(id, member, word_at(in, decoration))) =
        word_in_hand(in) + decoration + (decoration + 1 < in->now.count);
}

/* A group's own decorations come before it. */
static void decorate_as(Importer *in, uint32_t group, uint32_t id, uint32_t member) {
    const uint32_t here = word_in_hand(in);
    for (go_to(in, HEADER_WORDS); word_in_hand(in) != here; go_on(in)) {
        if (in->now.opcode == SpvOpDecorate && word_at(in, 1) == group) {
            decorate(in, id, member, 2);
        }
    }
}

void read_decoration(Importer *in) {
    const bool has_members = in->now.opcode == SpvOpGroupMemberDecorate;
    if (in->now.opcode == SpvOpDecorate) {
        decorate(in, word_at(in, 1), NO_MEMBER, 2);
    } else if (in->now.opcode == SpvOpMemberDecorate) {
        decorate(in, word_at(in, 1), word_at(in, 2), 3);
    } else {
        for (uint32_t index = 2; index < in->now.count; index += has_members ? 2 : 1) {
            decorate_as(in, word_at(in, 1), word_at(in, index),
                        has_members ? word_at(in, index + 1) : NO_MEMBER);
        }
    }
}

bool has_decoration(const Importer *in, uint32_t id, uint32_t member, SpvDecoration decoration) {
    return map_find(&in->decorations, decoration_key(id, member, decoration));
}

uint32_t decoration_or(const Importer *in, uint32_t id, uint32_t member, SpvDecoration decoration,
                       uint32_t otherwise) {
    const uint32_t word = map_find(&in->decorations, decoration_key(id, member, decoration));
    return word ? in->words[word] : otherwise;
}
