/* Global states are kept as copies of an instance's memory, found by their text; the claims are
 * judged by iterating their definitions to a fixed point. */
#include "exhaust.h"

#include "base/map.h"

#include <math.h>
#include <string.h>

enum { MOST_NODES = 3000, MOST_WORK = 400000, MOST_PICKS = 40, MOST_CLAIMS = 16, UNASKED = -1 };

typedef struct Link {
    struct Node *to;
    bool is_tick;
    bool takes_time;
} Link;

typedef struct Node {
    unsigned char *memory;
    size_t calls;
    bool applies[MOST_CLAIMS];
    bool holds[MOST_CLAIMS];
    VECTOR(Link) links;
    bool in_set;
    bool reaches;
} Node;

typedef struct MemoryPart {
    void *start;
    size_t size;
} MemoryPart;

typedef struct Exhauster {
    Instance instance;
    Arena *arena;
    const Machine *machine;
    Truth *truth;
    VECTOR(MemoryPart) parts;
    VECTOR(Node *) nodes;
    Map by_text;
    Answers lifetime;
    Value *answers; /* UNASKED until the query is next asked */
    size_t work;
    size_t calls; /* that lead to the end of the one in hand */
    bool overflowed;

    /* An odometer over everything that one call is given. */
    size_t picks[MOST_PICKS];
    size_t counts[MOST_PICKS];
    size_t used;
} Exhauster;

static size_t pick(Exhauster *self, size_t count)
{
    if (self->used == MOST_PICKS) {
        self->work = MOST_WORK;
        return 0;
    }
    self->counts[self->used] = count;
    return self->picks[self->used++];
}

static bool turn_odometer(Exhauster *self)
{
    while (self->used-- > 0) {
        if (++self->picks[self->used] < self->counts[self->used]) {
            return true;
        }
        self->picks[self->used] = 0;
    }
    return false;
}

static Value pick_between(Exhauster *self, int64_t a, int64_t b)
{
    const int64_t low = a < b ? a : b;
    return (Value){.integer = low + (int64_t)pick(self, (size_t)(a + b - 2 * low) + 1)};
}

static Value pick_for(Exhauster *self, const Slot *slot)
{
    static const float reals[] = {-1.0F, 0.0F, 0.5F, 1.0F, 1.5F, 2.0F, 3.0F, NAN};
    Value value = {0};
    if (slot->type->kind == TYPE_FLOAT) {
        value.real = reals[pick(self, COUNT_OF(reals))];
        return value;
    }
    return pick_between(self, slot->low.integer, slot->high.integer);
}

static Value draw(World *world, const Expr *call, Value low, Value high)
{
    (void)call;
    return pick_between((Exhauster *)world, low.integer, high.integer);
}

static Value answer(World *world, const Function *query, const Value *arguments)
{
    Exhauster *self = (Exhauster *)world;
    (void)arguments;
    if (self->answers[query->index].integer == UNASKED) {
        self->answers[query->index] = pick_between(self, 0, 1);
    }
    return self->answers[query->index];
}

static void forget_answers(Exhauster *self)
{
    for (size_t i = 0; i < self->machine->functions.count; i++) {
        self->answers[i].integer = UNASKED;
    }
}

static void note_break(const Exhauster *self, size_t claim, size_t calls)
{
    size_t *known = &self->truth->calls_to_break[claim];
    *known = *known == HOLDS || calls < *known ? calls : *known;
}

static void take_notice(Instance *instance, const Notice *notice)
{
    Exhauster *self = (Exhauster *)instance;
    Observer *observer = &self->truth->coverage->observer;
    observer->notice(observer, instance, notice);
    if (notice->kind == NOTICE_CALL && self->lifetime == ANSWERS_UNTIL_ACTION) {
        forget_answers(self);
    }
    if (notice->kind == NOTICE_BROKEN) {
        note_break(self, notice->assertion->index, self->calls);
    }
    self->work += notice->kind == NOTICE_TRANSITION ? 1 : 0;
    self->overflowed = (instance->status & FSMRT_STATUS_OVERFLOW) != 0;
}

