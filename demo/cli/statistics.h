/* What Mesa's radeonsi and iris say of the machine code that they make, through KHR_debug. */
#ifndef REFRACT_CLI_STATISTICS_H
#define REFRACT_CLI_STATISTICS_H

#include "cli/session.h"

typedef enum Statistic {
    STATISTIC_INSTRUCTIONS,
    STATISTIC_REGISTERS,
    STATISTIC_SPILLS,
    STATISTIC_CYCLES,
    STATISTIC_COUNT
} Statistic;

/* Summed over a scene's pipelines. What a driver does not count is 0. */
typedef struct Statistics {
    uint32_t stages; /* a bit for each that the driver spoke of */
    uint32_t of[REFRACT_STAGE_COUNT][STATISTIC_COUNT];
} Statistics;

/* Call it before a context is made. radeonsi's instructions are counted in its disassembly. */
void statistics_prepare(bool disassembles);
/* Carries out the scene's commands, and checks no expectation. iris links a program that it then
 * fails to compile, so a stage fails too if the driver speaks only of the others. */
bool statistics_gather(Session *session, const Scene *scene, Statistics *statistics,
                       Problem *problem);

#endif
