/* Every workaround for a driver bug:
 *
 *   WORKAROUND(identifier, setting, code, detection, back ends, harm,
 *              the bug, the workaround, the drivers that have it)
 *
 * Saved profiles hold the settings, so those never change. The other columns:
 *
 * code
 *   PASS(function, phase)           FUNCTION.c is a pass. Those of one phase run in this order.
 *   RULE(function, operation...)    FUNCTION.c is a rule of the builder's, for those operations.
 *   IN_LOWERING, IN_PASS, IN_EMITTER, IN_LINKING, AT_RUN_TIME
 *                                   It changes a choice that is made there, with one `if`.
 *   BUILT_IN                        Refract cannot emit the plain form, so there is no switch.
 * detection
 *   PROBED(program)                 It is off unless the probe in that program finds the bug.
 *   ON_UNLESS_PROBED(program)       It does no harm, so it is on unless the probe clears the driver.
 *   LISTED(why there is no probe)   profile/known_drivers.c turns it on.
 *   ALWAYS                          It costs little, and no small probe could clear an optimiser.
 * harm
 *   What the bug does: MISCOMPILES, FAILS_TO_BUILD, STALLS the host, CRASHES it, or HANGS the GPU. */

/* ---- Arithmetic ---- */

WORKAROUND(NAN_MIN_MAX, "nan-min-max", IN_LOWERING, ON_UNLESS_PROBED(VALUES), BOTH, MISCOMPILES,
           "min or max of a number and NaN is not the number",
           "Each operand that may be NaN is tested.", "none seen")
WORKAROUND(NAN_SATURATE, "nan-saturate", IN_LOWERING, ON_UNLESS_PROBED(VALUES), BOTH, MISCOMPILES,
           "NaN clamped to 0..1 is not 0", "The operand is tested.", "none seen")
WORKAROUND(FLOAT_TO_INT, "float-to-int", IN_LOWERING, ON_UNLESS_PROBED(VALUES), BOTH, MISCOMPILES,
           "conversion of a float to an integer does not saturate, or NaN is not 0",
           "The float is clamped and tested.", "llvmpipe 22, zink")
WORKAROUND(FOLDED_CONSTANTS, "folded-constants", IN_LOWERING, ALWAYS, BOTH, MISCOMPILES,
           "min, max, clamp and conversions go wrong on an operand that the compiler has worked out",
           "An operand that may be constant always gets the tests.", "Mesa 26, NVIDIA")
WORKAROUND(MIN_MAX_SATURATE, "min-max-saturate", IN_LOWERING, ALWAYS, BOTH, MISCOMPILES,
           "max(min(x, 1), 0) becomes a saturation, which is 0 for NaN",
           "A minimum with 1, or a maximum with -1, tests for NaN.", "Mesa, NVIDIA")
WORKAROUND(DROPPED_BOUND, "dropped-bound", IN_LOWERING, ALWAYS, BOTH, MISCOMPILES,
           "a bound that no number reaches is dropped, and NaN gets through",
           "Such a minimum, maximum or saturation tests for NaN.", "NVIDIA")
WORKAROUND(REORDERED_BOUNDS, "reordered-bounds", RULE(reordered_bounds, OP_MINIMUM, OP_MAXIMUM),
           ALWAYS, BOTH, MISCOMPILES,
           "when a bound that is never reached is dropped, the others are reordered",
           "Refract drops that bound itself.", "NVIDIA")
WORKAROUND(NEGATED_SATURATE, "negated-saturate", IN_LOWERING, ALWAYS, BOTH, MISCOMPILES,
           "a negation is moved past a saturation, which changes the result for NaN",
           "A saturation of a negation tests for NaN.", "NVIDIA")
WORKAROUND(ZERO_PRODUCT, "zero-product", IN_LOWERING, ON_UNLESS_PROBED(VALUES), BOTH, MISCOMPILES,
           "a precise product of infinity and a zero that the compiler has worked out is 0",
           "A factor that the compiler might prove zero is made to depend on the other. It is always on in "
           "SPIR-V, whose `NoContraction` promises nothing about NaN.",
           "llvmpipe 22, zink, NVIDIA")
