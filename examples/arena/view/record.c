/* Writes the page. A frame holds only what has changed since the one before, so a frozen fish costs
 * nothing here either. Positions are hundredths of a tile. Between the frames lies all that the
 * machines traced, so that no state is missed however short it is. */
#include "view/record.h"

#include "world/values.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    FRAME_GAP = 50, /* milliseconds */
    SLOW_GAP = 5,   /* frames between looks at what changes all the time */
    WAY_CORNERS = 12,
};

/* As a JSON string that is also safe inside a script element: no tag or comment can form. */
static void put_text(FILE *out, const char *text, size_t length)
{
    putc('"', out);
    for (size_t i = 0; i < length; i++) {
        const unsigned char c = (unsigned char)text[i];
        if (c == '"' || c == '\\') {
            fprintf(out, "\\%c", c);
        } else if (c < ' ' || c == '<') {
            fprintf(out, "\\u%04x", c);
        } else {
            putc(c, out);
        }
    }
    putc('"', out);
}

static void put_name(FILE *out, const char *text)
{
    put_text(out, text, text ? strlen(text) : 0);
}

static const char *comma_unless(bool first)
{
    return first ? "" : ",";
}

static void put_point(FILE *out, Vec point)
{
    fprintf(out, "%ld,%ld", lroundf(point.x * 100), lroundf(point.y * 100));
}

static void put_identity(FILE *out, const Agent *agent)
{
    fprintf(out, "[%td,%" PRIu32 "]", agent->species - agent->world->species,
            agent->handle.generation);
}

static void put_place(FILE *out, const Agent *agent)
{
    putc('[', out);
    put_point(out, agent->position);
    fprintf(out, ",%ld]", lroundf(vec_bearing(agent->facing)));
}

static void put_states(FILE *out, const Agent *agent)
{
    const fsmrt_machine *machine = agent->kind->machine;
    unsigned count = 0;
    putc('[', out);
    for (unsigned state = 0; state < fsmrt_state_count(machine); state++) {
        if (fsmrt_in(machine, agent->mind, state)) {
            fprintf(out, "%s%u", comma_unless(count++ == 0), state);
        }
    }
    putc(']', out);
}

static void put_frozen(FILE *out, const Agent *agent)
{
    fprintf(out, "%d", world_is_frozen(agent));
}

static void put_gauge(FILE *out, const Agent *agent)
{
    fprintf(out, "%ld", lroundf(agent_gauge(agent) * 100));
}

/* The names of the fields that can be shown or, given an instance, their values. */
static void put_fields(FILE *out, const fsmrt_machine *machine, const void *mind)
{
    const fsmrt_field *field;
    unsigned count = 0;
    putc('[', out);
    for (unsigned i = 0; (field = fsmrt_field_at(machine, i)); i++) {
        if (field->type != FSMRT_TYPE_OPAQUE) {
            fputs(comma_unless(count++ == 0), out);
            put_name(out, mind ? value_format(field, fsmrt_get(field, mind)).text : field->name);
        }
    }
    putc(']', out);
}

static void put_values(FILE *out, const Agent *agent)
{
    put_fields(out, agent->kind->machine, agent->mind);
}

static void put_way(FILE *out, const Agent *agent)
{
    Vec corners[WAY_CORNERS];
    const size_t count = agent_way(agent, corners, WAY_CORNERS);
    putc('[', out);
    for (size_t i = 0; i < count; i++) {
        fputs(comma_unless(i == 0), out);
        put_point(out, corners[i]);
    }
    putc(']', out);
}

static const struct Aspect {
    char key;
    bool is_slow;
    void (*put)(FILE *out, const Agent *agent);
} aspects[] = {
    {'i', false, put_identity}, {'p', false, put_place}, {'s', false, put_states},
    {'z', false, put_frozen},   {'g', false, put_gauge}, {'w', false, put_way},
    {'v', true, put_values},
};

/* What the page already knows of one slot: a hash of each aspect's text. */
typedef struct Known {
    bool is_there;
    uint64_t hashes[COUNT(aspects)];
} Known;

struct Recorder {
    World *world;
    FILE *out;
    Known *known; /* by slot */
    uint64_t frames;
    uint64_t last_time;
    uint64_t effects; /* that have been written */
    bool is_tracing;  /* this tick's list of traces has begun */
    FILE *scratch;
    char *scratch_text;
    size_t scratch_length;
};

