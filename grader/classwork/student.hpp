// A student, and the files that they handed in. Paths are absolute.
#pragma once

#include <algorithm>

#include "base/files.hpp"
#include "base/text.hpp"
#include "model/moment.hpp"

namespace grader::classwork {

// `other` needs nothing beyond its layout.
enum class Platform : std::uint8_t { none, moodle, canvas, github, blackboard, gradescope, sakai, other };

// Moodle gives new ids for each assignment.
constexpr bool has_lasting_ids(Platform platform) {
    return platform != Platform::none && platform != Platform::moodle && platform != Platform::github;
}

struct WorkFile {
    Path path;
    std::string name;  // within the student's work, as in "hw1.zip/src/sum.c"
    Path root;         // the student's own folder that it lies in, or the one that it was unpacked to
    bool is_on_top = false;
    Path first_name;  // a copy under the name that it had before Canvas numbered it; may be empty
};

// What one export has of one student, or one of their uploads if it dates them.
struct HandIn {
    std::string export_name;  // or the time, for one of several uploads
    bool is_late = false;     // by the platform's own deadline
    std::optional<Moment> time;
    std::vector<WorkFile> files;
    Strings troubles;                                    // such as an archive that cannot be opened
    std::vector<std::pair<Path, std::string>> unpacked;  // temporary roots, and what they stand for
};

struct Student {
    std::string name;
    std::string id;
    Platform platform = Platform::none;
    Strings names;                 // every name that they go by
    Strings ids;                   // Moodle gives another for each assignment
    Strings accounts;              // logins, addresses and numbers that a roster may have too
    std::vector<HandIn> hand_ins;  // the earliest first
    std::string label;             // the name, with the id if there is a namesake
    std::string withheld_mark;     // why they get none whatever their work earns, and how to settle that

    void add_work_of(const Student& later) {
        append(hand_ins, later.hand_ins);
        append(names, later.names);
        append(ids, later.ids);
        append(accounts, later.accounts);
        if (!contains_by(
                hand_ins, [](const HandIn& work) { return work.time.has_value(); }, false))
            std::ranges::stable_sort(hand_ins, {},
                                     [](const HandIn& work) { return work.time.value_or(Moment{}).utc(); });
        if (id.empty()) id = later.id;
        if (withheld_mark.empty()) withheld_mark = later.withheld_mark;
    }
};

}  // namespace grader::classwork
