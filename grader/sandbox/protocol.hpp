// The messages between the grader and a launcher: a length, then that many bytes, with descriptors attached.
#pragma once

#include <sys/socket.h>
#include <sys/uio.h>

#include <array>
#include <cstring>
#include <optional>

#include "base/fd.hpp"
#include "base/packet.hpp"
#include "sandbox/command.hpp"
#include "sandbox/view.hpp"

namespace grader::sandbox {

// Seccomp instructions. Loading a long filter costs as much as starting a program, so a launcher serves one
// policy, loads its filter once, and its programs inherit it.
struct Filters {
    std::string inherited;

    // The few calls that only the launcher may make must carry this in an argument that the kernel ignores.
    // Nothing of the launcher's memory survives exec, and a program cannot read its own filter.
    std::uint64_t password = 0;

    std::string per_program;  // short; only where Landlock cannot keep signals in
};

// Comes with standard input and output. A message without them is about the program that is running: an empty
// one stops it, and a process id names a partner that it talks to.
// A request without arguments is a trial: the launcher says whether it has seccomp notification, then whether
// it could enter the view, and ends.
struct Request {
    Command command;
    int landlock_abi = 0;
    Filters filters;  // empty without seccomp
    View view;        // only in a launcher's first request
};

// A command that asks for it gets a message with just its process id first: 0 if it could not be started.
struct Reply {
    Outcome outcome;
    std::string failure;  // why the program could not be started as asked
};

// In a filter, this stands for the program's own process id, which is known only once it has started.
constexpr std::uint32_t own_pid_placeholder = 0x7e1f0b1d;

// How tmpfile() opens a file. The launcher answers such a call itself.
constexpr std::uint32_t temporary_file_flags = O_TMPFILE | O_EXCL;

// The first Landlock that keeps signals inside the sandbox.
constexpr int landlock_abi_with_scopes = 6;

struct Message {
    std::string bytes;
    Fd input;
    Fd output;
};

// False if the other side is gone. The caller has seen to SIGPIPE.
inline bool send_message(int socket, const std::string& bytes, int input = -1, int output = -1) {
    std::string framed = pack(bytes);
    const std::array<int, 2> descriptors{input, output};
    alignas(cmsghdr) char control[CMSG_SPACE(sizeof descriptors)] = {};
    for (std::size_t sent = 0; sent < framed.size();) {
        iovec rest{framed.data() + sent, framed.size() - sent};
        msghdr header{};
        header.msg_iov = &rest;
        header.msg_iovlen = 1;
        if (sent == 0 && input >= 0) {
            header.msg_control = control;
            header.msg_controllen = sizeof control;
            cmsghdr* rights = CMSG_FIRSTHDR(&header);
            rights->cmsg_level = SOL_SOCKET;
            rights->cmsg_type = SCM_RIGHTS;
            rights->cmsg_len = CMSG_LEN(sizeof descriptors);
            std::memcpy(CMSG_DATA(rights), descriptors.data(), sizeof descriptors);
        }
        // A confined launcher may not use sendmsg, and passes no descriptors to the grader.
        const ssize_t count =
            header.msg_control != nullptr ? ::sendmsg(socket, &header, 0) : ::writev(socket, &rest, 1);
        if (count < 0 && errno != EINTR) return false;
        if (count > 0) sent += static_cast<std::size_t>(count);
    }
    return true;
}

// Nothing if the other side is gone.
inline std::optional<Message> receive_message(int socket) {
    Message message;
    const auto receive = [&](void* buffer, std::size_t size) {
        for (std::size_t received = 0; received < size;) {
            std::array<int, 2> descriptors{};
            alignas(cmsghdr) char control[CMSG_SPACE(sizeof descriptors)];
            iovec rest{static_cast<char*>(buffer) + received, size - received};
            msghdr header{};
            header.msg_iov = &rest;
            header.msg_iovlen = 1;
            header.msg_control = control;
            header.msg_controllen = sizeof control;
            const ssize_t count = ::recvmsg(socket, &header, MSG_CMSG_CLOEXEC);
            if (count < 0 && errno == EINTR) continue;
            if (count <= 0 || (header.msg_flags & MSG_CTRUNC) != 0) return false;
            if (const cmsghdr* rights = CMSG_FIRSTHDR(&header)) {
                std::memcpy(descriptors.data(), CMSG_DATA(rights), sizeof descriptors);
                message.input = Fd(descriptors[0]);
                message.output = Fd(descriptors[1]);
            }
            received += static_cast<std::size_t>(count);
        }
        return true;
    };
    std::uint64_t size = 0;
    if (!receive(&size, sizeof size)) return std::nullopt;
    message.bytes.resize(size);
    if (!receive(message.bytes.data(), size)) return std::nullopt;
    return message;
}

}  // namespace grader::sandbox
