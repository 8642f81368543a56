/* The settings of a profile, but for its workarounds. A saved profile names them, so names are frozen. */

/* EXTENSION(identifier, what it gives); its name is GL_ and the identifier. */
#ifdef EXTENSION
EXTENSION(ARB_fragment_shader_interlock, "BeginInterlock and EndInterlock")
EXTENSION(ARB_gl_spirv, "SPIR-V shaders")
EXTENSION(ARB_shader_ballot, "lane numbers, ballots, votes and shuffles")
EXTENSION(ARB_shader_draw_parameters, "BaseVertex, BaseInstance and DrawID with no help from the host")
EXTENSION(ARB_shader_group_vote, "votes")
EXTENSION(ARB_shader_viewport_layer_array, "Layer and ViewportIndex with no geometry stage")
EXTENSION(ARB_gpu_shader_int64, "64-bit integers, which ballots and 64-bit atomics pass through")
EXTENSION(ARB_sparse_texture2, "residency of sparse textures")
EXTENSION(ARB_sparse_texture_clamp, "a minimum level for sampling")
EXTENSION(EXT_demote_to_helper_invocation, "demotion to a helper")
EXTENSION(EXT_shader_framebuffer_fetch, "GetFragColor")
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

/* LIMIT(identifier, name, value in a plain profile, meaning) */
#ifdef LIMIT
LIMIT(UNIFORM_BLOCKS, "uniform-blocks", 14, "uniform blocks in a stage")
LIMIT(UNIFORM_BINDINGS, "uniform-bindings", 70, "uniform buffer binding points")
LIMIT(UNIFORM_BLOCK_BYTES, "uniform-block-bytes", 65536, "the largest uniform block")
LIMIT(STORAGE_BLOCKS, "storage-blocks", 16, "storage blocks in a stage")
LIMIT(STORAGE_BINDINGS, "storage-bindings", 80, "storage buffer binding points")
LIMIT(TEXTURES, "textures", 32, "textures in a stage")
LIMIT(TEXTURE_BINDINGS, "texture-bindings", 160, "texture units")
LIMIT(IMAGES, "images", 8, "images in a stage")
LIMIT(IMAGE_BINDINGS, "image-bindings", 8, "image units")
LIMIT(STAGES_WITHOUT_STORAGE, "stages-without-storage", 0, "a bit for each stage that can have no storage block")
LIMIT(STAGES_WITHOUT_IMAGES, "stages-without-images", 0, "a bit for each stage that can have no image")
LIMIT(VERTEX_INPUTS, "vertex-inputs", 16, "vertex attributes")
LIMIT(VARYINGS, "varyings", 32, "vectors between two stages")
LIMIT(SHARED_BYTES, "shared-bytes", 32768, "shared memory in a workgroup")
LIMIT(WORKGROUP_INVOCATIONS, "workgroup-invocations", 1024, "invocations in a workgroup")
LIMIT(GEOMETRY_VERTICES, "geometry-vertices", 256, "vertices that a geometry shader emits")
LIMIT(GEOMETRY_COMPONENTS, "geometry-components", 1024, "components of all the vertices that a geometry shader emits")
LIMIT(SUBGROUP_SIZE, "subgroup-size", 0, "lanes in a subgroup; 0 if not known")
LIMIT(LOOP_ITERATIONS, "loop-passes", 0, "iterations after which the driver ends an invocation's loops; 0 for never")
LIMIT(NESTING, "nesting", 0, "the deepest control flow that the driver honours; 0 for any")
LIMIT(LOCAL_BYTES, "local-bytes", 0, "the largest local array that the driver can compile; 0 for any")
LIMIT(FUSED_DOT, "fused-dot", 0, "1 if GLSL's precise dot is a product and then fused multiply-adds, in order")
LIMIT(PREFER_SPIRV, "prefer-spirv", 0, "1 if the auto backend takes SPIR-V, as it measured faster than GLSL")
#undef LIMIT
#endif
