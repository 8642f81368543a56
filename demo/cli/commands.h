/* The commands, one to a file. `argv[0]` is the command's name, and the result the exit status. */
#ifndef REFRACT_CLI_COMMANDS_H
#define REFRACT_CLI_COMMANDS_H

int run_command(int argc, char **argv);
int translate_command(int argc, char **argv);
int info_command(int argc, char **argv);
int drivers_command(int argc, char **argv);
int survey_command(int argc, char **argv);
int compare_command(int argc, char **argv);
int fuzz_command(int argc, char **argv);
int reduce_command(int argc, char **argv);
int bench_command(int argc, char **argv);
int cache_command(int argc, char **argv);

#endif
