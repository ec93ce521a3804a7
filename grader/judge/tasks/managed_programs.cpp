#include "judge/tasks/managed_programs.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "judge/checker_protocol.hpp"
#include "judge/problem_programs.hpp"
#include "judge/tasks/channel.hpp"
#include "sandbox/standstill.hpp"

namespace grader::judge {
namespace {

struct SolutionCopy {
    Runner& runner;
    sandbox::Command command;
    Channel questions;  // to the manager; held until the manager has judged all that came before their end
    Channel replies;

    sandbox::Launcher* running = nullptr;
    std::optional<sandbox::Outcome> outcome;
    Microseconds ended_at = 0;
    int idle_checks = 0;
};

class ManagedRun {
public:
    ManagedRun(Worker& worker, const Communication& task, const Job& job)
        : worker_(worker), task_(task), job_(job) {}

    ManagedRuns run(const Executable& manager, Microseconds cpu_time, Concurrency concurrency) {
        prepare(manager, cpu_time);
        const exec::Admission::Ticket ticket(worker_.context.admission,
                                             task_.processes * stated_.memory + command_.limits.memory,
                                             concurrency);
        manager_ = &worker_.checker_runner.start(command_, job_.test.input.open().get(), verdict_.get());
        while (step()) {
            std::vector<pollfd> events;
            for (const SolutionCopy& copy : copies_)
                events.insert(events.end(), {copy.questions.next_event(), copy.replies.next_event()});
            ::poll(events.data(), events.size(), 1);
        }
        for (const SolutionCopy& copy : copies_) {
            result_.copies.push_back(copy.outcome.value_or(sandbox::Outcome{sandbox::Stop::asked}));
            if (copy.outcome && (copy.replies.went_unread() || !copy.questions.was_written_to()))
                result_.a_copy_left_early = true;
        }
        if (!is_at_standstill_) result_.transcript = transcript_.text();
        return std::move(result_);
    }

private:
    void prepare(const Executable& manager, Microseconds cpu_time) {
        const Path& home = worker_.checker_runner.clear_scratch();
        job_.test.input.write_to(home / "input.txt");
        Transcript* transcript = job_.is_recorded ? &transcript_ : nullptr;
        Strings arguments;
        for (int index = 0; index < task_.processes; ++index) {
            Runner& runner = worker_.runner_for_copy(static_cast<std::size_t>(index));
            sandbox::Command command = prepare_solution(runner, job_, stated_, cpu_time);
            const Path in = runner.scratch() / "from_manager";
            const Path out = runner.scratch() / "to_manager";
            if (task_.uses_fifos) append(command.arguments, Strings{in, out});
            if (task_.processes > 1 || task_.always_gets_index)
                command.arguments.push_back(std::to_string(index));
            command.announces_pid = true;

            const Path questions = home / fmt::format("from_{}", index);
            const Path replies = home / fmt::format("to_{}", index);
            append(arguments, Strings{questions, replies});
            const std::string label = task_.processes > 1 ? std::to_string(index) : "";
            copies_.push_back({runner, std::move(command), Channel(out, questions, transcript, label + "> "),
                               Channel(replies, in, transcript, label + "< ")});
            copies_.back().questions.hold();
        }
        append(arguments, job_.test.settings.checker_arguments);
        command_ = tool_command(job_.rules, manager, arguments);
        command_.limits.cpu_time = std::max(task_.processes * (job_.limits.time + second), 10 * second);
        command_.limits.wall_time = command_.limits.cpu_time + task_.processes * stated_.wall_time;
        command_.announces_pid = true;
    }

    // Returns whether anything is still running.
    bool step() {
        if (manager_ != nullptr && manager_->wait_briefly(nothing_.get())) end_manager();
        bool is_running = manager_ != nullptr;
        for (SolutionCopy& copy : copies_) {
            start_when_due(copy);
            if (copy.running != nullptr && copy.running->wait_briefly(nothing_.get())) end_copy(copy);
            copy.questions.tend(copy.outcome.has_value(), manager_ == nullptr);
            copy.replies.tend(manager_ == nullptr, copy.outcome.has_value());
            if (manager_ != nullptr && copy.questions.is_held()) pass_on_end(copy);
            is_running = is_running || copy.running != nullptr;
        }
        // Seldom enough for pass_on_closing() to come first.
        if (++steps_ % 60 == 0 && all_wait_for_each_other()) {
            is_at_standstill_ = true;
            // A copy that outlives the manager by a moment may still flush what it had kept back.
            result_.transcript = transcript_.text();
            stop_all();
        }
        return is_running;
    }

    bool all_wait_for_each_other() {
        if (manager_ == nullptr || is_decided_) return false;
        std::vector<pid_t> programs{manager_->program()};
        for (const SolutionCopy& copy : copies_) {
            if (copy.running == nullptr && copy.questions.is_held()) return false;
            if (!copy.questions.is_empty() || !copy.replies.is_empty()) return false;
            if (copy.running != nullptr) programs.push_back(copy.running->program());
        }
        return programs.size() > 1 && standstill_.look(programs);
    }

