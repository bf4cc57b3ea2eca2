/* The standard streams as a channel of bytes to another program. Do not read stdin by other means
 * as well, since these take no part in its buffering. */
#ifndef FSMC_PLATFORM_STREAMS_H
#define FSMC_PLATFORM_STREAMS_H

#include "base/buffer.h"

#include <stdbool.h>

/* Waits for some bytes, and adds them. False once there will be no more. */
bool standard_input_read(Buffer *bytes);
/* Whether that would return without waiting. */
bool standard_input_is_ready(void);

#endif
