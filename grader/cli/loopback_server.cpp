// The only file that includes cpp-httplib, and a library of its own: see CMakeLists.txt.
#include "cli/loopback_server.hpp"

#include <httplib.h>
#include <poll.h>

#include <atomic>
#include <list>
#include <mutex>
#include <thread>

#include "base/error.hpp"
#include "base/interrupt.hpp"
#include "base/printable.hpp"

namespace grader::cli {
namespace {

struct Rejection {
    int status = 0;  // 0: none
    std::string reason;
};

Rejection check_sender(const httplib::Request& request) {
    // A page's own name can be made to lead here, but it stays in the Host.
    const std::string host = lowercase(request.get_header_value("Host"));
    const std::size_t colon = host.rfind(':');
    const bool has_port = colon != std::string::npos && parse_integer(host.substr(colon + 1));
    if (!contains(Strings{"localhost", "127.0.0.1", "[::1]"}, has_port ? host.substr(0, colon) : host))
        return {403, "it is addressed to " + in_quotes(host)};
    const std::string origin = request.get_header_value("Origin");
    const Strings extensions{"chrome-extension", "moz-extension", "safari-web-extension"};
    if (request.has_header("Origin") && !contains(extensions, origin.substr(0, origin.find("://"))))
        return {403, "it comes from the web page " + in_quotes(origin)};
    if (request.method != "POST" || request.path != "/") return {404, "it is not a POST to /"};
    if (!lowercase(request.get_header_value("Content-Type")).starts_with("application/json"))
        return {415, "its Content-Type is not application/json"};
    return {};
}

class Loopback {
public:
    explicit Loopback(const ServerEvents& events) : events_(events) {}
    Loopback(const Loopback&) = delete;
    Loopback& operator=(const Loopback&) = delete;

    ~Loopback() {
        for (Listener& listener : listeners_) {
            // Before it runs, a server does not notice that it is stopped.
            while (!listener.has_ended && !listener.server.is_running()) std::this_thread::yield();
            listener.server.stop();
        }
    }

    // Returns the port, or -1 with errno set.
    int start(const char* address, int port) {
        Listener& listener = listeners_.emplace_back();
        configure(listener.server);
        if (port == 0) {
            port = listener.server.bind_to_any_port(address);
        } else if (!listener.server.bind_to_port(address, port)) {
            port = -1;
        }
        if (port < 0) {
            const int cause = errno;
            listeners_.pop_back();
            errno = cause;
            return -1;
        }
        listener.thread = std::jthread([&listener] {
            listener.server.listen_after_bind();
            listener.has_ended = true;
        });
        return port;
    }

    void serve(int port) {
        std::unique_lock lock(mutex_);
        events_.started(port);
        while (!events_.is_done()) {
            lock.unlock();
            pollfd interrupt{interrupt_fd(), POLLIN, 0};
            ::poll(&interrupt, 1, 100);
            throw_if_interrupted();
            lock.lock();
        }
    }

private:
    struct Listener {
        httplib::Server server;
        std::atomic<bool> has_ended = false;
        std::jthread thread;
    };

    void configure(httplib::Server& server) {
        using Handling = httplib::Server::HandlerResponse;
        // The library's own options let a second listener share the port, and take half of the problems.
        server.set_socket_options([](int socket) {
            const int yes = 1;
            ::setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
        });
        // Otherwise the unread body of a refused request would be taken for the next request.
        server.set_keep_alive_max_count(1);
        server.set_keep_alive_timeout(1);
        server.set_read_timeout(1);
        server.set_pre_routing_handler([this](const httplib::Request& request, httplib::Response& response) {
            const Rejection rejection = check_sender(request);
            if (rejection.status == 0) return Handling::Unhandled;
            reject(rejection, response);
            return Handling::Handled;
        });
        server.Post("/", [this](const httplib::Request& /*request*/, httplib::Response& response,
                                const httplib::ContentReader& read) { receive(read, response); });
    }

    // The library's own limit does not cover a body that is chunked or compressed.
    void receive(const httplib::ContentReader& read, httplib::Response& response) {
        std::string body;
        const bool is_whole = read([&](const char* bytes, std::size_t size) {
            return std::ssize(body.append(bytes, size)) <= max_posted_size;
        });
        if (std::ssize(body) > max_posted_size)
            return reject({413, "it is larger than the limit of " + format_size(max_posted_size)}, response);
        if (!is_whole) return reject({400, "it was cut short"}, response);
        const std::lock_guard lock(mutex_);
        response.status = events_.posted(std::move(body)) ? 200 : 400;
    }

    void reject(const Rejection& rejection, httplib::Response& response) {
        response.status = rejection.status;
        response.set_content(rejection.reason + "\n", "text/plain");
        const std::lock_guard lock(mutex_);
        events_.refused(rejection.reason);
    }

    const ServerEvents& events_;
    std::mutex mutex_;
    std::list<Listener> listeners_;
};

}  // namespace

bool serve_on_loopback(int port, const ServerEvents& events) {
    Loopback loopback(events);
    const int bound = loopback.start("127.0.0.1", port);
    if (bound < 0 && errno != EADDRINUSE && errno != EACCES) throw_errno("cannot listen on 127.0.0.1");
    // A browser may try ::1 first, so whoever has the port there would get the problems.
    if (bound < 0 || (loopback.start("::1", bound) < 0 && errno == EADDRINUSE && port != 0)) return false;
    loopback.serve(bound);
    return true;
}

}  // namespace grader::cli
