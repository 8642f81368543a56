/* Finds what comes with a program. In a build folder it is beside the program; once installed it is
 * in a folder that is given from the program's own, so that the tree can be moved. */
#ifndef REFRACT_COMMON_PLACES_H
#define REFRACT_COMMON_PLACES_H

#define DATA_FOLDER "../share/refract"

/* For the caller to free. If it is in neither place, the one beside `file`. */
char *path_near(const char *file, const char *name, const char *installed_folder);
char *path_near_program(const char *name, const char *installed_folder);

#endif
