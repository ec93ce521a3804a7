#include "base/fd.hpp"
#include "base/machine.hpp"
#include "base/new_files.hpp"
#include "base/printable.hpp"
#include "cli/commands/commands.hpp"
#include "cli/output.hpp"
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

bool is_taken(const Path& path) {
    std::error_code ignored;
    return exists(symlink_status(path, ignored));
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

    const Fd lock = formats::lock_config(config);

    // The template has KIND/FILE, and the workspace KIND/NAME/FILE.
    Diagnostics errors;
    std::vector<std::pair<Path, Path>> copies;
    for (const Path& kind : list_folder(example)) {
        for (const Path& file : list_files(kind)) {
            const Path& target = copies
                                     .emplace_back(file, config.parent_path() / kind.filename() / name /
                                                             file.lexically_relative(kind))
                                     .second;
            if (is_taken(target))
                errors.push_back({{display_path(target)}, "this already exists, and is never overwritten"});
        }
    }
    if (!errors.empty()) throw Refusal{errors};

    const std::string entry = replace_all(trim(read_file(example / "problem.json")), "@NAME@", name);
    NewFiles files;
    for (const auto& [source, target] : copies) files.create(target, read_file(source));
    const bool is_new_workspace = !is_taken(config);
    if (is_new_workspace) files.create(config, "{\n  \"version\": 1,\n  \"problems\": {}\n}\n");
    if (!formats::add_problem(config, name, entry, errors)) throw Refusal{errors};
    files.keep();

    std::string text =
        printable("Added " + name + " to " + (is_new_workspace ? "a new " : "") + display_path(config)) +
        ", as an example to edit:\n";
    for (const auto& copy : copies) text += "  " + printable(display_path(copy.second)) + "\n";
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
