#pragma once

#include <unistd.h>

#include "base/fd.hpp"
#include "base/files.hpp"

namespace grader {

// Creates files, never over others. Removes them again unless told to keep them, so that a failure leaves
// the workspace as it was.
class NewFiles {
public:
    NewFiles() = default;
    NewFiles(const NewFiles&) = delete;
    NewFiles& operator=(const NewFiles&) = delete;
    ~NewFiles() {
        for (const Path& file : created_) ::unlink(file.c_str());
    }

    void create(const Path& file, const std::string& text) {
        make_folders(file.parent_path());
        const Fd opened = open_file(file, O_WRONLY | O_CREAT | O_EXCL);
        created_.push_back(file);
        write_all(opened.get(), text, file);
    }

    void keep() { created_.clear(); }

private:
    std::vector<Path> created_;
};

}  // namespace grader
