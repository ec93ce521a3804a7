#include "base/machine.hpp"
#include "base/printable.hpp"
#include "base/user_files.hpp"
#include "cli/commands/commands.hpp"
#include "cli/output.hpp"
#include "cli/saving.hpp"
#include "formats/config/config.hpp"
#include "formats/config/edit.hpp"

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

// Fit for a folder, for JSON without escapes, and for a command line.
bool is_good_name(const std::string& name) {
    return !name.empty() && name.size() <= 100 && printable(name) == name &&
           name.find_first_of("/\\\"") == std::string::npos &&
           !contains(std::string_view(".-#"), name.front()) && trim(name) == name && !name.ends_with('~');
}

Status add_example_problem(const NewOptions& options) {
    if (options.names.size() != 1) refuse("name one problem, as in: grader new sum");
    const std::string& name = options.names.front();
    if (!is_good_name(name)) refuse(in_quotes(name) + " cannot name a problem: use letters, digits, - and _");
    Strings types;
    for (const Path& folder : list_folder(template_folder())) types.push_back(folder.filename());
    if (!contains(types, options.type))
        refuse("--type must be one of " + join(types, ", ") + ", not " + in_quotes(options.type));
    const Path example = template_folder() / options.type;
    const Path config = formats::find_config(".").value_or(real_path(".") / "config.json");
    if (const auto refusal = formats::distrust(config)) throw Refusal{{*refusal}};

    const FolderLock lock = lock_workspace();
    const bool is_new_workspace = !has_entry(config);

    // The template has KIND/FILE, and the workspace KIND/NAME/FILE.
    UserFiles files;
    std::vector<Path> copies;
    for (const Path& kind : list_folder(example)) {
        for (const Path& file : list_files(kind)) {
            copies.push_back(config.parent_path() / kind.filename() / name / file.lexically_relative(kind));
            files.create(copies.back(), read_file(file));
        }
    }
    Diagnostics errors;
    formats::ConfigEdit edit(config, errors);
    edit.add_problem(name, replace_all(trim(read_file(example / "problem.json")), "@NAME@", name));
    edit.stage(files);
    if (errors.empty()) errors = files.commit();
    if (!errors.empty()) throw Refusal{errors};

    std::string text =
        printable("Added " + name + " to " + (is_new_workspace ? "a new " : "") + display_path(config)) +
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