WORKAROUND(CONSTANT_ZERO_PRODUCT, "constant-zero-product", IN_LOWERING, ALWAYS, BOTH, MISCOMPILES,
           "a precise product of infinity and a literal zero is 0",
           "The other factor's size chooses between 0 and NaN.", "llvmpipe 22, zink, NVIDIA")
WORKAROUND(SELF_SUBTRACTION, "self-subtraction", IN_LOWERING, ALWAYS, BOTH, MISCOMPILES,
           "a precise x - x is 0 for infinity and NaN too",
           "The operand's size chooses between 0 and NaN.", "NVIDIA")
WORKAROUND(FAST_MATH, "fast-math", IN_EMITTER, PROBED(VALUES), GLSL, MISCOMPILES,
           "precise arithmetic is reordered or fused",
           "The shader has `#pragma optionNV(fastmath off)`.", "reported on NVIDIA")
WORKAROUND(LESS_OR_GREATER, "less-or-greater", RULE(less_or_greater, OP_OR), ALWAYS, BOTH,
           MISCOMPILES, "a < b or b < a becomes a != b, which is true for NaN",
           "It is written as `a != b` with a test for NaN.", "Mesa 26")
WORKAROUND(DECIDED_COMPARISON, "decided-comparison",
           RULE(decided_comparison, OP_LESS, OP_LESS_EQUAL), ALWAYS, BOTH, MISCOMPILES,
           "a comparison that holds for all numbers is taken to hold for NaN",
           "It is written as a test for NaN.", "Mesa 26")
WORKAROUND(NEGATED_FACTOR, "negated-factor", RULE(negated_factor, OP_MULTIPLY),
           LISTED("only time shows it"), BOTH, STALLS,
           "a negated factor can make a chain of precise products take exponential time to compile",
           "The product is negated instead.", "Mesa, up to 25")
WORKAROUND(DOUBLE_ROUNDING, "double-rounding", IN_LOWERING, ALWAYS, BOTH, MISCOMPILES,
           "roundEven and trunc of a double are wrong near 2^52",
           "Doubles are rounded in integers.", "Mesa")
WORKAROUND(EMULATED_DOUBLES, "emulated-doubles", IN_LOWERING, LISTED("the results are right"), BOTH,
           FAILS_TO_BUILD, "doubles are emulated, and a few hundred take minutes to compile",
           "`exact` computes a fused multiply-add of floats in integers.",
           "Intel from Ice Lake; on for all")
WORKAROUND(HALF_TO_DOUBLE, "half-to-double", IN_LOWERING, ALWAYS, BOTH, MISCOMPILES,
           "a half that becomes a float and then a double is read as a float's bits",
           "A module that makes doubles of floats unpacks its halves in integers.", "NVIDIA")
WORKAROUND(NEGATED_TO_DOUBLE, "negated-to-double", IN_LOWERING, ALWAYS, BOTH, FAILS_TO_BUILD,
           "conversion of a negated integer to a double does not link",
           "An integer becomes a double 16 bits at a time.", "NVIDIA")
WORKAROUND(UNSIGNED_FIELD, "unsigned-field", IN_LOWERING, ALWAYS, BOTH, MISCOMPILES,
           "a sign-extended bit field is converted to a float as signed, even after a cast",
           "It is converted 16 bits at a time.", "NVIDIA")
WORKAROUND(INTEGER_ABS, "integer-abs", IN_LOWERING, ALWAYS, BOTH, MISCOMPILES,
           "abs of an int is taken never to be negative, and to stay signed after a cast",
           "It is written as a select.", "NVIDIA")
WORKAROUND(LOST_SIGNEDNESS, "lost-signedness", IN_LOWERING, ALWAYS, BOTH, MISCOMPILES,
           "the int that bitCount or findMSB gives for a uint is taken to be a uint",
           "Both are given an int.", "NVIDIA")
WORKAROUND(TOP_BIT_OF_CONVERSION, "top-bit-of-conversion", IN_LOWERING, ALWAYS, BOTH, MISCOMPILES,
           "findMSB of a negative int that has been a float is that of its magnitude",
           "A negative operand is complemented first.", "Mesa 26")
WORKAROUND(HALF_SWAP, "half-swap", IN_LOWERING, PROBED(VALUES), BOTH, MISCOMPILES,
           "halves swapped by extract, shift and add come out wrong",
           "The add becomes an or, at `-O0` too.", "reported on NVIDIA")
