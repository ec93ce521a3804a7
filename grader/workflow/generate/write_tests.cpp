#include "workflow/generate/write_tests.hpp"

#include <set>

#include "base/printable.hpp"

namespace grader::workflow {

Strings put_tests(const Problem& problem, const Prepared& prepared, const Path& folder, UserFiles& files) {
    std::set<std::string> names;
    std::size_t count = 0;
    for (std::size_t i = 0; i < prepared.tests.size(); ++i) {
        const std::string& name = *names.insert(problem.rules.tests[i].name).first;
        const auto& test = prepared.tests[i];
        if (!test) continue;
        files.put(folder / (name + ".in"), {FileKind::generated_test, test->input.content.data});
        files.put(folder / (name + ".out"), {FileKind::generated_test, test->answer.content.data});
        ++count;
    }
    Strings others;
    for (const Path& file : list_files(folder)) {
        const Path name = file.lexically_relative(folder);
        if ((name.extension() == ".in" || name.extension() == ".out") &&
            !names.contains(Path(name).replace_extension()))
            others.push_back(name);
    }
    Strings lines{"wrote " + count_of(count, "test") + " to " + folder.string()};
    if (!others.empty())
        lines.push_back("also there, but not tests of this problem: " + clip(join(others, ", "), 300));
    return lines;
}

}  // namespace grader::workflow
