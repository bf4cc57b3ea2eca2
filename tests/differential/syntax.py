"""Reads .fsm text into plain nodes, for the reference model.

It shares nothing with the compiler's parser, and expects valid input: it makes no effort to
explain a mistake.
"""

import re
from fractions import Fraction
from types import SimpleNamespace

TOKEN = re.compile(
    r"""(?:\s+|//[^\n]*|/\*.*?\*/)*
      ( %\{.*?%\} | "[^"\n]*" | '(?:\\.\w*|.)' | [A-Za-z_]\w*
      | 0[xb][0-9a-fA-F]+ | \d+(?:\.\d+)?(?:[eE][-+]?\d+)?[a-z]*
      | -> | \.\. | << | >> | && | \|\| | [-+*/%&|^<>=!]= | . | $ )""",
    re.S | re.X,
)
DURATION = re.compile(r"([\d.]+)(us|ms|s|min|h)")
MICROSECONDS = {"us": 1, "ms": 10**3, "s": 10**6, "min": 60 * 10**6, "h": 3600 * 10**6}
LEVELS = ["||", "&&", "|", "^", "&", "== !=", "< <= > >=", "<< >>", "+ -", "* / %"]
PRECEDENCE = {op: level for level, ops in enumerate(LEVELS) for op in ops.split()}
DECLARATIONS = "const enum type def var input timer private event action query clock queue".split()
ESCAPES = dict(zip("abfnrtv\\'\"?", "\a\b\f\n\r\t\v\\'\"?"))


def node(kind, **parts):
    return SimpleNamespace(kind=kind, **parts)


def character(text):
    if not text.startswith("\\"):
        return ord(text)
    if text[1] == "x":
        return int(text[2:], 16)
    return int(text[1:], 8) if text[1].isdigit() else ord(ESCAPES[text[1]])


def literal(token):
    if token.startswith("'"):
        return node("integer", value=character(token[1:-1]))
    duration = DURATION.fullmatch(token)
    if duration:
        return node("duration", value=Fraction(duration[1]) * MICROSECONDS[duration[2]])
    if token.isdigit() or token[:2] in ("0x", "0b"):
        return node("integer", value=int(token, 0))
    return node("float", value=Fraction(token.rstrip("f")))


