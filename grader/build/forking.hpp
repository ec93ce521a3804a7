// How a built program is started as a fork server, where it can be.
#pragma once

#include "build/compiler.hpp"
#include "build/executable.hpp"
#include "model/language.hpp"

namespace grader::build {

// The object that C and C++ programs are linked with for it.
Path native_fork_server();

// The source of what keeps a JVM warm. The user's own JDK compiles it.
Path warm_jvm_source();

// The classes or the script of a compiler that stays. Empty unless the language's command means the same
// there, and runs no code of the source's.
Path warm_compiler_for(const Language& language, const Path& warm_jvm);
sandbox::Command with_warm_start(sandbox::Command command, const Compilation& job);

// Sets server_start, or why_not_forked. `warm_jvm` is the folder of that source's classes, or empty.
void offer_fork_server(Executable& built, const Language& language, bool has_native_server,
                       const Path& warm_jvm);

}  // namespace grader::build
