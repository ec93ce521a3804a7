#include "build/forking.hpp"

#include "base/machine.hpp"
#include "sandbox/fork_server/contract.hpp"

namespace grader::build {

Path native_fork_server() {
    return real_path(launcher_path().parent_path() / "fork_server.o");
}

void offer_fork_server(Executable& built, const Language& language, bool has_native_server) {
    const Path script = real_path(launcher_path().parent_path() / "fork_server.py");
    if (!sandbox::has_fork_servers) {
        built.why_not_forked = "not on this kind of processor";
    } else if (language.syntax == Syntax::python && language.run.back() == "{source}") {
        built.server_start = built.arguments;
        built.server_start.insert(built.server_start.end() - 1, script);
        built.reach.readable.push_back(script);
    } else if (has_native_server && built.arguments.size() == 1) {
        built.server_start = built.arguments;
    } else if (language.syntax == Syntax::c || language.syntax == Syntax::python) {
        built.why_not_forked = "its commands or flags leave no place for a fork server";
    } else {
        built.why_not_forked = "only C, C++ and Python are forked";
    }
}

}  // namespace grader::build