class Parser:
    """Recursive descent, with a method for each rule of the grammar."""

    def __init__(self, text, file_name=None):
        self.text, self.file_name = text.lstrip("\ufeff"), file_name
        self.matches = list(TOKEN.finditer(self.text))
        self.tokens = [match[1] for match in self.matches] + [""]
        self.position = 0

    def where(self):
        """The file and line of the token last taken."""
        line = self.text.count("\n", 0, self.matches[self.position - 1].start(1)) + 1
        return f"{self.file_name}:{line}"

    def peek(self, ahead=0):
        return self.tokens[self.position + ahead]

    def take(self):
        if not self.peek():
            raise SyntaxError("unexpected end of input")
        self.position += 1
        return self.tokens[self.position - 1]

    def accept(self, token):
        found = self.peek() == token
        self.position += found
        return found

    def expect(self, token):
        if not self.accept(token):
            raise SyntaxError(f"expected {token!r}, found {self.peek()!r}")

    def separated(self, rule, separator=","):
        items = [rule()]
        while self.accept(separator):
            items.append(rule())
        return items

    def parenthesised(self, rule):
        """An optional list in parentheses."""
        if not self.accept("("):
            return []
        items = [] if self.peek() == ")" else self.separated(rule)
        self.expect(")")
        return items

    def braced(self, rule):
        self.expect("{")
        items = []
        while not self.accept("}"):
            items.append(rule())
        return items

    def path(self):
        return self.separated(self.take, ".")

    def file(self):
        items = []
        while self.peek():
            if self.accept("import"):
                items.append(node("import", file=self.take()[1:-1]))
                self.expect(";")
            elif self.accept("header") or self.peek().startswith("%{"):
                self.take()
            elif self.peek() in ("machine", "submachine"):
                kind, name, slots = self.take(), self.take(), self.parenthesised(self.binding)
                items.append(node(kind, name=name, slots=slots, members=self.braced(self.member)))
            else:
                items.append(self.declaration())
        return items

    def binding(self):
        if self.peek(1) == ":":
            return self.slot()
        self.expect("event")
        return node("event", name=self.take())

    def slot(self):
        return self.typed(self.take())

    def typed(self, name):
        self.expect(":")
        slot = node("slot", name=name, type=self.take())
        slot.range = self.separated(self.expression, "..") if self.accept("in") else None
        slot.wraps = self.accept("wraps")
        return slot

    def enumerators(self):
        self.expect("{")
        members = []
        while not self.accept("}"):
            members.append((self.take(), self.expression() if self.accept("=") else None))
            self.accept(",")
        return members

    def signature(self):
        return node("signature", name=self.take(), slots=self.parenthesised(self.slot))

    def declaration(self):
        item = node(is_private=self.accept("private"), kind=self.take())
        if item.kind == "enum":
            item.name, item.members = self.take(), self.enumerators()
            return item
        if item.kind == "type":
            item.name, item.code = self.take(), self.take()[2:-2].strip()
            return item
        if item.kind in ("action", "query"):
            item.signature = self.signature()
            item.result = self.typed(None) if self.peek() == ":" else None
            item.has_body = self.take() != ";"
            return item
        if item.kind in ("const", "def"):
            item.name, item.slots = self.take(), self.parenthesised(self.slot)
            self.expect("=")
            item.value = self.expression()
        elif item.kind in ("var", "input"):
            item.slot = self.slot()
            item.value = self.expression() if self.accept("=") else None
        elif item.kind in ("event", "timer"):
            item.signatures = self.separated(self.signature)
        else:
            item.value = self.expression().value
        self.expect(";")
        return item

    def member(self):
        if self.peek() in DECLARATIONS:
            return self.declaration()
        kind = self.take()
        if kind in ("state", "parallel", "final"):
            return self.state(kind)
        if kind in ("deep", "history"):
            self.position += kind == "deep"
            name = self.take()
            arrow = None if self.accept(";") else self.arrow()
            return node("history", name=name, deep=kind == "deep", arrow=arrow)
        if kind == "choice":
            return self.choice()
        if kind == "connect":
            return self.connect()
        if kind == "initial":
            return node(kind, arrow=self.arrow())
        if kind in ("entry", "during", "exit"):
            return node(kind, block=self.braced(self.statement))
        if kind == "when":
            condition = self.expression()
            duration = self.expression() if self.accept("for") else None
            return node(kind, condition=condition, duration=duration, arrow=self.arrow())
        if kind in ("assert", "assume"):
            return self.claim(kind)
        if kind == "defer":
            item = node(kind, events=self.separated(self.path))
            self.expect(";")
            return item
        return self.trigger(kind)

    def claim(self, word):
        item = node("assert", where=self.where(), form=self.take() if word == "assert" else word)
        item.claim = self.expression()
        item.deadline = self.expression() if self.accept("within") else None
        self.expect(";")
        return item

    def choice(self):
        item = node("choice", name=self.take(), branches=[], ranking=None, ranks=[])
        self.expect("{")
        while self.peek() in ("weight", "score"):
            item.ranking = self.take()
            item.ranks.append(self.expression())
            item.branches.append(self.arrow())
        if not item.ranking or self.accept("else"):
            item.branches += self.branches()
        self.expect("}")
        return item

    def connect(self):
        item = node("connect", name=self.take(), names=self.parenthesised(self.take), value=None)
        if self.accept("="):
            item.value = self.expression()
            self.expect(";")
        else:
            item.block = self.braced(self.statement)
        return item

    def pattern(self):
        """`bounds` holds nothing, a constant, or the ends of a range."""
        is_name = self.peek().isidentifier() and self.peek() not in ("true", "false")
        name = self.take() if is_name and self.peek(1) in (",", ")", "in") else None
        bounds = self.separated(self.expression, "..") if not name or self.accept("in") else []
        return node("pattern", name=name, bounds=bounds)

    def state(self, kind):
        state = node(kind, name=self.take(), submachine=None)
        if self.accept("="):
            state.submachine, state.arguments = self.take(), self.parenthesised(self.expression)
        state.members = [] if self.accept(";") else self.braced(self.member)
        return state

    def trigger(self, kind):
        item = node(kind, patterns=[])
        if kind == "on":
            item.events = None if self.accept("*") else self.separated(self.path)
            item.patterns = self.parenthesised(self.pattern)
        elif kind in ("after", "every"):
            item.duration = self.expression()
        elif kind == "done":
            item.state = None if self.peek() in ("if", "->", "{", ";") else self.path()
        elif kind != "always":
            raise SyntaxError(f"unexpected {kind!r}")
        item.branches = self.branches()
        return item

    def branches(self):
        return self.separated(self.arrow, "else")

    def arrow(self):
        arrow = node("arrow", guard=self.expression() if self.accept("if") else None)
        arrow.targets = self.separated(self.path) if self.accept("->") else []
        arrow.reenter = self.accept("reenter")
        arrow.effect = [] if self.accept(";") else self.braced(self.statement)
        return arrow

    def statement(self):
        word = self.take()
        if word == "if":
            item = node(word, condition=self.expression(), then=self.braced(self.statement))
            item.otherwise = []
            if self.accept("else"):
                chained = self.peek() == "if"
                item.otherwise = [self.statement()] if chained else self.braced(self.statement)
            return item
        if self.peek() == "(":
            item = node("call", name=word, arguments=self.parenthesised(self.expression))
        elif self.peek().endswith("="):
            item = node("assign", name=word, operator=self.take()[:-1], value=self.expression())
        elif word == "assert":
            return self.claim(word)
        elif word == "let":
            item = node(word, name=self.take())
            item.slot = self.typed(item.name) if self.peek() == ":" else None
            self.expect("=")
            item.value = self.expression()
        else:
            item = node(word, event=self.path(), arguments=self.parenthesised(self.expression))
            item.delay = self.expression() if self.accept("after") else None
        self.expect(";")
        return item

    def expression(self):
        condition = self.binary(0)
        if not self.accept("?"):
            return condition
        then = self.expression()
        self.expect(":")
        return node("conditional", condition=condition, then=then, otherwise=self.expression())

    def binary(self, lowest):
        left = self.unary()
        while PRECEDENCE.get(self.peek(), -1) >= lowest:
            operator = self.take()
            right = self.binary(PRECEDENCE[operator] + 1)
            left = node("binary", operator=operator, left=left, right=right)
        return left

    def unary(self):
        token = self.peek()
        if token in ("-", "!", "~"):
            return node("unary", operator=self.take(), operand=self.unary())
        if self.accept("("):
            inner = self.expression()
            self.expect(")")
            return inner
        if token in ("true", "false"):
            return node("bool", value=self.take() == "true")
        if token[:1].isdigit() or token.startswith("'"):
            return literal(self.take())
        if self.peek(1) == "(":
            return node("call", name=self.take(), arguments=self.parenthesised(self.expression))
        return node("path", path=self.path())
