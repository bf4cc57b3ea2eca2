/* The parts of the two generated files. */
#ifndef FSMC_BACKEND_C_SECTIONS_H
#define FSMC_BACKEND_C_SECTIONS_H

#include "backend/c/writer.h"

void write_header(Writer *writer);

/* Signatures, which a declaration and its definition share. */
const char *function_signature(Writer *writer, const Function *function);
const char *send_signature(Writer *writer, const Event *event);
const char *make_signature(Writer *writer, const Event *event);

/* Declares `fsmrt_event`, with this id and zero for each argument. */
void write_new_event(Writer *writer, const char *id);

/* The source file, in order. */
void write_tables(Writer *writer);
void write_callbacks(Writer *writer);
void write_interface(Writer *writer);
void write_reflection(Writer *writer);
void write_generic(Writer *writer);

#endif
