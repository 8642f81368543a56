/* refract-survey: for a double click, or for scenes that are dropped on it. It runs `refract
 * survey`, puts the file on the desktop, and keeps its window open to say so. */
#include "common/files.h"
#include "common/places.h"
#include "windows/system.h"

#include <stdlib.h>
#include <string.h>
#include <windows.h>

#include <shlobj.h>

static const char help[] =
    "usage: refract-survey [SCENE...]\n\n"
    "Surveys the driver with Refract's own scenes, or with these, into a file on the desktop.\n"
    "'refract survey' has the options.\n";

/* A name that is not taken, or that of a survey which was cut short. */
static char *choose_output(bool *resumes) {
    char desktop[4 * MAX_PATH] = ".";
    wchar_t wide[MAX_PATH];
    if (SHGetFolderPathW(NULL, CSIDL_DESKTOPDIRECTORY | CSIDL_FLAG_CREATE, NULL, 0, wide) == S_OK) {
        WideCharToMultiByte(CP_UTF8, 0, wide, -1, desktop, sizeof desktop, NULL, NULL);
    }
    for (unsigned number = 1;; number++) {
        char *path = format_text(
            number > 1 ? "%s\\refract-survey-%u.json" : "%s\\refract-survey.json", desktop, number);
        char *journal = format_text("%s.partial", path);
        *resumes = file_version(journal);
        free(journal);
        if (*resumes || !file_version(path)) {
            return path;
        }
        free(path);
    }
}

static bool run_survey(const char *output, bool resumes, char **scenes, Problem *problem) {
    TextStream line;
    fprintf(text_stream_open(&line), "refract survey%s -o \"%s\" --", resumes ? " --resume" : "",
            output);
    for (; *scenes; scenes++) {
        /* No name holds a quote, but a last backslash would hide the closing one. */
        fprintf(line.file, " \"%s%s\"", *scenes, path_has_suffix(*scenes, "\\") ? "\\" : "");
    }
    text_stream_close(&line);
    char *program = path_near_program("refract.exe", ".");
    STARTUPINFOA startup = {.cb = sizeof startup};
    PROCESS_INFORMATION started;
    DWORD status = EXIT_FAILURE;
    if (CreateProcessA(program, line.text, NULL, NULL, TRUE, 0, NULL, NULL, &startup, &started)) {
        SetConsoleCtrlHandler(NULL, TRUE); /* Ctrl-C is for the survey, which saves what it has */
        WaitForSingleObject(started.hProcess, INFINITE);
        GetExitCodeProcess(started.hProcess, &status);
    } else {
        windows_problem(problem, program, "start it, so unpack the whole .zip first");
    }
    free(program);
    free(line.text);
    return status == EXIT_SUCCESS;
}

int main(int argc, char **argv) {
    if (argc > 1 && *argv[1] == '-') {
        const bool is_version = strcmp(argv[1], "--version") == 0;
        const bool is_known = is_version || strcmp(argv[1], "--help") == 0;
        fputs(is_version ? "refract-survey " REFRACT_RELEASE "\n" : help,
              is_known ? stdout : stderr);
        return is_known ? EXIT_SUCCESS : 2;
    }
    puts("Refract is testing your graphics driver. This may take a few minutes.\n");
    fflush(stdout);
    bool resumes = false;
    char *output = choose_output(&resumes);
    Problem problem = {0};
    const bool is_complete = run_survey(output, resumes, argv + 1, &problem);
    if (problem.message) {
        problem_print(&problem, stdout);
    }
    if (!file_version(output)) {
        puts("\nNo survey was made, for the reason above.");
    } else {
        printf("\n%sSend this file:\n  %s\n",
               is_complete
                   ? ""
                   : "The survey is not complete, for the reason above. If it stopped, start this "
                     "program again to go on.\n",
               output);
    }
    puts("\nPress Enter to close this window.");
    fflush(stdout);
    getchar();
    problem_clear(&problem);
    free(output);
    return is_complete ? EXIT_SUCCESS : EXIT_FAILURE;
}
