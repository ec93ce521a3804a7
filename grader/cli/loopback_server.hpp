// An HTTP server that takes JSON from a browser's extensions and from local programs, but not from web pages.
#pragma once

#include <functional>
#include <string>

#include "base/units.hpp"

namespace grader::cli {

constexpr Bytes max_posted_size = 16 * mib;

// They are called one at a time.
struct ServerEvents {
    std::function<void(int port)> started;
    std::function<bool(std::string body)> posted;  // false if the body is bad
    std::function<void(const std::string& reason)> refused;
    std::function<bool()> is_done;
};

// On 127.0.0.1 and, if there is one, ::1. Port 0 is any free one. Returns once done, and false at once if the
// port is taken. It lies in a library of its own, and is found by this name.
extern "C" bool serve_on_loopback(int port, const ServerEvents& events);

}  // namespace grader::cli
