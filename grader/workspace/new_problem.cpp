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

}  // namespace

AddedProblem add_problem(const std::string& name, const std::string& type) {
    if (!is_good_name(name)) refuse(in_quotes(name) + " cannot name a problem: use letters, digits, - and _");
    Strings types;
    for (const Path& folder : list_folder(template_folder())) types.push_back(folder.filename());
    if (!contains(types, type))
        refuse("--type must be one of " + join(types, ", ") + ", not " + in_quotes(type));
    const Path example = template_folder() / type;
    const Path config = formats::find_config(".").value_or(real_path(".") / "config.json");
    if (const auto refusal = formats::distrust(config)) throw Refusal{{*refusal}};

    const FolderLock lock = lock_workspace();
    AddedProblem added{config, !has_entry(config)};
    // The template has KIND/FILE, and the workspace KIND/NAME/FILE.
    UserFiles files;
    for (const Path& kind : list_folder(example)) {
        for (const Path& file : list_files(kind)) {
            added.files.push_back(config.parent_path() / kind.filename() / name /
                                  file.lexically_relative(kind));
            files.create(added.files.back(), read_file(file));
        }
    }
    ConfigEdit edit(config);
    edit.add_problem(name, replace_all(trim(read_file(example / "problem.json")), "@NAME@", name));
    edit.stage(files);
    refuse_if_any(files.commit());
    return added;
}

}  // namespace grader::workspace
