// A checker or an interactor that is written as a Python function, and not as a program.
#pragma once

#include <optional>
#include <string>

namespace grader::sources {

struct PythonFunction {
    std::string program;      // the source, followed by what calls it by testlib's protocol
    bool takes_seed = false;  // and makes its own secret from that
};

// Nothing for a source that is a program already: one that reads its arguments, or uses its own functions.
std::optional<PythonFunction> as_python_function(const std::string& source, const std::string& name);

}  // namespace grader::sources