WORKAROUND(EXTENDED_MULTIPLY, "extended-multiply", BUILT_IN, ALWAYS, BOTH, MISCOMPILES,
           "umulExtended of constants is folded to zero",
           "The routines of `exact` multiply 16 bits at a time.", "Mesa 22")

/* ---- Inputs, outputs and control flow ---- */

WORKAROUND(COMPONENT_INDEXING, "component-indexing", RULE(component_indexing, OP_INDEX),
           PROBED(VALUES), BOTH, MISCOMPILES,
           "a run-time index into a cbuf vector reads the wrong component",
           "Selects pick the component.", "reported on AMD")
WORKAROUND(ID_CAST, "id-cast", IN_LOWERING, PROBED(DRAWING), BOTH, MISCOMPILES,
           "an ID cast to float bits and back reads 0", "The casts cancel, at `-O0` too.",
           "reported on NVIDIA 495 and later")
WORKAROUND(BOOL_COPY, "bool-copy", IN_EMITTER, LISTED("no small shader is known to show it"), GLSL,
           MISCOMPILES, "copies of a bool are optimised wrongly",
           "A copy is written as `b ? true : false`.", "reported on NVIDIA 495 and later")
WORKAROUND(FRONT_FACING, "front-facing", IN_LOWERING, PROBED(DRAWING), BOTH, MISCOMPILES,
           "gl_FrontFacing is inverted in some spellings", "It goes through a float and an int.",
           "reported on Intel on Windows")
WORKAROUND(DISCARD_VARYINGS, "discard-varyings", IN_LOWERING, PROBED(DRAWING), BOTH, MISCOMPILES,
           "varyings are wrong near a discard",
           "The invocation runs on with its writes masked, and discards at the end.",
           "reported on AMD")
WORKAROUND(SPLIT_VARYINGS, "split-varyings", IN_LINKING, PROBED(DRAWING), BOTH,
           FAILS_TO_BUILD, "outputs that share a location fail to link",
           "Each output has a location of its own, even where `varyings` then runs out.", "reported on Intel on Windows")
WORKAROUND(BUILT_IN_FEEDBACK, "built-in-feedback", IN_LOWERING,
           LISTED("probes leave transform feedback alone"), GLSL, MISCOMPILES,
           "xfb_offset is ignored in gl_PerVertex",
           "A captured built-in has an output of its own, even where `varyings` then runs out.",
           "Mesa")
WORKAROUND(GEOMETRY_UNIFORM_INDEX, "geometry-uniform-index", IN_LOWERING, ALWAYS, BOTH, MISCOMPILES,
           "a geometry shader's input is misread at an index that all lanes share",
           "Each vertex is read by a constant, and selects pick one.", "llvmpipe 26")
WORKAROUND(REDECLARED_LAYER, "redeclared-layer", IN_LINKING, ALWAYS, BOTH, FAILS_TO_BUILD,
           "drivers disagree on whether gl_PerVertex holds the layer and the viewports",
           "A pipeline that sets them before the geometry stage is linked, even if it asks to be "
           "separable.", "Mesa")
WORKAROUND(UNREAD_LENGTH, "unread-length", IN_LOWERING, LISTED("a probe reads all its buffers"), BOTH,
           MISCOMPILES, "a storage block that is neither read nor written has the length 0",
           "It gets a read that never runs.", "NVIDIA")
WORKAROUND(TESS_COORD_BITS, "tess-coord-bits", IN_LOWERING, LISTED("it ends the process"), BOTH,
           CRASHES, "an integer operation on the bits of gl_TessCoord ends the process",
           "Its minimum with 1 is used.", "radeonsi 22; on up to 24")
WORKAROUND(EMPTY_PATCH, "empty-patch", IN_LOWERING, LISTED("it ends the process"), BOTH, CRASHES,
           "with no control shader, a vertex shader that is left with no outputs may end the process",
           "Each stage's position is made to depend on that of the stage before.",
           "radeonsi 22 and 25 with LLVM")
WORKAROUND(SHADOW_LOD_QUERY, "shadow-lod-query", IN_LOWERING, LISTED("it ends the process"), GLSL,
           CRASHES, "textureQueryLod of a shadow sampler ends the process",
           "A plain sampler at the same unit is asked. The interpreter declines the stage.",
           "radeonsi 25 on Polaris and Vega; on from 23")