static void list_parts(Exhauster *self)
{
    Instance *instance = &self->instance;
    const fsmrt_tables *runtime = &instance->runtime;
    const MemoryPart parts[] = {
        {&instance->status, sizeof instance->status},
        {instance->waiting, sizeof instance->waiting},
        {instance->active, runtime->extras->regions * sizeof(uint32_t)},
        {instance->memory, runtime->extras->memory_count * sizeof(uint32_t)},
        {instance->call.left, runtime->timers * sizeof(fsmrt_time)},
        {instance->call.running, runtime->timers * sizeof(bool)},
        {instance->call.queues,
         (size_t)runtime->queues * runtime->queue_size * runtime->event_size},
        {instance->stopwatches, instance->tables->stopwatches.count * sizeof(fsmrt_time)},
        {instance->waited, self->machine->assertions.count * sizeof(int64_t)},
        {instance->world.fields, self->machine->fields.count * sizeof(Value)},
    };
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        PUSH(self->arena, self->parts, parts[i]);
    }
}

/* Clears the inputs and what events have left behind in the queues. */
static void forget(Exhauster *self)
{
    Instance *instance = &self->instance;
    for (size_t i = 0; i < self->machine->fields.count; i++) {
        if (self->machine->fields.items[i]->is_input) {
            instance->world.fields[i] = (Value){0};
        }
    }
    for (unsigned queue = 0; queue < instance->runtime.queues; queue++) {
        const unsigned waiting = instance->waiting[queue];
        memset(fsmrt_queued(&instance->call, queue, waiting), 0,
               (size_t)(instance->runtime.queue_size - waiting) * instance->runtime.event_size);
    }
}

static Node *find_node(Exhauster *self, Node wanted)
{
    Buffer bytes = {0};
    Buffer text = {0};
    forget(self);
    for (size_t i = 0; i < self->parts.count; i++) {
        buffer_add_bytes(&bytes, self->parts.items[i].start, self->parts.items[i].size);
    }
    buffer_add_bytes(&bytes, wanted.holds, self->machine->assertions.count);
    for (size_t i = 0; i < bytes.length; i++) {
        if (bytes.bytes[i] != 0) {
            const char place[] = {(char)(1 + i / 100), (char)(1 + i % 100), bytes.bytes[i]};
            buffer_add_bytes(&text, place, sizeof place);
        }
    }
    Node *node = map_get(&self->by_text, buffer_text(&text));
    if (!node) {
        node = NEW(self->arena, Node);
        *node = wanted;
        node->memory = arena_allocate(self->arena, bytes.length, 1);
        memcpy(node->memory, bytes.bytes, bytes.length);
        map_put(&self->by_text, self->arena, buffer_finish(&text, self->arena), node);
        PUSH(self->arena, self->nodes, node);
    }
    buffer_free(&bytes);
    buffer_free(&text);
    return node;
}

static void prepare(Exhauster *self, const Node *node)
{
    const Machine *machine = self->machine;
    const unsigned char *memory = node->memory;
    for (size_t i = 0; i < self->parts.count; i++) {
        memcpy(self->parts.items[i].start, memory, self->parts.items[i].size);
        memory += self->parts.items[i].size;
    }
    self->used = 0;
    self->overflowed = false;
    for (size_t i = 0; i < machine->fields.count; i++) {
        if (machine->fields.items[i]->is_input) {
            self->instance.world.fields[i] = pick_for(self, &machine->fields.items[i]->slot);
        }
    }
    forget_answers(self);
}

static fsmrt_result make_call(Exhauster *self, const Node *node, TickList ticks, Link *link)
{
    const EventList events = self->machine->events;
    if (node->calls == 0) {
        return instance_start(&self->instance);
    }
    const size_t move = pick(self, events.count + ticks.count);
    if (move >= events.count) {
        *link = (Link){NULL, true, ticks.items[move - events.count] > 0};
        return instance_tick(&self->instance, ticks.items[move - events.count]);
    }
    if (events.items[move]->is_private) {
        return FSMRT_INVALID;
    }
    Value arguments[PARAMETER_LIMIT];
    for (size_t i = 0; i < events.items[move]->parameters.count; i++) {
        arguments[i] = pick_for(self, &events.items[move]->parameters.items[i]);
    }
    return instance_send(&self->instance, events.items[move], arguments);
}

