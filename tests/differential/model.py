"""The reference model: a slow, literal reading of the language and of SCXML's appendix D.

It works on sets of states and absolute times, and must stay independent of the runtime: when the
two disagree, the language reference decides which to change.
"""

import math
from dataclasses import dataclass
from enum import IntEnum
from fractions import Fraction
from itertools import accumulate

from arithmetic import LONGEST, Generator, nearest, saturate
from machine import Timer

MAX_REPETITIONS = 1024
NEVER = LONGEST


class Result(IntEnum):
    INVALID = -5
    STOPPED = -4
    FULL = -3
    RUNAWAY = -2
    OVERFLOW = -1
    IGNORED = 0
    HANDLED = 1
    DEFERRED = 2
    QUEUED = 3


class TooMuchWork(Exception):
    """The instance has used up its budget of selections."""


@dataclass(eq=False)
class Waiting:
    event: object
    arguments: tuple
    offered: bool = False


def in_order(states):
    return sorted(states, key=lambda state: state.index)


def domain(transition):
    """The innermost state that the transition neither exits nor enters."""
    source = transition.source
    return next(
        state
        for state in (source.ancestors if transition.restarts else [source, *source.ancestors])
        if state.kind == "state" and all(target.inside(state) for target in transition.targets)
    )


class EntrySet:
    """The states that a step enters, and the default arrows that it follows on the way."""

    def __init__(self, history):
        self.history = history
        self.states = set()
        self.defaults = {}  # by the state after whose entry their effects run

    def add_targets(self, targets, ancestor):
        for target in targets:
            self.add_descendants(target)
        for target in targets:
            self.add_ancestors(target, ancestor)

    def add_descendants(self, state):
        if state.kind == "history":
            self.add_history(state)
        else:
            self.states.add(state)
            self.add_normal_start(state)

    def add_history(self, history):
        if history in self.history:
            self.add_targets(self.history[history], history.parent)
        elif history.default:
            self.follow(history.default, history.parent)
        elif history.parent.default and history in history.parent.default.targets:
            self.add_descendants(history.parent.children[0])
        else:
            self.add_normal_start(history.parent)

    def add_normal_start(self, state):
        if state.kind == "parallel":
            self.add_regions(state)
        elif state.default:
            self.follow(state.default, state)
        elif state.children:
            self.add_descendants(state.children[0])

    def follow(self, arrow, state):
        self.defaults.setdefault(state, []).append(arrow)
        self.add_targets(arrow.targets, state)

    def add_ancestors(self, state, limit):
        for ancestor in state.ancestors[: state.ancestors.index(limit)]:
            self.states.add(ancestor)
            if ancestor.kind == "parallel":
                self.add_regions(ancestor)

    def add_regions(self, parallel):
        for region in parallel.children:
            if not any(state is region or state.inside(region) for state in self.states):
                self.add_descendants(region)


