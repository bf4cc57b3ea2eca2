/* The private part of an instance. */
#ifndef FSMC_BACKEND_C_INSTANCE_H
#define FSMC_BACKEND_C_INSTANCE_H

#include "backend/c/writer.h"

typedef struct Part {
    const char *name;
    const char *type;
    const char *purpose;
    size_t count; /* of an array; 0 for a single value */
    size_t size;  /* of one */
    size_t alignment;
} Part;

typedef VECTOR(Part) PartList;

/* The members of `fsm` that this machine needs, in order. Those that fsmrt_call points to have the
 * same names there. */
PartList instance_parts(Writer *writer);

#endif
