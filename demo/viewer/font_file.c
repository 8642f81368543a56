#include "viewer/font_file.h"

#include "common/files.h"

#include <fontconfig/fontconfig.h>

char *font_file_read(int *index, Problem *problem) {
    FcPattern *wanted = FcNameParse((const FcChar8 *)"DejaVu Sans Mono,monospace:outline=true");
    FcConfigSubstitute(NULL, wanted, FcMatchPattern);
    FcDefaultSubstitute(wanted);
    FcPattern *match = FcFontMatch(NULL, wanted, &(FcResult){FcResultMatch});
    FcChar8 *path = NULL;
    char *file = NULL;
    if (match && FcPatternGetString(match, FC_FILE, 0, &path) == FcResultMatch) {
        FcPatternGetInteger(match, FC_INDEX, 0, index);
        *index &= UINT16_MAX;
        file = file_read((const char *)path, &(size_t){0}, problem);
    } else {
        problem_raise(problem, "no font is installed; fonts-dejavu-core has a good one");
    }
    FcPatternDestroy(match);
    FcPatternDestroy(wanted);
    return file;
}
