#include "backends/interpreter/steps.h"
void schedule_steps(StepList *list) { (void)list; }
