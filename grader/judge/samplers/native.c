// Built into a slow C or C++ program. It samples the stack, prints the samples as hot_lines.cpp reads them,
// and ends the program. The sanitizers' runtime is linked only to turn addresses into lines.
#include <execinfo.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>
#include <unistd.h>

#ifdef __cplusplus
extern "C"
#endif
    void
    __sanitizer_symbolize_pc(void* address, const char* format, char* names, size_t size);

enum { sample_count = 50, max_frames = 24 };
static void* frames[sample_count][max_frames];
static int depths[sample_count];
static int taken;

// GCC's runtime sets itself up only at its first finding, so it gets one: an array without items.
static void wake_runtime(void) {
    volatile int none = 0;
    char array[none];
    __asm__ volatile("" : : "r"(array));
}

static void print_samples(void) {
    static char names[16384];
    wake_runtime();
    for (int sample = 0; sample < sample_count; ++sample) {
        dprintf(2, "\n@sample\t1");
        // The first two are the handler and its caller. The runtime takes every address for one of return,
        // and steps back from it.
        for (int frame = 2; frame < depths[sample]; ++frame) {
            memset(names, 0, sizeof names);
            char* address = (char*)frames[sample][frame] + (frame == 2 ? 1 : 0);
            __sanitizer_symbolize_pc(address, "%s:%l", names, sizeof names - 2);
            for (const char* name = names; *name != 0; name += strlen(name) + 1) dprintf(2, "\t%s", name);
        }
    }
}

static void take_sample(int signal_number) {
    (void)signal_number;
    const int sample = __atomic_fetch_add(&taken, 1, __ATOMIC_SEQ_CST);
    if (sample >= sample_count) return;
    depths[sample] = backtrace(frames[sample], max_frames);
    if (sample + 1 < sample_count) return;
    print_samples();
    _exit(0);
}

__attribute__((constructor(101))) static void start_sampling(void) {
    // The first call loads the unwinder, which a handler must not do.
    backtrace(frames[0], 1);
    const char* duration = getenv("GRADER_SAMPLE_US");
    struct itimerval timer;
    memset(&timer, 0, sizeof timer);
    timer.it_interval.tv_usec = timer.it_value.tv_usec = duration ? atol(duration) / sample_count : 0;
    signal(SIGPROF, take_sample);
    setitimer(ITIMER_PROF, &timer, NULL);
}
