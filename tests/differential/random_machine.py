"""Random valid machines over the whole language, as source text.

Every member and statement starts a line and indents what it holds, which shrink.py relies on.
A profile weighs the features, so that each build of the runtime and each fast path gets its share.
"""

import re
from collections import defaultdict

from arithmetic import TYPES
from random_code import Code, Dice, indent
from random_states import Chart, Socket, Submachine

EVENTS = {"on": 5, "effect": 0.6, "entry": 1.5, "exit": 1.5}
NESTING = {"nest": 0.35, "initial": 0.4, "choice": 0.1}
POLLING = {"when": 3, "for": 0.35, "during": 2, "after": 1, "every": 0.6, "random": 1}
BASIC = {**EVENTS, **NESTING, **POLLING, "when": 1, "always": 0.4, "raise": 0.4, "assert": 0.1}
REGIONS = {"parallel": 0.45, "history": 0.45, "final": 0.25, "done": 1.5, "nest": 0.5}
MESSAGES = {"defer": 1, "raise": 0.6, "send": 0.6, "delay": 0.8}
WHOLE = {**BASIC, **REGIONS, **MESSAGES, "submachine": 0.2}
PROFILES = {
    "flat": EVENTS,
    "nested": {**EVENTS, **NESTING},
    "basic": {**BASIC, "submachine": 0.1},
    "agent": {**EVENTS, **POLLING, "on": 0.7, "nest": 0.2, "entry": 0.7, "exit": 0.3},
    "swarm": {
        "when": 5,
        "during": 3,
        "effect": 0.2,
        "for": 0.15,
        "after": 0.3,
        "every": 0.2,
        "nest": 0.1,
        "on": 1,
        "alike": 0.9,
    },
    "troop": {  # a swarm with depth: steps that a crowd's vector path takes, or must leave alone
        **dict(when=4, during=1.5, effect=0.2, entry=0.3, exit=0.2, always=0.15, delay=0.3),
        **dict(nest=0.5, parallel=0.5, history=0.1, after=0.2, on=0.7, alike=0.95),
    },
    "regions": {**EVENTS, **NESTING, **REGIONS, "effect": 0.3, "when": 0.5, "after": 0.3},
    "finishing": {
        **EVENTS,
        **REGIONS,
        "final": 0.9,
        "parallel": 0.7,
        "done": 5,
        "finish": 0.6,
        "history": 0.1,
        "effect": 0.2,
    },
    "queues": {**EVENTS, **NESTING, **MESSAGES, "defer": 2.5, "always": 0.3, "after": 0.4},
    # With no `defer`, -O2 can go from a step that ends in `raise` straight to the next.
    "relays": {**BASIC, **REGIONS, **MESSAGES, "defer": 0, "raise": 2.5, "on": 6, "effect": 0.8},
    "arithmetic": {"on": 4, "during": 4, "when": 1, "effect": 1, "random": 1},
    "parts": {**WHOLE, "submachine": 0.5, "on": 6, "nest": 0.3, "history": 0.15, "finish": 0.1},
    "whole": WHOLE,
}
ESSENTIAL = ("on", "effect", "nest", "alike", "finish")
SCHEDULE = [*PROFILES, "whole"]
# A machine uses some of these forms, or none. Each needs the feature beside it in its profile.
FORMS = {
    **dict.fromkeys("character values wraps let function result define claim".split(), "effect"),
    **dict.fromkeys(["private", "wildcard", "pattern"], "on"),
    **dict.fromkeys(["timer", "elapsed"], "when"),
    **dict.fromkeys(["weight", "score"], "choice"),
    **dict.fromkeys(["part", "connect"], "submachine"),
    "outcome": "done",
}
PLAIN_SHARE = 0.2
ENUM_STARTS = [[0, 4, 8, 12], [1, 5, 9, 254], [-7, -3, 1, 125], [-(2**31), 5, 65534, 2**31 - 4]]
LARGE_SHARE = 0.012
OPAQUE_TYPES = ["void *", "const char *", "unsigned long", "uint8_t"]


