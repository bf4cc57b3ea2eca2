/* A console's control events. Windows runs their handler in a thread of its own, so holding them is
 * holding a lock that the handler needs before it may end the process. */
#include "platform/interrupts.h"

#include "base/macros.h"

#include <stdatomic.h>
#include <windows.h>

/* The handler can reach nothing but a global. */
static struct {
    SRWLOCK hold;
    atomic_bool is_ending;
    atomic_bool is_catching;
    atomic_bool catches_all;
    atomic_bool caught;
} process = {.hold = SRWLOCK_INIT};

/* This status is what makes a calling shell or make stop too. The lock stays taken, so that only
 * one thread gets here. */
static void announce_and_end(void)
{
    static const char message[] = "fsmc: interrupted\n";
    DWORD written = 0;
    (void)WriteFile(GetStdHandle(STD_ERROR_HANDLE), message, sizeof message - 1, &written, NULL);
    /* ExitProcess would run clean-up code, which may need a lock that the main thread holds. */
    (void)TerminateProcess(GetCurrentProcess(), CONTROL_C_EXIT);
}

static BOOL WINAPI handle(DWORD event)
{
    if (process.is_catching && (event == CTRL_C_EVENT || process.catches_all)) {
        process.caught = true;
        if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT) {
            Sleep(INFINITE); /* the console is closing, and to return would end the process now */
        }
        return TRUE;
    }
    process.is_ending = true;
    AcquireSRWLockExclusive(&process.hold);
    announce_and_end();
    return TRUE;
}

void interrupts_set_up(void)
{
    (void)SetConsoleCtrlHandler(handle, TRUE);
}

void interrupts_hold(void)
{
    AcquireSRWLockExclusive(&process.hold);
}

void interrupts_release(void)
{
    if (process.is_ending) {
        announce_and_end();
    }
    ReleaseSRWLockExclusive(&process.hold);
}

void interrupts_catch(InterruptScope scope)
{
    assert(!process.is_catching);
    process.caught = false;
    process.catches_all = scope == CATCH_EVERY_INTERRUPT;
    process.is_catching = true;
}

void interrupts_stop_catching(void)
{
    process.is_catching = false;
}

void interrupts_deliver_caught(void)
{
    assert(!process.is_catching);
    if (process.caught) {
        interrupts_hold();
        announce_and_end();
    }
}

bool is_interrupted(void)
{
    return process.is_ending || (process.is_catching && process.caught);
}