WORKAROUND(SPARSE_SHADOW, "sparse-shadow", IN_LOWERING, LISTED("it ends the process"), BOTH, CRASHES,
           "the residency of a shadow lookup ends the process",
           "A plain sampler at the same unit is asked.", "radeonsi 25 with LLVM; on from 23")
WORKAROUND(BARRIER_AFTER_RETURN, "barrier-after-return", IN_LOWERING, LISTED("it hangs"), BOTH,
           HANGS, "a barrier after a conditional return hangs",
           "An invocation that returns runs on, masked, to the last barrier.", "reported on Intel")
WORKAROUND(VARYING_SUBGROUPS, "varying-subgroups", IN_LOWERING,
           LISTED("no probe shows the width of another shader"), BOTH, MISCOMPILES,
           "a shader may run with narrower subgroups than the driver reports",
           "A compute shader's warps are emulated.", "Intel")
WORKAROUND(UNROLLED_AGAIN, "unrolled-again", IN_PASS, LISTED("only time shows it"), BOTH, STALLS,
           "a loop that Refract has rolled up is unrolled again, and compiles slowly",
           "Its counter is hidden from the compiler, unless it is short and looks up constants. "
           "No loop is counted in its head.",
           "llvmpipe, iris")
WORKAROUND(LOCAL_TABLES, "local-tables", IN_EMITTER, LISTED("only time shows it"), GLSL, STALLS,
           "each invocation copies a constant array to local memory before it indexes it",
           "A fragment shader's are uniforms with initial values.", "NVIDIA")

/* ---- Textures ---- */

WORKAROUND(GATHER_ROUNDING, "gather-rounding", IN_LOWERING, PROBED(VALUES), BOTH, MISCOMPILES,
           "a gather between texels picks another four than the guest",
           "1/512 of a texel is added to the coordinate.", "llvmpipe, zink; reported on AMD and Intel")
WORKAROUND(CUBE_LOD, "cube-lod", IN_LOWERING, ON_UNLESS_PROBED(DRAWING), BOTH, MISCOMPILES,
           "the level of detail that is queried of a cube ignores the direction's z",
           "It is worked out from gradients.", "Mesa")
WORKAROUND(CUBE_GRADIENT, "cube-gradient", IN_LOWERING, ALWAYS, BOTH, MISCOMPILES,
           "a gradient on a cube gives the wrong level where it reaches another face",
           "The lookup takes the level that the gradients give, and so has no anisotropy.",
           "NVIDIA")
WORKAROUND(SIZE_BY_LANE, "size-by-lane", RULE(size_by_lane, OP_SIZE), ALWAYS, BOTH, MISCOMPILES,
           "textureSize takes the first lane's level for all lanes",
           "The size of level 0 is shifted.", "llvmpipe 22, zink")

/* ---- Passes ---- */

WORKAROUND(FTOU, "ftou", PASS(ftou, PHASE_SCALAR), PROBED(VALUES), BOTH, MISCOMPILES,
           "floatBitsToUint of a float cbuf member changes the bits",
           "A cbuf whose bits matter is declared as integers.", "reported on NVIDIA 495 and later")
WORKAROUND(NEGATION, "negation", PASS(negation, PHASE_SCALAR), PROBED(VALUES), BOTH, MISCOMPILES,
           "a unary minus is dropped", "The sign bit is flipped in integers.",
           "reported on NVIDIA 495 and later")
WORKAROUND(HELPER_LOAD, "helper-load", PASS(helper_load, PHASE_SCALAR), PROBED(DRAWING), BOTH,
           MISCOMPILES, "a helper invocation reads 0 from storage",
           "Where a derivative depends on the load, the quad's other lanes load for the helper.",
           "llvmpipe 22, zink")
WORKAROUND(HELPER_LOOP, "helper-loop", PASS(helper_loop, PHASE_SCALAR), PROBED(DRAWING), BOTH,
           MISCOMPILES, "a loop ends when only helper invocations are left in it",
           "Where a derivative depends on the loop, the quad's other lanes wait in it.",
           "llvmpipe 26")
WORKAROUND(DUPLICATE_VARYINGS, "duplicate-varyings", PASS(duplicate_varyings, PHASE_VECTOR),
           LISTED("only a linked program has it"), BOTH, MISCOMPILES,
           "varyings with equal values go wrong if one is interpolated explicitly",
           "Each component is disguised differently.", "Mesa 22")
