// Several packages, as a judge imports a contest.
#include <fmt/format.h>

#include "base/printable.hpp"
#include "booklet/page.hpp"
#include "export/cms.hpp"
#include "export/destination.hpp"

namespace grader::exporting {
namespace {

std::string package_name(const Problem& problem, Format format) {
    if (format == Format::cms) return cms_task_name(problem.name);
    if (format == Format::samples) return problem.name;
    const std::string name = substitute(lowercase(plain_name(problem.name)), {{"-", ""}, {"_", ""}});
    return name.empty() ? "x" : name;
}

Yaml cms_contest(const Workspace& workspace, const Strings& names) {
    const std::string folder = workspace.root.filename();
    Yaml settings;
    settings["name"] = yaml_string(cms_task_name(folder));
    settings["description"] = yaml_string(printable(workspace.title.empty() ? folder : workspace.title));
    settings["token_mode"] = "disabled";
    settings["tasks"] = yaml_list(names);
    return settings;
}

Yaml labelled_problems(const Workspace& workspace, const Strings& names) {
    Yaml problems;
    for (std::size_t i = 0; i < names.size(); ++i) {
        Yaml one;
        one["id"] = yaml_string(names[i]);
        one["label"] = yaml_string(booklet::problem_label(i));
        one["name"] = yaml_string(title_of(workspace.problems[i]));
        problems.push_back(one);
    }
    return problems;
}

}  // namespace

Files make_contest(const Workspace& workspace, const std::vector<Files>& packages, Format format,
                   const Path& scratch) {
    Files files;
    Strings names;
    for (std::size_t i = 0; i < packages.size(); ++i) {
        const Problem& problem = workspace.problems[i];
        const std::string name = package_name(problem, format);
        if (contains(names, name))
            throw Refusal{{{problem.origin.defined_at,
                            fmt::format("the judge would call both {} and an earlier problem {}; rename one",
                                        in_quotes(problem.name), in_quotes(name))}}};
        names.push_back(name);
        if (format == Format::domjudge) {
            files[name + ".zip"] = {zip_of(packages[i], scratch / (name + ".zip"))};
            continue;
        }
        for (auto [path, entry] : packages[i]) {
            if (!entry.same_as.empty()) entry.same_as.insert(0, name + "/");
            files[Path(name) / path] = std::move(entry);
        }
    }
    if (format == Format::cms) {
        files["contest.yaml"] = {Data::of(yaml_text(cms_contest(workspace, names)))};
    } else if (format != Format::samples) {
        files["problems.yaml"] = {Data::of(yaml_text(labelled_problems(workspace, names)))};
    }
    return files;
}

}  // namespace grader::exporting
