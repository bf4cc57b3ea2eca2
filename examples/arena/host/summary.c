/* The summary of a run. */
#include "host/summary.h"

#include "host/savegame.h"
#include "world/values.h"

#include <inttypes.h>

static uint32_t count_in(const World *world, const Species *species, unsigned state)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < world->pool.capacity; i++) {
        const Agent *agent = world_agent_at(world, i);
        count += agent && agent->species == species &&
                 fsmrt_in(species->kind->machine, agent->mind, state);
    }
    return count;
}

static void print_species(const World *world, const Species *species, FILE *stream)
{
    const fsmrt_machine *machine = species->kind->machine;
    fprintf(stream, "%s: %" PRIu32 " agent%s, %" PRIu64 " transitions\n",
            fsmrt_machine_name(machine), species->alive, plural(species->alive),
            species->transitions);
    for (unsigned state = 0; state < fsmrt_state_count(machine); state++) {
        const uint32_t now = count_in(world, species, state);
        if (now == 0 && species->time_in[state] == 0) {
            continue;
        }
        const int indent = 2 * (int)state_depth(machine, state);
        const double share = (double)species->time_in[state] / fmax(1, (double)species->time);
        fprintf(stream, "  %*s%-*s %5.1f%% of the time", indent, "", indent < 22 ? 22 - indent : 0,
                fsmrt_state_name(machine, state), 100 * share);
        fprintf(stream, now ? ", %" PRIu32 " now\n" : "\n", now);
    }
}

void summary_print(const Run *run, FILE *stream)
{
    World *world = run->world;
    fprintf(stream, "%s: seed %" PRIu32 ", tick %" PRIu32 ", %.1f s, %" PRIu32 " agent%s\n\n",
            world->scene->name, world->setup.seed, world->ticks, (double)world_time(world) / 1000,
            world->pool.count, plural(world->pool.count));
    for (size_t i = 0; i < world->species_count; i++) {
        if (world->species[i].alive > 0 || world->species[i].time > 0) {
            print_species(world, &world->species[i], stream);
        }
    }
    const uint32_t ticked = (uint32_t)lround((double)world->agent_ticks / fmax(1, run->ticks));
    fprintf(stream, "\n%" PRIu32 " tick%s of %" PRIu32 " agent%s each, at %.1f ticks a second\n",
            run->ticks, plural(run->ticks), ticked, plural(ticked),
            run->ticks / fmax(1e-9, run->seconds));
    if (world->refused_spawns > 0) {
        fprintf(stream, "the pool was full: %" PRIu64 " spawns were refused (see --pool)\n",
                world->refused_spawns);
    }
    if (world->troubles > 0) {
        fprintf(stream, "%" PRIu64 " calls lost an event or did not settle\n", world->troubles);
    }
    if (world->dropped > 0) {
        fprintf(stream,
                "the save is of other machines, so %" PRIu64
                " of its items were dropped; first %s: %s\n",
                world->dropped, world->first_drop.name, world->first_drop.text);
    }
    fprintf(stream, "checksum %016" PRIx64 "\n", savegame_checksum(world));
}
