/* Loads plugins, and turns down any that would not be safe to call. */
#include "host/plugins.h"

#include "world/plugin.h"

#include <ctype.h>
#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

static const Kind *kind_in(void *library, const char *path, const char *name, Problem *problem)
{
    const Plugin *plugin = dlsym(library, "arena_plugin");
    if (!plugin) {
        fail(problem, "%s is not a plugin: it does not define arena_plugin", path);
    } else if (plugin->version != PLUGIN_VERSION || plugin->layout != PLUGIN_LAYOUT) {
        fail(problem, "%s was built for another release of the arena; build it again", path);
    } else if (!plugin->kind || !plugin->kind->machine) {
        fail(problem, "%s holds no machine", path);
    } else if (strcmp(fsmrt_machine_name(plugin->kind->machine), name) != 0) {
        fail(problem, "%s holds the machine '%s', not '%s'", path,
             fsmrt_machine_name(plugin->kind->machine), name);
    } else {
        return plugin->kind;
    }
    return NULL;
}

/* A map comes from anywhere, so it may name a plugin but never a path. */
static bool is_identifier(const char *name)
{
    while (isalnum((unsigned char)*name) || *name == '_') {
        name++;
    }
    return *name == '\0';
}

const Kind *plugins_load(Plugins *plugins, const Folders *folders, const char *name,
                         Problem *problem)
{
    if (!is_identifier(name)) {
        fail(problem, "'%s' is not the name of a machine", name);
        return NULL;
    }
    for (size_t i = 0; i < plugins->count; i++) {
        const Plugin *plugin = dlsym(plugins->libraries[i], "arena_plugin");
        if (strcmp(fsmrt_machine_name(plugin->kind->machine), name) == 0) {
            return plugin->kind;
        }
    }
    char *path = folders_find(folders, name, ".so", problem);
    if (!path) {
        fail(problem, "no plugin has the machine '%s': %s", name, problem->text);
        return NULL;
    }
    void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    const Kind *kind = library ? kind_in(library, path, name, problem) : NULL;
    if (kind) {
        plugins->libraries = grow(plugins->libraries, plugins->count, sizeof library);
        plugins->libraries[plugins->count++] = library;
    } else if (library) {
        dlclose(library);
    } else {
        fail(problem, "cannot load the plugin: %s", dlerror());
    }
    free(path);
    return kind;
}

void plugins_free(Plugins *plugins)
{
    for (size_t i = 0; i < plugins->count; i++) {
        dlclose(plugins->libraries[i]);
    }
    free(plugins->libraries);
    *plugins = (Plugins){0};
}
