// Reads /proc. The launcher compiles this too, so it uses no module.
#pragma once

#include <sys/types.h>

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "base/units.hpp"

namespace grader::sandbox {

std::string proc(pid_t pid, const std::string& entry);

// Empty if the process is gone.
std::string read_entry(const std::string& path);

// The rest of the line "NAME:" in a `status` entry, and the number there. Empty or 0 if there is none.
std::string status_field(const std::string& status, const std::string& name);
std::int64_t status_value(const std::string& status, const std::string& name);

// The number after `skipped` spaces, in decimal or after "0x".
std::int64_t number_after(const std::string& text, std::size_t from, int skipped);

// False if the folder cannot be listed.
bool for_each_name(const std::string& folder, const std::function<void(const std::string&)>& visit);
std::vector<int> numbered_entries(const std::string& folder);

// Zero if the process is gone.
Microseconds cpu_time_of(pid_t pid);

// Empty also where the kernel does not list them.
std::vector<pid_t> children_of_thread(pid_t pid, int thread);

}  // namespace grader::sandbox
