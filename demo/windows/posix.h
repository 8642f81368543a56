/* What the tools use of POSIX and glibc, and MinGW lacks. The build includes it in every file. */
#ifndef REFRACT_WINDOWS_POSIX_H
#define REFRACT_WINDOWS_POSIX_H

#include <io.h>
#include <pthread.h>
#include <stddef.h>

#define O_NOFOLLOW 0
#define fdatasync _commit
#define _SC_NPROCESSORS_ONLN 0
#define sysconf(name) ((long)pthread_num_processors_np())

extern char *program_invocation_short_name;

void *memmem(const void *haystack, size_t bytes, const void *needle, size_t needle_bytes);
void *memrchr(const void *data, int byte, size_t bytes);
int setenv(const char *name, const char *value, int overwrites);
/* `resolved` must be null. */
char *realpath(const char *path, char *resolved);

struct mallinfo2 {
    size_t uordblks, hblkhd;
};
struct mallinfo2 mallinfo2(void);

#endif