static void put_changes(Recorder *recorder, const Agent *agent, bool thorough)
{
    FILE *out = recorder->out;
    Known *known = &recorder->known[agent->handle.index];
    bool has_begun = false;
    for (size_t i = 0; i < COUNT(aspects); i++) {
        if (aspects[i].is_slow && !thorough) {
            continue;
        }
        rewind(recorder->scratch);
        aspects[i].put(recorder->scratch, agent);
        fflush(recorder->scratch);
        const uint64_t hash = hash_bytes(recorder->scratch_text, recorder->scratch_length);
        if (known->is_there && hash == known->hashes[i]) {
            continue;
        }
        known->hashes[i] = hash;
        thorough |= aspects[i].put == put_identity || aspects[i].put == put_states;
        if (!has_begun) {
            fprintf(out, ",%" PRIu32 ",{", agent->handle.index);
        }
        fprintf(out, "%s\"%c\":", comma_unless(!has_begun), aspects[i].key);
        fwrite(recorder->scratch_text, 1, recorder->scratch_length, out);
        has_begun = true;
    }
    fputs(has_begun ? "}" : "", out);
    known->is_there = true;
}

static void put_effects(Recorder *recorder)
{
    const World *world = recorder->world;
    const uint64_t oldest = world->effect_count > RECENT ? world->effect_count - RECENT : 0;
    const uint64_t first = recorder->effects > oldest ? recorder->effects : oldest;
    putc('[', recorder->out);
    for (uint64_t i = first; i < world->effect_count; i++) {
        const Effect *effect = &world->effects[i % RECENT];
        fprintf(recorder->out, "%s[%d,", comma_unless(i == first), (int)effect->kind);
        put_point(recorder->out, effect->from);
        putc(',', recorder->out);
        put_point(recorder->out, effect->to);
        putc(']', recorder->out);
    }
    putc(']', recorder->out);
    recorder->effects = world->effect_count;
}

/* [time, effects, awake zones, slot, changes, slot, changes...], with null for an agent that has
 * gone. */
static void put_frame(Recorder *recorder, bool thorough)
{
    const World *world = recorder->world;
    FILE *out = recorder->out;
    recorder->last_time = world_time(world);
    fprintf(out, "%s\n[%" PRIu64 ",", comma_unless(recorder->frames++ == 0), recorder->last_time);
    put_effects(recorder);
    fputs(",[", out);
    for (uint32_t zone = 0, count = 0; zone < world->zone_count; zone++) {
        if (!fsmrt_pool_frozen(&world->pool, zone)) {
            fprintf(out, "%s%" PRIu32, comma_unless(count++ == 0), zone);
        }
    }
    putc(']', out);
    for (uint32_t slot = 0; slot < world->pool.capacity; slot++) {
        const Agent *agent = world_agent_at(world, slot);
        if (agent) {
            put_changes(recorder, agent, thorough);
        } else if (recorder->known[slot].is_there) {
            recorder->known[slot].is_there = false;
            fprintf(out, ",%" PRIu32 ",null", slot);
        }
    }
    putc(']', out);
}

/* [slot, generation, what, id], and for a transition the values that its guard may have read. */
static void put_trace(void *listener, const Agent *agent, fsmrt_trace what, unsigned id)
{
    Recorder *recorder = listener;
    FILE *out = recorder->out;
    fprintf(out, "%s[%" PRIu32 ",%" PRIu32 ",%d,%u",
            recorder->is_tracing ? "," : ",\n{\"traces\":[", agent->handle.index,
            agent->handle.generation, (int)what, id);
    recorder->is_tracing = true;
    if (what == FSMRT_TRACE_TRANSITION) {
        putc(',', out);
        put_values(out, agent);
    }
    putc(']', out);
}

static void end_traces(Recorder *recorder)
{
    if (recorder->is_tracing) {
        fprintf(recorder->out, "],\"time\":%" PRIu64 "}", world_time(recorder->world));
    }
    recorder->is_tracing = false;
}

/* As text, which is empty if the file is missing: the page does without. A build without Graphviz
 * has no diagrams, and a plugin need bring neither a diagram nor a description. */
static void put_file(FILE *out, const Folders *folders, const char *name, const char *ending)
{
    Bytes file;
    Problem ignored;
    folders_read(folders, name, ending, &file, &ignored);
    put_text(out, file.data, file.length);
    free(file.data);
}

