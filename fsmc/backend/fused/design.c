/* Choosing the form of each kind of step. The estimates are of Thumb code at -Os. */
#include "backend/fused/design.h"

#include "backend/fused/cost.h"
#include "backend/fused/fuse.h"

enum {
    PLAIN_WALKER_BYTES = 200,
    SHARED_WALKER_BYTES = 1750,
    CALL_BYTES = 12, /* for one kind of step to reach the table or the walker */
};

static bool is_needed(const Tables *tables, StepKind kind)
{
    static const unsigned long features[STEP_KINDS] = {
        [STEPS_WHEN] = FSMRT_HAS_WHEN,     [STEPS_HOLD] = FSMRT_HAS_FOR,
        [STEPS_DURING] = FSMRT_HAS_DURING, [STEPS_ALWAYS] = FSMRT_HAS_ALWAYS,
        [STEPS_LOOK] = FSMRT_HAS_ALWAYS,   [STEPS_TIMER] = FSMRT_HAS_AFTER | FSMRT_HAS_EVERY,
        [STEPS_REPEAT] = FSMRT_HAS_EVERY,
    };
    return features[kind] == 0 || tables_use(tables, features[kind]);
}

static size_t column_count(const Tables *tables, StepKind kind)
{
    if (kind == STEPS_EVENT) {
        return tables->runtime.timer_trigger - FSMRT_ON(0);
    }
    return kind == STEPS_TIMER || kind == STEPS_REPEAT ? tables->extras.first_delayed : 1;
}

static const StepNode *fuse_column(Fuser *fuser, const Tables *tables, StepKind kind,
                                   uint32_t column)
{
    switch (kind) {
    case STEPS_EVENT:
        return fuse_step(fuser, FSMRT_ON(column));
    case STEPS_WHEN:
        return fuse_step(fuser, FSMRT_ON_WHEN);
    case STEPS_HOLD:
        return fuse_step(fuser, FSMRT_ON_HOLD);
    case STEPS_DURING:
        return fuse_step(fuser, FSMRT_ON_DURING);
    case STEPS_ALWAYS:
        return fuse_step(fuser, FSMRT_ON_ALWAYS);
    case STEPS_LOOK:
        return fuse_look(fuser);
    case STEPS_TIMER:
    case STEPS_REPEAT:
        return fuse_step(fuser,
                         tables->runtime.timer_trigger + (2 * column) + (kind == STEPS_REPEAT));
    case STEPS_START:
        return fuse_start(fuser);
    case STEPS_STOP:
        return fuse_stop(fuser);
    }
    UNREACHABLE();
}

static Design direct_design(Arena *arena, const Tables *tables, bool expects_saves)
{
    Fuser *fuser = new_fuser(arena, tables);
    Design design = {.graph = fuser_graph(fuser)};
    if (expects_saves) {
        fuser_expect_saves(fuser);
    }
    for (StepKind kind = STEPS_EVENT; kind <= STEPS_STOP; kind++) {
        StepSet *set = &design.sets[kind];
        set->form = is_needed(tables, kind) ? FORM_DIRECT : FORM_UNUSED;
        for (uint32_t i = 0; set->form == FORM_DIRECT && i < column_count(tables, kind); i++) {
            const StepNode *root = fuse_column(fuser, tables, kind, i);
            PUSH(arena, set->roots, root);
        }
        const StepNodeList nodes = steps_reached(arena, design.graph, set->roots);
        for (size_t i = 0; i < nodes.count; i++) {
            design.walks = design.walks || nodes.items[i]->kind == STEP_UNKNOWN;
        }
    }
    return design;
}

static Design walker_design(const Tables *tables)
{
    Design design = {.walks = true};
    for (StepKind kind = STEPS_EVENT; kind <= STEPS_STOP; kind++) {
        design.sets[kind].form = is_needed(tables, kind) ? FORM_WALKER : FORM_UNUSED;
    }
    return design;
}

static bool shares_walker(const Tables *tables)
{
    return tables_use(tables, FSMRT_HAS_REGIONS) && tables->width == 8;
}

