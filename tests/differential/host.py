"""Talks to the C host in host/: writes its glue for a machine, its input, and reads its output."""

import re

import script

VERBS = ["start", "stop", "send", "tick", "seed", "set", "answer", "inside"]
FEED = "--feed"  # among a build's options, it stands for feeding every event that can be fed
C_TYPES = {"bool": "bool", "f32": "float", "time": "fsmrt_time"}


def snake(name):
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "_", name).replace(".", "_").lower()


def c_name(name):
    """`Left.count` is `left_count`."""
    use, _, own = name.rpartition(".")
    return f"{snake(use)}_{own}" if use else own


def can_be_fed(event) -> bool:
    types = event.parameters
    is_integer = len(types) == 1 and types[0].kind == "int" and not types[0].members
    return is_integer and not event.is_private()


def spell_options(machine, options: tuple) -> list[str]:
    """A build's options, as fsmc takes them for this machine."""
    feeds = [f"{FEED}={event.name}" for event in machine.events if can_be_fed(event)]
    return [word for option in options for word in (feeds if option == FEED else [option])]


class Glue:
    """The C that makes one machine a Subject."""

    def __init__(self, machine):
        self.machine, self.name = machine, machine.name

    def type(self, type_):
        if type_.members:
            return f"{self.name}_{snake(type_.name)}"
        if type_.kind == "int":
            return f"{'u' * (type_.name[0] == 'u')}int{type_.name[1:]}_t"
        return type_.code or C_TYPES[type_.name]

    def from_double(self, type_, text):
        if type_.kind == "bool":
            return f"{text} > 0"
        return f"({self.type(type_)}){'(uintptr_t)' * bool(type_.code)}{text}"

    @staticmethod
    def to_double(type_, text):
        return f"(double){'(uintptr_t)' * bool(type_.code)}{text}"

    def head(self, function):
        is_query = function.is_query
        word = "host" if function.has_body else "query" if is_query else "action"
        parameters = [f"{'const ' * is_query}{self.name} *self"]
        parameters += [f"{self.type(t)} p{i}" for i, t in enumerate(function.parameters)]
        result = self.type(function.type) if function.type else "void"
        return f"{result} {self.name}_{word}_{c_name(function.name)}({', '.join(parameters)})"

    def prototypes(self):
        """For the C bodies that random_machine.py writes."""
        functions = [*self.machine.actions.values(), *self.machine.queries.values()]
        return [self.head(function) + ";" for function in functions if function.has_body]

    def functions(self):
        for index, action in enumerate(self.machine.actions.values()):
            values = [self.to_double(t, f"p{i}") for i, t in enumerate(action.parameters)]
            array = f"(const double[]){{{', '.join(values)}}}" if values else "NULL"
            call = f"host_action(self, {index}, {len(values)}, {array});"
            yield f"{self.head(action)} {{ {call} {self.answer(action) if action.type else ''} }}"
        for query in self.machine.queries.values():
            unused = "".join(f"(void)p{i}; " for i in range(len(query.parameters)))
            yield f"{self.head(query)} {{ {unused}{self.answer(query)} }}"

    def answer(self, function):
        ask = f"const double answer = host_query(self, {self.machine.answering().index(function)});"
        return f"{ask} return {self.from_double(function.type, 'answer')};"

    def arguments(self, event):
        return [self.from_double(t, f"arguments[{i}]") for i, t in enumerate(event.parameters)]

    def senders(self, feeds):
        name, makes, sends = self.name, [], []
        for index, event in enumerate(self.machine.events):
            if event.is_private():  # it has no functions, but can be forged
                makes.append(f"return ({name}_event){{.id = {index}}};")
                sends.append("break;")
                continue
            arguments = self.arguments(event)
            makes.append(f"return {name}_make_{c_name(event.name)}({', '.join(arguments)});")
            if feeds and can_be_fed(event):
                array = f"(const {self.type(event.parameters[0])}[]){{{arguments[0]}}}"
                sends.append(f"return {name}_feed_{c_name(event.name)}(self, {array}, 1);")
                continue
            sends.append(
                f"return {name}_send_{c_name(event.name)}({', '.join(['self', *arguments])});"
            )
        yield f"static {name}_event {name}_any_make(unsigned index, const double *arguments) {{"
        yield f"(void)arguments; {switch(makes)} return ({name}_event){{0}}; }}"
        yield f"static fsmrt_result {name}_any_send(void *self, unsigned index,"
        yield "const double *arguments, bool as_value) {"
        yield f"if (!as_value) {{ {switch(sends)} }}"
        yield f"const {name}_event event = {name}_any_make(index, arguments);"
        yield f"return {name}_dispatch(self, &event); }}"

    def writes(self, suffix):
        fields = self.machine.fields
        stores = [
            f"self->{c_name(f.name)}{suffix} = {self.from_double(f.type, 'value')};" for f in fields
        ]
        return f"(void)self; (void)value; {switch(store + ' break;' for store in stores)}"

    def accessors(self):
        name, count = self.name, len(self.machine.fields) + len(self.machine.countdowns)
        yield f"typedef char {name}_fields_fit[{count} <= MAX_FIELDS ? 1 : -1];"
        yield f"static void {name}_any_write(void *any, unsigned index, double value) {{"
        yield f"{name} *self = any; {self.writes('')} }}"
        yield f"static void {name}_any_read(const void *any, double *values) {{"
        yield f"const {name} *self = any; (void)self; (void)values;"
        for index, field in enumerate(self.machine.fields):
            yield f"values[{index}] = {self.to_double(field.type, 'self->' + c_name(field.name))};"
        for index, timer in enumerate(self.machine.countdowns, len(self.machine.fields)):
            yield f"values[{index}] = {name}_timer_{c_name(timer.event.name)}(self);"
        yield "}"

    def crowd(self):
        name = self.name
        yield f"static fsmrt_result {name}_any_crowd_send(void *self, size_t member,"
        yield "unsigned index, const double *arguments) {"
        yield f"const {name}_event event = {name}_any_make(index, arguments);"
        yield f"return {name}_crowd_dispatch(self, member, &event); }}"
        yield f"static void {name}_any_crowd_write(void *any, size_t member,"
        yield "unsigned index, double value) {"
        yield f"{name}_crowd *self = any; (void)member; {self.writes('[member]')} }}"
        yield f"DEFINE_CROWD_CALLS({name});"

    def text(self, stem, has_seed, options):
        """Includes the generated files at `stem`, then defines NAME_subject."""
        name, seed, crowd = self.name, "NULL", "NULL"
        lines = [f'#include "{stem}.h"', *self.prototypes(), f'#include "{stem}.c"']
        lines += [*self.functions(), *self.senders(FEED in options), *self.accessors()]
        if "--trace" in options:
            lines.append(f"void {name}_trace(const {name} *self, fsmrt_trace what, unsigned id)")
            lines.append("{ (void)self; host_trace(what, id); }")
        if has_seed:
            seed = f"{name}_any_seed"
            lines.append(
                f"static void {seed}(void *self, uint32_t seed) {{ {name}_seed(self, seed); }}"
            )
        if "--crowd" in options:
            crowd = f"&{name}_crowd_calls"
            lines += self.crowd()
        states = f"{snake(name).upper()}_STATES"
        values = len(self.machine.fields) + len(self.machine.countdowns)
        lines.append(f"DEFINE_SUBJECT({name}, {states}, {values}, {seed}, {crowd});")
        return "\n".join(lines) + "\n"


