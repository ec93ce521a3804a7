#include "base/printable.hpp"
#include "cli/commands/commands.hpp"
#include "cli/output.hpp"
#include "workspace/new_problem.hpp"

namespace grader::cli {
namespace {

struct NewOptions {
    Strings names;
    std::string type = "batch";

    void declare(Flags& flags) {
        flags.operands("NAME", names, "The problem's name");
        flags.text("--type", type, "TYPE",
                   "batch (default), interactive, function, communication or output-only");
    }
};

Status add_example_problem(const NewOptions& options) {
    if (options.names.size() != 1) refuse("name one problem, as in: grader new sum");
    const std::string& name = options.names.front();
    const auto [config, is_new, copies] = workspace::add_problem(name, options.type);
    std::string text = printable("Added " + name + " to " + (is_new ? "a new " : "") + display_path(config)) +
                       ", as an example to edit:\n";
    for (const Path& copy : copies) text += "  " + printable(display_path(copy)) + "\n";
    text += "\nTry:\n";
    for (const char* command : {"run", "stress", "verify"})
        text += "  " + shell_command({program_name(), command, "--problem", name}) + "\n";
    Output().show(text);
    return Status::ok;
}

}  // namespace

Command new_command() {
    return make_command("new", "Add an example problem to edit, and a workspace if there is none",
                        "grader new sum", add_example_problem);
}

}  // namespace grader::cli
