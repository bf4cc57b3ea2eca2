/* Ctrl-C and the other requests to stop. One that the caller ignores, as nohup does, stays ignored.
 */
#ifndef FSMC_PLATFORM_INTERRUPTS_H
#define FSMC_PLATFORM_INTERRUPTS_H

#include <stdbool.h>

/* From now on an interrupt is announced and then ends the process, and a broken pipe or a file that
 * is too large is a failed write. */
void interrupts_set_up(void);

/* Between these two, an interrupt waits, so that work can be undone or a child ended first. They
 * do not nest. */
void interrupts_hold(void);
void interrupts_release(void);

typedef enum InterruptScope { CATCH_CTRL_C, CATCH_EVERY_INTERRUPT } InterruptScope;

/* Between these two, an interrupt is only noted, so that a long job can wind up. */
void interrupts_catch(InterruptScope scope);
void interrupts_stop_catching(void);
/* Ends the process as the interrupt that was last caught would have; does nothing if none was. */
void interrupts_deliver_caught(void);

/* Whether an interrupt has been caught, or is being held. */
bool is_interrupted(void);

#endif