    // Standard input would be at its end if the manager had not opened it yet.
    void start_when_due(SolutionCopy& copy) {
        if (copy.running != nullptr || copy.outcome || is_decided_) return;
        if (task_.uses_fifos) {
            copy.running = &copy.runner.start(copy.command, nothing_.get(), nothing_.get());
        } else if (copy.replies.was_opened_by_writer()) {
            copy.running = &copy.runner.start(copy.command, copy.replies.open_for_reader().get(),
                                              copy.questions.open_for_writer().get());
        } else {
            return;
        }
        if (manager_ != nullptr) sandbox::Launcher::introduce(*copy.running, *manager_);
        for (const SolutionCopy& other : copies_) {
            if (other.running != nullptr && &other != &copy)
                sandbox::Launcher::introduce(*copy.running, *other.running);
        }
    }

    void end_copy(SolutionCopy& copy) {
        copy.outcome = std::exchange(copy.running, nullptr)->wait();
        if (is_at_standstill_) copy.outcome->stopped_for = sandbox::Stop::standstill;
        copy.ended_at = now();
        copy.idle_checks = 0;
        if (manager_ == nullptr && !copy.outcome->succeeded()) stop_all();
    }

    void end_manager() {
        result_.manager = {std::exchange(manager_, nullptr)->wait(), Data::from_fd(std::move(verdict_))};
        result_.manager_ended_unprompted =
            !is_decided_ && std::ranges::none_of(
                                copies_, [](const SolutionCopy& copy) { return copy.questions.is_closed(); });
        // If a checker follows, what the manager prints is the output for it.
        if (job_.rules.checkers.empty() || !result_.manager.outcome.succeeded()) {
            result_.check = read_judgement(worker_.checker_runner.scratch(),
                                           {task_.manager, "manager", job_.test.settings}, command_.limits,
                                           result_.manager);
        }
        if (!result_.check.accepts()) stop_all();
    }

    // The manager first gets to judge all that a copy wrote. Only once it waits does it learn of the copy's
    // end.
    void pass_on_end(SolutionCopy& copy) {
        if (!copy.outcome) return pass_on_closing(copy);
        const bool failed = !copy.outcome->succeeded();
        // A manager that has closed its end may be on its way out, and a runtime can sleep on that way.
        const int checks_needed = failed && copy.replies.is_closed() ? 500 : 3;
        constexpr Microseconds patience = 5 * second;
        copy.idle_checks =
            copy.questions.is_empty() && sandbox::is_asleep(manager_->program()) ? copy.idle_checks + 1 : 0;
        if (copy.idle_checks < checks_needed && now() - copy.ended_at < patience) return;
        copy.questions.release();
        if (failed) stop_all();
    }

    // A copy may close its output to end a message, and then wait for the reply.
    void pass_on_closing(SolutionCopy& copy) {
        constexpr int steps_between_looks = 100;
        if (copy.running == nullptr || ++copy.idle_checks % steps_between_looks != 0) return;
        if (copy.questions.was_written_to() && copy.questions.is_empty() && copy.replies.is_empty() &&
            is_stalled())
            copy.questions.release();
    }

    bool is_stalled() const {
        const auto sleeps = [](const SolutionCopy& copy) {
            return copy.running == nullptr || sandbox::is_asleep(copy.running->program());
        };
        for (int look = 0; look < 3; ++look) {
            if (!sandbox::is_asleep(manager_->program()) || !std::ranges::all_of(copies_, sleeps))
                return false;
        }
        return true;
    }

    void stop_all() {
        if (std::exchange(is_decided_, true)) return;
        if (manager_ != nullptr) manager_->stop();
        for (const SolutionCopy& copy : copies_) {
            if (copy.running != nullptr) copy.running->stop();
        }
    }

    Worker& worker_;
    const Communication& task_;
    const Job& job_;
    const sandbox::Limits stated_ = limits_in_dialogue(job_);  // for each copy

    Fd nothing_ = open_file("/dev/null", O_RDWR);  // always readable, so a wait beside it takes no time
    Fd verdict_ = make_memory_file();
    Transcript transcript_;
    sandbox::Command command_;
    sandbox::Launcher* manager_ = nullptr;  // null once it has ended
    std::vector<SolutionCopy> copies_;
    bool is_decided_ = false;
    std::uint64_t steps_ = 0;
    sandbox::Standstill standstill_;
    bool is_at_standstill_ = false;
    ManagedRuns result_;
};

}  // namespace

ManagedRuns run_managed(Worker& worker, const Communication& task, const Executable& manager, const Job& job,
                        Microseconds cpu_time, Concurrency concurrency) {
    try {
        return ManagedRun(worker, task, job).run(manager, cpu_time, concurrency);
    } catch (...) {
        worker.runner.abandon();
        worker.checker_runner.abandon();
        worker.further_runners.clear();
        throw;
    }
}

}  // namespace grader::judge
