/* POSIX signals. */
#include "platform/interrupts.h"

#include "base/macros.h"

#include <signal.h>
#include <unistd.h>

static const int interrupts[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};

/* A signal handler can reach nothing but a global. */
static struct {
    volatile sig_atomic_t caught; /* the signal's number, or 0 */
    struct sigaction before_catching[COUNT_OF(interrupts)];
    size_t catching; /* the first so many interrupts are being caught */
    sigset_t before_holding;
    bool holding;
} process;

static bool is_ignored(int number)
{
    struct sigaction action;
    return sigaction(number, NULL, &action) != 0 || action.sa_handler == SIG_IGN;
}

/* Dying of the signal, rather than exiting, is what makes a calling shell or make stop too. */
static void announce(int number)
{
    static const char message[] = "fsmc: interrupted\n";
    const ssize_t written = write(STDERR_FILENO, message, sizeof message - 1);
    (void)written;
    (void)signal(number, SIG_DFL);
    (void)raise(number);
}

void interrupts_set_up(void)
{
    (void)signal(SIGPIPE, SIG_IGN);
    (void)signal(SIGXFSZ, SIG_IGN);
    (void)signal(SIGINT, is_ignored(SIGINT) ? SIG_IGN : announce);
    (void)signal(SIGTERM, is_ignored(SIGTERM) ? SIG_IGN : announce);
}

/* An ignored signal is left out, because it would show as pending if it were blocked. */
void interrupts_hold(void)
{
    assert(!process.holding);
    sigset_t held;
    (void)sigemptyset(&held);
    for (size_t i = 0; i < COUNT_OF(interrupts); i++) {
        if (!is_ignored(interrupts[i])) {
            (void)sigaddset(&held, interrupts[i]);
        }
    }
    (void)sigprocmask(SIG_BLOCK, &held, &process.before_holding);
    process.holding = true;
}

void interrupts_release(void)
{
    process.holding = false;
    (void)sigprocmask(SIG_SETMASK, &process.before_holding, NULL);
}

static void note(int number)
{
    process.caught = number;
}

void interrupts_catch(InterruptScope scope)
{
    assert(process.catching == 0);
    struct sigaction noting = {.sa_handler = note, .sa_flags = SA_RESTART};
    (void)sigemptyset(&noting.sa_mask);
    process.caught = 0;
    process.catching = scope == CATCH_CTRL_C ? 1 : COUNT_OF(interrupts);
    for (size_t i = 0; i < process.catching; i++) {
        (void)sigaction(interrupts[i], is_ignored(interrupts[i]) ? NULL : &noting,
                        &process.before_catching[i]);
    }
}

void interrupts_stop_catching(void)
{
    for (size_t i = 0; i < process.catching; i++) {
        (void)sigaction(interrupts[i], &process.before_catching[i], NULL);
    }
    process.catching = 0;
}

void interrupts_deliver_caught(void)
{
    assert(process.catching == 0);
    if (process.caught != 0) {
        (void)raise(process.caught);
    }
}

bool is_interrupted(void)
{
    sigset_t pending;
    if (process.holding && sigpending(&pending) == 0) {
        for (size_t i = 0; i < COUNT_OF(interrupts); i++) {
            if (sigismember(&pending, interrupts[i]) == 1) {
                return true;
            }
        }
    }
    return process.catching > 0 && process.caught != 0;
}