WORKAROUND(LOAD_PAST_BARRIER, "load-past-barrier", PASS(load_past_barrier, PHASE_VECTOR),
           LISTED("only a race between subgroups shows it"), GLSL, MISCOMPILES,
           "a load is moved past barrier(), to its use", "A memory barrier comes before each.",
           "Mesa")
WORKAROUND(PATCH_SWAP, "patch-swap", PASS(patch_swap, PHASE_SCALAR),
           LISTED("probes do not tessellate"), BOTH, MISCOMPILES,
           "two patch components that are given the same values in another order are merged",
           "The values of a component that is written more than once are hidden from the compiler.",
           "Mesa 26; on from 24")
WORKAROUND(MOVED_COMPONENT, "moved-component", PASS(moved_component, PHASE_VECTOR), ALWAYS, BOTH,
           MISCOMPILES, "vec3(b, t.xx) is miscompiled where t is vec3(a, b, b) times constants",
           "The component that moves is computed again as a scalar.", "NVIDIA")
WORKAROUND(LOOP_EXIT, "loop-exit", PASS(loop_exit, PHASE_VECTOR), PROBED(VALUES), BOTH, MISCOMPILES,
           "a lane that leaves a loop early gets the values of later iterations",
           "Such a loop gets a second exit, which is never taken. Its cost grows with the depth of nesting.", "llvmpipe 22, zink")
WORKAROUND(ZERO_CHOICE, "zero-choice", PASS(zero_choice, PHASE_VECTOR), ON_UNLESS_PROBED(VALUES),
           BOTH, MISCOMPILES,
           "a choice between the bits of 0 and -1.0, or of -0 and 1.0, gives the other zero",
           "Those constants are hidden from the compiler, as is what it might fold to them.",
           "llvmpipe 22, zink")
WORKAROUND(UNIFORM_BRANCH, "uniform-branch", PASS(uniform_branch, PHASE_VECTOR),
           LISTED("it ends the process"), BOTH, CRASHES,
           "a branch on a word of the third or a later uniform block ends the process",
           "Constant offsets are hidden from the compiler.", "zink on lavapipe, up to 25")
/* After those that disguise a value by its bits. */
WORKAROUND(CAST_NEGATION, "cast-negation", PASS(cast_negation, PHASE_VECTOR),
           LISTED("no small probe could clear an optimiser"), BOTH, MISCOMPILES,
           "beside a * b, the bits of a * -b are those of a * b negated as an integer",
           "A hidden -0 is added to a sum, a product or the like before its bits are taken.", "NVIDIA")
WORKAROUND(SUM_AGAINST_ZERO, "sum-against-zero", PASS(sum_against_zero, PHASE_VECTOR),
           ON_UNLESS_PROBED(VALUES), BOTH, MISCOMPILES,
           "a precise a + b <= 0 becomes a <= -b, which holds for opposite infinities",
           "The zero is hidden from the compiler.", "NVIDIA")
WORKAROUND(NEGATED_COMPARISON, "negated-comparison", PASS(negated_comparison, PHASE_VECTOR),
           ON_UNLESS_PROBED(VALUES), BOTH, MISCOMPILES,
           "the negation of a comparison of floats is false for NaN",
           "The comparison goes through an integer.", "NVIDIA, Mesa 26")
/* These two only set and clear `precise`, so they follow the rest, and the one that clears wins. */
WORKAROUND(NAN_ALGEBRA, "nan-algebra", PASS(nan_algebra, PHASE_VECTOR), PROBED(VALUES), BOTH,
           MISCOMPILES,
           "comparisons, bounds and conversions are rearranged as if no value were NaN or large",
           "They are `precise`, which does harm on NVIDIA. In SPIR-V an integer becomes a float "
           "16 bits at a time.", "Mesa")
WORKAROUND(PRECISE_SHADOW, "precise-shadow", PASS(precise_shadow, PHASE_VECTOR), PROBED(DRAWING),
           BOTH, FAILS_TO_BUILD, "a precise value fed by a shadow lookup fails to build",
           "That stage has no `precise`.", "reported on old NVIDIA")

/* ---- SPIR-V ---- */

