// Ctrl-C, SIGTERM and SIGHUP only raise a flag. Work notices it, throws Interrupted and unwinds, which ends
// its processes and removes its scratch files.
#pragma once

namespace grader {

void catch_interrupts();
bool is_interrupted();
void throw_if_interrupted();

// The same effect without a signal, and its undoing. A signal is never undone.
void cancel_work();
void resume_work();

// Readable once interrupted, for use with poll().
int interrupt_fd();

}  // namespace grader
