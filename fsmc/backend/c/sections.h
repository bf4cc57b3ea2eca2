/* The parts of the two generated files. */
#ifndef FSMC_BACKEND_C_SECTIONS_H
#define FSMC_BACKEND_C_SECTIONS_H

#include "backend/c/writer.h"

/* The header, with room in between for the declarations of an option. */
void begin_header(CWriter *writer);
void end_header(CWriter *writer);

/* Signatures, which a declaration and its definition share. */
const char *function_signature(CWriter *writer, const Function *function);
const char *send_signature(CWriter *writer, const Event *event);
const char *feed_signature(CWriter *writer, const Event *event);
const char *make_signature(CWriter *writer, const Event *event);

/* Declares `fsmrt_event`, with this id and zero for each argument. */
void write_new_event(CWriter *writer, const char *id);

/* The source file before the steps. */
void write_notes(CWriter *writer);
void write_private_makers(CWriter *writer);

/* The source file after the steps, in order. */
void write_stopwatches(CWriter *writer); /* NAME_fsm_on_time */
void write_inspection(CWriter *writer);
void write_soundness(CWriter *writer); /* NAME_fsm_is_sound, for --checked */
void write_interface(CWriter *writer);
void write_timer_readers(CWriter *writer);
void write_reflection(CWriter *writer);
void write_feed(CWriter *writer, const Event *event);
void write_generic(CWriter *writer);

#endif