size_t walker_row_count(const Tables *tables)
{
    /* C has no empty arrays, so the spare row also stands in for none. */
    return tables->origins.count +
           (tables_use(tables, FSMRT_HAS_REGIONS) || tables->origins.count == 0);
}

unsigned row_index_width(const Tables *tables)
{
    return tables->origins.count <= UINT8_MAX ? 8 : tables->origins.count <= UINT16_MAX ? 16 : 32;
}

static size_t hierarchy_table_bytes(const Tables *tables)
{
    const size_t id = tables->width / 8;
    const bool has_places = tables_use(tables, FSMRT_HAS_PLACES);
    const size_t index = shares_walker(tables) ? 2 : row_index_width(tables) / 8;
    const size_t alignment = id > index ? id : index;
    const size_t state = (((3 + has_places) * id) + index + alignment - 1) / alignment * alignment;
    const size_t row = tables_use(tables, FSMRT_HAS_GUARDS) || shares_walker(tables) ? 5 : 4;
    return (tables->states.count * state) + (walker_row_count(tables) * row * id) +
           (has_places * id * 3 * (tables->places.count + tables->histories.count));
}

static size_t hierarchy_bytes(const Design *design, const Tables *tables)
{
    static const struct {
        unsigned long features;
        size_t bytes;
    } extras[] = {
        {FSMRT_HAS_GUARDS, 30},   {FSMRT_HAS_INITIALS, 50},
        {FSMRT_HAS_WHEN, 50},     {FSMRT_HAS_FOR | FSMRT_HAS_DURING | FSMRT_HAS_EVERY, 90},
        {FSMRT_HAS_HISTORY, 260}, {FSMRT_HAS_FINISH | FSMRT_HAS_DONE, 70},
    };
    const bool has_regions = tables_use(tables, FSMRT_HAS_REGIONS);
    size_t bytes = has_regions ? SHARED_WALKER_BYTES : PLAIN_WALKER_BYTES;
    for (size_t i = 0; !has_regions && i < COUNT_OF(extras); i++) {
        bytes += tables_use(tables, extras[i].features) ? extras[i].bytes : 0;
    }
    for (size_t id = 1; id < tables->guards.count; id++) {
        bytes += CASE_BYTES + guard_cost(&tables->guards.items[id]).bytes;
    }
    for (size_t id = 1; id < tables->effects.count; id++) {
        bytes += id <= tables->plain_effects
                     ? POINTER_BYTES
                     : CASE_BYTES + effect_cost(&tables->effects.items[id]).bytes;
    }
    for (size_t kind = 0; kind < STEP_KINDS; kind++) {
        bytes += design->sets[kind].form == FORM_WALKER ? CALL_BYTES : 0;
    }
    return bytes + hierarchy_table_bytes(tables);
}

static size_t direct_bytes(Arena *arena, const Tables *tables, const Design *design, StepKind kind)
{
    const StepNodeList roots = design->sets[kind].roots;
    const StepNodeList nodes = steps_reached(arena, design->graph, roots);
    size_t bytes = roots.count > 1 ? CASE_BYTES * roots.count : 0;
    for (size_t i = 0; i < nodes.count; i++) {
        bytes += node_bytes(tables, nodes.items[i]);
    }
    /* Many programs never stop a machine, and a linker drops direct code that nothing calls. */
    return kind == STEPS_STOP ? bytes / 2 : bytes;
}

/* Builds the table of those sets whose form is FORM_TABLE. SIZE_MAX if there can be none. */
static size_t fit_table(Arena *arena, const Tables *tables, Design *design)
{
    StepNodeList columns = {0};
    const StepNode *start = NULL;
    size_t bytes = 0;
    for (StepKind kind = STEPS_EVENT; kind <= STEPS_STOP; kind++) {
        StepSet *set = &design->sets[kind];
        set->first_column = columns.count;
        if (set->form == FORM_DIRECT) {
            bytes += direct_bytes(arena, tables, design, kind);
        } else if (set->form == FORM_TABLE && kind == STEPS_START) {
            start = set->roots.items[0];
        }
        for (size_t i = 0; set->form == FORM_TABLE && kind != STEPS_START && i < set->roots.count;
             i++) {
            PUSH(arena, columns, set->roots.items[i]);
        }
        bytes += set->form == FORM_TABLE ? CALL_BYTES : 0;
    }
    design->table = NULL;
    if (columns.count == 0 && start == NULL) {
        return bytes;
    }
    design->table = build_step_table(arena, tables, design->graph, columns, start);
    return design->table != NULL ? bytes + design->table->estimate : SIZE_MAX;
}