WORKAROUND(SPIRV_SIGNED, "spirv-signed", BUILT_IN, ON_UNLESS_PROBED(SPIRV), SPIRV, MISCOMPILES,
           "SPIR-V: signed operations and offsets go wrong on unsigned types",
           "No signed instruction gets an unsigned type.", "NVIDIA")
WORKAROUND(SPIRV_CLAMP, "spirv-clamp", PASS(spirv_clamp, PHASE_SCALAR), PROBED(SPIRV), SPIRV,
           MISCOMPILES, "SPIR-V: FClamp gives wrong results",
           "It is written as a maximum and a minimum.", "reported on NVIDIA")
WORKAROUND(SPIRV_UNORDERED, "spirv-unordered", PASS(spirv_unordered, PHASE_SCALAR), PROBED(SPIRV),
           SPIRV, MISCOMPILES, "SPIR-V: ordered and unordered comparisons are confused",
           "Both operands are tested for NaN, except inside routines.", "reported on NVIDIA")
WORKAROUND(SPIRV_FENCE, "spirv-fence", PASS(spirv_fence, PHASE_SCALAR),
           LISTED("it ends the process"), SPIRV, CRASHES,
           "SPIR-V: a memory barrier waits for the workgroup, or ends the process where there is none",
           "The barrier is left out, which is safe only on a driver that runs on the CPU.",
           "llvmpipe, up to 25")
WORKAROUND(SPIRV_STRIDES, "spirv-strides", PASS(spirv_strides, PHASE_SCALAR),
           LISTED("probes leave transform feedback alone"), SPIRV, MISCOMPILES,
           "SPIR-V: every stride is taken for that of feedback buffer 0, and other buffers are packed",
           "A stage for which that matters is refused, so `auto` takes GLSL.", "NVIDIA")
WORKAROUND(SPIRV_ORIGIN, "spirv-origin", PASS(spirv_origin, PHASE_SCALAR),
           LISTED("probes draw nothing in SPIR-V"), SPIRV, MISCOMPILES,
           "SPIR-V: a fragment's position counts from the lower left, whatever origin is declared",
           "A stage for which that matters is refused, so `auto` takes GLSL.", "NVIDIA")
WORKAROUND(SPIRV_FEEDBACK, "spirv-feedback", PASS(spirv_feedback, PHASE_SCALAR),
           LISTED("it may end the process"), SPIRV, CRASHES,
           "SPIR-V: beside a point size the wrong outputs are captured, or the process ends",
           "A size of 1 is left to the driver. A stage that captures and sets another size is "
           "refused.", "zink, up to 25")
WORKAROUND(SPIRV_REASSOCIATION, "spirv-reassociation", PASS(spirv_reassociation, PHASE_SCALAR),
           LISTED("no small probe could clear an optimiser"), SPIRV, MISCOMPILES,
           "SPIR-V: precise arithmetic is reassociated, as in fma(b, 2, a + b)",
           "A result that shares a term with its user is hidden from the compiler.", "NVIDIA")
WORKAROUND(SPIRV_NAN, "spirv-nan", IN_EMITTER, LISTED("other drivers may refuse the workaround"),
           SPIRV, MISCOMPILES, "SPIR-V: precise arithmetic is simplified as if no value were NaN",
           "A shader that has some, or a precise comparison, asks for `SignedZeroInfNanPreserve`, which Mesa honours in GL too.",
           "Mesa 26; on from 24")
WORKAROUND(SPIRV_VIEWS, "spirv-views", PASS(spirv_views, PHASE_BOUND), ON_UNLESS_PROBED(SPIRV),
           SPIRV, FAILS_TO_BUILD, "SPIR-V: blocks of different types on one binding fail to link",
           "A storage buffer has one view, and cbufs that share a binding get one type.", "Mesa")
WORKAROUND(SPIRV_ID_NAMES, "spirv-id-names", IN_EMITTER, ALWAYS, SPIRV, FAILS_TO_BUILD,
           "SPIR-V: variables and blocks are named after their ids, and linked by those names",
           "Their ids differ from stage to stage.", "NVIDIA")
WORKAROUND(SPIRV_BLOCK_TYPES, "spirv-block-types", IN_EMITTER, ALWAYS, SPIRV, FAILS_TO_BUILD,
           "SPIR-V: two variables of one block type do not link",
           "Each block has a struct of its own.", "NVIDIA")
