/* What C and other languages call the built-in types, for advice. */
#ifndef FSMC_SYNTAX_TYPE_NAMES_H
#define FSMC_SYNTAX_TYPE_NAMES_H

/* The nearest of our number types and bool to the one that a word names, here or elsewhere; NULL
 * if the word is none that is known. */
const char *nearest_type_name(const char *word);

#endif
