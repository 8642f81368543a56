/* The values at which operations go wrong. */
#ifndef REFRACT_FUZZ_EDGES_H
#define REFRACT_FUZZ_EDGES_H

#include "fuzz/random.h"
#include "reference/value.h"

/* A component's edge values, the most telling first. `index` wraps. */
uint32_t edge_count(Shape shape);
uint64_t edge_at(Shape shape, uint32_t index);

/* An edge value, a neighbour of one, or any other. */
uint64_t random_edge(Random *random, Shape shape);
/* A small multiple of a quarter, on which float arithmetic does not round. */
uint64_t random_tame(Random *random, uint32_t width);

#endif