WORKAROUND(SPIRV_VERTEX_BLOCK, "spirv-vertex-block", IN_EMITTER, ALWAYS, SPIRV, MISCOMPILES,
           "SPIR-V: nothing is drawn when a control shader's positions are a bare array",
           "They are in a `gl_PerVertex` block.", "NVIDIA")
WORKAROUND(SPIRV_DEFAULT_LEVELS, "spirv-default-levels", IN_LOWERING, ALWAYS, BOTH, MISCOMPILES,
           "SPIR-V: with no control shader, the tessellation levels read as 0",
           "They are the constant 1, in GLSL too.", "Mesa")
WORKAROUND(SPIRV_SHADOW_1D, "spirv-shadow-1d", IN_EMITTER, ALWAYS, SPIRV, CRASHES,
           "SPIR-V: a 1D shadow lookup at a scalar coordinate ends the process",
           "The coordinate has three components.", "NVIDIA")
WORKAROUND(SPIRV_SHADOW_BIAS, "spirv-shadow-bias", IN_LOWERING, ALWAYS, SPIRV, FAILS_TO_BUILD,
           "SPIR-V: a 2D array shadow lookup with a bias does not link",
           "The bias becomes gradients.", "NVIDIA")
WORKAROUND(SPIRV_ATOMIC_INT64, "spirv-atomic-int64", IN_LOWERING, ALWAYS, SPIRV, MISCOMPILES,
           "SPIR-V: a 64-bit atomic loses its operand's high word",
           "`NV_shader_atomic_int64` is not used.", "NVIDIA")

/* ---- Programs and the queue ---- */

WORKAROUND(SPIRV_BINARY, "spirv-binary", AT_RUN_TIME, LISTED("it ends the process"), SPIRV, CRASHES,
           "SPIR-V: asking for a program's binary ends the process",
           "The cache keeps the pipeline without a binary. On a listed driver no setting turns "
           "this off.", "Mesa")
WORKAROUND(BINARY_BINDINGS, "binary-bindings", AT_RUN_TIME, PROBED(VALUES), BOTH, MISCOMPILES,
           "loading a program binary loses its uniform block bindings", "They are set again.",
           "reported on AMD")
WORKAROUND(ALIASED_IMAGES, "aliased-images", AT_RUN_TIME, LISTED("a probe has no images"), BOTH,
           MISCOMPILES, "the first draw that has one texture as images of two formats loses writes",
           "`bind` makes a warm-up draw with those images, and binds them again.", "zink, up to 25")
WORKAROUND(SAMPLER_INDEXING, "sampler-indexing", IN_LOWERING, LISTED("it ends the process"), BOTH,
           CRASHES, "a run-time index into an array of samplers ends the process",
           "The interpreter, and a lookup with `!uniform`, branch to each sampler.", "llvmpipe, zink on lavapipe")
WORKAROUND(UNWRITTEN_INPUTS, "unwritten-inputs", AT_RUN_TIME, LISTED("it ends the process"), GLSL,
           CRASHES, "a fragment program with over 16 inputs ends the process if one has no output",
           "The interpreter has no `gl_PointCoord`, and follows no compiled vertex shader.",
           "iris 25; on for all")
WORKAROUND(PIPELINE_STAGES, "pipeline-stages", IN_LINKING, LISTED("it hangs"), BOTH, HANGS,
           "changing one stage of a program pipeline freezes",
           "Programs are linked, and the reflection says so.", "reported on AMD")
WORKAROUND(WORKER_CONTEXTS, "worker-contexts", AT_RUN_TIME, LISTED("it hangs"), BOTH, HANGS,
           "compiling on shared contexts hangs or does not help", "The host's context compiles.",
           "reported on Intel on Windows and on nouveau")
WORKAROUND(WORKER_DRAWS, "worker-draws", AT_RUN_TIME, LISTED("it ends the process"), BOTH, CRASHES,
           "a draw on a shared context later ends the process", "Workers make no warm-up draws.",
           "llvmpipe")
WORKAROUND(LINK_LOCK, "link-lock", AT_RUN_TIME, LISTED("only time shows it"), BOTH, STALLS,
           "every GL call of the process waits while any thread links",
           "device_pace holds back the links that do not fit in a frame.", "NVIDIA")
