// player.fsm in Boost.MSM.
#include "player_names.h"

#include "msm.hpp"

namespace
{

using Empty = State<0>;
using Open = State<1>;
using Stopped = State<2>;
using Playing = State<3>;
using Paused = State<4>;

struct Player : Front<Player> {
    using initial_state = Empty;
    struct transition_table
        : boost::mpl::vector<Row<Empty, On<ON_EJECT>, Open, Do<bench_action_open_drawer>>,
                             Row<Empty, On<ON_DETECT>, Stopped, Do<bench_action_read_disc>>,
                             Row<Open, On<ON_EJECT>, Empty, Do<bench_action_close_drawer>>,
                             Row<Stopped, On<ON_PLAY>, Playing, Do<bench_action_start_playback>>,
                             Row<Stopped, On<ON_EJECT>, Open, Do<bench_action_open_drawer>>,
                             Row<Stopped, On<ON_STOP>, none, Do<bench_action_beep>>,
                             Row<Playing, On<ON_STOP>, Stopped, Do<bench_action_stop_playback>>,
                             Row<Playing, On<ON_PAUSE>, Paused, Do<bench_action_pause_playback>>,
                             Row<Playing, On<ON_EJECT>, Open, Do<bench_action_stop_and_open>>,
                             Row<Paused, On<ON_RESUME>, Playing, Do<bench_action_resume_playback>>,
                             Row<Paused, On<ON_STOP>, Stopped, Do<bench_action_stop_playback>>,
                             Row<Paused, On<ON_EJECT>, Open, Do<bench_action_stop_and_open>>> {
    };
};

} // namespace

DEFINE_BASELINE(Player)
