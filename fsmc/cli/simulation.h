/* What the commands that simulate have in common. */
#ifndef FSMC_CLI_SIMULATION_H
#define FSMC_CLI_SIMULATION_H

#include "cli/command.h"
#include "replay/replay.h"

extern const Option json_option;
extern const Option why_option;
extern const Option instance_option;

/* Returns false after a usage error. */
bool read_instance_option(const Invocation *invocation, ReplayOptions *options);
/* Reads a whole log, and protects it from being overwritten. Returns its name for messages, or NULL
 * after an error. The caller frees `bytes`. */
const char *read_log(Invocation *invocation, const char *path, Buffer *bytes);

/* Writes the files that the player has saved since `written` was its latest, or NULL. */
void write_saves(const Player *player, const PlayerSave *written);

#endif
