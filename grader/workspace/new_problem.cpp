#include "workspace/new_problem.hpp"

#include "base/machine.hpp"
#include "formats/config/config.hpp"
#include "workspace/config_edit.hpp"
#include "workspace/saving.hpp"

namespace grader::workspace {
namespace {

// Fit for a folder, for JSON without escapes, and for a command line.
bool is_good_name(const std::string& name) {
    return !name.empty() && name.size() <= 100 && printable(name) == name &&
           name.find_first_of("/\\\"") == std::string::npos &&
           !contains(std::string_view(".-#"), name.front()) && trim(name) == name && !name.ends_with('~');
}

// Without the limits and the comparison that the workspace has defaults for.
std::string entry_of(const Path& example) {
    Diagnostics ignored;
    const auto config = formats::find_config(".");
    const auto root =
        (config ? formats::read_json(*config, ignored) : std::nullopt).value_or(formats::Node{});
    Strings lines = split_lines(read_file(example / "problem.json"));
    for (const formats::Node& setting : root["defaults"].items) {
        std::erase_if(lines, [&](const std::string& line) {
            return line.starts_with("  \"" + setting.key + "\":") && line.ends_with(',') &&
                   !contains(line, '@');
        });
    }
    return join(lines, "\n");
}

}  // namespace

AddedProblem add_problem(const std::string& name, const std::function<NewProblem(const Path& root)>& make) {
    if (!is_good_name(name)) refuse(in_quotes(name) + " cannot name a problem: use letters, digits, - and _");
    const Path config = formats::find_config(".").value_or(real_path(".") / "config.json");
    if (const auto refusal = formats::distrust(config)) throw Refusal{{*refusal}};

    const FolderLock lock = lock_workspace();
    const NewProblem problem = make(config.parent_path());
    AddedProblem added{config, !has_entry(config)};
    UserFiles files;
    for (const auto& [file, text] : problem.files)
        files.create(added.files.emplace_back(config.parent_path() / file), text);
    ConfigEdit edit(config);
    edit.add_problem(name, problem.entry);
    edit.stage(files);
    refuse_if_any(files.commit());
    return added;
}

NewProblem example_problem(const std::string& name, const std::string& type) {
    Strings types;
    for (const Path& folder : list_folder(template_folder())) types.push_back(folder.filename());
    if (!contains(types, type))
        refuse("--type must be one of " + join(types, ", ") + ", not " + in_quotes(type));
    const Path example = template_folder() / type;
    NewProblem problem{replace_all(entry_of(example), "@NAME@", name)};
    // The template has KIND/FILE, and the workspace KIND/NAME/FILE.
    for (const Path& kind : list_folder(example)) {
        for (const Path& file : list_files(kind))
            problem.files.emplace_back(kind.filename() / name / file.lexically_relative(kind),
                                       read_file(file));
    }
    return problem;
}

}  // namespace grader::workspace
