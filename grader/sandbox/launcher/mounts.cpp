#include "sandbox/launcher/mounts.hpp"

#include <linux/capability.h>
#include <sched.h>
#include <sys/mount.h>
#include <sys/stat.h>
#include <sys/syscall.h>

#include <climits>
#include <map>

#include "base/fd.hpp"

namespace grader::sandbox {
namespace {

void require_step(int result, const std::string& step) {
    if (result != 0) throw_errno("cannot hide your files from programs: cannot " + step);
}

void set_own(const std::string& entry, const std::string& text) {
    write_all(open_file("/proc/self/" + entry, O_WRONLY).get(), text, "/proc/self/" + entry);
}

// Whoever may not mount gets that right from a user namespace, in which they keep their own ids.
void leave_machines_mounts() {
    if (::unshare(CLONE_NEWNS) != 0) {
        const std::string user = std::to_string(::geteuid());
        const std::string group = std::to_string(::getegid());
        require_step(::unshare(CLONE_NEWUSER | CLONE_NEWNS), "create a namespace");
        set_own("setgroups", "deny");
        set_own("uid_map", user + " " + user + " 1");
        set_own("gid_map", group + " " + group + " 1");
    }
    // The copies would otherwise pass every new mount back to their originals.
    require_step(::mount(nullptr, "/", nullptr, MS_REC | MS_SLAVE, nullptr), "detach the mounts");
}

class Stage {
public:
    explicit Stage(std::string root) : root_(std::move(root)) { mount_empty_folder(root_); }

    // What cannot be reached is passed over, as it is by Landlock.
    void show(const std::string& path) const {
        struct stat status {};
        if (::stat(path.c_str(), &status) != 0) return;
        const std::string place = root_ + path;
        for (std::size_t end = root_.size(); (end = place.find('/', end + 1)) != std::string::npos;)
            ::mkdir(place.substr(0, end).c_str(), 0700);
        S_ISDIR(status.st_mode) ? ::mkdir(place.c_str(), 0700) : ::mknod(place.c_str(), S_IFREG | 0600, 0);
        require_step(::mount(path.c_str(), place.c_str(), nullptr, MS_BIND | MS_REC, nullptr),
                     "show " + path);
    }

    void cover(const std::string& path) {
        const std::string place = root_ + path;
        struct stat status {};
        if (::lstat(place.c_str(), &status) != 0) return;
        if (S_ISDIR(status.st_mode)) return mount_empty_folder(place);
        require_step(::mount("/dev/null", place.c_str(), nullptr, MS_BIND, nullptr), "cover " + path);
    }

    // Repeats the folders and links that the kernel passes on its way along the route.
    void retrace(std::string route) const {
        constexpr int most_links = 40;
        std::string folder;
        for (int links = 0; !route.empty() && links <= most_links;) {
            const std::string name = route.substr(0, route.find('/'));
            route.erase(0, name.size() + 1);
            if (name == ".." && !folder.empty()) folder.erase(folder.rfind('/'));
            if (name.empty() || name == "." || name == "..") continue;
            const std::string path = (folder + '/').append(name);
            char target[PATH_MAX] = "";
            if (::readlink(path.c_str(), target, sizeof target - 1) > 0) {
                link(path, target);
                route.insert(0, std::string(target) + '/');
                if (target[0] == '/') folder.clear();
                ++links;
            } else if (errno != EINVAL) {
                return;
            } else if (route.find_first_not_of('/') != std::string::npos) {
                ::mkdir((root_ + (folder = path)).c_str(), 0700);
            }
        }
    }

    // Within a folder that is shown, it is there already.
    void link(const std::string& path, const char* target) const {
        if (::symlink(target, (root_ + path).c_str()) != 0 && errno != EEXIST)
            require_step(-1, "link " + path);
    }

    void become_root() const {
        for (const std::string& folder : empty_folders_) {
            require_step(::mount(nullptr, folder.c_str(), nullptr, MS_REMOUNT | MS_BIND | MS_RDONLY, nullptr),
                         "close " + folder);
        }
        require_step(::chroot(root_.c_str()), "change the root");
        require_step(::chdir("/"), "enter the root");
    }

private:
    void mount_empty_folder(const std::string& place) {
        require_step(::mount("none", place.c_str(), "tmpfs", 0, "mode=755"), "mount " + place);
        empty_folders_.push_back(place);
    }

    std::string root_;
    std::vector<std::string> empty_folders_;
};

}  // namespace

void enter_view(const View& view) {
    leave_machines_mounts();
    const mode_t mask = ::umask(0);
    Stage stage(view.stage);
    std::map<std::string, bool> outer_first;
    for (const std::string& path : view.covered) outer_first[path] = false;
    for (const std::string& path : view.shown) outer_first[path] = true;
    for (const auto& [path, is_shown] : outer_first) is_shown ? stage.show(path) : stage.cover(path);
    for (const std::string& route : view.routes) stage.retrace(route);
    stage.show("/dev/null");
    stage.link("/dev/fd", "/proc/self/fd");
    stage.link("/dev/stdin", "/proc/self/fd/0");
    stage.link("/dev/stdout", "/proc/self/fd/1");
    stage.link("/dev/stderr", "/proc/self/fd/2");
    stage.become_root();
    ::umask(mask);

    if (::geteuid() == 0) return;
    __user_cap_header_struct header{_LINUX_CAPABILITY_VERSION_3, 0};
    const __user_cap_data_struct none[2] = {};
    require_step(static_cast<int>(::syscall(SYS_capset, &header, none)), "drop the namespace's privileges");
}

}  // namespace grader::sandbox
