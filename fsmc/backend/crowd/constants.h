/* The constants in which the rows of a vector path differ, as tables and as the C that reads them.
 */
#ifndef FSMC_BACKEND_CROWD_CONSTANTS_H
#define FSMC_BACKEND_CROWD_CONSTANTS_H

#include "backend/c/writer.h"
#include "backend/crowd/lanes.h"

enum { WORDS_IN_A_ROW = 4 }; /* FSMRT_ROW_WORDS */

/* Words of one table are cheaper to look up together than apart. */
typedef struct RowTable {
    size_t rows;
    size_t count;
    struct {
        LaneType type;
        const uint32_t *by_row;
        const char *purpose;
    } words[WORDS_IN_A_ROW];
} RowTable;

typedef VECTOR(RowTable) RowTableList;

/* A variable of type fsmrt_rows in the pass, and the table that is being filled for it. */
typedef struct RowIndex {
    const char *name;
    size_t rows;
    size_t table; /* counted from 1; 0 for none yet */
} RowIndex;

/* The C for each member's word, as integers. */
const char *c_look_up(CWriter *writer, RowTableList *tables, RowIndex *index, LaneType type,
                      const uint32_t *by_row, const char *purpose);
/* The C for the same constant in every lane. */
const char *c_splat(CWriter *writer, LaneType type, uint32_t bits);
void write_row_tables(CWriter *writer, RowTableList tables);

#endif
