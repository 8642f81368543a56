/* Lowering: from a guest's module to core code that gives the same result on every driver. */
#ifndef REFRACT_LOWER_LOWER_H
#define REFRACT_LOWER_LOWER_H

#include "core/code.h"
#include "core/link.h"
#include "lower/feedback.h"
#include "profile/profile.h"
#include "request/request.h"

/* Where a module stands in its pipeline. */
typedef struct StageContext {
    const Request *request;
    const Profile *profile;
    const WorkaroundSet *workarounds;
    const BuilderOptions *builder;
    bool has_precise_conversions; /* the back end can keep a driver from cancelling two */
    bool is_interpreted;
    const Module *module;
    const Module *producer; /* the stage before, or null */
    const StageLink *link;  /* what the stage after reads, or null */
    const FeedbackPlan *feedback;
    bool feeds_rasteriser;
} StageContext;

/* Something that is only approximated, as the driver lacks `feature`. */
typedef struct Shortfall {
    const char *feature;
    uint32_t instruction;
    bool matters; /* or else it does if a COPY, whose `immediate` is its index + 1, is needed */
} Shortfall;

typedef LIST(Shortfall) Shortfalls;

/* The globals of resources and varyings have their slots, but no numbers yet. */
Shader lower(Job *job, const StageContext *context, Shortfalls *shortfalls);

#endif
