// samek.fsm in Boost.MSM. Transitions between levels would need exit pseudostates and a second
// dispatch there, so the machine is flattened, which is also MSM's fastest form.
#include "samek_names.h"

#include "msm.hpp"

namespace
{

using S11 = State<11, Do<bench_action_enter_s11>, Do<bench_action_exit_s11>>;
using S211 = State<211, Do<bench_action_enter_s211>, Do<bench_action_exit_s211>>;

// What lies between one leaf's exit and the other's entry.
using Exit1 = Do<bench_action_exit_s1>;
using Exit21 = Do<bench_action_exit_s21>;
using Exit2 = Do<bench_action_exit_s21, bench_action_exit_s2>;
using Exit = Do<bench_action_exit_s>;
using Enter1 = Do<bench_action_enter_s1>;
using Enter21 = Do<bench_action_enter_s21>;
using Enter2 = Do<bench_action_enter_s2, bench_action_enter_s21>;
using Enter = Do<bench_action_enter_s, bench_action_enter_s1>;

struct Samek : Front<Samek, Then<Do<bench_action_enter_s>, Enter2>> {
    using initial_state = S211;
    struct transition_table
        : boost::mpl::vector<
              Row<S11, On<ON_A>, S11, Then<Exit1, Do<bench_action_a>, Enter1>>,
              Row<S11, On<ON_B>, S11, Do<bench_action_b>>,
              Row<S11, On<ON_C>, S211, Then<Exit1, Do<bench_action_c>, Enter2>>,
              Row<S11, On<ON_D>, S11, Then<Exit1, Exit, Toggle, Do<bench_action_d>, Enter>>,
              Row<S11, On<ON_D>, S11, Then<Exit1, Toggle, Do<bench_action_d>, Enter1>, Flag>,
              Row<S11, On<ON_E>, S11, Then<Exit1, Do<bench_action_e>, Enter1>>,
              Row<S11, On<ON_F>, S211, Then<Exit1, Do<bench_action_f>, Enter2>>,
              Row<S11, On<ON_G>, S211, Then<Exit1, Do<bench_action_g>, Enter2>>,
              Row<S11, On<ON_H>, S11, Then<Exit1, Exit, Do<bench_action_h>, Enter>>,
              Row<S11, On<ON_I>, none, Do<bench_action_i>>,
              Row<S211, On<ON_A>, S211, Then<Exit21, Do<bench_action_a>, Enter21>>,
              Row<S211, On<ON_B>, S211, Do<bench_action_b>>,
              Row<S211, On<ON_C>, S11, Then<Exit2, Do<bench_action_c>, Enter1>>,
              Row<S211, On<ON_D>, S211, Then<Exit21, Do<bench_action_d>, Enter21>>,
              Row<S211, On<ON_E>, S11, Then<Exit2, Do<bench_action_e>, Enter1>>,
              Row<S211, On<ON_F>, S11, Then<Exit2, Do<bench_action_f>, Enter1>>,
              Row<S211, On<ON_G>, S11, Then<Exit2, Do<bench_action_g>, Enter1>>,
              Row<S211, On<ON_H>, S11, Then<Exit2, Exit, Do<bench_action_h>, Enter>>,
              Row<S211, On<ON_I>, none, Then<Toggle, Do<bench_action_i>>>> {
    };
};

} // namespace

DEFINE_BASELINE(Samek)
