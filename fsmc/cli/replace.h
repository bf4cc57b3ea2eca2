/* Keeps a command from replacing a user's file with one whose name the command chose. A file that
 * the user named, as with -MF, is replaced as any compiler would replace it. */
#ifndef FSMC_CLI_REPLACE_H
#define FSMC_CLI_REPLACE_H

#include "cli/command.h"

extern const Option force_option;

/* The kinds of file whose names fsmc chooses. Each is recognised in its own way. */
typedef enum OwnFile { OWN_GENERATED, OWN_DEPFILE, OWN_RUNTIME } OwnFile;

/* Reports an error if the path holds something that fsmc did not write, unless --force was given.
 */
void check_replaceable(Invocation *invocation, const char *path, OwnFile kind);

#endif
