// Which means of confinement this kernel offers.
#pragma once

#include <string>
#include <vector>

namespace grader::sandbox {

struct Isolation {
    int landlock_abi = 0;  // 0: none
    bool seccomp = false;
    // Only try_launcher() can tell these.
    bool notification = false;  // a launcher can answer system calls for its programs
    bool mount_namespace = false;

    // How programs can do harm here, in plain words. Empty if they cannot.
    std::vector<std::string> gaps() const;
};

Isolation detect_isolation();

}  // namespace grader::sandbox