class Author:
    """Writes one machine, and the files that it imports."""

    def __init__(self, random, name, profile, without=()):
        self.machine_name, self.profile = name, profile
        wildness = 0.5 if profile == "arithmetic" else random.choice([0, 0.03, 0.1, 0.3])
        self.dice = dice = Dice(
            random, wildness, random.choice([1000] * 4 + [1, 250, 10**4, 10**6])
        )
        self.weights = defaultdict(float)
        for feature, weight in PROFILES[profile].items():
            self.weights[feature] = weight if feature in ESSENTIAL or dice.chance(0.8) else 0
        share = 0.9 if profile == "parts" else 0 if dice.chance(PLAIN_SHARE) else 0.5
        forms = [form for form, feature in FORMS.items() if feature in PROFILES[profile]]
        dice.forms = {form for form in forms if dice.chance(share)} - set(without)
        if dice.forms & {"weight", "score"}:
            self.weights["choice"] = 0.4
        self.queue = dice.pick([None, None, None, 0, 1, 2, 3, 255])
        if self.queue == 0:
            self.weights.update(dict.fromkeys(["raise", "send", "defer", "done"], 0))
        self.large = (
            dice.pick(["states", "events", "effects"]) if dice.chance(LARGE_SHARE) else None
        )
        self.density = {"states": 0.5, "effects": 3}.get(
            self.large, 3 if profile == "arithmetic" else 1
        )
        self.uses_floats = dice.chance(0.8)
        self.submachines = []
        self.defines = []
        self.sockets = []  # of the machine or submachine that is being written
        self.is_in_part = False
        self.count = 0

    def name(self, prefix):
        """Each machine counts from 1, so that a part's names are also those of its user."""
        self.count += 1
        return f"{prefix}{self.count}"

    def enum(self, code):
        dice = self.dice
        members = [dice.name("M") for _ in range(dice.between(1, 4))]
        texts, values = [*members], []
        if dice.uses("values", 0.8):
            starts = dice.random.sample(dice.pick(ENUM_STARTS), 4)
            for index, member in enumerate(members):
                is_given = index == 0 or dice.chance(0.5)
                values.append(starts[index] if is_given else values[-1] + 1)
                texts[index] += f" = {values[-1]}" * is_given
        enum = code.new_type(dice.name("Kind"), members=tuple(members), values=tuple(values))
        return f"enum {enum.name} {{ {', '.join(texts)} }}"

    def constant(self, code):
        dice = self.dice
        type_, name = dice.pick([t for t in code.types if not t.code]), dice.name("k")
        if dice.uses("define", 0.6):
            self.defines.append((name, dice.value(type_)))
            value = dice.value(type_)
        else:
            is_worked_out = type_.kind == "int" and all(n[0] == "k" for n, _ in code.values)
            value = code.expression("int", 1) if is_worked_out else dice.value(type_)
        code.values.append((name, type_))
        return f"const {name} = {value};"

    def library(self, code):
        """What stands outside the machine."""
        dice = self.dice
        lines = [self.enum(code)] if dice.chance(0.8 if "values" in dice.forms else 0.4) else []
        lines += [self.constant(code) for _ in range(dice.between(0, 2))]
        lines += self.definitions(code) if dice.uses("function", 0.5) else []
        if dice.chance(0.15):
            opaque = code.new_type(dice.name("handle"), code=dice.pick(OPAQUE_TYPES))
            lines.append(f"type {opaque.name} %{{ {opaque.code} %}}")
        return lines

    def signature(self, prefix, code):
        count = self.dice.weighted((5, 0), (3, 1), (1, 2), (1, 3))
        slots = [self.dice.slot(f"p{index}", code.types) for index in range(count)]
        name = self.name(prefix)
        return f"{name}({', '.join(text for text, _ in slots)})", (name, [t for _, t in slots])

    def data(self, code, count, event_count):
        dice, lines = self.dice, []
        types = [dice.pick(code.types) for _ in range(count)]
        types += [t for t in code.types if t.code and not any(t is v for _, v in code.values)]
        for type_ in types + [TYPES["bool"]] * bool(self.weights["always"] and count):
            name, word = self.name("v"), dice.pick(["var", "var", "input"])
            initial = f" = {dice.value(type_)}" if not type_.code and dice.chance(0.5) else ""
            lines.append(f"{word} {dice.slot(name, [type_])[0]}{initial};")
            code.values.append((name, type_))
            code.variables += [(name, type_)] * (word == "var")
            self.sockets += [Socket("input", name, [], type_)] * (word == "input")
        for _ in range(event_count):
            text, event = self.signature("e", code)
            is_private = dice.uses("private", 0.25)
            lines.append(f"{'private ' * is_private}event {text.removesuffix('()')};")
            code.events.append(event)
        timers = [self.name("t") for _ in range(dice.uses("timer", 0.9) * dice.pick([1, 1, 2, 3]))]
        for name in timers:
            lines.insert(dice.between(0, len(lines)), f"timer {name};")
            code.values.append((name, TYPES["time"]))
            code.variables += [(name, TYPES["time"])] * 2
            code.signals += [(name, [])] * dice.chance(0.7)
        return lines

    def functions(self, code, is_shared=False):
        """One with a C body passes the call on to the test host."""
        dice, lines = self.dice, []
        for word in ["action"] * dice.between(0, 4) + ["query"] * dice.pick([0, 0, 0, 1, 2]):
            text, (name, types) = self.signature(word[0], code)
            arguments = ", ".join(["self", *(f"p{index}" for index in range(len(types)))])
            call = f"{self.machine_name}_host_{name}({arguments});"
            result = None
            if word == "query":
                result = dice.pick(code.types + [TYPES["bool"]] * 4)
                text += f": {result.name}"
            elif dice.uses("result", 0.6):
                text, result = dice.slot(text, code.types, may_wrap=False)
            (code.queries if word == "query" else code.actions).append((name, types, result))
            # A part's body mentions `self`, so it has to be connected.
            has_body = dice.chance(0.3) and (not self.is_in_part or "connect" in dice.forms)
            has_body = has_body and not (self.is_in_part and is_shared)
            if word == "query" and "connect" in dice.forms and (is_shared or self.is_in_part):
                code.connected.append(code.queries[-1])
            self.sockets.append(Socket(word, name, types, result, has_body and self.is_in_part))
            body = f" %{{ {'return ' * bool(result)}{call} %}}" if has_body else ";"
            lines.append(f"{word} {text}{body}")
        return lines

    def definitions(self, code):
        dice, lines = self.dice, []
        types = [type_ for type_ in code.types if not type_.code]
        for _ in range(dice.pick([0, 0, 1, 2])):
            name, type_ = dice.name("d"), dice.pick(code.types)
            lines.append(f"def {name} = {code.expression(type_.kind)};")
            code.values.append((name, type_))
        for _ in range(dice.uses("function", 0.8) * dice.between(1, 2)):
            name, type_ = dice.name("g"), dice.pick(types + [TYPES["bool"], TYPES["i32"]] * 3)
            slots = {f"x{i}": dice.slot(f"x{i}", types) for i in range(dice.between(1, 3))}
            value = code.inner((n, t) for n, (_, t) in slots.items()).expression(type_.kind)
            lines.append(f"def {name}({', '.join(text for text, _ in slots.values())}) = {value};")
            code.definitions.append((name, [t for _, t in slots.values()], type_))
        return lines

    def submachine(self, outer):
        dice, name = self.dice, self.dice.name("sub")
        outer_sockets, self.sockets = self.sockets, []
        code, bindings, texts = outer.inner(), [], []
        for _ in range(dice.between(0, 3)):
            parameter = self.name("b")
            if outer.events and dice.chance(0.5):
                bindings.append(dice.pick(outer.events)[1])
                texts.append(f"event {parameter}")
                code.events += [(parameter, bindings[-1])] * 2
            else:
                text, type_ = dice.slot(parameter, code.types)
                bindings.append(type_)
                texts.append(text)
                code.values.append((parameter, type_))
        before = code.inner()
        lines = self.data(code, dice.between(0, 2), dice.between(0, 1))
        own = exports(before, code)
        lines += self.definitions(code)
        if dice.chance(0.6 if "connect" in dice.forms else 0.2):
            lines += self.functions(code, is_shared=True)
        chart = Chart(self, code, dice.between(1, 3), is_machine=False)
        lines += chart.body(chart.root)
        self.submachines.append(Submachine(name, chart.root, bindings, *own, self.sockets))
        self.sockets = outer_sockets
        return [f"submachine {name}({', '.join(texts)}) {{", *indent(lines), "}"]

    def machine(self, name, library, parts, size, field_count, event_count):
        """Returns its submachines' lines, its own, and the means to use it."""
        dice, code = self.dice, library.inner()
        self.count, self.sockets, self.submachines = 0, [], [*parts]
        lines = [self.constant(code)] if dice.uses("define", 0.3) else []
        before = code.inner()
        lines += self.data(code, field_count, event_count * bool(self.weights["on"]))
        own = exports(before, code)
        lines += self.functions(code) + self.definitions(code)
        count = dice.between(0, 1 if self.is_in_part else 2) * bool(self.weights["submachine"])
        submachines = [line for _ in range(count) for line in self.submachine(code)]
        chart = Chart(self, code, size, is_machine=True, may_finish=self.is_in_part)
        lines += chart.body(chart.root)
        return submachines, lines, Submachine(name, chart.root, None, *own, self.sockets)

    def parts(self, library, imports):
        """The files of machines that others can use, and the means to use them."""
        dice, files, parts = self.dice, {}, []
        self.is_in_part = True
        for _ in range(dice.uses("part", 1) * dice.pick([1, 1, 2])):
            name = f"{self.machine_name}_{dice.name('part')}"
            sizes = dice.between(1, 4), dice.between(1, 3), dice.between(1, 3)
            inner = parts[:dice.between(0, 1)]
            submachines, lines, part = self.machine(name, library, inner, *sizes)
            ignored = [dice.pick(["clock 1us;", "queue 1;"])] * dice.chance(0.2)
            head = [f'import "{file}";' for file in [*imports, *files]] + submachines
            files[f"{name}.fsm"] = [*head, f"machine {name} {{", *indent(ignored + lines), "}"]
            parts.append(part)
        self.is_in_part = False
        return files, parts

    def size(self):
        sizes = [2, 3, 3, 4, 4, 5, 6, 6, 8, 8, 12, 12, 20, 36]
        size = self.dice.pick(sizes[: {"arithmetic": 4, "parts": 8}.get(self.profile)])
        size *= self.dice.pick([1, 1, 2]) if self.profile == "swarm" else 1
        return {"states": self.dice.between(200, 300), "effects": 70}.get(self.large, size)

    def files(self):
        """The texts by file name, the machine's own first."""
        dice, name = self.dice, self.machine_name
        code, shared = Code(dice, self.weights), f"{name}_shared.fsm"
        code.types = [t for t in code.types if t.kind != "f32" or self.uses_floats]
        library = self.library(code)
        imported, parts = self.parts(code, [shared] * bool(library))
        event_count = dice.between(250, 300) if self.large == "events" else dice.between(2, 5)
        field_count = dice.between(0 if self.profile in ("flat", "nested") else 2, 6)
        sizes = self.size(), field_count, event_count
        submachines, lines, _ = self.machine(name, code, parts * 2, *sizes)
        settings = [f"clock {dice.duration(1)};"] * (dice.clock != 1000)
        settings += [f"queue {self.queue};"] * (self.queue is not None)
        if library + submachines and not parts and dice.chance(0.3):
            imported, library, submachines = {shared: library + submachines}, [], []
        elif library and parts:
            imported, library = {shared: library, **imported}, []
        # fsmc refuses -D for a const of a part that nothing uses.
        used = set(re.findall(r"= (\w+)", "\n".join(lines)))
        unused = [texts for file, texts in imported.items() if file[:-4] not in used]
        unseen = set(re.findall(r"(?m)^ +const (\w+)", "\n".join(sum(unused, []))))
        defines = [f"// -D {key}={value}" for key, value in self.defines if key not in unseen]
        head = defines + [f'import "{file}";' for file in imported] + library + submachines
        machine = [*head, f"machine {name} {{", *indent(settings + lines), "}"]
        files = {f"{name}.fsm": machine, **imported}
        return {file: "\n".join(text) + "\n" for file, text in files.items()}


def exports(before, after):
    """The values, events and signals that a use's outside can name."""
    return [
        getattr(after, group)[len(getattr(before, group)):]
        for group in ("values", "events", "signals")
    ]