def switch(bodies):
    cases = "".join(f"case {index}: {body}\n" for index, body in enumerate(bodies))
    return f"switch (index) {{\n{cases}default: break; }}"


def unit(glues, names):
    """One C file that holds several machines."""
    table = ", ".join(f"&{name}_subject" for name in names)
    head = '#include "subject.h"\n'
    return f"{head}{''.join(glues)}const Subject *const subjects[] = {{{table}}};\n"


def encode(machine, commands):
    """The host's input."""
    queries = machine.answering()
    groups = {"send": machine.events, "set": machine.fields, "answer": queries}
    groups["inside"] = list(machine.actions.values())
    lines = []
    defaults = [script.Command("answer", "", each, (each.type.zero(),)) for each in queries]
    for command in defaults + commands:
        for each in [command, command.inner] if command.inner else [command]:
            subject = groups[each.verb].index(each.subject) if each.subject else 0
            values = " ".join(float(value).hex() for value in each.values)
            lines.append(f"{VERBS.index(each.verb)} {subject} {values}\n")
    return "".join(lines)


def decode(machine, output, info):
    """The host's output as reports. `info` is from `fsmc info`, or None without --trace."""
    actions = list(machine.actions.values())
    leaves = {state.short_name for state in machine.states if not state.children}
    reports, report = [], {"trace": [], "transitions": [], "events": []}
    for line in output.splitlines():
        word, *rest = line.split()
        if word == "call":
            action = actions[int(rest[0])]
            report["trace"].append(action.show([float(value) for value in rest[1:]]))
        elif word == "transition":
            taken = info["transitions"][int(rest[0])]
            report["transitions"].append(script.show_transition(taken["source"], taken["targets"]))
        elif word == "event":
            report["events"].append(info["events"][int(rest[0])])
        elif word == "in":
            report["in"], report["active"] = rest, [name for name in rest if name in leaves]
        elif word == "values":
            report["values"] = script.show_values(machine.fields, map(float, rest))
            timers = zip(machine.countdowns, rest[len(machine.fields) :])
            report["timers"] = {timer.event.name: int(left) for timer, left in timers}
        elif word == "result":
            names = [state.short_name for state in machine.states] + [None]
            report.update(result=rest[0], current=names[int(rest[1])], next_tick=int(rest[2]))
            report.update(polling=rest[3] == "1", finished=rest[4] == "1")
            if info is None:
                report["calls"] = report.pop("trace")
                del report["transitions"], report["events"]
            reports.append(report)
            report = {"trace": [], "transitions": [], "events": []}
        else:
            report["trace"].append(line)
    return reports
