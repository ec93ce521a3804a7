// How a built program is started as a fork server, where it can be.
#pragma once

#include "build/executable.hpp"
#include "model/language.hpp"

namespace grader::build {

// The object that C and C++ programs are linked with for it.
Path native_fork_server();

// Sets server_start, or why_not_forked.
void offer_fork_server(Executable& built, const Language& language, bool has_native_server);

}  // namespace grader::build
