"""Random machines that are small enough to search exhaustively.

Each has a few regions that mostly keep to their own events and data, and a few of the features by
which one region can reach another, so that the verifier is often right to leave a region out and
now and then wrong. Claims are narrow, so that one lost behaviour changes a verdict.
"""

FEATURES = (
    "always when for after every during raise send delay defer done history escape outer nest "
    "share random query float argument stay busy targets resume ranges "
    "assume within statement timer let result spelt"
).split()
OPERATORS = ["<", "<=", "==", "!=", ">", ">="]


class Writer:
    def __init__(self, random):
        self.random = random
        self.features = {name for name in FEATURES if random.random() < 0.3}
        self.regions = range(random.choice([1, 2, 2, 2, 3, 3]))
        self.leaves = {r: [f"{'ABC'[r]}{i}" for i in range(random.choice([2, 2, 3]))] for r in self.regions}
        self.finals = "done" in self.features

    def uses(self, feature, odds=0.3):
        return feature in self.features and self.random.random() < odds

    def pick(self, options):
        return self.random.choice(list(options))

    def near(self, region):
        """Usually the region itself."""
        return self.pick(self.regions) if region is None or self.random.random() < 0.2 else region

    def event(self, region):
        return f"e{self.near(region)}"

    def number(self, region, argument):
        options = [f"v{self.near(region)}", f"v{self.near(region)}", *[argument] * 3 * bool(argument)]
        return self.pick(options + ["level"] * ("share" in self.features))

    def atom(self, region, argument=None):
        operator, constant = self.pick(OPERATORS), self.pick(range(3))
        if self.uses("query"):
            return self.pick(["ask()", "!ask()"])
        if self.uses("timer"):
            return f"wait {operator} {constant}s"
        if self.uses("float"):
            return f"{self.pick(['', '!'])}({self.pick(['real', 'kept'])} {operator} {constant}.0)"
        if self.uses("spelt", 0.5):
            return f"{self.calculation(region, argument)} {operator} {constant}"
        number = self.number(region, argument)
        other = self.pick(self.regions)
        return self.pick(
            [
                self.pick(["flag", "!flag"]),
                f"{self.pick(['', '!'])}active({self.pick(self.leaves[other])})",
                f"{number} {operator} {constant}",
                f"{constant} {operator} {number}",
                f"{number}{self.pick(['', ' + 1'])} {operator} {self.number(region, argument)}",
            ]
        )

    def calculation(self, region, argument):
        """An operator or its spelt-out form, which the encoding for Z3 can make the same term."""
        a, b = f"v{region or 0}", self.pick([self.number(region, argument), f"v{region or 0} * 2"])
        forms = [f"min({a}, {b})", f"({a} <= {b} ? {a} : {b})", f"max({a}, {b})"]
        forms += [f"({a} <= {b} ? {b} : {a})", f"{b} % 2", f"{b} - {b} / 2 * 2"]
        return self.pick([*forms, f"abs({a} - 1)", f"({a} - 1 >= 0 ? {a} - 1 : -({a} - 1))"])

    def guard(self, region, argument=None):
        first = self.atom(region, argument)
        if self.random.random() < 0.75:
            return first
        return f"{first} {self.pick(['&&', '||'])} {self.atom(region, argument)}"

    def delay(self, region):
        if self.uses("random"):
            return "random(1, 2) * 1s"
        return self.pick(["1s", "1s", "2s", "3s", f"v{self.near(region)} * 1s + 1s"])

    def statement(self, region, argument):
        var, number = f"v{self.near(region)}", self.number(region, argument)
        post = f"put({number})" if self.uses("argument") else self.event(region)
        options = [f"{var} += 1;", f"{var} = {self.pick(range(3))};", f"{var} = {number};", "act();"]
        for feature, text in {
            "raise": f"raise {post};",
            "send": f"send {post};",
            "delay": self.pick([f"send {self.event(region)} after {self.delay(region)};", f"cancel {self.event(region)};"]),
            "random": f"{var} = random(0, {self.pick([2, number])});",
            "ranges": f"{var} = {self.pick(['min', 'max'])}({number}, flag ? {self.pick(range(3))} : {var});",
            "float": self.pick(["kept = real;", "kept = min(real, 1.0);"]),
            "spelt": f"{var} = {self.calculation(region, argument)};",
            "timer": f"wait = {self.pick(range(3))}s;",
            "let": f"let sum = {number} + {var}; {var} = sum - 1;",
            "result": f"{var} = attempt();",
            "statement": f"assert always {self.guard(region, argument)};",
        }.items():
            options += [text] * (feature in self.features)
        chosen = self.pick(options)
        return f"if {self.atom(region, argument)} {{ {chosen} }}" if self.random.random() < 0.15 else chosen

    def effect(self, region, argument=None, odds=0.35):
        return f" {{ {self.statement(region, argument)} }}" if self.random.random() < odds else ";"

    def target(self, region, source):
        outside = ["Out", "Out", "In", *["Memory"] * ("history" in self.features)]
        if region is None:
            chosen = self.regions if self.uses("targets", 0.8) else [self.pick(self.regions)]
            deep = [", ".join(self.pick(self.leaves[r]) for r in chosen)]
            deep += [f"Resume{self.pick(self.regions)}"] * ("resume" in self.features)
            return "Out" if source == "In" else self.pick(["In", *outside[2:], *deep])
        if self.uses("escape", 0.2):
            return self.pick(outside + ["End"] * self.finals)
        return self.pick([s for s in self.leaves[region] if s != source] * 3 + [source] + [f"F{region}"] * self.finals)

    def reaction(self, region, source):
        kinds = ["on", "on", *(k for k in ("always", "when", "after", "every") if k in self.features)]
        kind, argument = self.pick(kinds), None
        move = f" -> {self.target(region, source)}"
        if kind == "when":
            held = f" for {self.pick(['0s', '1s', '2s'])}" if self.uses("for", 0.5) else ""
            return f"when {self.guard(region)}{held}{move}{self.effect(region)}"
        if kind == "always":
            if self.uses("stay", 0.4):
                var = f"v{self.near(region)}"
                return f"always if {var} < 2 && {self.atom(region)} {{ {var} += 1; }}"
            return f"always if {self.guard(region)}{move}{self.effect(region)}"
        if kind != "on":
            head = f"{kind} {self.delay(region)}"
        elif self.uses("argument"):
            head, argument = "on put(n)", "n"
        elif self.uses("timer"):
            head = "on wait"
        else:
            head = f"on {self.event(region)}"
        guard = f" if {self.guard(region, argument)}" if self.random.random() < 0.4 else ""
        if self.random.random() < 0.2:
            return f"{head}{guard}{self.effect(region, argument, 0.9)}"
        return f"{head}{guard}{move}{self.effect(region, argument)}"

    def members(self, region, source, count):
        lines = [self.reaction(region, source) for _ in range(count)]
        for block, odds in (("entry", 0.15), ("exit", 0.1), ("during", 0.3 * ("during" in self.features))):
            if self.random.random() < odds:
                lines.append(f"{block} {{ {self.statement(region, None)} }}")
        if self.uses("defer", 0.25):
            lines.append(f"defer {'put' if self.uses('argument', 0.5) else self.event(region)};")
        if self.uses("assume", 0.2):
            lines.append(f"assume {self.pick(['flag', '!flag', self.guard(region)])};")
        if self.uses("within", 0.3):
            goal = self.pick([f"!active({source})", self.guard(region)])
            lines.append(f"assert eventually {goal} within {self.pick(range(4))}s;")
        return lines

    def region(self, region):
        counts = [2, 3, 4] if "busy" in self.features else [1, 1, 2]
        lines = [
            line
            for leaf in self.leaves[region]
            for line in block(f"state {leaf}", self.members(region, leaf, self.pick(counts)))
        ]
        lines += [f"history Resume{region};"] * ("resume" in self.features)
        if self.finals:
            lines.append(f"final F{region};")
            if self.random.random() < 0.4:
                move = self.pick(["", f" -> {self.leaves[region][0]}"])
                lines.append(f"done R{self.near(region)}{move};")
        if self.uses("outer", 0.3):
            lines.append(self.reaction(region, self.leaves[region][0]))
        return block(f"state R{region}", lines)

    def parallel(self):
        regions = [self.region(region) for region in self.regions]
        if len(regions) > 2 and "nest" in self.features:
            inner = block("parallel Pair", regions[0] + regions[1] + self.outer("In"))
            regions[:2] = [block("state Nest", inner)]
        lines = [line for region in regions for line in region] + self.outer("In")
        lines += ["deep history Memory;"] * ("history" in self.features)
        lines += ["done -> Out;"] * (self.uses("done", 0.5) and "nest" not in self.features)
        return block("parallel In", lines)

    def outer(self, source):
        return self.members(None, source, self.pick([1, 2])) if self.uses("outer", 0.9) else []

    def claim(self):
        region = self.pick(self.regions)
        state = f"active({self.pick(self.leaves[region])})"
        value = f"v{region} == {self.pick(range(3))}"
        kind = self.pick(["always", "always", "always", "eventually", "possible"])
        if kind == "always":
            other = self.pick([value, value, "true", self.atom(region), "active(Out)"])
            bad = f"{self.pick([state, state, value])} && ({other})"
            also = self.pick(["", "", f" || {self.atom(None)} && {self.atom(None)}"])
            return f"assert always !({bad}{also});"
        goal = self.pick([state, state, f"!{state}", value, f"!({value})", self.guard(region)])
        return f"assert {kind} {goal};"

    def machine(self):
        lines = [f"queue {self.pick([1, 2, 2, 3])};", "input flag: bool;", "action act();"]
        lines += [f"var v{region}: u8 in 0..2;" for region in self.regions]
        lines += [f"event e{region};" for region in self.regions]
        for feature, text in {
            "share": "input level: u8 in 0..3;",
            "float": "input real: f32; var kept: f32;",
            "query": "query ask(): bool;",
            "timer": "timer wait;",
            "result": "action attempt(): u8 in 0..1;",
            "argument": "event put(n: u8 in 0..3);",
        }.items():
            lines += [text] * (feature in self.features)
        lines += [self.claim() for _ in range(5)]
        lines += ["assume flag || v0 < 2;"] * self.uses("assume")
        lines += self.parallel()
        lines += block("state Out", [self.claim(), *self.members(None, "Out", 1)])
        lines += ["final End;"] * self.finals
        return "\n".join(block("machine small", lines)) + "\n"


def block(head, lines):
    return [head + " {", *("    " + line for line in lines), "}"]
