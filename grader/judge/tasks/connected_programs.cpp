#include "judge/tasks/connected_programs.hpp"

#include <thread>

#include "judge/tasks/dialogue.hpp"
#include "sandbox/standstill.hpp"

namespace grader::judge {
namespace {

using sandbox::Launcher;

// Puts a recorder in the middle of a pipe. Its thread ends when either outer end is closed.
std::jthread tap(Pipe& pipe, const char* speaker, Transcript& transcript) {
    Pipe second_half = make_pipe();
    std::swap(pipe.read_end, second_half.read_end);
    return std::jthread([&transcript, speaker, inner = std::move(second_half)]() mutable {
        const Pipe ends = std::move(inner);
        char buffer[4096];
        for (ssize_t count = 0; (count = ::read(ends.read_end.get(), buffer, sizeof buffer)) > 0;) {
            transcript.add(speaker, {buffer, static_cast<std::size_t>(count)});
            if (::write(ends.write_end.get(), buffer, static_cast<std::size_t>(count)) != count) break;
        }
    });
}

// Waits a moment for the program to end, throwing away what it writes for the other, which is gone.
bool has_finished(Launcher& launcher, const Fd& unread, bool& discarded) {
    // A pipe without a writer is always readable, and would cut the wait short.
    const bool finished =
        launcher.wait_briefly(bytes_waiting(unread) == 0 && has_no_writer(unread) ? -1 : unread.get());
    char buffer[16 * kib];
    if (bytes_waiting(unread) > 0 && ::read(unread.get(), buffer, sizeof buffer) > 0) discarded = true;
    return finished;
}

// The interactor first gets to judge all that the solution wrote. Only once it waits for more does it learn
// that no more is coming.
void finish_interactor(Launcher& interactor, Pipe& questions, const Pipe& replies, ConnectedRuns& result) {
    // One that has closed its output may be on its way out, and a runtime can sleep on that way.
    const int idle_checks_needed = !result.solution.succeeded() && has_no_writer(replies.read_end) ? 500 : 3;
    constexpr Microseconds patience = 5 * second;
    const Microseconds since = now();
    for (int idle_checks = 0; !has_finished(interactor, replies.read_end, result.replies_went_unread);) {
        if (!questions.write_end) continue;
        idle_checks = bytes_waiting(questions.read_end) == 0 && sandbox::is_asleep(interactor.program())
                          ? idle_checks + 1
                          : 0;
        if (idle_checks == idle_checks_needed || now() - since > patience) questions.write_end.close();
    }
    result.interactor_ended_unprompted = static_cast<bool>(questions.write_end);
    result.interactor = interactor.wait();
}

// Null if they wait for each other instead.
Launcher* first_to_finish(Launcher& interactor, Launcher& solution, const Pipe& questions,
                          const Pipe& replies) {
    constexpr int milliseconds_between_looks = 25;
    sandbox::Standstill standstill;
    while (true) {
        if (Launcher* first = Launcher::first_to_finish(interactor, solution, milliseconds_between_looks))
            return first;
        if (bytes_waiting(questions.read_end) == 0 && bytes_waiting(replies.read_end) == 0 &&
            standstill.look({solution.program(), interactor.program()}))
            return nullptr;
    }
}

void supervise(Worker& worker, const sandbox::Command& solution, const sandbox::Command& interactor,
               const LetsSolutionFinish& lets_finish, Pipe questions, Pipe replies, ConnectedRuns& result) {
    sandbox::Command watched = interactor;
    watched.announces_pid = true;
    Launcher& judging =
        worker.checker_runner.start(watched, questions.read_end.get(), replies.write_end.get());
    replies.write_end.close();  // an interactor may say that nothing more is coming by closing its output
    watched = solution;
    watched.announces_pid = true;
    Launcher& solving = worker.runner.start(watched, replies.read_end.get(), questions.write_end.get());
    Launcher::introduce(solving, judging);
    if (const Launcher* first = first_to_finish(judging, solving, questions, replies); first != &judging) {
        if (first == nullptr) solving.stop();
        result.solution = solving.wait();
        if (result.solution.stopped_for == sandbox::Stop::asked)
            result.solution.stopped_for = sandbox::Stop::standstill;
        return finish_interactor(judging, questions, replies, result);
    }
    result.interactor = judging.wait();
    result.interactor_ended_unprompted = true;
    if (!lets_finish(result.interactor)) solving.stop();
    for (bool discarded = false; !has_finished(solving, questions.read_end, discarded);) {
    }
    result.solution = solving.wait();
}

}  // namespace

ConnectedRuns run_connected(Worker& worker, const sandbox::Command& solution,
                            const sandbox::Command& interactor, Concurrency concurrency, bool is_recorded,
                            const LetsSolutionFinish& lets_finish) {
    const exec::Admission::Ticket ticket(worker.context.admission,
                                         solution.limits.memory + interactor.limits.memory, concurrency);
    ConnectedRuns result;
    Transcript transcript;
    std::vector<std::jthread> taps;
    Pipe questions = make_pipe();
    Pipe replies = make_pipe();
    if (is_recorded) {
        taps.push_back(tap(questions, "> ", transcript));
        taps.push_back(tap(replies, "< ", transcript));
    }
    try {
        supervise(worker, solution, interactor, lets_finish, std::move(questions), std::move(replies),
                  result);
    } catch (...) {
        worker.runner.abandon();
        worker.checker_runner.abandon();
        throw;
    }
    taps.clear();
    result.transcript = transcript.text();
    result.whole_transcript = transcript.whole();
    return result;
}

}  // namespace grader::judge
