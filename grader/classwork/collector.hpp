// Lists one student's files, and unpacks the zips among them.
#pragma once

#include "classwork/names.hpp"
#include "classwork/student.hpp"

namespace grader::classwork {

// For each student in each export.
constexpr std::size_t max_work_files = 10'000;
constexpr Bytes max_unpacked_work = 256 * mib;
constexpr std::size_t max_zip_nesting = 3;

// By its extension. Only a zip can be opened.
bool is_archive(const Path& file);

class Collector {
public:
    // `scratch` is for this student alone, and need not exist.
    Collector(HandIn& work, Path scratch, FileNameDecoder& names)
        : work_(work), scratch_(std::move(scratch)), names_(names) {}

    void add_folder(const Path& folder, bool is_temporary);

    // For a file that lies among other students'. It is copied, to be built under the student's name for it.
    void add_loose_file(const Path& file, const std::string& name);

    // Canvas makes util-1.h of a second upload of util.h, which the other files still ask for by that name.
    void restore_first_names();

private:
    void walk(const Path& root, const Path& folder, const std::string& prefix, std::size_t zips);
    void add_file(WorkFile file, std::size_t zips);
    Path new_root();

    HandIn& work_;
    Path scratch_;
    FileNameDecoder& names_;
    Path loose_folder_;
    std::size_t roots_ = 0;
    std::size_t entries_ = 0;
    Bytes unpacked_ = 0;
};

}  // namespace grader::classwork
