#include "base/printable.hpp"
#include "cli/commands/commands.hpp"
#include "cli/output.hpp"
#include "cli/statement_input.hpp"

namespace grader::cli {
namespace {

struct NewOptions {
    Strings names;
    std::string type = "batch";
    std::string statement;

    void declare(Flags& flags) {
        flags.operands("NAME", names, "The problem's name");
        flags.text("--type", type, "TYPE",
                   "batch (default), checker, interactive, function, communication or output-only");
        flags.text("--statement", statement, "FILE|-",
                   "Make the problem from its statement, and not from an example");
    }
};

Status add_stated_problem(const std::string& name, const std::string& file) {
    const workspace::StatementText text = load_statement(file);
    statement::Reading reading;
    const workspace::AddedProblem added = workspace::add_problem(
        name, [&](const Path& root) { return workspace::problem_from_statement(name, root, text, reading); });
    Output().show(
        describe_reading(reading, added.files.empty() ? "" : display_path(added.files.back())) +
        printable("Added " + name + " to " + display_path(added.config)) + ". Try:\n  " +
        shell_command({program_name(), "run", "--problem", name, "--reference", "right.cpp", "other.cpp"}) +
        "\n");
    return Status::ok;
}

Status add_example_problem(const NewOptions& options) {
    if (options.names.size() != 1) refuse("name one problem, as in: grader new sum");
    const std::string& name = options.names.front();
    if (!options.statement.empty() && options.type != "batch")
        refuse("--statement makes a batch problem, so leave out --type");
    if (!options.statement.empty()) return add_stated_problem(name, options.statement);
    const auto [config, is_new, copies] = workspace::add_problem(
        name, [&](const Path&) { return workspace::example_problem(name, options.type); });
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
    return make_command("new", "Add a problem: an example to edit, or one from its statement",
                        "grader new sum", add_example_problem);
}

}  // namespace grader::cli