static void follow(Exhauster *self, Node *node, TickList ticks)
{
    const size_t assertions = self->machine->assertions.count;
    prepare(self, node);
    for (size_t i = 0; i < self->machine->assumptions.count; i++) {
        if (instance_breaks(&self->instance, self->machine->assumptions.items[i])) {
            return;
        }
    }
    Link link = {0};
    self->calls = node->calls + 1;
    const fsmrt_result result = make_call(self, node, ticks, &link);
    if (result == FSMRT_INVALID) {
        return;
    }
    Node reached = {.calls = node->calls + 1};
    if (result == FSMRT_OVERFLOW || (result == FSMRT_RUNAWAY && self->overflowed)) {
        note_break(self, assertions, reached.calls);
    }
    if (result == FSMRT_RUNAWAY) {
        note_break(self, assertions + 1, reached.calls);
    }
    for (size_t i = 0; i < assertions; i++) {
        const Assertion *assertion = self->machine->assertions.items[i];
        if (assertion->kind == ASSERT_STATEMENT || assertion->kind == ASSERT_WITHIN) {
            continue; /* the instance gives notice of these */
        }
        reached.applies[i] = instance_in(&self->instance, assertion->state);
        self->truth->is_checked[i] |= reached.applies[i];
        reached.holds[i] = evaluate(&self->instance.world, assertion->claim).integer != 0;
    }
    link.to = find_node(self, reached);
    for (size_t i = 0; i < node->links.count; i++) {
        const Link old = node->links.items[i];
        if (old.to == link.to && old.is_tick == link.is_tick && old.takes_time == link.takes_time) {
            return;
        }
    }
    PUSH(self->arena, node->links, link);
}

/* Spreads `reaches` backwards: along any link, or along ticks within the set. */
static void spread(const Exhauster *self, bool by_ticks)
{
    for (bool changed = true; changed;) {
        changed = false;
        for (size_t n = self->nodes.count; n-- > 0;) {
            Node *node = self->nodes.items[n];
            for (size_t i = 0; i < node->links.count && !node->reaches; i++) {
                const Link link = node->links.items[i];
                node->reaches = link.to->reaches && (!by_ticks || (link.is_tick && node->in_set));
                changed = changed || node->reaches;
            }
        }
    }
}

/* Shrinks the set to the nodes from which time can pass for ever without leaving it. */
static void keep_endless(const Exhauster *self)
{
    for (bool changed = true; changed;) {
        for (size_t n = 0; n < self->nodes.count; n++) {
            Node *node = self->nodes.items[n];
            node->reaches = false;
            for (size_t i = 0; node->in_set && i < node->links.count; i++) {
                node->reaches |= node->links.items[i].takes_time && node->links.items[i].to->in_set;
            }
        }
        spread(self, true);
        changed = false;
        for (size_t n = 0; n < self->nodes.count; n++) {
            Node *node = self->nodes.items[n];
            changed = changed || node->in_set != node->reaches;
            node->in_set = node->reaches;
        }
    }
}

static void judge(const Exhauster *self, size_t claim)
{
    const AssertionKind kind = self->machine->assertions.items[claim]->kind;
    for (size_t n = 0; n < self->nodes.count; n++) {
        Node *node = self->nodes.items[n];
        node->in_set = !node->holds[claim];
        node->reaches = kind == ASSERT_POSSIBLE && node->holds[claim];
    }
    if (kind == ASSERT_EVENTUALLY) {
        keep_endless(self);
    } else if (kind == ASSERT_POSSIBLE) {
        spread(self, false);
    }
    for (size_t n = 0; n < self->nodes.count; n++) {
        const Node *node = self->nodes.items[n];
        if (node->applies[claim] && node->in_set && (kind != ASSERT_POSSIBLE || !node->reaches)) {
            note_break(self, claim, node->calls);
        }
    }
}

bool exhaust(Arena *arena, const Machine *machine, TickList ticks, Answers answers, Truth *truth)
{
    if (machine->assertions.count > MOST_CLAIMS) {
        return false;
    }
    *truth =
        (Truth){NEW_ARRAY(arena, size_t, machine->assertions.count + 2),
                NEW_ARRAY(arena, bool, machine->assertions.count), coverage_new(arena, machine)};
    Exhauster self = {.arena = arena,
                      .machine = machine,
                      .truth = truth,
                      .lifetime = answers,
                      .answers = NEW_ARRAY(arena, Value, machine->functions.count)};
    instance_init(&self.instance, arena, tables_build(arena, machine, true));
    self.instance.world.query = answer;
    self.instance.world.random = draw;
    self.instance.notify = take_notice;
    list_parts(&self);
    (void)find_node(&self, (Node){0});
    for (size_t n = 0; n < self.nodes.count; n++) {
        do {
            if (++self.work > MOST_WORK || self.nodes.count > MOST_NODES) {
                return false;
            }
            follow(&self, self.nodes.items[n], ticks);
        } while (turn_odometer(&self));
    }
    for (size_t claim = 0; claim < machine->assertions.count; claim++) {
        judge(&self, claim);
    }
    return true;
}
