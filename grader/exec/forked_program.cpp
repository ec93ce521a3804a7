#include "exec/forked_program.hpp"

#include <algorithm>

namespace grader::exec {

bool ForkedProgram::is_due_for_ordinary_start(const sandbox::Command& command) {
    // A start costs as much as two forks of a native program, but as fifteen of an interpreter.
    constexpr std::uint64_t early_cases = 100;
    const bool is_native = command.server_start.size() == 1;
    const std::uint64_t early_gap = is_native ? 3 : 5;
    const std::uint64_t late_gap = is_native ? 64 : 400;
    ++cases_;
    return cases_ % (cases_ <= early_cases ? early_gap : late_gap) == 0;
}

std::optional<Execution> ForkedProgram::run(sandbox::Command command, const Fd& input) {
    if (!launcher_) return std::nullopt;
    command.is_forked = true;
    // The last word of that start is the program itself, which the command's own arguments follow.
    const auto own =
        std::find(command.arguments.begin(), command.arguments.end(), command.server_start.back());
    command.arguments.erase(command.arguments.begin(), own + 1);
    command.arguments.insert(command.arguments.begin(), command.server_start.begin(),
                             command.server_start.end());
    command.server_start.clear();
    Fd output = make_memory_file();
    launcher_->start(command, input.get(), output.get());
    const sandbox::Outcome outcome = launcher_->wait();
    if (!outcome.could_not_fork) return Execution{outcome, Data::from_fd(std::move(output))};
    launcher_.reset();
    return std::nullopt;
}

Execution ForkedProgram::unless_repeated_by_forking(Execution forked, const sandbox::Command& command,
                                                    const std::function<Execution()>& start_ordinarily) {
    constexpr std::size_t most_remembered = 1000;
    constexpr int forks_to_rule_out_chance = 12;
    const auto mark_of = [](const Execution& execution) {
        return Key("output").add(execution.output.size()).add(execution.output.read(0, 4 * kib)).digest();
    };
    if (!forked.outcome.succeeded() || forked.output.size() == 0) return forked;
    const Digest mark = mark_of(forked);
    if (outputs_.size() == most_remembered) outputs_.clear();
    // Small inputs repeat in any case, so ever fewer repeats are looked into.
    if (outputs_.insert(mark).second || ++repeats_ < next_checked_repeat_) return forked;
    next_checked_repeat_ *= 4;
    Execution ordinary = start_ordinarily();
    if (!ordinary.outcome.succeeded() || mark_of(ordinary) == mark) return ordinary;
    // A new server is told from chance by differing only once.
    Digest last = mark;
    int changes = 0;
    for (int round = 0; round < forks_to_rule_out_chance; ++round) {
        auto again = run(command, Data().open());
        if (!again) break;
        const Digest next = mark_of(*again);
        if (std::exchange(last, next) != next && ++changes == 2) return *again;
    }
    launcher_.reset();
    return start_ordinarily();
}

}  // namespace grader::exec
