/* The parts that --record adds to the generated files, in the order in which they stand there. */
#ifndef FSMC_BACKEND_C_RECORD_H
#define FSMC_BACKEND_C_RECORD_H

#include "backend/c/writer.h"

void write_recording_members(CWriter *writer);
void write_record_prototype(CWriter *writer);

void write_logged_functions(CWriter *writer);

void write_recording(CWriter *writer);
/* The body of the public function NAME_`name`, whose work is done by the expression `call`. */
void write_logged_call(CWriter *writer, const char *name, const char *call);

#endif
