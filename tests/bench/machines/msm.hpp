// What the Boost.MSM baselines share. Exceptions and the message queue are off, as MSM's manual
// advises for speed.
#ifndef TESTS_BENCH_MSM_HPP
#define TESTS_BENCH_MSM_HPP

#include <boost/msm/back/state_machine.hpp>
#include <boost/msm/front/functor_row.hpp>
#include <boost/msm/front/state_machine_def.hpp>
#include <new>

#include "baseline.h"

namespace
{

using boost::msm::front::none;
using boost::msm::front::Row;

// A submachine cannot reach its parent, so the one variable lives here.
bool flag;

template <unsigned> struct On {
};

template <void (*...actions)(bench *)> struct Do {
    template <class... Unused> void operator()(Unused &...) const
    {
        (actions(nullptr), ...);
    }
};

template <class... Steps> struct Then {
    template <class... Unused> void operator()(Unused &...) const
    {
        (Steps()(), ...);
    }
};

struct Toggle {
    template <class... Unused> void operator()(Unused &...) const
    {
        flag = !flag;
    }
};

struct Flag {
    template <class... Unused> bool operator()(Unused &...) const
    {
        return flag;
    }
};

template <class Base, class Entry, class Exit> struct WithBlocks : Base {
    template <class Event, class Machine> void on_entry(const Event &, Machine &)
    {
        Entry()();
    }
    template <class Event, class Machine> void on_exit(const Event &, Machine &)
    {
        Exit()();
    }
};

template <int, class Entry = Do<>, class Exit = Do<>>
struct State : WithBlocks<boost::msm::front::state<>, Entry, Exit> {
};

template <class Derived, class Entry = Do<>, class Exit = Do<>>
struct Front : WithBlocks<boost::msm::front::state_machine_def<Derived>, Entry, Exit> {
    using no_exception_thrown = int;
    using no_message_queue = int;
    template <class Machine, class Event> void no_transition(const Event &, Machine &, int)
    {
    }
};

template <class Definition> using Back = boost::msm::back::state_machine<Definition>;

} // namespace

#define PROCESS(event)                       \
    case event:                              \
        machine->process_event(On<event>()); \
        break;

#define DEFINE_BASELINE(Definition)                                 \
    static_assert(sizeof(Back<Definition>) <= BASELINE_ROOM);       \
    void baseline_start(bench *self)                                \
    {                                                               \
        flag = false;                                               \
        (new (self) Back<Definition>)->start();                     \
    }                                                               \
    void baseline_dispatch(bench *self, unsigned event)             \
    {                                                               \
        auto *machine = reinterpret_cast<Back<Definition> *>(self); \
        switch (event) {                                            \
            EACH_EVENT(PROCESS)                                     \
        }                                                           \
    }

#endif
