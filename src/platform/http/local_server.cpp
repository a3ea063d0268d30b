#include "platform/http/local_server.h"

#include <httplib.h>

#include <atomic>
#include <optional>
#include <thread>

#include "base/fail.h"
#include "platform/desktop.h"
#include "platform/http/bounded_server.h"

namespace shatter {
namespace {

constexpr const char* loopback = "127.0.0.1";

/// A page keeps one request waiting for news, so this leaves room for many pages.
constexpr std::size_t server_threads = 16;

/// The library matches a path with a regular expression, which recurses for each letter.
constexpr std::size_t longest_path = 256;

/// Takes as long wherever they differ.
bool is_same_secret(const std::string& given, const std::string& secret) {
  if (given.size() != secret.size()) return false;
  unsigned difference = 0;
  for (std::size_t i = 0; i < secret.size(); ++i) difference |= given[i] ^ secret[i];
  return difference == 0;
}

void send_reply(HttpReply reply, httplib::Response& response) {
  response.status = reply.status;
  response.set_header("Content-Security-Policy", reply.content_policy + "; frame-ancestors 'none'");
  if (reply.body.empty()) return;
  // The library compresses any other kind of body, which takes longer than a bake.
  const auto body = std::make_shared<const std::string>(std::move(reply.body));
  response.set_content_provider(
      body->size(), reply.type,
      [body](std::size_t offset, std::size_t length, httplib::DataSink& sink) {
        return sink.write(body->data() + offset, length);
      });
}

/// The library's own options would let a second server share the port.
void keep_port_private([[maybe_unused]] socket_t socket) {
#ifndef _WIN32
  const int yes = 1;
  ::setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof(yes));
#endif
}

}  // namespace

struct LocalServer::Running {
  Handler handler;
  std::string token = random_token();
  std::string host;
  BoundedServer server;
  std::thread listener;
  std::atomic<bool> has_ended = false;

  /// Runs before any of the body is read.
  [[nodiscard]] std::optional<HttpReply> refusal(const httplib::Request& request) const {
    const auto is_only = [&](const char* header, const std::string& value) {
      return request.get_header_value_count(header) == 1 &&
             request.get_header_value(header) == value;
    };
    if (!is_only("Host", host) ||
        (request.has_header("Origin") && !is_only("Origin", "http://" + host)) ||
        !is_same_secret(request.get_param_value("token"), token)) {
      return HttpReply{.status = 403, .body = "Open the whole address that shatter printed.\n"};
    }
    if (request.method != "GET" && request.method != "POST") return HttpReply{.status = 405};
    if (request.path.size() > longest_path) return HttpReply{.status = 414};

    // The library bounds only a plain body whose length is stated.
    if (request.has_header("Content-Encoding")) return HttpReply{.status = 415};
    if (request.has_header("Transfer-Encoding") ||
        (request.method == "POST" && !request.has_header("Content-Length"))) {
      return HttpReply{.status = 411};
    }
    return std::nullopt;
  }

  void answer(const httplib::Request& request, httplib::Response& response) const {
    try {
      send_reply(handler({request.method,
                          request.path,
                          request.body,
                          {request.params.begin(), request.params.end()}}),
                 response);
    } catch (const std::exception& error) {
      send_reply({.status = 500, .body = fmt::format("internal fault: {}", error.what())},
                 response);
    }
  }
};

LocalServer::LocalServer(int port, Handler handler) : running_(std::make_unique<Running>()) {
  Running& running = *running_;
  running.handler = std::move(handler);
  httplib::Server& server = running.server;
  server.new_task_queue = [] { return new httplib::ThreadPool(server_threads); };
  server.set_socket_options(keep_port_private);
  server.set_tcp_nodelay(true);
  server.set_payload_max_length(most_body_bytes);
  // So the unread body of a refused request is never a request.
  server.set_keep_alive_max_count(1);
  server.set_keep_alive_timeout(1);
  server.set_default_headers({{"Cache-Control", "no-store"},
                              {"Referrer-Policy", "no-referrer"},
                              {"X-Content-Type-Options", "nosniff"},
                              {"Cross-Origin-Resource-Policy", "same-origin"}});
  server.set_pre_routing_handler(
      [&running](const httplib::Request& request, httplib::Response& response) {
        // Replies are always whole. The library would not hold a range to the length of one.
        const_cast<httplib::Request&>(request).ranges.clear();
        std::optional<HttpReply> refusal = running.refusal(request);
        if (!refusal) return httplib::Server::HandlerResponse::Unhandled;
        send_reply(std::move(*refusal), response);
        return httplib::Server::HandlerResponse::Handled;
      });
  const auto answer = [&running](const httplib::Request& request, httplib::Response& response) {
    running.answer(request, response);
  };
  server.Get(".*", answer);
  server.Post(".*", answer);

  const int bound = port == 0                             ? server.bind_to_any_port(loopback)
                    : server.bind_to_port(loopback, port) ? port
                                                          : -1;
  if (bound < 0) {
    fail(ErrorKind::output, "cannot listen on {}:{}; choose another --port, or leave it out",
         loopback, port);
  }
  // A browser leaves out the port that is usual.
  running.host = bound == 80 ? loopback : fmt::format("{}:{}", loopback, bound);
  running.listener = std::thread([&running] {
    running.server.listen_after_bind();
    running.has_ended = true;
  });
}

LocalServer::~LocalServer() {
  // A server that has not begun would miss the order to stop.
  while (!running_->server.is_running() && !running_->has_ended) std::this_thread::yield();
  running_->server.stop();
  running_->listener.join();
}

std::string LocalServer::address() const {
  return fmt::format("http://{}/?token={}", running_->host, running_->token);
}

}  // namespace shatter
