/* Files and folders. */
#ifndef REFRACT_COMMON_FILES_H
#define REFRACT_COMMON_FILES_H

#include "common/problem.h"

#if defined(_WIN32)
#define PATH_SEPARATORS "/\\"
#define NULL_DEVICE "NUL"
#else
#define PATH_SEPARATORS "/"
#define NULL_DEVICE "/dev/null"
#endif

/* Raises "cannot ACTION" with what `error`, an errno value, says. Returns false. */
bool system_problem(Problem *problem, const char *path, const char *action, int error);

/* The whole file with a 0 after it, for the caller to free; null with a problem. */
char *file_read(const char *path, size_t *bytes, Problem *problem);
/* The same, through unify_line_ends. */
char *file_read_text(const char *path, size_t *bytes, Problem *problem);
/* Turns CRLF and CR into LF, in text with a 0 after it. Gives the new length. */
size_t unify_line_ends(char *text, size_t bytes);
bool file_write(const char *path, const void *data, size_t bytes, Problem *problem);
/* The file is either as it was or whole, whatever happens meanwhile. */
bool file_replace(const char *path, const void *data, size_t bytes, Problem *problem);
/* False with a problem if writing `output` would destroy one of the inputs, or it is a folder. */
bool output_is_apart(const char *output, char *const *inputs, size_t count, Problem *problem);
/* `rgba` has its bottom row first, as GL does. Alpha is left out. */
bool file_write_png(const char *path, const uint8_t *rgba, uint32_t width, uint32_t height,
                    Problem *problem);

/* A number that changes whenever the file is written or replaced; 0 if there is no such file. */
uint64_t file_version(const char *path);
/* The room that it takes on its disk. */
uint64_t file_disk_bytes(const char *path);

/* Makes the folder and those above it. */
bool folder_make(const char *path, Problem *problem);
/* Makes a new, empty one, and gives its path for the caller to free; null with a problem. */
char *folder_make_temporary(Problem *problem);
/* Removes the folder and all in it. */
void folder_remove(const char *path);

/* Appends `path` if it is a file; if it is a folder, every file below it whose name ends in
 * `suffix`, in order. A folder with none is a problem. */
bool files_find(const char *path, const char *suffix, Strings *found, Problem *problem);

/* "-" stands for standard input or standard output in the functions above. */
bool path_is_dash(const char *path);
/* Keeps standard output for the file "-". What is printed from now on goes to standard error. */
void standard_output_reserve(void);
/* What follows the last separator. */
const char *path_name(const char *path);
bool path_has_suffix(const char *path, const char *suffix);
/* The length without that suffix, for "%.*s". */
int path_stem_length(const char *path, const char *suffix);

#endif