static bool has_work(const StepSet *set)
{
    for (size_t i = 0; i < set->roots.count; i++) {
        if (!step_does_nothing(set->roots.items[i])) {
            return true;
        }
    }
    return false;
}

/* Events always go in the table. Each other kind of step leaves it if its code is smaller. */
static size_t table_design(Arena *arena, const Tables *tables, Design *design, bool may_leave)
{
    for (size_t kind = 0; kind < STEP_KINDS; kind++) {
        StepSet *set = &design->sets[kind];
        set->form = has_work(set) ? FORM_TABLE : set->form;
    }
    size_t bytes = fit_table(arena, tables, design);
    for (size_t kind = STEP_KINDS - 1; may_leave && kind > STEPS_EVENT; kind--) {
        Design other = *design;
        if (other.sets[kind].form == FORM_TABLE) {
            other.sets[kind].form = FORM_DIRECT;
            const size_t other_bytes = fit_table(arena, tables, &other);
            *design = other_bytes <= bytes ? other : *design;
            bytes = other_bytes <= bytes ? other_bytes : bytes;
        }
    }
    return bytes;
}

static Design small_design(Arena *arena, const Tables *tables, Preference preference,
                           bool expects_saves)
{
    const Design hierarchy = walker_design(tables);
    if (preference == PREFER_HIERARCHY || tables->machine->states.count >= OPCODE_LIMIT) {
        return hierarchy;
    }
    Design flat = direct_design(arena, tables, expects_saves);
    if (flat.walks) {
        return hierarchy;
    }
    /* A machine that events do not drive may be smallest with no table at all. */
    const Design direct = flat;
    size_t bytes = table_design(arena, tables, &flat, preference == PREFER_SMALLER);
    if (preference == PREFER_SMALLER && !has_work(&direct.sets[STEPS_EVENT])) {
        Design other = direct;
        const size_t other_bytes = fit_table(arena, tables, &other);
        flat = other_bytes <= bytes ? other : flat;
        bytes = other_bytes <= bytes ? other_bytes : bytes;
    }
    const size_t limit =
        preference == PREFER_TABLE ? SIZE_MAX - 1 : hierarchy_bytes(&hierarchy, tables);
    return bytes <= limit ? flat : hierarchy;
}

const Design *design_steps(Arena *arena, const Tables *tables, Preference preference,
                           bool expects_saves)
{
    Design *design = NEW(arena, Design);
    *design = preference == PREFER_SPEED ? direct_design(arena, tables, expects_saves)
                                         : small_design(arena, tables, preference, expects_saves);
    if (preference == PREFER_SPEED) {
        const StepNodeList events = design->sets[STEPS_EVENT].roots;
        design->lookup = plan_lookup(arena, tables, design->graph, events);
        design->relays = plan_relays(arena, tables, design->graph, events);
    }
    design->shares_walker = design->walks && shares_walker(tables);
    return design;
}

const char *design_name(const Design *design)
{
    if (design->sets[STEPS_START].form == FORM_WALKER) {
        return design->shares_walker ? "shared hierarchy" : "hierarchy";
    }
    if (design->walks) {
        return "direct code and hierarchy";
    }
    return design->table != NULL ? "step table" : "direct code";
}

size_t design_table_bytes(const Design *design, const Tables *tables)
{
    return (design->walks ? hierarchy_table_bytes(tables) : 0) +
           (design->table != NULL ? design->table->bytes : 0);
}
