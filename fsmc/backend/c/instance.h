/* The private part of an instance. */
#ifndef FSMC_BACKEND_C_INSTANCE_H
#define FSMC_BACKEND_C_INSTANCE_H

#include "backend/c/writer.h"

typedef struct InstancePart {
    const char *name;
    const char *type;
    const char *purpose;
    size_t count; /* of an array; 0 for a single value */
    size_t size;  /* of one */
    size_t alignment;
} InstancePart;

typedef VECTOR(InstancePart) InstancePartList;

/* The members of `fsm` that this machine needs, in order. */
InstancePartList instance_parts(CWriter *writer);
/* For what a timer has left: as narrow as the longest duration allows. */
const char *timer_type(CWriter *writer);

#endif
