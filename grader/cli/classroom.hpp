// The steps of a command that grades a class.
#pragma once

#include "base/user_files.hpp"
#include "classwork/class_work.hpp"
#include "cli/options.hpp"
#include "workflow/assignment.hpp"

namespace grader::cli {

struct ClassOptions {
    classwork::ClassFiles files;
    std::string feedback;
    std::string sources;

    void declare(Flags& flags);
    bool is_class() const { return !files.exports.empty(); }

    // Refuses, before any work is done, what cannot be carried out. A partial run leaves tests out.
    void check(const Subject& subject, const ReportOptions& reports, bool is_partial, bool is_shard) const;
};

// Refuses a class in which there is nothing to judge. What is unpacked lasts as long as the workspace.
classwork::ClassWork open_class(const classwork::ClassFiles& files, Workspace& workspace);

// One for each student.
std::vector<workflow::Entrant> class_entrants(const classwork::ClassWork& work, const Problem& problem,
                                              const Subject& subject, const classwork::ClassFiles& files);

// For --sources, if that was given.
void put_sources(const ClassOptions& options, const classwork::ClassWork& work, Workspace& workspace,
                 UserFiles& files);

}  // namespace grader::cli
