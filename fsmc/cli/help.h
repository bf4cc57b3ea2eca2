/* The help texts, made from the tables of commands and options. */
#ifndef FSMC_CLI_HELP_H
#define FSMC_CLI_HELP_H

#include "cli/command.h"

/* Prints one command's help, or for NULL the program's. */
void print_help(Arena *arena, const Command *command);

#endif
