/* A missing folder is made, so a -o that was meant as a file's name has to be caught here. */
#include "cli/folder.h"

#include "platform/files.h"
#include "platform/path.h"

#include <string.h>

const Option folder_option = {"-o", "DIR", "write the files into DIR", NULL};

static bool is_meant_as_file(const char *path)
{
    static const char *const endings[] = {".c", ".h", ".o", ".dot"};
    const char *ending = strrchr(path_name(path), '.');
    for (size_t i = 0; ending && i < COUNT_OF(endings); i++) {
        if (strcmp(ending, endings[i]) == 0) {
            return !folder_exists(path);
        }
    }
    return strcmp(path, "-") == 0;
}

const char *output_folder(const Invocation *invocation)
{
    const char *folder = option_value(invocation, &folder_option, "");
    if (!is_meant_as_file(folder)) {
        return folder;
    }
    usage_error(invocation, "'fsmc %s' writes several files, so -o takes a folder, not '%s'",
                invocation->command->name, folder);
    return NULL;
}
