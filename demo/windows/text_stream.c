/* The C library here cannot print into memory. A short-lived file comes nearest, as it stays in the
 * system's cache, and goes when it is closed. */
#include "common/memory.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <windows.h>

_Noreturn static void give_up(void) {
    perror("refract: cannot use a file in the temporary folder");
    exit(EXIT_FAILURE);
}

FILE *text_stream_open(TextStream *stream) {
    static atomic_uint count;
    char folder[4 * MAX_PATH] = "";
    GetTempPathA(sizeof folder, folder);
    char *path = format_text("%srefract-%lu-%u.tmp", folder, GetCurrentProcessId(), count++);
    *stream = (TextStream){.file = fopen(path, "w+bTD")};
    free(path);
    if (!stream->file) {
        give_up();
    }
    SetHandleInformation((HANDLE)_get_osfhandle(_fileno(stream->file)), HANDLE_FLAG_INHERIT, 0);
    return stream->file;
}

char *text_stream_close(TextStream *stream) {
    if (fflush(stream->file) != 0 || ferror(stream->file)) {
        give_up();
    }
    stream->bytes = (size_t)_ftelli64(stream->file);
    stream->text = ALLOCATE(char, stream->bytes + 1);
    rewind(stream->file);
    if (fread(stream->text, 1, stream->bytes, stream->file) != stream->bytes) {
        give_up();
    }
    fclose(stream->file);
    return stream->text;
}