static void put_kind(FILE *out, const Kind *kind, const Folders *folders)
{
    const fsmrt_machine *machine = kind->machine;
    fputs("\n{\"name\":", out);
    put_name(out, fsmrt_machine_name(machine));
    fprintf(out, ",\"shape\":%d,\"sight\":%g,\"cone\":%g,\"ray\":%g,\"radius\":%g,\"states\":[",
            (int)kind->shape, (double)kind->sight, (double)kind->cone, (double)kind->ray,
            (double)kind->radius);
    for (unsigned state = 0; state < fsmrt_state_count(machine); state++) {
        fprintf(out, "%s{\"depth\":%u,\"name\":", comma_unless(state == 0),
                state_depth(machine, state));
        put_name(out, fsmrt_state_name(machine, state));
        putc('}', out);
    }
    fputs("],\"moods\":[", out);
    for (size_t i = 0; i < kind->mood_count; i++) {
        const Mood *mood = &kind->moods[i];
        fprintf(out, "%s{\"state\":%u,\"colour\":%d,\"pose\":%d,\"says\":", comma_unless(i == 0),
                mood->state, (int)mood->colour, (int)mood->pose);
        put_name(out, mood->says);
        putc('}', out);
    }
    fputs("],\"events\":[", out);
    for (unsigned event = 0; event < fsmrt_event_count(machine); event++) {
        fputs(comma_unless(event == 0), out);
        put_name(out, fsmrt_event_name(machine, event));
    }
    fputs("],\"fields\":", out);
    put_fields(out, machine, NULL);
    fputs(",\"diagram\":", out);
    put_file(out, folders, fsmrt_machine_name(machine), ".svg");
    fputs(",\"description\":", out);
    put_file(out, folders, fsmrt_machine_name(machine), ".json");
    putc('}', out);
}

static void put_setting(FILE *out, const World *world, const Folders *folders)
{
    const Terrain *terrain = &world->terrain;
    fputs("{\"scene\":", out);
    put_name(out, world->scene->name);
    fputs(",\"title\":", out);
    put_name(out, world->level.title ? world->level.title : world->scene->name);
    fprintf(out, ",\"seed\":%" PRIu32 ",\"lead\":%" PRIu32 ",\"sideView\":%d,\"zone\":[%d,%d]",
            world->setup.seed, world->lead.index, world->scene->is_side_view,
            world->zone_count ? ZONE_WIDTH : 0, world->level.height);
    fputs(",\"rows\":[", out);
    for (int y = 0; y < terrain->height; y++) {
        fprintf(out, "%s\n", comma_unless(y == 0));
        put_text(out, &terrain->tiles[(size_t)y * (size_t)terrain->width], (size_t)terrain->width);
    }
    fputs("],\"kinds\":[", out);
    for (size_t i = 0; i < world->species_count; i++) {
        fputs(comma_unless(i == 0), out);
        put_kind(out, world->species[i].kind, folders);
    }
    fputs("],\"frames\":[", out);
}

static bool put_page(FILE *out, const Folders *folders, Problem *problem)
{
    static const struct {
        const char *file, *before, *after;
    } parts[] = {
        {"replay-head.html", "", ""},
        {"shared.css", "<style>\n", "</style>\n"},
        {"replay.css", "<style>\n", "</style>\n"},
        {"dom.js", "<script>\n", "</script>\n"},
        {"trace.js", "<script>\n", "</script>\n"},
        {"overview.js", "<script>\n", "</script>\n"},
        {"diagram.js", "<script>\n", "</script>\n"},
        {"timeline.js", "<script>\n", "</script>\n"},
        {"mind.js", "<script>\n", "</script>\n"},
        {"figures.js", "<script>\n", "</script>\n"},
        {"stage.js", "<script>\n", "</script>\n"},
        {"player.js", "<script>\n", "</script>\n"},
    };
    for (size_t i = 0; i < COUNT(parts); i++) {
        Bytes part;
        if (!folders_read(folders, parts[i].file, "", &part, problem)) {
            return false;
        }
        fprintf(out, "%s%s%s", parts[i].before, part.data, parts[i].after);
        free(part.data);
    }
    return true;
}

Recorder *recorder_begin(World *world, const Folders *folders, FILE *stream, Problem *problem)
{
    if (!put_page(stream, folders, problem)) {
        return NULL;
    }
    Recorder *recorder = allocate(1, sizeof *recorder);
    recorder->scratch = open_memstream(&recorder->scratch_text, &recorder->scratch_length);
    if (!recorder->scratch) {
        free(recorder);
        fail(problem, "out of memory");
        return NULL;
    }
    recorder->world = world;
    recorder->out = stream;
    recorder->known = allocate(world->pool.capacity, sizeof *recorder->known);
    fputs("<script id=\"run\" type=\"application/json\">\n", stream);
    put_setting(stream, world, folders);
    put_frame(recorder, true);
    world->on_trace = put_trace;
    world->listener = recorder;
    return recorder;
}

void recorder_observe(Recorder *recorder)
{
    end_traces(recorder);
    if (world_time(recorder->world) - recorder->last_time >= FRAME_GAP) {
        put_frame(recorder, recorder->frames % SLOW_GAP == 0);
    }
}

void recorder_end(Recorder *recorder)
{
    recorder->world->on_trace = NULL;
    end_traces(recorder);
    put_frame(recorder, true);
    fputs("]}\n</script>\n", recorder->out);
    fclose(recorder->scratch);
    free(recorder->scratch_text);
    free(recorder->known);
    free(recorder);
}
