/* Where names are written, and what each stands for, across several units. */
#ifndef FSMC_LSP_OCCURRENCES_H
#define FSMC_LSP_OCCURRENCES_H

#include "lsp/unit.h"

typedef enum Provenance {
    OCCURS_CHECKED, /* the compiler resolved it */
    OCCURS_IN_C,    /* a parameter, or a field after "self->", in a function's C body */
    OCCURS_GUESSED, /* an error hid it from the compiler, and only one thing has its name */
    OCCURS_UNKNOWN, /* the same, but several have; it has no declaration */
} Provenance;

/* A declaration is an occurrence of itself. */
typedef struct Occurrence {
    Span span;
    Span declaration;
    Provenance provenance;
    const Unit *unit;
} Occurrence;

typedef VECTOR(Occurrence) OccurrenceList;

/* Start with {.snapshot = ...}. */
typedef struct NameIndex {
    Snapshot *snapshot;
    UnitList units;
    OccurrenceList occurrences;
    Map compiled; /* by the identities of the units' files */
    Map searched; /* by those of the files whose importers are among the units */
} NameIndex;

/* The same text for the same place in any unit. */
const char *place_key(Snapshot *snapshot, Span span);

/* Compiles the file and lists its occurrences, unless that has been done. */
const Unit *index_add(NameIndex *index, const char *path);
/* The same for the file and all that import it. False if that had been done. */
bool index_add_importers(NameIndex *index, const char *path);

/* Those at a place. A name in a submachine can stand for something else in each use. */
OccurrenceList occurrences_at(const NameIndex *index, const SourceFile *file, uint32_t offset);
/* All that must keep one name with these: the uses of their declarations, the other declarations of
 * those uses, and so on. Each place is listed once, by file and in order. */
OccurrenceList occurrences_like(const NameIndex *index, OccurrenceList seeds);
/* The same, after adding to the index every file that could hold one. */
OccurrenceList occurrences_everywhere(NameIndex *index, OccurrenceList seeds);

#endif
