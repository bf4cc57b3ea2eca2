/* Time, for time limits and for showing progress. No result may depend on it otherwise. */
#ifndef FSMC_PLATFORM_CLOCK_H
#define FSMC_PLATFORM_CLOCK_H

/* Seconds since some fixed moment. It never runs backwards. */
double clock_seconds(void);
void clock_sleep(double seconds);

#endif
