/* A fragment shader with nothing around it, as on Shadertoy and its like. */
#ifndef REFRACT_IMPORT_TOY_H
#define REFRACT_IMPORT_TOY_H

/* A whole shader around a `mainImage`, with the same line numbers, for the caller to free. Null if
 * the text is whole already. */
char *toy_complete(const char *glsl);

/* A scene that animates the shader, for the caller to free. Its last block, `glsl fragment`, has
 * only the names of the uniforms that it sets. */
char *toy_scene(const char *glsl);

#endif
