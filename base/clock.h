// Clocks, for progress and measurement. Nothing baked may depend on them.
#ifndef CB_BASE_CLOCK_H
#define CB_BASE_CLOCK_H

// Never runs backwards. Its zero means nothing.
double cb_clock_seconds(void);

// Processor time that all the process's threads have used.
double cb_clock_cpu_seconds(void);

// Processor time that the calling thread has used.
double cb_clock_thread_seconds(void);

#endif
