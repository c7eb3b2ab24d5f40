#ifndef CB_BUILDERS_PIPELINE_HEAP_H
#define CB_BUILDERS_PIPELINE_HEAP_H

// Has malloc keep what one unit frees for the next, in the whole process. Left alone, glibc hands a
// tile's arrays back to the system, and the next tile pays to have every page zeroed again.
void cb_heap_keep_freed_memory(void);

#endif
