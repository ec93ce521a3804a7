// The only file that includes CLI11, whose headers are slow to compile.
#include <fmt/format.h>
#include <CLI/CLI.hpp>

#include <iostream>

#include "base/printable.hpp"
#include "cli/command_line.hpp"
#include "cli/manual.hpp"

namespace grader::cli {
namespace {

// It has to fit a terminal of 24 rows and 80 columns, with the prompt after it.
std::string overview_of(const std::vector<CommandGroup>& groups) {
    std::string text = "Usage: grader COMMAND [--help] [FILE...] | --version | --print man|bash|zsh\n";
    for (const CommandGroup& group : groups) {
        text += group.heading + ":\n";
        for (const Command& command : group.commands)
            text += fmt::format("  {:<10}{}\n", command.name, command.help);
    }
    return text;
}

class CommandLine : public Flags {
public:
    explicit CommandLine(const std::vector<CommandGroup>& groups) : overview_(overview_of(groups)) {
        app_.set_version_flag("--version", "grader " GRADER_VERSION);
        app_.add_option("--print", document_)->type_name("man|bash|zsh");
        app_.allow_extras();
        app_.require_subcommand(0, 1);
        for (const CommandGroup& group : groups) {
            for (const Command& command : group.commands) add(command);
        }
    }

    Status run(int argc, char** argv) {
        try {
            app_.parse(argc, argv);
        } catch (const CLI::ParseError& error) {
            if (error.get_exit_code() != 0) {
                refuse_unknown_words();
                refuse(error.what());
            }
            if (error.get_name() == "CallForHelp" && app_.get_subcommands().empty()) {
                std::cout << overview_;
            } else {
                app_.exit(error);
            }
            return Status::ok;
        }
        refuse_unknown_words();
        if (!document_.empty()) {
            print_document();
            return Status::ok;
        }
        if (chosen_ == nullptr) throw Refusal{{{.message = "no command given", .detail = overview_}}};
        return chosen_->run();
    }

private:
    void add(const Command& command) {
        current_ = app_.add_subcommand(command.name, command.help);
        current_->footer("Example:\n  " + command.example);
        current_->callback([this, &command] { chosen_ = &command; });
        command.declare(*this);
    }

    void print_document() const {
        std::vector<CommandHelp> commands;
        for (const CLI::App* command : all_commands()) {
            CommandHelp& help =
                commands.emplace_back(CommandHelp{command->get_name(), command->get_description(),
                                                  first_line(split_lines(command->get_footer()).back())});
            for (const CLI::Option* option : command->get_options()) {
                if (option->get_positional()) help.operand = option->get_name();
                if (option->get_positional() || option == command->get_help_ptr()) continue;
                help.options.push_back({split(option->get_name(false, true), ','),
                                        option->get_expected_max() == 0 ? "" : option->get_type_name(),
                                        option->get_description()});
            }
        }
        if (!contains(Strings{"man", "bash", "zsh"}, document_)) refuse("--print takes man, bash or zsh");
        std::cout << (document_ == "man"    ? render_man_page(commands, GRADER_VERSION)
                      : document_ == "bash" ? render_bash_completion(commands)
                                            : render_zsh_completion(commands));
    }

    std::vector<const CLI::App*> all_commands() const {
        return app_.get_subcommands([](const CLI::App* /*command*/) { return true; });
    }

    void operands(const std::string& name, Strings& values, const std::string& help) final {
        current_->add_option(name, values, help)->type_name("");
    }

    void flag(const std::string& name, bool& value, const std::string& help) final {
        current_->add_flag(name, value, help);
    }

    void option(const std::string& name, const std::string& kind, const std::string& help,
                const std::function<void(const std::string&)>& take) final {
        last_option_ = current_->add_option_function<std::string>(name, take, help)->type_name(kind);
    }

    void group(const std::string& heading) final { current_->option_defaults()->group(heading); }
    void make_required() final { last_option_->required(); }
    void make_repeatable() final { last_option_->trigger_on_parse(); }

    void refuse_unknown_words() const {
        const std::vector<CLI::App*> chosen = app_.get_subcommands();
        const CLI::App& scope = chosen.empty() ? app_ : *chosen.front();
        for (const std::string& word : app_.remaining(true)) {
            if (word == "--") continue;
            Strings known;
            if (word.starts_with('-')) {
                for (const CLI::Option* option : scope.get_options()) {
                    for (const std::string& name : option->get_lnames()) known.push_back("--" + name);
                }
                refuse("unknown option " + in_quotes(word) + did_you_mean(split(word, '=').front(), known));
            }
            if (scope.get_option_no_throw("--problem") != nullptr)
                refuse("unexpected argument " + in_quotes(word) + "; did you mean --problem " + word + "?");
            if (!chosen.empty())
                refuse("unexpected argument " + in_quotes(word) + "; see grader " + scope.get_name() +
                       " --help");
            for (const CLI::App* command : all_commands()) known.push_back(command->get_name());
            refuse("unknown command " + in_quotes(word) + did_you_mean(word, known));
        }
    }

    std::string overview_;
    CLI::App app_{"A local online judge and test harness.", "grader"};
    CLI::App* current_ = nullptr;
    CLI::Option* last_option_ = nullptr;
    const Command* chosen_ = nullptr;
    std::string document_;
};

}  // namespace

Status run_command_line(const std::vector<CommandGroup>& groups, int argc, char** argv) {
    return CommandLine(groups).run(argc, argv);
}

}  // namespace grader::cli