class Instance:
    """A running machine, with the calls of the C interface."""

    def __init__(self, machine):
        self.machine = machine
        self.values = {field: field.initial for field in machine.fields}
        self.generator = Generator()
        self.configuration = set()
        self.history = {}
        self.raised, self.sent, self.deferred = [], [], []
        self.now = 0
        self.timers = {}  # when each running Timer or delayed event falls due
        self.counts = {}  # when each running `for` comes true
        self.arguments, self.dt, self.locals = (), 0.0, {}
        self.entered, self.lasted = {}, {}  # when each state's visit began; how long its last took
        self.finals = {}  # by state: the final that it last entered
        self.picks = {}  # by ranked choice: the number of the branch to take
        self.deadlines = {}  # when the clock of each running `within` started
        self.broken = set()  # where the claims stand that have failed so far
        self.finished = self.stopping = self.busy = False
        self.faults = set()
        self.moved = False

        # The host's side.
        self.answers = {}  # by query, or action with a result
        self.reactions = {}  # by action: the calls into this instance that it makes next time
        self.trace, self.taken, self.handled = [], [], []
        self.budget = float("inf")

    # What statements and expressions do.

    def ask(self, query, _arguments):
        return self.answers.get(query, query.type.zero())

    def act(self, action, arguments):
        self.trace.append(action.show(arguments))
        for reaction in self.reactions.pop(action, []):
            self.trace.append(f"inner {reaction().name.lower()}")
        return action.type and self.ask(action, arguments)

    def elapsed(self, state):
        if state in self.configuration:
            return min(self.now - self.entered[state], LONGEST)
        return self.lasted.get(state, 0)

    def enqueue(self, queue, event, arguments):
        has_room = len(queue) < self.machine.queue
        if has_room:
            queue.append(Waiting(event, arguments))
        else:
            self.faults.add(Result.OVERFLOW)
        return has_room

    def start_timer(self, timer, duration):
        self.timers[timer] = self.now + max(duration, 1)

    # A step.

    def behaviour(self, state):
        """A used machine that has finished keeps only what the use's braces add."""
        return state.added if state.added and self.is_done(state) else state

    def leaves(self):
        return in_order(state for state in self.configuration if not state.children)

    def exit_set(self, transition):
        if not transition.targets:
            return set()
        kept = domain(transition)
        return {state for state in self.configuration if state.inside(kept)}

    def without_conflicts(self, enabled):
        kept = []
        for later in dict.fromkeys(enabled):
            rivals = [earlier for earlier in kept if self.exit_set(earlier) & self.exit_set(later)]
            if all(later.source.inside(earlier.source) for earlier in rivals):
                kept = [earlier for earlier in kept if earlier not in rivals] + [later]
        return kept

    def select(self, trigger):
        """The transitions to take, and whether a search ended at a `defer`."""
        self.budget -= 1
        if self.budget < 0:
            raise TooMuchWork
        enabled, deferred = [], False
        for leaf in self.leaves():
            for state in [leaf, *leaf.ancestors]:
                own = self.behaviour(state)
                matching = (t for t in own.transitions if trigger in t.triggers and t.guard(self))
                first = next(matching, None)
                if first:
                    enabled.append(first)
                    break
                if trigger in own.defers:
                    deferred = True
                    break
        return self.without_conflicts(enabled), deferred

    def step(self, transitions):
        """Returns the states that were exited."""
        if not transitions:
            return set()
        self.moved = True
        self.taken += transitions
        self.renew_offers()
        leaving = set().union(*map(self.exit_set, transitions))
        self.exit_states(leaving)
        for transition in transitions:
            transition.effect(self)
        entering = EntrySet(self.history)
        for transition in transitions:
            if transition.targets:
                entering.add_targets(transition.targets, domain(transition))
        self.enter_states(entering)
        return leaving

    def run_blocks(self, state, kind):
        for block in state.blocks[kind]:
            block(self)

    def exit_states(self, states):
        for state in states:
            for history in state.members:
                if history.kind == "history":
                    candidates = self.leaves() if history.deep else state.children
                    active = [s for s in candidates if s in self.configuration and s.inside(state)]
                    self.history[history] = active
        for state in reversed(in_order(states)):
            if state.parent:
                self.trace.append(f"exit {state.short_name}")
            self.run_blocks(state, "exit")
            self.lasted[state] = self.elapsed(state)
            self.configuration.remove(state)
            for timer in state.timers:
                self.timers.pop(timer, None)
            for when in state.whens:
                self.counts.pop(when, None)

    def enter_states(self, entering):
        for state in in_order(entering.states | set(entering.defaults)):
            if state in entering.states:
                self.enter(state)
            for arrow in entering.defaults.get(state, []):
                arrow.effect(self)
        if self.finished:
            self.drop_everything_pending()

    def enter(self, state):
        self.configuration.add(state)
        self.entered[state] = self.now
        if state.parent:
            self.trace.append(f"enter {state.short_name}")
        if state.kind == "final" and state.parent is self.machine.root:
            self.finished = True
        self.run_blocks(state, "entry")
        for timer in state.timers:
            self.start_timer(timer, timer.duration(self))
        if state.ranking:
            self.picks[state] = self.pick(state)
        if state.kind == "final":
            if state.parent.added:
                self.finish_part(state.parent)
            self.finals[state.parent] = state
            self.announce_done(state.parent)

    def pick(self, choice):
        """The number of a branch. The `else` comes after all that have a rank."""
        ranks = {i: rank(self) for i, (guard, rank) in enumerate(choice.ranks) if guard(self)}
        if choice.ranking == "score":
            numbers = {i: score for i, score in ranks.items() if not math.isnan(score)}
            return max(numbers, key=numbers.get, default=min(ranks, default=len(choice.ranks)))
        weights = {i: weight for i, weight in ranks.items() if weight >= 1}
        if not weights:
            return len(choice.ranks)
        sums = list(map(saturate, accumulate(weights.values())))
        draw = self.generator.integer(0, sums[-1] - 1)
        return next(i for i, total in zip(weights, sums) if total > draw)

    def finish_part(self, use):
        for timer in [*use.timers, *use.scope.all_events()]:
            if timer not in use.added.timers:
                self.timers.pop(timer, None)
        for when in use.whens:
            if when not in use.added.whens:
                self.counts.pop(when, None)

    def is_done(self, state):
        if state.kind == "parallel":
            return all(map(self.is_done, state.children))
        return any(c.kind == "final" and c in self.configuration for c in state.children)

    def announce_done(self, state):
        if state in self.machine.named_dones:
            self.enqueue(self.raised, state, ())
        parent = state.parent
        if parent and parent.kind == "parallel" and self.is_done(parent):
            self.announce_done(parent)

    # Running to completion.

    def renew_offers(self):
        for waiting in self.deferred:
            waiting.offered = False

    def drop_events(self):
        for queue in (self.raised, self.sent, self.deferred):
            queue.clear()

    def drop_everything_pending(self):
        self.drop_events()
        self.timers.clear()
        self.counts.clear()

    def offer(self, waiting):
        self.arguments = waiting.arguments
        transitions, deferred = self.select(waiting.event)
        self.step(transitions)
        return Result.HANDLED if transitions else Result.DEFERRED if deferred else Result.IGNORED

    def handle(self, waiting):
        self.handled.append(waiting.event)
        result = Result.IGNORED if self.finished else self.offer(waiting)
        if result != Result.DEFERRED:
            return result
        kept = self.enqueue(self.deferred, waiting.event, waiting.arguments)
        return Result.DEFERRED if kept else Result.FULL

    def offer_again(self, waiting):
        waiting.offered = True
        if self.offer(waiting) != Result.DEFERRED and waiting in self.deferred:
            self.deferred.remove(waiting)

    def next_repetition(self):
        always, _ = self.select(None)
        unoffered = [waiting for waiting in self.deferred if not waiting.offered]
        if always:
            return lambda: self.step(always)
        if self.raised:
            return lambda: self.handle(self.raised.pop(0))
        if unoffered:
            return lambda: self.offer_again(unoffered[0])
        if self.sent:
            return lambda: self.handle(self.sent.pop(0))
        return None

    def settle(self):
        repetitions = 0
        while not self.finished and (repetition := self.next_repetition()):
            if repetitions == MAX_REPETITIONS:
                self.drop_events()
                self.faults.add(Result.RUNAWAY)
                break
            repetition()
            repetitions += 1
        self.watch_deadlines()

    # Claims.

    def check_claims(self, form, states=None):
        for state in states or self.configuration:
            self.broken |= {c.where for c in state.claims if c.form == form and not c.holds(self)}

    def watch_deadlines(self):
        for state, claim in self.machine.deadlines:
            if claim.holds(self):
                self.deadlines.pop(claim, None)
            elif state in self.configuration:
                self.deadlines.setdefault(claim, self.now)

    def advance(self, instant):
        self.now = instant
        self.broken |= {c.where for c, at in self.deadlines.items() if instant - at > c.deadline}

    def keep_waiting(self, elapsed):
        """A finished machine's clock stands still, but its deadlines run on."""
        self.deadlines = {claim: at - elapsed for claim, at in self.deadlines.items()}
        self.advance(self.now)

    # A tick.

    def tie_rank(self, timer):
        if isinstance(timer, Timer):
            return (0, timer.state.index, timer.state.timers.index(timer))
        return (1, self.machine.events.index(timer), 0)

    def fire_timers(self, until):
        while due := [timer for timer, instant in self.timers.items() if instant <= until]:
            timer = min(due, key=lambda each: (self.timers[each], self.tie_rank(each)))
            self.advance(self.timers.pop(timer))
            if isinstance(timer, Timer):
                left = self.step(self.select(timer)[0])
                is_live = timer in self.behaviour(timer.state).timers and not self.finished
                if timer.repeats and timer.state not in left and is_live:
                    self.start_timer(timer, timer.duration(self))
            else:
                self.handle(Waiting(timer, ()))
            self.settle()
        if self.finished:
            self.keep_waiting(until - self.now)
        else:
            self.advance(until)

    def poll_when(self, when):
        if not when.condition(self):
            self.counts.pop(when, None)
            return False
        if when.duration and when not in self.counts:
            self.counts[when] = self.now + when.duration(self)
        return not when.duration or self.counts[when] <= self.now

    def is_satisfied(self, transition):
        places = [t.parent if t.kind in ("choice", "history") else t for t in transition.targets]
        return not transition.reenter and all(
            place.inside(transition.source) and place in self.configuration for place in places
        )

    def poll(self):
        whens = [when for state in self.configuration for when in self.behaviour(state).whens]
        true = set(filter(self.poll_when, whens))
        enabled = []
        for leaf in self.leaves():
            for state in reversed([leaf, *leaf.ancestors]):
                first = next((when.transition for when in state.whens if when in true), None)
                if first and not self.is_satisfied(first):
                    enabled.append(first)
                    break
        self.step(self.without_conflicts(enabled))

    def run_durings(self):
        for state in in_order(self.configuration):
            self.run_blocks(self.behaviour(state), "during")

    # The C interface.

    def call(self, work):
        self.busy, self.moved, self.faults = True, False, set()
        self.renew_offers()
        result = work()
        self.busy = False
        self.check_claims("always")
        return min({result, *self.faults})

    def is_running(self):
        return bool(self.configuration) and not self.finished and not self.stopping

    def start(self):
        def work():
            self.check_claims("assume", [self.machine.root])
            entering = EntrySet(self.history)
            entering.add_descendants(self.machine.root)
            self.enter_states(entering)
            self.settle()
            return Result.HANDLED

        return Result.INVALID if self.configuration else self.call(work)

    def stop(self):
        def work():
            self.check_claims("assume")
            self.stopping = True
            self.exit_states(set(self.configuration))
            self.drop_everything_pending()
            self.history.clear()
            self.deadlines.clear()
            self.finished = self.stopping = False
            return Result.HANDLED

        if self.busy:
            return Result.INVALID
        return self.call(work) if self.configuration else Result.STOPPED

    def send(self, event, arguments):
        arguments = tuple(t.store(value) for t, value in zip(event.parameters, arguments))

        def work():
            self.check_claims("assume")
            self.settle()
            result = self.handle(Waiting(event, arguments))
            self.settle()
            return result

        if event.is_private():
            return Result.INVALID
        if not self.is_running():
            return Result.STOPPED
        if self.busy:
            return Result.QUEUED if self.enqueue(self.sent, event, arguments) else Result.FULL
        return self.call(work)

    def tick(self, elapsed):
        def work():
            self.dt = nearest(Fraction(elapsed * self.machine.clock, 10**6))
            self.check_claims("assume")
            self.settle()
            self.fire_timers(self.now + elapsed)
            for phase in (self.poll, self.run_durings):
                if not self.finished:
                    phase()
                    self.settle()
            return Result.HANDLED if self.moved else Result.IGNORED

        if self.busy:
            return Result.INVALID
        if self.finished:
            self.keep_waiting(elapsed)
        return self.call(work) if self.is_running() else Result.STOPPED

    def next_tick(self):
        instants = [*self.timers.values(), *(t for t in self.counts.values() if t > self.now)]
        return min(min(instants) - self.now, NEVER - 1) if instants else NEVER

    def polling(self):
        active = map(self.behaviour, self.configuration)
        return self.is_running() and any(each.whens or each.blocks["during"] for each in active)
