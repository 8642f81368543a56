/* How long the driver makes a host's draws wait while another thread links, with that thread's
 * context shared and apart. It uses plain GL, with the driver's disk cache on and empty. */
#include "common/clock.h"
#include "common/context.h"
#include "common/driver_caches.h"
#include "common/files.h"

#include <glad/gl.h>
#include <math.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

enum { SMALL_STATEMENTS = 20, LARGE_STATEMENTS = 1500, NEWCOMERS = 32, SIDE = 16 };

/* A context that is apart hands its program over as a binary. */
typedef struct Linked {
    GLuint program;
    GLenum format;
    GLsizei bytes;
    void *binary;
} Linked;

typedef struct Linker {
    const Context *context;
    bool is_shared;
    uint32_t count, statements;
    Linked *results;
    pthread_t thread;
    atomic_bool is_done;
    double milliseconds;
} Linker;

static GLuint compiled(GLenum type, const char *source) {
    const GLuint shader = glCreateShader(type);
    glShaderSource(shader, 1, &source, NULL);
    glCompileShader(shader);
    return shader;
}

/* No two are alike, so none is in the driver's cache. */
static GLuint link_new(uint32_t statements) {
    static atomic_uint serial;
    char *source = NULL;
    size_t bytes = 0;
    FILE *text = open_memstream(&source, &bytes);
    fprintf(text, "#version 450\nout vec4 color;\nvoid main() {\nvec4 v = gl_FragCoord + %u.5;\n",
            serial++);
    for (uint32_t statement = 0; statement < statements; statement++) {
        fprintf(text, "v = fract(v.yzwx * v + 0.%u);\n", statement);
    }
    fputs("color = v;\n}\n", text);
    fclose(text);
    const GLuint program = glCreateProgram();
    glAttachShader(program, compiled(GL_VERTEX_SHADER,
                                     "#version 450\nvoid main() { gl_Position = vec4(gl_VertexID "
                                     "* 4 - 1, gl_VertexID % 2 * 8 - 1, 0, 1); }\n"));
    glAttachShader(program, compiled(GL_FRAGMENT_SHADER, source));
    glProgramParameteri(program, GL_PROGRAM_BINARY_RETRIEVABLE_HINT, GL_TRUE);
    glLinkProgram(program);
    free(source);
    return program;
}

static void *link_all(void *argument) {
    Linker *linker = argument;
    const double start = clock_milliseconds();
    context_make_current(linker->context);
    for (Linked *next = linker->results; next < linker->results + linker->count; next++) {
        *next = (Linked){.program = link_new(linker->statements)};
        glGetProgramiv(next->program, GL_PROGRAM_BINARY_LENGTH, &next->bytes);
        if (!linker->is_shared) {
            next->binary = ALLOCATE(char, (size_t)next->bytes);
            glGetProgramBinary(next->program, next->bytes, NULL, &next->format, next->binary);
        }
    }
    glFinish();
    context_release(linker->context);
    linker->milliseconds = clock_milliseconds() - start;
    linker->is_done = true;
    return NULL;
}

static void start_linking(Linker *linker, uint32_t count, uint32_t statements, Linked *results) {
    linker->count = count;
    linker->statements = statements;
    linker->results = results;
    linker->is_done = false;
    pthread_create(&linker->thread, NULL, link_all, linker);
}

static double time_draw(Linked *linked) {
    const double start = clock_milliseconds();
    if (linked->binary) {
        linked->program = glCreateProgram();
        glProgramBinary(linked->program, linked->format, linked->binary, linked->bytes);
        free(linked->binary);
        linked->binary = NULL;
    }
    glUseProgram(linked->program);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glFinish();
    return clock_milliseconds() - start;
}

/* Draws with each of the programs in turn, and then with the last, until the link is over. */
static double worst_draw_during_link(Linker *linker, Linked *large, Linked *programs,
                                     uint32_t count, double pause) {
    double worst = 0;
    start_linking(linker, 1, LARGE_STATEMENTS, large);
    for (uint32_t next = 0; !linker->is_done; next += next + 1 < count) {
        worst = fmax(worst, time_draw(&programs[next]));
        nanosleep(&(struct timespec){.tv_nsec = (long)(fmin(pause, 999) * 1e6)}, NULL);
    }
    pthread_join(linker->thread, NULL);
    return worst;
}

static void measure(Linker *linker) {
    Linked known = {.program = link_new(SMALL_STATEMENTS)};
    Linked newcomers[NEWCOMERS];
    Linked large[2];
    time_draw(&known);
    start_linking(linker, NEWCOMERS, SMALL_STATEMENTS, newcomers);
    pthread_join(linker->thread, NULL);

    const double again = worst_draw_during_link(linker, &large[0], &known, 1, 1);
    const double link = linker->milliseconds;
    const double afterwards = time_draw(&large[0]);
    const double alone = time_draw(&newcomers[0]);
    const double first =
        worst_draw_during_link(linker, &large[1], newcomers + 1, NEWCOMERS - 1, link / NEWCOMERS);
    printf("%-8s %8.1f %14.1f %14.1f %14.1f %14.1f\n", linker->is_shared ? "shared" : "apart", link,
           again, first, alone, afterwards);
    free(large[1].binary);
    for (uint32_t index = 0; index < NEWCOMERS; index++) {
        free(newcomers[index].binary);
    }
}

static void bind_target(void) {
    GLuint objects[3];
    glCreateTextures(GL_TEXTURE_2D, 1, &objects[0]);
    glTextureStorage2D(objects[0], 1, GL_RGBA8, SIDE, SIDE);
    glCreateFramebuffers(1, &objects[1]);
    glNamedFramebufferTexture(objects[1], GL_COLOR_ATTACHMENT0, objects[0], 0);
    glBindFramebuffer(GL_FRAMEBUFFER, objects[1]);
    glCreateVertexArrays(1, &objects[2]);
    glBindVertexArray(objects[2]);
    glViewport(0, 0, SIDE, SIDE);
}

int main(void) {
    Problem problem = {0};
    char *folder = NULL;
    Context *apart = driver_caches_empty(&folder, &problem) ? context_create(NULL, &problem) : NULL;
    Context *host = apart ? context_create(NULL, &problem) : NULL;
    Context *shared = host ? context_create_shared(host, &problem) : NULL;
    if (shared) {
        bind_target();
        printf("Times are in ms.\n%-17s %29s %29s\n%-8s %8s %14s %14s %14s %14s\n", "",
               "the worst draw during it", "a first draw, with no link", "context", "link",
               "a known one", "a first one", "a small one", "the large one");
        measure(&(Linker){shared, .is_shared = true});
        measure(&(Linker){apart, .is_shared = false});
    }
    context_destroy(shared);
    context_destroy(host);
    context_destroy(apart);
    if (folder) {
        folder_remove(folder);
    }
    free(folder);
    if (!shared) {
        fprintf(stderr, "contention: %s\n", problem.message);
    }
    return !shared;
}
