/* The passes that follow lowering, in their order:
 *
 *   PASS(function, name, when)   the code is in FUNCTION.c
 *   WORKAROUNDS(phase, when)     those of workarounds/workarounds.inc that are passes of that phase
 *
 * Dead code is removed after lowering, and after each pass that may have left some. */

/* First, as each cast that it removes is one that keep-bits would take for a look at the bits. */
PASS(retype, "retype", IF_OPTIMISING)
/* Right results need it, so it runs at -O0 too. */
PASS(keep_bits, "keep-bits", IF_COMPILING)
/* After those two, which a mask's phis would hinder. The rest then see the code that it adds. */
PASS(lockstep, "lockstep", ALWAYS)
/* After lockstep, which takes shared memory too. */
PASS(spill_shared, "spill-shared", ALWAYS)
/* It goes by constant offsets, which reroll and the workaround uniform-branch do away with. */
PASS(trim_cbufs, "trim-cbufs", ALWAYS)
/* Before the vectoriser, which would pack across the iterations. */
PASS(reroll, "reroll", IF_OPTIMISING)
/* After all that adds a loop, and before the workaround loop-exit, which it would copy. */
PASS(unroll, "unroll", IF_COMPILING)
/* Before the vectoriser, so that it packs what they add. */
WORKAROUNDS(PHASE_SCALAR, ALWAYS)
/* After the optimisations that match scalars. */
PASS(vectorise, "vectorise", IF_OPTIMISING)
/* It goes by the vectors that the vectoriser has made. */
PASS(pack_variables, "pack-variables", IF_OPTIMISING)
/* After every optimisation, so that they see the shapes that the driver will. */
WORKAROUNDS(PHASE_VECTOR, ALWAYS)
/* After all that may add or remove an access. Linking and binding go by what it finds. */
PASS(gather_info, "gather-info", ALWAYS)

/* They compare the stages' bindings. */
WORKAROUNDS(PHASE_BOUND, AFTER_BINDING)
/* Last, as the next rebuild could see through the workarounds' disguises. */
PASS(drop_opaque, "drop-opaque", AFTER_BINDING)
