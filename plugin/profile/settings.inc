/* Every setting of a profile. A saved profile names them, so names are frozen. */

/* EXTENSION(identifier, what it gives); its name is GL_ and the identifier. */
#ifdef EXTENSION
EXTENSION(ARB_gl_spirv, "SPIR-V shaders")
EXTENSION(ARB_shader_ballot, "lane numbers, ballots, votes and shuffles")
EXTENSION(ARB_shader_draw_parameters, "BaseVertex, BaseInstance and DrawID with no help from the host")
EXTENSION(ARB_shader_group_vote, "votes")
EXTENSION(ARB_shader_viewport_layer_array, "Layer and ViewportIndex with no geometry stage")
EXTENSION(ARB_gpu_shader_int64, "64-bit integers, which ballots and 64-bit atomics pass through")
EXTENSION(ARB_sparse_texture2, "residency of sparse textures")
EXTENSION(ARB_sparse_texture_clamp, "a minimum level for sampling")
EXTENSION(EXT_demote_to_helper_invocation, "demotion to a helper")
EXTENSION(EXT_shader_image_load_formatted, "reads of images with no declared format")
EXTENSION(EXT_texture_shadow_lod, "level and bias for array and cube shadow textures")
EXTENSION(KHR_parallel_shader_compile, "compiling on the driver's own threads")
EXTENSION(KHR_shader_subgroup, "lane numbers, ballots, votes and shuffles in every stage")
EXTENSION(NV_gpu_shader5, "run-time texel offsets")
EXTENSION(NV_shader_atomic_float, "atomic addition of floats")
EXTENSION(NV_shader_atomic_int64, "64-bit atomics")
EXTENSION(NV_viewport_array2, "ViewportMask")
#undef EXTENSION
#endif

/* NUMBER(identifier, name, value in a plain profile, meaning) */
#ifdef NUMBER
NUMBER(UNIFORM_BLOCKS, "uniform-blocks", 14, "uniform blocks in a stage")
NUMBER(UNIFORM_BINDINGS, "uniform-bindings", 70, "uniform buffer binding points")
NUMBER(UNIFORM_BLOCK_BYTES, "uniform-block-bytes", 65536, "the largest uniform block")
NUMBER(STORAGE_BLOCKS, "storage-blocks", 16, "storage blocks in a stage")
NUMBER(STORAGE_BINDINGS, "storage-bindings", 80, "storage buffer binding points")
NUMBER(TEXTURES, "textures", 32, "textures in a stage")
NUMBER(TEXTURE_BINDINGS, "texture-bindings", 160, "texture units")
NUMBER(IMAGES, "images", 8, "images in a stage")
NUMBER(IMAGE_BINDINGS, "image-bindings", 8, "image units")
NUMBER(VERTEX_INPUTS, "vertex-inputs", 16, "vertex attributes")
NUMBER(VARYINGS, "varyings", 32, "vectors between two stages")
NUMBER(SHARED_BYTES, "shared-bytes", 32768, "shared memory in a workgroup")
NUMBER(WORKGROUP_INVOCATIONS, "workgroup-invocations", 1024, "invocations in a workgroup")
NUMBER(GEOMETRY_VERTICES, "geometry-vertices", 256, "vertices that a geometry shader emits")
NUMBER(GEOMETRY_COMPONENTS, "geometry-components", 1024, "components of all the vertices that a geometry shader emits")
NUMBER(SUBGROUP_SIZE, "subgroup-size", 0, "lanes in a subgroup; 0 if not known")
NUMBER(LOOP_PASSES, "loop-passes", 0, "passes after which the driver ends an invocation's loops; 0 for never")
NUMBER(NESTING, "nesting", 0, "the deepest control flow that the driver honours; 0 for any")
NUMBER(PREFER_SPIRV, "prefer-spirv", 0, "1 if the auto backend takes SPIR-V, as it measured faster than GLSL")
#undef NUMBER
#endif

/* FAULT(identifier, name, whether the remedy applies until a probe finds it absent, the fault) */
#ifdef FAULT
FAULT(COMPONENT_INDEXING, "component-indexing", false, "a run-time index into a cbuf vector reads the wrong lane")
FAULT(FTOU, "ftou", false, "floatBitsToUint of a float cbuf member changes the bits")
FAULT(NEGATION, "negation", false, "a unary minus is dropped")
FAULT(ID_CAST, "id-cast", false, "an ID cast to float bits and back reads 0")
FAULT(BOOL_COPY, "bool-copy", false, "copies of a bool are mis-optimised")
FAULT(HALF_SWAP, "half-swap", false, "halves swapped by extract, shift and add come out wrong")
FAULT(FAST_MATH, "fast-math", false, "precise arithmetic is reordered or fused")
FAULT(PRECISE_SHADOW, "precise-shadow", false, "a precise value fed by a shadow lookup fails to build")
FAULT(FRONT_FACING, "front-facing", false, "gl_FrontFacing is inverted in some spellings")
FAULT(DISCARD_VARYINGS, "discard-varyings", false, "varyings are wrong near a discard")
FAULT(GATHER_ROUNDING, "gather-rounding", false, "a gather between texels picks another four than the guest")
FAULT(SPLIT_VARYINGS, "split-varyings", true, "outputs that share a location fail to link")
FAULT(NAN_MIN_MAX, "nan-min-max", true, "min or max of a number and NaN is not the number")
FAULT(NAN_SATURATE, "nan-saturate", true, "NaN clamped to 0..1 is not 0")
FAULT(FLOAT_TO_INT, "float-to-int", true, "conversion of a float to an integer does not saturate, or NaN is not 0")
FAULT(LOOP_EXIT, "loop-exit", false, "a lane that leaves a loop early gets the values of later passes")
FAULT(ZERO_PRODUCT, "zero-product", true, "a precise product of infinity and a zero that the driver has worked out is 0")
FAULT(CUBE_LOD, "cube-lod", true, "the level of detail that is queried of a cube ignores the direction's z")
FAULT(UNIFORM_BRANCH, "uniform-branch", false, "a branch on a word of a later uniform block ends the process")
FAULT(SPIRV_SIGNED, "spirv-signed", true, "SPIR-V: signed operations and offsets go wrong on unsigned types")
FAULT(SPIRV_CLAMP, "spirv-clamp", false, "SPIR-V: FClamp gives wrong results")
FAULT(SPIRV_UNORDERED, "spirv-unordered", false, "SPIR-V: ordered and unordered comparisons are confused")
FAULT(SPIRV_VIEWS, "spirv-views", true, "SPIR-V: blocks of different types on one binding fail to link")
FAULT(SPIRV_FENCE, "spirv-fence", false, "SPIR-V: a memory barrier waits for the workgroup, or ends the process where there is none")
FAULT(SPIRV_FEEDBACK, "spirv-feedback", false, "SPIR-V: beside a point size the wrong outputs are captured, or the process ends")
FAULT(SPIRV_BINARY, "spirv-binary", false, "SPIR-V: asking for a program's binary ends the process")
FAULT(BINARY_BINDINGS, "binary-bindings", false, "loading a program binary loses its uniform block bindings")
FAULT(BARRIER_AFTER_RETURN, "barrier-after-return", false, "a barrier after a conditional return hangs")
FAULT(PIPELINE_STAGES, "pipeline-stages", false, "changing one stage of a program pipeline freezes")
FAULT(WORKER_CONTEXTS, "worker-contexts", false, "compiling on shared contexts hangs or does not help")
FAULT(WORKER_DRAWS, "worker-draws", false, "a draw on a shared context later ends the process")
#undef FAULT
#endif
