// The three ways in which work does not go to plan. A failing solution is none of them: it is a value.
#pragma once

#include <cerrno>
#include <stdexcept>
#include <string>
#include <system_error>
#include <vector>

namespace grader {

// The machine or the grader itself failed, so no verdict can be trusted.
class MachineError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

[[noreturn]] inline void throw_errno(const std::string& what, int error = errno) {
    throw MachineError(what + ": " + std::generic_category().message(error));
}

// The user asked to stop.
struct Interrupted {};

struct Place {
    std::string file;
    int line = 0;  // 0: the file as a whole
    int column = 0;

    bool operator==(const Place&) const = default;
};

// A mistake in what the user supplied. These are collected, so that one run shows them all.
struct Diagnostic {
    Place place;
    std::string message;
    std::string detail;  // further lines, such as a compiler's output

    bool operator==(const Diagnostic&) const = default;
};

// "a.cpp:3:14"
inline std::string format_place(const Place& place) {
    if (place.line == 0) return place.file;
    return place.file + ":" + std::to_string(place.line) +
           (place.column > 0 ? ":" + std::to_string(place.column) : "");
}

// Its place, if it has one, and its message.
inline std::string headline_of(const Diagnostic& diagnostic) {
    return (diagnostic.place.file.empty() ? "" : format_place(diagnostic.place) + ": ") + diagnostic.message;
}

using Diagnostics = std::vector<Diagnostic>;

// Ends a command that cannot go on with what the user supplied.
struct Refusal {
    Diagnostics errors;
};

[[noreturn]] inline void refuse(const std::string& message, const std::string& detail = "") {
    throw Refusal{{{.message = message, .detail = detail}}};
}

inline void refuse_if_any(const Diagnostics& errors) {
    if (!errors.empty()) throw Refusal{errors};
}

}  // namespace grader
