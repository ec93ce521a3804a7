// Commands, and how each declares its options.
#pragma once

#include <functional>
#include <memory>

#include "base/error.hpp"
#include "base/machine.hpp"
#include "base/text.hpp"
#include "base/units.hpp"

namespace grader::cli {

// How a command ends. A Refusal ends it with bad_input.
enum class Status : int { ok = 0, unexpected = 1, bad_input = 2, machine_failure = 3, interrupted = 130 };

// Binds one command's flags to the members that receive their values.
class Flags {
public:
    virtual ~Flags() = default;

    virtual void operands(const std::string& name, Strings& values, const std::string& help) = 0;
    virtual void flag(const std::string& name, bool& value, const std::string& help) = 0;
    // `take` gets the value each time that the flag is given. `kind` stands for the value in the help.
    virtual void option(const std::string& name, const std::string& kind, const std::string& help,
                        const std::function<void(const std::string&)>& take) = 0;
    // The options that follow are listed under this heading.
    virtual void group(const std::string& heading) = 0;
    // These two apply to the option that was declared last.
    virtual void make_required() = 0;
    virtual void make_repeatable() = 0;

    void text(const std::string& name, std::string& value, const std::string& kind, const std::string& help);
    void texts(const std::string& name, Strings& values, const std::string& kind, const std::string& help);
    void number(const std::string& name, std::int64_t& value, std::pair<std::int64_t, std::int64_t> range,
                const std::string& help);
    void seconds(const std::string& name, std::optional<Microseconds>& value, const std::string& help);
};

struct Command {
    std::string name;
    std::string help;
    std::string example;
    std::function<void(Flags&)> declare;
    std::function<Status()> run;
};

// The commands of one kind of user, as the help lists them.
struct CommandGroup {
    std::string heading;
    std::vector<Command> commands;
};

struct NoOptions {
    void declare(Flags& /*flags*/) {}
};

// Options has a member declare(Flags&).
template <typename Options>
Command make_command(std::string name, std::string help, std::string example, Status (*run)(const Options&)) {
    const auto options = std::make_shared<Options>();
    return {std::move(name), std::move(help), std::move(example),
            [options](Flags& flags) { options->declare(flags); }, [options, run] { return run(*options); }};
}

// Runs the command that the arguments name, or prints the help, the version or a manual.
Status run_command_line(const std::vector<CommandGroup>& groups, int argc, char** argv);

}  // namespace grader::cli
